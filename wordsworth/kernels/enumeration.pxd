# The data that the parts of the enumeration share. The code is in enumeration/.
#
# An entry is a run of cells that must spell a word, and a step chooses the word of one entry.
# That gives a letter to each entry that crosses it, so every entry has a trie that reads its open
# cells in the order in which they get filled. A cell is an offset into the grid's text.
#
# The partial grids that wait for a step are its frontier. A batch of them goes through four passes:
#
#   follow.pxi            moves each entry on through its trie, and finds the letters that it allows
#   walk.pxi, scan.pxi    find the words that fit, as hits
#   follow.pxi            hands the entries on to the next step, for the grids that had a hit
#   hits.pxi              unpacks the hits into the next frontier
#
# enumerator.pxi drives these. Before a step, mirror.pxi, lookahead.pxi and constraints.pxi may drop
# grids from its frontier, and reporter.pxi takes those that are finished.
#
# promise.pxi may keep one step to its likeliest grids, and descent.pxi finishes those in which an
# entry may be no word.

cimport cython
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from wordsworth._core cimport MAX_LETTERS, Arena, Trie, TrieData
from wordsworth.kernels.wide cimport WIDE_BITS

cpdef enum:
    MAX_SIDE = 15           # so that a byte can name a cell; larger grids are the filler's

cdef enum:
    MAX_TEXT = MAX_SIDE * (MAX_SIDE + 1)    # each row has a separator
    MAX_ENTRIES = 160
    FRONTIER_SIZE = 8 * WIDE_BITS    # partial grids at one step
    BATCH = WIDE_BITS       # partial grids that are extended together, one to a bit of a Wide
    NOT_CROSSED = -1
    MAX_LOOSE = 32


# What to search for

cdef struct Entry:
    const TrieData* trie
    int length
    uint32_t loose                      # if it may be a miss, a bit of its own; steps ignore it
    const TrieData* unwanted            # then what it may not be all the same, read from the start
    int weight                          # how often its word counts in a sum of scores
    uint8_t[MAX_SIDE] cells           # as the word reads
    uint8_t[MAX_SIDE] open_cells      # as the trie reads; no fixed letters

cdef struct Step:
    int entry
    int first_crossed                   # cells before this depth cross no unfinished entry
    uint8_t[MAX_ENTRIES] filled         # by entry: its open cells that earlier steps filled
    int8_t[MAX_ENTRIES] crossing        # by entry: the depth of the letter that it gets here

# The loose entries that may be no words, as sets of their bits.
cdef struct Misses:
    uint32_t most
    uint32_t certain                    # no word fits these, and their tries are only stand-ins
    bint with_transposes                # a grid with a miss stands for its transpose too
    int group_count
    uint32_t[MAX_LOOSE] groups          # each of these must have a miss


# The entries and the steps. Read-only once made.
@cython.final
cdef class Program:
    cdef Arena arena
    cdef list tries                     # keeps the entries' tries alive
    cdef int entry_count, text_size
    cdef int step_count, all_steps      # those beyond the first count are left to the descent
    cdef Misses misses
    cdef uint64_t[MAX_TEXT] classes     # by cell: the letters that it may hold
    cdef Entry* entries
    cdef Step* steps                    # with one more at the end, for its `filled`
    cdef bint symmetric                 # a word is written across and down at once
    cdef uint8_t[MAX_TEXT] template     # the text, with its fixed letters
    cdef uint8_t[MAX_TEXT] transposed   # by cell: where it goes when rows become columns

    # The trie from which a step chooses its word.
    cdef inline const TrieData* trie_of(self, int step) noexcept nogil

    # Write the word of that rank into the open cells of the step's entry.
    cdef inline void write_word(self, int step, uint32_t rank, uint8_t* text) noexcept nogil

    # Private: the steps of building.
    cdef add_entry(self, Entry* entry, Trie trie, cells, open_cells, int weight)
    cdef add_misses(self, misses, int steps)
    cdef add_step(self, Step* step, int chosen, list open_cells)


