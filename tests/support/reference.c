#include "support/reference.h"

#include "support/runner.h"

#include <float.h>
#include <math.h>
#include <string.h>

_Static_assert(LDBL_MANT_DIG >= 64, "a long double must hold every 64-bit integer");
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "an element is the start of a uint64_t");

typedef struct {
    size_t size;
    bool is_signed;
    int fraction_bits; /* 0 unless it is a float */
} format_t;

static const format_t formats[] = {
    [DEVBUF_U8] = {1, false, 0},     [DEVBUF_I8] = {1, true, 0},      [DEVBUF_U16] = {2, false, 0},
    [DEVBUF_I16] = {2, true, 0},     [DEVBUF_F16] = {2, true, 10},    [DEVBUF_BF16] = {2, true, 7},
    [DEVBUF_U32] = {4, false, 0},    [DEVBUF_I32] = {4, true, 0},     [DEVBUF_F32] = {4, true, 23},
    [DEVBUF_U64] = {8, false, 0},    [DEVBUF_I64] = {8, true, 0},     [DEVBUF_F64] = {8, true, 52},
    [DEVBUF_BOOL] = {1, false, 0},   [DEVBUF_C64] = {8, true, 0},     [DEVBUF_C128] = {16, true, 0},
    [DEVBUF_F8_E4M3] = {1, true, 3}, [DEVBUF_F8_E5M2] = {1, true, 2},
};

/* A long double would not keep a NaN's payload intact, so that is held beside it. */
typedef struct {
    bool negative, is_nan;
    long double magnitude; /* of a NaN: its payload, as a fraction of 1 */
} value_t;

size_t size_of(devbuf_type_t type) {
    return formats[type].size;
}

bool is_float(devbuf_type_t type) {
    return formats[type].fraction_bits > 0;
}

bool is_integer(devbuf_type_t type) {
    return type <= DEVBUF_F64 && !is_float(type);
}

devbuf_type_t part_of(devbuf_type_t type) {
    if (type == DEVBUF_C64)
        return DEVBUF_F32;
    return type == DEVBUF_C128 ? DEVBUF_F64 : type;
}

static uint64_t sign_bit(devbuf_type_t type) {
    return (uint64_t)1 << (8 * size_of(type) - 1);
}

/* The floats from one power of two up to the next, and also the subnormals, number this many. */
static uint64_t binade_steps(devbuf_type_t type) {
    return (uint64_t)1 << formats[type].fraction_bits;
}

/* f8_e4m3 has none. Its only NaN stands in that place, which is the very last. */
static uint64_t infinity_bits(devbuf_type_t type) {
    return sign_bit(type) - (type == DEVBUF_F8_E4M3 ? 1 : binade_steps(type));
}

/* The smallest subnormal is two to this power. */
static int finest_step(devbuf_type_t type) {
    const int bias = (int)(sign_bit(type) / binade_steps(type) / 2) - 1;
    return 1 - bias - formats[type].fraction_bits;
}

static value_t decode_float(devbuf_type_t type, uint64_t bits) {
    value_t value = {.negative = bits >= sign_bit(type)};
    const uint64_t rank = bits % sign_bit(type), steps = binade_steps(type);
    if (rank > infinity_bits(type)) {
        value.is_nan = true;
        value.magnitude = (long double)(rank % steps) / (long double)steps;
    } else if (rank == infinity_bits(type)) {
        value.is_nan = type == DEVBUF_F8_E4M3;
        value.magnitude = value.is_nan ? 0 : INFINITY;
    } else {
        const uint64_t doublings = rank < steps ? 0 : rank / steps - 1;
        value.magnitude =
            ldexpl((long double)(rank - doublings * steps), finest_step(type) + (int)doublings);
    }
    return value;
}

static value_t decode(devbuf_type_t type, const void *element) {
    uint64_t bits = 0;
    memcpy(&bits, element, size_of(type));
    if (is_float(type))
        return decode_float(type, bits);
    if (type == DEVBUF_BOOL)
        return (value_t){.magnitude = bits != 0};
    if (formats[type].is_signed && bits >= sign_bit(type))
        return (value_t){.negative = true,
                         .magnitude = 2 * (long double)sign_bit(type) - (long double)bits};
    return (value_t){.magnitude = (long double)bits};
}

