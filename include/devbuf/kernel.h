/**
 * @file
 * The user's own compute shaders, as SPIR-V. A dispatch is queued, ordered and copied on write like
 * any built-in operation. docs/kernels.md is the manual.
 */
#ifndef DEVBUF_KERNEL_H
#define DEVBUF_KERNEL_H

#include "buffer.h"

DEVBUF_BEGIN_DECLS_

/** One entry point of a module, compiled for one device. Threads may dispatch it together. */
typedef struct devbuf_kernel_s devbuf_kernel_t;

/** How to make a kernel. DEVBUF_KERNEL_OPTIONS() makes one in C. */
typedef struct devbuf_kernel_options_s {
    size_t struct_size;    /**< sizeof(devbuf_kernel_options_t) */
    const char *entry;     /**< NULL: the module's only compute entry point */
    size_t constant_count; /**< the length of `constants` */
    /**
     * Specialisation constants, by id from 0. Each has the type that the module declares, though
     * any integer will do for an integer or bool that holds it. One of type 0 keeps its default.
     */
    const devbuf_scalar_t *constants;
} devbuf_kernel_options_t;

/** What an argument fills. Bindings and push constants are counted separately. */
typedef enum devbuf_arg_kind_e {
    DEVBUF_ARG_VALUE = 1, /**< the next push constant, a scalar of exactly its type */
    DEVBUF_ARG_BINDING,   /**< the next storage buffer binding of set 0 */
    DEVBUF_ARG_ADDRESS,   /**< the next push constant: a buffer reference, uint64_t or uvec2 */
    DEVBUF_ARG_BYTES,     /**< the next push constant, a vector or struct given as bytes */
    DEVBUF_ARG_KIND_MAX_ENUM = 0x7FFFFFFF
} devbuf_arg_kind_t;

/** One argument of a dispatch. Only the fields of its kind are read, and only during the call. */
typedef struct devbuf_arg_s {
    devbuf_arg_kind_t kind; /**< which of the other fields count */
    /**
     * BINDING and ADDRESS: what the shader does with the buffer. DEVBUF_DISCARD spares a shared
     * buffer its copy. With DEVBUF_STRIDED an address is that of element zero, in any layout.
     */
    devbuf_access_t access;
    const devbuf_t *buffer;       /**< BINDING and ADDRESS */
    const devbuf_scalar_t *value; /**< VALUE */
    const void *data;             /**< BYTES: laid out as the shader declares it */
    size_t bytes;                 /**< BYTES: the size of `data` */
} devbuf_arg_t;

/**
 * Compiles a compute shader, SPIR-V 1.0 to 1.5, for a Vulkan device; one with Vulkan 1.3 takes 1.6
 * too. `spirv` needs no alignment.
 * The module's structure, entry point, resources and capabilities are checked; beyond that it is
 * trusted, like native code.
 *
 * Ownership: `spirv` is not kept. Release `*out` with devbuf_kernel_release(); until then it keeps
 * its device alive.
 * Fails: BAD_KERNEL if the module is not SPIR-V, is cut short or has no such entry point;
 * UNSUPPORTED on the host, for a capability or limit that the device lacks, and for any resource
 * but push constants and the storage buffers of set 0; INVALID_ARGUMENT, TYPE_MISMATCH or
 * NOT_REPRESENTABLE for a constant that the module does not have, or not as that type.
 */
DEVBUF_API devbuf_status_t devbuf_kernel_new(devbuf_device_t *device, const void *spirv,
                                             size_t bytes, const devbuf_kernel_options_t *options,
                                             devbuf_kernel_t **out);

/**
 * devbuf_kernel_new() with the contents of a file.
 *
 * Ownership: release `*out` with devbuf_kernel_release().
 * Fails: IO if the file cannot be read; otherwise as devbuf_kernel_new().
 */
DEVBUF_API devbuf_status_t devbuf_kernel_load(devbuf_device_t *device, const char *path,
                                              const devbuf_kernel_options_t *options,
                                              devbuf_kernel_t **out);

/** Releases a kernel without waiting; its queued dispatches still run. NULL is fine. */
DEVBUF_API void devbuf_kernel_release(devbuf_kernel_t *kernel);

/** The threads of one group along x, y and z, after specialisation. Zeros for a NULL kernel. */
DEVBUF_API void devbuf_kernel_group_size(const devbuf_kernel_t *kernel, uint32_t size[3]);

/**
 * Queues a grid of groups; an empty grid does nothing. The arguments fill the module's bindings, by
 * rising number, and the members of its push-constant block, in order. Their declared access
 * decides ordering and copy-on-write. Arguments that overlap are passed as they are.
 *
 * Fails: INVALID_ARGUMENT for a wrong count or an empty binding; TYPE_MISMATCH for a wrong type or
 * size; READ_ONLY if the shader writes a buffer that is read-only or not declared DEVBUF_WRITE;
 * DEVICE_MISMATCH; LAYOUT unless each buffer is contiguous; MISALIGNED unless a binding starts at a
 * multiple of `binding_alignment`; TOO_LARGE beyond `max_binding_bytes` or `max_groups`.
 */
DEVBUF_API devbuf_status_t devbuf_kernel_dispatch(devbuf_kernel_t *kernel, uint32_t groups_x,
                                                  uint32_t groups_y, uint32_t groups_z,
                                                  size_t count, const devbuf_arg_t *args);

DEVBUF_END_DECLS_

#ifndef __cplusplus

/** A pointer to kernel options with `struct_size` set: `DEVBUF_KERNEL_OPTIONS(.entry = "sum")`. */
#define DEVBUF_KERNEL_OPTIONS(...)                                                                 \
    (&(devbuf_kernel_options_t){.struct_size = sizeof(devbuf_kernel_options_t), __VA_ARGS__})

/** A scalar argument, with the type of the C expression. C only. */
#define DEVBUF_VALUE(...)                                                                          \
    ((devbuf_arg_t){.kind = DEVBUF_ARG_VALUE, .value = DEVBUF_SCALAR(__VA_ARGS__)})

/** A buffer as a storage buffer binding. C only. */
#define DEVBUF_BINDING(b, how)                                                                     \
    ((devbuf_arg_t){.kind = DEVBUF_ARG_BINDING, .access = (how), .buffer = (b)})

/** A buffer as a device address, which takes a slice at any offset and of any size. C only. */
#define DEVBUF_ADDRESS(b, how)                                                                     \
    ((devbuf_arg_t){.kind = DEVBUF_ARG_ADDRESS, .access = (how), .buffer = (b)})

/** A vector, matrix, array or struct among the push constants. C only. */
#define DEVBUF_BYTES(pointer, size)                                                                \
    ((devbuf_arg_t){.kind = DEVBUF_ARG_BYTES, .data = (pointer), .bytes = (size)})

/** A count and an array of arguments, as two arguments. C only. */
#define DEVBUF_ARGS(...)                                                                           \
    (sizeof((const devbuf_arg_t[]){__VA_ARGS__}) / sizeof(devbuf_arg_t)),                          \
        ((const devbuf_arg_t[]){__VA_ARGS__})

#endif

#endif
