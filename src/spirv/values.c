#include "spirv/values.h"

#include "base/arithmetic.h"
#include "spirv/fold.h"

#include <string.h>

/* A variable with this many leaves stays in memory, which bounds the work at each branch. */
enum { MOST_LEAVES = 1 << 14, POINTER_LEAVES = 2, MOST_WORDS = 32 };

uint32_t *define_leaves(residue_t *residue, uint32_t id, uint32_t count) {
    meaning_t *meaning = &residue->ids[id];
    if (!meaning->leaves)
        meaning->leaves = take_words(residue, MAX(count, POINTER_LEAVES));
    meaning->count = count;
    return meaning->leaves;
}

void set_leaves(residue_t *residue, uint32_t id, const uint32_t *leaves, uint32_t count) {
    uint32_t *own = define_leaves(residue, id, count);
    for (uint32_t i = 0; i < count; i++)
        own[i] = leaves[i];
}

static void set_leaf(residue_t *residue, uint32_t id, uint32_t leaf) {
    *define_leaves(residue, id, 1) = leaf;
}

/* ---- Types. The leaves of one are those of a value that is not defined. ---- */

static const uint32_t *original(const residue_t *residue, uint32_t id) {
    return residue->ids[id].definition;
}

static bool is_composite(const uint32_t *type) {
    const uint32_t opcode = opcode_of(type);
    return opcode == SpvOpTypeVector || opcode == SpvOpTypeMatrix || opcode == SpvOpTypeArray ||
           opcode == SpvOpTypeStruct;
}

static uint32_t member_count(const residue_t *residue, const uint32_t *type) {
    if (opcode_of(type) == SpvOpTypeArray)
        return definition_of(residue, residue->ids[type[3]].leaves[0])[3];
    return opcode_of(type) == SpvOpTypeStruct ? length_of(type) - 2 : type[3];
}

static uint32_t member_type(const uint32_t *type, uint32_t member) {
    return type[opcode_of(type) == SpvOpTypeStruct ? 2 + member : 2];
}

static uint32_t leaves_before(const residue_t *residue, const uint32_t *type, uint32_t member) {
    uint64_t count = 0;
    if (opcode_of(type) != SpvOpTypeStruct)
        count = (uint64_t)member * residue->ids[type[2]].count;
    else
        while (member > 0)
            count += residue->ids[member_type(type, --member)].count;
    return (uint32_t)MIN(count, MOST_LEAVES);
}

/* Goes from a type to one of its members, and from the first leaf of one to that of the other. Code
 * that never runs may index beyond the end. */
static bool descend(const residue_t *residue, uint32_t member, uint32_t *type, uint32_t *leaf) {
    const uint32_t *outer = original(residue, *type);
    if (!is_composite(outer) || member_count(residue, outer) == 0)
        return false;
    member = MIN(member, member_count(residue, outer) - 1);
    *leaf += leaves_before(residue, outer, member);
    *type = member_type(outer, member);
    return true;
}

/* ---- Between leaves and whole values ---- */

/* NOLINTBEGIN(misc-no-recursion): as deep as a type is nested */

/* Gives the end of the leaves. */
static uint32_t *split(residue_t *residue, uint32_t whole, uint32_t *leaves) {
    const uint32_t *at = definition_of(residue, whole), opcode = opcode_of(at);
    const uint32_t *type = original(residue, at[1]);
    if (!is_composite(type)) {
        *leaves = whole;
        return leaves + 1;
    }
    for (uint32_t member = 0; member < member_count(residue, type); member++) {
        uint32_t part[] = {FIRST_WORD(SpvOpCompositeExtract, 5), member_type(type, member), 0,
                           whole, member};
        if (opcode == SpvOpUndef || opcode == SpvOpConstantNull)
            part[0] = FIRST_WORD(opcode, 3);
        leaves = split(residue, residue_share(residue, part, 0), leaves);
    }
    return leaves;
}

