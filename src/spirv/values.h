/* Runs the original's instructions, other than its control flow.
 *
 * A value is a list of *leaves*: the new module's id for each scalar in it. So taking vectors,
 * arrays and structs apart or putting them together leaves no code. Nor do a thread's own
 * variables, whose leaves are a stack of *cells*; a pointer to one has two leaves, the variable and
 * a cell. A variable that is indexed by no known value has to stay in memory, and finding one
 * starts the work over. */
#ifndef DEVBUF_SPIRV_VALUES_H
#define DEVBUF_SPIRV_VALUES_H

#include "spirv/residue.h"

/* Reads the module, and works out its constants. */
void read_globals(residue_t *residue);
void run_instruction(residue_t *residue, const uint32_t *at);
bool points_to_cells(const residue_t *residue, uint32_t id);

/* Gives an id room for `count` leaves, which the caller sets. */
uint32_t *define_leaves(residue_t *residue, uint32_t id, uint32_t count);
void set_leaves(residue_t *residue, uint32_t id, const uint32_t *leaves, uint32_t count);

#endif
