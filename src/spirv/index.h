/* A module indexed by id, for the parts of the SPIR-V reader. An instruction is known by the
 * position of its first word. Nothing is followed unchecked: position 0 and id 0 stand for whatever
 * is missing, and all that is read from them is 0. */
#ifndef DEVBUF_SPIRV_INDEX_H
#define DEVBUF_SPIRV_INDEX_H

#include "spirv/interface.h"

#include <spirv/unified1/spirv.h>

enum { SPIRV_HEADER_WORDS = 5 };

typedef struct {
    uint32_t at;    /* the definition of a type, a constant, a global variable or a function */
    uint32_t notes; /* its last name or decoration */

    uint32_t bytes, alignment; /* of a type: its extent, which saturates, and its widest scalar */
    devbuf_type_t scalar;      /* of a type that is made of one scalar type alone */
    uint32_t value;            /* of a constant: the low word, or 0 if unknown */

    uint32_t variable; /* of a pointer: the global variable that it came from */
    uint32_t member;   /* and, within the push constants, the member's number plus 1 */
    bool is_followed;  /* it is the address in that member, not the member */
    bool is_used, is_written;
    uint32_t next_function; /* of those still to be searched */
} spirv_id_t;

typedef struct {
    spirv_interface_t *interface;
    const devbuf_kernel_options_t *options;
    uint32_t bound;
    spirv_id_t *ids;
    uint32_t *earlier_notes; /* by position: the previous name or decoration of the same id */
    uint64_t written_members;
} spirv_index_t;

static inline uint32_t spirv_length(const spirv_index_t *index, uint32_t at) {
    return at ? index->interface->words[at] >> 16 : 0;
}

static inline uint32_t spirv_word(const spirv_index_t *index, uint32_t at, uint32_t number) {
    return number < spirv_length(index, at) ? index->interface->words[at + number] : 0;
}

static inline uint32_t spirv_opcode(const spirv_index_t *index, uint32_t at) {
    return spirv_word(index, at, 0) & 0xFFFF;
}

static inline spirv_id_t *spirv_id(const spirv_index_t *index, uint32_t id) {
    return &index->ids[id < index->bound ? id : 0];
}

/* The id in that word of an instruction. */
static inline spirv_id_t *spirv_operand(const spirv_index_t *index, uint32_t at, uint32_t number) {
    return spirv_id(index, spirv_word(index, at, number));
}

/* Visits the position of each instruction of a module whose structure has been checked. */
#define FOR_EACH_INSTRUCTION(index, at)                                                            \
    for (uint32_t at = SPIRV_HEADER_WORDS; (at) < (index)->interface->word_count;                  \
         (at) += spirv_length(index, at))

/* ---- index.c ---- */

/* Copies the module into the interface, checks its structure, and links names and decorations. */
devbuf_status_t spirv_index(spirv_index_t *index, const void *spirv, size_t bytes);
const char *spirv_string(const spirv_index_t *index, uint32_t at, uint32_t number);

/* These take the number of a struct's member, or WHOLE_ID. */
#define WHOLE_ID UINT32_MAX
const char *spirv_name(const spirv_index_t *index, const spirv_id_t *id, uint32_t member);
/* Leaves `value` alone where there is no such decoration. It may be NULL. */
bool spirv_decoration(const spirv_index_t *index, const spirv_id_t *id, uint32_t member,
                      uint32_t decoration, uint32_t *value);

/* ---- types.c ---- */

/* Finds the definitions, sizes the types and evaluates the constants, as specialised. */
devbuf_status_t spirv_define(spirv_index_t *index);
uint32_t spirv_member_bytes(const spirv_index_t *index, const spirv_id_t *type, uint32_t member);

/* ---- uses.c ---- */

/* Marks the global variables that a function and those it calls use, and those that they write. */
devbuf_status_t spirv_mark_uses(spirv_index_t *index, uint32_t function);

#endif
