#include "expr/parse.h"

#include "base/arithmetic.h"
#include "base/heap.h"
#include "base/promotion.h"
#include "expr/terms.h"
#include "expr/tokens.h"
#include "expr/translate.h"

#include <math.h>

typedef struct {
    lexeme_t name;
    bool has_term; /* a variable gets its node when it is first used */
    term_t term;
} binding_t;

typedef enum {
    BINDS_NOT, /* a parenthesis, a call, and a ? that has no : yet */
    BINDS_CONDITION,
    BINDS_OR,
    BINDS_AND,
    BINDS_BIT_OR,
    BINDS_BIT_XOR,
    BINDS_BIT_AND,
    BINDS_COMPARISON,
    BINDS_SHIFT,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_PREFIX,
    BINDS_POWER,
} binds_t;

typedef struct {
    const char *sign;
    int op;
    binds_t binds;
} operator_t;

/* Something that waits for the value being read: an operator, a parenthesis or a call. */
typedef struct {
    lexeme_t lexeme;
    int op;
    binds_t binds;
    size_t count; /* of the values that it has already */
    term_t values[3];
    bool has_comparison; /* among those, outside parentheses */
} waiting_t;

/* Nesting takes room here, and none on the stack. */
typedef struct {
    const expression_key_t *key;
    lexeme_t next;
    term_t term;        /* the value that was read last */
    bool is_comparison; /* it is one, outside parentheses */
    size_t depth, binding_count;
    waiting_t waiting[EXPRESSION_MAX_DEPTH];
    binding_t bindings[EXPRESSION_MAX_NAMES]; /* the variables, and then the locals */
    builder_t builder;
} parser_t;

#define REJECT(parser, ...) REFUSE(&(parser)->builder, INVALID_ARGUMENT, __VA_ARGS__)
/* For "%.*s". */
#define SPELLING(lexeme) (int)MIN((lexeme)->length, 64), (lexeme)->text

/* ---- Lexemes ---- */

static bool has_failed(const parser_t *parser) {
    return parser->builder.status != DEVBUF_OK;
}

/* The builder, with what it builds or refuses next said to be at that lexeme. */
static builder_t *at(parser_t *parser, const lexeme_t *lexeme) {
    parser->builder.place = (size_t)(lexeme->text - parser->builder.source);
    return &parser->builder;
}

/* After a failure the source seems to end. */
static lexeme_t take(parser_t *parser) {
    const lexeme_t taken = parser->next;
    if (!has_failed(parser)) {
        const devbuf_status_t status = lexeme_read(taken.text + taken.length, &parser->next);
        builder_note(at(parser, &parser->next), status);
    }
    if (has_failed(parser))
        parser->next = (lexeme_t){LEXEME_END, taken.text, 0, {0}};
    return taken;
}

static bool accept(parser_t *parser, const char *text) {
    const bool is_next = lexeme_is(&parser->next, text);
    if (is_next)
        take(parser);
    return is_next;
}

static term_t reject_next(parser_t *parser, const char *expected) {
    at(parser, &parser->next);
    if (lexeme_is(&parser->next, "="))
        return REJECT(parser,
                      "an assignment is a buffer's name and one of = += -= *= /=; == compares");
    return REJECT(parser, "expected %s", expected);
}

static void expect(parser_t *parser, const char *text, const char *quoted) {
    if (!accept(parser, text))
        reject_next(parser, quoted);
}

/* ---- Names ---- */

static binding_t *find_binding(parser_t *parser, const lexeme_t *name) {
    for (binding_t *one = parser->bindings; one < parser->bindings + parser->binding_count; one++)
        if (one->name.length == name->length &&
            memcmp(one->name.text, name->text, name->length) == 0)
            return one;
    return NULL;
}

static devbuf_status_t add_binding(parser_t *parser, binding_t binding) {
    if (find_binding(parser, &binding.name))
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "the name \"%.*s\" is given twice",
                    SPELLING(&binding.name));
    if (parser->binding_count == EXPRESSION_MAX_NAMES)
        return FAIL(DEVBUF_ERR_TOO_LARGE, "there are more than %d names", EXPRESSION_MAX_NAMES);
    parser->bindings[parser->binding_count++] = binding;
    return DEVBUF_OK;
}

