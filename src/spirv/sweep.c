#include "spirv/sweep.h"

#include <string.h>

typedef struct {
    residue_t *residue;
    words_t pending; /* ids that are kept, but not yet their operands */
    words_t module;
    uint32_t bound; /* the new module's */
    bool uses_subgroups;
} sweep_t;

#define FOR_EACH_RECORD(residue, id)                                                               \
    for (uint32_t id = (residue)->bound; (id) < next_record(residue);                              \
         (id) = record_after(residue, id))
#define FOR_EACH_GLOBAL(residue, at)                                                               \
    for (const uint32_t *(at) = (residue)->code + SPIRV_HEADER_WORDS;                              \
         opcode_of(at) != SpvOpFunction; (at) += length_of(at))

/* ---- What is needed ---- */

static void keep(sweep_t *sweep, uint32_t id) {
    residue_t *residue = sweep->residue;
    id = residue_resolve(residue, id);
    bool *is_kept =
        id < residue->bound ? &residue->ids[id].is_kept : &record_of(residue, id)->is_kept;
    if (!*is_kept)
        APPEND_WORDS(residue, &sweep->pending, id);
    *is_kept = true;
}

static bool has_effect(uint32_t opcode) {
    return !is_pure(opcode) && !is_constant(opcode) && opcode != SpvOpNop && opcode != SpvOpPhi &&
           opcode != SpvOpLoad && opcode != SpvOpVariable;
}

static void find_needed(sweep_t *sweep) {
    residue_t *residue = sweep->residue;
    FOR_EACH_GLOBAL(residue, at) {
        if (*at == FIRST_WORD(SpvOpDecorate, 4) && at[2] == SpvDecorationBuiltIn &&
            at[3] == SpvBuiltInWorkgroupSize)
            keep(sweep, at[1]);
    }
    keep(sweep, residue->entry);
    FOR_EACH_RECORD(residue, id) {
        if (has_effect(opcode_of(record_of(residue, id)->words)))
            keep(sweep, id);
    }
    while (sweep->pending.count > 0) {
        const uint32_t *at = definition_of(residue, sweep->pending.words[--sweep->pending.count]);
        sweep->uses_subgroups |= opcode_of(at) >= SpvOpGroupNonUniformElect &&
                                 opcode_of(at) <= SpvOpGroupNonUniformQuadSwap;
        for (uint32_t place = 1; place < length_of(at); place++)
            if (!is_literal(at, place))
                keep(sweep, at[place]);
    }
    FOR_EACH_GLOBAL(residue, at) {
        if (opcode_of(at) == SpvOpDecorate && at[2] == SpvDecorationBuiltIn &&
            at[3] >= SpvBuiltInSubgroupSize && at[3] <= SpvBuiltInSubgroupLocalInvocationId)
            sweep->uses_subgroups |= residue->ids[at[1]].is_kept;
    }
}

/* bf16 is a float of 16 bits too, with one more word. */
static bool keeps_type(const residue_t *residue, uint32_t opcode, uint32_t width) {
    const uint32_t first_word = FIRST_WORD(opcode, opcode == SpvOpTypeInt ? 4 : 3);
    FOR_EACH_GLOBAL(residue, at) {
        if (*at == first_word && at[2] == width && residue->ids[at[1]].is_kept)
            return true;
    }
    return false;
}

static bool needs_capability(const sweep_t *sweep, uint32_t capability) {
    switch (capability) {
    case SpvCapabilityFloat16: return keeps_type(sweep->residue, SpvOpTypeFloat, 16);
    case SpvCapabilityFloat64: return keeps_type(sweep->residue, SpvOpTypeFloat, 64);
    case SpvCapabilityInt64: return keeps_type(sweep->residue, SpvOpTypeInt, 64);
    case SpvCapabilityGroupNonUniform:
    case SpvCapabilityGroupNonUniformShuffle: return sweep->uses_subgroups;
    default: return true;
    }
}

static bool is_needed(const sweep_t *sweep, const uint32_t *at) {
    const meaning_t *ids = sweep->residue->ids;
    switch (opcode_of(at)) {
    case SpvOpCapability: return needs_capability(sweep, at[1]);
    case SpvOpDecorate: return ids[at[1]].is_kept && at[2] != SpvDecorationSpecId;
    case SpvOpMemberDecorate:
    case SpvOpTypeForwardPointer: return ids[at[1]].is_kept;
    default: return !result_place(at) || ids[at[result_place(at)]].is_kept;
    }
}

