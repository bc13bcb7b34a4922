# The grids of many games that are at the same turn.
#
# A cell is its index in reading order. `rows` has, for each game, the row that its letter was
# called for, or ANY_ROW.

cimport cython

from wordsworth.kernels.rng cimport random_below, random_bits, stream

cpdef enum:
    ANY_ROW = 255


cdef inline bint has_room(const uint8_t* grid, int size, int row) noexcept nogil:
    cdef int column
    for column in range(size):
        if grid[row * size + column] == NO_LETTER:
            return True
    return False


cdef inline Span legal_span(const uint8_t* grid, int size, int row) noexcept nogil:
    """The legal cells are the empty ones of this stretch."""
    if row < size and has_room(grid, size, row):
        return Span(row * size, size)
    return Span(0, size * size)


def draw_letters(chances, uint64_t seed, uint8_t[::1] out not None):
    """Fill `out` with independent letters."""
    cdef double[MAX_LETTERS] cumulative
    cdef uint64_t rng = stream(seed, 0)
    cdef int letters = len(chances), letter, drawn
    cdef double total = 0, point
    cdef Py_ssize_t i
    if not 0 < letters <= MAX_LETTERS:
        raise ValueError("there is no such alphabet")
    for letter in range(letters):
        total += chances[letter]
        cumulative[letter] = total
    with nogil:
        for i in range(out.shape[0]):
            point, drawn = total * (random_bits(&rng) >> 32) / 4294967296.0, 0
            for letter in range(letters - 1):
                drawn += cumulative[letter] <= point    # branch-free
            out[i] = drawn


@cython.final
cdef class GridBatch:
    """Works on an array of cells by game and seat, which it shares with its maker."""

    cdef uint8_t[:, :, ::1] grids
    cdef int size

    def __init__(self, uint8_t[:, :, ::1] grids not None, int size):
        if not 0 < size <= MAX_SIZE or grids.shape[2] != size * size:
            raise ValueError("the grids are of another size")
        self.grids, self.size = grids, size

    cdef check(self, int seat, lengths):
        if not 0 <= seat < self.grids.shape[1] or set(lengths) != {self.grids.shape[0]}:
            raise ValueError("there is no such seat, or an array is not one for each game")

    def write(
        self, int seat, const uint8_t[::1] letters not None, const uint8_t[::1] cells not None,
        const uint8_t[::1] rows not None
    ):
        """Write a letter in each game; or write none, and return a game whose cell is illegal."""
        cdef Py_ssize_t count = self.grids.shape[0], legal = 0, game
        cdef const uint8_t* grid
        cdef Span span
        self.check(seat, [len(letters), len(cells), len(rows)])
        with nogil:
            while legal < count:
                grid = &self.grids[legal, seat, 0]
                span = legal_span(grid, self.size, rows[legal])
                if not span.start <= cells[legal] < span.start + span.count:
                    break
                if grid[cells[legal]] != NO_LETTER:
                    break
                legal += 1
            if legal == count:
                for game in range(count):
                    self.grids[game, seat, cells[game]] = letters[game]
        return None if legal == count else legal

    def mark_legal(self, int seat, const uint8_t[::1] rows not None, uint8_t[:, ::1] out not None):
        """Set out[game, cell], which must be zero, to 1 for each legal cell."""
        cdef Py_ssize_t game
        cdef const uint8_t* grid
        cdef uint32_t cell
        cdef Span span
        self.check(seat, [len(rows), len(out)])
        if out.shape[1] != self.grids.shape[2]:
            raise ValueError("there must be a mark for each cell")
        with nogil:
            for game in range(self.grids.shape[0]):
                grid = &self.grids[game, seat, 0]
                span = legal_span(grid, self.size, rows[game])
                for cell in range(span.start, span.start + span.count):
                    out[game, cell] = grid[cell] == NO_LETTER

    def draw_legal(
        self, int seat, const uint8_t[::1] rows not None, uint64_t seed, uint8_t[::1] out not None
    ):
        """Set out[game] to one of its legal cells, each as likely as the next."""
        cdef uint8_t[MAX_CELLS] legal
        cdef uint64_t rng = stream(seed, 0)
        cdef Py_ssize_t game
        cdef const uint8_t* grid
        cdef uint32_t cell, count
        cdef Span span
        self.check(seat, [len(rows), len(out)])
        with nogil:
            for game in range(self.grids.shape[0]):
                grid, count = &self.grids[game, seat, 0], 0
                span = legal_span(grid, self.size, rows[game])
                for cell in range(span.start, span.start + span.count):
                    legal[count] = cell
                    count += grid[cell] == NO_LETTER    # branch-free
                out[game] = legal[random_below(&rng, count)]
