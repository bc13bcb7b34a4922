# Finding the words in a line: straight from the tries, and then by the smallest automaton that
# reads it left to right and ends on its score.
#
# The automaton settles the way of scoring once, so that nothing after it knows about words. An
# empty cell is one more letter, which is in no word.

cimport cython

cdef enum:
    DEAD = 0    # the root is no node's child, so its index can mean "no word starts like this"


cdef inline void read_line(const uint8_t* cells, int size, int line, uint8_t* out) noexcept nogil:
    cdef int position
    for position in range(size):
        out[position] = cells[cell_of(size, line, position)]


cdef bint has_word(const TrieData* trie, const uint8_t* letters) noexcept nogil:
    cdef Node node = trie.nodes[0]
    cdef int depth
    for depth in range(trie.length):
        if letters[depth] >= MAX_LETTERS or not next_letters(trie, node) >> letters[depth] & 1:
            return False
        node = child_of(trie, node, letters[depth])
    return True


@cython.final
cdef class WordFinder:
    """`windows` are the stretches of a line that can score, each a start and a trie."""

    cdef int size, letters, window_count
    cdef list windows
    cdef int[MAX_WINDOWS] starts
    cdef (const TrieData*)[MAX_WINDOWS] tries

    def __init__(self, int size, int letters, list windows):
        cdef Trie trie
        if not (2 <= size <= MAX_SIZE and 1 <= letters <= MAX_LETTERS):
            raise ValueError("the grid or the alphabet is too large")
        if len(windows) > MAX_WINDOWS:
            raise ValueError("there are too many windows")
        self.size, self.letters = size, letters
        self.windows, self.window_count = list(windows), len(windows)
        for index, (start, trie) in enumerate(windows):
            if not 0 <= start <= size - trie.data.length:
                raise ValueError("a window lies outside the line")
            self.starts[index], self.tries[index] = start, &trie.data

    def find(self, bytes grid):
        """For each line, a bit for each window that holds a word."""
        cdef const uint8_t* cells = checked_cells(grid, self.size, self.letters)
        cdef uint8_t[MAX_SIZE] line
        cdef uint32_t found
        cdef int index, window
        lines = []
        for index in range(2 * self.size):
            read_line(cells, self.size, index, line)
            found = 0
            for window in range(self.window_count):
                if has_word(self.tries[window], line + self.starts[window]):
                    found |= 1 << window
            lines.append(found)
        return lines


@cython.final
cdef class Automaton:
    """`points_of` gives a line's score from the bits of its windows that hold words."""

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
        cdef (uint32_t*)[MAX_SIZE] transitions
        for position in range(self.size):
            transitions[position] = extend_prefixes(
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
            merged = merge_prefixes(
                transitions[position], layer.count, merged, self.layers[position], arena
            )

        for position, layer in enumerate(self.layers):
            self.counts[position] = layer.count
            if position < self.size:
                self.steps[position] = layer.rows
        self.points = layer.rows


cdef uint32_t* extend_prefixes(
    WordFinder finder, int position, Interner before, Interner after, Arena arena
) except NULL:
    """By prefix in `before` and letter: the longer prefix, which is numbered in `after`."""
    cdef int width = finder.letters + 1, found = finder.window_count, window, letter, depth
    cdef uint32_t* transitions = <uint32_t*>arena.take(before.count * width * sizeof(uint32_t))
    cdef uint32_t[MAX_WINDOWS + 1] longer
    cdef const uint32_t* nodes
    cdef const TrieData* trie
    cdef size_t prefix
    cdef Node node
    for prefix in range(before.count):
        nodes = before.row(prefix)
        for letter in range(width):
            longer[found] = nodes[found]
            for window in range(finder.window_count):
                trie, depth = finder.tries[window], position - finder.starts[window]
                longer[window] = DEAD
                if letter == finder.letters or (depth != 0 and nodes[window] == DEAD):
                    continue
                node = trie.nodes[nodes[window]]
                if not next_letters(trie, node) >> letter & 1:
                    continue
                if depth == trie.length - 1:
                    longer[found] |= 1 << window
                else:
                    longer[window] = node.base + letter
            transitions[prefix * width + letter] = after.number(longer)
    return transitions


cdef uint32_t* merge_prefixes(
    const uint32_t* transitions, size_t count, const uint32_t* later, Interner states, Arena arena
) except NULL:
    """By prefix: its state, given the states of the prefixes one letter longer."""
    cdef uint32_t* merged = <uint32_t*>arena.take(count * sizeof(uint32_t))
    cdef uint32_t[MAX_LETTERS + 1] row
    cdef size_t prefix, letter
    for prefix in range(count):
        for letter in range(states.width):
            row[letter] = later[transitions[prefix * states.width + letter]]
        merged[prefix] = states.number(row)
    return merged


cdef inline uint32_t score_grid(Automaton automaton, const uint8_t* cells) noexcept nogil:
    cdef uint32_t[MAX_LINES] states
    cdef uint32_t total = 0
    cdef int line, position, letter
    for line in range(2 * automaton.size):
        states[line] = 0
    for position in range(automaton.size):    # all lines in step, so that their loads overlap
        for line in range(2 * automaton.size):
            letter = min(<int>cells[cell_of(automaton.size, line, position)], automaton.letters)
            states[line] = next_states(automaton, position, states[line])[letter]
    for line in range(2 * automaton.size):
        total += automaton.points[states[line]]
    return total