/* ---- Writing ---- */

static uint32_t *put(sweep_t *sweep, const uint32_t *words, size_t count) {
    words_append(sweep->residue, &sweep->module, words, count);
    return sweep->module.words + sweep->module.count - count;
}

static uint32_t number_of(sweep_t *sweep, uint32_t id) {
    id = residue_resolve(sweep->residue, id);
    if (id < sweep->residue->bound)
        return id;
    record_t *record = record_of(sweep->residue, id);
    return record->number ? record->number : (record->number = sweep->bound++);
}

static void write_entry_point(sweep_t *sweep, const uint32_t *at) {
    const size_t start = sweep->module.count;
    const size_t first_listed = 4 + strlen((const char *)&at[3]) / sizeof *at;
    for (size_t place = 0; place < length_of(at); place++)
        if (place < first_listed || sweep->residue->ids[at[place]].is_kept)
            put(sweep, &at[place], 1);
    sweep->module.words[start] = FIRST_WORD(SpvOpEntryPoint, sweep->module.count - start);
}

static void write_global(sweep_t *sweep, const uint32_t *at) {
    const uint32_t opcode = opcode_of(at);
    if (opcode == SpvOpEntryPoint) {
        write_entry_point(sweep, at);
    } else if (opcode == SpvOpSpecConstant || opcode == SpvOpSpecConstantOp) {
        const uint32_t *value = definition_of(sweep->residue, sweep->residue->ids[at[2]].leaves[0]);
        put(sweep, value, length_of(value))[2] = at[2];
    } else if (opcode == SpvOpSpecConstantComposite) {
        put(sweep, at, length_of(at))[0] = FIRST_WORD(SpvOpConstantComposite, length_of(at));
    } else {
        put(sweep, at, length_of(at));
    }
}

static void write_decorations(sweep_t *sweep) {
    FOR_EACH_RECORD(sweep->residue, id) {
        const record_t *record = record_of(sweep->residue, id);
        if (record->is_kept && record->decoration) {
            const uint32_t number = number_of(sweep, id);
            put(sweep, INSTRUCTION(SpvOpDecorate, number, record->decoration), 3);
        }
    }
}

typedef enum { CONSTANTS, VARIABLES, STATEMENTS } part_t;

static void write_records(sweep_t *sweep, part_t part) {
    FOR_EACH_RECORD(sweep->residue, id) {
        const record_t *record = record_of(sweep->residue, id);
        const uint32_t *at = record->words, opcode = opcode_of(at);
        const part_t own = is_constant(opcode)       ? CONSTANTS
                           : opcode == SpvOpVariable ? VARIABLES
                                                     : STATEMENTS;
        if (!record->is_kept || own != part || opcode == SpvOpNop)
            continue;
        uint32_t *copy = put(sweep, at, length_of(at));
        for (uint32_t place = 1; place < length_of(at); place++)
            if (!is_literal(at, place))
                copy[place] = number_of(sweep, at[place]);
    }
}

words_t residue_sweep(residue_t *residue, uint32_t first_label) {
    sweep_t sweep = {residue, .bound = residue->bound};
    find_needed(&sweep);
    put(&sweep, residue->code, SPIRV_HEADER_WORDS);
    FOR_EACH_GLOBAL(residue, at) {
        if (opcode_of(at) == SpvOpTypeVoid) /* the first type */
            write_decorations(&sweep);
        if (is_needed(&sweep, at))
            write_global(&sweep, at);
    }
    write_records(&sweep, CONSTANTS);
    const uint32_t *entry = residue->ids[residue->entry].definition;
    const uint32_t label = number_of(&sweep, first_label);
    put(&sweep, entry, length_of(entry));
    put(&sweep, INSTRUCTION(SpvOpLabel, label), 2);
    write_records(&sweep, VARIABLES);
    write_records(&sweep, STATEMENTS);
    put(&sweep, WORDS(FIRST_WORD(SpvOpFunctionEnd, 1)), 1);
    sweep.module.words[3] = sweep.bound;
    return sweep.module;
}
