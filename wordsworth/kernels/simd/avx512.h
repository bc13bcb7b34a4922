/* The primitives of wide.pxd, for x86-64 with AVX-512 F, VL and BW. */
#define WIDE_WORDS 16
typedef __m512i Wide;

static inline Wide wide_load(const void *p) { return _mm512_loadu_si512(p); }
static inline void wide_store(void *p, Wide a) { _mm512_storeu_si512(p, a); }
static inline Wide wide_fill(uint32_t x) { return _mm512_set1_epi32(x); }
static inline Wide wide_ramp(void) {
    return _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
}

static inline Wide wide_and(Wide a, Wide b) { return _mm512_and_si512(a, b); }
static inline Wide wide_or(Wide a, Wide b) { return _mm512_or_si512(a, b); }
static inline Wide wide_xor(Wide a, Wide b) { return _mm512_xor_si512(a, b); }
static inline Wide wide_add(Wide a, Wide b) { return _mm512_add_epi32(a, b); }
static inline Wide wide_left(Wide a, int n) { return _mm512_slli_epi32(a, n); }
static inline Wide wide_right(Wide a, int n) { return _mm512_srli_epi32(a, n); }
static inline Wide wide_bit_positions(Wide a) { /* read off the exponent of each as a float */
    Wide exponents = _mm512_srli_epi32(_mm512_castps_si512(_mm512_cvtepi32_ps(a)), 23);
    return wide_and(wide_add(exponents, wide_fill(1)), wide_fill(31));
}

static inline void swap_bits(Wide *a, Wide *b, int distance, uint32_t mask) {
    enum { SECOND_WHERE_THIRD = 0xD8 }; /* and elsewhere the first */
    Wide down = _mm512_srli_epi32(*a, distance), up = wide_left(*b, distance);
    *a = _mm512_ternarylogic_epi32(*a, up, wide_fill(mask << distance), SECOND_WHERE_THIRD);
    *b = _mm512_ternarylogic_epi32(*b, down, wide_fill(mask), SECOND_WHERE_THIRD);
}

static inline uint32_t wide_nonzero_words(Wide a) { return _mm512_test_epi32_mask(a, a); }

static inline void wide_store_chosen(uint32_t *p, Wide a, uint32_t chosen) {
    /* Compressing straight to memory is very slow on Zen 4. */
    wide_store(p, _mm512_mask_compress_epi32(a, (__mmask16)chosen, a));
}

static inline uint32_t nonzero_wides(const Wide *v) { /* packing never makes a zero */
    Wide low = _mm512_packs_epi16(_mm512_packs_epi16(v[0], v[1]), _mm512_packs_epi16(v[2], v[3]));
    Wide top = _mm512_packs_epi16(_mm512_packs_epi16(v[4], v[5]), _mm512_packs_epi16(v[6], v[7]));
    Wide all = _mm512_packs_epi16(low, top);
    uint32_t by_quarter = _mm512_test_epi16_mask(all, all);
    by_quarter |= by_quarter >> 16;
    return (by_quarter | by_quarter >> 8) & 255;
}
