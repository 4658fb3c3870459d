#include "support/buffers.h"

#include "support/adopted.h"
#include "support/reference.h"

const size_t lengths[LENGTH_COUNT] = {0, 1, 3, 4, 16, 67, 157, LONGEST_LENGTH};

static bool wraps(const devbuf_device_t *device) {
    return device != devbuf_host() && is_switched_on("DEVBUF_TEST_WRAPPED");
}

devbuf_t *new_buffer(devbuf_device_t *device, devbuf_type_t type, size_t len) {
    if (wraps(device))
        return new_wrapped(device, type, len);
    devbuf_t *out = NULL;
    assert_ok(devbuf_new(device, type, len, &out));
    return out;
}

devbuf_t *new_in_memory(devbuf_device_t *device, devbuf_memory_t memory, devbuf_type_t type,
                        size_t len) {
    if (wraps(device) && memory == DEVBUF_MEMORY_DEVICE)
        return new_wrapped(device, type, len);
    devbuf_t *out = NULL;
    assert_ok(devbuf_new_nd(device, type, DEVBUF_DIMS((int64_t)len),
                            DEVBUF_OPTIONS(.memory = memory), &out));
    return out;
}

devbuf_t *buffer_from(devbuf_device_t *device, devbuf_type_t type, const void *data, size_t len) {
    devbuf_t *out = wraps(device) ? new_wrapped(device, type, len) : NULL;
    assert_ok(out ? devbuf_write(out, type, data, len)
                  : devbuf_from_host(device, type, data, len, &out));
    return out;
}

devbuf_t *buffer_of_numbers(devbuf_device_t *device, devbuf_type_t type, size_t count,
                            const double *numbers) {
    void *elements = scratch(count * size_of(type));
    reference_cast(type, elements, DEVBUF_F64, numbers, count);
    return buffer_from(device, type, elements, count);
}

devbuf_t *slice_of(const devbuf_t *buffer, size_t start, size_t count) {
    devbuf_t *out = NULL;
    assert_ok(devbuf_slice(buffer, start, count, &out));
    return out;
}

devbuf_t *view_of(const devbuf_t *buffer, devbuf_access_t access) {
    devbuf_t *out = NULL;
    assert_ok(devbuf_view(buffer, access, &out));
    return out;
}

devbuf_t *bitcast_of(const devbuf_t *buffer, devbuf_type_t type) {
    devbuf_t *out = NULL;
    assert_ok(devbuf_bitcast(buffer, type, &out));
    return out;
}

devbuf_t *share_of(const devbuf_t *buffer) {
    devbuf_t *out = NULL;
    assert_ok(devbuf_share(buffer, &out));
    return out;
}

devbuf_t *cow_of(const devbuf_t *buffer) {
    devbuf_t *out = NULL;
    assert_ok(devbuf_cow(buffer, &out));
    return out;
}

void *map_of(const devbuf_t *buffer, devbuf_access_t access) {
    void *data = NULL;
    assert_ok(devbuf_map(buffer, devbuf_type(buffer), access, &data));
    return data;
}

uintptr_t address_of(const devbuf_t *buffer) {
    const void *data = map_of(buffer, DEVBUF_READ | DEVBUF_STRIDED);
    devbuf_unmap(buffer, data);
    return (uintptr_t)data;
}

void put(devbuf_t *buffer, int64_t index, int value) {
    assert_ok(devbuf_set(buffer, 1, &index, DEVBUF_SCALAR(value)));
}

void release_now(devbuf_t **buffer) {
    devbuf_release(*buffer);
    *buffer = NULL;
}

void count_release(void *context) {
    ++*(int *)context;
}