# The conditions on a grid that no trie can hold. For one thread at a time.
@cython.final
cdef class Constraints:
    cdef Program program
    cdef bint distinct, early                # no word twice; and check that at every step
    cdef bint counts_letters, overdrawn
    cdef int32_t[MAX_LETTERS] stock          # by letter: how many the open cells must use
    cdef bint has_floor, by_sum_alone
    cdef int64_t floor_lowest, floor_sum     # the scores that a grid must beat
    cdef bint drops_transposes
    cdef uint8_t[256] collation              # by byte of the text: its place in the alphabet
    cdef uint8_t[MAX_TEXT] required          # the letters that a transpose needs to be a solution

    # Whether `admits` can refuse anything at this point, the floor apart.
    cdef inline bint apply_after(self, int steps_done) noexcept nogil

    # Whether a grid filled this far may still lead to a wanted one. The floor only saves work
    # before the last step, so it is optional.
    cdef bint admits(self, const uint8_t* text, int steps_done, bint by_floor) noexcept nogil

    # Whether a finished grid's transpose comes first in the alphabet and is a solution too.
    cdef bint yields_to_transpose(self, const uint8_t* text) noexcept nogil

    # Private: the parts of `admits`.
    cdef bint letters_suffice(self, const uint8_t* text, int steps_done) noexcept nogil
    cdef bint may_beat_floor(self, const uint8_t* text, int steps_done) noexcept nogil
    cdef bint repeats_a_word(self, const uint8_t* text, int steps_done) noexcept nogil


# The state of a search. Arrays that vectors write have room for one vector beyond their end.

# Partial grids. Each is one in the frontier before, and the rank of the word that extends it.
cdef struct Choices:
    size_t count
    uint32_t* parents
    uint32_t* words

# A hit is a choice that stands for up to 32, one for each of its bits. After a scan, bit i adds i
# to the word. After a walk, it adds WIDE_WORDS i to the parent.
cdef struct Hits:
    Choices firsts
    uint32_t* bits

# For a batch, the letters that may stand at one depth of the step's word. A grid's index in its
# batch is its lane.
cdef struct Allowed:
    uint32_t[BATCH] letters
    uint32_t[BATCH] upper_letters

# An entry that matters at a step. A grid has a row of places, each an index into a follower's
# `trie.nodes`. The row is its parent's row of starts, plus the letters of the word that it added.
cdef struct Follower:
    const TrieData* trie
    int entry
    int column           # in those rows
    int letter           # which of that word's it gets, or NOT_CROSSED
    Allowed* allowed     # of the cell that it has in the step's word, if any
    bint shares_cell     # with an earlier follower
    int next_column      # in the next frontier's rows, or NOT_CROSSED
    bint moves_next      # it gets a letter then, so its start is its node's base, not its place

# Unfinished entries that meet each other, and what their nodes allow where they do.
cdef struct Lookahead:
    int members                     # they have the first columns, and share a trie
    (const uint16_t*)[8] tables     # by member, then by place, then by meeting

# What a step's walks have cost of late. It changes how they find their words, but not what or when.
cdef struct Survey:
    uint64_t walks
    uint64_t[MAX_SIDE] costs    # by the depth from which they would have leapt
    int leap_depth                # the cheapest
    bint is_dense                 # most words of the last leap fitted some grid

# Its grids point into the frontier before, which must not change until this one is exhausted.
cdef struct Frontier:
    Choices grids
    Follower* followers
    int follower_count
    int own_column          # of the step's entry; NOT_CROSSED if it has no letters yet
    const uint8_t* letters  # of the words before, from the first that a follower gets
    size_t word_length
    size_t letter_columns   # the first, in whole vectors: column i gets letter i
    size_t width            # of a row, in whole vectors too
    uint32_t* starts        # a row for each grid in the frontier before, if it had a hit
    uint32_t* places        # a row for each lane
    Allowed* allowed        # by depth
    uint8_t* is_variant     # by rank: of the word before; NULL if this step tries every word
    bint has_corners        # its walks keep only the grids that corners.pxi searches
    Lookahead lookahead
    Survey survey
    Hits hits
    size_t hit_room
    uint32_t start, stop    # the ranks that the task allows at this step
    int rest, last_rest     # how many times to skip the floor: from now, and last time
