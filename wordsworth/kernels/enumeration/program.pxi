# Turning a search's entries and their order into the steps that enumeration.pxd describes.

cimport cython
from libc.string cimport memcpy, memset

from wordsworth._core cimport Arena, Trie, spelling


@cython.final
cdef class Program:
    """Read-only once made.

    `entries` are (trie, cells, open cells, weight), and `order` is the entries to step through.
    `template` is the grid's text with its fixed letters, and `transposed` is each cell's twin.
    With `misses`, as parts.py has them, only the first `steps` are the enumerator's.
    """

    def __init__(
        self, entries, order, bytes template, bytes transposed, *, bint symmetric, misses=None,
        int steps=0
    ):
        if len(entries) > MAX_ENTRIES or not len(transposed) == len(template) <= MAX_TEXT:
            raise ValueError("the grid is too large")
        self.arena = Arena()
        self.tries = [entry[0] for entry in entries]
        self.entry_count, self.text_size = len(entries), len(template)
        self.step_count = self.all_steps = len(order)
        memset(self.classes, 0xFF, sizeof(self.classes))
        self.symmetric = symmetric
        memcpy(self.template, <const char*>template, len(template))
        memcpy(self.transposed, <const char*>transposed, len(template))
        self.entries = <Entry*>self.arena.take(len(entries) * sizeof(Entry))
        self.steps = <Step*>self.arena.take((len(order) + 1) * sizeof(Step))
        for index, entry in enumerate(entries):
            self.add_entry(&self.entries[index], entry[0], entry[1], entry[2], entry[3])
        if misses is not None:
            self.add_misses(misses, steps)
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

    cdef add_misses(self, misses, int steps):
        """The loose entries are the last so many."""
        cdef int loose = len(misses.loose), first = self.entry_count - loose, i
        cdef Trie unwanted
        if not 0 < loose <= min(MAX_LOOSE, self.entry_count) or misses.groups[MAX_LOOSE:]:
            raise ValueError("too many entries are loose")
        if not 0 <= steps <= self.all_steps or len(misses.classes) != self.text_size:
            raise ValueError("the misses are for another grid")
        for i in range(loose):
            unwanted = misses.unwanted[i]
            if unwanted is None or unwanted.data.length != self.entries[first + i].length:
                raise ValueError("a loose entry needs a trie of unwanted words as long as it is")
            self.entries[first + i].loose = 1U << i
            self.entries[first + i].unwanted = &unwanted.data
            self.tries.append(unwanted)
        for i in range(self.text_size):
            self.classes[i] = misses.classes[i]
        for i, group in enumerate(misses.groups):
            self.misses.groups[i] = group
        self.step_count, self.misses.group_count = steps, len(misses.groups)
        self.misses.most, self.misses.certain = misses.most, misses.certain
        self.misses.with_transposes = misses.with_transposes

    cdef add_step(self, Step* step, int chosen, list open_cells):
        cdef list word = list(open_cells[chosen])
        cdef int index
        step.entry, step.first_crossed = chosen, len(word)
        for index, cells in enumerate(open_cells):
            waiting = cells[step.filled[index]:]
            step.crossing[index] = NOT_CROSSED
            step[1].filled[index] = step.filled[index]
            if index != chosen and waiting and waiting[0] in word:
                step[1].filled[index] += 1
                if not self.entries[index].loose:
                    step.crossing[index] = word.index(waiting[0])
                    step.first_crossed = min(step.first_crossed, step.crossing[index])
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
