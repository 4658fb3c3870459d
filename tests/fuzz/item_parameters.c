/* Any text as the parameters of an item kernel: it is refused, or gives a list that fits. */
#include "glsl/parameters.h"

#include <stdlib.h>

static bool is_sound(const item_parameters_t *parameters) {
    for (size_t i = 0; i < parameters->count; i++) {
        const item_parameter_t *parameter = &parameters->list[i];
        const size_t length = strlen(parameter->name);
        if (length == 0 || length >= ITEM_NAME_BYTES || devbuf_type_size(parameter->type) == 0 ||
            parameter->place >=
                (parameter->access ? parameters->buffer_count : parameters->word_count))
            return false;
    }
    return parameters->anchor < parameters->count &&
           parameters->list[parameters->anchor].access & DEVBUF_WRITE &&
           (parameters->buffer_count + 1) * 8 + parameters->word_count * 4 <= 128;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    if (!text)
        return 0;
    memcpy(text, data, size);
    item_parameters_t parameters;
    if (glsl_parse_parameters(text, &parameters) == DEVBUF_OK && !is_sound(&parameters))
        abort();
    free(text);
    return 0;
}
