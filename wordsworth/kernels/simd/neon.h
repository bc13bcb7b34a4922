/* The primitives of simd.pxd for little-endian 64-bit Arm, where 256 bits are two registers.
 *
 * For MSVC's sake, vectors meet only intrinsics: no operators, casts or lists of lanes. */
#include <stddef.h>
#include <stdint.h>
#if defined(__GNUC__) || defined(__clang__)
#include <arm_neon.h>
#else
#include <arm64_neon.h>
#include <intrin.h>
#endif

#include "chosen.h"

#define INSTRUCTION_SET "neon"
typedef struct { uint32x4_t low, high; } Vector;

#if defined(__GNUC__) || defined(__clang__)
static inline uint64_t count_bits(uint64_t x) { return __builtin_popcountll(x); }
static inline uint64_t lowest_bit(uint64_t x) {
    int position = x ? __builtin_ctzll(x) : 64; /* as an int, GCC sees that it needs no test */
    return position;
}
#else
static inline uint64_t count_bits(uint64_t x) { return vaddv_u8(vcnt_u8(vcreate_u8(x))); }
static inline uint64_t lowest_bit(uint64_t x) {
    unsigned long position;
    return _BitScanForward64(&position, x) ? position : 64;
}
#endif
static inline uint64_t bits_below(uint64_t x, uint32_t n) { return x & ~(UINT64_MAX << n); }

static inline uint8x16_t as_bytes(uint32x4_t a) { return vreinterpretq_u8_u32(a); }
static inline uint32x4_t as_words(uint8x16_t a) { return vreinterpretq_u32_u8(a); }

static inline Vector vector_of(uint32x4_t low, uint32x4_t high) {
    Vector v;
    v.low = low, v.high = high;
    return v;
}

static inline Vector vector_load(const void *p) {
    const uint8_t *bytes = (const uint8_t *)p;
    return vector_of(as_words(vld1q_u8(bytes)), as_words(vld1q_u8(bytes + 16)));
}

static inline void vector_store(void *p, Vector a) {
    vst1q_u8((uint8_t *)p, as_bytes(a.low));
    vst1q_u8((uint8_t *)p + 16, as_bytes(a.high));
}

#define BY_HALVES(operation) vector_of(operation(a.low, b.low), operation(a.high, b.high))
static inline Vector vector_fill(uint32_t x) { return vector_of(vdupq_n_u32(x), vdupq_n_u32(x)); }
static inline Vector vector_spread(const uint32_t *p) { return vector_fill(*p); }
static inline Vector vector_ramp(void) {
    static const uint32_t ramp[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    return vector_load(ramp);
}
static inline Vector vector_widen(const uint8_t *p) {
    uint16x8_t halves = vmovl_u8(vld1_u8(p));
    return vector_of(vmovl_u16(vget_low_u16(halves)), vmovl_high_u16(halves));
}
static inline void gather_eight(uint32_t *p, const uint32_t *table, const uint32_t *at,
                                size_t stride) {
    for (size_t i = 0; i < 8; i++) p[i] = table[at[i * stride]];
}
static inline Vector vector_and(Vector a, Vector b) { return BY_HALVES(vandq_u32); }
static inline Vector vector_or(Vector a, Vector b) { return BY_HALVES(vorrq_u32); }
static inline Vector vector_xor(Vector a, Vector b) { return BY_HALVES(veorq_u32); }
static inline Vector vector_add(Vector a, Vector b) { return BY_HALVES(vaddq_u32); }

/* The shifts named _n take only literals. This one goes right for a negative distance. */
static inline Vector vector_left(Vector a, int n) {
    return vector_of(vshlq_u32(a.low, vdupq_n_s32(n)), vshlq_u32(a.high, vdupq_n_s32(n)));
}
static inline Vector vector_right(Vector a, int n) { return vector_left(a, -n); }
static inline Vector vector_bits(Vector a) {
    return vector_of(vshlq_u32(vdupq_n_u32(1), vreinterpretq_s32_u32(a.low)),
                     vshlq_u32(vdupq_n_u32(1), vreinterpretq_s32_u32(a.high)));
}

/* NEON shuffles only bytes, so this table names the four bytes of each chosen word. */
#define BYTES_OF(positions, i) (uint32_t)(((positions) >> 8 * i & 7) * 0x04040404 + 0x03020100)
#define AS_BYTES(p) \
    {BYTES_OF(p, 0), BYTES_OF(p, 1), BYTES_OF(p, 2), BYTES_OF(p, 3), \
     BYTES_OF(p, 4), BYTES_OF(p, 5), BYTES_OF(p, 6), BYTES_OF(p, 7)}
static const uint32_t CHOSEN_BYTES[256][8] = {EVERY_CHOICE(AS_BYTES)};

static inline Vector vector_keep(Vector a, uint32_t chosen) {
    Vector places = vector_load(CHOSEN_BYTES[chosen]);
    uint8x16x2_t table;
    table.val[0] = as_bytes(a.low), table.val[1] = as_bytes(a.high);
    return vector_of(as_words(vqtbl2q_u8(table, as_bytes(places.low))),
                     as_words(vqtbl2q_u8(table, as_bytes(places.high))));
}

static inline Vector bit_positions(Vector a) {
    return vector_xor(vector_of(vclzq_u32(a.low), vclzq_u32(a.high)), vector_fill(31));
}

static inline Vector zero_halves(Vector a) {
    return vector_of(vreinterpretq_u32_u16(vceqzq_u16(vreinterpretq_u16_u32(a.low))),
                     vreinterpretq_u32_u16(vceqzq_u16(vreinterpretq_u16_u32(a.high))));
}

/* NEON cannot gather a bit from each lane. So these three give each lane its own bit, and add.
 * The first two narrow by taking the greater of each pair of neighbours, which makes no zero. */
static inline uint32_t nonzero_words(Vector a) {
    static const uint16_t own_bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint16x8_t narrow = vpmaxq_u16(vreinterpretq_u16_u32(a.low), vreinterpretq_u16_u32(a.high));
    return vaddvq_u16(vandq_u16(vtstq_u16(narrow, narrow), vld1q_u16(own_bits)));
}

static inline uint32x4_t word_for_each_of_four(const Vector *v) {
    return vpmaxq_u32(vpmaxq_u32(vorrq_u32(v[0].low, v[0].high), vorrq_u32(v[1].low, v[1].high)),
                      vpmaxq_u32(vorrq_u32(v[2].low, v[2].high), vorrq_u32(v[3].low, v[3].high)));
}

static inline uint32_t nonzero_vectors(const Vector *v) {
    return nonzero_words(vector_of(word_for_each_of_four(v), word_for_each_of_four(v + 4)));
}

static inline uint32_t zero_bytes(Vector a) {
    uint8x16_t own_bits = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201u));
    uint8x16_t sums = vpaddq_u8(vandq_u8(vceqzq_u8(as_bytes(a.low)), own_bits),
                                vandq_u8(vceqzq_u8(as_bytes(a.high)), own_bits));
    sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u32(as_words(vpaddq_u8(sums, sums)), 0);
}