static uint32_t assemble(residue_t *residue, uint32_t type_id, const uint32_t *leaves) {
    const uint32_t *type = original(residue, type_id);
    if (!is_composite(type))
        return leaves[0];
    const uint32_t count = member_count(residue, type);
    uint32_t *words = take_words(residue, 3 + count), source = 0;
    memcpy(words, WORDS(FIRST_WORD(SpvOpCompositeConstruct, 3 + count), type_id, 0),
           3 * sizeof *words);
    for (uint32_t member = 0; member < count; member++) {
        words[3 + member] = assemble(residue, member_type(type, member),
                                     leaves + leaves_before(residue, type, member));
        const uint32_t *part = definition_of(residue, words[3 + member]);
        const bool is_in_place = *part == FIRST_WORD(SpvOpCompositeExtract, 5) && part[4] == member;
        source = is_in_place && (member == 0 || part[3] == source) ? part[3] : 0;
    }
    return source && definition_of(residue, source)[1] == type_id
               ? source
               : residue_share(residue, words, 0);
}

/* NOLINTEND(misc-no-recursion) */

static void set_whole(residue_t *residue, uint32_t id, uint32_t whole) {
    const uint32_t type = definition_of(residue, whole)[1];
    split(residue, whole, define_leaves(residue, id, residue->ids[type].count));
}

static const uint32_t *undefined_leaves(residue_t *residue, uint32_t type) {
    if (!residue->ids[type].leaves)
        set_whole(residue, type, residue_share(residue, INSTRUCTION(SpvOpUndef, type, 0), 0));
    return residue->ids[type].leaves;
}

bool points_to_cells(const residue_t *residue, uint32_t id) {
    return residue->ids[id].count == POINTER_LEAVES &&
           opcode_of(original(residue, original(residue, id)[1])) == SpvOpTypePointer;
}

/* The id that stands for an original one, for an instruction of the new module. */
static uint32_t use(residue_t *residue, uint32_t id) {
    const meaning_t *used = &residue->ids[id];
    if (result_place(used->definition) == 1) /* a type, or a set of instructions */
        return id;
    if (points_to_cells(residue, id))
        residue_retry(residue, &residue->ids[used->leaves[0]].is_in_memory);
    return assemble(residue, used->definition[1], used->leaves);
}

/* ---- Instructions that leave no code. Each is false where it has to after all. ---- */

static uint32_t pointee(const residue_t *residue, uint32_t pointer) {
    return original(residue, original(residue, pointer)[1])[3];
}

static void declare(residue_t *residue, const uint32_t *at) {
    const meaning_t *variable = &residue->ids[at[2]];
    const uint32_t type = pointee(residue, at[2]), count = residue->ids[type].count;
    if ((at[3] == SpvStorageClassFunction || at[3] == SpvStorageClassPrivate) &&
        !variable->is_in_memory && count < MOST_LEAVES) {
        set_leaves(residue, at[2], WORDS(at[2], (uint32_t)residue->cells.count), POINTER_LEAVES);
        words_append(residue, &residue->cells,
                     length_of(at) > 4 ? residue->ids[at[4]].leaves
                                       : undefined_leaves(residue, type),
                     count);
    } else {
        set_leaf(residue, at[2],
                 at[3] == SpvStorageClassFunction ? residue_add(residue, at, variable->decoration)
                                                  : at[2]);
    }
}

/* A pointer into the recipe is the word that it points to. */
static bool point(residue_t *residue, const uint32_t *at) {
    const meaning_t *ids = residue->ids;
    uint32_t index = 0;
    if (at[3] == residue->recipe) {
        const spirv_knowledge_t *knowledge = residue->knowledge;
        if (!residue_knows(residue, ids[at[5]].leaves[0], &index))
            residue_refuse(residue, "a word of the recipe is chosen by no known value");
        const uint32_t word = index < knowledge->recipe_words ? knowledge->recipe[index] : 0;
        set_leaf(residue, at[2], residue_constant(residue, pointee(residue, at[2]), word));
        return true;
    }
    if (!points_to_cells(residue, at[3]))
        return false;
    uint32_t type = pointee(residue, at[3]), cell = ids[at[3]].leaves[1];
    for (uint32_t place = 4; place < length_of(at); place++)
        if (!residue_knows(residue, ids[at[place]].leaves[0], &index) ||
            !descend(residue, index, &type, &cell))
            return false;
    set_leaves(residue, at[2], WORDS(ids[at[3]].leaves[0], cell), POINTER_LEAVES);
    return true;
}

