/**
 * @file
 * Statuses, and the message that comes with each failure.
 */
#ifndef DEVBUF_STATUS_H
#define DEVBUF_STATUS_H

#include "export.h"
#include "version.h"

#include <stddef.h>

DEVBUF_BEGIN_DECLS_

/** What a call returns. Success is zero, so `if (devbuf_call(...))` tests for failure. */
typedef enum devbuf_status_e {
    DEVBUF_OK = 0,
    DEVBUF_ERR_INVALID_ARGUMENT = 1,    /**< NULL, an unknown enum value, or a malformed request */
    DEVBUF_ERR_OUT_OF_RANGE = 2,        /**< a range or an index lies outside the buffer */
    DEVBUF_ERR_TYPE_MISMATCH = 3,       /**< the element type does not suit the call */
    DEVBUF_ERR_SHAPE_MISMATCH = 4,      /**< shapes or lengths disagree */
    DEVBUF_ERR_RANK_MISMATCH = 5,       /**< the wrong number of axes */
    DEVBUF_ERR_BAD_AXIS = 6,            /**< an axis is out of bounds or repeated */
    DEVBUF_ERR_DEVICE_MISMATCH = 7,     /**< the operands are on different devices */
    DEVBUF_ERR_MISALIGNED = 8,          /**< an address, start or stride does not suit the type */
    DEVBUF_ERR_LAYOUT = 9,              /**< the strides allow no such view */
    DEVBUF_ERR_READ_ONLY = 10,          /**< a write through a handle that is not writable */
    DEVBUF_ERR_NOT_MAPPABLE = 11,       /**< the host cannot address this memory */
    DEVBUF_ERR_NOT_REPRESENTABLE = 12,  /**< the type cannot hold the value */
    DEVBUF_ERR_UNSUPPORTED = 13,        /**< the device or the library lacks what the call needs */
    DEVBUF_ERR_TOO_LARGE = 14,          /**< a size overflows */
    DEVBUF_ERR_OUT_OF_HOST_MEMORY = 15, /**< the host has no room */
    DEVBUF_ERR_OUT_OF_DEVICE_MEMORY = 16, /**< the device, or its memory limit, has no room */
    DEVBUF_ERR_NO_DEVICE = 17,            /**< the device asked for is absent or unusable */
    DEVBUF_ERR_DEVICE_LOST = 18,          /**< the device failed, or was inherited by fork() */
    DEVBUF_ERR_BAD_KERNEL = 19,           /**< a kernel is malformed */
    DEVBUF_ERR_IO = 20,                   /**< a file cannot be read or written */
    DEVBUF_ERR_BAD_FORMAT = 21,           /**< a file's contents are malformed */
    DEVBUF_ERR_BUSY = 22,                 /**< the buffer is mapped, or dirty on both sides */
    DEVBUF_STATUS_MAX_ENUM = 0x7FFFFFFF
} devbuf_status_t;

/**
 * The name of a status, for messages. Never NULL, even for an unknown value.
 *
 * Ownership: the string is static.
 */
DEVBUF_API const char *devbuf_status_name(devbuf_status_t status);

/**
 * This thread's last failure in words: the call, the cause and the values, as in
 * "devbuf_copy: source has shape [2], destination [3]". It is empty before the first failure, and a
 * call that succeeds leaves it as it is.
 *
 * Ownership: the string is the library's, and good until this thread next fails or ends.
 */
DEVBUF_API const char *devbuf_last_error(void);

/**
 * Makes `message` this thread's last failure and returns `status`, so that a layer built on the
 * library can report its errors in the same way. A very long message is cut short.
 *
 * Ownership: the message is copied.
 */
DEVBUF_API devbuf_status_t devbuf_set_error(devbuf_status_t status, const char *message);

/**
 * The version of the library in use, as "major.minor.patch".
 *
 * Ownership: the string is static.
 */
DEVBUF_API const char *devbuf_version(void);

DEVBUF_END_DECLS_

#endif
