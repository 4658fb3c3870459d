/* One dispatch of a built-in kernel: its constants, its parameters and the bytes that it uses. */
#ifndef DEVBUF_VK_OPS_LAUNCH_H
#define DEVBUF_VK_OPS_LAUNCH_H

#include "backend/loop.h"
#include "vk/gpu.h"

enum { LAUNCH_MAX_USES = 24 };

/* It points into itself, and so cannot be copied. */
typedef struct {
    pipeline_key_t key;
    uint32_t *words; /* these two may be pointed at more room, while they are empty */
    use_t *uses;
    size_t word_count, use_count;
    uint64_t cost, bytes;
    uint32_t groups, groups_y, groups_z; /* 1 at first */
    uint32_t own_words[MAX_WORDS];
    use_t own_uses[LAUNCH_MAX_USES + 1]; /* the last for words that spill */
} launch_t;

/* Starts a launch with no constants, no parameters and no uses. */
void launch_init(launch_t *launch, module_t module);
/* Declares bytes that the kernel may read or write. All ordering follows from these, so none may be
 * left out. `moved` is about how many bytes of them it loads or stores. */
void launch_use(launch_t *launch, region_t region, bool is_write, uint64_t moved);
/* Appends parameters, of a multiple of 4 bytes. Beyond PUSH_WORDS they all spill to memory. */
void launch_append(launch_t *launch, const void *data, size_t bytes);
/* Appends the address of a region that the kernel goes over once, and declares its use. */
void launch_append_region(launch_t *launch, region_t region, bool is_write);

/* ---- Kernels that walk a loop, by the parameters of interface.h ---- */

/* Makes the loop's addresses and axes the first parameters. */
void launch_set_loop(launch_t *launch, const loop_t *loop);
/* Starts a launch with the loop's types, addresses and axes, and no uses. An operand with no
 * allocation has its offset for an address. */
void launch_describe(launch_t *launch, module_t module, const loop_t *loop);
/* Declares that the kernel visits an operand at each position of the loop, and nowhere else. */
void launch_use_operand(launch_t *launch, const loop_t *loop, size_t operand, bool is_write);
/* Both, for a kernel that writes operand 0 and reads the others. */
void launch_begin(launch_t *launch, module_t module, const loop_t *loop);
/* Two words, for the shaders' take_remainder. */
void put_divisor(uint32_t *words, uint64_t count);
/* Sets how many items the kernel counts along an axis; at first that is the extent. */
void launch_set_items(launch_t *launch, size_t axis, uint64_t count);
/* Sets the scalar parameter: to a value, repeated to fill it, or to two of up to 8 bytes each. */
void launch_set_scalar(launch_t *launch, const devbuf_scalar_t *scalar);
void launch_set_pair(launch_t *launch, const void *first, const void *second, size_t bytes);

/* Kernels that load whole vectors read up to this many bytes beyond the ends of a row. */
enum { OVERREAD_BYTES = 4 * VECTOR_BYTES };
/* Whether an operand's allocation has that room around it; and whether it needs none, because its
 * rows along that axis are whole, aligned vectors of `lanes` elements. */
bool operand_has_room(const loop_t *loop, size_t operand);
bool operand_is_whole_vectors(const loop_t *loop, size_t operand, size_t dense_axis,
                              uint64_t lanes);

/* ---- Running ---- */

devbuf_status_t launch_run(gpu_t *gpu, launch_t *launch);

/* A copy with all of the operands, for the caller to free; or NULL. */
loop_t *loop_clone(const loop_t *loop);

/* Half of what a signed offset holds, which leaves room for the lanes beyond a row's ends. */
#define LAUNCH_SPAN_LIMIT (INT64_C(1) << 30)

/* Kernels count in 32 bits. This visits the loop in pieces that have at most `elements` positions
 * and in which no operand spans LAUNCH_SPAN_LIMIT elements. */
devbuf_status_t launch_for_pieces(const loop_t *loop, int64_t elements, loop_visitor_t *visit,
                                  void *context);
/* The same without cutting one axis, along which no operand spans half that limit. */
devbuf_status_t launch_for_pieces_along(const loop_t *loop, size_t whole_axis, int64_t elements,
                                        loop_visitor_t *visit, void *context);
/* For a visitor that finds its piece in need of more groups than the device allows. */
devbuf_status_t launch_for_halves(const loop_t *loop, loop_visitor_t *visit, void *context);

static inline uint64_t operand_address(const operand_t *operand) {
    return (operand->allocation ? operand->allocation->address : 0) + (uint64_t)operand->offset;
}

#endif