static bool load(residue_t *residue, const uint32_t *at) {
    const uint32_t *pointer = residue->ids[at[3]].leaves;
    uint32_t word;
    if (points_to_cells(residue, at[3]))
        set_leaves(residue, at[2], residue->cells.words + pointer[1], residue->ids[at[1]].count);
    else if (residue_knows(residue, *pointer, &word))
        set_leaf(residue, at[2], *pointer);
    else
        return false;
    return true;
}

static void copy_leaves(uint32_t *to, const meaning_t *value) {
    memcpy(to, value->leaves, value->count * sizeof *to);
}

static bool store(residue_t *residue, const uint32_t *at) {
    if (!points_to_cells(residue, at[1]))
        return false;
    const uint32_t cell = residue->ids[at[1]].leaves[1];
    if (cell < residue->guard.cells)
        residue_retry(residue, &residue->ids[residue->guard.loop].reaches_far);
    copy_leaves(residue->cells.words + cell, &residue->ids[at[2]]);
    return true;
}

static bool construct(residue_t *residue, const uint32_t *at) {
    if (!is_composite(original(residue, at[1])))
        return false;
    uint32_t *leaves = define_leaves(residue, at[2], residue->ids[at[1]].count);
    for (uint32_t place = 3; place < length_of(at); leaves += residue->ids[at[place++]].count)
        copy_leaves(leaves, &residue->ids[at[place]]);
    return true;
}

static bool extract_or_insert(residue_t *residue, const uint32_t *at) {
    const bool inserts = opcode_of(at) == SpvOpCompositeInsert;
    const meaning_t *whole = &residue->ids[at[3 + inserts]];
    uint32_t type = whole->definition[1], leaf = 0;
    for (uint32_t place = 4 + inserts; place < length_of(at); place++)
        if (!descend(residue, at[place], &type, &leaf))
            return false;
    set_leaves(residue, at[2], whole->leaves + (inserts ? 0 : leaf), residue->ids[at[1]].count);
    if (inserts)
        copy_leaves(residue->ids[at[2]].leaves + leaf, &residue->ids[at[3]]);
    return true;
}

static bool pick(residue_t *residue, const uint32_t *at) {
    const meaning_t *vector = &residue->ids[at[3]];
    uint32_t index;
    if (!residue_knows(residue, residue->ids[at[4]].leaves[0], &index))
        return false;
    set_leaf(residue, at[2], vector->leaves[MIN(index, vector->count - 1)]);
    return true;
}

static void shuffle(residue_t *residue, const uint32_t *at) {
    const meaning_t *first = &residue->ids[at[3]], *second = &residue->ids[at[4]];
    uint32_t *leaves = define_leaves(residue, at[2], length_of(at) - 5);
    for (const uint32_t *pick = at + 5; pick < at + length_of(at); pick++)
        *leaves++ = *pick < first->count
                        ? first->leaves[*pick]
                        : second->leaves[MIN(*pick - first->count, second->count - 1)];
}

/* ---- The others ---- */

static void run_by_leaves(residue_t *residue, const uint32_t *at) {
    const uint32_t count = residue->ids[at[1]].count, *undefined = undefined_leaves(residue, at[1]);
    uint32_t *leaves = define_leaves(residue, at[2], count), copy[MOST_WORDS];
    for (uint32_t leaf = 0; leaf < count; leaf++) {
        copy[0] = at[0];
        copy[1] = definition_of(residue, undefined[leaf])[1];
        copy[2] = 0;
        for (uint32_t place = 3; place < length_of(at); place++) {
            const meaning_t *operand = &residue->ids[at[place]];
            copy[place] = operand->leaves[operand->count == 1 ? 0 : leaf];
        }
        leaves[leaf] = fold(residue, copy, residue->ids[at[2]].decoration);
    }
}

static bool loads_constant(const residue_t *residue, const uint32_t *at) {
    if (opcode_of(at) != SpvOpLoad)
        return false;
    const uint32_t storage = original(residue, original(residue, at[3])[1])[2];
    return storage == SpvStorageClassPushConstant || storage == SpvStorageClassInput;
}

