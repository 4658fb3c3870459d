#include "base/types.h"

#define CHECK_NUMBER(enumerator, name, long_name, number, ...)                                     \
    _Static_assert(DEVBUF_##enumerator == (number) && TYPE_PLACE_##enumerator == (number),         \
                   "the list and the header must agree");
FOR_EACH_TYPE(CHECK_NUMBER)

const type_info_t type_infos[TYPE_END] = {TYPE_LIST(TYPE_INFO, )};
