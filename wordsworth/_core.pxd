# What _core offers the other compiled modules: memory, the trie, and the scores of lines.
#
# Kernels know a letter as its index in the alphabet. They are compiled without bounds checks, so
# a `def` function checks its arguments, and a `cdef` function trusts them.
#
# A pointer into an object lasts as long as the object: whoever keeps one keeps a reference too.
# Hot accessors are inline functions, since a method of another module cannot be inlined.
# Every module is rebuilt when this file changes. The code is in kernels/core/.

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

cpdef enum:
    MAX_LETTERS = 64    # in an alphabet, so that a set of letters is one uint64_t
    MAX_LENGTH = 25     # of a word in a grid
    MAX_SIZE = 6        # of the side of a game's grid
    NO_LETTER = 255     # an empty cell

cdef enum:
    MAX_LINES = 2 * MAX_SIZE
    MAX_CELLS = MAX_SIZE * MAX_SIZE
    MAX_WINDOWS = 15    # stretches of two cells or more in a line of six
    BLOCK = 32          # words that one vector tests at once


# Arguments from Python. Each of these raises ValueError on a bad one.

# The number of words in a table, `length` letters each. `positions` must be distinct and in them.
cdef size_t count_words(const uint8_t[::1] words, int length, positions) except? 0

# The bytes of a game's grid, each a letter or NO_LETTER.
cdef const uint8_t* checked_cells(bytes cells, int size, int letters) except NULL

# Copy a sequence that has one number for each letter.
cdef read_chances(chances, int letters, float* out)


# Memory and cancellation

@cython.final
cdef class Arena:
    cdef void** last_block    # a block starts with the address of the one before it

    # Zeroed memory, aligned to a cache line, that is freed with the arena.
    cdef void* take(self, size_t size) except NULL
    # The same but not zeroed, which saves time where most of it will never be used.
    cdef void* reserve(self, size_t size) except NULL
    cdef void* keep(self, void** block, size_t size) except NULL    # private


@cython.final
cdef class StopFlag:
    cdef int raised    # only ever goes from 0 to 1, so a late read costs time and nothing else


cdef inline bint is_raised(StopFlag flag) noexcept nogil:
    return (<volatile int*>&flag.raised)[0]


# The bitmask trie: words of one length, with their letters taken in a chosen order. A word's rank
# is its place when they are sorted that way. A trie is read-only once made, so threads share it.

cdef struct Node:
    uint32_t letters    # bit i: a word goes on with letter i, for i below 32
    # The child for a letter is at base + letter, so families interleave. No two nodes share a
    # base, so it is also the node's key to its Details.
    uint32_t base

cdef struct Details:
    uint32_t upper_letters    # as `letters`, for letters 32 to 63
    uint32_t start, stop      # the ranks of the words below the node
    int32_t best_score        # the highest score among them

cdef struct Span:
    uint32_t start, count

cdef struct TrieData:
    int length
    bint wide                   # some letter is 32 or more
    uint32_t word_count
    uint8_t* spellings          # [rank][depth]: the words' letters, sorted

    # For going to one child.
    Node* nodes                 # the root at 0
    Details* details
    uint32_t* masks             # the nodes' `letters` alone, which take half the cache

    # For going to all children: the nodes again, numbered breadth first and in letter order.
    uint32_t* first_children    # a node's children end where the next node's start
    Span* words_below
    uint8_t* edges              # the letter that leads to the node
    uint32_t first_leaf         # leaves come last, in rank order

    # For testing a run of words.
    uint8_t* probes             # [depth][2][rank]: each letter's byte in a mask, and its bit there
    size_t stride               # word_count, padded so that a block may overrun it


@cython.final
cdef class Trie:
    cdef TrieData data
    cdef Arena arena
    cdef uint32_t* ranks    # by a word's place in the table that the trie was made from

    # Private: the steps of building.
    cdef copy_letters(self, const uint8_t[::1] words, size_t length, positions, uint32_t* order)
    cdef Details* number_nodes(self, Arena scratch) except NULL
    cdef void spread_scores(
        self, Details* numbered, const uint32_t* order, const int[::1] scores
    ) noexcept
    cdef place_nodes(self, Details* numbered, Arena scratch)


cdef inline uint64_t next_letters(const TrieData* trie, Node node) noexcept nogil:
    if trie.wide:
        return node.letters | <uint64_t>trie.details[node.base].upper_letters << 32
    return node.letters


cdef inline Node child_of(const TrieData* trie, Node node, uint32_t letter) noexcept nogil:
    # The letter must be one of the node's next letters.
    return trie.nodes[node.base + letter]


cdef inline const uint8_t* spelling(const TrieData* trie, size_t rank) noexcept nogil:
    return trie.spellings + rank * trie.length


# Scoring. A game's grid is its cells in reading order. Its lines are its rows, then its columns.

cdef inline int cell_of(int size, int line, int position) noexcept nogil:
    return line * size + position if line < size else position * size + line - size


# Numbers equal rows of `width` integers alike, from 0. For one thread at a time.
@cython.final
cdef class Interner:
    cdef size_t width, count, room
    cdef uint32_t* rows     # [number][width]; moves when a new row is numbered
    cdef uint32_t* slots    # a hash table of twice `room`, of row numbers plus one

    cdef Py_ssize_t number(self, const uint32_t* row) except -1
    cdef inline const uint32_t* row(self, size_t number) noexcept

    # Private.
    cdef uint32_t* slot_for(self, const uint32_t* row) noexcept
    cdef grow(self, size_t room)


# Reads a line left to right, and ends in a state that knows its score. Read-only once made.
@cython.final
cdef class Automaton:
    cdef int size, letters
    cdef int width                            # the letters, and then one for an empty cell
    cdef list layers                          # the Interners that own the tables below
    cdef (const uint32_t*)[MAX_SIZE] steps    # [position][state][letter]; state 0 starts
    cdef const uint32_t* points               # by final state
    cdef size_t[MAX_SIZE + 1] counts          # of states, before each position and at the end


cdef inline const uint32_t* next_states(
    Automaton automaton, int position, size_t state
) noexcept nogil:
    return automaton.steps[position] + state * automaton.width


cdef inline uint32_t score_line(Automaton automaton, const uint8_t* line) noexcept nogil:
    cdef uint32_t state = 0
    cdef int position
    for position in range(automaton.size):
        state = next_states(automaton, position, state)[min(<int>line[position], automaton.letters)]
    return automaton.points[state]


# A line's expected payoff when its empty cells get random letters. For one thread at a time.
@cython.final
cdef class Expectation:
    cdef Automaton automaton
    cdef Arena arena
    cdef double[MAX_LETTERS] chances
    cdef double* payoffs                     # by final state
    cdef (uint32_t*)[MAX_SIZE + 1] reached   # by position: the states, in no order
    cdef size_t[MAX_SIZE + 1] reached_count
    cdef (double*)[MAX_SIZE + 1] weights     # by position and state: its chance, then its payoff
    cdef (uint8_t*)[MAX_SIZE + 1] listed     # by position and state: whether it is in `reached`

    cdef double of_line(self, const uint8_t* line) noexcept nogil

    # The same, and for each empty cell the payoff after each letter there, which goes in
    # children[position * MAX_LETTERS + letter].
    cdef double of_children(self, const uint8_t* line, double* children) noexcept nogil

    # Of any completion of the line that was last given to either of those.
    cdef double best_score(self) noexcept nogil

    # Private.
    cdef void sweep_forward(self, const uint8_t* line) noexcept nogil
