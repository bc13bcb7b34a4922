/* The primitives of wide.pxd: 512 bits with AVX-512, and otherwise those of simd.h again. */
#pragma once

#include "simd.h"

#if defined(WORDSWORTH_AVX512) && defined(__AVX512BW__) && !defined(WORDSWORTH_PORTABLE)
#include "simd/avx512.h"
#else

#define WIDE_WORDS 8
typedef Vector Wide;

#define wide_load vector_load
#define wide_store vector_store
#define wide_fill vector_fill
#define wide_ramp vector_ramp
#define wide_and vector_and
#define wide_or vector_or
#define wide_xor vector_xor
#define wide_add vector_add
#define wide_left vector_left
#define wide_right vector_right
#define wide_bit_positions bit_positions
#define wide_nonzero_words nonzero_words
#define nonzero_wides nonzero_vectors

static inline void wide_store_chosen(uint32_t *p, Wide a, uint32_t chosen) {
    vector_store(p, vector_keep(a, chosen));
}

static inline void swap_bits(Wide *a, Wide *b, int distance, uint32_t mask) {
    Wide change = vector_and(vector_xor(vector_right(*a, distance), *b), vector_fill(mask));
    *a = vector_xor(*a, vector_left(change, distance));
    *b = vector_xor(*b, change);
}

#endif

#define WIDE_BITS (32 * WIDE_WORDS)
