/* What the shaders and the code that launches them agree on. Both C and GLSL. */
#ifndef DEVBUF_SHADERS_INTERFACE_H
#define DEVBUF_SHADERS_INTERFACE_H

#define GROUP_THREADS 128 /* the most that every device allows */
#define VECTOR_BYTES 16   /* the widest load or store */
#define SECTOR_BYTES 32   /* the least that a GPU's memory moves */
#define MAX_OPERANDS 4

/* Specialisation constants, by id. */
#define CONSTANT_OPERATION 0
#define CONSTANT_OPERANDS 1
#define CONSTANT_RANK 2
#define CONSTANT_SPILLED 3 /* the push constants are only the address of the parameters */
#define CONSTANT_LANES 4   /* elements in a vector */
#define CONSTANT_UNROLL 5  /* vectors for each thread */
#define CONSTANT_TYPES 6   /* one for each operand */
#define CONSTANT_MODES 10  /* one for each operand */
#define CONSTANT_OWN 14    /* from here on, each shader's own */
#define CONSTANT_COUNT 16  /* that a launch gives */
/* The device converts f16 by the cast rules. */
#define CONSTANT_NATIVE_F16 16
#define CONSTANT_INT64 17 /* it has integers of 64 bits */

/* How an operand's elements lie along the innermost axis, and so how a vector of them is loaded. */
#define MODE_ALIGNED 0  /* dense, and each vector starts at a multiple of its size */
#define MODE_SHIFTED 1  /* dense, at any alignment */
#define MODE_REVERSED 2 /* dense, backwards */
#define MODE_REPEATED 3 /* one element for the whole row */
#define MODE_STRIDED 4  /* anything else */
#define MODE_COUNTED 5  /* no memory: the element is its own offset, as an i64 */

/* Parameters are 32-bit words: these, an address for each operand, then each axis, innermost first.
 * An axis is its count of items, the multiplier that divides by that, and each operand's stride. */
#define PUSH_WORDS 32 /* the most that every device allows */
#define WORD_SCALAR 0 /* four words, the value repeated to fill them */
#define WORD_ITEMS 4
#define WORD_ROW_LENGTH 5
#define WORD_ADDRESSES 6
#define WORD_AXIS(operands, axis) (WORD_ADDRESSES + 2 * (operands) + (axis) * (2 + (operands)))
#define MAX_WORDS (WORD_AXIS(MAX_OPERANDS, 32) + 8)

#endif
