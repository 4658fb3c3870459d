/* What is left of a module that is being specialised: one function, and the original's globals that
 * it needs. Those keep their ids. Each instruction of the function, and each new constant, is a
 * record whose place is its id, until the module is written with only those that matter. */
#ifndef DEVBUF_SPIRV_RESIDUE_H
#define DEVBUF_SPIRV_RESIDUE_H

#include "spirv/instruction.h"
#include "spirv/specialise.h"

#include <setjmp.h>

/* Its memory is the residue's, and lasts until residue_free. */
typedef struct {
    uint32_t *words;
    size_t count, room;
} words_t;

/* Of one of the original's ids. No function is recursive, so an id has one meaning at a time. */
typedef struct {
    const uint32_t *definition;
    uint32_t *leaves, count; /* see values.h */
    uint16_t decoration;     /* one that its copies need too, or 0 */
    bool is_kept;
    bool is_in_memory, reaches_far; /* of a variable and of a loop: found out by an earlier try */
} meaning_t;

typedef struct {
    uint32_t alike;  /* an earlier record with the same hash, or 0 */
    uint32_t stands; /* for another id, which its users then get instead; or 0 */
    uint16_t decoration;
    bool is_hidden, is_kept;
    uint32_t number; /* in the new module */
    uint32_t words[];
} record_t;

/* A loop that is being copied, and how many of the lowest cells it is taken to leave alone. */
typedef struct {
    uint32_t loop;
    size_t cells;
} guard_t;

typedef struct {
    const uint32_t *code, *end;
    const spirv_knowledge_t *knowledge;
    meaning_t *ids;
    uint32_t bound, entry, recipe, word_type; /* the original's */
    words_t records, cells;
    guard_t guard;
    uint32_t *buckets;    /* the latest record for each hash */
    struct slab_s *slabs; /* the newest first */
    /* The work goes back here to fail, with a status, or to start over. */
    jmp_buf start;
    devbuf_status_t status;
} residue_t;

#define FOR_EACH_ORIGINAL(residue, at)                                                             \
    for (const uint32_t *(at) = (residue)->code + SPIRV_HEADER_WORDS; (at) < (residue)->end;       \
         (at) += length_of(at))

/* Makes room for the meanings, and forgets all records. */
void residue_begin(residue_t *residue);
void residue_free(residue_t *residue);
/* Fails, for a module that breaks one of the rules. */
_Noreturn void residue_refuse(residue_t *residue, const char *cause);
/* Notes in a meaning that the work has assumed too much, and starts it over. */
_Noreturn void residue_retry(residue_t *residue, bool *finding);

uint32_t *take_words(residue_t *residue, size_t count);
void words_append(residue_t *residue, words_t *to, const uint32_t *words, size_t count);
#define WORDS(...) ((uint32_t[]){__VA_ARGS__})
#define APPEND_WORDS(residue, to, ...)                                                             \
    words_append(residue, to, WORDS(__VA_ARGS__), sizeof WORDS(__VA_ARGS__) / sizeof(uint32_t))
#define INSTRUCTION(opcode, ...)                                                                   \
    WORDS(FIRST_WORD(opcode, 1 + sizeof WORDS(__VA_ARGS__) / sizeof(uint32_t)), __VA_ARGS__)

/* ---- Records. A pointer to one lasts until the next is added. ---- */

static inline record_t *record_of(const residue_t *residue, uint32_t id) {
    return (record_t *)(residue->records.words + (id - residue->bound));
}

static inline uint32_t next_record(const residue_t *residue) {
    return residue->bound + (uint32_t)residue->records.count;
}

static inline uint32_t record_after(const residue_t *residue, uint32_t id) {
    return id + (uint32_t)(sizeof(record_t) / sizeof id) + length_of(record_of(residue, id)->words);
}

/* Of an id in the new module. */
static inline const uint32_t *definition_of(const residue_t *residue, uint32_t id) {
    return id < residue->bound ? residue->ids[id].definition : record_of(residue, id)->words;
}

/* Appends an instruction, and gives its id. The word for a typed result may hold anything. */
uint32_t residue_add(residue_t *residue, const uint32_t *instruction, uint16_t decoration);
/* The same for a pure one, unless an equal one is in sight. */
uint32_t residue_share(residue_t *residue, const uint32_t *instruction, uint16_t decoration);
/* Puts the instructions from `first` on out of sight: what follows may be reached without them. */
void residue_hide(residue_t *residue, uint32_t first);
/* The id that another stands for. */
uint32_t residue_resolve(const residue_t *residue, uint32_t id);

/* A 32-bit integer or a bool. */
uint32_t residue_constant(residue_t *residue, uint32_t type, uint32_t bits);
bool residue_knows(const residue_t *residue, uint32_t id, uint32_t *bits);

/* Whether it is declared outside the function. */
static inline bool is_constant(uint32_t opcode) {
    return opcode == SpvOpUndef || (opcode >= SpvOpConstantTrue && opcode <= SpvOpConstantNull);
}

#endif
