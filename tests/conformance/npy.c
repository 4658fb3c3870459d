/* The .npy format. tests/interop checks it against NumPy itself. */
#include "support/files.h"
#include "support/support.h"

static bytes_t npy_file(int version, const char *header, const void *data, size_t data_bytes) {
    const uint32_t length = (uint32_t)strlen(header);
    const size_t start = version == 1 ? 10 : 12;
    const bytes_t file = {scratch(start + length + data_bytes), start + length + data_bytes};
    memcpy(file.data, (const char[]){'\x93', 'N', 'U', 'M', 'P', 'Y', (char)version}, 7);
    memcpy(file.data + 8, &length, start - 8);
    memcpy(file.data + start, header, length);
    memcpy(file.data + start + length, data, data_bytes);
    return file;
}

static const int16_t six[] = {1, 2, 3, 4, 5, 6};

static bytes_t six_as(const char *type, const char *order, const char *shape) {
    char header[512];
    snprintf(header, sizeof header, "{'descr': %s, 'fortran_order': %s, 'shape': %s}", type, order,
             shape);
    return npy_file(1, header, six, sizeof six);
}

static devbuf_t *random_array(devbuf_type_t type, size_t rank, const int64_t *shape,
                              devbuf_order_t order) {
    random_t random = random_seeded(type);
    devbuf_t *b = NULL;
    DEVBUF_AUTO devbuf_t *flat = NULL;
    assert_ok(devbuf_new_nd(test_device(), type, rank, shape, DEVBUF_OPTIONS(.order = order), &b));
    assert_ok(devbuf_reshape(b, DEVBUF_DIMS((int64_t)devbuf_len(b)), order, &flat));
    assert_ok(devbuf_write(flat, type, random_scratch(&random, devbuf_bytes(b)), devbuf_len(b)));
    return b;
}

static void assert_survives(const devbuf_t *b) {
    DEVBUF_AUTO devbuf_t *again = deserialized(serialized(b, DEVBUF_FORMAT_NPY));
    assert_same_array(again, b);
}

TEST(every_type_survives_in_every_kind_of_shape) {
    static const struct {
        size_t rank;
        int64_t shape[3];
    } cases[] = {{0, {0}}, {1, {0}}, {1, {345}}, {2, {2, 0}}, {3, {3, 1, 5}}};
    FOR_ALL_TYPES(type) {
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            DEVBUF_AUTO devbuf_t *b =
                random_array(type, cases[i].rank, cases[i].shape, DEVBUF_ROW_MAJOR);
            assert_survives(b);
        }
    }
}

TEST(the_header_is_padded_to_64_bytes_and_calls_bf16_v2) {
    static const char text[] =
        "\x93NUMPY\x01\x00\x76\x00{'descr': '<V2', 'fortran_order': False, 'shape': (2,), }  ";
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_BF16, 1, -2);
    const bytes_t file = serialized(b, DEVBUF_FORMAT_NPY);
    assert_int_equal(file.len, 128 + 4);
    assert_memory_equal(file.data, text, sizeof text - 1);
    assert_memory_equal(file.data + 126, " \n\x80\x3F\x00\xC0", 6);
}

TEST(the_longest_shape_survives) {
    int64_t shape[DEVBUF_MAX_RANK] = {0, INT64_MAX};
    for (size_t axis = 2; axis < DEVBUF_MAX_RANK; axis++)
        shape[axis] = 1;
    DEVBUF_AUTO devbuf_t *b = random_array(DEVBUF_U8, DEVBUF_MAX_RANK, shape, DEVBUF_ROW_MAJOR);
    assert_survives(b);
}

TEST(views_are_saved_as_they_read) {
    DEVBUF_AUTO devbuf_t *b = random_array(DEVBUF_F32, DEVBUF_DIMS(4, 5, 6), DEVBUF_ROW_MAJOR);
    devbuf_t *views[4];
    assert_ok(devbuf_permute(b, DEVBUF_DIMS(1, 0, 2), &views[0]));
    assert_ok(devbuf_slice_axis(b, 2, 5, 3, -2, &views[1]));
    assert_ok(devbuf_broadcast(b, DEVBUF_DIMS(2, 4, 5, 6), &views[2]));
    assert_ok(devbuf_select(b, 0, 3, &views[3]));
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        assert_survives(views[i]);
        devbuf_release(views[i]);
    }
}

