/* Statuses, types, and the macros that take a type from a C expression. */
#include "support/support.h"

#include <ctype.h>
#include <limits.h>

TEST(every_status_has_a_name_of_its_own) {
    assert_string_equal(devbuf_status_name(DEVBUF_OK), "DEVBUF_OK");
    assert_string_equal(devbuf_status_name(DEVBUF_ERR_BUSY), "DEVBUF_ERR_BUSY");
    assert_non_null(devbuf_status_name((devbuf_status_t)-1));
    /* The value after the last is unknown, and must not borrow a name either. */
    for (int a = DEVBUF_OK; a <= DEVBUF_ERR_BUSY + 1; a++)
        for (int b = DEVBUF_OK; b < a; b++)
            assert_string_not_equal(devbuf_status_name((devbuf_status_t)a),
                                    devbuf_status_name((devbuf_status_t)b));
}

TEST(the_library_has_the_version_of_its_header) {
    char expected[32];
    snprintf(expected, sizeof expected, "%d.%d.%d", DEVBUF_VERSION_MAJOR, DEVBUF_VERSION_MINOR,
             DEVBUF_VERSION_PATCH);
    assert_string_equal(devbuf_version(), expected);
}

TEST(a_layer_can_set_the_last_error_and_success_leaves_it) {
    char message[] = "my_call: 100%s wrong";
    assert_int_equal(devbuf_set_error(DEVBUF_ERR_IO, message), DEVBUF_ERR_IO);
    message[0] = 'x';
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_U8, 1);
    devbuf_device_t *device = NULL;
    assert_ok(devbuf_device_open("auto", NULL, &device));
    devbuf_device_release(device);
    assert_string_equal(devbuf_last_error(), "my_call: 100%s wrong");

    devbuf_set_error(DEVBUF_ERR_IO, devbuf_last_error() + strlen("my_call: "));
    assert_string_equal(devbuf_last_error(), "100%s wrong");
    assert_int_equal(devbuf_set_error(DEVBUF_ERR_BUSY, NULL), DEVBUF_ERR_BUSY);
    devbuf_set_error(DEVBUF_ERR_IO, memset(scratch(MIB(1)), 'a', MIB(1) - 1));
    assert_in_range(strspn(devbuf_last_error(), "a"), 200, MIB(1) - 1);
}

static void assert_parses_to(const char *name, devbuf_type_t expected) {
    char capitals[16] = {0};
    for (size_t i = 0; name[i]; i++)
        capitals[i] = (char)toupper(name[i]);
    devbuf_type_t from_name = DEVBUF_TYPE_MAX_ENUM, from_capitals = DEVBUF_TYPE_MAX_ENUM;
    assert_ok(devbuf_type_parse(name, &from_name));
    assert_ok(devbuf_type_parse(capitals, &from_capitals));
    assert_int_equal(from_name, expected);
    assert_int_equal(from_capitals, expected);
}

TEST(each_type_has_a_size_and_two_names) {
    const char *const names[][2] = {
        {"u8", "uint8"},
        {"i8", "int8"},
        {"u16", "uint16"},
        {"i16", "int16"},
        {"f16", "float16"},
        {"bf16", "bfloat16"},
        {"u32", "uint32"},
        {"i32", "int32"},
        {"f32", "float32"},
        {"u64", "uint64"},
        {"i64", "int64"},
        {"f64", "float64"},
        {"bool", "bool"},
        {"c64", "complex64"},
        {"c128", "complex128"},
        {"f8_e4m3", "float8_e4m3fn"},
        {"f8_e5m2", "float8_e5m2"},
    };
    FOR_ALL_TYPES(type) {
        assert_int_equal(devbuf_type_size(type), size_of(type));
        assert_string_equal(devbuf_type_name(type), names[type - DEVBUF_U8][0]);
        assert_parses_to(names[type - DEVBUF_U8][0], type);
        assert_parses_to(names[type - DEVBUF_U8][1], type);
    }
}

