/* The primitives of simd.pxd for x86-64 with AVX2, BMI1, BMI2 and POPCNT. */
#include <immintrin.h>
#include <stddef.h>
#include <stdint.h>

#include "chosen.h"

#define INSTRUCTION_SET "avx2"
typedef __m256i Vector;

static inline uint64_t count_bits(uint64_t x) { return _mm_popcnt_u64(x); }
static inline uint64_t lowest_bit(uint64_t x) { return _tzcnt_u64(x); }
static inline uint64_t bits_below(uint64_t x, uint32_t n) { return _bzhi_u64(x, n); }

static inline Vector vector_load(const void *p) { return _mm256_loadu_si256((const Vector *)p); }
static inline void vector_store(void *p, Vector a) { _mm256_storeu_si256((Vector *)p, a); }
static inline Vector vector_fill(uint32_t x) { return _mm256_set1_epi32(x); }
static inline Vector vector_spread(const uint32_t *p) { /* as a float, it takes no shuffle */
    return _mm256_castps_si256(_mm256_broadcast_ss((const float *)p));
}
static inline Vector vector_ramp(void) { return _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7); }
static inline Vector vector_widen(const uint8_t *p) {
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)p));
}
static inline Vector vector_and(Vector a, Vector b) { return _mm256_and_si256(a, b); }
static inline Vector vector_or(Vector a, Vector b) { return _mm256_or_si256(a, b); }
static inline Vector vector_xor(Vector a, Vector b) { return _mm256_xor_si256(a, b); }
static inline Vector vector_add(Vector a, Vector b) { return _mm256_add_epi32(a, b); }
static inline Vector vector_left(Vector a, int n) { return _mm256_slli_epi32(a, n); }
static inline Vector vector_right(Vector a, int n) { return _mm256_srli_epi32(a, n); }
static inline Vector vector_bits(Vector a) { return _mm256_sllv_epi32(vector_fill(1), a); }
static inline Vector vector_keep(Vector a, uint32_t chosen) {
    __m128i positions = _mm_loadl_epi64((const __m128i *)&CHOSEN[chosen]);
    return _mm256_permutevar8x32_epi32(a, _mm256_cvtepu8_epi32(positions));
}

/* Blends, as the gather instruction is slow on many processors. */
#define ONE_WORD(i) vector_spread(table + at[(i) * stride])
#define TWO_WORDS(i) _mm256_blend_epi32(ONE_WORD(i), ONE_WORD(i + 1), 0xAA)
#define FOUR_WORDS(i) _mm256_blend_epi32(TWO_WORDS(i), TWO_WORDS(i + 2), 0xCC)
static inline void gather_eight(uint32_t *p, const uint32_t *table, const uint32_t *at,
                                size_t stride) {
    vector_store(p, _mm256_blend_epi32(FOUR_WORDS(0), FOUR_WORDS(4), 0xF0));
}

static inline Vector bit_positions(Vector a) { /* read off the exponent of each as a float */
    Vector exponents = _mm256_srli_epi32(_mm256_castps_si256(_mm256_cvtepi32_ps(a)), 23);
    return vector_and(vector_add(exponents, vector_fill(1)), vector_fill(31));
}

static inline uint32_t nonzero_words(Vector a) {
    Vector zero = _mm256_cmpeq_epi32(a, _mm256_setzero_si256());
    return _mm256_movemask_ps(_mm256_castsi256_ps(zero)) ^ 0xFF;
}

static inline uint32_t nonzero_vectors(const Vector *v) { /* packing never makes a zero */
    Vector low = _mm256_packs_epi16(_mm256_packs_epi16(v[0], v[1]), _mm256_packs_epi16(v[2], v[3]));
    Vector top = _mm256_packs_epi16(_mm256_packs_epi16(v[4], v[5]), _mm256_packs_epi16(v[6], v[7]));
    return nonzero_words(vector_or(_mm256_permute2x128_si256(low, top, 0x21),
                                   _mm256_blend_epi32(low, top, 0xF0)));
}

typedef __m256 Floats;
static inline Floats floats_load(const float *p) { return _mm256_loadu_ps(p); }
static inline void floats_store(float *p, Floats a) { _mm256_storeu_ps(p, a); }
static inline Floats floats_fill(float x) { return _mm256_set1_ps(x); }
static inline Floats floats_add(Floats a, Floats b) { return _mm256_add_ps(a, b); }
static inline Floats floats_mul(Floats a, Floats b) { return _mm256_mul_ps(a, b); }
static inline Floats floats_sub(Floats a, Floats b) { return _mm256_sub_ps(a, b); }
static inline Floats floats_max(Floats a, Floats b) { return _mm256_max_ps(a, b); }
static inline Floats floats_min(Floats a, Floats b) { return _mm256_min_ps(a, b); }

#define FOLD(operation) \
    __m128 x = operation(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1)); \
    x = operation(x, _mm_movehl_ps(x, x)); \
    return _mm_cvtss_f32(operation(x, _mm_movehdup_ps(x)))
static inline float floats_total(Floats a) { FOLD(_mm_add_ps); }
static inline float floats_highest(Floats a) { FOLD(_mm_max_ps); }

static inline Vector zero_halves(Vector a) { return _mm256_cmpeq_epi16(a, _mm256_setzero_si256()); }

static inline uint32_t zero_bytes(Vector a) {
    return _mm256_movemask_epi8(_mm256_cmpeq_epi8(a, _mm256_setzero_si256()));
}

static inline Vector missing_letters(uint64_t mask, int wide, const uint8_t *bytes,
                                     const uint8_t *bits) {
    Vector table = wide ? _mm256_set1_epi64x(mask) : _mm256_set1_epi32((uint32_t)mask);
    return _mm256_andnot_si256(_mm256_shuffle_epi8(table, vector_load(bytes)), vector_load(bits));
}