static inline Vector missing_letters(uint64_t mask, int wide, const uint8_t *bytes,
                                     const uint8_t *bits) {
    uint8x16_t table = wide ? vreinterpretq_u8_u64(vdupq_n_u64(mask))
                            : as_bytes(vdupq_n_u32((uint32_t)mask));
    uint8x16_t low = vqtbl1q_u8(table, vld1q_u8(bytes));
    uint8x16_t high = vqtbl1q_u8(table, vld1q_u8(bytes + 16));
    return vector_of(as_words(vbicq_u8(vld1q_u8(bits), low)),
                     as_words(vbicq_u8(vld1q_u8(bits + 16), high)));
}

typedef struct { float32x4_t low, high; } Floats;

static inline Floats floats_of(float32x4_t low, float32x4_t high) {
    Floats v;
    v.low = low, v.high = high;
    return v;
}

static inline Floats floats_load(const float *p) {
    return floats_of(vld1q_f32(p), vld1q_f32(p + 4));
}

static inline void floats_store(float *p, Floats a) {
    vst1q_f32(p, a.low);
    vst1q_f32(p + 4, a.high);
}

/* NEON's own maximum and minimum rank -0 below 0, and treat NaN their own way. So these compare
 * and choose, and hide the comparison from clang, which against a constant would use those. */
static inline float32x4_t choose(uint32x4_t takes_a, float32x4_t a, float32x4_t b) {
#ifdef __clang__
    __asm__("" : "+w"(takes_a));
#endif
    return vbslq_f32(takes_a, a, b);
}
static inline float32x4_t higher(float32x4_t a, float32x4_t b) {
    return choose(vcgtq_f32(a, b), a, b);
}
static inline float32x4_t lower(float32x4_t a, float32x4_t b) {
    return choose(vcltq_f32(a, b), a, b);
}

#define FLOATS_BY_HALVES(operation) floats_of(operation(a.low, b.low), operation(a.high, b.high))
static inline Floats floats_fill(float x) { return floats_of(vdupq_n_f32(x), vdupq_n_f32(x)); }
static inline Floats floats_add(Floats a, Floats b) { return FLOATS_BY_HALVES(vaddq_f32); }
static inline Floats floats_mul(Floats a, Floats b) { return FLOATS_BY_HALVES(vmulq_f32); }
static inline Floats floats_sub(Floats a, Floats b) { return FLOATS_BY_HALVES(vsubq_f32); }
static inline Floats floats_max(Floats a, Floats b) { return FLOATS_BY_HALVES(higher); }
static inline Floats floats_min(Floats a, Floats b) { return FLOATS_BY_HALVES(lower); }

/* Not vaddvq, which adds neighbours first, and so rounds differently. */
static inline float floats_total(Floats a) {
    float32x4_t four = vaddq_f32(a.low, a.high);
    return vpadds_f32(vadd_f32(vget_low_f32(four), vget_high_f32(four)));
}

static inline float floats_highest(Floats a) {
    float32x4_t four = higher(a.low, a.high);
    float32x4_t two = higher(four, vextq_f32(four, four, 2));
    return vgetq_lane_f32(higher(two, vextq_f32(two, two, 1)), 0);
}
