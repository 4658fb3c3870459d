/* Files that an early version wrote, which every later version must open. Never write them anew. */
#include "support/support.h"

static devbuf_t *fixture(const char *path, devbuf_type_t type) {
    devbuf_t *b = NULL;
    assert_ok(devbuf_load(devbuf_host(), path, &b));
    assert_int_equal(devbuf_type(b), type);
    return b;
}

TEST(the_npy_fixture_opens) {
    DEVBUF_AUTO devbuf_t *b = fixture(FIXTURES "/matrix.npy", DEVBUF_BF16);
    assert_int_equal(devbuf_rank(b), 2);
    assert_int_equal(devbuf_shape(b)[0], 2);
    assert_numbers(b, 1, -2, 0.5, 4, 96, -0.125);
}

TEST(the_json_fixture_opens) {
    DEVBUF_AUTO devbuf_t *b = fixture(FIXTURES "/vector.json", DEVBUF_I16);
    assert_numbers(b, 1, -2, 300, 32767, -32768);
}

TEST(the_bincode_fixture_opens) {
    DEVBUF_AUTO devbuf_t *b = fixture(FIXTURES "/vector.bincode", DEVBUF_F32);
    assert_numbers(b, 1.5, -2, 1024);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_npy_fixture_opens),
        cmocka_unit_test(the_json_fixture_opens),
        cmocka_unit_test(the_bincode_fixture_opens),
    };
    return RUN_TESTS(tests);
}
