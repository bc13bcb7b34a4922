# Counting the grids that each word is in.

cimport cython

cdef struct Mark:
    uint64_t grids, last_grid

cdef struct TalliedEntry:
    const TrieData* trie
    Mark* marks    # by rank
    uint32_t[MAX_LENGTH] cells


@cython.final
cdef class WordTally:
    """For the words of a trie for each length, each of which reads its words from the start."""

    cdef Arena arena
    cdef list tries
    cdef (const TrieData*)[MAX_LENGTH + 1] by_length
    cdef (Mark*)[MAX_LENGTH + 1] marks
    cdef uint64_t grids

    def __init__(self, tries):
        cdef Trie trie
        self.arena, self.tries = Arena(), list(tries)
        for trie in self.tries:
            if trie is None:
                raise ValueError("a tally needs tries")
            self.by_length[trie.data.length] = &trie.data
            self.marks[trie.data.length] = <Mark*>self.arena.take(
                trie.data.word_count * sizeof(Mark)
            )

    def add(self, const uint8_t[::1] lines, size_t width, entries):
        """Grids of `width` letters each. `entries` are the offsets of each one's letters."""
        cdef Arena scratch = Arena()
        cdef size_t count = len(entries), size = lines.shape[0], grid, i
        cdef TalliedEntry* table = <TalliedEntry*>scratch.take(count * sizeof(TalliedEntry))
        for i, cells in enumerate(entries):
            if not 0 < len(cells) <= MAX_LENGTH or not self.by_length[len(cells)]:
                raise ValueError("there is no trie for an entry")
            if not 0 <= min(cells) <= max(cells) < width:
                raise ValueError("an entry lies outside the grid")
            table[i].trie, table[i].marks = self.by_length[len(cells)], self.marks[len(cells)]
            for position, cell in enumerate(cells):
                table[i].cells[position] = cell
        with nogil:
            for grid in range(size // width if count else 0):
                self.grids += 1
                for i in range(count):
                    mark_word(&table[i], &lines[grid * width], self.grids)

    def counts(self, Trie trie not None):
        """By rank."""
        if self.by_length[trie.data.length] != &trie.data:
            raise ValueError("that is another tally's trie")
        return [self.marks[trie.data.length][rank].grids for rank in range(trie.data.word_count)]


cdef inline void mark_word(TalliedEntry* entry, const uint8_t* line, uint64_t grid) noexcept nogil:
    """Letters that make no word are passed over."""
    cdef Node node = entry.trie.nodes[0]
    cdef uint8_t letter
    cdef int depth
    for depth in range(entry.trie.length):
        letter = line[entry.cells[depth]]
        if letter >= MAX_LETTERS or not next_letters(entry.trie, node) >> letter & 1:
            return
        node = child_of(entry.trie, node, letter)
    cdef Mark* mark = &entry.marks[entry.trie.details[node.base].start]
    mark.grids += mark.last_grid != grid
    mark.last_grid = grid
