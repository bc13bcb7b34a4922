# The data that the parts of the filler share. The code is in fill/.
#
# Every entry has a domain, the words that it may still take, and every cell has a mask of the
# letters that it may still hold. A cell is an offset into the grid's text. The search repeats:
#
#   consistency.pxi    narrows domains and masks until they agree
#   relatives.pxi      fails two answers that are too much alike
#   constraints.pxi    narrows them further by what concerns the whole grid
#   branching.pxi      picks an entry and a word for it, or a required word and an entry for it
#   filler.pxi         tries that word, strikes it if it fails, and restarts now and then
#
# A beam looks for a good fill, and proves nothing. It starts from a filler's domains:
#
#   beliefs.pxi        weighs each word by its worth, and by how well it suits its crossings
#   tries.pxi          sorts an entry's words by their letters, in the order of the sweep
#   beam.pxi           sweeps the open cells, and keeps the most promising partial fills
#
# Nothing depends on the clock or the processor, so a seed settles the order of the results.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from wordsworth._core cimport MAX_LENGTH, MAX_LETTERS, Arena

cdef enum:
    MAX_TEXT = 1024       # 25 rows, each with a separator, and then the letters of any rebus
    MAX_ENTRIES = 640     # bars can make that many
    LANES = 8             # letters of a word that are read at once, even past its end
    MAX_CROSSINGS = 4     # entries through one cell: across, down and two diagonals


# What to fill. All of this is read-only once made, so fillers share it.

# Of a set of words, those numbered from 64 * index. Words are numbered best first.
cdef struct Chunk:
    uint64_t bits
    uint32_t index

cdef struct Words:
    int length, letters
    uint32_t count, chunk_count
    uint32_t preferred      # the first so many are wanted for their letters, before any score
    uint8_t* spellings      # [word][position]
    int32_t* scores         # by word, never rising
    float* appeals          # by word: how much sooner to try it, as a logarithm
    float* chunk_weights    # by chunk: e to the mean appeal of its words
    uint64_t* having        # [position][letter][chunk]: the words with that letter there
    Chunk* everything


@cython.final
cdef class WordTable:
    cdef Arena arena
    cdef Words words


cdef struct Entry:
    const Words* words
    int weight                   # how often its word counts in a sum of scores
    uint16_t[MAX_LENGTH] cells   # in a symmetric grid, one cell may come twice
    bint is_check                # it has a hidden cell, so its word only shows that one fits

cdef struct Crossing:
    uint16_t entry, position

cdef struct Cell:
    int copies                   # places in the text that show it: two if it is mirrored
    int crossing_count
    Crossing[MAX_CROSSINGS] crossings
    bint is_hidden               # grids that differ only here count as one

cdef struct Required:            # a word that some entry must take
    const Words* words
    uint32_t word

cdef struct Text:
    const uint8_t* letters
    int length

cdef struct Relatives:           # what makes two answers too much alike
    int max_shared               # letters in a run that both hold; 0 if anything goes
    int typed_count, ending_count
    Text* typed                  # answers that are in the grid, but are no entries here
    Text* endings                # in pairs: a word with the first, and the same with the second

cdef struct Layout:
    int entry_count, text_size, required_count
    int shown_size               # of the text: the rest is not written out
    Relatives relatives
    Entry[MAX_ENTRIES] entries
    Cell[MAX_TEXT] cells
    Required[MAX_ENTRIES] required
    bint distinct, counts_letters, hides_cells
    int32_t[MAX_LETTERS] stock   # by letter: how many the whole grid must hold
    uint8_t[MAX_TEXT] template   # what the text has where it shows no cell
    uint16_t[MAX_TEXT] sources   # the cell that each place in the text shows


@cython.final
cdef class Problem:
    cdef list kept               # alive, since the layout points into them
    cdef Arena arena
    cdef Layout layout

    # Private: the steps of building.
    cdef add_entry(self, WordTable table, cells, int weight)
    cdef Text* texts_of(self, list texts) except NULL


# The state of a search, for one thread at a time.

# A set of words, as its chunks that are not empty, in order. Levels share chunks until one changes.
cdef struct Domain:
    Chunk* chunks
    uint32_t chunk_count
    uint32_t count               # of words
    int owner                    # the depth that may write to `chunks`; -1 for none

cdef struct Decision:
    uint32_t word
    uint16_t entry
    uint8_t taken                # the entry takes the word; or else it never will