static term_t named(parser_t *parser, const lexeme_t *name) {
    static const struct {
        const char *name;
        devbuf_scalar_t value;
    } constants[] = {
        {"true", {DEVBUF_BOOL, {.boolean = true}}},
        {"false", {DEVBUF_BOOL, {.boolean = false}}},
        {"inf", {DEVBUF_F64, {.f64 = INFINITY}}},
        {"nan", {DEVBUF_F64, {.f64 = NAN}}},
        {"pi", {DEVBUF_F64, {.f64 = 3.14159265358979323846}}},
    };
    builder_t *builder = at(parser, name);
    const binding_t *binding = find_binding(parser, name);
    if (binding) {
        const size_t index = (size_t)(binding - parser->bindings);
        return binding->has_term ? binding->term
                                 : term_variable(builder, index, &parser->key->variables[index]);
    }
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        if (lexeme_is(name, constants[i].name))
            return term_literal(builder, &constants[i].value);
    return REJECT(parser, "unknown name \"%.*s\"", SPELLING(name));
}

/* ---- Functions ---- */

static const struct {
    const char *name;
    devbuf_reduce_op_t op;
} reductions[] = {
    {"sum", DEVBUF_REDUCE_SUM},       {"mean", DEVBUF_REDUCE_MEAN},
    {"var", DEVBUF_REDUCE_VARIANCE},  {"min", DEVBUF_REDUCE_MIN},
    {"max", DEVBUF_REDUCE_MAX},       {"argmin", DEVBUF_REDUCE_ARGMIN},
    {"argmax", DEVBUF_REDUCE_ARGMAX},
};

static bool has_count(parser_t *parser, const lexeme_t *name, size_t count, size_t wanted) {
    const bool means_pair = count == 2 && (lexeme_is(name, "min") || lexeme_is(name, "max"));
    if (count != wanted)
        REJECT(parser, "%.*s takes %zu argument%s, not %zu%s", SPELLING(name), wanted,
               wanted == 1 ? "" : "s", count,
               means_pair ? "; minimum and maximum choose between two" : "");
    return count == wanted;
}

static term_t call_operation(builder_t *builder, const lexeme_t *name, int op, term_t *arguments) {
    const bool has_integers = type_kind(arguments[0].type) <= KIND_INTEGER &&
                              type_kind(arguments[1].type) <= KIND_INTEGER;
    for (size_t i = 0; i < operation_info(op)->operand_count; i++) {
        if (strncmp(name->text, "logical_", strlen("logical_")) == 0 || lexeme_is(name, "!") ||
            lexeme_is(name, "&&") || lexeme_is(name, "||"))
            arguments[i] = term_truth(builder, arguments[i]);
        if (lexeme_is(name, "divide") && has_integers)
            arguments[i] = term_inexact(builder, arguments[i]);
    }
    if (has_integers && (lexeme_is(name, "/") || lexeme_is(name, "/=")))
        return REFUSE(builder, TYPE_MISMATCH,
                      "/ has two integers; div(a, b) truncates, and f32(a) / b does not");
    return term_operation(builder, op, arguments);
}

static term_t call(parser_t *parser, const lexeme_t *name, size_t count, term_t *arguments) {
    builder_t *builder = at(parser, name);
    const int op = operation_named(name->text, name->length);
    if (op && has_count(parser, name, count, operation_info(op)->operand_count))
        return call_operation(builder, name, op, arguments);
    if (lexeme_is(name, "where") && has_count(parser, name, count, 3))
        return term_where(builder, arguments[0], arguments[1], arguments[2]);
    const bool is_index = lexeme_is(name, "index");
    if ((is_index || lexeme_is(name, "extent")) && has_count(parser, name, count, 2))
        return term_along(builder, is_index ? NODE_INDEX : NODE_EXTENT, arguments[0], arguments[1]);
    for (size_t i = 0; i < COUNT_OF(reductions); i++)
        if (lexeme_is(name, reductions[i].name) && has_count(parser, name, count, 1))
            return term_reduction(builder, reductions[i].op, reductions[i].name, arguments[0]);
    for (devbuf_type_t type = DEVBUF_U8; type_is_known(type); type++)
        if (lexeme_is(name, type_name(type)) && has_count(parser, name, count, 1))
            return term_cast(builder, arguments[0], type);
    return REJECT(parser, "unknown function \"%.*s\"", SPELLING(name));
}

