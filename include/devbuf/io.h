/**
 * @file
 * Buffers as files, as bytes and as text.
 *
 * Every call takes any view, on any device. Elements travel in pieces, so a buffer on a GPU may be
 * far larger than the host's memory. Nothing depends on the locale.
 */
#ifndef DEVBUF_IO_H
#define DEVBUF_IO_H

#include "buffer.h"

DEVBUF_BEGIN_DECLS_

/** How to write a buffer. Reading recognises the format by itself. */
typedef enum devbuf_format_e {
    DEVBUF_FORMAT_NPY = 0,      /**< NumPy's .npy: any type and shape; bf16 is stored as `<V2` */
    DEVBUF_FORMAT_KRNL_JSON,    /**< krnl's JSON: rank 1, and no bool, complex or 8-bit float */
    DEVBUF_FORMAT_KRNL_BINCODE, /**< the same triple, as bincode */
    DEVBUF_FORMAT_MAX_ENUM = 0x7FFFFFFF
} devbuf_format_t;

/**
 * Writes `b` to the file at `path`, which is replaced whole or not at all. It follows symbolic
 * links, and keeps an existing file's owner, permissions, access control list and extended
 * attributes. A pipe or a device is written directly.
 *
 * Waits: for queued work on these elements, and until the file and its name are on the disk.
 * Fails: UNSUPPORTED if the format cannot hold the type or the rank; IO.
 */
DEVBUF_API devbuf_status_t devbuf_save(const devbuf_t *b, const char *path, devbuf_format_t format);

/**
 * Reads the file or pipe at `path` into a new buffer on `device`. The format is told by the
 * content, not the name. A .npy in Fortran order gives a column-major buffer.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: IO; BAD_FORMAT, with the cause and the byte offset, for a damaged or unknown file;
 * UNSUPPORTED for safetensors or a .npz, which archive.h reads, for GGUF, and for an array of
 * objects, strings, dates or records; TOO_LARGE if the shape overflows.
 */
DEVBUF_API devbuf_status_t devbuf_load(devbuf_device_t *device, const char *path, devbuf_t **out);

/**
 * Gives the bytes that devbuf_save() would write, as a u8 buffer on the host.
 *
 * Ownership: release `*bytes` with devbuf_release().
 * Waits: for queued work on these elements.
 * Fails: UNSUPPORTED if the format cannot hold the type or the rank.
 */
DEVBUF_API devbuf_status_t devbuf_serialize(const devbuf_t *b, devbuf_format_t format,
                                            devbuf_t **bytes);

/**
 * Does what devbuf_load() does, for a file's contents in memory at any alignment.
 *
 * Ownership: release `*out` with devbuf_release(). `data` may be reused on return.
 * Fails: as devbuf_load().
 */
DEVBUF_API devbuf_status_t devbuf_deserialize(devbuf_device_t *device, const void *data,
                                              size_t bytes, devbuf_t **out);

/**
 * Prints a line with the type, shape and device, and then the values as NumPy lays them out. Above
 * 1,000 elements, only the first and last three along each axis are fetched and shown.
 *
 * Waits: for queued work on the elements that it shows.
 * Fails: IO if the stream refuses the text.
 */
DEVBUF_API devbuf_status_t devbuf_print(const devbuf_t *b, FILE *file);

DEVBUF_END_DECLS_

#endif
