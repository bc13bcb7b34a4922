# Find the words that fit one partial grid, by testing a run of the sorted list 32 at a time.
#
# This suits grids that have little to share: a lone one, or ones whose entry already starts
# with different letters.

from wordsworth._core cimport BLOCK, Details, TrieData
from wordsworth.kernels.simd cimport (
    Vector, bits_below, missing_letters, vector_fill, vector_or, zero_bytes,
)
# From hits.pxi: drop_empty
# From follow.pxi: own_words


cdef inline size_t scan_exactly(
    const TrieData* trie, Frontier* frontier, size_t first, size_t lane, size_t lanes, int depths,
    bint wide
) noexcept nogil:
    cdef size_t stride = trie.stride, count = 0
    cdef size_t nearly_full = frontier.hit_room - trie.word_count // BLOCK - 1
    cdef int first_depth = trie.length - depths, depth
    cdef const uint8_t* probes = trie.probes + 2 * first_depth * stride
    cdef const Allowed* allowed = frontier.allowed + first_depth
    cdef const Details* words
    cdef const uint8_t* probe
    cdef Hits hits = frontier.hits
    cdef uint32_t start, stop, fitting, least = frontier.start, most = frontier.stop
    cdef uint64_t mask
    cdef Vector missing
    while lane < lanes and count < nearly_full:
        words = own_words(trie, frontier, lane)
        start, stop = max(words.start, least), min(words.stop, most)
        while start < stop:
            missing, probe = vector_fill(0), probes + start
            for depth in range(depths):
                mask = allowed[depth].letters[lane]
                if wide:
                    mask |= <uint64_t>allowed[depth].upper_letters[lane] << 32
                missing = vector_or(missing, missing_letters(mask, wide, probe, probe + stride))
                probe += 2 * stride
            fitting = bits_below(zero_bytes(missing), min(stop - start, <uint32_t>BLOCK))
            hits.firsts.parents[count], hits.firsts.words[count] = first + lane, start
            hits.bits[count] = fitting
            count += 1
            start += BLOCK
        lane += 1
    frontier.hits.firsts.count = count
    drop_empty(&frontier.hits)    # only now, for the reason in hits.pxi
    return lane


cdef size_t scan_words(
    const TrieData* trie, Frontier* frontier, size_t first, size_t lane, size_t lanes, int depths
) noexcept nogil:
    """Find the hits of a batch's grids from `lane` on, testing the words' last `depths` letters.

    Returns the lane that it got to, which is short of `lanes` if the hits ran out of room.
    """
    # Spelled out so that the usual cases are compiled on their own, with their loops unrolled.
    if trie.wide:
        return scan_exactly(trie, frontier, first, lane, lanes, depths, wide=True)
    if depths == 2:
        return scan_exactly(trie, frontier, first, lane, lanes, 2, wide=False)
    if depths == 3:
        return scan_exactly(trie, frontier, first, lane, lanes, 3, wide=False)
    if depths == 4:
        return scan_exactly(trie, frontier, first, lane, lanes, 4, wide=False)
    if depths == 5:
        return scan_exactly(trie, frontier, first, lane, lanes, 5, wide=False)
    return scan_exactly(trie, frontier, first, lane, lanes, depths, wide=False)
