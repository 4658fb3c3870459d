#include "spirv/index.h"

#include "base/error.h"
#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_BOUND = 0x3FFFFF }; /* one of the specification's universal limits */

static devbuf_status_t copy_words(spirv_interface_t *interface, const void *spirv, size_t bytes) {
    uint32_t magic = 0;
    if (bytes >= sizeof magic)
        memcpy(&magic, spirv, sizeof magic);
    if (magic != SpvMagicNumber && magic != __builtin_bswap32(SpvMagicNumber))
        return FAIL(DEVBUF_ERR_BAD_KERNEL,
                    "the %zu bytes are not SPIR-V, which starts with 0x%08x; compile GLSL with "
                    "glslc, or give it to devbuf_glsl_kernel",
                    bytes, SpvMagicNumber);
    if (bytes % sizeof(uint32_t) != 0 || bytes < SPIRV_HEADER_WORDS * sizeof(uint32_t))
        return FAIL(DEVBUF_ERR_BAD_KERNEL,
                    "the module is truncated: %zu bytes are not a header and whole words", bytes);
    if (bytes > INT32_MAX)
        return FAIL(DEVBUF_ERR_TOO_LARGE, "a module of %zu bytes is above the limit of 2 GiB",
                    bytes);
    interface->words = heap_malloc(bytes);
    if (!interface->words)
        return FAIL_HOST_MEMORY(bytes);
    memcpy(interface->words, spirv, bytes);
    interface->word_count = bytes / sizeof(uint32_t);
    for (size_t i = 0; magic != SpvMagicNumber && i < interface->word_count; i++)
        interface->words[i] = __builtin_bswap32(interface->words[i]);
    return DEVBUF_OK;
}

static devbuf_status_t check_header(const uint32_t *words) {
    const uint32_t version = words[1], bound = words[3];
    if (version >> 16 != 1 || (version & 0xFF) != 0 || bound == 0 || bound > LARGEST_BOUND)
        return FAIL(DEVBUF_ERR_BAD_KERNEL,
                    "the module's header is damaged: version 0x%08x, ids below %u", version, bound);
    return DEVBUF_OK;
}

static devbuf_status_t check_instructions(const spirv_index_t *index) {
    bool has_model = false, has_function = false, is_in_function = false;
    FOR_EACH_INSTRUCTION(index, at) {
        const uint32_t length = spirv_length(index, at);
        if (length > index->interface->word_count - at)
            return FAIL(DEVBUF_ERR_BAD_KERNEL,
                        "the module is truncated: the instruction at word %u passes its end", at);
        const uint32_t opcode = spirv_opcode(index, at);
        if (length == 0 || opcode == (is_in_function ? SpvOpFunction : SpvOpFunctionEnd))
            return FAIL(DEVBUF_ERR_BAD_KERNEL, "the module is damaged at word %u", at);
        if (opcode == SpvOpFunction || opcode == SpvOpFunctionEnd)
            is_in_function = opcode == SpvOpFunction;
        has_function |= is_in_function;
        has_model |= opcode == SpvOpMemoryModel;
    }
    if (is_in_function || !has_function)
        return FAIL(DEVBUF_ERR_BAD_KERNEL, "the module is truncated: it ends %s",
                    is_in_function ? "within a function" : "before any function");
    if (!has_model)
        return FAIL(DEVBUF_ERR_BAD_KERNEL, "the module declares no memory model");
    return DEVBUF_OK;
}

static devbuf_status_t link_notes(spirv_index_t *index) {
    FOR_EACH_INSTRUCTION(index, at) {
        const uint32_t opcode = spirv_opcode(index, at);
        if (opcode != SpvOpName && opcode != SpvOpMemberName && opcode != SpvOpDecorate &&
            opcode != SpvOpMemberDecorate)
            continue;
        spirv_id_t *target = spirv_operand(index, at, 1);
        if (target == index->ids)
            return FAIL(DEVBUF_ERR_BAD_KERNEL, "the module is damaged: word %u is no id", at + 1);
        index->earlier_notes[at] = target->notes;
        target->notes = at;
    }
    return DEVBUF_OK;
}

devbuf_status_t spirv_index(spirv_index_t *index, const void *spirv, size_t bytes) {
    TRY(copy_words(index->interface, spirv, bytes));
    TRY(check_header(index->interface->words));
    TRY(check_instructions(index));
    index->bound = index->interface->words[3];
    index->ids = heap_calloc(index->bound, sizeof *index->ids);
    index->earlier_notes = heap_malloc(bytes);
    if (!index->ids || !index->earlier_notes)
        return FAIL_HOST_MEMORY(index->bound * sizeof *index->ids + bytes);
    return link_notes(index);
}

const char *spirv_string(const spirv_index_t *index, uint32_t at, uint32_t number) {
    const uint32_t length = spirv_length(index, at);
    if (number >= length)
        return "";
    const char *string = (const char *)&index->interface->words[at + number];
    return memchr(string, '\0', (length - number) * sizeof(uint32_t)) ? string : "";
}

/* The first note from `at` back with that opcode or, for a member, with the one after it. */
static uint32_t find_note(const spirv_index_t *index, uint32_t at, uint32_t opcode,
                          uint32_t member) {
    for (; at; at = index->earlier_notes[at])
        if (member == WHOLE_ID
                ? spirv_opcode(index, at) == opcode
                : spirv_opcode(index, at) == opcode + 1 && spirv_word(index, at, 2) == member)
            break;
    return at;
}

const char *spirv_name(const spirv_index_t *index, const spirv_id_t *id, uint32_t member) {
    return spirv_string(index, find_note(index, id->notes, SpvOpName, member),
                        member == WHOLE_ID ? 2 : 3);
}

bool spirv_decoration(const spirv_index_t *index, const spirv_id_t *id, uint32_t member,
                      uint32_t decoration, uint32_t *value) {
    const uint32_t first = member == WHOLE_ID ? 2 : 3;
    uint32_t at = find_note(index, id->notes, SpvOpDecorate, member);
    while (at && spirv_word(index, at, first) != decoration)
        at = find_note(index, index->earlier_notes[at], SpvOpDecorate, member);
    if (at && value)
        *value = spirv_word(index, at, first + 1);
    return at != 0;
}
