#include "glsl/parameters.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "glsl/text.h"

#include <string.h>

enum { MOST_WORDS = 3 };

/* The text between two commas, and its words. */
typedef struct {
    const char *text;
    int length; /* to quote */
    size_t number, word_count;
    char words[MOST_WORDS][ITEM_NAME_BYTES];
} clause_t;

#define FAIL_CLAUSE(clause, format, ...)                                                           \
    FAIL(DEVBUF_ERR_BAD_KERNEL, "parameter %zu, \"%.*s\", " format, (clause)->number,              \
         (clause)->length, (clause)->text, __VA_ARGS__)

devbuf_type_t glsl_computed_type(devbuf_type_t type) {
    switch (type) {
    case DEVBUF_U8:
    case DEVBUF_U16: return DEVBUF_U32;
    case DEVBUF_I8:
    case DEVBUF_I16: return DEVBUF_I32;
    case DEVBUF_F16:
    case DEVBUF_BF16:
    case DEVBUF_F8_E4M3:
    case DEVBUF_F8_E5M2: return DEVBUF_F32;
    default: return type;
    }
}

static devbuf_status_t fail_form(const clause_t *clause) {
    return FAIL_CLAUSE(clause, "is not of the form %s", "[in|out|inout] TYPE NAME");
}

static devbuf_status_t split(clause_t *clause) {
    for (const char *at = clause->text; *at && *at != ','; at += strspn(at, SPACES)) {
        const size_t length = strspn(at, NAME_CHARACTERS);
        if (length == 0 || clause->word_count == MOST_WORDS)
            return fail_form(clause);
        if (length >= ITEM_NAME_BYTES)
            return FAIL_CLAUSE(clause, "has a word longer than %d characters", ITEM_NAME_BYTES - 1);
        memcpy(clause->words[clause->word_count++], at, length);
        at += length;
    }
    return clause->word_count < 2 ? fail_form(clause) : DEVBUF_OK;
}

static devbuf_access_t direction_of(const char *word) {
    static const char *const directions[] = {
        [DEVBUF_READ] = "in", [DEVBUF_WRITE] = "out", [DEVBUF_READ_WRITE] = "inout"};
    for (devbuf_access_t access = DEVBUF_READ; access <= DEVBUF_READ_WRITE; access++)
        if (strcmp(word, directions[access]) == 0)
            return access;
    return 0;
}

static devbuf_status_t interpret(const clause_t *clause, item_parameter_t *parameter) {
    const char *type = clause->words[clause->word_count - 2];
    const char *name = clause->words[clause->word_count - 1];
    parameter->access = direction_of(clause->words[0]);
    if ((parameter->access != 0) != (clause->word_count == MOST_WORDS) || strspn(name, DIGITS) > 0)
        return fail_form(clause);
    if (devbuf_type_parse(type, &parameter->type) != DEVBUF_OK)
        return FAIL_CLAUSE(clause, "has the unknown type %s; types are named like u8, i32 and f32",
                           type);
    memcpy(parameter->name, name, ITEM_NAME_BYTES);
    return DEVBUF_OK;
}

static devbuf_status_t add(item_parameters_t *parameters, clause_t *clause) {
    item_parameter_t parameter = {0};
    TRY(split(clause));
    TRY(interpret(clause, &parameter));
    for (size_t i = 0; i < parameters->count; i++)
        if (strcmp(parameters->list[i].name, parameter.name) == 0)
            return FAIL_CLAUSE(clause, "repeats the name %s", parameter.name);
    if (parameter.access) {
        parameter.place = parameters->buffer_count++;
    } else {
        parameter.place = parameters->word_count;
        parameters->word_count += divide_up(devbuf_type_size(parameter.type), sizeof(uint32_t));
    }
    if (parameters->buffer_count * sizeof(uint64_t) +
            (parameters->word_count - ITEM_COUNT_WORDS) * sizeof(uint32_t) >
        ITEM_PARAMETER_BYTES)
        return FAIL(DEVBUF_ERR_UNSUPPORTED,
                    "the parameters from %s on do not fit in %d bytes, where a buffer takes 8 "
                    "and a value at least 4",
                    parameter.name, ITEM_PARAMETER_BYTES);
    parameters->list[parameters->count++] = parameter;
    return DEVBUF_OK;
}

devbuf_status_t glsl_parse_parameters(const char *text, item_parameters_t *parameters) {
    enum { LONGEST_QUOTE = 200 };
    *parameters = (item_parameters_t){.word_count = ITEM_COUNT_WORDS};
    do {
        text += strspn(text, SPACES);
        const size_t length = strcspn(text, ",");
        clause_t clause = {.text = text,
                           .length = (int)MIN(length, LONGEST_QUOTE),
                           .number = parameters->count + 1};
        TRY(add(parameters, &clause));
        text += length;
    } while (*text++ == ',');

    for (; parameters->anchor < parameters->count; parameters->anchor++)
        if (parameters->list[parameters->anchor].access & DEVBUF_WRITE)
            return DEVBUF_OK;
    return FAIL(DEVBUF_ERR_BAD_KERNEL, "no parameter is out or inout, so nothing would come of it");
}
