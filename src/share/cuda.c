/* Shareable memory as CUDA sees it. Each has a timeline of its own, on which the two sides take
 * turns. */
#include "base/error.h"
#include "base/heap.h"
#include "base/os_descriptor.h"
#include "core/wrap.h"
#include "share/cuda_driver.h"
#include "share/memory.h"
#include "share/timelines.h"

#include <devbuf/share.h>

typedef struct {
    gpu_t *gpu;
    cuda_device_t device;
    shared_timeline_t *timeline;
    void *memory, *semaphore; /* CUDA's */
    uint64_t address;         /* CUDA's, of the whole allocation */
    uint64_t turn;            /* the last value that either side was told to signal */
} bridge_t;

static void leave_context(void) {
    void *context = NULL;
    (void)cu.CtxPopCurrent(&context);
}

static void destroy_bridge(void *context) {
    bridge_t *bridge = context;
    /* That fails once CUDA has shut down at exit, and then it has freed everything itself. */
    if (bridge->device.context && cu.CtxPushCurrent(bridge->device.context) == 0) {
        (void)cu.CtxSynchronize();
        if (bridge->address)
            (void)cu.MemFree(bridge->address);
        if (bridge->memory)
            (void)cu.DestroyExternalMemory(bridge->memory);
        if (bridge->semaphore)
            (void)cu.DestroyExternalSemaphore(bridge->semaphore);
        leave_context();
    }
    if (bridge->timeline)
        let_go(bridge->gpu, &bridge->timeline->retained);
    free(bridge);
}

/* CUDA takes a descriptor only if it imports it. */
static devbuf_status_t after_import(devbuf_status_t status, int descriptor) {
    if (status != DEVBUF_OK)
        os_descriptor_close(descriptor);
    return status;
}

static devbuf_status_t import(bridge_t *bridge, const foreign_t *foreign) {
    const uint64_t bytes = foreign->chunk.memory_bytes;
    cuda_memory_import_t memory = {
        .type = CUDA_OPAQUE_DESCRIPTOR, .bytes = bytes, .flags = CUDA_DEDICATED};
    TRY(shareable_export(bridge->gpu, foreign, &memory.handle.descriptor));
    TRY(after_import(CUDA(ImportExternalMemory, &bridge->memory, &memory),
                     memory.handle.descriptor));
    TRY(CUDA(ExternalMemoryGetMappedBuffer, &bridge->address, bridge->memory,
             &(cuda_memory_range_t){.bytes = bytes}));

    cuda_semaphore_import_t semaphore = {.type = CUDA_TIMELINE_DESCRIPTOR};
    TRY(shared_timeline_new(bridge->gpu, &bridge->timeline));
    TRY(shared_timeline_export(bridge->gpu, bridge->timeline, &semaphore.handle.descriptor));
    return after_import(CUDA(ImportExternalSemaphore, &bridge->semaphore, &semaphore),
                        semaphore.handle.descriptor);
}

static devbuf_status_t assemble(bridge_t *bridge, const foreign_t *foreign) {
    const gpu_t *gpu = bridge->gpu;
    TRY(cuda_find_device(gpu->capabilities.properties_11.deviceUUID, gpu->backend.info.name,
                         &bridge->device));
    TRY(CUDA(CtxPushCurrent, bridge->device.context));
    const devbuf_status_t status = import(bridge, foreign);
    leave_context();
    return status;
}

/* The memory keeps its bridge in the place of an application's release function. */
static devbuf_status_t build_bridge(gpu_t *gpu, foreign_t *foreign) {
    bridge_t *bridge = heap_calloc(1, sizeof *bridge);
    if (!bridge)
        return FAIL_HOST_MEMORY(sizeof *bridge);
    bridge->gpu = gpu;
    const devbuf_status_t status = assemble(bridge, foreign);
    if (status != DEVBUF_OK) {
        destroy_bridge(bridge);
        return status;
    }
    foreign->release = destroy_bridge;
    foreign->context = bridge;
    return DEVBUF_OK;
}

/* ---- Turns, in CUDA's context ---- */

typedef struct {
    const devbuf_t *buffer;
    void *stream;
    devbuf_cuda_place_t *place;
    uint64_t source; /* of a copy */
} request_t;

typedef devbuf_status_t crossing_t(bridge_t *bridge, const foreign_t *foreign,
                                   const request_t *request);

/* All of the memory, so that the timeline's values come in order whatever the views. */
static devbuf_status_t record_turn(bridge_t *bridge, const foreign_t *foreign,
                                   command_kind_t kind) {
    const semaphore_command_t point = {bridge->timeline->semaphore, bridge->turn, false,
                                       chunk_locate(chunk_region(&foreign->chunk))};
    return record_semaphore(bridge->gpu, kind, use_of(chunk_region(&foreign->chunk), true), point,
                            &bridge->timeline->retained);
}

