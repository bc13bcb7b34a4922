# Searching only one of a square and its transpose, and choosing the cheaper.
#
# The first two rows cross their own columns in a 2×2 corner. The corner is searched the way round
# in which fewer pairs of words fit its rows, which saves far more than half of the work. If it is
# the same both ways, the third row gets the rarer of the two letters that could start it.
# docs/formats.md defines the rule, because checkpoints rely on it.

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from wordsworth._core cimport MAX_LETTERS, Arena, TrieData, spelling

cdef enum Orientation:
    SKIPPED     # its transpose is searched instead
    TIED        # the same both ways, so far
    TWINNED     # stands for its transpose too


@cython.final
@cython.internal
cdef class Mirror:
    cdef Arena arena
    cdef const TrieData* trie       # its first three depths are where words meet those columns
    cdef size_t pair_count          # of the pairs of letters that words have at the first two
    cdef uint16_t* pairs            # by rank
    cdef uint8_t* orientations      # by the top row's pair, then the second's
    cdef uint64_t[MAX_LETTERS] no_commoner    # by letter: it, and the letters that start fewer

    def __init__(self, Program program):
        cdef const TrieData* trie = program.trie_of(0)
        cdef uint32_t[MAX_LETTERS][MAX_LETTERS] words_with
        cdef (const uint8_t*)[MAX_LETTERS * MAX_LETTERS] examples    # by pair
        cdef const uint8_t* word
        cdef size_t rank, top, second
        cdef uint64_t rarer = 0
        cdef int step, letter
        for step in range(3):
            if program.step_count < 3 or program.trie_of(step) != trie or trie.length < 3:
                raise ValueError("only a blank square of three or more can be mirrored")
        self.trie, self.arena = trie, Arena()
        self.pairs = <uint16_t*>self.arena.take(trie.word_count * sizeof(uint16_t))
        memset(words_with, 0, sizeof(words_with))
        starts = [0] * MAX_LETTERS
        for rank in range(trie.word_count):
            word = spelling(trie, rank)
            if words_with[word[0]][word[1]] == 0:
                self.pair_count += 1
            words_with[word[0]][word[1]] += 1
            starts[word[0]] += 1
            self.pairs[rank], examples[self.pair_count - 1] = self.pair_count - 1, word
        self.orientations = <uint8_t*>self.arena.take(self.pair_count * self.pair_count)
        with nogil:
            for top in range(self.pair_count):
                for second in range(self.pair_count):
                    self.orientations[top * self.pair_count + second] = orientation_of(
                        examples[top], examples[second], words_with
                    )
        for letter in sorted(range(MAX_LETTERS), key=starts.__getitem__):
            rarer |= <uint64_t>1 << letter
            self.no_commoner[letter] = rarer

    cdef inline uint8_t orient(self, const Frontier* frontiers, size_t grid) noexcept nogil:
        """Of a grid in frontier 2, which has two words."""
        cdef size_t top = self.pairs[first_word(frontiers, grid)]
        cdef size_t second = self.pairs[frontiers[2].grids.words[grid]]
        return self.orientations[top * self.pair_count + second]

    cdef void drop_skipped(self, Frontier* frontiers) noexcept nogil:
        cdef Choices grids = frontiers[2].grids
        cdef size_t kept = 0, grid
        cdef bint keep
        for grid in range(grids.count):
            keep = self.orient(frontiers, grid) != SKIPPED
            grids.parents[kept], grids.words[kept] = grids.parents[grid], grids.words[grid]
            kept += keep    # branch-free
        frontiers[2].grids.count = kept

    cdef void break_ties(self, Frontier* frontiers, size_t first, size_t lanes) noexcept nogil:
        """Narrow the letters allowed to start the third words of a batch."""
        cdef const uint8_t* top
        cdef uint64_t allowed
        cdef size_t lane
        for lane in range(lanes):
            if self.orient(frontiers, first + lane) == TIED:
                top = spelling(self.trie, first_word(frontiers, first + lane))
                allowed = self.no_commoner[top[2]]
                frontiers[2].allowed.letters[0][lane] &= <uint32_t>allowed
                frontiers[2].allowed.upper_letters[0][lane] &= allowed >> 32

    cdef inline bint is_twinned(
        self, const Frontier* frontiers, int step, size_t grid
    ) noexcept nogil:
        while step > 3:
            grid = frontiers[step].grids.parents[grid]
            step -= 1
        cdef size_t start = frontiers[3].grids.parents[grid]
        cdef const uint8_t* top = spelling(self.trie, first_word(frontiers, start))
        cdef const uint8_t* third = spelling(self.trie, frontiers[3].grids.words[grid])
        return (self.orient(frontiers, start) == TWINNED) | (third[0] != top[2])    # branch-free


cdef inline uint32_t first_word(const Frontier* frontiers, size_t grid) noexcept nogil:
    return frontiers[1].grids.words[frontiers[2].grids.parents[grid]]


cdef inline Orientation orientation_of(
    const uint8_t* top, const uint8_t* second, uint32_t[MAX_LETTERS][MAX_LETTERS] words_with
) noexcept nogil:
    cdef uint8_t a = top[0], b = top[1], c = second[0], d = second[1]
    if b == c:
        return TIED
    cdef uint64_t across = <uint64_t>words_with[a][b] * words_with[c][d]
    cdef uint64_t down = <uint64_t>words_with[a][c] * words_with[b][d]
    return TWINNED if across < down + (b < c) else SKIPPED    # branch-free: b < c settles a draw
