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
#include "layer.h"

DEVBUF_BEGIN_DECLS_

struct DLManagedTensor;
struct DLManagedTensorVersioned;
struct halide_buffer_t;

/**
 * Exports a host, pinned or unified buffer as a DLPack tensor in CPU memory: of version 1.0, or
 * 1.1 for an 8-bit float. A read-only handle sets the tensor's read-only flag.
 *
 * A shareable buffer gives a CUDA tensor instead. The export hands it to CUDA's default stream, as
 * devbuf_hand_to_cuda() does and with its failures, and the deleter takes it back from there.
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
 * Copies a DLPack 1.x tensor to a device. A CUDA tensor is copied on the GPU, in the order of
 * `stream`, as by devbuf_copy_from_cuda(); for a tensor that the CPU can address, `stream` is
 * ignored.
 *
 * Ownership: release `*out` with devbuf_release(). The call consumes the tensor, even when it
 * fails. Fails: as those two calls.
 */
DEVBUF_API devbuf_status_t devbuf_from_dlpack_to(struct DLManagedTensorVersioned *tensor,
                                                 devbuf_device_t *device, void *stream,
                                                 devbuf_t **out);

/**
 * As devbuf_to_dlpack(), for consumers from before DLPack 1.0. That form has no read-only flag, so
 * a read-only handle gives a copy, or READ_ONLY if it is shareable.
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
 * Halide 22 marks an element type differently from 14 to 21, and each refuses the other's mark. The
 * call suits the Halide whose header is included where it is made, and without one 14 to 21.
 *
 * Ownership: give `*out` back with devbuf_halide_release().
 * Waits: for queued work on these bytes.
 * Fails: NOT_MAPPABLE; UNSUPPORTED for a complex type or an 8-bit float; TOO_LARGE if a coordinate,
 * an extent or a stride passes 32 bits.
 */
DEVBUF_API devbuf_status_t devbuf_to_halide(const devbuf_t *b, struct halide_buffer_t **out);

/**
 * As devbuf_to_halide(), for pipelines that this major version of Halide compiled. It is for code
 * that does not include their header, such as another language's.
 *
 * Ownership: give `*out` back with devbuf_halide_release().
 * Fails: as devbuf_to_halide().
 */
DEVBUF_API devbuf_status_t devbuf_to_halide_version(const devbuf_t *b, unsigned major,
                                                    struct halide_buffer_t **out);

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

/* The version comes as text, taken at the call, so that Halide's header may be included after this
 * one. Where no header has defined the macro, the text is the macro's name. */
static inline devbuf_status_t devbuf_to_halide_quoted_(const char *devbuf_text_,
                                                       const devbuf_t *devbuf_b_,
                                                       struct halide_buffer_t **devbuf_out_) {
    unsigned devbuf_major_ = 0;
    for (; *devbuf_text_ >= '0' && *devbuf_text_ <= '9'; devbuf_text_++)
        devbuf_major_ = devbuf_major_ * 10 + (*devbuf_text_ & 0xF);
    devbuf_call_begin("devbuf_to_halide");
    const devbuf_status_t devbuf_status_ =
        devbuf_to_halide_version(devbuf_b_, devbuf_major_, devbuf_out_);
    devbuf_call_end();
    return devbuf_status_;
}

#define DEVBUF_QUOTE_VALUE_(macro) DEVBUF_QUOTE_(macro)
#define devbuf_to_halide(...)                                                                      \
    devbuf_to_halide_quoted_(DEVBUF_QUOTE_VALUE_(HALIDE_VERSION_MAJOR), __VA_ARGS__)

#endif
