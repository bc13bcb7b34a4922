# The data that the parts of the game engine share. The code is in engine/.
#
# A grid's value, the score that it can expect in the end, is the sum of the values of its lines,
# which a small network may correct. A line is known by its state. Its pattern has a bit for each
# empty cell, its index counts among the rows or among the columns, and its children are its
# values after each letter in each empty cell.
#
# Every float is computed in a fixed order, so that all builds play the same games. Arrays by
# letter are padded to LineValues.stride, and the padding is computed on, so it must be finite.

cimport cython
from libc.stdint cimport int8_t, uint8_t, uint32_t, uint64_t

from wordsworth._core cimport MAX_CELLS, MAX_LETTERS, MAX_LINES, MAX_SIZE, Arena

cpdef enum:
    US = 0          # a caller; tracked opponents are 1 and up
    CHANCE = -1     # a caller whose letters come by the letter model
    ANY = -1        # letter, or row
    MAX_PLAYERS = 6
    MAX_MOVES = MAX_CELLS * MAX_LETTERS


# Line values

# Every state that a line can be in, numbered as engine/graph.pxi says. Read-only once made.
@cython.final
cdef class LineGraph:
    cdef int size, letters
    cdef readonly size_t state_count
    cdef size_t finished_count        # the states of full lines, which come first
    cdef const uint8_t[::1] patterns  # by state
    cdef const uint32_t[::1] table    # rows of successors, by letter
    cdef Arena arena
    cdef uint32_t* first_rows         # by state
    cdef float* ceilings              # by state: the best score that it can still reach

    # A state's rows, one after another: one for each empty cell, from the left.
    cdef inline const uint32_t* rows_of(self, size_t state) noexcept nogil


# A line's value depends on its state alone. A phase then scales and shifts it, by the number of
# letters placed, whether the next call is ours, the line's index, and its pattern.
cdef struct Phase:
    float scale
    float shift


# The source of line values. Searches add them up, and never learn where they came from.
# A subclass may cache, so each thread needs an object of its own.
cdef class LineValues:
    cdef int size, letters
    cdef int stride                # letters, rounded up to whole vectors
    cdef uint64_t empty_line       # its state
    cdef bint merges_lines         # whether different lines may be one state
    cdef float[::1] phase_table    # [placed][ours next][index][pattern][scale, shift]
    cdef bint has_network
    cdef float[::1] network        # the weights, laid out as engine/network.pxi says
    cdef float unit                # the network's: a tenth of the best score of a line

    # A subclass calls this first, and then sets `empty_line` and `merges_lines`.
    cdef prepare(self, int size, int letters, float[::1] phases)

    # Look up in the result by index << size | pattern.
    cdef inline Phase* phases(self, int placed, bint ours_next) noexcept nogil

    # A subclass overrides the next four.

    # The state after a letter is written at a position, which must be empty.
    cdef uint64_t after(self, uint64_t state, int position, int letter) noexcept nogil

    # Before any phase. Of a full line, its score.
    cdef float value(self, int index, uint64_t state) noexcept nogil

    # Set out[position * stride + letter] to the value after that move, for empty cells.
    cdef void load_children(self, int index, uint64_t state, float* out) noexcept nogil

    # The best score that the line can still reach.
    cdef float ceiling(self, uint64_t state) noexcept nogil


# Grids and moves. engine/board.pxi has the functions on these.

# A grid as the searches hold it. `make_move` keeps the fields in step with each other.
cdef struct Board:
    int placed                       # letters so far, which is also the index of the turn
    uint8_t[MAX_CELLS] cells
    uint8_t[MAX_LINES] patterns      # this and the rest by line
    uint64_t[MAX_LINES] states
    float[MAX_LINES] values
    # [line][position][letter], packed. Last, so that a copy can stop where the used part ends.
    float[MAX_LINES * MAX_SIZE * MAX_LETTERS] children

# The value of the whole grid after each move. An option is an index into `cells`.
cdef struct Options:
    int count
    uint8_t[MAX_CELLS] cells         # the empty ones, in reading order
    float[MAX_LETTERS] best          # by letter: over the cells
    float[MAX_MOVES] values          # [option][letter], packed

cdef struct IndexedMove:
    int cell
    int letter


# Who calls when, as one player's search sees it. Read-only once made.
@cython.final
cdef class Turns:
    cdef int8_t[MAX_CELLS + 1] callers    # by turn, and CHANCE after the last
    cdef float[MAX_LETTERS] chances       # of a CHANCE caller's letters, padded with zeros
    cdef int area, letters
    cdef int last_caller                  # the highest in `callers`
    cdef bint follow_row                  # every call binds the others to a row

    # Raise ValueError unless the values are for the same grid and alphabet.
    cdef check(self, LineValues values)

    # A CHANCE caller's row, which has room, as ours has; ANY without `follow_row`.
    cdef inline int chance_row(self, int size, const Options* ours, uint64_t* rng) noexcept nogil


# Our grid at one turn, which has an empty cell. A search extends this class, and leaves `board`
# as it found it. For one thread at a time.
cdef class Position:
    cdef LineValues values
    cdef Turns turns
    cdef Board board

    # List the options of a board of ours: this one, or one that a search has reached.
    cdef inline void list_ours(self, Board* board, Options* options) noexcept nogil

    # Read a (cell, letter) from Python. Raises ValueError unless it can be made on `board`.
    cdef read_move(self, move, IndexedMove* checked)

    # Our grid's value after one of the options of `board`, by the network if there is one.
    cdef float value_after(self, const Options* options, int option, int letter) noexcept nogil

    # Override this to count more than our own grid when our calls are ranked.
    cdef adjust_root(self, Options* options)
