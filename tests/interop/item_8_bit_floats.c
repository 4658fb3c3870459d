/* Item kernels on 8-bit floats, against the reference casts. */
#include "kernels/items.h"

#include <stdio.h>

TEST(every_value_loads_exactly_and_stores_round_as_casts_do) {
    for (devbuf_type_t type = DEVBUF_F8_E4M3; type <= DEVBUF_F8_E5M2; type++) {
        const char *name = devbuf_type_name(type);
        char params[96];
        snprintf(params, sizeof params, "%s scale, in f32 x, inout %s narrow, out f32 wide", name,
                 name);
        AUTO_ITEM *kernel = item_of(params, "wide = narrow * scale; narrow = x;");
        const samples_t samples = hard_samples(DEVBUF_F32);
        float *xs = samples.elements, *wides = scratch(samples.len * sizeof(float));
        uint8_t *bytes = scratch(samples.len), *expected = scratch(samples.len);
        for (size_t i = 0; i < samples.len; i++) { /* a device may change a NaN's payload */
            xs[i] = isnan(xs[i]) ? 0 : xs[i];
            bytes[i] = (uint8_t)i;
            bytes[i] = isnan(number_at(type, bytes, i)) ? 0 : bytes[i];
            wides[i] = 2 * (float)number_at(type, bytes, i);
        }
        reference_cast(type, expected, DEVBUF_F32, xs, samples.len);
        DEVBUF_AUTO devbuf_t *x = buffer_from(test_device(), DEVBUF_F32, xs, samples.len);
        DEVBUF_AUTO devbuf_t *narrow = buffer_from(test_device(), type, bytes, samples.len);
        DEVBUF_AUTO devbuf_t *wide = new_buffer(test_device(), DEVBUF_F32, samples.len);
        assert_ok(devbuf_item_kernel_run(
            kernel, DEVBUF_ARGS(DEVBUF_VALUE(2.0F), IN(x), OUT(narrow), OUT(wide))));
        assert_holds(narrow, expected);
        assert_holds(wide, wides);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_value_loads_exactly_and_stores_round_as_casts_do),
    };
    return RUN_DEVICE_TESTS(tests);
}
