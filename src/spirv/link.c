/* The body is copied word for word, so it may hold instructions that the library does not know. It
 * is the ids of the caller, which is the library's own module, that move out of its way. */
#include "spirv/link.h"

#include "base/error.h"
#include "base/heap.h"
#include "spirv/instruction.h"

#include <stdlib.h>
#include <string.h>

/* The parts of a module, in their order. */
typedef enum {
    PART_CAPABILITIES,
    PART_EXTENSIONS,
    PART_IMPORTS,
    PART_ENTRY, /* with the memory model before it, and its modes after it */
    PART_NAMES,
    PART_DECORATIONS,
    PART_GLOBALS,
    PART_FUNCTIONS,
    PART_COUNT
} part_t;

typedef struct {
    const uint32_t *starts[PART_COUNT + 1];
} module_t;

typedef struct {
    const spirv_interface_t *interface;
    module_t body, caller;
    uint32_t body_bound, next_id;
    uint32_t *ids;  /* what each of the caller's becomes: one of the body's, or one above those */
    uint32_t *next; /* where the joint module goes on */
} linker_t;

#define FOR_EACH_IN(module, part, at)                                                              \
    for (const uint32_t *(at) = (module).starts[part]; (at) < (module).starts[(part) + 1];         \
         (at) += length_of(at))

static part_t part_of(uint32_t opcode) {
    switch (opcode) {
    case SpvOpCapability: return PART_CAPABILITIES;
    case SpvOpExtension: return PART_EXTENSIONS;
    case SpvOpExtInstImport: return PART_IMPORTS;
    case SpvOpMemoryModel:
    case SpvOpEntryPoint:
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId: return PART_ENTRY;
    case SpvOpString:
    case SpvOpSource:
    case SpvOpSourceContinued:
    case SpvOpSourceExtension:
    case SpvOpName:
    case SpvOpMemberName:
    case SpvOpModuleProcessed: return PART_NAMES;
    case SpvOpDecorate:
    case SpvOpDecorateId:
    case SpvOpDecorateString:
    case SpvOpMemberDecorate:
    case SpvOpMemberDecorateString: return PART_DECORATIONS;
    case SpvOpFunction: return PART_FUNCTIONS;
    default: return PART_GLOBALS;
    }
}

/* Both modules are known to have a function. */
static module_t find_parts(const uint32_t *code, size_t word_count) {
    module_t module = {.starts[PART_COUNT] = code + word_count};
    const uint32_t *at = code + SPIRV_HEADER_WORDS;
    for (part_t part = 0; part < PART_COUNT; part++) {
        while (part_of(opcode_of(at)) < part)
            at += length_of(at);
        module.starts[part] = at;
    }
    return module;
}

/* ---- The caller's ids ---- */

static uint32_t moved_word(const linker_t *linker, const uint32_t *at, uint32_t place) {
    return is_literal(at, place) ? at[place] : linker->ids[at[place]];
}

static bool is_shared(const linker_t *linker, uint32_t id) {
    return linker->ids[id] < linker->body_bound;
}

/* Whether the two say the same from their third word on. */
static bool is_alike(const linker_t *linker, const uint32_t *callers, const uint32_t *bodys) {
    bool is_same = *callers == *bodys;
    for (uint32_t place = 2; place < length_of(callers) && is_same; place++)
        is_same = moved_word(linker, callers, place) == bodys[place];
    return is_same;
}

/* What a module may declare only once, or for only one variable. */
static bool is_unique(const uint32_t *at) {
    const uint32_t opcode = opcode_of(at);
    return (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypeMatrix) || opcode == SpvOpTypeFunction ||
           (opcode == SpvOpDecorate && at[2] == SpvDecorationBuiltIn &&
            at[3] != SpvBuiltInWorkgroupSize);
}

static void share_ids(linker_t *linker) {
    for (part_t part = PART_DECORATIONS; part <= PART_GLOBALS; part++) {
        FOR_EACH_IN(linker->caller, part, at) {
            if (!is_unique(at))
                continue;
            FOR_EACH_IN(linker->body, part, other) {
                if (is_alike(linker, at, other))
                    linker->ids[at[1]] = other[1];
            }
        }
    }
    FOR_EACH_IN(linker->caller, PART_FUNCTIONS, at) {
        if (opcode_of(at) == SpvOpCopyMemory)
            linker->ids[at[1]] = linker->interface->slots;
    }
}

