/* Follows the control flow from the entry point, into every call. A branch on a known value is just
 * taken, and any other is written out, with a copy of each of its ways. */
#include "spirv/specialise.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/heap.h"
#include "spirv/sweep.h"
#include "spirv/values.h"

#include <string.h>

typedef enum { JOIN_OF_BRANCH, JOIN_OF_LOOP, JOIN_OF_CALL } join_kind_t;

/* Where several ways of the copy meet. */
typedef struct {
    join_kind_t kind;
    uint32_t block, label; /* in the original, and in the copy; a call may lack both */
    uint32_t first_record; /* of the ways to it */
    uint32_t before;       /* the label of the block that a call's switch ends */
    size_t cells, edge_count;
    /* Each the label that it comes from, the cells, and the leaves of the block's phis or of the
     * call's result. */
    words_t edges;
} join_t;

enum { MOST_JOINS = 96 };

typedef struct {
    residue_t residue;
    uint32_t label; /* of the block being written */
    words_t saved;  /* the cells at each branch that has a way left to follow */
    size_t reach;   /* the lowest cell of the running function's variables and arguments */
    size_t depth;
    join_t joins[MOST_JOINS];
} flow_t;

#define EMIT(flow, ...) residue_add(&(flow)->residue, INSTRUCTION(__VA_ARGS__), 0)

static meaning_t *meaning(const flow_t *flow, uint32_t id) {
    return &flow->residue.ids[id];
}

static const uint32_t *after(const uint32_t *instruction) {
    return instruction + length_of(instruction);
}

static uint32_t emit_plain(flow_t *flow, uint32_t opcode) {
    return residue_add(&flow->residue, WORDS(FIRST_WORD(opcode, 1)), 0);
}

static uint32_t new_label(flow_t *flow) {
    return emit_plain(flow, SpvOpNop);
}

static void begin_block(flow_t *flow, uint32_t label) {
    flow->label = label;
    EMIT(flow, SpvOpLabel, label);
}

/* ---- Phis, whose leaves travel between blocks on top of the cells ---- */

#define FOR_EACH_PHI(flow, block, phi)                                                             \
    for (const uint32_t *(phi) = after(meaning(flow, block)->definition);                          \
         opcode_of(phi) == SpvOpPhi; (phi) = after(phi))

static void push_value(flow_t *flow, uint32_t id) {
    const meaning_t *value = meaning(flow, id);
    words_append(&flow->residue, &flow->residue.cells, value->leaves, value->count);
}

static void push_phis(flow_t *flow, uint32_t block, uint32_t from) {
    FOR_EACH_PHI(flow, block, phi) {
        uint32_t place = 3;
        while (phi[place + 1] != from)
            place += 2;
        push_value(flow, phi[place]);
    }
}

static void pop_phis(flow_t *flow, uint32_t block, size_t cells) {
    size_t next = cells;
    FOR_EACH_PHI(flow, block, phi) {
        const uint32_t count = meaning(flow, phi[1])->count;
        set_leaves(&flow->residue, phi[2], flow->residue.cells.words + next, count);
        next += count;
    }
    flow->residue.cells.count = cells;
}

/* ---- Joins ---- */

static join_t *push_join(flow_t *flow, join_kind_t kind, uint32_t block) {
    if (flow->depth == MOST_JOINS)
        residue_refuse(&flow->residue, "calls and branches are nested too deeply");
    join_t *join = &flow->joins[flow->depth++];
    const uint32_t label = block ? new_label(flow) : 0;
    *join = (join_t){kind,
                     block,
                     label,
                     next_record(&flow->residue),
                     .cells = flow->residue.cells.count,
                     .edges = {join->edges.words, 0, join->edges.room}};
    return join;
}

/* Notes the way from the block being written. */
static void add_edge(flow_t *flow, join_t *join) {
    words_t *cells = &flow->residue.cells;
    APPEND_WORDS(&flow->residue, &join->edges, flow->label);
    words_append(&flow->residue, &join->edges, cells->words, cells->count);
    join->edge_count++;
    cells->count = join->cells;
}

/* The value at a place of every edge: a new phi, where they differ. */
static uint32_t merge_edges(residue_t *residue, const join_t *join, size_t pitch, size_t place) {
    const uint32_t *edges = join->edges.words, first = residue_resolve(residue, edges[place]);
    size_t edge = pitch;
    while (edge < join->edges.count && residue_resolve(residue, edges[edge + place]) == first)
        edge += pitch;
    if (edge == join->edges.count)
        return first;
    uint32_t *phi = take_words(residue, 3 + 2 * join->edge_count);
    phi[0] = FIRST_WORD(SpvOpPhi, 3 + 2 * join->edge_count);
    phi[1] = definition_of(residue, first)[1];
    for (edge = 0; edge < join->edge_count; edge++) {
        phi[3 + 2 * edge] = edges[edge * pitch + place];
        phi[4 + 2 * edge] = edges[edge * pitch];
    }
    return residue_add(residue, phi, 0);
}

