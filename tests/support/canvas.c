#include "support/canvas.h"

#include "support/buffers.h"
#include "support/reference.h"

#include <stdlib.h>
#include <string.h>

/* The last operation on any canvas, which is the likely culprit when a comparison fails. */
static struct {
    const char *name;
    patch_t dst, src;
} last;

canvas_t canvas_new(devbuf_device_t *device, devbuf_memory_t memory, size_t bytes,
                    random_t *random) {
    canvas_t canvas = {new_in_memory(device, memory, DEVBUF_U8, bytes),
                       random_scratch(random, bytes)};
    assert_ok(devbuf_write(canvas.bytes, DEVBUF_U8, canvas.expected, bytes));
    return canvas;
}

void canvas_release(canvas_t *canvas) {
    devbuf_release(canvas->bytes);
}

void check_canvas(source_line_t where, const canvas_t *canvas) {
    const size_t bytes = devbuf_len(canvas->bytes);
    uint8_t *actual = malloc(bytes);
    if (!actual)
        fail_at(where, "no memory to read the canvas into");
    check_ok(where, "reading the canvas", devbuf_read(canvas->bytes, DEVBUF_U8, actual, bytes));
    const size_t wrong = first_difference(actual, canvas->expected, bytes, 1);
    if (wrong < bytes)
        fail_at(where,
                "byte %zu is 0x%02X instead of 0x%02X; the last operation was a %s of %zu %s at "
                "byte %zu, from %s at byte %zu",
                wrong, actual[wrong], canvas->expected[wrong], last.name, last.dst.len,
                devbuf_type_name(last.dst.type), last.dst.offset, devbuf_type_name(last.src.type),
                last.src.offset);
    free(actual);
}

static size_t patch_bytes(patch_t patch) {
    return patch.len * size_of(patch.type);
}

devbuf_t *patch_view(patch_t patch) {
    DEVBUF_AUTO devbuf_t *bytes = slice_of(patch.canvas->bytes, patch.offset, patch_bytes(patch));
    return bitcast_of(bytes, patch.type);
}

uint8_t *patch_expected(patch_t patch) {
    return patch.canvas->expected + patch.offset;
}

static void note(const char *name, patch_t dst, patch_t src) {
    last.name = name;
    last.dst = dst;
    last.src = src;
}

/* A source counts as read before its destination is written. The caller frees the copy. */
static void *snapshot(patch_t patch) {
    void *copy = malloc(patch_bytes(patch) + 1);
    if (!copy)
        fail_at(HERE, "no memory for a copy of the source");
    return memcpy(copy, patch_expected(patch), patch_bytes(patch));
}

void patch_write(patch_t dst, const void *elements) {
    note("write", dst, dst);
    DEVBUF_AUTO devbuf_t *view = patch_view(dst);
    assert_ok(devbuf_write(view, dst.type, elements, dst.len));
    memcpy(patch_expected(dst), elements, patch_bytes(dst));
}

void patch_fill(patch_t dst, const void *element) {
    note("fill", dst, dst);
    DEVBUF_AUTO devbuf_t *view = patch_view(dst);
    const devbuf_scalar_t value = scalar_at(dst.type, element, 0);
    assert_ok(devbuf_fill(view, &value));
    const size_t size = size_of(dst.type);
    for (size_t i = 0; i < dst.len; i++)
        memcpy(patch_expected(dst) + i * size, element, size);
}

void patch_cast(patch_t dst, patch_t src) {
    DEVBUF_AUTO devbuf_t *dst_view = patch_view(dst);
    DEVBUF_AUTO devbuf_t *src_view = patch_view(src);
    if (dst.type == src.type) {
        note("copy", dst, src);
        assert_ok(devbuf_copy(dst_view, src_view));
        memmove(patch_expected(dst), patch_expected(src), patch_bytes(dst));
        return;
    }
    note("cast", dst, src);
    assert_ok(devbuf_cast_into(dst_view, src_view));
    void *source = snapshot(src);
    reference_cast(dst.type, patch_expected(dst), src.type, source, dst.len);
    free(source);
}

void patch_axpy(patch_t y, double alpha, patch_t x) {
    note("axpy", y, x);
    DEVBUF_AUTO devbuf_t *y_view = patch_view(y);
    DEVBUF_AUTO devbuf_t *x_view = patch_view(x);
    assert_ok(devbuf_axpy(y_view, DEVBUF_SCALAR(alpha), x_view));
    void *source = snapshot(x);
    for (size_t i = 0; i < y.len; i++)
        set_number(y.type, patch_expected(y), i,
                   number_at(y.type, patch_expected(y), i) + alpha * number_at(x.type, source, i));
    free(source);
}