static void copy_instruction(residue_t *residue, const uint32_t *at) {
    const uint32_t result = result_place(at);
    uint32_t copy[MOST_WORDS] = {at[0]};
    for (uint32_t place = 1; place < length_of(at); place++)
        copy[place] =
            place <= result || is_literal(at, place) ? at[place] : use(residue, at[place]);
    if (!result)
        residue_add(residue, copy, 0);
    else if (is_pure(opcode_of(at)) || loads_constant(residue, at))
        set_whole(residue, at[2], fold(residue, copy, residue->ids[at[2]].decoration));
    else
        set_whole(residue, at[2], residue_add(residue, copy, residue->ids[at[2]].decoration));
}

static bool run_without_copy(residue_t *residue, const uint32_t *at) {
    switch (opcode_of(at)) {
    case SpvOpVariable: declare(residue, at); return true;
    case SpvOpAccessChain: return point(residue, at);
    case SpvOpLoad: return load(residue, at);
    case SpvOpStore: return store(residue, at);
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
    case SpvOpCompositeConstruct: return construct(residue, at);
    case SpvOpCompositeExtract:
    case SpvOpCompositeInsert: return extract_or_insert(residue, at);
    case SpvOpVectorExtractDynamic: return pick(residue, at);
    case SpvOpVectorShuffle: shuffle(residue, at); return true;
    case SpvOpUndef:
    case SpvOpConstantNull: set_whole(residue, at[2], residue_share(residue, at, 0)); return true;
    default: return false;
    }
}

void run_instruction(residue_t *residue, const uint32_t *at) {
    const meaning_t *ids = residue->ids;
    if (is_componentwise(opcode_of(at)) ||
        (opcode_of(at) == SpvOpBitcast && ids[at[1]].count == ids[at[3]].count))
        run_by_leaves(residue, at);
    else if (!run_without_copy(residue, at))
        copy_instruction(residue, at);
}

/* ---- Globals ---- */

static void read_constant_operation(residue_t *residue, const uint32_t *at) {
    uint32_t plain[MOST_WORDS] = {FIRST_WORD(at[3], length_of(at) - 1), at[1], at[2]}, bits;
    memcpy(plain + 3, at + 4, (length_of(at) - 4) * sizeof *at);
    run_instruction(residue, plain);
    if (!residue_knows(residue, residue->ids[at[2]].leaves[0], &bits))
        residue_refuse(residue, "a constant needs an operation that is not in spirv/fold.c");
}

static void read_value(residue_t *residue, const uint32_t *at) {
    const uint32_t opcode = opcode_of(at);
    uint32_t bits = opcode == SpvOpConstant ? at[3] : opcode == SpvOpConstantTrue;
    if (opcode == SpvOpVariable && at[3] == SpvStorageClassStorageBuffer)
        residue->recipe = at[2];
    if (opcode == SpvOpSpecConstant) /* whose id has been left in its count */
        bits = residue->knowledge->constants[residue->ids[at[2]].count];
    if (opcode == SpvOpSpecConstantOp)
        read_constant_operation(residue, at);
    else if (!run_without_copy(residue, at))
        set_leaf(residue, at[2],
                 can_be_known(residue, at[1]) ? residue_constant(residue, at[1], bits) : at[2]);
}

void read_globals(residue_t *residue) {
    bool is_global = true;
    FOR_EACH_ORIGINAL(residue, at) {
        const uint32_t place = result_place(at), opcode = opcode_of(at);
        is_global &= opcode != SpvOpFunction;
        if (opcode == SpvOpTypeInt && at[2] == 32)
            residue->word_type = at[1];
        if (opcode == SpvOpEntryPoint)
            residue->entry = at[2];
        if (opcode == SpvOpDecorate && at[2] == SpvDecorationSpecId)
            residue->ids[at[1]].count = at[3];
        if (opcode == SpvOpDecorate &&
            (at[2] == SpvDecorationNoContraction || at[2] == SpvDecorationAliasedPointer))
            residue->ids[at[1]].decoration = (uint16_t)at[2];
        if (!place)
            continue;
        meaning_t *meaning = &residue->ids[at[place]];
        meaning->definition = at;
        if (is_global && place == 2) {
            read_value(residue, at);
        } else if (is_global) {
            meaning->leaves = NULL;
            meaning->count =
                is_composite(at) ? leaves_before(residue, at, member_count(residue, at)) : 1;
        }
    }
}
