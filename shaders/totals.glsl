// What a reduction accumulates: a total is up to four words. `lift` makes one of an element, `join`
// one of two, and `finish` turns the last into a result.
//
// Comparisons never use floating point. Each element becomes an unsigned key, in xy, such that the
// one sought has the greatest. Its position's complement goes with it, so the earliest wins a tie.

// Numbered as in devbuf_reduce_op_t, from DEVBUF_REDUCE_SUM.
const uint SUM = 0, PRODUCT = 1, MEAN = 2, VARIANCE = 3, MIN = 4, MAX = 5, ARGMIN = 6, ARGMAX = 7;
const uint ALL = 8, ANY = 9, FIRST_OUTSIDE = 10;

const uint ELEMENT = TYPE_3, ELEMENT_SIZE = SIZE_3, TOTAL_BYTES = MODE_3;
const bool IS_ARITHMETIC = OPERATION <= VARIANCE, IS_WHOLE = !IS_FLOAT(PART_OF(ELEMENT));
const bool HAS_POSITION = OPERATION == ARGMIN || OPERATION == ARGMAX || OPERATION == FIRST_OUTSIDE;
const bool SEEKS_LEAST = OPERATION == MIN || OPERATION == ARGMIN;

// ---- Real numbers, and pairs of them ----

#ifdef FLOAT64
#define real double
#define pair dvec2
const uint REAL = F64;

pair to_pair(uvec4 bits) {
    return pair(packDouble2x32(bits.xy), packDouble2x32(bits.zw));
}

uvec4 from_pair(pair value) {
    return uvec4(unpackDouble2x32(value.x), unpackDouble2x32(value.y));
}
#else
#define real float
#define pair vec2
const uint REAL = F32;

pair to_pair(uvec4 bits) {
    return uintBitsToFloat(bits.xy);
}

uvec4 from_pair(pair value) {
    return uvec4(floatBitsToUint(value), 0, 0);
}
#endif

// A device's division may be a few ULP off, which would show in the mean of equal numbers.
real divide_by_terms(real sum) {
    const real terms = to_pair(scalar_parameter()).x;
    precise real quotient = sum / terms;
    precise real correction = fma(-quotient, terms, sum) / terms;
    return abs(correction) < abs(quotient) ? quotient + correction : quotient;
}

// A product is x * 2^y, so that nothing overflows or vanishes before the end: one branch of the tree
// could reach infinity and another zero.
const uint HIGH_WORD = REAL == F64 ? 1 : 0, FIELD_SHIFT = 31 - EXPONENT_BITS(REAL);
const uint FULL_FIELD = (1u << EXPONENT_BITS(REAL)) - 1, BIAS = FULL_FIELD / 2;

// Leaves x from 1 to 2, unless it is zero, not finite, or at an end of the range, from where it
// comes close enough for four such factors to be multiplied.
pair normalise(real digits, real exponent) {
    const uint field = from_pair(pair(digits, 0))[HIGH_WORD] & FULL_FIELD << FIELD_SHIFT;
    const uint moved = clamp(field, 1u << FIELD_SHIFT, FULL_FIELD - 2 << FIELD_SHIFT);
    uvec4 inverse = uvec4(0);
    inverse[HIGH_WORD] = (2 * BIAS << FIELD_SHIFT) - moved;
    precise real scaled = digits * to_pair(inverse).x;
    precise real raised = exponent + real(int(moved >> FIELD_SHIFT) - int(BIAS));
    return pair(scaled, raised);
}

real power_of_two(int exponent) {
    uvec4 bits = uvec4(0);
    bits[HIGH_WORD] = uint(exponent + int(BIAS)) << FIELD_SHIFT;
    return to_pair(bits).x;
}

// In two steps, so that each factor is a normal number and only the second product rounds.
real finish_product(pair product) {
    const int exponent = int(clamp(product.y, real(2 - 2 * int(BIAS)), real(2 * BIAS - 2)));
    precise real halfway = product.x * power_of_two(exponent >> 1);
    precise real value = halfway * power_of_two(exponent - (exponent >> 1));
    return value;
}

// ---- Moments ----
//
// A variance in f32 needs no centre. Its total is one of the elements, the distance from that to
// their mean, the sum of their squared deviations from the mean, and their count. So a large mean
// costs no digits. All are of halved elements, between which no distance overflows. In f64 there is
// room only for the sums of the deviations from a centre, and of their squares.
const bool HAS_MOMENTS = OPERATION == VARIANCE && REAL == F32;

float half_of(uvec4 element) {
    precise float value = 0.5 * uintBitsToFloat(widen_number(element.x, ELEMENT));
    return value;
}