/* Begins the block of the innermost join. False if nothing reaches it. */
static bool pop_join(flow_t *flow) {
    residue_t *residue = &flow->residue;
    const join_t *join = &flow->joins[--flow->depth];
    residue_hide(residue, join->first_record);
    begin_block(flow, join->label);
    if (join->edge_count == 0)
        return false;
    const size_t pitch = join->edges.count / join->edge_count;
    residue->cells.count = 0;
    words_append(residue, &residue->cells, join->edges.words + 1, pitch - 1);
    for (size_t place = 1; place < pitch; place++)
        residue->cells.words[place - 1] = merge_edges(residue, join, pitch, place);
    if (join->block)
        pop_phis(flow, join->block, join->cells);
    return true;
}

static join_t *join_at(flow_t *flow, uint32_t block) {
    for (size_t i = flow->depth; i > 0 && flow->joins[i - 1].kind != JOIN_OF_CALL; i--)
        if (flow->joins[i - 1].block == block)
            return &flow->joins[i - 1];
    return NULL;
}

/* The label of the join at `block`, which now has a way from here; or 0 if there is none. */
static uint32_t reach_join(flow_t *flow, uint32_t block, uint32_t from) {
    join_t *join = join_at(flow, block);
    if (!join)
        return 0;
    push_phis(flow, block, from);
    add_edge(flow, join);
    return join->label;
}

/* ---- Branches. A function that gives a block gives 0 where the way has ended. ---- */

/* NOLINTBEGIN(misc-no-recursion): no deeper than there are joins */

static void follow(flow_t *flow, uint32_t block);

/* Takes the way from the original's `from` to `block`, within the block being written. */
static uint32_t go(flow_t *flow, uint32_t block, uint32_t from) {
    const uint32_t label = reach_join(flow, block, from);
    if (label) {
        EMIT(flow, SpvOpBranch, label);
        return 0;
    }
    const size_t cells = flow->residue.cells.count;
    push_phis(flow, block, from);
    pop_phis(flow, block, cells);
    return block;
}

static uint32_t go_on_after(flow_t *flow) {
    const uint32_t block = flow->joins[flow->depth - 1].block;
    if (pop_join(flow))
        return block;
    emit_plain(flow, SpvOpUnreachable);
    return 0;
}

static uint32_t known_target(const uint32_t *branch, uint32_t bits) {
    if (opcode_of(branch) == SpvOpBranchConditional)
        return branch[bits ? 2 : 3];
    for (uint32_t place = 3; place < length_of(branch); place += 2)
        if (branch[place] == bits)
            return branch[place + 1];
    return branch[2];
}

/* A return from within a branch becomes a break out of a switch with one case. */
static void open_switch(flow_t *flow, join_t *call) {
    const uint32_t zero = residue_constant(&flow->residue, flow->residue.word_type, 0);
    const uint32_t body = new_label(flow);
    call->before = flow->label;
    call->label = new_label(flow);
    call->first_record = EMIT(flow, SpvOpSelectionMerge, call->label, 0);
    EMIT(flow, SpvOpSwitch, zero, body);
    begin_block(flow, body);
}

/* Takes back its three instructions, where no return has needed it. */
static void drop_switch(flow_t *flow, const join_t *call) {
    residue_t *residue = &flow->residue;
    uint32_t id = call->first_record;
    const uint32_t body = definition_of(residue, record_after(residue, id))[2];
    record_of(residue, body)->stands = call->before;
    for (size_t i = 0; i < 3; i++, id = record_after(residue, id)) {
        uint32_t *at = record_of(residue, id)->words;
        *at = FIRST_WORD(SpvOpNop, length_of(at));
    }
}

