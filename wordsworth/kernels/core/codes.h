/* Packing three letters into 15 bits, for bulk.pxi.
 *
 * These are the only loops in _core that gain from AVX2. They are in C so that they can be
 * compiled for it too, in a module that is otherwise built for any processor. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* For the cells of some 5x5 grids: each one's code, and those of the runs of three that start
 * there. Runs from every cell are made, wanted or not, since such loops vectorise. */
static inline void make_codes(const uint8_t *cells, size_t count, uint16_t *__restrict codes,
                              uint16_t *__restrict across, uint16_t *__restrict down) {
    for (size_t i = 0; i < count; i++)
        codes[i] = cells[i] & 31;
    for (size_t i = 0; i < count - 2; i++)
        across[i] = codes[i] << 10 | codes[i + 1] << 5 | codes[i + 2];
    for (size_t i = 0; i < count - 10; i++)
        down[i] = codes[i] << 10 | codes[i + 5] << 5 | codes[i + 10];
}

#if defined(__GNUC__) && defined(__x86_64__)
__attribute__((target("avx2"), flatten))
#endif
static void make_codes_avx2(const uint8_t *cells, size_t count, uint16_t *__restrict codes,
                            uint16_t *__restrict across, uint16_t *__restrict down) {
    make_codes(cells, count, codes, across, down);
}
