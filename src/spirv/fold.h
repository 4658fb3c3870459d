/* Arithmetic on what is known: 32-bit integers and bools. */
#ifndef DEVBUF_SPIRV_FOLD_H
#define DEVBUF_SPIRV_FOLD_H

#include "spirv/residue.h"

bool can_be_known(const residue_t *residue, uint32_t type);
/* The value of a pure instruction on the new module's ids. It is added only if that takes code. */
uint32_t fold(residue_t *residue, const uint32_t *at, uint16_t decoration);

#endif
