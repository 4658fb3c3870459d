/* What reduce.comp and the code that launches it agree on, beyond interface.h. Both C and GLSL. */
#ifndef DEVBUF_SHADERS_REDUCE_INTERFACE_H
#define DEVBUF_SHADERS_REDUCE_INTERFACE_H

/* The loop's axes are two sets, the kept and the reduced ones. The set that comes first has the
 * source's smallest stride, and holds the lanes. */
#define CONSTANT_FIRST_SET_RANK CONSTANT_MODES

/* In the variant of arrays.glsl. */
#define FLAG_KEPT_FIRST 1u
#define FLAG_READS_PARTIALS 2u /* the source holds an earlier pass's accumulators */
#define FLAG_WRITES_PARTIALS 4u
#define FLAG_SEARCHES 8u /* positions rise with the items */
/* Times the rank of the crossing of reduce_plan.h, whose axes lead the kept ones. */
#define FLAG_CROSSED_AXIS 16u

/* Operand 0 is the result, 1 the source, and 2 the centre or the position. The fourth type is that
 * of the elements being reduced, and its mode the bytes in an accumulator. */
#define REDUCE_OPERANDS 3
#define CONSTANT_ALIGNMENT (CONSTANT_MODES + 1) /* the bytes to which every item is aligned */
#define CONSTANT_ELEMENT_TYPE (CONSTANT_TYPES + 3)
#define CONSTANT_TOTAL_BYTES (CONSTANT_MODES + 3)

/* Words after the axes. WORD_ITEMS counts the kept items, leaving out the crossed axes. */
#define EXTRA_REDUCED_ITEMS 0
#define EXTRA_TILES 1        /* groups that share a slice of the reduced items */
#define EXTRA_ORDERS 2       /* a byte for each of those below */
#define EXTRA_SLICE_ITEMS 3  /* a multiple of the team times the unrolling */
#define EXTRA_SLICE_STRIDE 4 /* bytes between the slices' partials */
#define EXTRA_WORDS 5

/* The bits at which the log2 of these numbers of reduce_plan.h start. */
#define ORDER_OF_TEAM 0
#define ORDER_OF_SPACING 8
#define ORDER_OF_STRIP 16
#define ORDER_OF_BURST 24

#endif
