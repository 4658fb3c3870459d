/* Unary and binary operations, and where. */
#include "base/error.h"
#include "base/types.h"
#include "core/apply.h"
#include "core/check.h"
#include "core/create.h"
#include "core/scalar.h"
#include "core/text.h"
#include "operations.h"

#include <devbuf/math.h>

typedef struct {
    const char *name;
    takes_t takes;
    operation_group_t group;
} rule_t;

#define RULE(name, number, takes, group) {"DEVBUF_OP_" #name, TAKES_##takes, GROUP_##group},
static const rule_t unary_rules[] = {FOR_EACH_UNARY(RULE)};
static const rule_t binary_rules[] = {FOR_EACH_BINARY(RULE)};

#define CHECK_NUMBER(name, number, ...)                                                            \
    _Static_assert(DEVBUF_OP_##name == (number), "the shaders and the header must agree");
FOR_EACH_UNARY(CHECK_NUMBER)
FOR_EACH_BINARY(CHECK_NUMBER)

/* An operation whose operands have been checked, apart from their shapes. */
typedef struct {
    operation_t operation;
    devbuf_type_t result_type;
    size_t source_count;
    const devbuf_t *sources[LOOP_MAX_OPERANDS - 1];
} call_t;

static devbuf_status_t check_rule(const rule_t *rule, const devbuf_t *a) {
    TRY(check_takes_type(rule->name, rule->takes, a->type));
    if (rule->group == GROUP_PREDICATE)
        return DEVBUF_OK;
    TRY(check_computes(handle_device(a), a->type));
    if (rule->group == GROUP_FUNCTION && a->type == DEVBUF_F64 && !device_is_host(handle_device(a)))
        return FAIL(DEVBUF_ERR_UNSUPPORTED,
                    "only the host has %s for f64; cast to f32, or use devbuf_to_device",
                    rule->name);
    return DEVBUF_OK;
}

static devbuf_status_t check_pair(const devbuf_t *a, const devbuf_t *b) {
    REQUIRE(a);
    REQUIRE(b);
    TRY(check_same_device(a, b));
    if (a->type != b->type)
        return FAIL(DEVBUF_ERR_TYPE_MISMATCH, "a has type %s, b %s; devbuf_cast converts",
                    type_name(a->type), type_name(b->type));
    return DEVBUF_OK;
}

/* Starts a unary or a binary call with its first operand. */
static devbuf_status_t prepare(call_t *call, operation_kind_t kind, int op, const devbuf_t *a) {
    REQUIRE(a);
    const bool is_unary = kind == OPERATION_UNARY;
    const unsigned index = (unsigned)op - (is_unary ? DEVBUF_OP_NEG : DEVBUF_OP_ADD);
    if (index >= (is_unary ? COUNT_OF(unary_rules) : COUNT_OF(binary_rules)))
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "unknown %s operation %d",
                    is_unary ? "unary" : "binary", op);
    const rule_t *rule = is_unary ? &unary_rules[index] : &binary_rules[index];
    *call = (call_t){.operation = {.kind = kind, .op = op, .group = rule->group},
                     .result_type = rule->group == GROUP_PREDICATE ? DEVBUF_BOOL : a->type,
                     .source_count = 1,
                     .sources = {a}};
    return check_rule(rule, a);
}

static devbuf_status_t prepare_binary(call_t *call, devbuf_binary_op_t op, const devbuf_t *a,
                                      const devbuf_t *b) {
    TRY(check_pair(a, b));
    TRY(prepare(call, OPERATION_BINARY, (int)op, a));
    call->sources[call->source_count++] = b;
    return DEVBUF_OK;
}

static devbuf_status_t prepare_scalar(call_t *call, devbuf_binary_op_t op, const devbuf_t *a,
                                      const devbuf_scalar_t *b) {
    REQUIRE(b);
    TRY(prepare(call, OPERATION_BINARY, (int)op, a));
    if (call->operation.group == GROUP_PREDICATE)
        return scalar_for_storage(b, a->type, &call->operation.scalar);
    return scalar_for_arithmetic(b, a->type, &call->operation);
}

static devbuf_status_t prepare_where(call_t *call, const devbuf_t *condition, const devbuf_t *a,
                                     const devbuf_t *b) {
    REQUIRE(condition);
    TRY(check_pair(a, b));
    TRY(check_same_device(condition, a));
    if (condition->type != DEVBUF_BOOL)
        return FAIL(DEVBUF_ERR_TYPE_MISMATCH,
                    "condition has type %s, not bool; devbuf_cast converts",
                    type_name(condition->type));
    *call = (call_t){{.kind = OPERATION_WHERE}, a->type, 3, {condition, a, b}};
    return DEVBUF_OK;
}