TEST(column_major_is_fortran_order) {
    const bytes_t file = six_as("'<i2'", "True", "(2, 3)");
    DEVBUF_AUTO devbuf_t *b = deserialized(file);
    assert_true(devbuf_is_contiguous(b, DEVBUF_COL_MAJOR));
    assert_numbers(b, 1, 3, 5, 2, 4, 6);
    const bytes_t again = serialized(b, DEVBUF_FORMAT_NPY);
    assert_non_null(strstr(again.data + 10, "'fortran_order': True, 'shape': (2, 3)"));
    assert_memory_equal(again.data + again.len - sizeof six, six, sizeof six);
}

TEST(a_view_whose_rows_are_larger_than_a_piece_is_saved_in_order) {
    const int64_t row = (int64_t)MIB(4) + 1; /* of 8 bytes each */
    DEVBUF_AUTO devbuf_t *b = random_array(DEVBUF_U64, DEVBUF_DIMS(2, 1, row), DEVBUF_ROW_MAJOR);
    DEVBUF_AUTO devbuf_t *reversed = NULL;
    assert_ok(devbuf_reverse(b, DEVBUF_DIMS(0), &reversed));
    assert_survives(reversed);
}

TEST(headers_of_other_writers_load_in_every_version) {
    static const char *const headers[] = {
        "{'descr': '<i2', 'fortran_order': False, 'shape': (2, 3), }          \n",
        "{\"shape\":(2,3),\"descr\":\"<i2\",\"fortran_order\":False}",
        " {\r\n\t'fortran_order' : False ,\n 'shape' : ( 2 , 3 , ) , 'descr' : '=i2' }\r\n",
        "{u'descr': u'<i2', u'fortran_order': False, u'shape': (2L, 3L), }\n",
        "{\"descr\": \"int16\", \"fortran_order\": false, \"shape\": [2, 3]}",
        "{'descr': '<h', 'fortran_order': 0, 'shape': (2, 3)}",
        "{'descr': 'i2', 'fortran_order': False, 'shape': (2, 3)}",
        "{'descr': 'short', 'fortran_order': False, 'shape': (2, 3)}",
    };
    for (int version = 1; version <= 3; version++) {
        for (size_t i = 0; i < COUNT_OF(headers); i++) {
            DEVBUF_AUTO devbuf_t *b = deserialized(npy_file(version, headers[i], six, sizeof six));
            assert_int_equal(devbuf_type(b), DEVBUF_I16);
            assert_memory_equal(devbuf_shape(b), ((const int64_t[]){2, 3}), 16);
            assert_numbers(b, 1, 2, 3, 4, 5, 6);
        }
    }
}

TEST(big_endian_numbers_are_turned_round_part_by_part) {
    DEVBUF_AUTO devbuf_t *b = deserialized(six_as("'>i2'", "False", "(6,)"));
    assert_numbers(b, 256, 512, 768, 1024, 1280, 1536);
    DEVBUF_AUTO devbuf_t *complex = deserialized(npy_file(
        1, "{'descr': '>c8', 'fortran_order': False, 'shape': ()}", "\x3F\x80\0\0\xC0\0\0\0", 8));
    assert_holds(complex, ((const float[]){1, -2}));
}

TEST(a_header_may_have_one_mebibyte_and_no_more) {
    char *header = scratch(MIB(1) + 2);
    snprintf(header, MIB(1) + 1, "%*s", (int)MIB(1),
             "{'descr': '<i2', 'fortran_order': False, 'shape': (6,)}");
    DEVBUF_AUTO devbuf_t *b = deserialized(npy_file(2, header, six, sizeof six));
    assert_holds(b, six);
    header[MIB(1)] = ' ';
    assert_refused(npy_file(2, header, six, sizeof six), BAD_FORMAT, "byte 8", "1048577", "1 MiB");
}

