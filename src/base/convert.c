#include "base/convert.h"

#include "base/arithmetic.h"
#include "base/types.h"

#include <string.h>

typedef enum { NUMBER_FINITE, NUMBER_INFINITE, NUMBER_NAN } number_kind_t;

/* Any real value of any type, exactly. */
typedef struct {
    number_kind_t kind;
    bool negative;
    uint64_t digits; /* 0, or with the top bit set; of a NaN, its payload from the top bit down */
    int exponent;    /* the top bit of the digits is worth 2 to this power */
} number_t;

typedef struct {
    int fraction_bits, bias;
    bool has_infinity;
    uint64_t beyond; /* the first magnitude that is not finite: infinity, or else the only NaN */
    uint64_t sign;
} float_format_t;

static const uint64_t top_bit = UINT64_C(1) << 63;

static float_format_t float_format(devbuf_type_t type) {
    const int fraction_bits = type_infos[type].precision - 1;
    const int exponent_bits = type_infos[type].exponent_bits;
    const uint64_t sign = UINT64_C(1) << (fraction_bits + exponent_bits);
    return (float_format_t){
        .fraction_bits = fraction_bits,
        .bias = (1 << (exponent_bits - 1)) - 1,
        .has_infinity = type_infos[type].has_infinity,
        .beyond = sign - (type_infos[type].has_infinity ? UINT64_C(1) << fraction_bits : 1),
        .sign = sign,
    };
}

/* The number digits * 2^scale. */
static number_t finite_number(bool negative, uint64_t digits, int scale) {
    if (digits == 0)
        return (number_t){NUMBER_FINITE, negative, 0, 0};
    const int zeros = __builtin_clzll(digits);
    return (number_t){NUMBER_FINITE, negative, digits << zeros, scale + 63 - zeros};
}

static number_t decode_float(uint64_t bits, float_format_t format) {
    const bool negative = (bits & format.sign) != 0;
    const uint64_t leading_one = UINT64_C(1) << format.fraction_bits;
    const uint64_t fraction = bits & (leading_one - 1);
    const uint64_t absolute = bits & ~format.sign;
    if (absolute >= format.beyond && !format.has_infinity)
        return (number_t){NUMBER_NAN, negative, 0, 0};
    if (absolute >= format.beyond) {
        const number_kind_t kind = fraction ? NUMBER_NAN : NUMBER_INFINITE;
        return (number_t){kind, negative, fraction << (64 - format.fraction_bits), 0};
    }
    const int field = (int)(absolute >> format.fraction_bits);
    const int scale = (field ? field : 1) - format.bias - format.fraction_bits;
    return finite_number(negative, field ? leading_one | fraction : fraction, scale);
}

/* Drops at least one low bit, rounding to nearest with ties to even. */
static uint64_t round_off(uint64_t digits, int dropped) {
    if (dropped > 64)
        return 0;
    const uint64_t kept = digits >> (dropped - 1) >> 1;
    const uint64_t rest = digits << (64 - dropped);
    return kept + (rest > top_bit || (rest == top_bit && (kept & 1)));
}

static uint64_t encode_magnitude(number_t number, float_format_t format) {
    if (number.kind == NUMBER_NAN)
        return format.beyond | (number.digits | top_bit) >> (64 - format.fraction_bits);
    if (number.kind == NUMBER_INFINITE || number.exponent > format.bias + 1)
        return format.beyond;
    if (number.digits == 0)
        return 0;
    const int field = number.exponent + format.bias;
    const int dropped = 63 - format.fraction_bits;
    if (field < 1)
        return round_off(number.digits, dropped + 1 - field);
    /* The leading one adds 1 to the field, and so does a carry. */
    const uint64_t bits =
        ((uint64_t)(field - 1) << format.fraction_bits) + round_off(number.digits, dropped);
    return MIN(bits, format.beyond);
}

