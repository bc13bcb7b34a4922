# The conditions on a grid that no trie can hold, checked on its text as it fills.

cimport cython
from libc.stdint cimport INT32_MIN
from libc.string cimport memcpy

from wordsworth._core cimport MAX_LETTERS, Node, child_of


@cython.final
cdef class Constraints:
    """Holds one thread's conditions.

    `stock` is how many of each letter the open cells must use, if that is fixed. `collation`
    is each letter's place in the alphabet, if only the first of two transposes is wanted,
    and `required` is the text whose letters a transpose must have to be a solution too.
    `early` looks for repeated words at every step instead of in finished grids alone.
    """

    def __init__(
        self, Program program, *, bint distinct, bint early, stock, collation, bytes required
    ):
        if len(required) != program.text_size:
            raise ValueError("the required letters are for another grid")
        memcpy(self.required, <const char*>required, program.text_size)
        self.program, self.distinct, self.early = program, distinct, early
        self.counts_letters, self.drops_transposes = stock is not None, collation is not None
        for letter, count in enumerate((stock or [])[:MAX_LETTERS]):
            self.stock[letter] = count
            self.overdrawn |= count < 0    # by the fixed letters alone
        for letter, place in enumerate((collation or [])[:MAX_LETTERS]):
            self.collation[letter] = place

    def set_floor(self, floor):
        """Admit only grids above this (lowest word score, sum of scores); None admits all.

        With None for the lowest score, only the sum counts.
        """
        lowest, self.floor_sum = floor or (0, 0)
        self.has_floor, self.by_sum_alone = floor is not None, lowest is None
        self.floor_lowest = INT32_MIN if lowest is None else lowest

    cdef inline bint apply_after(self, int steps_done) noexcept nogil:
        if self.distinct and (self.early or steps_done == self.program.all_steps):
            return True
        return self.counts_letters

    cdef bint admits(self, const uint8_t* text, int steps_done, bint by_floor) noexcept nogil:
        if self.counts_letters and not self.letters_suffice(text, steps_done):
            return False
        if by_floor and not self.may_beat_floor(text, steps_done):
            return False
        if self.distinct and (self.early or steps_done == self.program.all_steps):
            return not self.repeats_a_word(text, steps_done)
        return True

    cdef bint letters_suffice(self, const uint8_t* text, int steps_done) noexcept nogil:
        cdef int32_t[MAX_LETTERS] left
        cdef const Step* step
        cdef const Entry* entry
        cdef int index, depth, cell
        if self.overdrawn:
            return False
        memcpy(left, self.stock, sizeof(left))
        for index in range(steps_done):
            step = &self.program.steps[index]
            entry = &self.program.entries[step.entry]
            for depth in range(step.filled[step.entry], entry.trie.length):
                cell = entry.open_cells[depth]
                left[text[cell]] -= 1
                if self.program.symmetric and self.program.transposed[cell] != cell:
                    left[text[cell]] -= 1
                if left[text[cell]] < 0:
                    return False
        return True

    cdef bint may_beat_floor(self, const uint8_t* text, int steps_done) noexcept nogil:
        """Give every entry the best word that its letters so far allow, and compare."""
        cdef const Entry* entry
        cdef Node node
        cdef int64_t best, total = 0
        cdef bint at_floor = self.by_sum_alone
        cdef int index, depth
        for index in range(self.program.entry_count):
            entry = &self.program.entries[index]
            node = entry.trie.nodes[0]
            for depth in range(self.program.steps[steps_done].filled[index]):
                node = child_of(entry.trie, node, text[entry.open_cells[depth]])
            best = entry.trie.details[node.base].best_score
            if best < self.floor_lowest:
                return False
            at_floor |= best == self.floor_lowest
            total += best * entry.weight
        return not at_floor or total > self.floor_sum

    cdef bint repeats_a_word(self, const uint8_t* text, int steps_done) noexcept nogil:
        cdef uint64_t[MAX_ENTRIES][2] words    # a byte a letter, and the length in the last byte
        cdef const Entry* entry
        cdef int index, other, i, finished = 0
        for index in range(self.program.entry_count):
            entry = &self.program.entries[index]
            if self.program.steps[steps_done].filled[index] < entry.trie.length:
                continue
            words[finished][0], words[finished][1] = 0, <uint64_t>entry.length << 56
            for i in range(entry.length):
                words[finished][i >> 3] |= <uint64_t>text[entry.cells[i]] << 8 * (i & 7)
            for other in range(finished):
                if words[other][0] == words[finished][0] and words[other][1] == words[finished][1]:
                    return True
            finished += 1
        return False

    cdef bint yields_to_transpose(self, const uint8_t* text) noexcept nogil:
        cdef const uint8_t* transposed = self.program.transposed
        cdef int cell, order = 0
        if not self.drops_transposes:
            return False
        for cell in range(self.program.text_size):
            if self.required[cell] < MAX_LETTERS and text[transposed[cell]] != self.required[cell]:
                return False
            if order == 0:
                order = self.collation[text[transposed[cell]]] - self.collation[text[cell]]
        return order < 0
