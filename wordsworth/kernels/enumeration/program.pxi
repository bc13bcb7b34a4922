# Turning a search's entries and their order into the steps that enumeration.pxd describes.

cimport cython
from libc.string cimport memcpy

from wordsworth._core cimport Arena, Trie, spelling


@cython.final
cdef class Program:
    """Read-only once made.

    `entries` are (trie, cells, open cells, weight), and `order` is the entries to step through.
    `template` is the grid's text with its fixed letters, and `transposed` is each cell's twin.
    """

    def __init__(self, entries, order, bytes template, bytes transposed, *, bint symmetric):
        if len(entries) > MAX_ENTRIES or not len(transposed) == len(template) <= MAX_TEXT:
            raise ValueError("the grid is too large")
        self.arena = Arena()
        self.tries = [entry[0] for entry in entries]
        self.entry_count, self.step_count, self.text_size = len(entries), len(order), len(template)
        self.symmetric = symmetric
        memcpy(self.template, <const char*>template, len(template))
        memcpy(self.transposed, <const char*>transposed, len(template))
        self.entries = <Entry*>self.arena.take(len(entries) * sizeof(Entry))
        self.steps = <Step*>self.arena.take((len(order) + 1) * sizeof(Step))
        for index, entry in enumerate(entries):
            self.add_entry(&self.entries[index], entry[0], entry[1], entry[2], entry[3])
        for index, chosen in enumerate(order):
            self.add_step(&self.steps[index], chosen, [entry[2] for entry in entries])

    cdef add_entry(self, Entry* entry, Trie trie, cells, open_cells, int weight):
        if not trie.data.word_count or len(open_cells) != trie.data.length:
            raise ValueError("an entry needs a trie of words as long as its open cells")
        if len(cells) > MAX_SIDE or max(cells) >= self.text_size:
            raise ValueError("an entry lies outside the grid")
        entry.trie, entry.length, entry.weight = &trie.data, len(cells), weight
        for i, cell in enumerate(cells):
            entry.cells[i] = cell
        for i, cell in enumerate(open_cells):
            entry.open_cells[i] = cell

    cdef add_step(self, Step* step, int chosen, list open_cells):
        cdef list word = list(open_cells[chosen])
        cdef int index
        step.entry, step.first_crossed = chosen, len(word)
        for index, cells in enumerate(open_cells):
            waiting = cells[step.filled[index]:]
            step.crossing[index] = NOT_CROSSED
            step[1].filled[index] = step.filled[index]
            if index != chosen and waiting and waiting[0] in word:
                step.crossing[index] = word.index(waiting[0])
                step.first_crossed = min(step.first_crossed, step.crossing[index])
                step[1].filled[index] += 1
        step[1].filled[chosen] = len(word)

    cdef inline const TrieData* trie_of(self, int step) noexcept nogil:
        return self.entries[self.steps[step].entry].trie

    cdef inline void write_word(self, int step, uint32_t rank, uint8_t* text) noexcept nogil:
        cdef const Entry* entry = &self.entries[self.steps[step].entry]
        cdef const uint8_t* letters = spelling(entry.trie, rank)
        cdef int depth
        for depth in range(entry.trie.length):
            text[entry.open_cells[depth]] = letters[depth]
        if self.symmetric:
            for depth in range(entry.trie.length):
                text[self.transposed[entry.open_cells[depth]]] = letters[depth]
