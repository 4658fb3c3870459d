#include "core/claims.h"

#include "base/error.h"
#include "base/heap.h"
#include "base/types.h"
#include "core/check.h"

#include <stdlib.h>

/* Scratch that takes the place of a view: filled from an input, or copied to an output. */
typedef struct stand_in_s {
    devbuf_t view;
    block_t *block;
    const devbuf_t *original;
} stand_in_t;

/* ---- Stand-ins ---- */

static bool is_output(const claim_t *claim) {
    return claim->kind >= CLAIM_WRITE;
}

/* Dense in b's own order of axes, so that the copy is no transpose. Gives the number of elements,
 * among which repeated ones count once. */
static int64_t draft_compact(devbuf_t *draft, const devbuf_t *b) {
    draft_view(draft, b);
    draft->offset = 0;
    int64_t count = 1;
    for (size_t axis = 0; axis < b->rank; axis++) {
        if (b->strides[axis] == 0)
            continue;
        count *= b->shape[axis];
        draft->strides[axis] = 1;
        const int64_t step = magnitude(b->strides[axis]);
        for (size_t other = 0; other < b->rank; other++) {
            const int64_t other_step = magnitude(b->strides[other]);
            if (other_step != 0 && (other_step < step || (other_step == step && other > axis)))
                draft->strides[axis] *= b->shape[other];
        }
    }
    return count;
}

static devbuf_status_t copy_stand_in(const claim_t *claim, bool goes_back) {
    const claim_t original = {.view = claim->stand_in->original,
                              .allocation = &claim->pin.block->allocation,
                              .shift = claim->pin.shift};
    const claim_t *to = goes_back ? &original : claim, *from = goes_back ? claim : &original;
    loop_t loop;
    loop_begin(&loop, claim->view);
    loop_add(&loop, to->view, to);
    loop_add(&loop, from->view, from);
    for (size_t axis = 0; axis < loop.rank; axis++)
        if (loop.operands[0].strides[axis] == 0)
            loop.extents[axis] = 1;
    loop_plan(&loop);
    return backend_cast(handle_device(claim->view)->backend, &loop);
}

/* Row-major and of `dense_type` or, without one, compact. */
static devbuf_status_t set_aside(claim_t *claim, devbuf_type_t dense_type) {
    const devbuf_t *b = claim->view;
    stand_in_t *stand_in = claim->stand_in = heap_calloc(1, sizeof *stand_in);
    if (!stand_in)
        return FAIL_HOST_MEMORY(sizeof *stand_in);
    stand_in->original = b;
    int64_t count = (int64_t)b->len;
    if (dense_type) {
        TRY(check_shape(dense_type, b->rank, b->shape));
        draft_dense(&stand_in->view, dense_type, b->rank, b->shape, DEVBUF_ROW_MAJOR);
        stand_in->view.owner = b->owner;
    } else {
        count = draft_compact(&stand_in->view, b);
    }
    TRY(scratch_new(handle_device(b), stand_in->view.type, count, &stand_in->block));
    claim->view = &stand_in->view;
    claim->allocation = &stand_in->block->allocation;
    claim->shift = 0;
    return claim->kind == CLAIM_OVERWRITE ? DEVBUF_OK : copy_stand_in(claim, false);
}

/* ---- Conflicts ---- */

/* The step along an axis that counts from the last, as broadcasting sees it. */
static int64_t trailing_stride(const devbuf_t *b, size_t axis) {
    const size_t own = b->rank - 1 - axis;
    return axis < b->rank && b->shape[own] > 1 ? b->strides[own] : 0;
}

static bool is_in_step(const footprint_t *a, const footprint_t *b, const claim_t *input,
                       const claim_t *output) {
    bool is_same = a->address == b->address && a->element_size == b->element_size;
    for (size_t axis = 0; axis < MAX(a->rank, b->rank) && is_same; axis++)
        is_same = trailing_stride(input->view, axis) == trailing_stride(output->view, axis);
    return is_same;
}

static bool conflicts(const claim_t *input, const claim_t *output) {
    if (!input->allocation || is_output(input) || input->kind == CLAIM_READ_AS_IS)
        return false;
    uint64_t from = input->allocation->address, to = output->allocation->address;
    /* Two devices can have bytes in common: a host buffer may wrap the mapping of a pinned one. */
    const bool is_across = handle_device(input->view) != handle_device(output->view);
    if (is_across) {
        from = (uintptr_t)input->allocation->host;
        to = (uintptr_t)output->allocation->host;
    }
    if ((is_across && (!from || !to)) ||
        !spans_overlap((span_t){from, from + input->allocation->bytes},
                       (span_t){to, to + output->allocation->bytes}))
        return false;
    const footprint_t read = handle_footprint(input->view, from + (uint64_t)input->shift),
                      written = handle_footprint(output->view, to + (uint64_t)output->shift);
    if (input->kind == CLAIM_READ_IN_STEP && !is_across &&
        is_in_step(&read, &written, input, output))
        return false;
    return footprints_may_overlap(&read, &written);
}

/* Sets the smaller of the two aside. Another device's write would not wait for the input's copy. */
static devbuf_status_t part(claim_t *input, claim_t *output) {
    devbuf_device_t *device = handle_device(input->view);
    const bool is_across = device != handle_device(output->view);
    if (!is_across && output->kind == CLAIM_OVERWRITE &&
        handle_reach(output->view).bytes < handle_reach(input->view).bytes)
        return set_aside(output, 0);
    TRY(set_aside(input, 0));
    if (!is_across || device_is_host(device))
        return DEVBUF_OK;
    const region_t copy = {input->allocation, 0, input->allocation->bytes};
    return device->backend->calls->wait(device->backend, copy, false);
}

