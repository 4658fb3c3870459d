/**
 * @file
 * Buffers: making them, asking about them, sharing them, and getting data in and out.
 *
 * A handle (type, offset, shape, strides, writable) refers to an owner, and an owner to a block of
 * bytes on a device. A view is another handle on the same owner, so writes show through it.
 * devbuf_share() and devbuf_cow() make another owner, which behaves as a separate value.
 */
#ifndef DEVBUF_BUFFER_H
#define DEVBUF_BUFFER_H

#include "device.h"

DEVBUF_BEGIN_DECLS_

/** A handle to typed elements on one device. */
typedef struct devbuf_s devbuf_t;

/** The most axes that a buffer can have. */
#define DEVBUF_MAX_RANK 32

/** Where a Vulkan device keeps a buffer. On the host all three are ordinary, mappable memory. */
typedef enum devbuf_memory_e {
    DEVBUF_MEMORY_DEVICE = 0, /**< the device's own; never mappable on a Vulkan device */
    DEVBUF_MEMORY_PINNED,     /**< host memory that the device reads and writes directly */
    DEVBUF_MEMORY_UNIFIED,    /**< mappable, and local to the device where it has such memory */
    DEVBUF_MEMORY_MAX_ENUM = 0x7FFFFFFF
} devbuf_memory_t;

/** The order of elements in memory. */
typedef enum devbuf_order_e {
    DEVBUF_ROW_MAJOR = 0, /**< the last axis varies fastest */
    DEVBUF_COL_MAJOR,     /**< the first axis varies fastest */
    DEVBUF_ORDER_MAX_ENUM = 0x7FFFFFFF
} devbuf_order_t;

/** What the caller means to do with some elements, as a set of the bits below. */
typedef uint32_t devbuf_access_t;
enum {
    DEVBUF_READ = 1,
    DEVBUF_WRITE = 2,
    DEVBUF_READ_WRITE = 3, /**< what is not written keeps its value */
    DEVBUF_DISCARD = 4,    /**< with DEVBUF_WRITE: the old contents are not needed */
    DEVBUF_STRIDED = 8     /**< for devbuf_map(): the caller follows the strides */
};

/** How to make a buffer. DEVBUF_OPTIONS() makes one in C. */
typedef struct devbuf_options_s {
    size_t struct_size;
    devbuf_memory_t memory;
    devbuf_order_t order;
    const char *label; /**< copied; shown by devbuf_device_report() */
} devbuf_options_t;

/* ---- Making and releasing ---- */

/**
 * Makes a buffer of `len` uninitialised elements in the device's own memory.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: TOO_LARGE if the size overflows; OUT_OF_DEVICE_MEMORY, or on the host OUT_OF_HOST_MEMORY,
 * if it does not fit.
 */
DEVBUF_API devbuf_status_t devbuf_new(devbuf_device_t *device, devbuf_type_t type, size_t len,
                                      devbuf_t **out);

/**
 * Makes an uninitialised buffer of any shape. `options` may be NULL, and so may `shape` for rank 0,
 * which holds one element.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: as devbuf_new(); INVALID_ARGUMENT for a negative extent or a rank above DEVBUF_MAX_RANK.
 */
DEVBUF_API devbuf_status_t devbuf_new_nd(devbuf_device_t *device, devbuf_type_t type, size_t rank,
                                         const int64_t *shape, const devbuf_options_t *options,
                                         devbuf_t **out);

/**
 * Makes an uninitialised row-major buffer of `type` with the device, shape and memory kind of
 * `like`.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: as devbuf_new().
 */
DEVBUF_API devbuf_status_t devbuf_new_like(const devbuf_t *like, devbuf_type_t type,
                                           devbuf_t **out);

/**
 * Makes a buffer of `len` zeros.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: as devbuf_new().
 */
DEVBUF_API devbuf_status_t devbuf_zeros(devbuf_device_t *device, devbuf_type_t type, size_t len,
                                        devbuf_t **out);

/**
 * Makes a buffer of `len` ones.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: as devbuf_new().
 */
DEVBUF_API devbuf_status_t devbuf_ones(devbuf_device_t *device, devbuf_type_t type, size_t len,
                                       devbuf_t **out);

/**
 * Makes a buffer of `len` copies of `value`, cast to `type`.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: as devbuf_new(); NOT_REPRESENTABLE if an integer type cannot hold the value exactly.
 */
DEVBUF_API devbuf_status_t devbuf_full(devbuf_device_t *device, devbuf_type_t type, size_t len,
                                       const devbuf_scalar_t *value, devbuf_t **out);

/**
 * Makes a buffer that holds a copy of the `len` elements at `data`.
 *
 * Ownership: release `*out` with devbuf_release(). `data` may be reused on return.
 * Fails: as devbuf_new().
 */