uvec4 join_moments(uvec4 first, uvec4 second) {
    const vec4 a = uintBitsToFloat(first), b = uintBitsToFloat(second);
    precise float count = a.w + b.w, gap = b.x - a.x + b.y - a.y, shift = gap * (b.w / count);
    precise vec4 both = vec4(a.x, a.y + shift, fma(gap, shift * a.w, b.z) + a.z, count);
    return first.w == 0 ? second : second.w == 0 ? first : floatBitsToUint(both);
}

// ---- Keys ----

const uint KEY_BITS = ELEMENT_SIZE >= 4 ? ~0u : (1u << 8 * ELEMENT_SIZE) - 1;

uvec2 key_mask() {
    return uvec2(KEY_BITS, ELEMENT_SIZE == 8 ? ~0u : 0);
}

// A word at a time: Mesa 22 gets a choice between vectors wrong where all of it is constant.
uvec2 sign_bit() {
    return uvec2(ELEMENT_SIZE == 8 ? 0 : KEY_BITS - (KEY_BITS >> 1), ELEMENT_SIZE == 8 ? SIGN : 0);
}

bool has_sign(uvec2 bits) {
    return (bits & sign_bit()) != uvec2(0);
}

bool is_nan(uvec2 bits) {
    return ELEMENT == F64 ? is_nan_64(bits) : IS_FLOAT(ELEMENT) && is_float_nan(bits.x, ELEMENT);
}

// Ordered as the numbers are. Where a position is sought, the two zeros are equal.
uvec2 key_of(uvec2 bits) {
    if (ELEMENT == BOOL)
        return uvec2(bits.x != 0, 0);
    if (!IS_FLOAT(ELEMENT))
        return IS_SIGNED(ELEMENT) ? bits ^ sign_bit() : bits;
    const bool is_negative = has_sign(bits) && !(HAS_POSITION && bits == sign_bit());
    return is_negative ? bits ^ key_mask() : bits | sign_bit();
}

uvec2 number_of(uvec2 key) {
    if (IS_FLOAT(ELEMENT))
        return key ^ (has_sign(key) ? sign_bit() : key_mask());
    return IS_SIGNED(ELEMENT) ? key ^ sign_bit() : key;
}

// The merit of a float in the high bits of a word, where only its position is sought. Counting from
// the losing end of the range makes the zeros equal, and leaves all NaNs beyond the other end.
uint distance_from_worst(uint bits) {
    const uint unit = 1u << sign_shift(ELEMENT);
    const uint reach = (beyond_finite(ELEMENT) - uint(!HAS_INFINITY(ELEMENT))) * unit;
    const uint moved = bits * unit, number = int(moved) < 0 ? SIGN - moved : moved;
    return min(SEEKS_LEAST ? reach - number : reach + number, 2 * reach + unit);
}

// Where a position is sought, that of a narrow element leaves the low bits of its word free.
uvec2 merit_of(uvec4 element) {
    if (OPERATION == ALL || OPERATION == ANY) {
        const bool is_true = convert(element, BOOL, ELEMENT).x != 0;
        return uvec2(is_true == (OPERATION == ANY), 0);
    }
    const uvec2 key = key_of(element.xy);
    if (OPERATION == FIRST_OUTSIDE) { // the keys of NaNs lie beyond those of all numbers
        const uvec4 ends = scalar_parameter();
        return uvec2(is_above(key_of(ends.xy), key) || is_above(key, key_of(ends.zw)) ? SIGN : 0, 0);
    }
    const uvec2 merit = is_nan(element.xy) ? key_mask() : SEEKS_LEAST ? key ^ key_mask() : key;
    if (!HAS_POSITION || ELEMENT_SIZE == 8)
        return merit;
    return uvec2(IS_FLOAT(ELEMENT) ? distance_from_worst(element.x) : merit.x << sign_shift(ELEMENT), 0);
}

// ---- Merits with positions, in as many bytes as the two need ----

const uint FREE_BITS = ~0u >> 8 * (ELEMENT_SIZE % 4); // below the merit of a narrow element

uvec4 ranked(uvec2 merit, uvec2 complement, const uint bytes) {
    if (bytes == 4)
        return uvec4(merit.x | complement.x & FREE_BITS, 0, 0, 0);
    return bytes == 8 ? uvec4(complement.x, merit.x, 0, 0) : uvec4(merit, complement);
}

uvec2 merit_in(uvec4 total, const uint bytes) {
    return bytes == 4 ? uvec2(total.x & ~FREE_BITS, 0) : bytes == 8 ? uvec2(total.y, 0) : total.xy;
}

uvec2 position_in(uvec4 total, const uint bytes) {
    return bytes == 4 ? uvec2(~total.x & FREE_BITS, 0) : bytes == 8 ? uvec2(~total.x, 0) : ~total.zw;
}