static devbuf_status_t make_dense(size_t count, claim_t *claims) {
    for (claim_t *claim = claims; claim < claims + count; claim++) {
        if (!claim->allocation)
            continue;
        const devbuf_t *b = claim->view;
        const devbuf_type_t type = claim->dense_type ? claim->dense_type : b->type;
        if (!type_cast_is_copy(type, b->type) || !devbuf_is_contiguous(b, DEVBUF_ROW_MAJOR))
            TRY(set_aside(claim, type));
    }
    return DEVBUF_OK;
}

__attribute__((noinline)) static devbuf_status_t part_all(size_t count, claim_t *claims) {
    for (claim_t *output = claims; output < claims + count; output++) {
        if (!output->allocation || !is_output(output))
            continue;
        for (claim_t *input = claims; input < claims + count; input++)
            if (conflicts(input, output))
                TRY(part(input, output));
    }
    return DEVBUF_OK;
}

/* ---- Pins ---- */

static bool has_elements(const claim_t *claim) {
    return claim->view && claim->view->len > 0;
}

static inline devbuf_status_t pin(claim_t *claim, pin_mode_t mode) {
    TRY(owner_pin(claim->view->owner, mode, &claim->pin));
    claim->allocation = &claim->pin.block->allocation;
    claim->shift = claim->pin.shift;
    return DEVBUF_OK;
}

static inline devbuf_status_t pin_output(claim_t *claim, bool may_overwrite) {
    /* A writable view has no element twice, so its size tells whether it covers its owner. */
    const devbuf_t *b = claim->view;
    const bool overwrites = may_overwrite && claim->kind == CLAIM_OVERWRITE &&
                            b->len * type_size(b->type) == b->owner->reach.bytes;
    return pin(claim, overwrites ? PIN_OVERWRITE : PIN_WRITE);
}

/* Whether two blocks could have a byte in common: only the caller's memory can lie in another. */
static bool may_meet(const block_t *a, const block_t *b) {
    return a == b || a->is_callers || b->is_callers;
}

__attribute__((cold)) static void trace_claims(size_t count, const claim_t *claims) {
    for (const claim_t *claim = claims; claim < claims + count; claim++) {
        const devbuf_t *b = claim->view;
        if (claim->allocation)
            trace_operand(type_name(b->type), b->rank, b->shape, claim->pin.block->entry.label,
                          device_is_host(handle_device(b)) ? handle_reach(b).bytes : 0);
    }
}

/* Outputs go first, so that an input finds its owner where a move has left it. A move that copies
 * nothing lasts as long as its pin, and a thread that began another meanwhile could wait for itself
 * or for one that waits for it. So only the last output may move that way. */
static inline __attribute__((always_inline)) devbuf_status_t begin(size_t count, claim_t *claims,
                                                                   bool is_dense) {
    claim_t *const end = claims + count, *last = NULL;
    devbuf_status_t status = DEVBUF_OK;
    bool may_conflict = false;
    for (claim_t *claim = claims; claim < end; claim++) {
        claim->allocation = NULL;
        claim->stand_in = NULL;
        if (!is_output(claim) || !has_elements(claim) || status != DEVBUF_OK)
            continue;
        if (last) {
            status = pin_output(last, false);
            may_conflict = true;
        }
        last = claim;
    }
    if (last && status == DEVBUF_OK)
        status = pin_output(last, true);
    if (status != DEVBUF_OK)
        return claims_end(count, claims, status);

    for (claim_t *claim = claims; claim < end; claim++) {
        if (is_output(claim) || !has_elements(claim))
            continue;
        pin(claim, PIN_READ);
        if (last && may_meet(claim->pin.block, last->pin.block))
            may_conflict |= claim->view != last->view || claim->kind == CLAIM_READ;
    }
    if (trace_is_on)
        trace_claims(count, claims);
    if (is_dense)
        status = make_dense(count, claims);
    if (may_conflict && status == DEVBUF_OK)
        status = part_all(count, claims);
    return status == DEVBUF_OK ? DEVBUF_OK : claims_end(count, claims, status);
}

devbuf_status_t claims_begin(size_t count, claim_t *claims) {
    return begin(count, claims, false);
}

devbuf_status_t claims_begin_dense(size_t count, claim_t *claims) {
    return begin(count, claims, true);
}

__attribute__((noinline)) static devbuf_status_t end_stand_in(claim_t *claim,
                                                              devbuf_status_t status) {
    if (is_output(claim) && status == DEVBUF_OK)
        status = copy_stand_in(claim, true);
    claim->view = claim->stand_in->original;
    block_drop(claim->stand_in->block);
    free(claim->stand_in);
    return status;
}

devbuf_status_t claims_end(size_t count, claim_t *claims, devbuf_status_t status) {
    for (claim_t *claim = claims; claim < claims + count; claim++) {
        if (claim->stand_in)
            status = end_stand_in(claim, status);
        if (claim->allocation && is_output(claim)) {
            const footprint_t written = handle_footprint(claim->view, 0);
            owner_unpin_written(&claim->pin, status, &written);
        } else if (claim->allocation) {
            owner_unpin(&claim->pin);
        }
    }
    return status;
}
