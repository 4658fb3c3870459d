/* One dispatch of a built-in kernel: its constants, its parameters and the bytes that it uses. */
#ifndef DEVBUF_VK_OPS_LAUNCH_H
#define DEVBUF_VK_OPS_LAUNCH_H

#include "backend/loop.h"
#include "vk/gpu.h"

typedef struct {
    pipeline_key_t key;
    uint32_t words[MAX_WORDS];
    size_t word_count;
    use_t uses[MAX_OPERANDS + 1];
    size_t use_count;
    uint64_t cost;
    uint32_t groups;
} launch_t;

/* Starts a launch with the loop's types, addresses, axes and uses; operand 0 is the one written.
 * An operand with no allocation uses no memory. */
void launch_begin(launch_t *launch, module_t module, const loop_t *loop);
/* Sets how many items the kernel counts along an axis; at first that is the extent. */
void launch_set_items(launch_t *launch, size_t axis, uint64_t count);
void launch_set_scalar(launch_t *launch, const devbuf_scalar_t *scalar);
devbuf_status_t launch_run(gpu_t *gpu, launch_t *launch);

/* Half of what a signed offset holds, which leaves room for the lanes beyond a row's ends. */
#define LAUNCH_SPAN_LIMIT (INT64_C(1) << 30)

/* Kernels count in 32 bits. This visits the loop in pieces that have at most `elements` positions
 * and in which no operand spans LAUNCH_SPAN_LIMIT elements. */
devbuf_status_t launch_for_pieces(const loop_t *loop, int64_t elements, loop_visitor_t *visit,
                                  void *context);
/* For a visitor that finds its piece in need of more groups than the device allows. */
devbuf_status_t launch_for_halves(const loop_t *loop, loop_visitor_t *visit, void *context);

static inline uint64_t operand_address(const operand_t *operand) {
    return operand->allocation ? operand->allocation->address + (uint64_t)operand->offset : 0;
}

#endif
