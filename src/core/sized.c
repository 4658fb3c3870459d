#include "core/sized.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <string.h>

/* No struct will grow this far; a larger size was never set, and must not be followed. */
enum { LARGEST_STRUCT = 4096 };

/* Gives the bytes that both sides know of. */
static devbuf_status_t common_size(const void *callers, size_t size, const char *name,
                                   size_t *common) {
    const size_t declared = *(const size_t *)callers;
    if (declared < sizeof(size_t) || declared > LARGEST_STRUCT)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "%s->struct_size is %zu; set it to sizeof *%s",
                    name, declared, name);
    for (size_t at = size; at < declared; at++)
        if (((const uint8_t *)callers)[at])
            return FAIL(DEVBUF_ERR_INVALID_ARGUMENT,
                        "%s->struct_size is %zu and byte %zu is set, but this version of the "
                        "library knows only %zu bytes",
                        name, declared, at, size);
    *common = MIN(declared, size);
    return DEVBUF_OK;
}

devbuf_status_t read_sized(void *ours, size_t size, const void *callers, const char *name) {
    memset(ours, 0, size);
    if (callers) {
        size_t common;
        TRY(common_size(callers, size, name, &common));
        memcpy(ours, callers, common);
    }
    return DEVBUF_OK;
}

devbuf_status_t write_sized(void *callers, const void *ours, size_t size, const char *name) {
    if (!callers)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "%s is NULL", name);
    size_t common;
    TRY(common_size(callers, size, name, &common));
    memcpy((size_t *)callers + 1, (const size_t *)ours + 1, common - sizeof(size_t));
    return DEVBUF_OK;
}
