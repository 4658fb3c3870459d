/* The vector of the level being compiled, as lanes of 16 bytes that are shuffled alike. Where the
 * processor has none, VECTOR_LANES is 0 and no function is defined.
 *
 * AVX-512 keeps to two lanes: with four, a square of bytes would read 64 rows at once, more than
 * hardware prefetchers follow, and a large transpose would take half as long again. */
#ifndef DEVBUF_HOST_KERNELS_LANES_H
#define DEVBUF_HOST_KERNELS_LANES_H

#include "host/kernels/template.h"

enum { LANE_BYTES = 16 };

#if defined(__SSE2__)
#include <immintrin.h>

#if defined(__AVX2__)
#define VECTOR_LANES 2
typedef __m256i vector_t;
#define INTRINSIC(name) _mm256_##name
#else
#define VECTOR_LANES 1
typedef __m128i vector_t;
#define INTRINSIC(name) _mm_##name
#endif

#define ZIP(bits, is_high, a, b)                                                                   \
    ((is_high) ? INTRINSIC(unpackhi_epi##bits)(a, b) : INTRINSIC(unpacklo_epi##bits)(a, b))

#elif defined(__aarch64__) && defined(__ARM_NEON)
#include <arm_neon.h>

#define VECTOR_LANES 1
typedef uint8x16_t vector_t;

#define AS_WIDTH(bits, vector) ((__typeof__(vdupq_n_u##bits(0)))(vector))
#define ZIP(bits, is_high, a, b)                                                                   \
    ((vector_t)((is_high) ? vzip2q_u##bits(AS_WIDTH(bits, a), AS_WIDTH(bits, b))                   \
                          : vzip1q_u##bits(AS_WIDTH(bits, a), AS_WIDTH(bits, b))))

#else
#define VECTOR_LANES 0
#endif

#if VECTOR_LANES > 0
/* `lanes` is 1 or VECTOR_LANES. */
TEMPLATE vector_t load_lanes(const uint8_t *src, int64_t lanes) {
#if VECTOR_LANES > 1
    if (lanes == 1)
        return _mm256_zextsi128_si256(_mm_loadu_si128((const void *)src));
#endif
    vector_t vector;
    memcpy(&vector, src, (size_t)lanes * LANE_BYTES);
    return vector;
}

/* The same with each lane from a place of its own. */
TEMPLATE vector_t gather_lanes(const uint8_t *first, const uint8_t *last, int64_t lanes) {
#if VECTOR_LANES > 1
    if (lanes > 1)
        return _mm256_inserti128_si256(load_lanes(first, 1), _mm_loadu_si128((const void *)last),
                                       1);
#endif
    (void)last;
    return load_lanes(first, lanes);
}

TEMPLATE void store_lanes(uint8_t *dst, vector_t vector, int64_t lanes) {
    memcpy(dst, &vector, (size_t)lanes * LANE_BYTES);
}

/* In each lane, the elements of the low or high half of a and b in turn: a0 b0 a1 b1... */
TEMPLATE vector_t zip(int64_t size, bool is_high, vector_t a, vector_t b) {
    switch (size) {
    case 1: return ZIP(8, is_high, a, b);
    case 2: return ZIP(16, is_high, a, b);
    case 4: return ZIP(32, is_high, a, b);
    default: return ZIP(64, is_high, a, b);
    }
}

/* The low lanes of a and b, or their high ones. */
TEMPLATE vector_t zip_lanes(bool is_high, vector_t a, vector_t b) {
#if VECTOR_LANES > 1
    return is_high ? _mm256_permute2x128_si256(a, b, 0x31) : _mm256_permute2x128_si256(a, b, 0x20);
#else
    return is_high ? b : a;
#endif
}
#endif

#endif
