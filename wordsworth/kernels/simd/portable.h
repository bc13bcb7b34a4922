/* The primitives of simd.pxd in plain C. The other instruction sets must give these values. */
#include <stdint.h>
#include <string.h>

#include "chosen.h"

#define INSTRUCTION_SET "portable"
typedef union { uint8_t u8[32]; uint16_t u16[16]; uint32_t u32[8]; uint64_t u64[4]; } Vector;

static inline uint64_t count_bits(uint64_t x) {
    x -= x >> 1 & 0x5555555555555555u;
    x = (x & 0x3333333333333333u) + (x >> 2 & 0x3333333333333333u);
    return ((x + (x >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56;
}

static inline uint64_t lowest_bit(uint64_t x) {
#ifdef __GNUC__
    return x ? __builtin_ctzll(x) : 64;
#else
    return count_bits(~x & (x - 1));
#endif
}

static inline uint64_t bits_below(uint64_t x, uint32_t n) { return x & (((uint64_t)1 << n) - 1); }

#define EACH_WORD(value) Vector v; for (int i = 0; i < 8; i++) v.u32[i] = (value); return v
static inline Vector vector_load(const void *p) { Vector v; memcpy(&v, p, sizeof v); return v; }
static inline void vector_store(void *p, Vector a) { memcpy(p, &a, sizeof a); }
static inline Vector vector_fill(uint32_t x) { EACH_WORD(x); }
static inline Vector vector_spread(const uint32_t *p) { return vector_fill(*p); }
static inline Vector vector_ramp(void) { EACH_WORD(i); }
static inline Vector vector_widen(const uint8_t *p) { EACH_WORD(p[i]); }
static inline void gather_eight(uint32_t *p, const uint32_t *table, const uint32_t *at,
                                size_t stride) {
    for (size_t i = 0; i < 8; i++) p[i] = table[at[i * stride]];
}
static inline Vector vector_and(Vector a, Vector b) { EACH_WORD(a.u32[i] & b.u32[i]); }
static inline Vector vector_or(Vector a, Vector b) { EACH_WORD(a.u32[i] | b.u32[i]); }
static inline Vector vector_xor(Vector a, Vector b) { EACH_WORD(a.u32[i] ^ b.u32[i]); }
static inline Vector vector_add(Vector a, Vector b) { EACH_WORD(a.u32[i] + b.u32[i]); }
static inline Vector vector_left(Vector a, int n) { EACH_WORD(a.u32[i] << n); }
static inline Vector vector_right(Vector a, int n) { EACH_WORD(a.u32[i] >> n); }
static inline Vector vector_bits(Vector a) { EACH_WORD((uint32_t)((uint64_t)1 << a.u32[i])); }
static inline Vector bit_positions(Vector a) { EACH_WORD(lowest_bit(a.u32[i] | 1u << 31)); }

static inline Vector vector_keep(Vector a, uint32_t chosen) {
    EACH_WORD(a.u32[CHOSEN[chosen] >> 8 * i & 7]);
}

static inline uint32_t nonzero_words(Vector a) {
    uint32_t found = 0;
    for (int i = 0; i < 8; i++) found |= (uint32_t)(a.u32[i] != 0) << i;
    return found;
}

static inline uint32_t nonzero_vectors(const Vector *v) {
    uint32_t found = 0;
    for (int i = 0; i < 8; i++)
        found |= (uint32_t)((v[i].u64[0] | v[i].u64[1] | v[i].u64[2] | v[i].u64[3]) != 0) << i;
    return found;
}

typedef struct { float at[8]; } Floats;
#define EACH_FLOAT(value) Floats v; for (int i = 0; i < 8; i++) v.at[i] = (value); return v
static inline Floats floats_load(const float *p) { EACH_FLOAT(p[i]); }
static inline void floats_store(float *p, Floats a) { memcpy(p, &a, sizeof a); }
static inline Floats floats_fill(float x) { EACH_FLOAT(x); }
static inline Floats floats_add(Floats a, Floats b) { EACH_FLOAT(a.at[i] + b.at[i]); }
static inline Floats floats_mul(Floats a, Floats b) { EACH_FLOAT(a.at[i] * b.at[i]); }
static inline Floats floats_sub(Floats a, Floats b) { EACH_FLOAT(a.at[i] - b.at[i]); }

static inline float plus(float a, float b) { return a + b; }
static inline float higher(float a, float b) { return a > b ? a : b; }
static inline float lower(float a, float b) { return a < b ? a : b; }
static inline Floats floats_max(Floats a, Floats b) { EACH_FLOAT(higher(a.at[i], b.at[i])); }
static inline Floats floats_min(Floats a, Floats b) { EACH_FLOAT(lower(a.at[i], b.at[i])); }

#define FOLD(f) \
    return f(f(f(a.at[0], a.at[4]), f(a.at[2], a.at[6])), f(f(a.at[1], a.at[5]), f(a.at[3], a.at[7])))
static inline float floats_total(Floats a) { FOLD(plus); }
static inline float floats_highest(Floats a) { FOLD(higher); }

static inline Vector zero_halves(Vector a) {
    for (int i = 0; i < 16; i++) a.u16[i] = a.u16[i] ? 0 : 0xFFFF;
    return a;
}

static inline uint32_t zero_bytes(Vector a) {
    const uint64_t low7 = 0x7f7f7f7f7f7f7f7fu;
    uint32_t found = 0;
    for (int i = 0; i < 4; i++) {
        uint64_t x = a.u64[i];
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        x = __builtin_bswap64(x);
#endif
        x = ~(((x & low7) + low7) | x | low7); /* the top bit of each zero byte */
        found |= (uint32_t)((x >> 7) * 0x0102040810204080u >> 56) << 8 * i;
    }
    return found;
}

static inline Vector missing_letters(uint64_t mask, int wide, const uint8_t *bytes,
                                     const uint8_t *bits) {
    Vector v = vector_load(bits);
#ifdef __GNUC__ /* sixteen at a time, on any processor that has vectors at all */
    typedef uint8_t Bytes __attribute__((vector_size(16), aligned(1), may_alias));
    for (int half = 0; half < 32; half += 16) {
        Bytes which = *(const Bytes *)(bytes + half), present = {0};
        for (uint8_t byte = 0; byte < (wide ? 8 : 4); byte++)
            present |= (Bytes)(which == byte) & (uint8_t)(mask >> 8 * byte);
        *(Bytes *)(v.u8 + half) &= ~present;
    }
#else
    for (int i = 0; i < 32; i++) v.u8[i] &= ~(uint8_t)(mask >> 8 * bytes[i]);
#endif
    return v;
}
