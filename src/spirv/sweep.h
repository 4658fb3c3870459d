/* Writes the new module, without the values, types, variables and capabilities that nothing needs.
 */
#ifndef DEVBUF_SPIRV_SWEEP_H
#define DEVBUF_SPIRV_SWEEP_H

#include "spirv/residue.h"

/* The records begin within the block of `first_label`. */
words_t residue_sweep(residue_t *residue, uint32_t first_label);

#endif