/* `merge` is NULL where one of the two ways leaves or repeats a loop. */
static uint32_t copy_branch(flow_t *flow, uint32_t block, const uint32_t *merge,
                            const uint32_t *branch) {
    residue_t *residue = &flow->residue;
    if (opcode_of(branch) == SpvOpSwitch ||
        !(merge || join_at(flow, branch[2]) || join_at(flow, branch[3])))
        residue_refuse(residue, "a switch or an unrolled loop depends on no known value");
    if (flow->depth > 0 && !flow->joins[flow->depth - 1].label)
        open_switch(flow, &flow->joins[flow->depth - 1]);
    const uint32_t end = merge ? push_join(flow, JOIN_OF_BRANCH, merge[1])->label : 0;
    const uint32_t joined[] = {reach_join(flow, branch[2], block),
                               reach_join(flow, branch[3], block)};
    const uint32_t first = joined[0] ? joined[0] : new_label(flow);
    const uint32_t labels[] = {first, joined[1] ? joined[1] : new_label(flow)};
    if (merge)
        EMIT(flow, SpvOpSelectionMerge, end, merge[2]);
    const uint32_t start = EMIT(flow, SpvOpBranchConditional, meaning(flow, branch[1])->leaves[0],
                                labels[0], labels[1]);
    const size_t saved = flow->saved.count, cells = residue->cells.count;
    words_append(residue, &flow->saved, residue->cells.words, cells);
    for (size_t way = 0; way < COUNT_OF(labels); way++) {
        if (!joined[way]) {
            residue_hide(residue, start);
            residue->cells.count = 0;
            words_append(residue, &residue->cells, flow->saved.words + saved, cells);
            begin_block(flow, labels[way]);
            follow(flow, go(flow, branch[2 + way], block));
        }
    }
    flow->saved.count = saved;
    return merge ? go_on_after(flow) : 0;
}

/* ---- Loops ---- */

/* What a loop changes is found only by copying it, so at first every leaf gets a phi: those in
 * its function's reach, or all if that has proved too few. */
static uint32_t open_phi(flow_t *flow, uint32_t first, uint32_t before) {
    const uint32_t type = definition_of(&flow->residue, first)[1];
    return EMIT(flow, SpvOpPhi, type, 0, first, before, first, before);
}

static void close_phis(flow_t *flow, uint32_t phi, const join_t *repeat, size_t first_cell) {
    residue_t *residue = &flow->residue;
    for (size_t place = 1 + first_cell; opcode_of(definition_of(residue, phi)) == SpvOpPhi;
         place++) {
        record_t *record = record_of(residue, phi);
        const uint32_t next =
            repeat->edge_count > 0 ? residue_resolve(residue, repeat->edges.words[place]) : phi;
        if (next == phi || next == residue_resolve(residue, record->words[3])) {
            record->stands = record->words[3];
        } else {
            record->words[5] = next;
            record->words[6] = repeat->edges.words[0];
        }
        phi = record_after(residue, phi);
    }
}

/* The header of a loop from glslang holds only phis, its merge and a branch. */
static uint32_t copy_loop(flow_t *flow, uint32_t block, const uint32_t *merge) {
    words_t *cells = &flow->residue.cells;
    const join_t *exit = push_join(flow, JOIN_OF_LOOP, merge[1]);
    const join_t *repeat = push_join(flow, JOIN_OF_LOOP, block);
    const join_t *next = push_join(flow, JOIN_OF_LOOP, merge[2]);
    const uint32_t before = flow->label, body = new_label(flow);
    EMIT(flow, SpvOpBranch, repeat->label);
    begin_block(flow, repeat->label);
    const uint32_t first_phi = next_record(&flow->residue);
    const size_t first_cell = meaning(flow, block)->reaches_far ? 0 : flow->reach;
    const guard_t outer = flow->residue.guard;
    if (first_cell > outer.cells)
        flow->residue.guard = (guard_t){block, first_cell};
    for (size_t cell = first_cell; cell < cells->count; cell++)
        cells->words[cell] = open_phi(flow, cells->words[cell], before);
    FOR_EACH_PHI(flow, block, phi) {
        const meaning_t *value = meaning(flow, phi[2]);
        for (uint32_t leaf = 0; leaf < value->count; leaf++) {
            const uint32_t changing = open_phi(flow, value->leaves[leaf], before);
            if (phi[5] != phi[2]) /* or else what is known stays so */
                value->leaves[leaf] = changing;
        }
    }
    EMIT(flow, SpvOpLoopMerge, exit->label, next->label, merge[3]);
    EMIT(flow, SpvOpBranch, body);
    begin_block(flow, body);
    follow(flow, go(flow, after(merge)[1], block));
    if (pop_join(flow))
        follow(flow, merge[2]);
    else
        EMIT(flow, SpvOpBranch, repeat->label);
    close_phis(flow, first_phi, repeat, first_cell);
    flow->residue.guard = outer;
    flow->depth--;
    return go_on_after(flow);
}

/* ---- Calls ---- */

