# The smallest automaton that reads a line left to right and ends on its score.
#
# Made from the tries, it settles the way of scoring once, so that nothing after it knows about
# words. An empty cell is one more letter, which is in no word.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

cdef enum:
    DEAD = 0    # the root is no node's child, so its index can mean "no word starts like this"


@cython.final
cdef class Automaton:
    """`points_of` gives a line's score from the bits of its windows that hold words."""

    cdef int size, letters, width
    cdef list layers
    cdef (const uint32_t*)[MAX_SIZE] steps    # [position][state][letter]; state 0 starts
    cdef const uint32_t* points               # by final state
    cdef size_t[MAX_SIZE + 1] counts          # of states, before each position and at the end
    cdef size_t most_states

    def __init__(self, WordFinder finder not None, points_of):
        cdef uint32_t[MAX_WINDOWS + 1] start
        cdef Interner layer
        cdef int position
        self.size, self.letters, self.width = finder.size, finder.letters, finder.letters + 1

        # Forwards: a prefix is known by its node in each window's trie and the words found.
        prefixes = [Interner(finder.window_count + 1) for position in range(self.size + 1)]
        for position in range(finder.window_count + 1):
            start[position] = 0
        (<Interner>prefixes[0]).number(start)
        cdef Arena arena = Arena()
        cdef (uint32_t*)[MAX_SIZE] moves
        for position in range(self.size):
            moves[position] = self.read_on(
                finder, position, prefixes[position], prefixes[position + 1], arena
            )

        # Backwards: prefixes with the same future become one state.
        self.layers = [Interner(self.width) for position in range(self.size)] + [Interner(1)]
        layer = prefixes[self.size]
        cdef uint32_t* merged = <uint32_t*>arena.take(layer.count * sizeof(uint32_t))
        cdef size_t prefix
        for prefix in range(layer.count):
            start[0] = points_of(layer.row(prefix)[finder.window_count])
            merged[prefix] = (<Interner>self.layers[self.size]).number(start)
        for position in reversed(range(self.size)):
            layer = prefixes[position]
            merged = self.merge(moves[position], layer.count, merged, self.layers[position], arena)

        for position, layer in enumerate(self.layers):
            self.counts[position] = layer.count
            self.most_states = max(self.most_states, layer.count)
            if position < self.size:
                self.steps[position] = layer.rows
        self.points = layer.rows

    cdef uint32_t* read_on(
        self, WordFinder finder, int position, Interner before, Interner after, Arena arena
    ) except NULL:
        cdef uint32_t* moves = <uint32_t*>arena.take(before.count * self.width * sizeof(uint32_t))
        cdef uint32_t[MAX_WINDOWS + 1] longer
        cdef const uint32_t* nodes
        cdef const TrieData* trie
        cdef int window, letter, depth, found = finder.window_count
        cdef uint64_t letters
        cdef size_t prefix
        cdef Node node
        for prefix in range(before.count):
            nodes = before.row(prefix)
            for letter in range(self.width):
                longer[found] = nodes[found]
                for window in range(finder.window_count):
                    trie, depth = finder.tries[window], position - finder.starts[window]
                    longer[window] = DEAD
                    if letter == self.letters or (depth != 0 and nodes[window] == DEAD):
                        continue
                    node = trie.nodes[nodes[window]]
                    letters = next_letters(trie, node)
                    if letters >> letter & 1 and depth == trie.length - 1:
                        longer[found] |= 1 << window
                    elif letters >> letter & 1:
                        longer[window] = node.base + letter
                moves[prefix * self.width + letter] = after.number(longer)
        return moves

    cdef uint32_t* merge(
        self, const uint32_t* moves, size_t count, const uint32_t* later, Interner states,
        Arena arena
    ) except NULL:
        cdef uint32_t* merged = <uint32_t*>arena.take(count * sizeof(uint32_t))
        cdef uint32_t[MAX_LETTERS + 1] row
        cdef size_t prefix
        cdef int letter
        for prefix in range(count):
            for letter in range(self.width):
                row[letter] = later[moves[prefix * self.width + letter]]
            merged[prefix] = states.number(row)
        return merged

    cdef inline const uint32_t* successors(self, int position, size_t state) noexcept nogil:
        return self.steps[position] + state * self.width

    cdef inline uint32_t score_line(self, const uint8_t* line) noexcept nogil:
        cdef uint32_t state = 0
        cdef int position
        for position in range(self.size):
            state = self.successors(position, state)[min(<int>line[position], self.letters)]
        return self.points[state]

    cdef inline uint32_t score_grid(self, const uint8_t* cells) noexcept nogil:
        cdef uint32_t[MAX_LINES] states
        cdef uint32_t total = 0
        cdef int line, position, letter
        for line in range(2 * self.size):
            states[line] = 0
        for position in range(self.size):    # all lines in step, so that their loads overlap
            for line in range(2 * self.size):
                letter = min(<int>cells[cell_of(self.size, line, position)], self.letters)
                states[line] = self.successors(position, states[line])[letter]
        for line in range(2 * self.size):
            total += self.points[states[line]]
        return total

    def expected_score(self, bytes grid, chances):
        cdef const uint8_t* cells = checked_cells(grid, self.size, self.letters)
        cdef Expectation expectation = Expectation(self, chances)
        cdef uint8_t[MAX_SIZE] line
        cdef double total = 0
        cdef int index
        for index in range(2 * self.size):
            read_line(cells, self.size, index, line)
            total += expectation.of_line(line)
        return total

    def sampled_score(self, bytes grid, chances, size_t samples, uint64_t seed):
        cdef const uint8_t* cells = checked_cells(grid, self.size, self.letters)
        cdef float[MAX_LETTERS] odds
        cdef uint8_t[MAX_CELLS] completed
        cdef uint64_t total = 0, rng = stream(seed, 0)
        cdef size_t _sample
        cdef int cell
        read_chances(chances, self.letters, odds)
        memcpy(completed, cells, self.size * self.size)
        with nogil:
            for _sample in range(samples):
                for cell in range(self.size * self.size):
                    if cells[cell] == NO_LETTER:
                        completed[cell] = letter_at(odds, self.letters, random_unit(&rng))
                total += self.score_grid(completed)
        return <double>total / max(samples, <size_t>1)
