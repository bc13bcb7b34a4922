# The expected scores of many grids, when each empty cell gets a random letter.
#
# One class works out each line as it comes, and one every possible line in advance. The third
# estimates from random completions.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.string cimport memcpy

from wordsworth.kernels.rng cimport letter_at, random_unit, scramble, stream
# From automaton.pxi: read_line, score_grid

cdef enum:
    MOST_MEMOS = 1 << 20
    CHUNK_OF_GRIDS = 32
    SLICES = 1024    # of the unit interval, nearly all of which lie within one letter's stretch

# A line's value, in a cache where a newcomer takes the place of what was there.
cdef struct Memo:
    uint64_t line
    double value


cdef class ExactScores:
    """Remembers the values that it meets in a call. Threads may share one."""

    cdef Automaton automaton
    cdef object chances

    def __init__(self, Automaton automaton not None, chances):
        if len(chances) != automaton.letters:
            raise ValueError(f"there must be {automaton.letters} chances, one for each letter")
        self.automaton, self.chances = automaton, chances

    def evaluate(self, const uint8_t[::1] cells, double[::1] values):
        cdef size_t count = values.shape[0]
        if <size_t>cells.shape[0] != count * self.automaton.size ** 2:
            raise ValueError("there must be one value for each grid")
        if count:
            self.fill(&cells[0], count, &values[0])

    cdef fill(self, const uint8_t* cells, size_t count, double* values):
        cdef int size = self.automaton.size, line
        cdef size_t room = min(1 << int(32 * count).bit_length(), MOST_MEMOS), start, i
        cdef Expectation expectation = Expectation(self.automaton, self.chances)
        cdef Arena arena = Arena()
        cdef Memo* memos = <Memo*>arena.take(room * sizeof(Memo))
        for start in range(0, count, CHUNK_OF_GRIDS):
            PyErr_CheckSignals()
            with nogil:
                for i in range(start, min(count, start + CHUNK_OF_GRIDS)):
                    values[i] = 0
                    for line in range(2 * size):
                        values[i] += recall(expectation, cells + i * size * size, line, memos, room)


cdef double recall(
    Expectation expectation, const uint8_t* cells, int index, Memo* memos, size_t room
) noexcept nogil:
    cdef uint8_t[MAX_SIZE] line
    cdef uint64_t key = 1    # so that no line is taken for an unused memo
    cdef int position
    read_line(cells, expectation.automaton.size, index, line)
    for position in range(expectation.automaton.size):
        if line[position] >= expectation.automaton.letters:
            line[position] = NO_LETTER
        key = key << 8 | line[position]
    cdef Memo* memo = &memos[scramble(key) & room - 1]
    if memo.line != key:
        memo[0] = Memo(key, expectation.of_line(line))
    return memo.value


