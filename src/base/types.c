#include "base/types.h"

#define TYPE_INFO(enumerator, name, long_name, size, type_class, precision, exponent_bits)         \
    [DEVBUF_##enumerator] = {#name, #long_name, CLASS_##type_class, size, precision, exponent_bits},

const type_info_t type_infos[TYPE_END] = {FOR_EACH_TYPE(TYPE_INFO)};
