# The two kinds of line values: looked up in tables, or computed on demand.

cimport cython
from libc.math cimport pow
from libc.string cimport memcpy

from wordsworth._core cimport (
    MAX_LETTERS, MAX_SIZE, NO_LETTER, Arena, Automaton, Expectation, read_chances, score_line,
)
from wordsworth.kernels.rng cimport letter_at, random_unit, scramble, stream
from wordsworth.kernels.simd cimport bits_below, count_bits, lowest_bit
# From board.pxi: stage_of
# From network.pxi: as_network


cdef class LineValues:
    """What the kinds of line values share. Make one of those, not this."""

    def add_network(self, float[::1] weights):
        as_network(weights)    # checks their number
        self.network, self.has_network = weights, True
        self.unit = max(self.ceiling(self.empty_line), 1) / 10

    cdef prepare(self, int size, int letters, float[::1] phases):
        if phases.shape[0] != (size * size + 1) * 2 * size * 2 << size:
            raise ValueError("the phases are for another size of grid")
        self.size, self.letters, self.stride = size, letters, (letters + 7) // 8 * 8
        self.phase_table = phases

    cdef inline Phase* phases(self, int placed, bint ours_next) noexcept nogil:
        cdef int stage = stage_of(placed, ours_next)
        return <Phase*>&self.phase_table[0] + (stage * self.size << self.size)

    cdef uint64_t after(self, uint64_t state, int position, int letter) noexcept nogil:
        return 0

    cdef float value(self, int index, uint64_t state) noexcept nogil:
        return 0

    cdef void load_children(self, int index, uint64_t state, float* out) noexcept nogil:
        pass

    cdef float ceiling(self, uint64_t state) noexcept nogil:
        return 0


@cython.final
cdef class TableValues(LineValues):
    """Looks values up by state: in one table for all lines, or in one for each line index."""

    cdef LineGraph graph
    cdef float[::1] tables
    cdef size_t table_step

    def __init__(self, LineGraph graph not None, float[::1] tables, phases):
        if <size_t>tables.shape[0] not in (graph.state_count, graph.size * graph.state_count):
            raise ValueError("the values are for another line graph")
        self.prepare(graph.size, graph.letters, phases)
        self.graph, self.tables = graph, tables
        self.table_step = graph.state_count if <size_t>tables.shape[0] > graph.state_count else 0
        self.empty_line, self.merges_lines = graph.state_count - 1, True

    cdef inline float* table(self, int index) noexcept nogil:
        return &self.tables[index * self.table_step]

    cdef uint64_t after(self, uint64_t state, int position, int letter) noexcept nogil:
        cdef size_t row = count_bits(bits_below(self.graph.patterns[state], position))
        return self.graph.rows_of(state)[row * self.letters + letter]

    cdef float value(self, int index, uint64_t state) noexcept nogil:
        return self.table(index)[state]

    cdef void load_children(self, int index, uint64_t state, float* out) noexcept nogil:
        cdef const float* table = self.table(index)
        cdef const uint32_t* row = self.graph.rows_of(state)
        cdef uint32_t pattern = self.graph.patterns[state]
        cdef float* children
        cdef int letter, letters = self.letters, unrolled = letters // 8 * 8, first
        while pattern:
            children = out + lowest_bit(pattern) * self.stride
            for first in range(0, unrolled, 8):
                for letter in range(8):
                    children[first + letter] = table[row[first + letter]]
            for letter in range(unrolled, letters):
                children[letter] = table[row[letter]]
            row += letters
            pattern &= pattern - 1

    cdef float ceiling(self, uint64_t state) noexcept nogil:
        return self.graph.ceilings[state]


cdef enum:
    CACHE_SLOTS = 1 << 15

cdef struct CachedLine:
    uint64_t line    # 0 in an unused slot
    float value
    float ceiling
    # The children follow, as `load_children` gives them.


