#include "backend/order.h"

#include "base/convert.h"

order_t order_of(devbuf_type_t type, bool descending) {
    const type_info_t *info = &type_infos[type];
    const uint64_t mask = UINT64_MAX >> (64 - 8 * info->size), top = mask - (mask >> 1);
    order_t order = {
        .size = info->size, .mask = mask, .highest = mask, .flip = descending ? mask : 0};
    if (info->type_class == CLASS_BOOL)
        order.highest = 0;
    if (info->type_class == CLASS_SIGNED)
        order.sign = top;
    if (info->type_class == CLASS_FLOAT) {
        order.sign = order.float_sign = top;
        order.highest = top - (info->has_infinity ? top >> info->exponent_bits : 2);
    }
    return order;
}

static devbuf_scalar_t scalar_of_bits(devbuf_type_t type, uint64_t bits) {
    devbuf_scalar_t scalar = {.type = type, .value.c128 = {0, 0}};
    store_bits(&scalar.value, 0, type_size(type), bits);
    return scalar;
}

devbuf_scalar_t type_extreme(devbuf_type_t type, bool is_highest) {
    const order_t order = order_of(type, false);
    if (type == DEVBUF_BOOL)
        return scalar_of_bits(type, is_highest);
    if (order.float_sign)
        return scalar_of_bits(type, is_highest ? order.highest : order.highest | order.sign);
    return scalar_of_bits(type, is_highest ? ~order.sign : order.sign);
}

long double scalar_number(const devbuf_scalar_t *scalar) {
    switch (type_class(scalar->type)) {
    case CLASS_SIGNED: return (long double)scalar_convert(scalar, DEVBUF_I64).value.i64;
    case CLASS_UNSIGNED: return (long double)scalar_convert(scalar, DEVBUF_U64).value.u64;
    default: return (long double)scalar_convert(scalar, DEVBUF_F64).value.f64;
    }
}

bool round_to_type(double x, devbuf_type_t type, bool upwards, devbuf_scalar_t *out) {
    const long double wanted = (long double)x, ahead = upwards ? 1 : -1;
    const devbuf_scalar_t last = type_extreme(type, upwards);
    *out = type_extreme(type, !upwards);
    if (ahead * scalar_number(out) >= ahead * wanted)
        return true;
    if (ahead * scalar_number(&last) < ahead * wanted)
        return false;
    *out = scalar_convert(DEVBUF_SCALAR(x), type);
    if (ahead * scalar_number(out) >= ahead * wanted)
        return true;
    const order_t order = order_of(type, false);
    const uint64_t key = order_key_at(&order, &out->value, 0) + (upwards ? 1 : UINT64_MAX);
    *out = scalar_of_bits(type, order_bits(&order, key));
    return true;
}
