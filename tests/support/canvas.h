/* A canvas is a run of random bytes on a device, together with what those bytes ought to be. Each
 * operation on a part of it is done twice, by the library and by the reference. Comparing all the
 * bytes afterwards checks the result, and every byte around it as a guard. */
#ifndef DEVBUF_TESTS_CANVAS_H
#define DEVBUF_TESTS_CANVAS_H

#include "support/checks.h"
#include "support/random.h"

typedef struct {
    devbuf_t *bytes;
    uint8_t *expected;
} canvas_t;

/* Elements of a canvas. The offset is in bytes, and a multiple of the type's size. */
typedef struct {
    canvas_t *canvas;
    devbuf_type_t type;
    size_t offset, len;
} patch_t;

/* CANVAS canvas = canvas_new(...); releases it at the end of the scope. */
#define CANVAS __attribute__((cleanup(canvas_release))) canvas_t

canvas_t canvas_new(devbuf_device_t *device, devbuf_memory_t memory, size_t bytes,
                    random_t *random);
void canvas_release(canvas_t *canvas);

#define assert_canvas(canvas) check_canvas(HERE, canvas)
void check_canvas(source_line_t where, const canvas_t *canvas);

devbuf_t *patch_view(patch_t patch);
uint8_t *patch_expected(patch_t patch);

/* None of these reads anything back, so they leave the device's work queued. */
void patch_write(patch_t dst, const void *elements);
void patch_fill(patch_t dst, const void *element);
/* By devbuf_copy where the types agree, else by devbuf_cast_into. The two may overlap. */
void patch_cast(patch_t dst, patch_t src);
/* The elements must be such that no step rounds, or the result could depend on fusing. */
void patch_axpy(patch_t y, double alpha, patch_t x);

#endif