TEST(arrays_of_other_things_are_named) {
    assert_refused(six_as("'|O'", "False", "(6,)"), UNSUPPORTED, "objects", "byte 20");
    assert_refused(six_as("'<U3'", "False", "(1,)"), UNSUPPORTED, "strings", "<U3");
    assert_refused(six_as("'|S2'", "False", "(6,)"), UNSUPPORTED, "strings");
    assert_refused(six_as("'<M8[ns]'", "False", "(6,)"), UNSUPPORTED, "dates");
    assert_refused(six_as("'<f16'", "False", "(6,)"), UNSUPPORTED, "long double");
    assert_refused(six_as("[('x', '<i2')]", "False", "(6,)"), UNSUPPORTED, "records");
    assert_refused(BYTES("PK\x03\x04 and so on"), UNSUPPORTED, ".npz", "unzip");
    assert_refused(npy_file(4, "{}", "", 0), UNSUPPORTED, "version is 4.0");
    assert_refused(BYTES("1,2,3\n"), BAD_FORMAT, "not .npy");
    assert_refused(BYTES(""), BAD_FORMAT, "empty");
}

TEST(a_damaged_header_is_refused_with_the_place) {
    assert_refused(six_as("'<i2'", "Maybe", "(6,)"), BAD_FORMAT, "Maybe", "byte 44");
    assert_refused(six_as("'<i2'", "False", "(-6,)"), BAD_FORMAT, "'-'", "byte 61");
    assert_refused(six_as("'<i2'", "False", "(2 3)"), BAD_FORMAT, "')'", "byte 63");
    assert_refused(six_as("'<i2'", "False", "(6,), 'shape': (6,)"), BAD_FORMAT, "repeated");
    assert_refused(six_as("'<i2'", "False", "(6,), 'unit': 'm'"), BAD_FORMAT, "'unit'");
    assert_refused(six_as("'<i2'", "False", "(6,)} {"), BAD_FORMAT, "padding");
    assert_refused(npy_file(1, "{'descr': '<i2'}", "", 0), BAD_FORMAT, "lacks", "fortran_order");
}

TEST(a_shape_that_disagrees_with_the_data_is_refused_before_allocating) {
    const uint64_t peak = stats_of(test_device()).peak_bytes;
    assert_refused(six_as("'<i2'", "False", "(5,)"), BAD_FORMAT, "goes on", "byte 75");
    assert_refused(six_as("'<i2'", "False", "(500000000,)"), BAD_FORMAT, "12 of the 1000000000");
    assert_refused(six_as("'<i2'", "False", "(4294967296, 4294967296)"), TOO_LARGE, "byte 60");
    assert_refused(six_as("'<i2'", "False", "(18446744073709551616,)"), TOO_LARGE, "byte 61");
    assert_refused(six_as("'<i2'", "False",
                          "(1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,6)"),
                   UNSUPPORTED, "32 axes");
    assert_int_equal(stats_of(test_device()).peak_bytes, peak);
}

TEST(an_8_bit_float_is_written_by_name_and_never_guessed) {
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_F8_E4M3, 448);
    assert_non_null(strstr(serialized(b, DEVBUF_FORMAT_NPY).data + 10, "'descr': 'float8_e4m3fn'"));
    DEVBUF_AUTO devbuf_t *by_ml_dtypes = deserialized(six_as("'<f1'", "False", "(12,)"));
    assert_int_equal(devbuf_type(by_ml_dtypes), DEVBUF_F8_E5M2);
    assert_refused(six_as("'<V1'", "False", "(12,)"), UNSUPPORTED, "ml_dtypes", "devbuf_bitcast");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_survives_in_every_kind_of_shape),
        cmocka_unit_test(the_header_is_padded_to_64_bytes_and_calls_bf16_v2),
        cmocka_unit_test(the_longest_shape_survives),
        cmocka_unit_test(views_are_saved_as_they_read),
        cmocka_unit_test(column_major_is_fortran_order),
        cmocka_unit_test(a_view_whose_rows_are_larger_than_a_piece_is_saved_in_order),
        cmocka_unit_test(headers_of_other_writers_load_in_every_version),
        cmocka_unit_test(big_endian_numbers_are_turned_round_part_by_part),
        cmocka_unit_test(a_header_may_have_one_mebibyte_and_no_more),
        cmocka_unit_test(arrays_of_other_things_are_named),
        cmocka_unit_test(a_damaged_header_is_refused_with_the_place),
        cmocka_unit_test(a_shape_that_disagrees_with_the_data_is_refused_before_allocating),
        cmocka_unit_test(an_8_bit_float_is_written_by_name_and_never_guessed),
    };
    return RUN_DEVICE_TESTS(tests);
}