/* Positive floats are in the order of their bits, so the bits of one are its rank among them. */
static uint64_t rank_of_nearest(devbuf_type_t type, long double magnitude) {
    if (magnitude == 0)
        return 0;
    if (isinf(magnitude))
        return infinity_bits(type);
    int step = ilogbl(magnitude) - formats[type].fraction_bits;
    if (step < finest_step(type))
        step = finest_step(type);
    const uint64_t doublings = (uint64_t)(step - finest_step(type));
    if (doublings >= infinity_bits(type) / binade_steps(type))
        return infinity_bits(type);

    const long double exact_steps = ldexpl(magnitude, -step);
    const uint64_t whole_steps = (uint64_t)exact_steps;
    const long double rest = exact_steps - (long double)whole_steps;
    const bool round_up = rest > 0.5L || (rest == 0.5L && whole_steps % 2 == 1);
    return MIN(doublings * binade_steps(type) + whole_steps + round_up, infinity_bits(type));
}

static uint64_t encode_float(devbuf_type_t type, value_t value) {
    const uint64_t sign = value.negative ? sign_bit(type) : 0;
    if (!value.is_nan)
        return sign + rank_of_nearest(type, value.magnitude);
    if (type == DEVBUF_F8_E4M3)
        return sign + infinity_bits(type);
    const long double quiet_payload = value.magnitude + (value.magnitude < 0.5L ? 0.5L : 0);
    return sign + infinity_bits(type) + (uint64_t)(quiet_payload * (long double)binade_steps(type));
}

/* Modulo 2^64; the caller keeps the low bytes. */
static uint64_t encode_integer(devbuf_type_t type, value_t value, bool saturate) {
    if (value.is_nan)
        return 0;
    if (saturate) {
        const long double half = (long double)sign_bit(type);
        const long double lowest = formats[type].is_signed ? -half : 0;
        const long double limit = value.negative ? -lowest : lowest + 2 * half - 1;
        if (value.magnitude > limit)
            value.magnitude = limit;
    }
    const uint64_t whole = (uint64_t)value.magnitude;
    return value.negative ? 0 - whole : whole;
}

static bool is_nonzero(value_t value) {
    return value.is_nan || value.magnitude != 0;
}

static void encode(devbuf_type_t type, void *element, value_t value, bool saturate) {
    uint64_t bits = is_nonzero(value);
    if (is_float(type))
        bits = encode_float(type, value);
    else if (is_integer(type))
        bits = encode_integer(type, value, saturate);
    memcpy(element, &bits, size_of(type));
}

static void cast_part(devbuf_type_t to, uint8_t *dst, devbuf_type_t from, const uint8_t *src) {
    if (to == from)
        memcpy(dst, src, size_of(to));
    else
        encode(to, dst, decode(from, src), is_float(from));
}

static void cast_element(devbuf_type_t to, uint8_t *dst, devbuf_type_t from, const uint8_t *src) {
    const devbuf_type_t to_part = part_of(to), from_part = part_of(from);
    memset(dst, 0, size_of(to));
    cast_part(to_part, dst, from_part, src);
    if (from_part == from)
        return;
    const uint8_t *imaginary = src + size_of(from_part);
    if (to_part != to)
        cast_part(to_part, dst + size_of(to_part), from_part, imaginary);
    else if (to == DEVBUF_BOOL && is_nonzero(decode(from_part, imaginary)))
        *dst = 1;
}

void reference_cast(devbuf_type_t to, void *dst, devbuf_type_t from, const void *src, size_t len) {
    for (size_t i = 0; i < len; i++)
        cast_element(to, (uint8_t *)dst + i * size_of(to), from,
                     (const uint8_t *)src + i * size_of(from));
}

long double number_at(devbuf_type_t type, const void *elements, size_t index) {
    const value_t value = decode(part_of(type), (const uint8_t *)elements + index * size_of(type));
    if (value.is_nan)
        return NAN;
    return value.negative ? -value.magnitude : value.magnitude;
}

void set_number(devbuf_type_t type, void *elements, size_t index, long double number) {
    uint8_t *element = (uint8_t *)elements + index * size_of(type);
    const value_t value = {signbit(number) != 0, isnan(number) != 0,
                           isnan(number) ? 0 : fabsl(number)};
    memset(element, 0, size_of(type));
    encode(part_of(type), element, value, true);
}

devbuf_scalar_t scalar_at(devbuf_type_t type, const void *elements, size_t index) {
    devbuf_scalar_t scalar = {.type = type};
    memcpy(&scalar.value, (const uint8_t *)elements + index * size_of(type), size_of(type));
    return scalar;
}

/* ---- Hard samples ---- */

enum {
    MAX_SAMPLES = 1 << 17,
    RANDOM_SAMPLES = 4096,
    /* Beyond these powers of two, every narrower type gives zero or overflows. */
    LOWEST_POWER = -152,
    HIGHEST_POWER = 129,
};

