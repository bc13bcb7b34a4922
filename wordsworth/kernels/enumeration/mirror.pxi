# Searching only one of a square and its transpose, and choosing the cheaper.
#
#   a b e    The first three rows cross their own columns in this corner. It is searched the way
#   c d .    round in which fewer words fit its rows, which saves far more than half of the work.
#   f . .
#
# Mostly a, b, c and d settle that. Where they leave it close, e and f do, and so the two words
# limit the letters that may start the third. Those are rules 1 and 2, which docs/formats.md defines
# because shards and checkpoints rely on them. Rule 3 is in corners.pxi.

cimport cython

from wordsworth._core cimport (
    MAX_LETTERS, Arena, Details, Node, TrieData, child_of, next_letters, spelling,
)
from wordsworth.kernels.simd cimport lowest_bit
# From hits.pxi: FRONTIER_MARKS, keep_marked
# From corners.pxi: Corners

cdef enum:
    CLOSE_RATIO = 3
    DECISIONS = 1 << 12    # that are remembered

cdef enum Orientation:
    SKIPPED     # its transpose is searched instead
    CLOSE       # it depends on e and f
    SEARCHED

# The letters that f may be, after a top word that starts a b e and a second that starts c d.
cdef struct Decision:
    uint64_t corner
    uint64_t letters


