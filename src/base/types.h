/* What the library knows about each element type. */
#ifndef DEVBUF_BASE_TYPES_H
#define DEVBUF_BASE_TYPES_H

#include "base/type_list.h"

#include <devbuf/scalar.h>

typedef enum { CLASS_UNSIGNED, CLASS_SIGNED, CLASS_FLOAT, CLASS_BOOL, CLASS_COMPLEX } type_class_t;

/* X(enumerator, name, ...) for each row of the list. The name of bool is itself a macro, which only
 * a direct use of TYPE_LIST can keep from being expanded. */
#define FOR_EACH_TYPE(X) TYPE_LIST(TYPE_ROW, X)
#define TYPE_ROW(X, ...) X(__VA_ARGS__)

#define TYPE_PLACE(enumerator, ...) TYPE_PLACE_##enumerator,
enum { TYPE_NONE, FOR_EACH_TYPE(TYPE_PLACE) TYPE_END /* the length of a table indexed by type */ };

typedef struct {
    const char *name, *long_name;
    type_class_t type_class;
    uint8_t size, precision, exponent_bits;
    bool has_infinity;
    devbuf_type_t computed_as, part;
} type_info_t;

#define TYPE_INFO(context, enumerator, name, long_name, number, kind, size, precision,             \
                  exponent_bits, has_infinity, computed_as, part)                                  \
    [number] = {#name,         #long_name,   CLASS_##kind,         size,         precision,        \
                exponent_bits, has_infinity, DEVBUF_##computed_as, DEVBUF_##part},

extern const type_info_t type_infos[TYPE_END];

static inline bool type_is_known(devbuf_type_t type) {
    return type >= DEVBUF_U8 && (unsigned)type < TYPE_END;
}

/* The rest take known types only. */

static inline size_t type_size(devbuf_type_t type) {
    return type_infos[type].size;
}

static inline const char *type_name(devbuf_type_t type) {
    return type_infos[type].name;
}

static inline type_class_t type_class(devbuf_type_t type) {
    return type_infos[type].type_class;
}

static inline bool type_is_integer(devbuf_type_t type) {
    return type_class(type) == CLASS_UNSIGNED || type_class(type) == CLASS_SIGNED;
}

/* The type of a complex number's two parts; any other type itself. */
static inline devbuf_type_t type_part(devbuf_type_t type) {
    return type_infos[type].part;
}

/* What elementwise arithmetic on the type is done in: f32 for narrower floats, else the type. */
static inline devbuf_type_t type_computed_as(devbuf_type_t type) {
    return type_infos[type].computed_as;
}

/* A complex number is aligned as its parts are, so in host memory a c64 may sit at 4 modulo 8. */
static inline size_t type_alignment(devbuf_type_t type) {
    return type_size(type_part(type));
}

/* Whether a cast between the two leaves every bit as it is. */
static inline bool type_cast_is_copy(devbuf_type_t to, devbuf_type_t from) {
    return to == from ||
           (type_is_integer(to) && type_is_integer(from) && type_size(to) == type_size(from));
}

#endif