static uint64_t encode_float(number_t number, float_format_t format) {
    return (number.negative ? format.sign : 0) | encode_magnitude(number, format);
}

static uint64_t saturate(number_t number, devbuf_type_t type) {
    const bool is_signed = type_class(type) == CLASS_SIGNED;
    if (number.kind == NUMBER_NAN || number.exponent < 0 || (number.negative && !is_signed))
        return 0;
    const int precision = 8 * (int)type_size(type) - is_signed;
    if (number.kind == NUMBER_INFINITE || number.exponent >= precision) {
        const uint64_t highest = UINT64_MAX >> (64 - precision);
        return number.negative ? ~highest : highest;
    }
    const uint64_t whole = number.digits >> (63 - number.exponent);
    return number.negative ? -whole : whole;
}

/* Between real types. Signed integers come and go extended to 64 bits. */
static uint64_t convert_bits(uint64_t bits, devbuf_type_t from, devbuf_type_t to) {
    if (from == to)
        return bits;
    if (from == DEVBUF_BOOL)
        bits = bits != 0;
    const bool from_float = type_class(from) == CLASS_FLOAT;
    const bool negative = type_class(from) == CLASS_SIGNED && (bits & top_bit);
    const number_t number = from_float ? decode_float(bits, float_format(from))
                                       : finite_number(negative, negative ? -bits : bits, 0);
    if (to == DEVBUF_BOOL)
        return number.kind != NUMBER_FINITE || number.digits != 0;
    if (type_class(to) == CLASS_FLOAT)
        return encode_float(number, float_format(to));
    return from_float ? saturate(number, to) : bits;
}

/* A scalar's value as a real and an imaginary part, at each width. */
typedef union {
    uint8_t u8[2];
    uint16_t u16[2];
    uint32_t u32[2];
    uint64_t u64[2];
} parts_t;

static uint64_t load_part(const parts_t *parts, size_t index, devbuf_type_t type) {
    uint64_t bits = 0;
    switch (type_size(type)) {
    case 1: bits = parts->u8[index]; break;
    case 2: bits = parts->u16[index]; break;
    case 4: bits = parts->u32[index]; break;
    default: return parts->u64[index];
    }
    const uint64_t sign = (uint64_t)(type_class(type) == CLASS_SIGNED) << (8 * type_size(type) - 1);
    return (bits ^ sign) - sign;
}

static void store_part(parts_t *parts, size_t index, devbuf_type_t type, uint64_t bits) {
    switch (type_size(type)) {
    case 1: parts->u8[index] = (uint8_t)bits; break;
    case 2: parts->u16[index] = (uint16_t)bits; break;
    case 4: parts->u32[index] = (uint32_t)bits; break;
    default: parts->u64[index] = bits; break;
    }
}

devbuf_scalar_t scalar_convert(const devbuf_scalar_t *value, devbuf_type_t type) {
    const devbuf_type_t from = type_part(value->type);
    const devbuf_type_t to = type_part(type);
    parts_t source;
    parts_t target = {.u64 = {0, 0}};
    memcpy(&source, &value->value, sizeof source);

    uint64_t real = convert_bits(load_part(&source, 0, from), from, to);
    if (type_class(value->type) == CLASS_COMPLEX) {
        const uint64_t imaginary = convert_bits(load_part(&source, 1, from), from, to);
        if (type_class(type) == CLASS_COMPLEX)
            store_part(&target, 1, to, imaginary);
        else if (type == DEVBUF_BOOL)
            real |= imaginary;
    }
    store_part(&target, 0, to, real);

    devbuf_scalar_t result = {.type = type};
    memcpy(&result.value, &target, sizeof target);
    return result;
}

uint64_t type_highest_whole(devbuf_type_t type) {
    if (type_class(type) != CLASS_FLOAT)
        return UINT64_MAX >> (64 - type_infos[type].precision);
    return convert_bits(float_format(type).beyond - 1, type, DEVBUF_U64);
}
