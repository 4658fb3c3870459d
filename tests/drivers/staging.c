/* Which transfers are staged, on a device that is dressed as a real one. */
#include "support/support.h"

typedef struct {
    const char *name;
    bool stages_writes, stages_reads, stages_elements;
} expected_t;

static expected_t expected_here(void) {
    static const expected_t drivers[] = {
        {"radv_navi31", true, true, false}, /* the host can map its whole heap */
        {"anv_alchemist", true, true, true},     {"radv_renoir", false, true, false},
        {"anv_tiger_lake", false, false, false}, {"anv_meteor_lake", false, true, false},
        {"v3dv_pi_4", false, false, false}, /* a ring would be as uncached as the buffer */
    };
    size_t i = 0;
    while (i < COUNT_OF(drivers) && !strstr(info_of(test_device()).name, drivers[i].name))
        i++;
    assert_in_range(i, 0, COUNT_OF(drivers) - 1);
    return drivers[i];
}

TEST(a_transfer_is_staged_only_where_that_is_quicker) {
    enum { BYTES = 3000001 };
    random_t random = random_seeded(1);
    const void *data = random_scratch(&random, BYTES);
    DEVBUF_AUTO devbuf_t *b = buffer_from(test_device(), DEVBUF_U8, data, BYTES);
    assert_int_equal(stats_of(test_device()).staging_bytes > 0, expected_here().stages_writes);
    assert_ok(devbuf_device_trim(test_device()));
    assert_holds(b, data);
    assert_int_equal(stats_of(test_device()).staging_bytes > 0, expected_here().stages_reads);
}

static bool stages_elements_of(devbuf_memory_t memory) {
    DEVBUF_AUTO devbuf_t *b = NULL;
    assert_ok(devbuf_new_nd(test_device(), DEVBUF_I32, DEVBUF_DIMS(1000),
                            DEVBUF_OPTIONS(.memory = memory), &b));
    assert_ok(devbuf_device_trim(test_device()));
    for (int32_t value = 1; value < 10; value++) {
        devbuf_scalar_t element;
        assert_ok(devbuf_fill(b, DEVBUF_SCALAR(value)));
        assert_ok(devbuf_get(b, DEVBUF_DIMS(999), &element));
        assert_int_equal(element.value.i32, value);
    }
    return stats_of(test_device()).staging_bytes > 0;
}

TEST(one_element_of_mappable_memory_is_read_in_place) {
    assert_false(stages_elements_of(DEVBUF_MEMORY_UNIFIED));
    assert_int_equal(stages_elements_of(DEVBUF_MEMORY_DEVICE), expected_here().stages_elements);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_transfer_is_staged_only_where_that_is_quicker),
        cmocka_unit_test(one_element_of_mappable_memory_is_read_in_place),
    };
    return RUN_DEVICE_TESTS(tests);
}