DEVBUF_API devbuf_status_t devbuf_from_host(devbuf_device_t *device, devbuf_type_t type,
                                            const void *data, size_t len, devbuf_t **out);

/**
 * Makes a writable host buffer over the caller's memory, with no copy.
 *
 * Ownership: release `*out` with devbuf_release(). The memory is borrowed, and must outlive the
 * handle and its views.
 * Fails: MISALIGNED if `data` is not aligned for the type.
 */
DEVBUF_API devbuf_status_t devbuf_wrap(devbuf_type_t type, void *data, size_t len, devbuf_t **out);

/**
 * Makes a read-only host buffer over the caller's memory, with no copy.
 *
 * Ownership: release `*out` with devbuf_release(). The memory is borrowed, and must outlive the
 * handle, its views, and any devbuf_cow() of them that is still unwritten.
 * Fails: MISALIGNED if `data` is not aligned for the type.
 */
DEVBUF_API devbuf_status_t devbuf_wrap_const(devbuf_type_t type, const void *data, size_t len,
                                             devbuf_t **out);

/**
 * Makes a host buffer of any layout over the caller's memory, with no copy. `data` is the address
 * of element zero, and `strides` are in elements and signed; NULL means row-major. The handle is
 * writable if `access` has DEVBUF_WRITE and no two of its elements can overlap. Bytes between the
 * elements may be read and discarded, but never a page that holds no element.
 *
 * Ownership: release `*out` with devbuf_release(). The memory is borrowed. `release`, which may be
 * NULL, is called with `context` after the last use, and never if this call fails.
 * Fails: MISALIGNED if `data` is not aligned for the type.
 */
DEVBUF_API devbuf_status_t devbuf_wrap_strided(devbuf_type_t type, void *data, size_t rank,
                                               const int64_t *shape, const int64_t *strides,
                                               devbuf_access_t access,
                                               void (*release)(void *context), void *context,
                                               devbuf_t **out);

/**
 * Makes a host buffer of memory that the caller gives up, with no copy. Unlike wrapped memory it
 * cannot change unseen, so sharing it copies nothing. It is writable if `access` has DEVBUF_WRITE.
 *
 * Ownership: release `*out` with devbuf_release(). The memory is the library's alone. `release`,
 * which may be NULL, is called with `context` after the last use, and never if this call fails.
 * Fails: MISALIGNED if `data` is not aligned for the type.
 */
DEVBUF_API devbuf_status_t devbuf_adopt(devbuf_type_t type, void *data, size_t len,
                                        devbuf_access_t access, void (*release)(void *context),
                                        void *context, devbuf_t **out);

/**
 * Releases a handle and ends its mappings. NULL is fine.
 *
 * Ownership: the bytes last until every view, shared owner and queued operation is done with them.
 */
DEVBUF_API void devbuf_release(devbuf_t *b);

/* ---- Accessors ---- */

/**
 * The device that holds the buffer.
 *
 * Ownership: lent; devbuf_device_retain() it to keep it past the handle's release or move.
 */
DEVBUF_API devbuf_device_t *devbuf_device(const devbuf_t *b);

/** The type of the elements. */
DEVBUF_API devbuf_type_t devbuf_type(const devbuf_t *b);

/** The kind of memory that holds the elements. */
DEVBUF_API devbuf_memory_t devbuf_memory(const devbuf_t *b);

/** The number of elements: the product of the shape. */
DEVBUF_API size_t devbuf_len(const devbuf_t *b);

/** The number of elements times the size of one. */
DEVBUF_API size_t devbuf_bytes(const devbuf_t *b);

/** The number of axes. */
DEVBUF_API size_t devbuf_rank(const devbuf_t *b);

/**
 * The extent of each axis.
 *
 * Ownership: lent until the handle is released, moved, resized or made mutable.
 */
DEVBUF_API const int64_t *devbuf_shape(const devbuf_t *b);

/**
 * The step along each axis, in elements. It may be zero or negative.
 *
 * Ownership: lent until the handle is released, moved, resized or made mutable.
 */
DEVBUF_API const int64_t *devbuf_strides(const devbuf_t *b);

/** Whether the elements lie in that order with no gaps. */
DEVBUF_API bool devbuf_is_contiguous(const devbuf_t *b, devbuf_order_t order);

/** Whether elements can be written through this handle. */
DEVBUF_API bool devbuf_is_writable(const devbuf_t *b);

/** Whether the host can address the elements: a host, pinned or unified buffer. */
DEVBUF_API bool devbuf_is_mappable(const devbuf_t *b);

/** Whether a write through one handle could show in the other. False is certain; true is not. */
DEVBUF_API bool devbuf_may_alias(const devbuf_t *a, const devbuf_t *b);

