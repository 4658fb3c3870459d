/* What the shader of formulas and its launcher agree on, beyond interface.h. Both C and GLSL. */
#ifndef DEVBUF_SHADERS_FORMULA_INTERFACE_H
#define DEVBUF_SHADERS_FORMULA_INTERFACE_H

/* A step is one of operations.h, or one of these. */
/* The only step of an item kernel's formula: the user's body, which gives all the outputs. A
 * guarded one might hang or fault on what lies beyond a row's ends, and is not run there. */
#define STEP_BODY 237
#define STEP_GUARDED_BODY 238
/* Only in a recipe: OP_DIV of f32 by a divisor that is the same along a row, as a product with its
 * reciprocal. */
#define STEP_SCALE_DOWN 239
#define STEP_CAST 240
/* Between f32 and a narrower float, beside arithmetic: a NaN may come out as any NaN. */
#define STEP_LOOSE_CAST 241
#define STEP_WHERE 242
/* The folds, which make one value of a whole row. Their second argument is the identity. */
#define STEP_ROW_SUM 243
#define STEP_ROW_MIN 244
#define STEP_ROW_MAX 245

/* Specialisation constants, by id. Those from 1 to 5 are the usual ones. */
#define CONSTANT_ROUNDS 0 /* of folds, each of which needs the one before */
#define CONSTANT_OUTPUTS 6
#define CONSTANT_SCALARS 7
#define CONSTANT_STEPS 8
#define CONSTANT_ANCHOR 9    /* the operand at whose alignment items start, if below OPERANDS */
#define CONSTANT_CHANNELS 10 /* an item has all of axis 1, which is this long; or 1 */
#define CONSTANT_DEPTH 11    /* the most vectors that an item has of one operand */
#define CONSTANT_TRAITS 12
#define CONSTANT_GROUP_THREADS 13
#define CONSTANT_ROW_THREADS 14 /* that share a row, in a fold */
#define CONSTANT_SUBGROUP 15    /* its size, or 1 to do without */

#define TRAIT_SHORT 1        /* every result is a float below 32 bits */
#define TRAIT_COPIES 2       /* whole vectors: of operand 1, or else the scalar parameter */
#define TRAIT_TABULATES 4    /* all results for operand 1, a byte, are worked out first */
#define TRAIT_HOLDS_ROW 8    /* a row's threads load all of it at once */
#define TRAIT_WHOLE_ITEMS 16 /* no item lies partly outside its row */
#define TRAIT_FILLS_ROW 32   /* nor wholly */
#define TRAIT_FLAT 64        /* the outputs are dense, and the whole loop counts as one row */
#define TRAIT_REGROUPS 128   /* threads exchange the output's interleaved vectors to store them */
#define TRAIT_STAGE 256      /* times the vectors that a box's stage has for each thread; or 0 */

/* In a flat loop: each lane finds its own element. Added to this is the first axis whose end no
 * item passes twice. */
#define MODE_WRAPPED 6
/* Where a dispatch has three dimensions, this many groups in a row take neighbouring items. */
#define TURN_GROUPS 16

/* With boxes, the axes and WORD_ITEMS count boxes, and a source's pitch is its loads for each
 * thread. From WORD_BOX on, each axis has the step between its boxes, and the start of the last. */
#define MOST_BOX_VECTORS 12 /* of the stage, for each thread */
#define VECTOR_ORDER 4      /* log2 of VECTOR_BYTES */
#define WORD_BOX(operands, rank, scalars) (WORD_AXIS(operands, rank) + 4 * (scalars))
/* Then come WORD_ROW_LENGTH vectors of tables, which count in bytes. They begin with these fields
 * for each operand. Each of the output's runs then has a word for each operand: its offset in the
 * output, and what it adds to each source's places on the stage. */
#define WORD_BOX_TABLES(operands, rank, scalars)                                                   \
    ((WORD_BOX(operands, rank, scalars) + 2 * (rank) + 3) / 4 * 4)
#define FIELD_SPAN 0  /* that is loaded or stored for each run, as a divisor */
#define FIELD_BYTES 2 /* of a run */
#define FIELD_DEALT 3 /* all that is loaded or computed */
#define FIELD_COUNT 8
/* Of the output: */
#define FIELD_RUNS 4    /* a vector for each, as a divisor */
#define FIELD_PITCH 6   /* vectors from one run to the next on the stage */
#define FIELD_OVERLAP 7 /* the positions that neighbouring boxes share along axis 0 */
/* Of a source, where two more tables start. */
/* In entries of two words: each run's offset in memory, and what turns the numbers of its vectors
 * there into slots of the stage. */
#define FIELD_OFFSETS 4
/* In vectors. For each position in a run of the output, its element's place, in 16 bits. */
#define FIELD_PLACES 5

/* The recipe has a word for each operand and each scalar, and then the words of each
 * formula_step_t. */
#define OPERAND_WORD(type, mode, pitch) ((type) | (mode) << 8 | (pitch) << 16)
#define SCALAR_WORD(type, parameter) ((type) | (parameter) << 8)
#define STEP_WORDS 4
#define STEP_PER_ROW                                                                               \
    0x80 /* there, joins the count of arguments of a step that is the same along a row */

#endif