static devbuf_status_t make_stream_wait(const bridge_t *bridge, void *stream) {
    return CUDA(WaitExternalSemaphoresAsync, &bridge->semaphore,
                &(cuda_point_t){.value = bridge->turn}, 1, stream);
}

static devbuf_status_t hand_over(bridge_t *bridge, const foreign_t *foreign,
                                 const request_t *request) {
    /* A stream that waited for a held signal could hold up the queue that the signal needs. */
    TRY(queue_wait_for_held(bridge->gpu, use_of(chunk_region(&foreign->chunk), true)));
    bridge->turn++;
    const devbuf_status_t status = record_turn(bridge, foreign, COMMAND_SIGNAL);
    bridge->turn -= status != DEVBUF_OK;
    TRY(status);
    TRY(make_stream_wait(bridge, request->stream));
    const uint64_t address =
        bridge->address + foreign->chunk.start + (uint64_t)request->buffer->offset;
    if (request->place) /* NOLINTNEXTLINE(performance-no-int-to-ptr): CUDA's pointers are numbers */
        *request->place = (devbuf_cuda_place_t){(void *)(uintptr_t)address, bridge->device.ordinal};
    return DEVBUF_OK;
}

static devbuf_status_t take_back(bridge_t *bridge, const foreign_t *foreign,
                                 const request_t *request) {
    TRY(make_stream_wait(bridge,
                         request->stream)); /* the last turn may have been another stream's */
    TRY(CUDA(SignalExternalSemaphoresAsync, &bridge->semaphore,
             &(cuda_point_t){.value = bridge->turn + 1}, 1, request->stream));
    bridge->turn++;
    return record_turn(bridge, foreign, COMMAND_WAIT);
}

static devbuf_status_t copy_in(bridge_t *bridge, const foreign_t *foreign,
                               const request_t *request) {
    const uint64_t bytes = handle_reach(request->buffer).span.end;
    if (bytes == 0)
        return DEVBUF_OK;
    int ordinal = -1;
    if (cu.PointerGetAttribute(&ordinal, CUDA_ORDINAL_OF_POINTER, request->source) != 0 ||
        ordinal != bridge->device.ordinal)
        return FAIL(DEVBUF_ERR_DEVICE_MISMATCH,
                    "the data is not memory of %s, which is CUDA's device %d",
                    bridge->gpu->backend.info.name, bridge->device.ordinal);
    TRY(CUDA(MemcpyDtoDAsync, bridge->address + foreign->chunk.start, request->source, bytes,
             request->stream));
    TRY(CUDA(StreamSynchronize, request->stream));
    return take_back(bridge, foreign, request);
}

static devbuf_status_t cross(crossing_t *crossing, const request_t *request) {
    gpu_t *gpu = NULL;
    foreign_t *foreign = NULL;
    TRY(find_shareable(request->buffer, &gpu, &foreign));
    turn_take(&foreign->turn);
    devbuf_status_t status = foreign->context ? DEVBUF_OK : build_bridge(gpu, foreign);
    bridge_t *bridge = foreign->context;
    if (status == DEVBUF_OK &&
        (status = CUDA(CtxPushCurrent, bridge->device.context)) == DEVBUF_OK) {
        status = crossing(bridge, foreign, request);
        leave_context();
    }
    turn_give(&foreign->turn);
    return status;
}

/* ---- The calls ---- */

devbuf_status_t devbuf_hand_to_cuda(const devbuf_t *b, void *stream, devbuf_cuda_place_t *place) {
    BEGIN_CALL();
    return cross(hand_over, &(request_t){.buffer = b, .stream = stream, .place = place});
}

devbuf_status_t devbuf_take_from_cuda(const devbuf_t *b, void *stream) {
    BEGIN_CALL();
    return cross(take_back, &(request_t){.buffer = b, .stream = stream});
}

devbuf_status_t devbuf_copy_from_cuda(devbuf_device_t *device, devbuf_type_t type, const void *data,
                                      size_t rank, const int64_t *shape, const int64_t *strides,
                                      void *stream, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    devbuf_t draft, *copy = NULL;
    TRY(draft_layout(&draft, type, rank, shape, strides, DEVBUF_READ_WRITE));
    if (draft.len > 0)
        REQUIRE(data);
    TRY(shareable_new(device, &draft, &copy));
    const request_t request = {
        .buffer = copy, .stream = stream, .source = (uintptr_t)data - (uint64_t)draft.offset};
    return handle_deliver(cross(copy_in, &request), copy, out);
}