TEST(unknown_types_and_names_are_refused) {
    const int unknown[] = {0, DEVBUF_F8_E5M2 + 1, -1};
    for (size_t i = 0; i < COUNT_OF(unknown); i++) {
        const devbuf_type_t type = (devbuf_type_t)unknown[i];
        devbuf_scalar_t value = {.type = type};
        assert_int_equal(devbuf_type_size(type), 0);
        assert_non_null(devbuf_type_name(type));
        assert_false(devbuf_type_holds(type, type));
        assert_false(devbuf_device_computes(test_device(), type));
        assert_fails(devbuf_scalar_cast(&value, DEVBUF_U8, &value), INVALID_ARGUMENT, "type");
        assert_fails(devbuf_scalar_cast(DEVBUF_SCALAR(1), type, &value), INVALID_ARGUMENT, "type");
    }
    devbuf_type_t type;
    const char *const names[] = {"", "f", "f3", "f322", " f32", "float", "%s%n"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_fails(devbuf_type_parse(names[i], &type), INVALID_ARGUMENT, names[i], "bf16");
    assert_fails(devbuf_type_parse(NULL, &type), INVALID_ARGUMENT, "name is NULL");
    assert_fails(devbuf_type_parse("u8", NULL), INVALID_ARGUMENT, "out is NULL");
}

static bool keeps_all_samples(devbuf_type_t wide, devbuf_type_t narrow, samples_t samples) {
    if (part_of(narrow) != narrow && part_of(wide) == wide)
        return false;
    for (size_t i = 0; i < samples.len; i++) {
        devbuf_c128_t cast;
        reference_cast(wide, &cast, narrow, (uint8_t *)samples.elements + i * size_of(narrow), 1);
        const long double before = number_at(narrow, samples.elements, i);
        const long double after = number_at(wide, &cast, 0);
        if (isnan(before) ? !isnan(after) : before != after)
            return false;
    }
    return true;
}

TEST(a_type_holds_another_if_no_cast_from_it_changes_a_value) {
    FOR_ALL_TYPES(narrow) {
        const samples_t samples = hard_samples(narrow);
        FOR_ALL_TYPES(wide) {
            if (devbuf_type_holds(wide, narrow) != keeps_all_samples(wide, narrow, samples))
                fail_at(HERE, "wrong about %s holding %s", devbuf_type_name(wide),
                        devbuf_type_name(narrow));
        }
    }
}

#define assert_scalar_of(c_type, expected_type, ...)                                               \
    do {                                                                                           \
        const c_type x = __VA_ARGS__;                                                              \
        assert_int_equal(DEVBUF_TYPE_OF(x), expected_type);                                        \
        assert_int_equal(DEVBUF_SCALAR(x)->type, expected_type);                                   \
        assert_memory_equal(&DEVBUF_SCALAR(x)->value, &x, sizeof x);                               \
    } while (0)

TEST(the_macros_know_every_fundamental_type_and_element_struct) {
    assert_scalar_of(bool, DEVBUF_BOOL, true);
    assert_scalar_of(char, CHAR_MIN < 0 ? DEVBUF_I8 : DEVBUF_U8, 'a');
    assert_scalar_of(signed char, DEVBUF_I8, SCHAR_MIN);
    assert_scalar_of(unsigned char, DEVBUF_U8, UCHAR_MAX);
    assert_scalar_of(short, DEVBUF_I16, SHRT_MIN);
    assert_scalar_of(unsigned short, DEVBUF_U16, USHRT_MAX);
    assert_scalar_of(int, DEVBUF_I32, INT_MIN);
    assert_scalar_of(unsigned, DEVBUF_U32, UINT_MAX);
    assert_scalar_of(long, sizeof(long) == 8 ? DEVBUF_I64 : DEVBUF_I32, LONG_MIN + 1);
    assert_scalar_of(unsigned long, sizeof(long) == 8 ? DEVBUF_U64 : DEVBUF_U32, ULONG_MAX);
    assert_scalar_of(long long, DEVBUF_I64, LLONG_MIN + 1);
    assert_scalar_of(unsigned long long, DEVBUF_U64, ULLONG_MAX);
    assert_scalar_of(float, DEVBUF_F32, 0.1F);
    assert_scalar_of(double, DEVBUF_F64, 0.1);
    assert_scalar_of(devbuf_f16_t, DEVBUF_F16, {0x7C01});
    assert_scalar_of(devbuf_bf16_t, DEVBUF_BF16, {0xFF81});
    assert_scalar_of(devbuf_f8_e4m3_t, DEVBUF_F8_E4M3, {0x7E});
    assert_scalar_of(devbuf_f8_e5m2_t, DEVBUF_F8_E5M2, {0xFD});
    assert_scalar_of(devbuf_c64_t, DEVBUF_C64, {1, -2});
    assert_scalar_of(devbuf_c128_t, DEVBUF_C128, {0.1, -0.2});
}

TEST(a_scalar_evaluates_its_expression_once_and_lasts_for_the_block) {
    int counter = 0;
    const devbuf_scalar_t *first = DEVBUF_SCALAR(++counter);
    const devbuf_scalar_t *second = DEVBUF_SCALAR((devbuf_c64_t){3, 4});
    assert_int_equal(counter, 1);
    assert_int_equal(first->value.i32, 1);
    assert_true(second->value.c64.im == 4);
}

TEST(the_array_macros_take_the_type_from_the_pointer) {
    const int16_t constants[] = {1, -2, 3};
    int16_t variables[3] = {0};
    DEVBUF_AUTO devbuf_t *b = NULL;
    assert_ok(DEVBUF_FROM_ARRAY(test_device(), constants, 3, &b));
    assert_int_equal(devbuf_type(b), DEVBUF_I16);
    assert_ok(DEVBUF_TO_ARRAY(b, variables, 3));
    assert_memory_equal(variables, constants, sizeof constants);
    assert_int_equal(DEVBUF_TO_ARRAY(b, (uint16_t *)variables, 3), DEVBUF_ERR_TYPE_MISMATCH);

    DEVBUF_AUTO devbuf_t *fixed = NULL;
    DEVBUF_AUTO devbuf_t *changeable = NULL;
    assert_ok(DEVBUF_WRAP(constants, 3, &fixed));
    assert_ok(DEVBUF_WRAP(variables, 3, &changeable));
    assert_false(devbuf_is_writable(fixed));
    assert_true(devbuf_is_writable(changeable));

    const int16_t *mapped = NULL;
    const float *wrong = &(float){0};
    assert_ok(DEVBUF_MAP(fixed, DEVBUF_READ, &mapped));
    assert_ptr_equal(mapped, constants);
    assert_int_equal(DEVBUF_MAP(fixed, DEVBUF_READ, &wrong), DEVBUF_ERR_TYPE_MISMATCH);
    assert_null(wrong);
}

TEST(an_automatic_handle_is_released_at_the_end_of_its_scope) {
    uint8_t byte = 0;
    int releases = 0;
    {
        DEVBUF_AUTO devbuf_t *b = NULL;
        assert_ok(devbuf_adopt(DEVBUF_U8, &byte, 1, DEVBUF_READ, count_release, &releases, &b));
        assert_int_equal(releases, 0);
    }
    assert_int_equal(releases, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_status_has_a_name_of_its_own),
        cmocka_unit_test(the_library_has_the_version_of_its_header),
        cmocka_unit_test(a_layer_can_set_the_last_error_and_success_leaves_it),
        cmocka_unit_test(each_type_has_a_size_and_two_names),
        cmocka_unit_test(unknown_types_and_names_are_refused),
        cmocka_unit_test(a_type_holds_another_if_no_cast_from_it_changes_a_value),
        cmocka_unit_test(the_macros_know_every_fundamental_type_and_element_struct),
        cmocka_unit_test(a_scalar_evaluates_its_expression_once_and_lasts_for_the_block),
        cmocka_unit_test(the_array_macros_take_the_type_from_the_pointer),
        cmocka_unit_test(an_automatic_handle_is_released_at_the_end_of_its_scope),
    };
    return RUN_DEVICE_TESTS(tests);
}