# All that holds after some words have been taken. Going back is dropping the last level.
cdef struct Level:
    Chunk* free_chunks           # where the next copy of a domain goes
    size_t path_length           # before the decision that opened the level
    uint64_t* masks              # by cell
    Domain* domains              # by entry

# Wanted grids have no word under `lowest`, and beat `total` unless all their words beat `tie`.
# The first and the last do not apply to entries that were given in full.
# With `preferred`, all that holds only for grids with just so many letters in preferred words:
# every grid with more is wanted, and none with fewer.
cdef struct Floor:
    bint is_set, has_preferred
    int64_t lowest, total, tie, preferred

cdef struct Bounds:              # on the grids that some domains allow
    int64_t preferred, lowest, total

cdef struct Lost:
    uint64_t[MAX_LENGTH] at      # by position: the letters lost since the last revision

cdef struct Search:
    const Layout* layout
    Level* level                 # the deepest of an array
    int depth
    Decision* path               # every decision that still holds, in order
    size_t path_length

    # The entries whose domains have yet to be squared with their cells. At all other times each
    # letter of a cell's mask is in some word of every domain that crosses the cell.
    int waiting_count
    uint16_t[MAX_ENTRIES] waiting
    uint8_t[MAX_ENTRIES] is_waiting
    Lost* lost                   # by entry

    Floor floor
    bint wants_preferred         # some entry may yet take a preferred word or not, as it likes
    uint8_t[MAX_ENTRIES] is_given
    const Decision* old_paths    # those of earlier restarts, each after a header with its length
    size_t old_paths_length

    # By cell: how often it has emptied a domain since the last restart, and before that, faded.
    float[MAX_TEXT] new_conflicts, old_conflicts
    float[MAX_ENTRIES] required_conflicts        # the like, by required word
    float* penalties             # [required word][entry]: how badly it did there
    Decision supposed            # if it is `taken`: the word that must be tried first
    uint32_t* last_fill          # by entry, once a probe has found one: words to try again first
    float noise
    uint64_t rng


# The state of a beam's sweep, for one thread at a time.

cdef enum:
    BARRED = -1000000            # the share of a word that may not be in the grid

# What a word is worth to a sweep. One that is worth 1 more is taken as e times as likely.
cdef struct Tastes:
    double per_letter            # of a preferred word
    double per_point             # of its score
    int32_t weak_score           # at this or below, it loses `weakness`
    double weakness
    float noise                  # the most that chance adds to a weight, as a share of it

cdef struct Option:              # a word of an entry's domain
    double weight
    uint32_t word

cdef struct Message:
    double[MAX_LETTERS] of       # by letter: how welcome it is in a cell

cdef struct Branch:              # a node of a trie
    uint32_t start, stop         # its options
    uint32_t first_child         # the others follow, in the order of their letters
    float share                  # the log of its part of its parent's weight
    uint64_t letters             # of its children; 0 until it has them
    uint64_t key                 # the same for nodes that go on alike; 0 for a root or a leaf

cdef struct OpenEntry:           # one that has more than one word left
    int index                    # in the layout
    const Words* words
    uint32_t open_positions      # a bit for each that the sweep has yet to reach
    Option* options
    uint32_t option_count, child_count
    Message* heard               # by position
    Branch* nodes                # the level of its trie that the rows are at
    Branch* children             # the next

cdef struct Rows:                # partial fills
    size_t count
    uint32_t* nodes              # [row][column]: an open entry's node or, once it is full, its word
    float* promises
    uint64_t* keys               # those of a row's nodes, combined

cdef struct Move:                # a row with one more letter
    float promise
    uint32_t row, letter

cdef struct Stage:               # the cell that the sweep is at
    int count                    # of entries through it
    (OpenEntry*)[MAX_CROSSINGS] entries
    int[MAX_CROSSINGS] columns
    float[MAX_LETTERS] hearsay   # by letter: the log of what its messages have added to weights

cdef struct Sweep:
    Tastes tastes
    size_t width                 # the most rows that it keeps
    int entry_count
    OpenEntry* entries           # by column
    uint16_t[MAX_ENTRIES] columns        # by entry of the layout, if it is open
    int full_count
    uint16_t[MAX_ENTRIES] full_columns   # of the entries that have their words
    Rows rows, next_rows
    Move* moves
    size_t move_count
    uint32_t* slots              # a hash table of the next rows, numbered from 1
    Option* scratch
    uint64_t work                # rows and words gone through
