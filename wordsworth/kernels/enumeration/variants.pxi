# Searching once for the words that differ only in a cell that nothing crosses.
#
# On the diagonal of a symmetric square, BASHING, CASHING and DASHING leave the same grid to fill.
# Such a cell comes last in its entry's trie, so a word's variants follow it in rank. Only the first
# of them that the task allows is tried, and the others are written into each finished grid.

from libc.string cimport memcmp

from wordsworth._core cimport BLOCK, Arena, TrieData, spelling
from wordsworth.kernels.simd cimport vector_load, zero_bytes
# From hits.pxi: drop_empty, keep_marked

cpdef enum:
    MERGED_STEPS = 3    # later entries do better to share one trie


cdef mark_variants(Program program, Frontier* frontier, int index, Arena arena):
    """If the last cell of the step's entry is its own."""
    cdef const Step* step = &program.steps[index]
    cdef const TrieData* trie = program.trie_of(index)
    cdef int last = trie.length - 1, entry
    cdef size_t rank
    for entry in range(program.entry_count):
        if step.crossing[entry] == last:
            return
    if step.filled[step.entry] >= last:
        return
    frontier.is_variant = <uint8_t*>arena.take(trie.word_count + BLOCK)
    for rank in range(1, trie.word_count):
        if memcmp(spelling(trie, rank - 1), spelling(trie, rank), last) == 0:
            frontier.is_variant[rank] = True


cdef size_t drop_variants(const Frontier* frontier, Choices words, uint8_t* marks) noexcept nogil:
    """Of a walk's words, with room for their marks. Returns how many are left."""
    cdef size_t first, i
    cdef uint32_t chosen, rank
    cdef bint is_first
    for first in range(0, words.count, 8):
        chosen = 0
        for i in range(first, min(first + 8, words.count)):
            rank = words.words[i]
            is_first = (frontier.is_variant[rank] == 0) | (rank == frontier.start)    # branch-free
            chosen |= is_first << i % 8
        marks[first // 8] = chosen
    keep_marked(&words, marks)
    return words.count


cdef void drop_scanned_variants(Frontier* frontier) noexcept nogil:
    """A hit may lose all its words, as those that it starts with may be variants."""
    cdef Hits hits = frontier.hits
    cdef size_t i
    cdef uint32_t start, firsts
    for i in range(hits.firsts.count):
        start = hits.firsts.words[i]
        firsts = zero_bytes(vector_load(frontier.is_variant + start)) | (start == frontier.start)
        hits.bits[i] &= firsts
    drop_empty(&frontier.hits)


cdef inline uint32_t end_of_variants(const Frontier* frontier, uint32_t rank) noexcept nogil:
    """The rank after the last word that this one stands for."""
    rank += 1
    while frontier.is_variant != NULL and frontier.is_variant[rank] and rank < frontier.stop:
        rank += 1
    return rank
