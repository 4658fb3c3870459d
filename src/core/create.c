#include "core/create.h"

#include "base/error.h"
#include "core/apply.h"
#include "core/check.h"
#include "core/scalar.h"

devbuf_status_t buffer_new(const block_kind_t *kind, size_t rank, const int64_t *shape,
                           devbuf_order_t order, devbuf_t **out) {
    TRY(check_shape(kind->type, rank, shape));
    devbuf_t draft;
    draft_dense(&draft, kind->type, rank, shape, order);
    const uint64_t bytes = devbuf_bytes(&draft);
    block_t *block = NULL;
    TRY(block_new(kind, bytes, &block));
    const devbuf_status_t status = owner_new(block, (reach_t){{0, bytes}, bytes}, &draft.owner);
    if (status != DEVBUF_OK) {
        block_drop(block);
        return status;
    }
    return handle_publish_owner(&draft, out);
}

devbuf_status_t result_new(devbuf_device_t *device, devbuf_type_t type, size_t rank,
                           const int64_t *shape, devbuf_t **out) {
    const block_kind_t kind = {.device = device, .type = type};
    return buffer_new(&kind, rank, shape, DEVBUF_ROW_MAJOR, out);
}

devbuf_status_t buffer_copy(const block_kind_t *kind, const devbuf_t *src, devbuf_order_t order,
                            devbuf_t **out) {
    devbuf_t *copy = NULL;
    TRY(buffer_new(kind, src->rank, src->shape, order, &copy));
    return handle_deliver(assign(copy, src), copy, out);
}

devbuf_status_t result_copy(devbuf_device_t *device, devbuf_type_t type, const devbuf_t *src,
                            devbuf_t **out) {
    const block_kind_t kind = {.device = device, .type = type};
    return buffer_copy(&kind, src, DEVBUF_ROW_MAJOR, out);
}

devbuf_status_t vector_new(devbuf_device_t *device, devbuf_type_t type, size_t len,
                           devbuf_t **out) {
    REQUIRE(device);
    int64_t extent;
    TRY(check_length(len, &extent));
    return result_new(device, type, 1, &extent, out);
}

static devbuf_status_t vector_full(devbuf_device_t *device, devbuf_type_t type, size_t len,
                                   const devbuf_scalar_t *value, devbuf_t **out) {
    TRY(check_type(type));
    devbuf_scalar_t element;
    TRY(scalar_for_storage(value, type, &element));
    devbuf_t *b = NULL;
    TRY(vector_new(device, type, len, &b));
    return handle_deliver(assign_scalar(b, &element), b, out);
}

devbuf_status_t devbuf_new(devbuf_device_t *device, devbuf_type_t type, size_t len,
                           devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    return vector_new(device, type, len, out);
}

devbuf_status_t devbuf_new_nd(devbuf_device_t *device, devbuf_type_t type, size_t rank,
                              const int64_t *shape, const devbuf_options_t *options,
                              devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(device);
    devbuf_options_t ours;
    TRY(read_sized(&ours, sizeof ours, options, "options"));
    TRY(check_order(ours.order));
    if ((unsigned)ours.memory > DEVBUF_MEMORY_UNIFIED)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "unknown memory kind %d", (int)ours.memory);
    const block_kind_t kind = {device, ours.memory, type, ours.label};
    return buffer_new(&kind, rank, shape, ours.order, out);
}

devbuf_status_t devbuf_new_like(const devbuf_t *like, devbuf_type_t type, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(like);
    const block_kind_t kind = {handle_device(like), like->owner->memory, type, NULL};
    return buffer_new(&kind, like->rank, like->shape, DEVBUF_ROW_MAJOR, out);
}

devbuf_status_t devbuf_zeros(devbuf_device_t *device, devbuf_type_t type, size_t len,
                             devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    return vector_full(device, type, len, DEVBUF_SCALAR(0), out);
}

devbuf_status_t devbuf_ones(devbuf_device_t *device, devbuf_type_t type, size_t len,
                            devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    return vector_full(device, type, len, DEVBUF_SCALAR(1), out);
}

devbuf_status_t devbuf_full(devbuf_device_t *device, devbuf_type_t type, size_t len,
                            const devbuf_scalar_t *value, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    return vector_full(device, type, len, value, out);
}

devbuf_status_t devbuf_clone(const devbuf_t *src, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(src);
    return result_copy(handle_device(src), src->type, src, out);
}

devbuf_status_t devbuf_to_device(const devbuf_t *src, devbuf_device_t *device, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(src);
    REQUIRE(device);
    return result_copy(device, src->type, src, out);
}
