# Find the words that fit one partial grid, by testing a run of the sorted list 32 at a time.
#
# This suits grids that have little to share: a lone one, or ones whose entry already starts
# with different letters.

from libc.stdint cimport uint8_t, uint32_t, uint64_t


cdef inline Hit* scan_words(
    const TrieData* trie, const Allowed* allowed, size_t lane, int first_depth, bint wide,
    uint32_t start, uint32_t stop, uint32_t parent, Hit* hit
) noexcept nogil:
    """Append the words of ranks start to stop that fit. Bit i of a hit adds i to its word."""
    cdef size_t stride = trie.stride
    cdef const uint8_t* probes = trie.probes + 2 * first_depth * stride
    cdef const uint8_t* probe
    cdef uint64_t mask, fitting
    cdef Vector missing
    cdef int depth
    while start < stop:
        missing, probe = vector_fill(0), probes + start
        for depth in range(first_depth, trie.length):
            mask = allowed.letters[depth][lane]
            if wide:
                mask |= <uint64_t>allowed.upper_letters[depth][lane] << 32
            missing = vector_or(missing, missing_letters(mask, wide, probe, probe + stride))
            probe += 2 * stride
        fitting = bits_below(zero_bytes(missing), min(stop - start, <uint32_t>BLOCK))
        hit.bits, hit.first.parent, hit.first.word = fitting, parent, start
        hit += fitting != 0
        start += BLOCK
    return hit
