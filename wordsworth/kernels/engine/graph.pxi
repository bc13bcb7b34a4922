# The line graph: every state that a line can be in, and where each letter in each cell leads.
#
# Lines with the same empty cells and the same score for every completion are one state. That
# turns the usual game's 2.5 million unfinished lines into 110,000 states, which fit in the
# processor's cache and share what is learned about them.
#
# Finished lines come first, by score. The rest are numbered as they first occur when all lines
# are listed in order, with an empty cell after the last letter; so a state's successors come
# before it, and the empty line is last. Model files rely on this numbering.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.string cimport memset

from wordsworth._core cimport (
    MAX_LETTERS, MAX_SIZE, Arena, Automaton, Interner, next_states, read_chances,
)
from wordsworth.kernels.simd cimport count_bits


@cython.final
cdef class GraphBuilder:
    cdef Automaton automaton
    cdef Arena arena
    cdef uint32_t* states                 # by line, read as a number in base `width`
    cdef uint32_t* finished               # by the automaton's final state
    cdef size_t[MAX_SIZE] digit_values
    cdef Interner interner
    cdef list scores
    cdef bytearray successors, patterns
    cdef size_t most_bytes

    def __init__(self, Automaton automaton not None, size_t most_bytes):
        cdef size_t lines = 1, state, finals = automaton.counts[automaton.size]
        self.automaton, self.most_bytes, self.arena = automaton, most_bytes, Arena()
        for position in reversed(range(automaton.size)):
            self.digit_values[position] = lines
            lines *= automaton.width
        self.states = <uint32_t*>self.arena.take(lines * sizeof(uint32_t))
        self.finished = <uint32_t*>self.arena.take(finals * sizeof(uint32_t))
        self.scores = sorted([automaton.points[state] for state in range(finals)])
        for state in range(finals):
            self.finished[state] = self.scores.index(automaton.points[state])
        self.interner = Interner(automaton.width)
        self.successors, self.patterns = bytearray(), bytearray(finals)

    def build(self):
        """The arguments of a LineGraph; None if its successors would pass `most_bytes`."""
        if self.visit(0, 0, 0, 0):
            return self.scores, self.patterns, self.successors

    cdef int visit(self, int position, size_t line, uint32_t state, uint32_t pattern) except -1:
        cdef int letter, empty = self.automaton.letters
        cdef const uint32_t* after = next_states(self.automaton, position, state)
        cdef uint32_t longer
        if position == 2:
            PyErr_CheckSignals()
        for letter in range(empty + 1):
            longer = pattern | 1 << position if letter == empty else pattern
            if position + 1 < self.automaton.size:
                if not self.visit(position + 1, line, after[letter], longer):
                    return False
            elif longer == 0:
                self.states[line] = self.finished[after[letter]]
            else:
                self.add(line, longer)
            line += self.digit_values[position]
        return <size_t>len(self.successors) <= self.most_bytes

    cdef int add(self, size_t line, uint32_t pattern) except -1:
        """The successors at any one empty cell settle a line's state."""
        cdef uint32_t[MAX_LETTERS + 1] row
        cdef int position = self.automaton.size - 1, letters = self.automaton.letters
        while not pattern >> position & 1:
            position -= 1
        self.read_successors(line, position, row)
        row[letters] = pattern
        self.states[line] = self.interner.number(row) + len(self.scores)
        if self.states[line] == len(self.patterns):
            self.patterns.append(pattern)
            for position in range(self.automaton.size):
                if pattern >> position & 1:
                    self.read_successors(line, position, row)
                    self.successors += (<char*>row)[:letters * sizeof(uint32_t)]
        return 0

    cdef inline void read_successors(self, size_t line, int position, uint32_t* row) noexcept:
        cdef size_t step = self.digit_values[position]
        cdef int letter, letters = self.automaton.letters
        for letter in range(letters):
            row[letter] = self.states[line - (letters - letter) * step]


@cython.final
cdef class LineGraph:
    """Takes the tables that a GraphBuilder made, and checks them."""

    def __init__(self, int size, int letters, scores, patterns, successors):
        cdef size_t state, rows = 0, i
        cdef uint32_t latest
        cdef const uint32_t* row
        self.size, self.letters, self.patterns, self.table = size, letters, patterns, successors
        self.state_count, self.finished_count = self.patterns.shape[0], len(scores)
        self.arena = Arena()
        self.first_rows = <uint32_t*>self.arena.take(self.state_count * sizeof(uint32_t))
        self.ceilings = <float*>self.arena.take(self.state_count * sizeof(float))
        for state in range(self.state_count):
            self.first_rows[state] = rows
            rows += count_bits(self.patterns[state])
        if rows * letters != <size_t>self.table.shape[0] or self.finished_count >= self.state_count:
            raise ValueError("the line graph's tables do not match")
        for state in range(self.finished_count):
            self.ceilings[state] = scores[state]
        for state in range(self.finished_count, self.state_count):
            row, latest = self.rows_of(state), 0
            for i in range(count_bits(self.patterns[state]) * letters):
                latest = max(latest, row[i])
            if latest >= state or self.patterns[state] == 0:
                raise ValueError("the line graph is out of order")
            for i in range(<size_t>letters):
                self.ceilings[state] = max(self.ceilings[state], self.ceilings[row[i]])

    cdef inline const uint32_t* rows_of(self, size_t state) noexcept nogil:
        return &self.table[<size_t>self.first_rows[state] * self.letters]

    def solve(self, chances, float control, float[::1] values):
        """Fill in each state's expected score, backwards from the finished ones.

        The next letter is ours to choose with probability `control`, and otherwise comes by
        `chances`. Either way it lands in any of the empty cells.
        """
        cdef float[MAX_LETTERS] odds
        cdef float[MAX_LETTERS] totals
        cdef const uint32_t* row
        cdef float best, mean
        cdef size_t state
        cdef int cells, letter, _cell
        if <size_t>values.shape[0] != self.state_count:
            raise ValueError("there must be one value for each state")
        read_chances(chances, self.letters, odds)
        for state in range(self.finished_count):
            values[state] = self.ceilings[state]
        for state in range(self.finished_count, self.state_count):
            row, cells = self.rows_of(state), count_bits(self.patterns[state])
            memset(totals, 0, sizeof(totals))
            best = mean = 0
            for _cell in range(cells):
                for letter in range(self.letters):
                    totals[letter] += values[row[letter]]
                    best = max(best, values[row[letter]])
                row += self.letters
            for letter in range(self.letters):
                mean += odds[letter] * totals[letter]
            values[state] = control * best + (1 - control) * mean / cells
