# What every search starts from: our grid, and who calls when.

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


cdef class Position:
    """Our grid at one turn, with one thread's line values. The searches extend it."""

    cdef LineValues values
    cdef Turns turns
    cdef Board board

    def __init__(self, LineValues values not None, Turns turns not None, bytes grid):
        turns.check(values)
        self.values, self.turns = values, turns
        set_up(values, &self.board, checked_cells(grid, values.size, values.letters))
        if self.board.placed == turns.area:
            raise ValueError("the grid is full")

    cdef inline void list_ours(self, Board* board, Options* options) noexcept nogil:
        list_options(self.values, board, self.turns.callers[board.placed + 1] == US, options)

    cdef read_move(self, move, Move* checked):
        checked.cell, checked.letter = move
        if not (0 <= checked.cell < self.turns.area and 0 <= checked.letter < self.values.letters):
            raise ValueError(f"there is no move {move}")
        if self.board.cells[checked.cell] != NO_LETTER:
            raise ValueError(f"the cell of {move} is taken")

    cdef void adjust_root(self, Options* options) noexcept:
        """Lets a search count more than our own grid in the ranking of moves."""

    def ranked_moves(self, int letter, int row, int most, bint distinct=True):
        """The best (value, cell, letter) one move deep; -1 is any letter or any row."""
        cdef Options options
        cdef float[MAX_CELLS * MAX_LETTERS] values
        cdef Move[MAX_CELLS * MAX_LETTERS] moves
        if not (ANY <= letter < self.values.letters and ANY <= row < self.values.size and most > 0):
            raise ValueError("there is no such letter or row")
        self.list_ours(&self.board, &options)
        if letter == ANY:
            self.adjust_root(&options)
        cdef int count = rank_moves(
            self.values, &self.board, &options, letter, row, most, distinct, values, moves
        )
        return [(values[i], moves[i].cell, moves[i].letter) for i in range(count)]
