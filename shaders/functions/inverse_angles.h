/* The angle of a point, and the inverse functions that are made of it. */

/* An eighth of a turn in two parts. The first is so short that three times it is exact. */
#define EIGHTH_HIGH BY_WIDTH(0.785398006F, F64_OF(0x3FE921FBU, 0x54442D18U))
#define EIGHTH_LOW BY_WIDTH(1.56958237e-07F, F64_OF(0x3C81A626U, 0x33145C07U))

/* (atan(t) - t) / t^3, for |t| up to 1/2: a minimax fit, for the least relative error in atan. */
FUNCTION real_t atan_series(real_t square) {
#if WIDTH == 32
    real_t series = -0.0514113829F;
    series = THREE_TERMS(square, series, 0.101652145F, -0.14176102F, 0.19994317F);
    series = multiply_add(square, series, -0.33333236F);
#else
    real_t series = F64_OF(0x3F84C24EU, 0x3D465C9DU);
    series = THREE_TERMS(square, series, F64_OF(0xBF9C1F7EU, 0xD4F14567U),
                         F64_OF(0x3FA571CFU, 0xAE2F5533U), F64_OF(0xBFAA3A71U, 0x5EF18F14U));
    series = THREE_TERMS(square, series, F64_OF(0x3FADFECFU, 0x3A1C11FFU),
                         F64_OF(0xBFB10F36U, 0x4CF0455CU), F64_OF(0x3FB3B114U, 0x4FF8C998U));
    series = THREE_TERMS(square, series, F64_OF(0xBFB745CFU, 0x54976EB8U),
                         F64_OF(0x3FBC71C7U, 0x09650611U), F64_OF(0xBFC24924U, 0x9216F181U));
    series = multiply_add(square, series, F64_OF(0x3FC99999U, 0x999914ACU));
    series = multiply_add(square, series, F64_OF(0xBFD55555U, 0x55555518U));
#endif
    return series;
}

/* Measures from the nearest axis or diagonal. */
FUNCTION real_t atan2_real(real_t y, real_t x) {
    /* A device may take a subnormal for zero in some steps and not in others, so none is left. */
    const real_t lift =
        choose(either(abs_real(x) > ONE, abs_real(y) > ONE), ONE, TWO_TO(FRACTION_DIGITS + 1));
    PRECISE real_t width = abs_real(x) * lift;
    PRECISE real_t height = abs_real(y) * lift;
    const bool is_steep = height > width;
    const real_t shorter = choose(is_steep, width, height),
                 longer = choose(is_steep, height, width);
    const bool is_diagonal = either(shorter + shorter > longer, is_infinite(shorter));
    const real_t scale = choose(longer > ONE, ONE / 2, ONE); /* so that the sum is finite */
    PRECISE real_t across = shorter * scale - longer * scale;
    PRECISE real_t along = shorter * scale + longer * scale;
    const real_t slope =
        divide(choose(is_diagonal, across, shorter), choose(is_diagonal, along, longer));
    const real_t tangent = choose(either(longer == ZERO, is_infinite(longer)), ZERO, slope);

    const real_t in_octant = choose(is_diagonal, ONE, ZERO);
    const real_t in_quadrant = choose(is_steep, TWO - in_octant, in_octant);
    const real_t eighths = choose(has_sign(x), 4 - in_quadrant, in_quadrant);
    const real_t t = choose(is_steep != has_sign(x), -tangent, tangent), square = t * t;
    const real_t tail = multiply_add(t * square, atan_series(square), eighths * EIGHTH_LOW);
    PRECISE real_t angle = eighths * EIGHTH_HIGH + (t + tail);
    return keep_nan(x, keep_nan(y, copysign_real(angle, y)));
}

FUNCTION real_t atan_real(real_t x) {
    return atan2_real(x, ONE);
}

/* The root of 1 - x^2, in whichever form has an exact leading term. */
FUNCTION real_t other_side(real_t x) {
    const real_t gap = subtract_real(ONE, abs_real(x));
    return sqrt_real(
        choose(gap > 0.5F, multiply_add(-x, x, ONE), multiply_add(-gap, gap, gap + gap)));
}

FUNCTION real_t asin_real(real_t x) {
    return atan2_real(x, other_side(x));
}

FUNCTION real_t acos_real(real_t x) {
    return atan2_real(other_side(x), x);
}
