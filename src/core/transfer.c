/* Backends move only dense bytes, so a transfer has up to three steps: pack on the source's device,
 * cross the bus, unpack on the destination's. What crosses is the narrower of the two types. */
#include "core/transfer.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/types.h"
#include "core/block.h"

/* The most that each intermediate buffer holds: enough to hide the fixed cost of a piece. */
#define PIECE_BYTES MIB(32)
/* Under a memory limit, the largest share of it that one intermediate buffer takes. */
enum { PIECES_IN_LIMIT = 16 };

typedef struct {
    devbuf_device_t *to, *from;
    devbuf_type_t wire;
    block_t *packed, *relayed, *unpacked; /* on `from`, the host and `to`; NULL where not needed */
} route_t;

/* Puts a dense stand-in, in `scratch`, in place of one of the piece's operands and casts. */
static devbuf_status_t cast_with_scratch(devbuf_device_t *device, const loop_t *piece,
                                         size_t replaced, const block_t *scratch) {
    loop_t loop = *piece;
    operand_t *operand = &loop.operands[replaced];
    *operand = (operand_t){.allocation = &scratch->allocation, .type = scratch->entry.type};
    int64_t stride = 1;
    for (size_t axis = 0; axis < loop.rank; stride *= loop.extents[axis++])
        operand->strides[axis] = stride;
    loop_plan(&loop);
    return backend_cast(device->backend, &loop);
}

static devbuf_status_t cross(const route_t *route, region_t dst, region_t src) {
    backend_t *to = route->to->backend, *from = route->from->backend;
    if (device_is_host(route->from))
        return to->calls->upload(to, dst, src.allocation->host + src.offset);
    if (device_is_host(route->to))
        return from->calls->download(from, dst.allocation->host + dst.offset, src);
    TRY(from->calls->download(from, route->relayed->allocation.host, src));
    return to->calls->upload(to, dst, route->relayed->allocation.host);
}

static devbuf_status_t transfer_piece(void *context, const loop_t *piece) {
    const route_t *route = context;
    const uint64_t bytes = (uint64_t)loop_elements(piece) * type_size(route->wire);
    region_t dst = loop_region(piece, 0), src = loop_region(piece, 1);
    if (route->packed) {
        TRY(cast_with_scratch(route->from, piece, 0, route->packed));
        src = (region_t){&route->packed->allocation, 0, bytes};
    }
    if (!route->unpacked)
        return cross(route, dst, src);
    TRY(cross(route, (region_t){&route->unpacked->allocation, 0, bytes}, src));
    return cast_with_scratch(route->to, piece, 1, route->unpacked);
}

static void swap_operands(loop_t *loop) {
    const operand_t first = loop->operands[0];
    loop->operands[0] = loop->operands[1];
    loop->operands[1] = first;
}

/* Walks in the order of the host's side, if there is one, so that the device does
 * the reordering. */
static void plan(loop_t *loop, bool is_upload) {
    if (is_upload)
        swap_operands(loop);
    loop_plan(loop);
    if (is_upload)
        swap_operands(loop);
}

static bool is_wire_ready(const loop_t *loop, size_t operand, devbuf_type_t wire) {
    return type_cast_is_copy(loop->operands[operand].type, wire) && loop_is_dense(loop, operand);
}

static int64_t piece_elements(const route_t *route) {
    const uint64_t room =
        MIN(route->to->backend->info.max_buffer_bytes, route->from->backend->info.max_buffer_bytes);
    const uint64_t bytes = MIN(PIECE_BYTES, room / PIECES_IN_LIMIT);
    return (int64_t)(bytes / type_size(route->wire)) + (bytes < PIECE_BYTES);
}

devbuf_status_t transfer(devbuf_device_t *to, devbuf_device_t *from, loop_t *loop) {
    const devbuf_type_t dst_type = loop->operands[0].type, src_type = loop->operands[1].type;
    /* Between types of one width, a device casts faster than the host. */
    const bool casts_first = type_size(dst_type) == type_size(src_type)
                                 ? !device_is_host(from)
                                 : type_size(dst_type) < type_size(src_type);
    route_t route = {.to = to, .from = from, .wire = casts_first ? dst_type : src_type};
    plan(loop, device_is_host(from));

    const bool packs = !is_wire_ready(loop, 1, route.wire),
               relays = !device_is_host(to) && !device_is_host(from),
               unpacks = !is_wire_ready(loop, 0, route.wire);
    if (!packs && !relays && !unpacks)
        return transfer_piece(&route, loop);

    /* All is allocated before anything is written, so that a refusal changes nothing. */
    const int64_t count = MIN(loop_elements(loop), piece_elements(&route));
    devbuf_status_t status = DEVBUF_OK;
    if (packs)
        status = scratch_new(from, route.wire, count, &route.packed);
    if (relays && status == DEVBUF_OK)
        status = scratch_new(devbuf_host(), route.wire, count, &route.relayed);
    if (unpacks && status == DEVBUF_OK)
        status = scratch_new(to, route.wire, count, &route.unpacked);
    if (status == DEVBUF_OK)
        status = loop_for_pieces(loop, count, transfer_piece, &route);
    block_drop(route.packed);
    block_drop(route.relayed);
    block_drop(route.unpacked);
    return status;
}
