# The data that the parts of the solver share. The code is in solver/.
#
# A window is a stretch of a line that scores if it holds a word. Each keeps a list of the words
# that still fit. A line's ceiling is its score if every window that it hopes for held a word, and
# the sum of the ceilings bounds the grid's total. The slack is how far that bound may fall before
# the grid can no longer win.
#
#   annealing.pxi    good grids with no proof, for the search to beat
#   windows.pxi      the lists of words, and the ceilings that they give
#   branching.pxi    the search: a window gets each of its words in turn, and then is barred
#
# Cells that end up in no word are never branched on, which is what makes junk letters cheap.

cimport cython
from libc.stdint cimport int16_t, int32_t, uint8_t, uint32_t, uint64_t

from wordsworth._core cimport MAX_CELLS, MAX_LETTERS, MAX_LINES, MAX_SIZE, MAX_WINDOWS, Arena

# A word's letters, six bits each from the lowest. Above them is its obscurity, and above that, in
# a list of candidates, what it would cost. So candidates sort cheapest and most familiar first.
ctypedef uint64_t Word


# Sets of windows have a bit for each, and the windows with the most points come first.
cdef struct Window:
    int start, length
    uint32_t peers      # the windows with the same points, itself included
    uint32_t hides      # the windows that stop counting once this one holds a word


cdef struct Line:
    uint32_t possible                           # the windows that some word fits
    uint32_t barred                             # those that must not hold one, in this branch
    uint32_t hoped                              # those that may yet count
    int ceiling
    uint32_t[MAX_WINDOWS] counts                # of the words that fit, which lead each list
    uint64_t[MAX_WINDOWS][MAX_SIZE] letters     # by position in the line: those of its words
    int16_t[MAX_SIZE][MAX_LETTERS] losses       # what a letter in an empty cell takes off `ceiling`


# A node of the search. It shares its parent's lines until it changes them.
cdef struct Branch:
    int across, down                    # the sums of the rows' and the columns' ceilings
    uint32_t stale                      # the lines whose cells have changed since they were revised
    uint64_t empty_cells
    uint8_t[MAX_CELLS] cells
    uint64_t[MAX_CELLS] allowed         # by cell: its letter, or those that it may get
    uint8_t[MAX_LETTERS] stock          # the given letters that are still to be placed
    uint64_t in_stock                   # the same, as a set
    int blanks                          # how many more cells may get a letter that is not in stock
    (Line*)[MAX_LINES] lines
    Line[MAX_LINES] own_lines           # last, so that a copy can leave them out


# The windows of all the lines of one grid. For one thread at a time, as lists are reordered.
@cython.final
cdef class Windows:
    cdef int size, count
    cdef Window[MAX_WINDOWS] windows
    cdef uint32_t[MAX_SIZE] covering              # by position: the windows that it lies in
    cdef const int32_t[::1] ceilings              # by set of windows
    cdef (Word*)[MAX_LINES][MAX_WINDOWS] lists
    cdef size_t longest_list
    cdef uint64_t work                            # roughly, in words looked at
    cdef Arena arena

    # Fill the lists with the words that fit the root's cells, and that its letters can supply.
    cdef load(self, Branch* root, list words)

    # Bring a line up to date with its cells. False if a barred window has been given a word.
    cdef bint revise(self, Branch* branch, int index) noexcept nogil

    # Fill in the losses of a line that has just been revised.
    cdef void weigh_letters(self, Branch* branch, int index) noexcept nogil

    # The windows of a line that have an empty cell.
    cdef inline uint32_t open_windows(self, const Branch* branch, int index) noexcept nogil

    # Private.
    cdef void drop_misfits(
        self, Line* line, int index, int window, const uint64_t* allowed
    ) noexcept nogil