static void run_call(flow_t *flow, const uint32_t *at) {
    residue_t *residue = &flow->residue;
    const uint32_t *inner = after(meaning(flow, at[3])->definition);
    const size_t outer_reach = flow->reach;
    flow->reach = residue->cells.count;
    for (const uint32_t *id = at + 4; id < after(at); id++, inner = after(inner)) {
        const meaning_t *argument = meaning(flow, *id);
        set_leaves(residue, inner[2], argument->leaves, argument->count);
        if (points_to_cells(residue, *id))
            flow->reach = MIN(flow->reach, argument->leaves[1]);
    }
    const join_t *call = push_join(flow, JOIN_OF_CALL, 0);
    follow(flow, inner[1]);
    flow->reach = outer_reach;
    if (call->label && call->edge_count == 0)
        drop_switch(flow, call);
    if (call->edge_count > 0)
        pop_join(flow);
    else
        flow->depth--;
    set_leaves(residue, at[2], residue->cells.words + call->cells,
               (uint32_t)(residue->cells.count - call->cells));
    residue->cells.count = call->cells;
}

static void run_return(flow_t *flow, const uint32_t *at) {
    size_t depth = flow->depth;
    bool is_in_loop = false;
    while (depth > 0 && flow->joins[depth - 1].kind != JOIN_OF_CALL)
        is_in_loop |= flow->joins[--depth].kind == JOIN_OF_LOOP;
    if (depth == 0) {
        emit_plain(flow, SpvOpReturn);
        return;
    }
    if (is_in_loop)
        residue_refuse(&flow->residue, "a function returns from a loop that is not unrolled");
    join_t *call = &flow->joins[depth - 1];
    flow->residue.cells.count = call->cells;
    if (opcode_of(at) == SpvOpReturnValue)
        push_value(flow, at[1]);
    if (depth < flow->depth || call->edge_count > 0) {
        add_edge(flow, call);
        EMIT(flow, SpvOpBranch, call->label);
    }
}

/* Copies a block whose phis have their values, and gives the next such. */
static uint32_t run_block(flow_t *flow, uint32_t block) {
    const uint32_t *merge = NULL;
    uint32_t bits;
    for (const uint32_t *at = after(meaning(flow, block)->definition);; at = after(at)) {
        switch (opcode_of(at)) {
        case SpvOpPhi: break;
        case SpvOpSelectionMerge: merge = at; break;
        case SpvOpLoopMerge:
            if (!(at[3] & SpvLoopControlUnrollMask))
                return copy_loop(flow, block, at);
            break;
        case SpvOpBranch: return go(flow, at[1], block);
        case SpvOpBranchConditional:
        case SpvOpSwitch:
            return residue_knows(&flow->residue, meaning(flow, at[1])->leaves[0], &bits)
                       ? go(flow, known_target(at, bits), block)
                       : copy_branch(flow, block, merge, at);
        case SpvOpFunctionCall: run_call(flow, at); break;
        case SpvOpReturn:
        case SpvOpReturnValue: run_return(flow, at); return 0;
        case SpvOpUnreachable: emit_plain(flow, SpvOpUnreachable); return 0;
        default: run_instruction(&flow->residue, at);
        }
    }
}

static void follow(flow_t *flow, uint32_t block) {
    while (block)
        block = run_block(flow, block);
}

/* NOLINTEND(misc-no-recursion) */

static devbuf_status_t run_module(flow_t *flow, size_t *bytes, uint32_t **out) {
    residue_t *residue = &flow->residue;
    residue_begin(residue);
    read_globals(residue);
    flow->depth = flow->saved.count = flow->reach = 0;
    const uint32_t first_label = flow->label = new_label(flow);
    follow(flow, after(meaning(flow, residue->entry)->definition)[1]);
    const words_t module = residue_sweep(residue, first_label);
    *bytes = module.count * sizeof *module.words;
    *out = heap_malloc(*bytes);
    if (!*out)
        return FAIL_HOST_MEMORY(*bytes);
    memcpy(*out, module.words, *bytes);
    return DEVBUF_OK;
}

devbuf_status_t spirv_specialise(const uint32_t *code, size_t *bytes,
                                 const spirv_knowledge_t *knowledge, uint32_t **out) {
    flow_t *flow = heap_calloc(1, sizeof *flow);
    if (!flow)
        return FAIL_HOST_MEMORY(sizeof *flow);
    residue_t *residue = &flow->residue;
    *residue = (residue_t){code, code + *bytes / sizeof *code, knowledge, .bound = code[3]};
    (void)setjmp(residue->start);
    const devbuf_status_t status =
        residue->status == DEVBUF_OK ? run_module(flow, bytes, out) : residue->status;
    residue_free(residue);
    free(flow);
    return status;
}
