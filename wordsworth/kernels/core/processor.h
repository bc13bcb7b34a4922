/* Whether this processor can run the AVX2 builds, and the AVX-512 one.
 *
 * Their source uses AVX2, BMI1, BMI2 and POPCNT. Compilers told of AVX2 also use AVX and the later
 * SSEs, and MSVC may add FMA, F16C, LZCNT and MOVBE. So this asks for all of those, which make up
 * the level x86-64-v3. */
#pragma once

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))

typedef struct { unsigned eax, ebx, ecx, edx; } Registers;

#ifdef _MSC_VER
#include <intrin.h>

static Registers cpuid_leaf(unsigned leaf) {
    int r[4];
    __cpuidex(r, (int)leaf, 0);
    Registers found = {r[0], r[1], r[2], r[3]};
    return found;
}

static unsigned saved_by_system(void) { return (unsigned)_xgetbv(0); }
#else
#include <cpuid.h>

static Registers cpuid_leaf(unsigned leaf) {
    Registers found;
    __cpuid_count(leaf, 0, found.eax, found.ebx, found.ecx, found.edx);
    return found;
}

static unsigned saved_by_system(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

static int has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

static int has_avx2_level(void) {
    const unsigned sse3 = 1u << 0, ssse3 = 1u << 9, fma = 1u << 12, sse4 = 3u << 19;
    const unsigned movbe = 1u << 22, popcnt = 1u << 23, osxsave = 1u << 27, avx = 1u << 28;
    const unsigned f16c = 1u << 29;
    const unsigned bmi1 = 1u << 3, avx2 = 1u << 5, bmi2 = 1u << 8;
    const unsigned lzcnt = 1u << 5;
    const unsigned xmm_and_ymm = 6;
    return cpuid_leaf(0).eax >= 7
        && has_all(cpuid_leaf(1).ecx, sse3 | ssse3 | sse4 | popcnt | movbe)
        && has_all(cpuid_leaf(1).ecx, avx | fma | f16c | osxsave)
        && has_all(cpuid_leaf(7).ebx, avx2 | bmi1 | bmi2)
        && has_all(cpuid_leaf(0x80000001u).ecx, lzcnt)
        && has_all(saved_by_system(), xmm_and_ymm); /* last, since it faults without osxsave */
}

/* The level x86-64-v4, on top of that. VBMI2 is never used: it tells the processors that keep up
 * their clock under AVX-512 from the first ones, which do not. */
static int has_avx512_level(void) {
    const unsigned f = 1u << 16, dq = 1u << 17, cd = 1u << 28, bw = 1u << 30, vl = 1u << 31;
    const unsigned vbmi2 = 1u << 6;
    const unsigned masks_and_zmm = 0xE0;
    return has_avx2_level()
        && has_all(cpuid_leaf(7).ebx, f | dq | cd | bw | vl)
        && has_all(cpuid_leaf(7).ecx, vbmi2)
        && has_all(saved_by_system(), masks_and_zmm);
}

#else
static int has_avx2_level(void) { return 0; }
static int has_avx512_level(void) { return 0; }
#endif