/* ---- The joint module ---- */

static void put(linker_t *linker, const uint32_t *words, size_t count) {
    memcpy(linker->next, words, count * sizeof *words);
    linker->next += count;
}

/* The first of the body's with that opcode. */
static const uint32_t *find_in_body(const linker_t *linker, part_t part, uint32_t opcode) {
    FOR_EACH_IN(linker->body, part, at) {
        if (opcode_of(at) == opcode)
            return at;
    }
    return NULL;
}

static uint32_t first_listed(const uint32_t *entry_point) {
    const size_t room = (length_of(entry_point) - 3) * sizeof *entry_point;
    return 4 + (uint32_t)(strnlen((const char *)&entry_point[3], room) / sizeof *entry_point);
}

/* An entry point lists the global variables that it uses. */
static void put_entry_point(linker_t *linker, const uint32_t *at) {
    uint32_t *start = linker->next;
    put(linker, at, first_listed(at));
    for (uint32_t place = first_listed(at); place < length_of(at); place++)
        if (!is_shared(linker, at[place]))
            put(linker, &linker->ids[at[place]], 1);
    FOR_EACH_IN(linker->body, PART_GLOBALS, global) {
        if (opcode_of(global) == SpvOpVariable)
            put(linker, &global[2], 1);
    }
    start[0] = FIRST_WORD(SpvOpEntryPoint, linker->next - start);
    start[2] = linker->ids[at[2]];
}

static void put_callers(linker_t *linker, const uint32_t *at, uint32_t void_type) {
    const uint32_t opcode = opcode_of(at), subject = opcode == SpvOpDecorate ? 1 : result_place(at);
    if (opcode == SpvOpMemoryModel) { /* the caller's addressing, and the body's model */
        const uint32_t *own = find_in_body(linker, PART_ENTRY, opcode);
        put(linker, (const uint32_t[]){at[0], at[1], (own ? own : at)[2]}, 3);
    } else if (opcode == SpvOpEntryPoint) {
        put_entry_point(linker, at);
    } else if (opcode == SpvOpCopyMemory) {
        const uint32_t call[] = {FIRST_WORD(SpvOpFunctionCall, 4), void_type, linker->next_id++,
                                 linker->interface->function};
        put(linker, call, 4);
    } else if (!subject || !is_shared(linker, at[subject])) {
        put(linker, at, 1);
        for (uint32_t place = 1; place < length_of(at); place++)
            *linker->next++ = moved_word(linker, at, place);
    }
}

static bool gives_group_size(const uint32_t *at) {
    return *at == FIRST_WORD(SpvOpDecorate, 4) && at[2] == SpvDecorationBuiltIn &&
           at[3] == SpvBuiltInWorkgroupSize;
}

static void put_parts(linker_t *linker) {
    uint32_t void_type = 0;
    for (part_t part = 0; part < PART_COUNT; part++) {
        FOR_EACH_IN(linker->body, part, at) {
            if (part != PART_ENTRY && !gives_group_size(at))
                put(linker, at, length_of(at));
        }
        FOR_EACH_IN(linker->caller, part, at) {
            if (opcode_of(at) == SpvOpTypeVoid)
                void_type = linker->ids[at[1]];
            put_callers(linker, at, void_type);
        }
    }
}

devbuf_status_t spirv_link(uint32_t **code, size_t *bytes, const spirv_interface_t *body) {
    const uint32_t bound = (*code)[3], body_bound = body->words[3];
    /* A call is a word longer than its mark, and the body's variables are listed again. */
    const size_t room = 2 * (*bytes + body->word_count * sizeof(uint32_t));
    uint32_t *joint = heap_malloc(room + bound * sizeof(uint32_t));
    if (joint) {
        linker_t linker = {body,
                           find_parts(body->words, body->word_count),
                           find_parts(*code, *bytes / sizeof(uint32_t)),
                           body_bound,
                           body_bound + bound,
                           joint + room / sizeof(uint32_t),
                           joint};
        for (uint32_t id = 0; id < bound; id++)
            linker.ids[id] = body_bound + id;
        share_ids(&linker);
        put(&linker, *code, SPIRV_HEADER_WORDS);
        put_parts(&linker);
        joint[3] = linker.next_id;
        *bytes = (size_t)(linker.next - joint) * sizeof(uint32_t);
    }
    free(*code);
    *code = joint;
    return joint ? DEVBUF_OK : FAIL_HOST_MEMORY(room);
}
