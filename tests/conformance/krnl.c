/* krnl's JSON and bincode. */
#include "support/files.h"
#include "support/support.h"

#include <inttypes.h>

#define JSON_1234 "[\"U32\",4,[72057594071482368,216172782180892672]]"
#define BINCODE_1234                                                                               \
    "\3\0\0\0\0\0\0\0U32\4\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\0\0\0\2\0\0\0\1\0\0\0\4\0\0\0\3"

static void assert_reads_1234(bytes_t bytes) {
    DEVBUF_AUTO devbuf_t *b = deserialized(bytes);
    assert_int_equal(devbuf_type(b), DEVBUF_U32);
    assert_numbers(b, 1, 2, 3, 4);
}

TEST(the_known_example_is_written_and_read) {
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_U32, 1, 2, 3, 4);
    assert_same_bytes(serialized(b, DEVBUF_FORMAT_KRNL_JSON), BYTES(JSON_1234));
    assert_same_bytes(serialized(b, DEVBUF_FORMAT_KRNL_BINCODE), BYTES(BINCODE_1234));
    assert_reads_1234(BYTES(JSON_1234));
    assert_reads_1234(BYTES(BINCODE_1234));
}

static void append(bytes_t *bytes, const void *data, size_t len) {
    memcpy(bytes->data + bytes->len, data, len);
    bytes->len += len;
}

/* Both forms, a byte at a time from the description of the format. */
static void reference_forms(devbuf_type_t type, const uint8_t *data, uint64_t len, bytes_t *json,
                            bytes_t *bincode) {
    static const char *const names[] = {"U8",  "I8",  "U16", "I16", "F16", "BF16",
                                        "U32", "I32", "F32", "U64", "I64", "F64"};
    const char *name = names[type - DEVBUF_U8];
    const uint64_t bytes = len * size_of(type), words = (bytes + 7) / 8, letters = strlen(name);
    *json = (bytes_t){scratch(64 + 21 * words), 0};
    *bincode = (bytes_t){scratch(64 + 8 * words), 0};
    json->len = (size_t)sprintf(json->data, "[\"%s\",%" PRIu64 ",[", name, len);
    append(bincode, &letters, 8);
    append(bincode, name, letters);
    append(bincode, &len, 8);
    append(bincode, &words, 8);
    for (uint64_t i = 0; i < words; i++) {
        uint64_t word = 0;
        for (uint64_t at = 8 * i; at < 8 * i + 8; at++)
            word = word * 256 + (at < bytes ? data[at] : 0);
        json->len += (size_t)sprintf(json->data + json->len, "%s%" PRIu64, i ? "," : "", word);
        append(bincode, &word, 8);
    }
    append(json, "]]", 2);
}

TEST(every_type_and_length_matches_the_reference) {
    static const size_t counts[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 20001};
    random_t random = random_seeded(1);
    FOR_SCALAR_TYPES(type) {
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            const uint8_t *data = random_scratch(&random, counts[i] * size_of(type));
            DEVBUF_AUTO devbuf_t *b = buffer_from(test_device(), type, data, counts[i]);
            bytes_t json, bincode;
            reference_forms(type, data, counts[i], &json, &bincode);
            assert_same_bytes(serialized(b, DEVBUF_FORMAT_KRNL_JSON), json);
            assert_same_bytes(serialized(b, DEVBUF_FORMAT_KRNL_BINCODE), bincode);
            DEVBUF_AUTO devbuf_t *from_json = deserialized(json);
            DEVBUF_AUTO devbuf_t *from_bincode = deserialized(bincode);
            assert_same_array(from_json, b);
            assert_same_array(from_bincode, b);
        }
    }
}

TEST(a_strided_view_is_written_in_its_own_order) {
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_U32, 4, 3, 2, 1);
    DEVBUF_AUTO devbuf_t *reversed = NULL;
    assert_ok(devbuf_reverse(b, DEVBUF_DIMS(0), &reversed));
    assert_same_bytes(serialized(reversed, DEVBUF_FORMAT_KRNL_JSON), BYTES(JSON_1234));
}

TEST(json_reads_the_same_as_editors_save_it) {
    assert_reads_1234(BYTES("\xEF\xBB\xBF[\r\n\t\"U32\",\r\n  4 ,\r\n  [\r\n    72057594071482368,"
                            "\r\n    216172782180892672\r\n  ]\r\n]\r\n"));
    for (size_t low = 0; low < 2; low++) { /* UTF-16, in either byte order */
        const bytes_t wide = {scratch(2 * sizeof JSON_1234), 2 * sizeof JSON_1234};
        wide.data[low] = '\xFF';
        wide.data[1 - low] = '\xFE';
        for (size_t i = 0; JSON_1234[i]; i++)
            wide.data[2 + 2 * i + low] = JSON_1234[i];
        assert_reads_1234(wide);
    }
}