/* ---- Operators ---- */

static const operator_t *find_operator(const lexeme_t *sign, size_t count, const operator_t *list) {
    for (size_t i = 0; i < count; i++)
        if (lexeme_is(sign, list[i].sign))
            return &list[i];
    return NULL;
}

static const operator_t *infix(const lexeme_t *sign) {
    static const operator_t list[] = {
        {"||", OP_OR, BINDS_OR},
        {"&&", OP_AND, BINDS_AND},
        {"|", OP_OR, BINDS_BIT_OR},
        {"^", OP_XOR, BINDS_BIT_XOR},
        {"&", OP_AND, BINDS_BIT_AND},
        {"==", OP_EQ, BINDS_COMPARISON},
        {"!=", OP_NE, BINDS_COMPARISON},
        {"<", OP_LT, BINDS_COMPARISON},
        {"<=", OP_LE, BINDS_COMPARISON},
        {">", OP_GT, BINDS_COMPARISON},
        {">=", OP_GE, BINDS_COMPARISON},
        {"<<", OP_SHIFT_LEFT, BINDS_SHIFT},
        {">>", OP_SHIFT_RIGHT, BINDS_SHIFT},
        {"+", OP_ADD, BINDS_SUM},
        {"-", OP_SUB, BINDS_SUM},
        {"*", OP_MUL, BINDS_PRODUCT},
        {"/", OP_DIV, BINDS_PRODUCT},
        {"%", OP_MOD, BINDS_PRODUCT},
        {"**", OP_POW, BINDS_POWER},
    };
    return find_operator(sign, COUNT_OF(list), list);
}

static const operator_t *prefix(const lexeme_t *sign) {
    static const operator_t list[] = {{"-", OP_NEG, BINDS_PREFIX},
                                      {"+", OP_POSITIVE, BINDS_PREFIX},
                                      {"!", OP_NOT, BINDS_PREFIX},
                                      {"~", OP_NOT, BINDS_PREFIX}};
    return find_operator(sign, COUNT_OF(list), list);
}

static const operator_t *assignment(const lexeme_t *sign) {
    static const operator_t list[] = {{"=", 0, BINDS_NOT},
                                      {"+=", OP_ADD, BINDS_NOT},
                                      {"-=", OP_SUB, BINDS_NOT},
                                      {"*=", OP_MUL, BINDS_NOT},
                                      {"/=", OP_DIV, BINDS_NOT}};
    return find_operator(sign, COUNT_OF(list), list);
}

/* ---- Values ---- */

static waiting_t *innermost(parser_t *parser) {
    return parser->depth > 0 ? &parser->waiting[parser->depth - 1] : NULL;
}

static void give_value(const parser_t *parser, waiting_t *waiting) {
    waiting->values[waiting->count++ % COUNT_OF(waiting->values)] = parser->term;
    waiting->has_comparison |= parser->is_comparison;
}

static void begin_waiting(parser_t *parser, lexeme_t lexeme, int op, binds_t binds, bool has_left) {
    const term_t zero = {0, DEVBUF_I64};
    if (parser->depth == EXPRESSION_MAX_DEPTH) {
        REFUSE(at(parser, &lexeme), TOO_LARGE, "the source is nested more than %d deep",
               EXPRESSION_MAX_DEPTH);
        return;
    }
    waiting_t *waiting = &parser->waiting[parser->depth++];
    *waiting = (waiting_t){lexeme, op, binds, 0, {zero, zero, zero}, false};
    if (has_left)
        give_value(parser, waiting);
}

/* Applies the operators that bind tighter than `outer`, each to the value of the one before. */
static void finish_operators(parser_t *parser, binds_t outer) {
    for (waiting_t *one; (one = innermost(parser)) && one->binds > outer; parser->depth--) {
        builder_t *builder = at(parser, &one->lexeme);
        give_value(parser, one);
        if (one->has_comparison && one->binds > BINDS_AND)
            REJECT(parser, "a comparison beside %.*s needs parentheses", SPELLING(&one->lexeme));
        parser->term = one->binds == BINDS_CONDITION
                           ? term_where(builder, one->values[0], one->values[1], one->values[2])
                           : call_operation(builder, &one->lexeme, one->op, one->values);
        parser->is_comparison = one->binds == BINDS_COMPARISON;
    }
}

