/**
 * @file
 * Matrix products and einsum, computed where the buffers live.
 *
 * Operands may have different types, which promote: integers below 32 bits and bool give i32, and
 * 8-bit floats give f32. Floats below 32 bits accumulate in f32, f32 is never computed in less, and
 * integers wrap. A result repeats bit for bit on one device. docs/products.md has the rules in
 * full.
 */
#ifndef DEVBUF_PRODUCTS_H
#define DEVBUF_PRODUCTS_H

#include "buffer.h"

DEVBUF_BEGIN_DECLS_

/**
 * Multiplies the matrices in the last two axes of `a` and `b`, as NumPy's matmul does. The axes
 * before those broadcast. An operand of rank 1 is a row on the left and a column on the right, and
 * the result lacks that axis.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: RANK_MISMATCH for rank 0; SHAPE_MISMATCH; DEVICE_MISMATCH; TYPE_MISMATCH for u64 with a
 * signed integer; UNSUPPORTED for f64 or c128 where devbuf_device_computes() denies them;
 * TOO_LARGE.
 */
DEVBUF_API devbuf_status_t devbuf_matmul(const devbuf_t *a, const devbuf_t *b, devbuf_t **out);

/**
 * Writes the product to `dst`, which may overlap `a` and `b`. It may have any type of the result's
 * kind (integer, float or complex), and the sums are rounded to that once.
 *
 * Fails: as devbuf_matmul(); READ_ONLY; TYPE_MISMATCH for another kind; SHAPE_MISMATCH unless `dst`
 * has the result's shape.
 */
DEVBUF_API devbuf_status_t devbuf_matmul_into(devbuf_t *dst, const devbuf_t *a, const devbuf_t *b);

/**
 * Computes `dst = alpha a b + beta c`, by the rules of devbuf_matmul_into(). A NULL scalar is 1.
 * `c` may be NULL, a bias that broadcasts to `dst`, or `dst` itself. It is not read where beta is
 * 0, nor are `a` and `b` where alpha is 0.
 *
 * Fails: as devbuf_matmul_into(); TYPE_MISMATCH if `c` is of a higher kind than the product;
 * NOT_REPRESENTABLE for a scalar that is no value of an integer product's type, or has an imaginary
 * part that a real product lacks.
 */
DEVBUF_API devbuf_status_t devbuf_gemm(devbuf_t *dst, const devbuf_scalar_t *alpha,
                                       const devbuf_t *a, const devbuf_t *b,
                                       const devbuf_scalar_t *beta, const devbuf_t *c);

/**
 * Sums products of `count` operands in NumPy's notation, such as "bij,bjk->bik". Labels are
 * letters, a label that repeats in one operand takes its diagonal, "..." stands for axes that
 * broadcast, and so does an extent of 1. Without "->" the result has the axes of "...", and then
 * the labels that occur once, in ASCII order.
 *
 * The cheapest pair is contracted first, and only the final result is rounded to a narrow type. A
 * single operand of which nothing is summed keeps its type. The result is new and row-major.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: as devbuf_matmul(); INVALID_ARGUMENT for malformed subscripts, or those of another number
 * of operands; RANK_MISMATCH where an operand has too few or too many labels.
 */
DEVBUF_API devbuf_status_t devbuf_einsum(const char *subscripts, size_t count,
                                         const devbuf_t *const *operands, devbuf_t **out);

/** Writes to `dst` what devbuf_einsum() would give, by the rules of devbuf_matmul_into(). */
DEVBUF_API devbuf_status_t devbuf_einsum_into(devbuf_t *dst, const char *subscripts, size_t count,
                                              const devbuf_t *const *operands);

DEVBUF_END_DECLS_

#endif