/* ---- Sharing and copying ---- */

/**
 * Makes a read-only buffer that keeps the value that `src` has now. It shares the bytes until `src`
 * is written. It copies at once where `src` is only part of a writable buffer, is borrowed memory,
 * or is mapped for write; and while another thread writes it, of which the copy may hold a part.
 *
 * Ownership: `*out` is a new owner; release it with devbuf_release().
 */
DEVBUF_API devbuf_status_t devbuf_share(const devbuf_t *src, devbuf_t **out);

/**
 * Makes a writable buffer that starts with the value that `src` has now. Whichever side is written
 * first copies then. It copies at once where `src` is only part of a writable buffer, is borrowed
 * writable memory, or is mapped for write.
 *
 * Ownership: `*out` is a new owner; release it with devbuf_release(). If `src` borrows read-only
 * memory, so does `*out` until it is written.
 */
DEVBUF_API devbuf_status_t devbuf_cow(const devbuf_t *src, devbuf_t **out);

/**
 * Makes the handle writable now, copying only if its bytes are shared or are not the library's to
 * write. A handle that was read-only always parts from its former views.
 *
 * Ownership: earlier shape and stride pointers expire.
 * Fails: BUSY if the handle has to change while it is mapped.
 */
DEVBUF_API devbuf_status_t devbuf_make_mut(devbuf_t *b);

/** The number of owners of these bytes, this one included. Views are not counted. */
DEVBUF_API size_t devbuf_share_count(const devbuf_t *b);

/**
 * Makes a writable row-major copy on the same device, now.
 *
 * Ownership: release `*out` with devbuf_release().
 */
DEVBUF_API devbuf_status_t devbuf_clone(const devbuf_t *src, devbuf_t **out);

/**
 * Makes a writable buffer on `device`, which may be any, with the type, shape and value of `src`.
 *
 * Ownership: release `*out` with devbuf_release(). `src` stays as it is.
 * Waits: for work on `src`, if the elements leave a Vulkan device.
 */
DEVBUF_API devbuf_status_t devbuf_to_device(const devbuf_t *src, devbuf_device_t *device,
                                            devbuf_t **out);

/**
 * Turns `b` into a buffer of `type` on `device`, casting its elements, and parts it from its former
 * views. A read-only handle stays so. It does nothing if `b` has that type and device already.
 *
 * Ownership: the handle stays the caller's. Earlier shape and stride pointers expire.
 * Waits: for work on `b`, if the elements leave a Vulkan device.
 * Fails: BUSY if the handle is mapped.
 */
DEVBUF_API devbuf_status_t devbuf_move(devbuf_t *b, devbuf_device_t *device, devbuf_type_t type);

/**
 * Sets the extent of axis 0, keeping the elements that remain; new ones are uninitialised. Growth
 * is amortised, so appending takes constant time on average. A change parts `b` from its former
 * views.
 *
 * Ownership: the handle stays the caller's. Earlier shape and stride pointers expire.
 * Fails: RANK_MISMATCH for rank 0; BUSY if the handle is mapped.
 */
DEVBUF_API devbuf_status_t devbuf_resize(devbuf_t *b, size_t len);

/* ---- Reaching the elements from the host ---- */

/**
 * Copies all elements to `data`, in row-major order. `type` and `len` describe `data`.
 *
 * Waits: for queued work on these elements, and not for later work.
 * Fails: TYPE_MISMATCH or SHAPE_MISMATCH unless `type` and `len` are the buffer's.
 */
DEVBUF_API devbuf_status_t devbuf_read(const devbuf_t *b, devbuf_type_t type, void *data,
                                       size_t len);

/**
 * Sets all elements from `data`, in row-major order. `type` and `len` describe `data`.
 *
 * Ownership: `data` may be reused on return.
 * Fails: READ_ONLY; TYPE_MISMATCH or SHAPE_MISMATCH unless `type` and `len` are the buffer's.
 */
DEVBUF_API devbuf_status_t devbuf_write(devbuf_t *b, devbuf_type_t type, const void *data,
                                        size_t len);

/**
 * Reads one element, as a scalar of the buffer's type: `devbuf_get(b, DEVBUF_DIMS(7), &value)`.
 *
 * Waits: for queued work on that element.
 * Fails: RANK_MISMATCH unless there is one index for each axis; OUT_OF_RANGE for an index that is
 * negative or too large.
 */
DEVBUF_API devbuf_status_t devbuf_get(const devbuf_t *b, size_t rank, const int64_t *index,
                                      devbuf_scalar_t *out);