// Also serves for merits alone.
uvec4 better(uvec4 a, uvec4 b, const uint bytes) {
    if (bytes == 4)
        return uvec4(max(a.x, b.x), 0, 0, 0);
    return is_above(b.xy, a.xy) || (bytes > 8 && a.xy == b.xy && is_above(b.zw, a.zw)) ? b : a;
}

// ---- Totals ----

uvec4 neutral() {
    if (OPERATION != PRODUCT)
        return uvec4(0);
    return IS_WHOLE ? uvec4(1, 0, 0, 0) : from_pair(pair(1, 0));
}

uvec4 lift(uvec4 element, uvec2 position, uvec4 centre) {
    if (!IS_ARITHMETIC)
        return HAS_POSITION ? ranked(merit_of(element), ~position, TOTAL_BYTES) : uvec4(merit_of(element), 0, 0);
    if (IS_WHOLE)
        return uvec4(widen_integer(element.xy, ELEMENT), 0, 0);
    if (REAL == F64)
        element = convert(element, IS_COMPLEX(ELEMENT) ? C128 : F64, ELEMENT);
    else if (COMPUTED_AS(ELEMENT) != ELEMENT)
        element.x = widen_number(element.x, ELEMENT);
    if (OPERATION == PRODUCT) // floats of little range are close enough to 1 as they are
        return from_pair(EXPONENT_BITS(ELEMENT) <= 5 ? pair(to_pair(element).x, 0) : normalise(to_pair(element).x, 0));
    if (OPERATION != VARIANCE)
        return element;
    precise real deviation = to_pair(element).x - to_pair(centre).x;
    return from_pair(pair(deviation, deviation * deviation));
}

// Serves for up to four lifted elements in a row, whose total must then go through join.
uvec4 join_few(uvec4 a, uvec4 b) {
    if (!IS_ARITHMETIC)
        return better(a, b, TOTAL_BYTES);
    if (HAS_MOMENTS)
        return join_moments(a, b);
    if (IS_WHOLE)
        return uvec4(OPERATION == SUM ? add_64(a.xy, b.xy) : multiply_64(a.xy, b.xy), 0, 0);
    if (OPERATION == PRODUCT) {
        precise pair product = pair(to_pair(a).x * to_pair(b).x, to_pair(a).y + to_pair(b).y);
        return from_pair(product);
    }
    precise pair value = to_pair(a) + to_pair(b);
    return from_pair(pair(value.x, OPERATION == VARIANCE || IS_COMPLEX(ELEMENT) ? value.y : 0));
}

uvec4 join(uvec4 a, uvec4 b) {
    const uvec4 total = join_few(a, b);
    if (OPERATION != PRODUCT || IS_WHOLE)
        return total;
    return from_pair(normalise(to_pair(total).x, to_pair(total).y));
}

// By the bits: a driver may turn a comparison and a choice into max, which drops a NaN.
bool is_below_zero(real value) {
    const uvec2 bits = from_pair(pair(value, 0)).xy;
    return REAL == F64 ? int(bits.y) < 0 && !is_nan_64(bits) : int(bits.x) < 0 && !is_nan_32(bits.x);
}

uvec4 finish_real(pair sums) {
    real value = OPERATION >= MEAN ? divide_by_terms(sums.x) : OPERATION == PRODUCT ? finish_product(sums) : sums.x;
    if (OPERATION == VARIANCE) {
        const real squares = divide_by_terms(sums.y);
        precise real variance = isinf(squares) ? squares : squares - value * value;
        value = is_below_zero(variance) ? 0 : variance;
    }
    const uvec4 bits = from_pair(pair(value, 0));
    return TYPE_0 == REAL ? bits : uvec4(narrow_float(bits.x, TYPE_0), 0, 0, 0);
}

uvec4 finish(uvec4 total) {
    if (HAS_MOMENTS)
        return finish_real(pair(0, 4 * uintBitsToFloat(total.z)));
    if (IS_ARITHMETIC)
        return IS_FLOAT(ELEMENT) ? finish_real(to_pair(total)) : total;
    if (OPERATION == FIRST_OUTSIDE && merit_in(total, TOTAL_BYTES).x == 0)
        return uvec4(~0u);
    if (HAS_POSITION)
        return uvec4(position_in(total, TOTAL_BYTES), 0, 0);
    if (OPERATION == ALL || OPERATION == ANY)
        return uvec4(total.x ^ uint(OPERATION == ALL), 0, 0, 0);
    if (OPERATION == MIN || OPERATION == MAX)
        return convert(uvec4(number_of(SEEKS_LEAST ? total.xy ^ key_mask() : total.xy), 0, 0), TYPE_0, ELEMENT);
    return uvec4(FORGOTTEN);
}
