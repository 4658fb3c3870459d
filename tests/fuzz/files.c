/* The readers of .npy and of krnl's JSON and bincode. Whatever loads must survive being written and
 * read again; whatever does not must be refused with an offset. */
#include <buf.h>

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition) {
    if (!condition) {
        fprintf(stderr, "last error: %s\n", devbuf_last_error());
        abort();
    }
}

static const void *serialize(const devbuf_t *b, devbuf_format_t format, devbuf_t **bytes) {
    void *data = NULL;
    require(devbuf_serialize(b, format, bytes) == DEVBUF_OK);
    require(devbuf_map(*bytes, DEVBUF_U8, DEVBUF_READ, &data) == DEVBUF_OK);
    return data;
}

static void check_round_trip(const devbuf_t *b, devbuf_format_t format) {
    DEVBUF_AUTO devbuf_t *first = NULL;
    DEVBUF_AUTO devbuf_t *again = NULL;
    DEVBUF_AUTO devbuf_t *second = NULL;
    const void *bytes = serialize(b, format, &first);
    require(devbuf_deserialize(devbuf_host(), bytes, devbuf_len(first), &again) == DEVBUF_OK);
    const void *bytes_again = serialize(again, format, &second);
    require(devbuf_len(first) == devbuf_len(second) &&
            memcmp(bytes, bytes_again, devbuf_len(first)) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    DEVBUF_AUTO devbuf_t *b = NULL;
    if (devbuf_deserialize(devbuf_host(), data, size, &b) != DEVBUF_OK) {
        require(!b && strstr(devbuf_last_error(), "devbuf_deserialize: at byte "));
        return 0;
    }
    /* At its densest, JSON gives 8 bytes for 2 characters. */
    require(devbuf_bytes(b) <= 4 * size);
    check_round_trip(b, DEVBUF_FORMAT_NPY);
    if (devbuf_rank(b) == 1 && devbuf_type(b) <= DEVBUF_F64) {
        check_round_trip(b, DEVBUF_FORMAT_KRNL_JSON);
        check_round_trip(b, DEVBUF_FORMAT_KRNL_BINCODE);
    }
    return 0;
}
