#include "support/checks.h"

#include "support/devices.h"
#include "support/reference.h"

#include <stdlib.h>
#include <string.h>

/* The messages that assert_fails has seen, one a line, for assert_fails_alike. */
enum { TRANSCRIPT_BYTES = 32768 };
static char transcript[TRANSCRIPT_BYTES];

void fail_at(source_line_t where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(where.file, where.line);
    abort();
}

void check_ok(source_line_t where, const char *call, devbuf_status_t status) {
    if (status != DEVBUF_OK)
        fail_at(where, "%s gave %s: %s", call, devbuf_status_name(status), devbuf_last_error());
}

void check_failure(source_line_t where, const char *call, devbuf_status_t status,
                   devbuf_status_t expected, const char *const *phrases) {
    const char *message = status == DEVBUF_OK ? "" : devbuf_last_error();
    if (status != expected)
        fail_at(where, "%s gave %s instead of %s. %s", call, devbuf_status_name(status),
                devbuf_status_name(expected), message);
    const size_t name_length = strcspn(call, "(");
    if (strncmp(message, call, name_length) != 0 || message[name_length] != ':')
        fail_at(where, "the message of %s does not name the call: \"%s\"", call, message);
    for (; *phrases; phrases++)
        if (!strstr(message + name_length, *phrases))
            fail_at(where, "the message of %s lacks \"%s\": \"%s\"", call, *phrases, message);

    const size_t used = strlen(transcript);
    (void)snprintf(transcript + used, sizeof transcript - used, "%s\n", message);
}

void assert_fails_alike(void (*scenario)(devbuf_device_t *device)) {
    char *on_host = scratch(sizeof transcript);
    transcript[0] = '\0';
    scenario(devbuf_host());
    memcpy(on_host, transcript, sizeof transcript);
    assert_in_range(strlen(on_host), 1, sizeof transcript - 2);

    transcript[0] = '\0';
    scenario(test_device());
    assert_string_equal(transcript, on_host);
}

size_t first_difference(const void *a, const void *b, size_t len, size_t element_size) {
    if (len == 0 || memcmp(a, b, len * element_size) == 0)
        return len;
    const uint8_t *a_bytes = a, *b_bytes = b;
    size_t byte = 0;
    while (a_bytes[byte] == b_bytes[byte])
        byte++;
    return byte / element_size;
}

hex_t hex_of(devbuf_type_t type, const void *elements, size_t index) {
    const size_t size = size_of(type);
    const uint8_t *bytes = (const uint8_t *)elements + index * size;
    hex_t hex = {"0x"};
    for (size_t i = 0; i < size; i++)
        (void)snprintf(hex.text + 2 + 2 * i, 3, "%02X", bytes[size - 1 - i]);
    return hex;
}

void check_elements(source_line_t where, const devbuf_t *buffer, const void *expected) {
    const devbuf_type_t type = devbuf_type(buffer);
    const size_t len = devbuf_len(buffer);
    void *actual = malloc(devbuf_bytes(buffer) + 1);
    if (!actual)
        fail_at(where, "no memory to read the buffer into");
    check_ok(where, "reading the buffer", devbuf_read(buffer, type, actual, len));
    const size_t wrong = first_difference(actual, expected, len, size_of(type));
    if (wrong < len)
        fail_at(where, "element %zu of %zu %s is %s instead of %s", wrong, len,
                devbuf_type_name(type), hex_of(type, actual, wrong).text,
                hex_of(type, expected, wrong).text);
    free(actual);
}

void check_numbers(source_line_t where, const devbuf_t *buffer, size_t count,
                   const double *numbers) {
    if (devbuf_len(buffer) != count)
        fail_at(where, "the buffer has %zu elements instead of %zu", devbuf_len(buffer), count);
    void *expected = scratch(devbuf_bytes(buffer));
    reference_cast(devbuf_type(buffer), expected, DEVBUF_F64, numbers, count);
    check_elements(where, buffer, expected);
}
