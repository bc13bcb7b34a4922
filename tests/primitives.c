/* Prints the instruction set, and for each primitive of simd.pxd a digest of its results on seeded
 * inputs. test_primitives.py compiles this for each instruction set, and compares. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "simd.h"

enum { ROUNDS = 5000 };
static uint64_t state, digest;

/* The inputs, drawn afresh for each round. */
static uint64_t x;
static uint32_t below_32, below_64, below_256;
static Vector a, b, eight[8], single_bits;
static Floats f, g, odd_f, odd_g; /* the odd ones may be infinite or NaN */
static float floats[9];
static uint32_t table[8], indexes[24], gathered[8];
static uint8_t bytes[64], narrow_bytes[32], wide_bytes[32];

static uint64_t mixed(uint64_t z) { /* SplitMix64's */
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

static uint64_t draw(void) { return mixed(state += 0x9E3779B97F4A7C15u); }

/* Uniform bits would hardly ever give a zero word, or a vector with only one bit. */
static void draw_bits(void *target, size_t size) {
    uint8_t *out = target;
    int dense = draw() % 3 == 0;
    for (size_t i = 0; i < size; i++) out[i] = dense ? draw() : 0;
    for (int flips = draw() % 2 ? draw() % 2 : draw() % 24; flips > 0; flips--) {
        size_t bit = draw() % (8 * size);
        out[bit / 8] ^= 1 << bit % 8;
    }
}

static Vector draw_vector(void) {
    uint8_t drawn[32];
    draw_bits(drawn, sizeof drawn);
    return vector_load(drawn);
}

/* Ties, both zeros, a subnormal, and values whose sums depend on their order. */
static Floats draw_floats(int kinds) {
    const float special[] = {0.0f, -0.0f, -1, 1e-40f, 1, INFINITY, -INFINITY, NAN};
    float drawn[8];
    int only_special = draw() % 2, used = 1 + draw() % kinds;
    for (int i = 0; i < 8; i++) {
        int is_special = only_special || draw() % 4 == 0;
        drawn[i] = is_special ? special[draw() % used] : (int32_t)draw() / 7e5f;
    }
    return floats_load(drawn);
}

static void draw_inputs(void) {
    uint32_t words[8];
    draw_bits(&x, sizeof x);
    draw_bits(bytes, sizeof bytes);
    below_32 = draw() % 32, below_64 = draw() % 64, below_256 = draw() % 256;
    a = draw_vector(), b = draw_vector();
    for (int i = 0; i < 8; i++) eight[i] = draw_vector(), words[i] = 1u << draw() % 32;
    single_bits = vector_load(words);
    vector_store(table, a);
    for (int i = 0; i < 24; i++) indexes[i] = draw() % 8;
    for (int i = 0; i < 32; i++) narrow_bytes[i] = draw() % 4, wide_bytes[i] = draw() % 8;
    f = draw_floats(5), g = draw_floats(5), odd_f = draw_floats(8), odd_g = draw_floats(8);
    floats_store(floats + 1, f);
}

static void take_in(const void *result, size_t size) {
    for (size_t i = 0; i < size; i++) digest = mixed(digest + ((const uint8_t *)result)[i] + 1);
}

#define CHECK(type, expression) \
    state = digest = 0; \
    for (int round = 0; round < ROUNDS; round++) { \
        draw_inputs(); \
        type result = (expression); \
        take_in(&result, sizeof result); \
    } \
    printf("%s\t%016llx\n", #expression, (unsigned long long)digest)

int main(void) {
    puts(INSTRUCTION_SET);
    CHECK(int, rarely(x == 0));
    CHECK(uint64_t, count_bits(x));
    CHECK(uint64_t, lowest_bit(x));
    CHECK(uint64_t, bits_below(x, below_64));

    CHECK(Vector, vector_load(bytes + below_32));
    CHECK(Vector, (vector_store(bytes + below_32, a), vector_load(bytes + 16)));
    CHECK(Vector, vector_fill(x));
    CHECK(Vector, vector_spread(&below_256));
    CHECK(Vector, vector_ramp());
    CHECK(Vector, vector_widen(bytes + below_32));
    CHECK(Vector, (gather_eight(gathered, table, indexes, x % 4), vector_load(gathered)));
    CHECK(Vector, vector_and(a, b));
    CHECK(Vector, vector_or(a, b));
    CHECK(Vector, vector_xor(a, b));
    CHECK(Vector, vector_add(a, b));
    CHECK(Vector, vector_left(a, below_32));
    CHECK(Vector, vector_right(a, below_32));
    CHECK(Vector, vector_bits(vector_and(a, vector_fill(63))));
    CHECK(Vector, vector_keep(a, below_256));
    CHECK(Vector, bit_positions(single_bits));
    CHECK(Vector, zero_halves(a));
    CHECK(uint32_t, zero_bytes(a));
    CHECK(uint32_t, nonzero_words(a));
    CHECK(uint32_t, nonzero_vectors(eight));
    CHECK(Vector, missing_letters(x, 0, narrow_bytes, bytes));
    CHECK(Vector, missing_letters(x, 1, wide_bytes, bytes));

    CHECK(Floats, floats_load(floats + 1));
    CHECK(float, (floats_store(floats + 1, g), floats[1 + below_32 % 8]));
    CHECK(Floats, floats_fill(floats[1]));
    CHECK(Floats, floats_add(f, g));
    CHECK(Floats, floats_mul(f, g));
    CHECK(Floats, floats_sub(f, g));
    CHECK(Floats, floats_add(g, floats_mul(f, g))); /* not fused */
    CHECK(Floats, floats_max(odd_f, odd_g));
    CHECK(Floats, floats_min(odd_f, odd_g));
    CHECK(Floats, floats_max(odd_f, floats_fill(0))); /* compilers have shortcuts for constants */
    CHECK(Floats, floats_min(odd_f, floats_fill(0)));
    CHECK(Floats, floats_max(floats_fill(0), odd_f));
    CHECK(Floats, floats_min(floats_fill(0), odd_f));
    CHECK(float, floats_total(f));
    CHECK(float, floats_highest(odd_f));
    return 0;
}
