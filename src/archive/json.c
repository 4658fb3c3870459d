#include "archive/json.h"

#include "base/arithmetic.h"
#include "io/source.h"

#include <stdlib.h>

enum {
    MAX_BYTES = 100 * 1000 * 1000, /* as the safetensors package has it */
    /* Jansson takes up to 200 bytes for each. A matrix needs 9, and a name in an index 1. */
    MAX_VALUES = 1 << 20,
    MAX_DEPTH = 16, /* it recurses; these formats need 3 */
    SHOWN_BYTES = 200,
};

typedef struct {
    const char *chars;
    int length;
} quote_t;

/* What can be told of a text without parsing it. Jansson has no limits to set, and does not say
 * which key a fault belongs to. */
typedef struct {
    size_t values, depth;
    quote_t last_string, outer_key;
} survey_t;

/* Stops early where a limit is passed. */
static survey_t survey(const char *text, size_t bytes) {
    survey_t seen = {.last_string.chars = ""};
    for (size_t at = 0; at < bytes && seen.depth <= MAX_DEPTH && seen.values <= MAX_VALUES; at++) {
        if (text[at] == '"') {
            const size_t start = ++at;
            while (at < bytes && text[at] != '"')
                at += text[at] == '\\' ? 2 : 1;
            seen.last_string =
                (quote_t){text + start, (int)MIN(MIN(at, bytes) - start, SHOWN_BYTES)};
        } else if (text[at] == ':' && seen.depth == 1) {
            seen.outer_key = seen.last_string;
        } else if (text[at] == '{' || text[at] == '[') {
            seen.depth++;
            seen.values++;
        } else if (text[at] == '}' || text[at] == ']') {
            seen.depth -= seen.depth > 0;
        } else if (text[at] == ',') {
            seen.values++;
        }
        if (seen.depth < 2 && at < bytes && (text[at] == ',' || text[at] == '}'))
            seen.outer_key.chars = NULL;
    }
    return seen;
}

static devbuf_status_t about_key(quote_t key, devbuf_status_t status) {
    return key.chars ? FAIL(status, "\"%.*s\": %s", key.length, key.chars, error_cause()) : status;
}

static devbuf_status_t check_length(uint64_t bytes, const char *what) {
    if (bytes > MAX_BYTES)
        return FAIL(DEVBUF_ERR_TOO_LARGE, "%s has %" PRIu64 " bytes, above the limit of %d", what,
                    bytes, MAX_BYTES);
    return DEVBUF_OK;
}

devbuf_status_t json_check_limits(const char *text, size_t bytes, const char *what) {
    TRY(check_length(bytes, what));
    const survey_t seen = survey(text, bytes);
    if (seen.values > MAX_VALUES)
        return FAIL(DEVBUF_ERR_TOO_LARGE, "%s has more than %d JSON values", what, MAX_VALUES);
    if (seen.depth > MAX_DEPTH)
        return about_key(seen.outer_key, FAIL(DEVBUF_ERR_BAD_FORMAT,
                                              "%s is nested more than %d deep", what, MAX_DEPTH));
    return DEVBUF_OK;
}

static devbuf_status_t parse(const char *text, size_t bytes, uint64_t offset, const char *what,
                             json_t **out) {
    TRY(json_check_limits(text, bytes, what));
    json_error_t error = {.position = 0};
    *out = json_loadb(text, bytes, JSON_REJECT_DUPLICATES, &error);
    if (json_is_object(*out))
        return DEVBUF_OK;
    if (*out)
        return FAIL_AT(DEVBUF_ERR_BAD_FORMAT, offset, "%s is a JSON array, not an object", what);
    /* Some failed allocations leave no message. */
    if (!error.text[0] || json_error_code(&error) == json_error_out_of_memory)
        return FAIL(DEVBUF_ERR_OUT_OF_HOST_MEMORY, "the host has no room for %s", what);
    const size_t position = MIN((size_t)error.position, bytes);
    if (json_error_code(&error) == json_error_null_character ||
        json_error_code(&error) == json_error_null_byte_in_key)
        return FAIL_AT(DEVBUF_ERR_UNSUPPORTED, offset + position,
                       "%s has \\u0000 in a string, which a C string cannot hold", what);
    const survey_t seen = survey(text, position);
    if (json_error_code(&error) == json_error_duplicate_key)
        return about_key(seen.last_string, FAIL_AT(DEVBUF_ERR_BAD_FORMAT, offset + position,
                                                   "the name is repeated in %s", what));
    return about_key(seen.outer_key, FAIL_AT(DEVBUF_ERR_BAD_FORMAT, offset + position,
                                             "%s is not valid JSON: %s", what, error.text));
}

devbuf_status_t json_read_object(const devbuf_archive_t *archive, uint64_t offset, uint64_t bytes,
                                 const char *what, json_t **out) {
    TRY(check_length(bytes, what));
    if (bytes > archive->file.size - offset)
        return FAIL(DEVBUF_ERR_BAD_FORMAT,
                    "the file is truncated: it has %" PRIu64 " of the %" PRIu64 " bytes of %s",
                    archive->file.size - offset, bytes, what);
    char *text = malloc((size_t)bytes + 1);
    if (!text)
        return FAIL_HOST_MEMORY(bytes);
    devbuf_status_t status = contents_read(archive, offset, text, (size_t)bytes);
    if (status == DEVBUF_OK)
        status = parse(text, (size_t)bytes, offset, what, out);
    free(text);
    return status;
}