static void add_bits(samples_t *samples, devbuf_type_t type, uint64_t bits) {
    assert_true(samples->len < MAX_SAMPLES);
    memcpy((uint8_t *)samples->elements + samples->len++ * size_of(type), &bits, size_of(type));
}

/* Adds the element nearest to a number and the two beside it, with either sign. */
static void add_around(samples_t *samples, devbuf_type_t type, long double number) {
    for (int sign = -1; sign <= 1; sign += 2) {
        uint64_t bits = 0;
        set_number(type, &bits, 0, sign * number);
        add_bits(samples, type, bits - 1);
        add_bits(samples, type, bits);
        add_bits(samples, type, bits + 1);
    }
}

static void add_ties_and_limits(samples_t *samples, devbuf_type_t type) {
    const int lowest = is_float(type) ? LOWEST_POWER : 0;
    const int highest = is_float(type) ? HIGHEST_POWER : 8 * (int)size_of(type);
    for (int power = lowest; power <= highest; power++) {
        const long double base = ldexpl(1, power);
        add_around(samples, type, base);
        add_around(samples, type, base + 1);
        add_around(samples, type, base - 1);
        add_around(samples, type, base - 0.5L);
        FOR_ALL_TYPES(target) {
            if (!is_float(target) || size_of(target) == 1)
                continue;
            const int step = power - formats[target].fraction_bits;
            const long double half_step =
                ldexpl(0.5L, step < finest_step(target) ? finest_step(target) : step);
            add_around(samples, type, base + half_step);     /* a tie that goes down */
            add_around(samples, type, base + 3 * half_step); /* one that goes up */
            add_around(samples, type, 2 * base - half_step); /* and into the next binade */
        }
    }
}

/* Few enough to take them all, with the one above the largest value. */
static void add_ties_of_8_bits(samples_t *samples, devbuf_type_t type, devbuf_type_t target) {
    long double below = 0, step = 0;
    for (uint8_t rank = 1; isfinite(number_at(target, &rank, 0)); rank++) {
        step = number_at(target, &rank, 0) - below;
        add_around(samples, type, below + step / 2);
        below += step;
    }
    add_around(samples, type, below + step / 2);
}

static void add_nans_and_subnormals(samples_t *samples, devbuf_type_t type) {
    add_around(samples, type, 0);
    add_around(samples, type, INFINITY);
    for (uint64_t bit = 1; bit < binade_steps(type); bit *= 2) {
        const uint64_t patterns[] = {bit, infinity_bits(type) + bit, sign_bit(type) - bit};
        for (size_t i = 0; i < COUNT_OF(patterns); i++) {
            add_bits(samples, type, patterns[i]);
            add_bits(samples, type, patterns[i] + sign_bit(type));
        }
    }
}

static samples_t real_samples(devbuf_type_t type) {
    samples_t samples = {scratch(MAX_SAMPLES * size_of(type)), 0};
    if (size_of(type) <= 2) {
        for (uint64_t bits = 0; bits < 2 * sign_bit(type); bits++)
            add_bits(&samples, type, bits);
        return samples;
    }
    add_ties_and_limits(&samples, type);
    add_ties_of_8_bits(&samples, type, DEVBUF_F8_E4M3);
    add_ties_of_8_bits(&samples, type, DEVBUF_F8_E5M2);
    if (is_float(type))
        add_nans_and_subnormals(&samples, type);
    random_t random = random_seeded(type);
    for (size_t i = 0; i < RANDOM_SAMPLES; i++) {
        const uint64_t bits = random_bits(&random);
        add_bits(&samples, type, bits);
        /* Random bits are nearly always huge or tiny, so add numbers of every ordinary size. */
        if (i % 2 == 0)
            add_around(&samples, type,
                       ldexpl((long double)bits, (int)random_between(&random, -92, 0)));
    }
    return samples;
}

samples_t hard_samples(devbuf_type_t type) {
    const samples_t parts = real_samples(part_of(type));
    if (part_of(type) == type)
        return parts;
    /* Each sample is a real part once and an imaginary part once, the second time beside a zero. */
    const size_t size = size_of(part_of(type));
    const samples_t pairs = {scratch(4 * size * parts.len), 2 * parts.len};
    const uint8_t *part = parts.elements;
    for (size_t i = 0; i < parts.len; i++) {
        uint8_t *four_parts = (uint8_t *)pairs.elements + 4 * size * i;
        memcpy(four_parts, part + i * size, size);
        memcpy(four_parts + size, part + (parts.len - 1 - i) * size, size);
        memcpy(four_parts + 3 * size, part + i * size, size);
    }
    return pairs;
}
