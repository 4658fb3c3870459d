/**
 * @file
 * Exchange with DLPack and Halide, without a copy. Their structs are only named here, so this
 * header needs neither of theirs and can stand beside both.
 *
 * An export is a mapping, as by devbuf_map(), that lasts until the export is given back. It keeps
 * the elements alive, so the handle may be released first. An import is a host buffer over borrowed
 * memory, as by devbuf_wrap_strided().
 */
#ifndef DEVBUF_INTEROP_H
#define DEVBUF_INTEROP_H

#include "buffer.h"

DEVBUF_BEGIN_DECLS_

struct DLManagedTensor;
struct DLManagedTensorVersioned;
struct halide_buffer_t;

/**
 * Exports a host, pinned or unified buffer as a DLPack 1.0 tensor in CPU memory. A read-only handle
 * sets the tensor's read-only flag.
 *
 * Ownership: the consumer calls the tensor's deleter, once, from any thread.
 * Waits: for queued work on these bytes.
 * Fails: NOT_MAPPABLE.
 */
DEVBUF_API devbuf_status_t devbuf_to_dlpack(const devbuf_t *b,
                                            struct DLManagedTensorVersioned **out);

/**
 * Imports a DLPack 1.x tensor that the CPU can address. The buffer is writable unless the tensor
 * is flagged read-only or its elements may overlap.
 *
 * Ownership: release `*out` with devbuf_release(). The call consumes the tensor, even when it
 * fails: its deleter, if it has one, is called once, after the last use.
 * Fails: UNSUPPORTED for another major version, device or type; MISALIGNED.
 */
DEVBUF_API devbuf_status_t devbuf_from_dlpack(struct DLManagedTensorVersioned *tensor,
                                              devbuf_t **out);

/**
 * As devbuf_to_dlpack(), for consumers from before DLPack 1.0. That form has no read-only flag, so
 * a read-only handle gives a copy.
 *
 * Ownership: the consumer calls the tensor's deleter, once, from any thread.
 */
DEVBUF_API devbuf_status_t devbuf_to_dlpack_legacy(const devbuf_t *b, struct DLManagedTensor **out);

/**
 * As devbuf_from_dlpack(), for producers from before DLPack 1.0.
 *
 * Ownership: release `*out` with devbuf_release(). The call consumes the tensor, even when it
 * fails.
 */
DEVBUF_API devbuf_status_t devbuf_from_dlpack_legacy(struct DLManagedTensor *tensor,
                                                     devbuf_t **out);

/**
 * Exports a host, pinned or unified buffer to Halide. `dim[0]` is the last axis, the mins are the
 * origin, and the host side is marked dirty. A read-only handle gives a copy.
 *
 * Ownership: give `*out` back with devbuf_halide_release().
 * Waits: for queued work on these bytes.
 * Fails: NOT_MAPPABLE; UNSUPPORTED for a complex type; TOO_LARGE if a coordinate, an extent or a
 * stride passes 32 bits.
 */
DEVBUF_API devbuf_status_t devbuf_to_halide(const devbuf_t *b, struct halide_buffer_t **out);

/**
 * Ends an export made by devbuf_to_halide(). If a pipeline gave it a side on one of Halide's
 * devices, that side is copied back if dirty, and freed. NULL is fine.
 */
DEVBUF_API void devbuf_halide_release(struct halide_buffer_t *exported);

/**
 * Imports a Halide buffer: `dim[0]` becomes the last axis, and the mins become the origin. A dirty
 * device side is first copied to the host through the buffer's own device interface. The host side
 * is then marked dirty, since the new handle may write it.
 *
 * Ownership: release `*out` with devbuf_release(). The elements are borrowed and must outlive the
 * handle and its views; the struct need not.
 * Fails: UNSUPPORTED for a handle or vector type; NOT_MAPPABLE without host memory; BUSY if both
 * sides are dirty; DEVICE_LOST if Halide's copy fails; MISALIGNED.
 */
DEVBUF_API devbuf_status_t devbuf_from_halide(struct halide_buffer_t *buffer, devbuf_t **out);

DEVBUF_END_DECLS_

#endif