/**
 * Sets one element to `value`, cast to the buffer's type.
 *
 * Fails: as devbuf_get(); READ_ONLY; NOT_REPRESENTABLE if an integer buffer cannot hold the value
 * exactly.
 */
DEVBUF_API devbuf_status_t devbuf_set(devbuf_t *b, size_t rank, const int64_t *index,
                                      const devbuf_scalar_t *value);

/**
 * Gives the address of element zero. Mapping for read never copies; mapping for write first
 * unshares the bytes. Mappings nest. After any other call on these bytes, map again before
 * touching them.
 *
 * Ownership: `*data` is lent until its devbuf_unmap() or the handle's release.
 * Waits: for queued work on these bytes.
 * Fails: NOT_MAPPABLE; TYPE_MISMATCH unless `type` is the buffer's; READ_ONLY; LAYOUT if the handle
 * is not row-major contiguous and `access` lacks DEVBUF_STRIDED.
 */
DEVBUF_API devbuf_status_t devbuf_map(const devbuf_t *b, devbuf_type_t type, devbuf_access_t access,
                                      void **data);

/** Ends one mapping of `b`; `data` is the address that devbuf_map() gave. */
DEVBUF_API void devbuf_unmap(const devbuf_t *b, const void *data);

DEVBUF_END_DECLS_

#ifndef __cplusplus

/**
 * A pointer to buffer options with `struct_size` set, good for the enclosing block:
 * `DEVBUF_OPTIONS(.memory = DEVBUF_MEMORY_PINNED)`. C only.
 */
#define DEVBUF_OPTIONS(...)                                                                        \
    (&(devbuf_options_t){.struct_size = sizeof(devbuf_options_t), __VA_ARGS__})

/**
 * A count and an array, as two arguments: `DEVBUF_DIMS(2, 3)` is `2, (const int64_t[]){2, 3}`.
 * C only.
 */
#define DEVBUF_DIMS(...)                                                                           \
    (sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t)), ((const int64_t[]){__VA_ARGS__})

#if defined(__GNUC__)
static inline void devbuf_release_variable_(devbuf_t *const *devbuf_variable_) {
    devbuf_release(*devbuf_variable_);
}

/**
 * Releases a handle at the end of its scope: `DEVBUF_AUTO devbuf_t *b = NULL;`. Always initialise
 * the variable. C only, and not defined where the compiler has no cleanup attribute.
 */
#define DEVBUF_AUTO __attribute__((cleanup(devbuf_release_variable_), unused))
#endif

/** devbuf_from_host() with the type taken from the pointer. C only. */
#define DEVBUF_FROM_ARRAY(device, data, len, out)                                                  \
    devbuf_from_host((device), DEVBUF_TYPE_OF(*(data)), (data), (len), (out))

/** devbuf_read() with the type taken from the pointer. C only. */
#define DEVBUF_TO_ARRAY(b, data, len) devbuf_read((b), DEVBUF_TYPE_OF(*(data)), (data), (len))

/* A conditional between a pointer and a void pointer is a void pointer with the first's qualifiers.
 * The inner cast keeps the second from being a null pointer constant, to which that does not apply.
 */
#define DEVBUF_AS_VOID_POINTER_(data) DEVBUF_UNEVALUATED_(1 ? (data) : (void *)(char *)0)

/**
 * devbuf_wrap(), or for a pointer to const devbuf_wrap_const(), with the type taken from the
 * pointer. C only.
 */
#define DEVBUF_WRAP(data, len, out)                                                                \
    _Generic(DEVBUF_AS_VOID_POINTER_(data), void *: devbuf_wrap, const void *: devbuf_wrap_const)( \
        DEVBUF_TYPE_OF(*(data)), (data), (len), (out))

/* Stores by memcpy, since writing a typed pointer through a void ** breaks the aliasing rules. */
static inline devbuf_status_t devbuf_map_typed_(const devbuf_t *devbuf_b_,
                                                devbuf_type_t devbuf_type_,
                                                devbuf_access_t devbuf_access_, void *devbuf_out_) {
    void *devbuf_data_ = NULL;
    const devbuf_status_t devbuf_status_ =
        devbuf_map(devbuf_b_, devbuf_type_, devbuf_access_, devbuf_out_ ? &devbuf_data_ : NULL);
    if (devbuf_out_)
        memcpy(devbuf_out_, &devbuf_data_, sizeof devbuf_data_);
    return devbuf_status_;
}

/**
 * devbuf_map() with the type taken from the pointer, which may be to const:
 * `const float *p; DEVBUF_MAP(b, DEVBUF_READ, &p)`. C only.
 */
#define DEVBUF_MAP(b, access, data)                                                                \
    devbuf_map_typed_((b), DEVBUF_TYPE_OF(**(data)), (access), (data))

#endif

#endif
