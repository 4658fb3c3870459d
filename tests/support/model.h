/* A view of a canvas, together with a naive account of it: a list of where each element lies.
 * As with a patch, each operation is done twice, and assert_canvas compares the outcomes. */
#ifndef DEVBUF_TESTS_MODEL_H
#define DEVBUF_TESTS_MODEL_H

#include "support/canvas.h"

typedef struct {
    size_t rank;
    int64_t at[DEVBUF_MAX_RANK];
} dims_t;

/* DIMS(2, 3): a shape, strides or an index as one value. */
#define DIMS(...) ((dims_t){COUNT_OF(((const int64_t[]){__VA_ARGS__})), {__VA_ARGS__}})

size_t dims_product(const dims_t *shape);
/* The index that is `position` from the first in that order, and the reverse. */
dims_t index_at(const dims_t *shape, size_t position, devbuf_order_t order);
size_t position_of(const dims_t *shape, const dims_t *index, devbuf_order_t order);

typedef struct {
    canvas_t *canvas;
    devbuf_t *view;
    devbuf_type_t type;
    dims_t shape;
    size_t len;
    size_t *places; /* for each element in row-major order, its byte in the canvas */
} model_t;

/* MODEL model = model_new(...); releases it at the end of the scope. */
#define MODEL __attribute__((cleanup(model_release))) model_t

/* The offset and the strides count elements; with NULL strides the view is row-major. */
model_t model_new(canvas_t *canvas, devbuf_type_t type, int64_t offset, dims_t shape,
                  const int64_t *strides);
/* The same on a new canvas of the test device, which has `offset` elements before the lowest and
 * none after the highest. */
model_t model_in(canvas_t *canvas, devbuf_type_t type, int64_t offset, dims_t shape,
                 const int64_t *strides, random_t *random);
/* Takes over a view of the same canvas, whose places the caller then sets. */
model_t model_beside(const model_t *source, devbuf_t *view, dims_t shape);
void model_release(model_t *model);

/* What one element ought to be. */
uint8_t *model_element(const model_t *model, const dims_t *index);
/* All of them in row-major order, for the caller to free. */
void *model_elements(const model_t *model);

#define assert_shape(buffer, shape) check_has_shape(HERE, buffer, shape)
void check_has_shape(source_line_t where, const devbuf_t *buffer, dims_t shape);
/* The buffer, which need not be the model's own view, has its shape and its elements. */
#define assert_like_model(buffer, model) check_like_model(HERE, buffer, model)
void check_like_model(source_line_t where, const devbuf_t *buffer, const model_t *model);

void model_write(const model_t *dst, const void *elements);
void model_fill(const model_t *dst, const void *element);
/* By devbuf_copy where the types agree, else by devbuf_cast_into. The two may overlap. */
void model_cast(const model_t *dst, const model_t *src);

/* One type of each width. */
enum { WIDTH_COUNT = 5 };
extern const devbuf_type_t type_of_each_width[WIDTH_COUNT];

/* Views as expressions, like those of buffers.h. */
devbuf_t *reshaped(const devbuf_t *buffer, dims_t shape);
devbuf_t *permuted(const devbuf_t *buffer, dims_t axes);
/* A row-major buffer that holds 0, 1, 2... */
devbuf_t *counting(devbuf_device_t *device, devbuf_type_t type, dims_t shape);

#endif