TEST(damaged_json_is_refused_with_the_place) {
    assert_refused(BYTES("[\"U32\",3,[1000]]"), BAD_FORMAT, "needs 2 words", "has 1", "byte 14");
    assert_refused(BYTES("[\"U32\",2,[1,2]]"), BAD_FORMAT, "goes on", "byte 11");
    assert_refused(BYTES("[\"U32\",0,[1]]"), BAD_FORMAT, "goes on", "byte 10");
    assert_refused(BYTES("[\"U32\",1,[1]]"), BAD_FORMAT, "past the count", "byte 10");
    assert_refused(BYTES("[\"U32\",2,[7.2e16]]"), BAD_FORMAT, "doubles", "byte 10");
    assert_refused(BYTES("[\"U32\",2,[-1]]"), BAD_FORMAT, "negative", "byte 10");
    assert_refused(BYTES("[\"U32\",2,[18446744073709551616]]"), TOO_LARGE, "byte 10");
    assert_refused(BYTES("[\"U32\",9000000000000000000,[]]"), TOO_LARGE, "byte 7");
    assert_refused(BYTES("[\"U32\",9000000000000,[1]]"), BAD_FORMAT, "room", "byte 7");
    assert_refused(BYTES("[\"BOOL\",0,[]]"), BAD_FORMAT, "BOOL", "byte 1");
    assert_refused(BYTES("[\"U8\",0,[]] []"), BAD_FORMAT, "goes on", "byte 12");
}

TEST(damaged_bincode_is_refused_with_the_place) {
    bytes_t bytes = BYTES(BINCODE_1234);
    bytes.data[11] = 5;
    assert_refused(bytes, BAD_FORMAT, "needs 3 words", "has 2", "byte 19");
    bytes.data[11] = 3;
    assert_refused(bytes, BAD_FORMAT, "past the count", "byte 35");
    bytes.data[11] = 4;
    bytes.data[16] = 2, bytes.data[24] = 1;
    assert_refused(bytes, BAD_FORMAT, "truncated", "byte 43");
    bytes.data[18] = 0x7F;
    assert_refused(bytes, TOO_LARGE, "byte 11");
    bytes.data[8] = '\n';
    assert_refused(bytes, BAD_FORMAT, "\"?32\"", "byte 8");
    assert_refused(BYTES(BINCODE_1234 "\0"), BAD_FORMAT, "goes on", "byte 43");
}

TEST(other_ranks_and_types_are_unsupported) {
    DEVBUF_AUTO devbuf_t *flags = new_buffer(test_device(), DEVBUF_BOOL, 2);
    DEVBUF_AUTO devbuf_t *matrix = NULL;
    assert_ok(devbuf_new_nd(test_device(), DEVBUF_U8, DEVBUF_DIMS(1, 2), NULL, &matrix));
    devbuf_t *out;
    assert_fails(devbuf_serialize(flags, DEVBUF_FORMAT_KRNL_JSON, &out), UNSUPPORTED, "bool");
    DEVBUF_AUTO devbuf_t *narrow = new_buffer(test_device(), DEVBUF_F8_E4M3, 2);
    assert_fails(devbuf_serialize(narrow, DEVBUF_FORMAT_KRNL_BINCODE, &out), UNSUPPORTED,
                 "f8_e4m3");
    assert_refused(BYTES("[\"F8_E5M2\",0,[]]"), BAD_FORMAT, "not one of krnl's types");
    assert_fails(devbuf_serialize(matrix, DEVBUF_FORMAT_KRNL_BINCODE, &out), UNSUPPORTED, "rank 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_known_example_is_written_and_read),
        cmocka_unit_test(every_type_and_length_matches_the_reference),
        cmocka_unit_test(a_strided_view_is_written_in_its_own_order),
        cmocka_unit_test(json_reads_the_same_as_editors_save_it),
        cmocka_unit_test(damaged_json_is_refused_with_the_place),
        cmocka_unit_test(damaged_bincode_is_refused_with_the_place),
        cmocka_unit_test(other_ranks_and_types_are_unsupported),
    };
    return RUN_DEVICE_TESTS(tests);
}
