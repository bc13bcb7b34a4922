# The widest vectors of a build, from wide.h. Their width changes the order in which a search finds
# its grids, so the build with 512 bits is only for work whose order does not matter.

from libc.stdint cimport uint32_t


cdef extern from "wide.h" nogil:
    enum:
        WIDE_WORDS    # 8 or 16
        WIDE_BITS

    ctypedef struct Wide:
        pass

    # These do as their namesakes in simd.pxd do.
    Wide wide_load(const void* source)
    void wide_store(void* target, Wide a)
    Wide wide_fill(uint32_t x)
    Wide wide_ramp()
    Wide wide_and(Wide a, Wide b)
    Wide wide_or(Wide a, Wide b)
    Wide wide_xor(Wide a, Wide b)
    Wide wide_add(Wide a, Wide b)
    Wide wide_left(Wide a, int n)
    Wide wide_right(Wide a, int n)
    Wide wide_bit_positions(Wide a)
    uint32_t wide_nonzero_words(Wide a)
    uint32_t nonzero_wides(const Wide* eight)

    # The words whose bits are set, and after them anything, up to a whole Wide.
    void wide_store_chosen(uint32_t* target, Wide a, uint32_t chosen)

    # In each word, exchange b's bits in `mask` with a's that are `distance` higher.
    void swap_bits(Wide* a, Wide* b, int distance, uint32_t mask)
