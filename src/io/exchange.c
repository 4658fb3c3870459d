#include "io/exchange.h"

#include "base/error.h"
#include "base/types.h"

#include <devbuf/view.h>

foreign_type_t foreign_type_of(devbuf_type_t type) {
    static const uint8_t codes[] = {[CLASS_UNSIGNED] = CODE_UINT,
                                    [CLASS_SIGNED] = CODE_INT,
                                    [CLASS_FLOAT] = CODE_FLOAT,
                                    [CLASS_BOOL] = CODE_BOOL,
                                    [CLASS_COMPLEX] = CODE_COMPLEX};
    /* A class and a width mean IEEE 754. Other floats have a code each. */
    static const uint8_t own_codes[TYPE_END] = {[DEVBUF_BF16] = CODE_BFLOAT,
                                                [DEVBUF_F8_E4M3] = CODE_F8_E4M3,
                                                [DEVBUF_F8_E5M2] = CODE_F8_E5M2};
    return (foreign_type_t){own_codes[type] ? own_codes[type] : codes[type_class(type)],
                            (uint8_t)(8 * type_size(type)), 1};
}

devbuf_status_t foreign_type_decode(foreign_type_t foreign, type_encoding_t *encode,
                                    devbuf_type_t *type) {
    /* Halide leaves a scalar's lanes at 0 in places, and from version 22 everywhere. */
    if (foreign.lanes > 1)
        return FAIL(DEVBUF_ERR_UNSUPPORTED,
                    "the elements are vectors of %u lanes; make the lanes an axis",
                    (unsigned)foreign.lanes);
    for (*type = DEVBUF_U8; type_is_known(*type); (*type)++)
        if (encode(*type).code == foreign.code && encode(*type).bits == foreign.bits)
            return DEVBUF_OK;
    return FAIL(DEVBUF_ERR_UNSUPPORTED, "no type here has code %u and %u bits; convert it first",
                (unsigned)foreign.code, (unsigned)foreign.bits);
}

devbuf_status_t check_lendable(const devbuf_t *b) {
    REQUIRE(b);
    if (!devbuf_is_mappable(b))
        return FAIL(DEVBUF_ERR_NOT_MAPPABLE,
                    "the buffer is in device memory; copy it to the host with devbuf_to_device, or "
                    "allocate it as DEVBUF_MEMORY_PINNED or DEVBUF_MEMORY_UNIFIED");
    return DEVBUF_OK;
}

devbuf_status_t loan_begin(loan_t *loan, const devbuf_t *b, bool knows_read_only) {
    const devbuf_access_t access = devbuf_is_writable(b) ? DEVBUF_READ_WRITE : DEVBUF_READ;
    if (devbuf_is_writable(b) || knows_read_only)
        TRY(devbuf_view(b, access, &loan->handle));
    else
        TRY(devbuf_to_device(b, devbuf_host(), &loan->handle));
    const devbuf_status_t status =
        devbuf_map(loan->handle, devbuf_type(b), access | DEVBUF_STRIDED, &loan->data);
    if (status != DEVBUF_OK)
        devbuf_release(loan->handle);
    return status;
}
