/* Works out all of a built-in module that its constants decide, so that the driver gets only the
 * code that will run. That makes it compile several times as fast, and lets one module hold code
 * for features that the device lacks.
 *
 * What is left is one function. Known are the specialisation constants, the words of the module's
 * recipe, which is its only storage buffer, and the 32-bit integers and bools that follow from
 * those, through calls and variables too. A branch on one goes, and a loop marked for unrolling is
 * unrolled. Then the instructions, types and capabilities go that nothing needs any more.
 *
 * The module is trusted. It comes from glslang, with its variables turned into values and nothing
 * inlined. docs/extending.md has the rules for its source. */
#ifndef DEVBUF_SPIRV_SPECIALISE_H
#define DEVBUF_SPIRV_SPECIALISE_H

#include <devbuf/status.h>

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint32_t *constants; /* by id */
    const uint32_t *recipe;
    size_t recipe_words;
} spirv_knowledge_t;

/* `bytes` is the size of `code`, and then of `out`, which the caller frees. */
devbuf_status_t spirv_specialise(const uint32_t *code, size_t *bytes,
                                 const spirv_knowledge_t *knowledge, uint32_t **out);

#endif
