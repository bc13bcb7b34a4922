# Rule 3 of the mirror: all nine letters of the corner decide which way round a square is searched.
#
# Each line of the corner has a weight: about the log of the work that its three letters make as a
# row, less the work that they make as a column. The way with the lighter rows is searched. That
# leaves a third of the partial grids that rule 2 does, so it must be done without making them: a
# walk for the third row asks at each node of three letters, for all the grids of its batch at once.
#
# Checkpoints rely on the weights, so they take only arithmetic that every processor rounds alike.

cimport cython
from libc.math cimport frexp
from libc.string cimport memset

from wordsworth._core cimport MAX_LETTERS, Arena, TrieData, spelling
from wordsworth.kernels.wide cimport (
    WIDE_WORDS, Wide, wide_add, wide_and, wide_fill, wide_load, wide_or, wide_right,
)

cdef enum:
    HEAVIEST = 42    # so that the difference of two sums of three weights fits in a byte

cdef double LEAST_OPENNESS = 0.02

cdef struct Shares:
    double[MAX_LETTERS] of


@cython.final
@cython.internal
cdef class Corners:
    """For a trie of words with four letters or more."""

    cdef Arena arena
    cdef const TrieData* trie
    cdef size_t letters
    cdef uint8_t* weights    # [line][first letter][second][third]
    cdef uint8_t* margins    # [column][its third letter][lane]: they add up to a verdict in bit 7

    def __init__(self, Program program):
        cdef const TrieData* trie = program.trie_of(0)
        cdef Shares[MAX_SIDE] shares
        cdef size_t rank, letter
        cdef int depth, line
        memset(shares, 0, sizeof(shares))
        for rank in range(trie.word_count):
            for depth in range(trie.length):
                letter = spelling(trie, rank)[depth]
                shares[depth].of[letter] += 1.0 / trie.word_count
                self.letters = max(self.letters, letter + 1)
        self.trie, self.arena = trie, Arena()
        self.weights = <uint8_t*>self.arena.take(3 * self.letters * self.letters * self.letters)
        self.margins = <uint8_t*>self.arena.take(3 * self.letters * BATCH)
        for line in range(3):
            self.weigh(line, shares)

    cdef weigh(self, int line, const Shares* shares):
        cdef const TrieData* trie = self.trie
        cdef uint32_t first = first_node_at(trie, 3), count = first_node_at(trie, 4) - first, i
        cdef double* squares = <double*>self.arena.take(count * sizeof(double))
        cdef double most = 0, share
        cdef Shares[MAX_SIDE] fits
        cdef const uint8_t* start
        cdef int exponent
        find_fits(trie, line, shares, fits)
        for i in range(count):
            squares[i] = words_that_fit(trie, first + i, fits)
            squares[i] *= squares[i] / openness(trie, first + i, shares + line)
            most = max(most, squares[i])
        for i in range(count):
            start, share = start_of(trie, first + i), squares[i] / most if squares[i] else 0
            frexp(share * share, &exponent)
            self.weights_after(line, start[0], start[1])[start[2]] = (
                max(0, HEAVIEST - 1 + exponent) if share * share else 0
            )

    cdef inline uint8_t* weights_after(self, size_t line, size_t a, size_t b) noexcept nogil:
        return self.weights + ((line * self.letters + a) * self.letters + b) * self.letters

    cdef inline uint8_t weight_of(self, size_t line, const uint8_t* row) noexcept nogil:
        return self.weights_after(line, row[0], row[1])[row[2]]

    cdef void set_lane(self, size_t lane, const uint8_t* top, const uint8_t* second) noexcept nogil:
        """Give one grid of a batch its first two rows."""
        cdef size_t bit = lane // WIDE_WORDS, letters = self.letters, column, letter
        cdef uint8_t* margins = self.margins + bit % 8 * sizeof(Wide) + lane % WIDE_WORDS * 4
        cdef const uint8_t* weights
        cdef uint8_t spare = 127 - HEAVIEST - self.weight_of(0, top) - self.weight_of(1, second)
        if top[1] <= second[0]:    # it wins a tie
            spare += 1
        for column in range(3):
            weights = self.weights_after(column, top[column], second[column])
            for letter in range(letters):
                margins[letter * BATCH + bit // 8] = weights[letter] + spare
            margins, spare = margins + letters * BATCH, 0

    cdef inline Wide searched_with(self, uint32_t node) noexcept nogil:
        """The grids of the batch that are the right way round with a third row that starts so."""
        cdef const uint8_t* third = start_of(self.trie, node)
        cdef Wide own = wide_fill(<uint32_t>(HEAVIEST - self.weight_of(2, third)) * 0x01010101U)
        cdef Wide grids = wide_fill(0), total
        cdef const uint8_t* margins
        cdef size_t eighth, column
        for eighth in range(8):
            total = own
            for column in range(3):
                margins = self.margins + (column * self.letters + third[column]) * BATCH
                total = wide_add(total, wide_load(margins + eighth * sizeof(Wide)))
            grids = wide_or(wide_right(grids, 1), wide_and(total, wide_fill(0x80808080U)))
        return grids

    cdef inline bint is_tie(
        self, const uint8_t* top, const uint8_t* second, const uint8_t* third
    ) noexcept nogil:
        cdef int margin = self.weight_of(0, top) + self.weight_of(1, second), column
        for column in range(3):
            margin -= self.weights_after(column, top[column], second[column])[third[column]]
        return margin + self.weight_of(2, third) == 0


cdef uint32_t first_node_at(const TrieData* trie, int depth) noexcept nogil:
    return trie.first_children[first_node_at(trie, depth - 1)] if depth else 0


cdef inline const uint8_t* start_of(const TrieData* trie, uint32_t node) noexcept nogil:
    return spelling(trie, trie.words_below[node].start)


cdef void find_fits(const TrieData* trie, int line, const Shares* shares, Shares* fits) noexcept:
    """For a row's letters beyond the corner: the chance that two other rows' make a column."""
    cdef const uint8_t* start
    cdef uint32_t node
    cdef int depth, one = (line + 1) % 3, other = (line + 2) % 3
    memset(fits, 0, MAX_SIDE * sizeof(Shares))
    for node in range(first_node_at(trie, 3), first_node_at(trie, 4)):
        start = start_of(trie, node)
        for depth in range(3, trie.length):
            fits[depth].of[start[line]] += (
                shares[depth].of[start[one]] * shares[depth].of[start[other]]
            )


cdef double words_that_fit(const TrieData* trie, uint32_t node, const Shares* fits) noexcept:
    cdef double total = 0, chance
    cdef uint32_t i
    cdef int depth
    for i in range(trie.words_below[node].count):
        chance = 1
        for depth in range(3, trie.length):
            chance *= fits[depth].of[spelling(trie, trie.words_below[node].start + i)[depth]]
        total += chance
    return total


cdef double openness(const TrieData* trie, uint32_t node, const Shares* shares) noexcept:
    """The share of words that a column which starts so allows in the fourth row."""
    cdef double total = LEAST_OPENNESS
    cdef uint32_t child
    for child in range(trie.first_children[node], trie.first_children[node + 1]):
        total += shares.of[trie.edges[child]]
    return total
