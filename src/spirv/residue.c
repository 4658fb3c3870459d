#include "spirv/residue.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/heap.h"

#include <string.h>

/* ---- Memory ---- */

/* A module takes thousands of short lists, which are cut from a few of these. */
typedef struct slab_s {
    struct slab_s *older;
    size_t used, room;
    uint32_t words[];
} slab_t;

enum { LEAST_SLAB_WORDS = 1 << 16, LEAST_LIST_WORDS = 64, BUCKET_BITS = 12 };

static _Noreturn void fail(residue_t *residue, devbuf_status_t status) {
    residue->status = status;
    longjmp(residue->start, 1);
}

void residue_refuse(residue_t *residue, const char *cause) {
    fail(residue, FAIL(DEVBUF_ERR_BAD_KERNEL, "in a built-in shader, %s", cause));
}

void residue_retry(residue_t *residue, bool *finding) {
    *finding = true;
    longjmp(residue->start, 1);
}

uint32_t *take_words(residue_t *residue, size_t count) {
    slab_t *slab = residue->slabs;
    if (!slab || slab->used + count > slab->room) {
        const size_t room = MAX(count, slab ? 2 * slab->room : LEAST_SLAB_WORDS);
        const size_t bytes = sizeof *slab + room * sizeof *slab->words;
        slab = heap_malloc(bytes);
        if (!slab)
            fail(residue, FAIL_HOST_MEMORY(bytes));
        *slab = (slab_t){residue->slabs, 0, room};
        residue->slabs = slab;
    }
    slab->used += count;
    return slab->words + slab->used - count;
}

void words_append(residue_t *residue, words_t *to, const uint32_t *words, size_t count) {
    if (!to->words || to->count + count > to->room) {
        const size_t room = MAX(2 * (to->count + count), LEAST_LIST_WORDS);
        uint32_t *grown = take_words(residue, room);
        if (to->words)
            memcpy(grown, to->words, to->count * sizeof *words);
        *to = (words_t){grown, to->count, room};
    }
    memcpy(to->words + to->count, words, count * sizeof *words);
    to->count += count;
}

void residue_begin(residue_t *residue) {
    if (!residue->ids) {
        residue->ids = heap_calloc(residue->bound, sizeof(meaning_t));
        if (!residue->ids)
            fail(residue, FAIL_HOST_MEMORY(residue->bound * sizeof(meaning_t)));
        words_append(residue, &residue->cells, &residue->bound, 0); /* so that they have a place */
        residue->buckets = take_words(residue, 1U << BUCKET_BITS);
    }
    memset(residue->buckets, 0, sizeof *residue->buckets << BUCKET_BITS);
    residue->records.count = residue->cells.count = residue->guard.cells = 0;
}

void residue_free(residue_t *residue) {
    free(residue->ids);
    for (slab_t *slab = residue->slabs, *older; slab; slab = older) {
        older = slab->older;
        free(slab);
    }
}

/* ---- Records ---- */

uint32_t residue_add(residue_t *residue, const uint32_t *instruction, uint16_t decoration) {
    const uint32_t id = next_record(residue), blank[sizeof(record_t) / sizeof id] = {0};
    words_append(residue, &residue->records, blank, COUNT_OF(blank));
    words_append(residue, &residue->records, instruction, length_of(instruction));
    record_t *record = record_of(residue, id);
    record->decoration = decoration;
    if (result_place(instruction) == 2)
        record->words[2] = id;
    return id;
}

static bool is_equal(const uint32_t *a, const uint32_t *b) {
    bool is_same = a[0] == b[0] && a[1] == b[1];
    for (uint32_t place = 3; place < length_of(a) && is_same; place++)
        is_same = a[place] == b[place];
    return is_same;
}

uint32_t residue_share(residue_t *residue, const uint32_t *instruction, uint16_t decoration) {
    const uint32_t spread = 0x9e3779b1U; /* 2^32 over the golden ratio */
    uint32_t hash = (instruction[0] * spread + instruction[1]) * spread;
    for (uint32_t place = 3; place < length_of(instruction); place++)
        hash = (hash + instruction[place]) * spread;
    uint32_t *bucket = &residue->buckets[hash >> (32 - BUCKET_BITS)];
    for (uint32_t id = *bucket; id; id = record_of(residue, id)->alike) {
        const record_t *record = record_of(residue, id);
        if (is_equal(record->words, instruction) && !record->is_hidden &&
            record->decoration == decoration)
            return id;
    }
    const uint32_t id = residue_add(residue, instruction, decoration);
    record_of(residue, id)->alike = *bucket;
    return *bucket = id;
}

void residue_hide(residue_t *residue, uint32_t first) {
    for (uint32_t id = first; id < next_record(residue); id = record_after(residue, id))
        record_of(residue, id)->is_hidden = !is_constant(opcode_of(record_of(residue, id)->words));
}

uint32_t residue_resolve(const residue_t *residue, uint32_t id) {
    while (id >= residue->bound && record_of(residue, id)->stands)
        id = record_of(residue, id)->stands;
    return id;
}

uint32_t residue_constant(residue_t *residue, uint32_t type, uint32_t bits) {
    if (opcode_of(residue->ids[type].definition) != SpvOpTypeBool)
        return residue_share(residue, INSTRUCTION(SpvOpConstant, type, 0, bits), 0);
    return residue_share(residue,
                         INSTRUCTION(bits ? SpvOpConstantTrue : SpvOpConstantFalse, type, 0), 0);
}

bool residue_knows(const residue_t *residue, uint32_t id, uint32_t *bits) {
    const uint32_t *at = definition_of(residue, id), opcode = opcode_of(at);
    *bits = opcode == SpvOpConstant ? at[3] : opcode == SpvOpConstantTrue;
    return id >= residue->bound && opcode >= SpvOpConstantTrue && opcode <= SpvOpConstant;
}
