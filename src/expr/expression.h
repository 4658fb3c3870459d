/* A source that has been read for variables of certain types. It knows no shape and no device.
 *
 * It is a list of nodes, each after those that it needs, with every cast spelled out. A weak node
 * is a number that has only a kind yet, and that each call works out on the host. */
#ifndef DEVBUF_EXPR_EXPRESSION_H
#define DEVBUF_EXPR_EXPRESSION_H

#include "backend/formula.h"
#include "base/convert.h"
#include "base/promotion.h"

#include <math.h>
#include <stdatomic.h>

enum {
    EXPRESSION_MAX_BYTES = 1 << 16,
    EXPRESSION_MAX_NAMES = 1024, /* variables and locals */
    EXPRESSION_MAX_NODES = 2048,
    EXPRESSION_MAX_DEPTH = 1024, /* parentheses, calls and operators that are open at once */
};

typedef enum {
    /* Weak, with the type bool, i64 (which stands for u64 too), f64 or c128. */
    NODE_LITERAL,
    NODE_NUMBER, /* a variable */
    NODE_EXTENT, /* of argument 0, along the axis that argument 1 gives */
    NODE_WEAK_STEP,

    NODE_BUFFER,
    /* Its literal; or else a weak argument as `from`, and then as `type`: exactly, unless `op`
       casts. */
    NODE_CONSTANT,
    NODE_INDEX, /* with the arguments of an extent */
    NODE_STEP,
    NODE_REDUCTION, /* `op` is a devbuf_reduce_op_t; a fold has its identity as argument 1 */
    NODE_STORED,    /* the argument, which has the variable's type, with that variable's shape */
} node_kind_t;

typedef struct {
    uint8_t kind, op;
    uint8_t from, type; /* of the last argument, and its own */
    uint16_t argument_count, arguments[3];
    uint16_t variable; /* for the result, the count of variables */
    bool is_final;     /* a store that no later one replaces */
    uint32_t place;    /* in the source */
    devbuf_scalar_t literal;
} node_t;

/* A formula, which lacks its scalars' values, and the nodes that give it those and its inputs. */
typedef struct {
    formula_t formula;
    size_t input_count;
    const uint16_t *sources; /* the inputs first */
} translation_t;

typedef struct {
    atomic_size_t references;
    size_t key_bytes, node_count, store_count;
    size_t input_count; /* nodes that may have to be read from memory, or counted */
    bool has_reductions;
    /* Of all its stores in one pass, as most calls need it. It has no outputs where there are
     * reductions, whose formulas depend on the shapes, or too many stores. */
    translation_t whole;
    node_t nodes[];
} expression_t;

/* A number as `via`, and then as `type`, which is that or f32. A comparison with a narrow float
 * rounds its number so, unless that would make it infinite or NaN. */
static inline devbuf_scalar_t constant_rounded(const devbuf_scalar_t *number, devbuf_type_t via,
                                               devbuf_type_t type) {
    const devbuf_scalar_t rounded = scalar_convert(number, via);
    if (via == type)
        return rounded;
    const devbuf_scalar_t wide = scalar_convert(&rounded, type);
    return isfinite(wide.value.f32) ? wide : scalar_convert(number, type);
}

/* What an expression depends on. The type of a variable that is a number is its weak one. */
typedef struct {
    const char *name;
    uint8_t type;
    bool is_buffer;
} declaration_t;

typedef struct {
    const char *source;
    size_t count;
    const declaration_t *variables;
    bool has_result;
    devbuf_type_t result_type; /* 0 to take the last statement's */
} expression_key_t;

static inline bool node_is_weak(const node_t *node) {
    return node->kind <= NODE_WEAK_STEP;
}

static inline devbuf_type_t weak_type(devbuf_type_t type) {
    static const devbuf_type_t by_kind[] = {DEVBUF_BOOL, DEVBUF_I64, DEVBUF_F64, DEVBUF_C128};
    return by_kind[type_kind(type)];
}

#endif