/* Integers are whole and finite already, so the backends need no kernels to say so. */
static devbuf_status_t run(const call_t *call, const devbuf_t *dst) {
    const int op = call->operation.op;
    if (type_is_integer(call->sources[0]->type)) {
        if (op == DEVBUF_OP_FLOOR || op == DEVBUF_OP_CEIL || op == DEVBUF_OP_ROUND)
            return assign(dst, call->sources[0]);
        if (op == DEVBUF_OP_IS_NAN || op == DEVBUF_OP_IS_FINITE)
            return assign_scalar(
                dst, &(devbuf_scalar_t){DEVBUF_BOOL, {.boolean = op == DEVBUF_OP_IS_FINITE}});
    }
    return apply(&call->operation, dst, call->source_count, call->sources);
}

static devbuf_status_t run_into(const call_t *call, const devbuf_t *dst) {
    REQUIRE(dst);
    TRY(check_writable(dst));
    TRY(check_same_device(dst, call->sources[0]));
    TRY(check_result_type(dst, call->result_type));
    for (size_t i = 0; i < call->source_count; i++)
        TRY(check_broadcasts_to(dst, call->sources[i]));
    return run(call, dst);
}

/* Widens `shape`, whose rank is at least b's, to take b in. */
static devbuf_status_t broadcast_with(size_t rank, int64_t *shape, const devbuf_t *b,
                                      const devbuf_t **setters) {
    for (size_t own = 0, axis = rank - b->rank; own < b->rank; own++, axis++) {
        if (b->shape[own] == 1)
            continue;
        if (setters[axis] && shape[axis] != b->shape[own])
            return FAIL(DEVBUF_ERR_SHAPE_MISMATCH, "shapes %s and %s do not broadcast",
                        shape_text(setters[axis]).chars, shape_text(b).chars);
        shape[axis] = b->shape[own];
        setters[axis] = b;
    }
    return DEVBUF_OK;
}

static devbuf_status_t run_into_new(const call_t *call, devbuf_t **out) {
    size_t rank = 0;
    for (size_t i = 0; i < call->source_count; i++)
        rank = MAX(rank, call->sources[i]->rank);
    int64_t shape[DEVBUF_MAX_RANK];
    const devbuf_t *setters[DEVBUF_MAX_RANK] = {NULL}; /* the source that gave each extent */
    for (size_t axis = 0; axis < rank; axis++)
        shape[axis] = 1;
    for (size_t i = 0; i < call->source_count; i++)
        TRY(broadcast_with(rank, shape, call->sources[i], setters));
    devbuf_t *result = NULL;
    TRY(result_new(handle_device(call->sources[0]), call->result_type, rank, shape, &result));
    return handle_deliver(run(call, result), result, out);
}

devbuf_status_t devbuf_unary(devbuf_unary_op_t op, const devbuf_t *a, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    call_t call;
    TRY(prepare(&call, OPERATION_UNARY, (int)op, a));
    return run_into_new(&call, out);
}

devbuf_status_t devbuf_unary_into(devbuf_t *dst, devbuf_unary_op_t op, const devbuf_t *a) {
    BEGIN_CALL();
    call_t call;
    TRY(prepare(&call, OPERATION_UNARY, (int)op, a));
    return run_into(&call, dst);
}

devbuf_status_t devbuf_binary(devbuf_binary_op_t op, const devbuf_t *a, const devbuf_t *b,
                              devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    call_t call;
    TRY(prepare_binary(&call, op, a, b));
    return run_into_new(&call, out);
}

devbuf_status_t devbuf_binary_into(devbuf_t *dst, devbuf_binary_op_t op, const devbuf_t *a,
                                   const devbuf_t *b) {
    BEGIN_CALL();
    call_t call;
    TRY(prepare_binary(&call, op, a, b));
    return run_into(&call, dst);
}

devbuf_status_t devbuf_binary_scalar(devbuf_binary_op_t op, const devbuf_t *a,
                                     const devbuf_scalar_t *b, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    call_t call;
    TRY(prepare_scalar(&call, op, a, b));
    return run_into_new(&call, out);
}

devbuf_status_t devbuf_binary_scalar_into(devbuf_t *dst, devbuf_binary_op_t op, const devbuf_t *a,
                                          const devbuf_scalar_t *b) {
    BEGIN_CALL();
    call_t call;
    TRY(prepare_scalar(&call, op, a, b));
    return run_into(&call, dst);
}

devbuf_status_t devbuf_where(const devbuf_t *condition, const devbuf_t *a, const devbuf_t *b,
                             devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    call_t call;
    TRY(prepare_where(&call, condition, a, b));
    return run_into_new(&call, out);
}

devbuf_status_t devbuf_where_into(devbuf_t *dst, const devbuf_t *condition, const devbuf_t *a,
                                  const devbuf_t *b) {
    BEGIN_CALL();
    call_t call;
    TRY(prepare_where(&call, condition, a, b));
    return run_into(&call, dst);
}
