/* The words of an instruction, for those that the built-in modules have. */
#ifndef DEVBUF_SPIRV_INSTRUCTION_H
#define DEVBUF_SPIRV_INSTRUCTION_H

#include "spirv/index.h"

#define FIRST_WORD(opcode, length) ((uint32_t)(length) << SpvWordCountShift | (uint32_t)(opcode))

static inline uint32_t opcode_of(const uint32_t *instruction) {
    return *instruction & SpvOpCodeMask;
}

static inline uint32_t length_of(const uint32_t *instruction) {
    return *instruction >> SpvWordCountShift;
}

/* Where an instruction has its result's id, or 0 if it has none. At 2, its type is before it. */
uint32_t result_place(const uint32_t *instruction);
/* Whether that word of an instruction is a plain number and no id. */
bool is_literal(const uint32_t *instruction, uint32_t place);

/* Whether its result follows from its operands alone, and it does nothing else. */
bool is_pure(uint32_t opcode);
/* Whether it is pure, and works on each component of a vector by itself. Changes of width are left
 * out, since a device may convert several narrow components at once. */
bool is_componentwise(uint32_t opcode);

#endif
