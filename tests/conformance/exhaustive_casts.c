/* Every 32-bit pattern through the cast to each integer and float, on the device and on the
 * host. It takes a fast GPU half a minute, and runs only with DEVBUF_TEST_EXHAUSTIVE=1. */
#include "support/support.h"

#include <stdatomic.h>

enum { THREADS = 12, REAL_TYPES = 14, CHUNK_LENGTH = 1 << 20, CHUNKS = 1 << 12 };

typedef struct {
    devbuf_device_t *device;
    atomic_uint next_chunk;
    atomic_ullong compared;
} sweep_t;

/* The device's result is on its way back while the host computes its own. */
static bool casts_agree(const devbuf_t *on_device, const devbuf_t *on_host, devbuf_type_t to) {
    DEVBUF_AUTO devbuf_t *result = NULL, *fetched = NULL, *expected = NULL;
    void *actual_bits = NULL, *expected_bits = NULL;
    return !(devbuf_cast(on_device, to, &result) ||
             devbuf_new_nd(devbuf_device(on_device), to, DEVBUF_DIMS(CHUNK_LENGTH),
                           DEVBUF_OPTIONS(.memory = DEVBUF_MEMORY_PINNED), &fetched) ||
             devbuf_copy(fetched, result) || devbuf_cast(on_host, to, &expected) ||
             devbuf_map(expected, to, DEVBUF_READ, &expected_bits) ||
             devbuf_map(fetched, to, DEVBUF_READ, &actual_bits)) &&
           memcmp(actual_bits, expected_bits, devbuf_bytes(expected)) == 0;
}

static bool chunk_agrees(sweep_t *sweep, const uint32_t *bits, devbuf_type_t from) {
    DEVBUF_AUTO devbuf_t *on_host = NULL, *on_device = NULL;
    if (devbuf_wrap_const(from, bits, CHUNK_LENGTH, &on_host) ||
        devbuf_to_device(on_host, sweep->device, &on_device))
        return false;
    FOR_REAL_TYPES(to) {
        if (!casts_agree(on_device, on_host, to)) {
            print_error("%s to %s differs among the patterns from 0x%08x. %s\n",
                        devbuf_type_name(from), devbuf_type_name(to), bits[0], devbuf_last_error());
            return false;
        }
        atomic_fetch_add(&sweep->compared, CHUNK_LENGTH);
    }
    return true;
}

static bool sweep_chunks(void *context, size_t thread) {
    (void)thread;
    sweep_t *sweep = context;
    uint32_t *bits = malloc(CHUNK_LENGTH * sizeof *bits);
    bool agrees = bits != NULL;
    for (uint32_t chunk; agrees && (chunk = atomic_fetch_add(&sweep->next_chunk, 1)) < CHUNKS;) {
        for (uint32_t i = 0; i < CHUNK_LENGTH; i++)
            bits[i] = chunk * CHUNK_LENGTH + i;
        agrees = chunk_agrees(sweep, bits, DEVBUF_F32) && chunk_agrees(sweep, bits, DEVBUF_U32) &&
                 chunk_agrees(sweep, bits, DEVBUF_I32);
    }
    free(bits);
    return agrees;
}

TEST(every_f32_u32_and_i32_casts_to_the_same_bits_as_on_the_host) {
    require_vulkan();
    if (!is_switched_on("DEVBUF_TEST_EXHAUSTIVE"))
        skip();
    assert_ok(devbuf_set_host_threads(1));
    sweep_t sweep = {.device = test_device()};
    run_threads(THREADS, sweep_chunks, &sweep);
    assert_int_equal(atomic_load(&sweep.compared), (UINT64_C(3) * REAL_TYPES) << 32);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_f32_u32_and_i32_casts_to_the_same_bits_as_on_the_host),
    };
    return RUN_DEVICE_TESTS(tests);
}
