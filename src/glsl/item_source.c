#include "glsl/item_source.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "glsl/text.h"

#include <stdio.h>
#include <string.h>

/* The texts of these files, from the build. */
#include "convert_glsl.h"
#include "item_glsl.h"
#include "memory_glsl.h"
#include "type_list_h.h"
#include "types_glsl.h"

enum {
    WIDEST_ACCESS = 16,
    /* The bytes that a thread loads before it uses any; fewer leave the memory waiting. With the
     * limit on unrolling they also have each group move 8 KiB, which hides the cost of its start.
     */
    BYTES_IN_FLIGHT = 64,
    MOST_UNROLLED = 4,
};

item_share_t glsl_item_share(const item_parameters_t *parameters) {
    size_t widest = 1, loaded = 0;
    for (size_t i = 0; i < parameters->count; i++) {
        const item_parameter_t *parameter = &parameters->list[i];
        if (parameter->access)
            widest = MAX(widest, devbuf_type_size(parameter->type));
        if (parameter->access & DEVBUF_READ)
            loaded += devbuf_type_size(parameter->type);
    }
    const size_t lanes = WIDEST_ACCESS / widest;
    return (item_share_t){lanes,
                          MIN(divide_up(BYTES_IN_FLIGHT, MAX(lanes * loaded, 1)), MOST_UNROLLED)};
}

static const char *type_in_body(devbuf_type_t type) {
    static const char *const names[] = {
        [DEVBUF_U32] = "uint",     [DEVBUF_I32] = "int",     [DEVBUF_F32] = "float",
        [DEVBUF_U64] = "uint64_t", [DEVBUF_I64] = "int64_t", [DEVBUF_F64] = "double",
        [DEVBUF_BOOL] = "bool",    [DEVBUF_C64] = "vec2",    [DEVBUF_C128] = "dvec2"};
    return names[glsl_computed_type(type)];
}

/* The user's text comes first, where no name of the template can clash with it, and under its own
 * line numbers. A brace that it leaves open is an error at the function that follows on its last
 * line. */
static void print_body(FILE *file, const item_parameters_t *parameters, const char *body) {
    fputs("#line 1 \"params\"\nvoid devbuf_body(", file);
    for (size_t i = 0; i < parameters->count; i++) {
        const item_parameter_t *parameter = &parameters->list[i];
        fprintf(file, "%s%s %s %s", i ? ", " : "",
                parameter->access & DEVBUF_WRITE ? "inout" : "const", type_in_body(parameter->type),
                parameter->name);
    }
    size_t lines = 1;
    for (const char *at = body; *at; at++)
        lines += at[0] == '\n' && at[1];
    fprintf(file, ") {\n#line 1 \"body\"\n%s\n\n#line %zu \"body\"\n} void devbuf_end() {}\n", body,
            lines);
}

/* A macro of the body would otherwise rewrite the template, wherever that has the same name. */
static void undefine_macros(FILE *file, const char *body) {
    for (const char *at = body; *at; at++) {
        const char *name = glsl_directive(at, "define");
        const int length = name ? (int)strspn(name, NAME_CHARACTERS) : 0;
        if (length > 0 && strspn(name, DIGITS) == 0)
            fprintf(file, "#undef %.*s\n", length, name);
    }
}

static void print_buffers(FILE *file, const item_parameters_t *parameters) {
    fputs("#define FOR_EACH_BUFFER(X)", file);
    for (size_t i = 0; i < parameters->count; i++) {
        const item_parameter_t *buffer = &parameters->list[i];
        if (buffer->access)
            fprintf(file, " X(%zu, %zu, %s, %s)", buffer->place, devbuf_type_size(buffer->type),
                    buffer->access & DEVBUF_READ ? "true" : "false",
                    buffer->access & DEVBUF_WRITE ? "true" : "false");
    }
    const item_parameter_t *anchor = &parameters->list[parameters->anchor];
    const item_share_t share = glsl_item_share(parameters);
    fprintf(file,
            "\n#define BUFFERS %zu\n#define WORDS %zu\n"
            "#define ANCHOR_ADDRESS address%zu\n#define ANCHOR_SIZE %zu\n"
            "#define THREADS %d\n#define LANES %zu\n#define UNROLL %zu\n",
            parameters->buffer_count, parameters->word_count, anchor->place,
            devbuf_type_size(anchor->type), ITEM_THREADS, share.lanes, share.unroll);
}

static void print_call(FILE *file, const item_parameters_t *parameters) {
    fputs("#define CALL_BODY", file);
    for (size_t i = 0; i < parameters->count; i++) {
        const item_parameter_t *parameter = &parameters->list[i];
        fprintf(file, " %s v%zu = ", type_in_body(parameter->type), i);
        if (parameter->access)
            fprintf(file, "from_%s(element[%zu]);", devbuf_type_name(parameter->type),
                    parameter->place);
        else
            fprintf(file, "from_%s(value_at(%zu));",
                    devbuf_type_name(glsl_computed_type(parameter->type)), parameter->place);
    }
    for (size_t i = 0; i < parameters->count; i++)
        fprintf(file, "%sv%zu", i ? ", " : " devbuf_body(", i);
    fputs(");", file);
    for (size_t i = 0; i < parameters->count; i++)
        if (parameters->list[i].access & DEVBUF_WRITE)
            fprintf(file, " element[%zu] = to_%s(v%zu);", parameters->list[i].place,
                    devbuf_type_name(parameters->list[i].type), i);
    fputs("\n", file);
}

static bool has_8_bit_float(const item_parameters_t *parameters) {
    for (size_t i = 0; i < parameters->count; i++)
        if (devbuf_type_size(parameters->list[i].type) == 1 &&
            glsl_computed_type(parameters->list[i].type) == DEVBUF_F32)
            return true;
    return false;
}

/* What a file includes has been printed before it. */
static void print_text(FILE *file, const void *embedded) {
    for (const char *line = embedded; *line;) {
        const size_t length = strcspn(line, "\n");
        if (!glsl_directive(line, "include"))
            fprintf(file, "%.*s\n", (int)length, line);
        line += length + (line[length] == '\n');
    }
}

devbuf_status_t glsl_item_source(const item_parameters_t *parameters, const char *body,
                                 char **source) {
    static const char *const extensions[] = {
        "GOOGLE_cpp_style_line_directive",
        "EXT_buffer_reference",
        "EXT_buffer_reference_uvec2",
        "EXT_control_flow_attributes",
        "EXT_shader_8bit_storage",
        "EXT_shader_16bit_storage",
        "EXT_shader_explicit_arithmetic_types_int64",
    };
    size_t length = 0;
    FILE *file = open_memstream(source, &length);
    if (!file)
        return FAIL_HOST_MEMORY(strlen(body) + item_glsl_bytes);
    fputs("#version 450\n", file);
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        fprintf(file, "#extension GL_%s : require\n", extensions[i]);
    print_body(file, parameters, body);
    undefine_macros(file, body);
    fputs("#line 1 \"item kernel\"\n", file);
    print_buffers(file, parameters);
    print_call(file, parameters);
    if (has_8_bit_float(parameters)) { /* only then, as they take time to compile */
        print_text(file, type_list_h);
        print_text(file, types_glsl);
        print_text(file, convert_glsl);
    }
    print_text(file, memory_glsl);
    print_text(file, item_glsl);
    const bool has_failed = ferror(file);
    return fclose(file) != 0 || has_failed || !*source
               ? FAIL_HOST_MEMORY(strlen(body) + item_glsl_bytes)
               : DEVBUF_OK;
}
