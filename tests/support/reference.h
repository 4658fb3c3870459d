/* The types and the rules for casts, stated a second time. Nothing here comes from the library: it
 * moves bits, while this code takes each element to an exact long double and rounds that. */
#ifndef DEVBUF_TESTS_REFERENCE_H
#define DEVBUF_TESTS_REFERENCE_H

#include "support/random.h"

#include <buf.h>

#define FOR_TYPES_UP_TO(last, type) for (devbuf_type_t type = DEVBUF_U8; (type) <= (last); (type)++)
/* The twelve integers and floats that come first; all seventeen types; and all integers and floats.
 */
#define FOR_SCALAR_TYPES(type) FOR_TYPES_UP_TO(DEVBUF_F64, type)
#define FOR_ALL_TYPES(type) FOR_TYPES_UP_TO(DEVBUF_F8_E5M2, type)
#define FOR_REAL_TYPES(type) FOR_ALL_TYPES(type) if (is_integer(type) || is_float(type))

size_t size_of(devbuf_type_t type);
bool is_integer(devbuf_type_t type);
bool is_float(devbuf_type_t type);
/* The type of a complex number's two parts; any other type itself. */
devbuf_type_t part_of(devbuf_type_t type);

/* The two arrays need no alignment, and must not overlap. */
void reference_cast(devbuf_type_t to, void *dst, devbuf_type_t from, const void *src, size_t len);

/* An element's exact value; of a complex one, the real part. */
long double number_at(devbuf_type_t type, const void *elements, size_t index);
/* Stores a number as a cast from a float would. */
void set_number(devbuf_type_t type, void *elements, size_t index, long double number);

devbuf_scalar_t scalar_at(devbuf_type_t type, const void *elements, size_t index);

/* Elements that put a cast to the test, in scratch memory: every value of an 8- or 16-bit type; of
 * a wider one, the ties and limits of each target with their neighbours, NaNs, and random bits. */
typedef struct {
    void *elements;
    size_t len;
} samples_t;
samples_t hard_samples(devbuf_type_t type);

#endif
