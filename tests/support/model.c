#include "support/model.h"

#include "support/buffers.h"
#include "support/devices.h"
#include "support/reference.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const devbuf_type_t type_of_each_width[WIDTH_COUNT] = {DEVBUF_U8, DEVBUF_F16, DEVBUF_F32,
                                                       DEVBUF_F64, DEVBUF_C128};

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory)
        fail_at(HERE, "no memory for a model of %zu elements", count);
    return memory;
}

size_t dims_product(const dims_t *shape) {
    size_t product = 1;
    for (size_t axis = 0; axis < shape->rank; axis++)
        product *= (size_t)shape->at[axis];
    return product;
}

dims_t index_at(const dims_t *shape, size_t position, devbuf_order_t order) {
    dims_t index = {.rank = shape->rank};
    for (size_t i = 0; i < shape->rank; i++) {
        const size_t axis = order == DEVBUF_COL_MAJOR ? i : shape->rank - 1 - i;
        index.at[axis] = (int64_t)position % shape->at[axis];
        position /= (size_t)shape->at[axis];
    }
    return index;
}

size_t position_of(const dims_t *shape, const dims_t *index, devbuf_order_t order) {
    int64_t position = 0;
    for (size_t i = 0; i < shape->rank; i++) {
        const size_t axis = order == DEVBUF_ROW_MAJOR ? i : shape->rank - 1 - i;
        position = position * shape->at[axis] + index->at[axis];
    }
    return (size_t)position;
}

model_t model_beside(const model_t *source, devbuf_t *view, dims_t shape) {
    const size_t len = dims_product(&shape);
    return (model_t){source->canvas, view, source->type, shape, len, allocate(len, sizeof(size_t))};
}

model_t model_new(canvas_t *canvas, devbuf_type_t type, int64_t offset, dims_t shape,
                  const int64_t *strides) {
    const size_t size = size_of(type);
    DEVBUF_AUTO devbuf_t *all =
        patch_view((patch_t){canvas, type, 0, devbuf_len(canvas->bytes) / size});
    devbuf_t *view = NULL;
    assert_ok(devbuf_as_strided(all, offset, shape.rank, shape.at, strides, &view));
    const model_t model = model_beside(&(model_t){.canvas = canvas, .type = type}, view, shape);
    for (size_t i = 0; i < model.len; i++) {
        const dims_t index = index_at(&shape, i, DEVBUF_ROW_MAJOR);
        int64_t place = strides ? offset : offset + (int64_t)i;
        for (size_t axis = 0; axis < shape.rank && strides; axis++)
            place += index.at[axis] * strides[axis];
        model.places[i] = (size_t)place * size;
    }
    return model;
}

void model_release(model_t *model) {
    devbuf_release(model->view);
    free(model->places);
}

uint8_t *model_element(const model_t *model, const dims_t *index) {
    return model->canvas->expected +
           model->places[position_of(&model->shape, index, DEVBUF_ROW_MAJOR)];
}

void *model_elements(const model_t *model) {
    const size_t size = size_of(model->type);
    uint8_t *elements = allocate(model->len, size);
    for (size_t i = 0; i < model->len; i++)
        memcpy(elements + i * size, model->canvas->expected + model->places[i], size);
    return elements;
}

void check_has_shape(source_line_t where, const devbuf_t *buffer, dims_t shape) {
    if (devbuf_rank(buffer) != shape.rank)
        fail_at(where, "the rank is %zu instead of %zu", devbuf_rank(buffer), shape.rank);
    for (size_t axis = 0; axis < shape.rank; axis++)
        if (devbuf_shape(buffer)[axis] != shape.at[axis])
            fail_at(where, "axis %zu has extent %" PRId64 " instead of %" PRId64, axis,
                    devbuf_shape(buffer)[axis], shape.at[axis]);
    if (devbuf_len(buffer) != dims_product(&shape))
        fail_at(where, "the length, %zu, is not that of the shape", devbuf_len(buffer));
}

void check_like_model(source_line_t where, const devbuf_t *buffer, const model_t *model) {
    check_has_shape(where, buffer, model->shape);
    void *elements = model_elements(model);
    check_elements(where, buffer, elements);
    free(elements);
}

/* A step of 0 repeats one element. */
static void expect(const model_t *dst, const uint8_t *elements, size_t step) {
    const size_t size = size_of(dst->type);
    for (size_t i = 0; i < dst->len; i++)
        memcpy(dst->canvas->expected + dst->places[i], elements + i * step * size, size);
}

void model_write(const model_t *dst, const void *elements) {
    assert_ok(devbuf_write(dst->view, dst->type, elements, dst->len));
    expect(dst, elements, 1);
}

void model_fill(const model_t *dst, const void *element) {
    const devbuf_scalar_t value = scalar_at(dst->type, element, 0);
    assert_ok(devbuf_fill(dst->view, &value));
    expect(dst, element, 0);
}

void model_cast(const model_t *dst, const model_t *src) {
    assert_ok(dst->type == src->type ? devbuf_copy(dst->view, src->view)
                                     : devbuf_cast_into(dst->view, src->view));
    void *sources = model_elements(src), *results = allocate(dst->len, size_of(dst->type));
    reference_cast(dst->type, results, src->type, sources, dst->len);
    expect(dst, results, 1);
    free(results);
    free(sources);
}

devbuf_t *reshaped(const devbuf_t *buffer, dims_t shape) {
    devbuf_t *view = NULL;
    assert_ok(devbuf_reshape(buffer, shape.rank, shape.at, DEVBUF_ROW_MAJOR, &view));
    return view;
}

devbuf_t *permuted(const devbuf_t *buffer, dims_t axes) {
    devbuf_t *view = NULL;
    assert_ok(devbuf_permute(buffer, axes.rank, axes.at, &view));
    return view;
}

devbuf_t *counting(devbuf_device_t *device, devbuf_type_t type, dims_t shape) {
    const size_t len = dims_product(&shape);
    void *elements = scratch(len * size_of(type) + 1);
    for (size_t i = 0; i < len; i++)
        set_number(type, elements, i, (long double)i);
    DEVBUF_AUTO devbuf_t *vector = buffer_from(device, type, elements, len);
    return reshaped(vector, shape);
}

model_t model_in(canvas_t *canvas, devbuf_type_t type, int64_t offset, dims_t shape,
                 const int64_t *strides, random_t *random) {
    int64_t span = offset + (strides ? 1 : (int64_t)dims_product(&shape));
    for (size_t axis = 0; strides && axis < shape.rank; axis++) {
        const int64_t reach = strides[axis] * (shape.at[axis] - 1);
        offset -= reach < 0 ? reach : 0;
        span += reach < 0 ? -reach : reach;
    }
    *canvas = canvas_new(test_device(), DEVBUF_MEMORY_DEVICE, (size_t)span * size_of(type), random);
    return model_new(canvas, type, offset, shape, strides);
}
