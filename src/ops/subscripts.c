#include "ops/subscripts.h"

#include "base/error.h"
#include "core/text.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const char *text, *at;
    size_t occurrences[LABEL_COUNT];
    size_t dots_rank; /* the most axes that an operand's "..." stands for */
} reader_t;

/* One list as it is written: its letters, and how many of them come before its "...". */
typedef struct {
    labels_t letters;
    size_t before_dots;
    bool has_dots;
} list_t;

static devbuf_status_t fail_at(const reader_t *reader, const char *cause) {
    return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "%s at character %td of \"%.200s\"", cause,
                reader->at - reader->text + 1, reader->text);
}

static char letter_of(uint8_t label) {
    return (char)(label - FIRST_LETTER_LABEL + 'A');
}

static bool takes(reader_t *reader, const char *word) {
    reader->at += strspn(reader->at, " ");
    const bool is_there = strncmp(reader->at, word, strlen(word)) == 0;
    reader->at += is_there ? strlen(word) : 0;
    return is_there;
}

static devbuf_status_t read_list(reader_t *reader, list_t *list) {
    *list = (list_t){0};
    for (;; reader->at++) {
        if (!list->has_dots && takes(reader, "...")) {
            list->has_dots = true;
            list->before_dots = list->letters.count;
        }
        reader->at += strspn(reader->at, " ");
        const char letter = *reader->at;
        if (!(letter >= 'a' && letter <= 'z') && !(letter >= 'A' && letter <= 'Z'))
            break;
        if (list->letters.count == DEVBUF_MAX_RANK)
            return fail_at(reader, "more labels than a buffer can have axes");
        list->letters.of_axis[list->letters.count++] = (uint8_t)(letter - 'A' + FIRST_LETTER_LABEL);
    }
    if (*reader->at && *reader->at != ',' && strncmp(reader->at, "->", 2) != 0)
        return fail_at(reader, "expected a letter, one \"...\", a comma or \"->\"");
    return DEVBUF_OK;
}

static void expand_dots(const list_t *list, size_t dots_rank, labels_t *labels) {
    labels->count = 0;
    for (size_t i = 0; i <= list->letters.count; i++) {
        for (size_t left = i == list->before_dots ? dots_rank : 0; left > 0; left--)
            labels->of_axis[labels->count++] = (uint8_t)(left - 1);
        if (i < list->letters.count)
            labels->of_axis[labels->count++] = list->letters.of_axis[i];
    }
}

static devbuf_status_t meet_extent(int64_t *known, const devbuf_t *b, const labels_t *labels,
                                   size_t axis, size_t index) {
    const uint8_t label = labels->of_axis[axis];
    const int64_t extent = b->shape[axis], twin = b->shape[labels_find(labels, label)];
    if (extent == twin && (*known == extent || *known == 1 || extent == 1)) {
        *known = extent == 1 ? *known : extent;
        return DEVBUF_OK;
    }
    const char letter[] = {letter_of(label), '\0'};
    return FAIL(DEVBUF_ERR_SHAPE_MISMATCH,
                "\"%s\" has extent %" PRId64
                " in axis %zu of operand %zu, of shape %s, but %" PRId64 " before",
                label < FIRST_LETTER_LABEL ? "..." : letter, extent, axis, index,
                shape_text(b).chars, extent == twin ? *known : twin);
}

static devbuf_status_t read_operand(reader_t *reader, const devbuf_t *b, size_t index,
                                    labels_t *labels, int64_t *extents) {
    list_t list;
    TRY(read_list(reader, &list));
    if (list.letters.count > b->rank || (list.letters.count < b->rank && !list.has_dots))
        return FAIL(DEVBUF_ERR_RANK_MISMATCH,
                    "operand %zu has shape %s, but %zu labels in \"%.200s\"", index,
                    shape_text(b).chars, list.letters.count, reader->text);
    const size_t dots_rank = b->rank - list.letters.count;
    reader->dots_rank = MAX(reader->dots_rank, dots_rank);
    expand_dots(&list, dots_rank, labels);
    for (size_t axis = 0; axis < b->rank; axis++) {
        reader->occurrences[labels->of_axis[axis]]++;
        TRY(meet_extent(&extents[labels->of_axis[axis]], b, labels, axis, index));
    }
    return DEVBUF_OK;
}

static devbuf_status_t fail_rank(void) {
    return FAIL(DEVBUF_ERR_TOO_LARGE, "the result would have more than %d axes", DEVBUF_MAX_RANK);
}

static devbuf_status_t imply_result(const reader_t *reader, list_t *list) {
    *list = (list_t){.has_dots = true};
    for (size_t label = FIRST_LETTER_LABEL; label < LABEL_COUNT; label++) {
        if (reader->occurrences[label] != 1)
            continue;
        if (list->letters.count == DEVBUF_MAX_RANK)
            return fail_rank();
        list->letters.of_axis[list->letters.count++] = (uint8_t)label;
    }
    return DEVBUF_OK;
}

static devbuf_status_t read_result(reader_t *reader, list_t *list) {
    TRY(read_list(reader, list));
    if (*reader->at)
        return fail_at(reader, "expected the end");
    for (size_t axis = 0; axis < list->letters.count; axis++) {
        const uint8_t label = list->letters.of_axis[axis];
        const bool repeats = labels_find(&list->letters, label) < axis;
        if (repeats || reader->occurrences[label] == 0)
            return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "the result's label \"%c\" %s in \"%.200s\"",
                        letter_of(label), repeats ? "repeats" : "is no operand's", reader->text);
    }
    if (reader->dots_rank > 0 && !list->has_dots)
        return fail_at(reader, "the result lacks the operands' \"...\"");
    return DEVBUF_OK;
}

devbuf_status_t subscripts_read(const char *text, size_t count, const devbuf_t *const *operands,
                                labels_t *labels, subscripts_t *out) {
    size_t lists = 1;
    for (const char *at = text; *at && *at != '-'; at++)
        lists += *at == ',';
    if (lists != count)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "\"%.200s\" names %zu operands, but count is %zu",
                    text, lists, count);

    reader_t reader = {.text = text, .at = text};
    for (size_t label = 0; label < LABEL_COUNT; label++)
        out->extents[label] = 1;
    for (size_t i = 0; i < count; i++) {
        TRY(read_operand(&reader, operands[i], i, &labels[i], out->extents));
        (void)takes(&reader, ",");
    }
    list_t result;
    TRY(takes(&reader, "->") ? read_result(&reader, &result) : imply_result(&reader, &result));
    if (result.letters.count + reader.dots_rank > DEVBUF_MAX_RANK)
        return fail_rank();
    expand_dots(&result, reader.dots_rank, &out->result);
    return DEVBUF_OK;
}
