# Searching only one of a square and its transpose, and choosing the cheaper.
#
# The first two rows cross their own columns in a 2×2 corner. The corner is searched the way round
# in which fewer pairs of words fit its rows, which saves far more than half of the work. If it is
# the same both ways, the third row gets the rarer of the two letters that could start it.
# docs/formats.md defines the rule, because checkpoints rely on it.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

cdef enum Orientation:
    SKIPPED     # its transpose is searched instead
    TIED        # the same both ways, so far
    TWINNED     # stands for its transpose too


@cython.final
cdef class Mirror:
    cdef (const uint8_t*)[3] letters    # of the words, where they meet the first three columns
    cdef uint32_t[MAX_LETTERS][MAX_LETTERS] words_with
    cdef uint64_t[MAX_LETTERS] no_commoner    # by letter: it, and the letters that start fewer

    def __init__(self, Program program):
        cdef const TrieData* trie = program.trie_of(0)
        cdef uint32_t rank
        cdef uint64_t rarer = 0
        cdef int step, letter
        for step in range(3):
            if program.step_count < 3 or program.trie_of(step) != trie or trie.length < 3:
                raise ValueError("only a blank square of three or more can be mirrored")
            self.letters[step] = letters_at(trie, step)
        starts = [0] * MAX_LETTERS
        for rank in range(trie.word_count):
            self.words_with[self.letters[0][rank]][self.letters[1][rank]] += 1
            starts[self.letters[0][rank]] += 1
        for letter in sorted(range(MAX_LETTERS), key=starts.__getitem__):
            rarer |= <uint64_t>1 << letter
            self.no_commoner[letter] = rarer

    cdef inline Orientation orient(self, const Pool* pools, size_t grid) noexcept nogil:
        """Of a grid in pool 2, which has two words."""
        cdef uint32_t top = first_word(pools, grid), bottom = pools[2].choices[grid].word
        cdef uint8_t a = self.letters[0][top], b = self.letters[1][top]
        cdef uint8_t c = self.letters[0][bottom], d = self.letters[1][bottom]
        if b == c:
            return TIED
        cdef uint64_t across = <uint64_t>self.words_with[a][b] * self.words_with[c][d]
        cdef uint64_t down = <uint64_t>self.words_with[a][c] * self.words_with[b][d]
        return TWINNED if across < down or (across == down and b < c) else SKIPPED

    cdef void drop_skipped(self, Pool* pools) noexcept nogil:
        cdef size_t kept = 0, grid
        cdef bint keep
        for grid in range(pools[2].size):
            keep = self.orient(pools, grid) != SKIPPED
            pools[2].choices[kept] = pools[2].choices[grid]
            kept += keep
        pools[2].size = kept

    cdef void break_ties(self, Pool* pools, size_t first, size_t lanes) noexcept nogil:
        """Narrow the letters allowed to start the third words of a batch."""
        cdef uint64_t allowed
        cdef size_t lane
        for lane in range(lanes):
            if self.orient(pools, first + lane) == TIED:
                allowed = self.no_commoner[self.letters[2][first_word(pools, first + lane)]]
                pools[2].allowed.letters[0][lane] &= <uint32_t>allowed
                pools[2].allowed.upper_letters[0][lane] &= allowed >> 32

    cdef inline bint is_twinned(self, const Pool* pools, int step, size_t grid) noexcept nogil:
        while step > 3:
            grid = pools[step].choices[grid].parent
            step -= 1
        cdef Choice third = pools[3].choices[grid]
        return (
            self.orient(pools, third.parent) == TWINNED
            or self.letters[0][third.word] != self.letters[2][first_word(pools, third.parent)]
        )


cdef inline uint32_t first_word(const Pool* pools, size_t grid) noexcept nogil:
    return pools[1].choices[pools[2].choices[grid].parent].word