/* Reads signs, parentheses and the beginnings of calls, as far as a name or a number. */
static void read_operand(parser_t *parser) {
    for (bool has_value = false; !has_value && !has_failed(parser);) {
        const lexeme_t first = parser->next;
        const operator_t *sign = prefix(&first);
        if (!sign && !lexeme_is(&first, "(") && first.kind != LEXEME_NAME &&
            first.kind != LEXEME_NUMBER)
            reject_next(parser, "a value");
        take(parser);
        const bool is_call = first.kind == LEXEME_NAME && accept(parser, "(");
        has_value = is_call ? accept(parser, ")") : first.kind != LEXEME_SIGN;
        if (!has_value)
            begin_waiting(parser, first, sign ? sign->op : 0, sign ? sign->binds : BINDS_NOT,
                          false);
        else if (is_call)
            parser->term = call(parser, &first, 0, &parser->term);
        else if (first.kind == LEXEME_NAME)
            parser->term = named(parser, &first);
        else if (first.kind == LEXEME_NUMBER)
            parser->term = term_literal(at(parser, &first), &first.number);
    }
    parser->is_comparison = false;
}

/* Reads what may follow a value within a parenthesis, a call or a condition. Gives whether another
 * value has to come next. */
static bool read_inner_end(parser_t *parser, waiting_t *open) {
    const bool is_call = open->lexeme.kind == LEXEME_NAME;
    give_value(parser, open);
    if (lexeme_is(&open->lexeme, "?")) {
        expect(parser, ":", "':'");
        open->binds = BINDS_CONDITION;
        return true;
    }
    if (is_call && accept(parser, ","))
        return true;
    expect(parser, ")", is_call ? "',' or ')'" : "')'");
    if (is_call)
        parser->term = call(parser, &open->lexeme, open->count, open->values);
    parser->is_comparison = false;
    parser->depth--;
    return false;
}

/* Reads on from a value, and gives whether another has to come next. */
static bool read_operator(parser_t *parser) {
    while (!has_failed(parser)) {
        const operator_t *sign = infix(&parser->next);
        if (sign || lexeme_is(&parser->next, "?")) {
            /* A power and a condition group rightwards. */
            const binds_t binds = sign ? sign->binds : BINDS_CONDITION;
            finish_operators(parser, sign && binds != BINDS_POWER ? binds - 1 : binds);
            begin_waiting(parser, take(parser), sign ? sign->op : 0, sign ? binds : BINDS_NOT,
                          true);
            return true;
        }
        finish_operators(parser, BINDS_NOT);
        if (parser->depth == 0)
            return false;
        if (read_inner_end(parser, innermost(parser)))
            return true;
    }
    return false;
}

static term_t parse_value(parser_t *parser) {
    parser->term = (term_t){0, DEVBUF_I64};
    do
        read_operand(parser);
    while (read_operator(parser));
    return parser->term;
}

/* ---- Statements ---- */

static term_t parse_local(parser_t *parser) {
    take(parser);
    const lexeme_t name = take(parser);
    expect(parser, "=", "'='");
    const term_t term = parse_value(parser);
    if (!has_failed(parser))
        builder_note(at(parser, &name), add_binding(parser, (binding_t){name, true, term}));
    return term;
}

static term_t parse_assignment(parser_t *parser, const operator_t *sign) {
    const lexeme_t name = take(parser);
    const lexeme_t mark = take(parser);
    binding_t *binding = find_binding(parser, &name);
    const size_t index = binding ? (size_t)(binding - parser->bindings) : SIZE_MAX;
    if (index >= parser->key->count || !parser->key->variables[index].is_buffer) {
        at(parser, &name);
        return REJECT(parser,
                      "\"%.*s\" is no buffer, and cannot be assigned to; let declares a local",
                      SPELLING(&name));
    }
    term_t term = parse_value(parser);
    if (sign->op) {
        term_t arguments[] = {named(parser, &name), term, term};
        term = call_operation(at(parser, &mark), &mark, sign->op, arguments);
    }
    binding->term = term_stored(at(parser, &name), index, parser->key->variables[index].type, term);
    binding->has_term = true;
    return binding->term;
}