@cython.final
cdef class TabulatedScores(ExactScores):
    """A line's head picks a row of values, which its tail, the last two cells, indexes.

    Heads with no empty cell share a row if they end in the same state. Others have their own.
    """

    cdef Arena arena
    cdef double[MAX_LETTERS] odds
    cdef int head_length
    cdef size_t row_size
    cdef uint32_t* row_starts    # by head, its codes read as the digits of a number
    cdef double* table

    @staticmethod
    def bytes_needed(Automaton automaton not None):
        head_length, width, letters = automaton.size - 2, automaton.width, automaton.letters
        rows = automaton.counts[head_length] + width ** head_length - letters ** head_length
        return int(rows * width * width * sizeof(double))

    def __init__(self, Automaton automaton not None, chances):
        super().__init__(automaton, chances)
        if self.bytes_needed(automaton) >= 2**32:
            raise ValueError("the table would be too large")
        for letter, chance in enumerate(chances):
            self.odds[letter] = chance
        self.arena, self.head_length = Arena(), automaton.size - 2
        self.row_size = automaton.width * automaton.width
        cdef size_t heads = int(automaton.width) ** int(self.head_length), head, state
        cdef size_t used = automaton.counts[self.head_length] * self.row_size
        self.row_starts = <uint32_t*>self.arena.take(heads * sizeof(uint32_t))
        self.table = <double*>self.arena.take(self.bytes_needed(automaton))
        with nogil:
            for state in range(automaton.counts[self.head_length]):
                self.tabulate_tails(state)
            for head in range(heads):
                used = self.tabulate_head(head, heads, used)

    cdef void tabulate_tails(self, uint32_t state) noexcept nogil:
        cdef int letters = self.automaton.letters, width = self.automaton.width, first, last
        cdef const uint32_t* middles = next_states(self.automaton, self.head_length, state)
        cdef const uint32_t* ends
        cdef double* row = self.table + state * self.row_size
        cdef double* tails
        for first in range(letters):
            tails = row + first * width
            ends = next_states(self.automaton, self.head_length + 1, middles[first])
            for last in range(letters):
                tails[last] = self.automaton.points[ends[last]]
                tails[letters] += self.odds[last] * tails[last]
            add_scaled(row + letters * width, tails, width, self.odds[first])

    cdef size_t tabulate_head(self, size_t head, size_t heads, size_t used) noexcept nogil:
        """Every lower head must have its row. Returns how much of the table is now used."""
        cdef int letters = self.automaton.letters, position, code, letter
        cdef size_t digit_value = heads
        cdef uint32_t state = 0, source
        for position in range(self.head_length):
            digit_value //= self.automaton.width
            code = head // digit_value % self.automaton.width
            if code == letters:
                self.row_starts[head] = used
                for letter in range(letters):
                    source = self.row_starts[head - (letters - letter) * digit_value]
                    add_scaled(
                        self.table + used, self.table + source, self.row_size, self.odds[letter]
                    )
                return used + self.row_size
            state = next_states(self.automaton, position, state)[code]
        self.row_starts[head] = state * self.row_size
        return used

    cdef fill(self, const uint8_t* cells, size_t count, double* values):
        cdef size_t size = self.automaton.size, done = 0, now, i, line
        cdef uint32_t[CHUNK_OF_GRIDS][MAX_LINES] offsets
        cdef double total
        with nogil:
            while done < count:    # in two passes, so that the loads from the table overlap
                now = min(count - done, <size_t>CHUNK_OF_GRIDS)
                for i in range(now):
                    self.locate(cells + (done + i) * size * size, offsets[i])
                for i in range(now):
                    total = 0
                    for line in range(2 * size):
                        total += self.table[offsets[i][line]]
                    values[done + i] = total
                done += now

    cdef inline void locate(self, const uint8_t* cells, uint32_t* offsets) noexcept nogil:
        """Where each line's value is in the table."""
        cdef uint32_t size = self.automaton.size, width = self.automaton.width, line, i
        cdef uint32_t across, down
        cdef uint8_t[MAX_CELLS] codes
        for i in range(size * size):
            codes[i] = min(<uint32_t>cells[i], width - 1)
        for line in range(size):
            across = down = 0
            for i in range(size - 2):
                across = across * width + codes[line * size + i]
                down = down * width + codes[i * size + line]
            i = size - 2
            offsets[line] = self.row_starts[across] + (
                codes[line * size + i] * width + codes[line * size + i + 1]
            )
            offsets[size + line] = self.row_starts[down] + (
                codes[i * size + line] * width + codes[(i + 1) * size + line]
            )


cdef inline void add_scaled(
    double* total, const double* part, size_t count, double scale
) noexcept nogil:
    cdef size_t i
    for i in range(count):
        total[i] += scale * part[i]


@cython.final
cdef class SampledScores:
    """Every grid starts from the same seed, so its value does not depend on the others."""

    cdef Automaton automaton
    cdef size_t samples
    cdef uint64_t seed
    cdef float[MAX_LETTERS] chances
    cdef uint8_t[SLICES] letters    # by slice; NO_LETTER where two letters meet

    def __init__(self, Automaton automaton not None, chances, size_t samples, uint64_t seed):
        self.automaton, self.samples, self.seed = automaton, max(samples, <size_t>1), seed
        read_chances(chances, automaton.letters, self.chances)
        cdef int first = letter_at(self.chances, automaton.letters, 0), following, i
        for i in range(SLICES):
            following = letter_at(self.chances, automaton.letters, (i + 1) / <float>SLICES)
            self.letters[i] = first if first == following else NO_LETTER
            first = following

    def evaluate(self, const uint8_t[::1] cells, double[::1] values):
        cdef size_t area = self.automaton.size ** 2, i
        if <size_t>cells.shape[0] != values.shape[0] * area:
            raise ValueError("there must be one value for each grid")
        with nogil:
            for i in range(<size_t>values.shape[0]):
                values[i] = self.of_grid(&cells[i * area], area)

    cdef double of_grid(self, const uint8_t* cells, size_t area) noexcept nogil:
        cdef uint8_t[MAX_CELLS] completed, empty_cells
        cdef uint64_t total = 0, rng = stream(self.seed, 0)
        cdef size_t count = 0, _sample, i
        memcpy(completed, cells, area)
        for i in range(area):
            if cells[i] == NO_LETTER:
                empty_cells[count] = i
                count += 1
        for _sample in range(self.samples):
            for i in range(count):
                completed[empty_cells[i]] = self.draw(random_unit(&rng))
            total += score_grid(self.automaton, completed)
        return <double>total / self.samples

    cdef inline int draw(self, float point) noexcept nogil:
        cdef int letter = self.letters[<int>(point * SLICES)]
        if letter == NO_LETTER:
            return letter_at(self.chances, self.automaton.letters, point)
        return letter
