/* Bit tricks and 256-bit vectors, which simd.pxd lists, in the best instruction set that the
 * compiler is told it may use. Defining WORDSWORTH_PORTABLE gives plain C on any processor. */
#pragma once

#ifdef _MSC_VER
#pragma fp_contract(off) /* as setup.py tells the other compilers */
#endif

#ifdef __GNUC__
#define rarely(condition) __builtin_expect(condition, 0)
#else
#define rarely(condition) (condition)
#endif

#if defined(WORDSWORTH_PORTABLE)
#include "simd/portable.h"
#elif defined(__AVX2__)
#include "simd/avx2.h"
#elif (defined(__AARCH64EL__) && defined(__ARM_NEON)) || defined(_M_ARM64)
#include "simd/neon.h"
#else
#include "simd/portable.h"
#endif