@cython.final
@cython.internal
cdef class Mirror:
    cdef Arena arena
    cdef int rule
    cdef Corners corners            # for rule 3, in place of the tables below
    cdef const TrieData* trie       # its first three depths are where words meet those columns
    cdef size_t pair_count          # of the pairs of letters that words have at the first two
    cdef uint16_t* pairs            # by rank
    cdef uint8_t* orientations      # by the top row's pair, then the second's
    cdef uint32_t[MAX_LETTERS] words_with_one
    cdef uint32_t[MAX_LETTERS][MAX_LETTERS] words_with_two
    cdef Decision[DECISIONS] decisions

    def __init__(self, Program program, int rule):
        cdef const TrieData* trie = program.trie_of(0)
        cdef int step
        for step in range(3):
            if program.step_count < 3 or program.trie_of(step) != trie or trie.length < 3:
                raise ValueError("only a blank square of three or more can be mirrored")
        self.trie, self.rule, self.arena = trie, rule, Arena()
        if rule < 3:
            self.orient_pairs()
        elif trie.length > 3:
            self.corners = Corners(program)
        else:
            raise ValueError("rule 3 is for a square of four or more")

    cdef orient_pairs(self):
        cdef const TrieData* trie = self.trie
        cdef (const uint8_t*)[MAX_LETTERS * MAX_LETTERS] examples    # by pair
        cdef const uint8_t* word
        cdef size_t rank, top, second
        self.pairs = <uint16_t*>self.arena.take(trie.word_count * sizeof(uint16_t))
        for rank in range(trie.word_count):
            word = spelling(trie, rank)
            if self.words_with_two[word[0]][word[1]] == 0:
                self.pair_count += 1
            self.words_with_two[word[0]][word[1]] += 1
            self.words_with_one[word[0]] += 1
            self.pairs[rank], examples[self.pair_count - 1] = self.pair_count - 1, word
        self.orientations = <uint8_t*>self.arena.take(self.pair_count * self.pair_count)
        with nogil:
            for top in range(self.pair_count):
                for second in range(self.pair_count):
                    self.orientations[top * self.pair_count + second] = self.orientation_of(
                        examples[top], examples[second]
                    )

    cdef inline Orientation orientation_of(
        self, const uint8_t* top, const uint8_t* second
    ) noexcept nogil:
        cdef uint8_t a = top[0], b = top[1], c = second[0], d = second[1]
        cdef uint64_t across = <uint64_t>self.words_with_two[a][b] * self.words_with_two[c][d]
        cdef uint64_t down = <uint64_t>self.words_with_two[a][c] * self.words_with_two[b][d]
        if b == c or (self.rule > 1 and max(across, down) <= CLOSE_RATIO * min(across, down)):
            return CLOSE
        return SEARCHED if across < down or (across == down and b < c) else SKIPPED

    cdef uint64_t decide(self, const uint8_t* top, const uint8_t* second) noexcept nogil:
        """The letters that may start the third word of a close corner."""
        cdef uint8_t a = top[0], b = top[1], e = top[2], c = second[0], d = second[1], f
        cdef Node left = self.node_with(a, c)
        cdef uint64_t untried = next_letters(self.trie, left), letters = 0, across, down
        while untried:
            f = lowest_bit(untried)
            untried &= untried - 1
            across, down = self.words_with_one[f], self.words_with_one[e]
            if self.rule > 1:
                across *= self.words_after(self.node_with(a, b), e) * self.words_with_two[c][d]
                down *= self.words_after(left, f) * self.words_with_two[b][d]
            if across < down or (across == down and (b < c if b != c else f <= e)):
                letters |= <uint64_t>1 << f
        return letters

    cdef inline Node node_with(self, uint8_t first, uint8_t second) noexcept nogil:
        return child_of(self.trie, child_of(self.trie, self.trie.nodes[0], first), second)

    cdef inline uint64_t words_after(self, Node node, uint8_t letter) noexcept nogil:
        cdef const Details* words = &self.trie.details[child_of(self.trie, node, letter).base]
        return words.stop - words.start

    cdef inline uint8_t orient(self, uint32_t top, uint32_t second) noexcept nogil:
        return self.orientations[self.pairs[top] * self.pair_count + self.pairs[second]]

    cdef void drop_skipped(self, Frontier* frontiers) noexcept nogil:
        """Of the grids in frontier 2, which have two words."""
        cdef Choices grids = frontiers[2].grids
        cdef const uint32_t* tops = frontiers[1].grids.words
        cdef uint8_t[FRONTIER_MARKS] marks
        cdef size_t first, grid
        cdef uint32_t chosen, orientation
        if self.corners is not None:
            return
        for first in range(0, grids.count, 8):
            chosen = 0
            for grid in range(first, min(first + 8, grids.count)):
                orientation = self.orient(tops[grids.parents[grid]], grids.words[grid])
                chosen |= (orientation != SKIPPED) << grid % 8    # branch-free
            marks[first // 8] = chosen
        keep_marked(&frontiers[2].grids, marks)

    cdef void prepare(self, Frontier* frontiers, size_t first, size_t lanes) noexcept nogil:
        """For the third words of a batch."""
        cdef const uint8_t* top
        cdef const uint8_t* second
        cdef size_t lane
        if self.corners is None:
            self.settle_close(frontiers, first, lanes)
            return
        for lane in range(lanes):
            top = spelling(self.trie, first_word(frontiers, first + lane))
            second = spelling(self.trie, frontiers[2].grids.words[first + lane])
            self.corners.set_lane(lane, top, second)

    cdef void settle_close(self, Frontier* frontiers, size_t first, size_t lanes) noexcept nogil:
        """Narrow the letters allowed to start the third words of a batch."""
        cdef Allowed* allowed = frontiers[2].allowed
        cdef Decision* known
        cdef uint64_t corner
        cdef uint32_t top, second
        cdef size_t lane
        for lane in range(lanes):
            top = first_word(frontiers, first + lane)
            second = frontiers[2].grids.words[first + lane]
            if self.orient(top, second) != CLOSE:
                continue
            corner = <uint64_t>self.pairs[top] * MAX_LETTERS + spelling(self.trie, top)[2]
            corner = corner * self.pair_count + self.pairs[second] + 1    # so that it is never 0
            known = &self.decisions[corner % DECISIONS]
            if known.corner != corner:
                known.corner = corner
                known.letters = self.decide(spelling(self.trie, top), spelling(self.trie, second))
            allowed.letters[lane] &= <uint32_t>known.letters
            allowed.upper_letters[lane] &= known.letters >> 32

    cdef bint may_lack_twins(self, const Frontier* frontiers) noexcept nogil:
        """Whether any grid of frontier 3 is from two rows whose b is c."""
        cdef const uint32_t* parents = frontiers[3].grids.parents
        cdef uint32_t first = FRONTIER_SIZE, last = 0, grid
        cdef size_t i
        for i in range(frontiers[3].grids.count):
            first, last = min(first, parents[i]), max(last, parents[i])
        for grid in range(first, last + 1):
            if (
                spelling(self.trie, frontiers[2].grids.words[grid])[0]
                == spelling(self.trie, first_word(frontiers, grid))[1]
            ):
                return True
        return False

    cdef inline bint is_twinned(
        self, const Frontier* frontiers, int step, size_t grid
    ) noexcept nogil:
        """Whether a grid stands for its transpose too, as all do unless their corners are alike."""
        while step > 3:
            grid = frontiers[step].grids.parents[grid]
            step -= 1
        cdef size_t start = frontiers[3].grids.parents[grid]
        cdef const uint8_t* top = spelling(self.trie, first_word(frontiers, start))
        cdef const uint8_t* second = spelling(self.trie, frontiers[2].grids.words[start])
        cdef const uint8_t* third = spelling(self.trie, frontiers[3].grids.words[grid])
        if self.corners is not None:
            return second[0] != top[1] or not self.corners.is_tie(top, second, third)
        return (second[0] != top[1]) | (third[0] != top[2])    # branch-free


cdef inline uint32_t first_word(const Frontier* frontiers, size_t grid) noexcept nogil:
    return frontiers[1].grids.words[frontiers[2].grids.parents[grid]]
