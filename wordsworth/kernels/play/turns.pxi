# Who calls when, as a search sees it.

cimport cython
from libc.stdint cimport int8_t, uint64_t


@cython.final
cdef class Turns:
    """Who calls at each turn, and how often a CHANCE caller says each letter.

    With `follow_row`, every call binds the others to a row.
    """

    cdef int8_t[MAX_CELLS + 1] callers
    cdef float[MAX_LETTERS] chances
    cdef int area, letters, last_caller
    cdef bint follow_row

    def __init__(self, callers, chances, bint follow_row):
        if len(callers) > MAX_CELLS or len(chances) > MAX_LETTERS or min(callers) < CHANCE:
            raise ValueError("these are not the turns of a game")
        self.area, self.letters, self.last_caller = len(callers), len(chances), max(callers)
        for turn, caller in enumerate([*callers, CHANCE]):
            self.callers[turn] = caller
        read_chances(chances, self.letters, self.chances)
        self.follow_row = follow_row

    cdef check(self, LineValues values):
        if self.area != values.size * values.size or self.letters != values.letters:
            raise ValueError("the turns are for another game")

    cdef inline int chance_row(self, int size, const Options* ours, uint64_t* rng) noexcept nogil:
        """A CHANCE caller's row, which has room, as ours has."""
        if self.follow_row:
            return ours.cells[random_below(rng, ours.count)] // size
        return ANY
