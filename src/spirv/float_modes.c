#include "spirv/float_modes.h"

#include "base/error.h"
#include "base/heap.h"
#include "spirv/instruction.h"

#include <string.h>

typedef struct {
    SpvCapability capability;
    SpvExecutionMode mode;
    uint32_t widths;
} control_t;

enum { CAPABILITY_WORDS = 2, MODE_WORDS = 4, WIDTHS = 3, CONTROLS = 3 };

typedef struct {
    const uint32_t *begin, *end; /* the instructions of the original */
    uint32_t *next;              /* of the copy */
} editor_t;

static void append(editor_t *editor, const uint32_t *begin, const uint32_t *end) {
    memcpy(editor->next, begin, (size_t)(end - begin) * sizeof *begin);
    editor->next += end - begin;
}

static bool is_present(const editor_t *editor, const uint32_t *instruction) {
    for (const uint32_t *at = editor->begin; at < editor->end; at += length_of(at))
        if (*at == *instruction && memcmp(at, instruction, length_of(at) * sizeof *at) == 0)
            return true;
    return false;
}

static void append_unless_present(editor_t *editor, const uint32_t *instruction) {
    if (!is_present(editor, instruction))
        append(editor, instruction, instruction + length_of(instruction));
}

#define CAPABILITY(capability)                                                                     \
    ((const uint32_t[]){CAPABILITY_WORDS << SpvWordCountShift | SpvOpCapability, capability})
#define MODE(entry, mode, width)                                                                   \
    ((const uint32_t[]){MODE_WORDS << SpvWordCountShift | SpvOpExecutionMode, (entry)[2], mode,    \
                        width})

devbuf_status_t spirv_add_float_modes(const uint32_t *code, size_t *bytes, uint32_t widths,
                                      uint32_t exact, uint32_t **out) {
    const size_t room = *bytes + sizeof *code * CONTROLS * (CAPABILITY_WORDS + WIDTHS * MODE_WORDS);
    *out = heap_malloc(room);
    if (!*out)
        return FAIL_HOST_MEMORY(room);
    editor_t editor = {code + SPIRV_HEADER_WORDS, code + *bytes / sizeof *code, *out};
    const uint32_t *entry = editor.begin;
    while (opcode_of(entry) != SpvOpEntryPoint)
        entry += length_of(entry);
    const control_t controls[CONTROLS] = {
        {SpvCapabilitySignedZeroInfNanPreserve, SpvExecutionModeSignedZeroInfNanPreserve, widths},
        {SpvCapabilityRoundingModeRTE, SpvExecutionModeRoundingModeRTE, widths},
        {SpvCapabilityDenormPreserve, SpvExecutionModeDenormPreserve,
         is_present(&editor, CAPABILITY(SpvCapabilityFloat16)) ? exact : 0},
    };

    /* Capabilities open a module, and modes follow its entry points. */
    append(&editor, code, editor.begin);
    for (size_t i = 0; i < CONTROLS; i++)
        if (controls[i].widths != 0)
            append_unless_present(&editor, CAPABILITY(controls[i].capability));
    append(&editor, editor.begin, entry + length_of(entry));
    for (uint32_t width = 16; width <= 64; width *= 2)
        for (size_t i = 0; i < CONTROLS; i++)
            if (controls[i].widths & width)
                append_unless_present(&editor, MODE(entry, controls[i].mode, width));
    append(&editor, entry + length_of(entry), editor.end);
    *bytes = (size_t)(editor.next - *out) * sizeof *code;
    return DEVBUF_OK;
}
