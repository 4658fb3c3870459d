/* Saving and loading: the public calls, and the choice of a format. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "io/formats.h"
#include "io/signature.h"

#include <devbuf/io.h>

#include <string.h>

/* ---- Writing ---- */

static devbuf_status_t (*const writers[])(sink_t *sink, const devbuf_t *b) = {
    [DEVBUF_FORMAT_NPY] = npy_write,
    [DEVBUF_FORMAT_KRNL_JSON] = krnl_json_write,
    [DEVBUF_FORMAT_KRNL_BINCODE] = krnl_bincode_write,
};

static devbuf_status_t check_fits_format(const devbuf_t *b, devbuf_format_t format) {
    REQUIRE(b);
    if ((size_t)format >= COUNT_OF(writers))
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "unknown format %d", (int)format);
    return format == DEVBUF_FORMAT_NPY ? DEVBUF_OK : krnl_check(b);
}

devbuf_status_t devbuf_save(const devbuf_t *b, const char *path, devbuf_format_t format) {
    BEGIN_CALL();
    REQUIRE(path);
    TRY(check_fits_format(b, format));
    sink_t sink;
    TRY(error_about(path, sink_open(&sink, path)));
    return error_about(path, sink_close(&sink, writers[format](&sink, b)));
}

devbuf_status_t devbuf_serialize(const devbuf_t *b, devbuf_format_t format, devbuf_t **bytes) {
    BEGIN_CALL_WITH(bytes);
    TRY(check_fits_format(b, format));
    sink_t sink;
    TRY(sink_open_memory(&sink));
    return sink_close_memory(&sink, writers[format](&sink, b), bytes);
}

/* ---- Reading ---- */

/* Also true of a file that ends within the magic string. */
static bool is_npy(source_t *source) {
    const size_t length = source_has(source, NPY_MAGIC_BYTES) ? NPY_MAGIC_BYTES : source->available;
    return memcmp(source->next, NPY_MAGIC, length) == 0;
}

static devbuf_status_t read_any(source_t *source, devbuf_device_t *device, devbuf_t **out) {
    if (!source_has(source, 1))
        return FAIL_AT(DEVBUF_ERR_BAD_FORMAT, 0, "%s", "the input is empty");
    if (is_npy(source))
        return npy_read(source, device, out);
    (void)source_has(source, SIGNATURE_BYTES);
    const signature_t signature = signature_of(source->next, source->available);
    /* Any JSON object is the wrong thing here, so it is malformed and not merely foreign. */
    if (signature.kind != FILE_UNKNOWN)
        return FAIL_AT(signature.kind == FILE_JSON_OBJECT ? DEVBUF_ERR_BAD_FORMAT
                                                          : DEVBUF_ERR_UNSUPPORTED,
                       0, "the input is %s", signature.advice);
    if (krnl_is_bincode(source))
        return krnl_bincode_read(source, device, out);
    return krnl_json_read(source, device, out);
}

static devbuf_status_t keep_if_read(devbuf_status_t status, devbuf_t **out) {
    if (status != DEVBUF_OK) {
        devbuf_release(*out);
        *out = NULL;
    }
    return status;
}

devbuf_status_t devbuf_load(devbuf_device_t *device, const char *path, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(device);
    REQUIRE(path);
    source_t source;
    TRY(error_about(path, source_open(&source, path)));
    const devbuf_status_t status = source_close(&source, read_any(&source, device, out));
    return error_about(path, keep_if_read(status, out));
}

devbuf_status_t devbuf_deserialize(devbuf_device_t *device, const void *data, size_t bytes,
                                   devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(device);
    if (bytes > 0)
        REQUIRE(data);
    source_t source = source_of_memory(data, bytes, 0);
    return keep_if_read(read_any(&source, device, out), out);
}
