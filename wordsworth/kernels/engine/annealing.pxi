# Simulated annealing over whole grids, for the highest sum of line values.

cimport cython
from libc.math cimport log
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from wordsworth._core cimport (
    MAX_CELLS, MAX_LINES, NO_LETTER, StopFlag, cell_of, checked_cells, is_raised,
)
from wordsworth.kernels.rng cimport random_below, random_unit, stream
# From board.pxi: NEVER


@cython.final
cdef class Annealer:
    """Moves a grid's letters and empty cells about. The letters marked `free` may change too."""

    cdef LineValues values
    cdef int size, area
    cdef uint8_t[MAX_CELLS] cells, free
    cdef float[MAX_LINES] lines
    cdef uint64_t rng

    def __init__(self, LineValues values not None, bytes grid, free, uint64_t seed):
        self.values, self.size, self.area = values, values.size, values.size * values.size
        self.rng = stream(seed, 0)
        for cell in range(self.area):
            self.free[cell] = free[cell]
        memcpy(self.cells, checked_cells(grid, values.size, values.letters), self.area)

    def cool(self, int64_t steps, float hot, float cold, StopFlag stop not None):
        """Returns the best sum met on the way from one temperature to the other, and its grid."""
        cdef uint8_t[MAX_CELLS] best_cells
        cdef float total, best = NEVER, temperature
        cdef int64_t step
        cdef int line
        with nogil:
            for line in range(2 * self.size):
                self.lines[line] = self.value_of(line)
            for step in range(steps + 1):
                total = 0
                for line in range(2 * self.size):
                    total += self.lines[line]
                if total > best:
                    best = total
                    memcpy(best_cells, self.cells, self.area)
                if is_raised(stop):
                    break
                temperature = hot + (cold - hot) * step / steps
                self.try_change(temperature * -log(1 - random_unit(&self.rng)))
        return best, (<char*>best_cells)[:self.area]

    cdef float value_of(self, int line) noexcept nogil:
        cdef uint64_t state = self.values.empty_line
        cdef int position, letter
        for position in range(self.size):
            letter = self.cells[cell_of(self.size, line, position)]
            if letter != NO_LETTER:
                state = self.values.after(state, position, letter)
        return self.values.value(line % self.size, state)

    cdef void try_change(self, float allowed_loss) noexcept nogil:
        """Swap two cells, or respell one, or both; and keep that unless it loses too much."""
        cdef int a = random_below(&self.rng, self.area), b = random_below(&self.rng, self.area), i
        if self.free[a] and random_below(&self.rng, 2):
            b = a
        cdef uint8_t was_a = self.cells[a], was_b = self.cells[b]
        self.cells[a], self.cells[b] = was_b, was_a
        if self.free[a] and (a == b or not self.free[b]):
            self.cells[b] = random_below(&self.rng, self.values.letters)
        elif was_a == was_b:
            return

        cdef int[4] touched = [
            a // self.size, self.size + a % self.size, b // self.size, self.size + b % self.size
        ]
        cdef float[MAX_LINES] lines = self.lines
        cdef float gain = 0
        for i in range(4):
            if i < 2 or touched[i] != touched[i - 2]:
                lines[touched[i]] = self.value_of(touched[i])
                gain += lines[touched[i]] - self.lines[touched[i]]
        if gain >= -allowed_loss:
            self.lines = lines
            self.free[a], self.free[b] = self.free[b], self.free[a]
        else:
            self.cells[b], self.cells[a] = was_b, was_a
