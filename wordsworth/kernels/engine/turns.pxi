# Who calls when, as a search sees it.

cimport cython
from libc.stdint cimport uint64_t

from wordsworth._core cimport MAX_CELLS, MAX_LETTERS, read_chances
from wordsworth.kernels.rng cimport random_below


@cython.final
cdef class Turns:
    """Who calls at each turn, and how often a CHANCE caller says each letter.

    With `follow_row`, every call binds the others to a row.
    """

    def __init__(self, callers, chances, *, bint follow_row):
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
        if self.follow_row:
            return ours.cells[random_below(rng, ours.count)] // size
        return ANY