static term_t parse_statement(parser_t *parser) {
    lexeme_t second = {0};
    error_mute(); /* until it is its turn */
    if (parser->next.kind == LEXEME_NAME)
        (void)lexeme_read(parser->next.text + parser->next.length, &second);
    error_unmute();
    if (second.kind == LEXEME_NAME && lexeme_is(&parser->next, "let"))
        return parse_local(parser);
    const operator_t *sign = second.kind == LEXEME_SIGN ? assignment(&second) : NULL;
    return sign ? parse_assignment(parser, sign) : parse_value(parser);
}

static void parse_statements(parser_t *parser) {
    lexeme_t start;
    term_t term;
    do {
        start = parser->next;
        term = parse_statement(parser);
        if (parser->next.kind != LEXEME_END)
            expect(parser, ";", "an operator or ';'");
        while (accept(parser, ";")) {
        }
    } while (parser->next.kind != LEXEME_END && !has_failed(parser));
    if (parser->key->has_result)
        term_stored(at(parser, &start), parser->key->count, parser->key->result_type, term);
}

static devbuf_status_t declare(parser_t *parser) {
    for (size_t i = 0; i < parser->key->count; i++) {
        const char *name = parser->key->variables[i].name;
        const size_t length = name_length(name);
        if (length == 0 || name[length] != '\0')
            return FAIL(DEVBUF_ERR_INVALID_ARGUMENT,
                        "the name \"%.64s\" is no identifier; DEVBUF_VAR gives a variable another",
                        name);
        TRY(add_binding(parser, (binding_t){.name = {LEXEME_NAME, name, length, {0}}}));
    }
    return DEVBUF_OK;
}

static void translate_whole(expression_t *expression, void *room) {
    outputs_t outputs = {0};
    for (size_t i = 0; i < expression->node_count; i++)
        if (expression->nodes[i].is_final)
            outputs.nodes[outputs.count++] = expression->nodes[i].arguments[0];
    expression->whole = translate(expression, &outputs, NULL, room);
}

static devbuf_status_t build(parser_t *parser, size_t extra_bytes, expression_t **out) {
    builder_t *builder = &parser->builder;
    TRY(declare(parser));
    take(parser);
    parse_statements(parser);
    TRY(builder->status);
    builder_finish(builder);
    const bool has_reductions = builder->reduction_count > 0;
    size_t store_count = 0, input_count = builder->reduction_count;
    for (const node_t *node = builder->nodes; node < builder->nodes + builder->node_count; node++) {
        store_count += node->is_final;
        input_count += node->kind == NODE_BUFFER || node->kind == NODE_INDEX ||
                       (node->kind == NODE_STORED && has_reductions);
    }
    if (store_count == 0)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "out is NULL, and the source writes no buffer");
    const size_t node_bytes = builder->node_count * sizeof(node_t);
    const size_t room = (size_t)align_up(sizeof **out + node_bytes + extra_bytes, sizeof(uint64_t));
    const bool has_whole = !has_reductions && store_count <= FORMULA_MAX_OPERANDS;
    const size_t bytes =
        room + (has_whole ? translation_bytes(builder->node_count, store_count) : 0);
    *out = heap_malloc(bytes);
    if (!*out)
        return FAIL_HOST_MEMORY(bytes);
    **out = (expression_t){1,           0,           builder->node_count,
                           store_count, input_count, .has_reductions = has_reductions};
    memcpy((*out)->nodes, builder->nodes, node_bytes);
    if (has_whole)
        translate_whole(*out, (char *)*out + room);
    return DEVBUF_OK;
}

devbuf_status_t expression_parse(const expression_key_t *key, size_t extra_bytes,
                                 expression_t **out) {
    parser_t *parser = heap_malloc(sizeof *parser);
    if (!parser)
        return FAIL_HOST_MEMORY(sizeof *parser);
    parser->key = key;
    parser->next = (lexeme_t){LEXEME_END, key->source, 0, {0}};
    parser->depth = parser->binding_count = 0;
    builder_begin(&parser->builder, key->source);
    const devbuf_status_t status = build(parser, extra_bytes, out);
    free(parser);
    return status;
}
