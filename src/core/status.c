#include "base/arithmetic.h"
#include "base/error.h"

#define NAME(status) [status] = #status

static const char *const status_names[] = {
    NAME(DEVBUF_OK),
    NAME(DEVBUF_ERR_INVALID_ARGUMENT),
    NAME(DEVBUF_ERR_OUT_OF_RANGE),
    NAME(DEVBUF_ERR_TYPE_MISMATCH),
    NAME(DEVBUF_ERR_SHAPE_MISMATCH),
    NAME(DEVBUF_ERR_RANK_MISMATCH),
    NAME(DEVBUF_ERR_BAD_AXIS),
    NAME(DEVBUF_ERR_DEVICE_MISMATCH),
    NAME(DEVBUF_ERR_MISALIGNED),
    NAME(DEVBUF_ERR_LAYOUT),
    NAME(DEVBUF_ERR_READ_ONLY),
    NAME(DEVBUF_ERR_NOT_MAPPABLE),
    NAME(DEVBUF_ERR_NOT_REPRESENTABLE),
    NAME(DEVBUF_ERR_UNSUPPORTED),
    NAME(DEVBUF_ERR_TOO_LARGE),
    NAME(DEVBUF_ERR_OUT_OF_HOST_MEMORY),
    NAME(DEVBUF_ERR_OUT_OF_DEVICE_MEMORY),
    NAME(DEVBUF_ERR_NO_DEVICE),
    NAME(DEVBUF_ERR_DEVICE_LOST),
    NAME(DEVBUF_ERR_BAD_KERNEL),
    NAME(DEVBUF_ERR_IO),
    NAME(DEVBUF_ERR_BAD_FORMAT),
    NAME(DEVBUF_ERR_BUSY),
};

const char *devbuf_status_name(devbuf_status_t status) {
    return (size_t)status < COUNT_OF(status_names) ? status_names[status] : "unknown status";
}

const char *devbuf_last_error(void) {
    return error_message();
}

devbuf_status_t devbuf_set_error(devbuf_status_t status, const char *message) {
    error_set_message(message ? message : devbuf_status_name(status));
    return status;
}

const char *devbuf_version(void) {
    return DEVBUF_VERSION_STRING;
}