@cython.final
cdef class ComputedValues(LineValues):
    """Works values out from the automaton, and caches them. For one thread at a time.

    A state is the line itself, a byte a cell. With `power`, a value is that power mean of the
    score over random completions: 1 is the expected score, and more leans towards what careful
    play could reach. With `samples`, it is the mean of so many completions, always the same ones.
    With neither, it is the score of the words already there.
    """

    cdef Automaton automaton
    cdef Expectation expectation
    cdef double power
    cdef int samples
    cdef float[MAX_LETTERS] chances
    cdef Arena arena
    cdef char* cache
    cdef size_t slot_size

    def __init__(self, Automaton automaton not None, chances, phases, double power, int samples):
        self.prepare(automaton.size, automaton.letters, phases)
        read_chances(chances, self.letters, self.chances)
        self.automaton, self.power, self.samples = automaton, power, samples
        self.expectation = Expectation(automaton, chances, power or 1)
        self.empty_line = ~<uint64_t>0
        self.slot_size = sizeof(CachedLine) + self.size * self.stride * sizeof(float)
        self.arena = Arena()
        self.cache = <char*>self.arena.take(2 * CACHE_SLOTS * self.slot_size)

    cdef uint64_t after(self, uint64_t state, int position, int letter) noexcept nogil:
        return state ^ <uint64_t>(NO_LETTER ^ letter) << 8 * position

    cdef float value(self, int index, uint64_t state) noexcept nogil:
        return self.look_up(state).value

    cdef void load_children(self, int index, uint64_t state, float* out) noexcept nogil:
        memcpy(out, self.look_up(state) + 1, self.slot_size - sizeof(CachedLine))

    cdef float ceiling(self, uint64_t state) noexcept nogil:
        return self.look_up(state).ceiling

    cdef CachedLine* look_up(self, uint64_t state) noexcept nogil:
        # Nearly empty lines are few and dear, so the many cheap ones may not evict them.
        cdef int empty_cells = count_bits(state & <uint64_t>0x8080808080808080) - (8 - self.size)
        cdef size_t slot = scramble(state) % CACHE_SLOTS + (CACHE_SLOTS if empty_cells >= 4 else 0)
        cdef CachedLine* cached = <CachedLine*>(self.cache + slot * self.slot_size)
        if cached.line != state:
            self.compute(state, cached)
        return cached

    cdef void compute(self, uint64_t state, CachedLine* cached) noexcept nogil:
        cdef double[MAX_SIZE * MAX_LETTERS] payoffs
        cdef uint8_t[MAX_SIZE] line
        cdef float* children = <float*>(cached + 1)
        cdef int position, letter
        for position in range(self.size):
            line[position] = state >> 8 * position & 0xFF
        cdef double payoff = self.expectation.of_children(line, payoffs)
        cached.line, cached.ceiling = state, self.expectation.best_score()
        cached.value = self.value_from(payoff, line, state)
        for position in range(self.size):
            if line[position] == NO_LETTER:
                for letter in range(self.letters):
                    line[position], payoff = letter, payoffs[position * MAX_LETTERS + letter]
                    children[position * self.stride + letter] = self.value_from(
                        payoff, line, self.after(state, position, letter)
                    )
                line[position] = NO_LETTER

    cdef float value_from(self, double payoff, const uint8_t* line, uint64_t state) noexcept nogil:
        if self.power:
            return pow(payoff, 1 / self.power) if payoff else 0
        if not self.samples:
            return score_line(self.automaton, line)
        cdef uint8_t[MAX_SIZE] completed
        cdef uint64_t total = 0, rng = stream(state, 0)
        cdef int position, _sample
        for _sample in range(self.samples):
            for position in range(self.size):
                completed[position] = line[position]
                if line[position] == NO_LETTER:
                    completed[position] = letter_at(self.chances, self.letters, random_unit(&rng))
            total += score_line(self.automaton, completed)
        return <double>total / self.samples
