# Finishing the grids in which an entry may be a miss: depth first, and a cell at a time.
#
# This is far slower than a step, so it is for the few grids that get through the steps.

cimport cython
from libc.string cimport memcpy

from wordsworth._core cimport Node, StopFlag, is_raised, next_letters
from wordsworth.kernels.simd cimport count_bits, lowest_bit
# From reporter.pxi: Reporter, spell

cdef enum:
    MOST_CROSSINGS = 4

cdef struct Stage:    # an open cell
    int offset, count
    int[MOST_CROSSINGS] entries


@cython.final
@cython.internal
cdef class Descent:
    cdef Program program
    cdef Constraints constraints
    cdef Reporter reporter
    cdef StopFlag stop
    cdef Stage[MAX_TEXT] stages
    cdef int stage_count
    cdef Node[MAX_ENTRIES] nodes
    cdef uint8_t[MAX_TEXT] text
    cdef uint64_t visited    # cells, so far

    def __init__(self, Program program, Constraints constraints, Reporter reporter):
        cdef const Step* step
        cdef const Entry* entry
        cdef int index, depth
        self.program, self.constraints, self.reporter = program, constraints, reporter
        memcpy(self.text, program.template, MAX_TEXT)
        for index in range(program.step_count, program.all_steps):
            step = &program.steps[index]
            entry = &program.entries[step.entry]
            for depth in range(step.filled[step.entry], entry.trie.length):
                self.add_stage(entry.open_cells[depth])

    cdef add_stage(self, int offset):
        cdef Stage* stage = &self.stages[self.stage_count]
        cdef const Entry* entry
        cdef int index
        for index in range(self.program.entry_count):
            entry = &self.program.entries[index]
            if offset not in entry.open_cells[:entry.trie.length]:
                continue
            if stage.count == MOST_CROSSINGS or self.stage_count == MAX_TEXT - 1:
                raise ValueError("too many entries cross in one cell")
            stage.entries[stage.count] = index
            stage.count += 1
        stage.offset = offset
        self.stage_count += 1

    cdef int finish(self, const Frontier* frontiers, size_t grid) except -1 nogil:
        """Report every way to finish a grid of the last frontier."""
        cdef const Step* last = &self.program.steps[self.program.step_count]
        cdef const Entry* entry
        cdef uint32_t missed = self.program.misses.certain
        cdef int index, depth, letter
        spell(self.program, frontiers, self.program.step_count, grid, self.text)
        for index in range(self.program.entry_count):
            entry = &self.program.entries[index]
            if last.filled[index] == entry.trie.length and not entry.loose:
                continue
            self.nodes[index] = entry.trie.nodes[0]
            for depth in range(last.filled[index]):
                letter = self.text[entry.open_cells[depth]]
                if not next_letters(entry.trie, self.nodes[index]) >> letter & 1:
                    missed |= entry.loose
                    break
                self.nodes[index] = entry.trie.nodes[self.nodes[index].base + letter]
        return self.descend(0, missed)

    cdef int descend(self, int at, uint32_t missed) except -1 nogil:
        """`missed` has the bit of each loose entry that can no longer be a word."""
        cdef const Stage* stage = &self.stages[at]
        cdef const Entry* entry
        cdef Node[MOST_CROSSINGS] nodes
        cdef uint64_t[MOST_CROSSINGS] welcome
        cdef uint64_t letters = self.program.classes[stage.offset], letter
        cdef uint32_t now_missed, most = self.program.misses.most
        cdef int i
        if count_bits(missed) > most or self.reporter.declined or is_raised(self.stop):
            return 0
        if at == self.stage_count:
            return self.report(missed)
        self.visited += 1
        for i in range(stage.count):
            entry, nodes[i] = &self.program.entries[stage.entries[i]], self.nodes[stage.entries[i]]
            welcome[i] = next_letters(entry.trie, nodes[i])
            if not entry.loose or count_bits(missed | entry.loose) > most:
                letters &= welcome[i]
        while letters:
            letter, now_missed = lowest_bit(letters), missed
            for i in range(stage.count):
                entry = &self.program.entries[stage.entries[i]]
                if welcome[i] >> letter & 1:
                    self.nodes[stage.entries[i]] = entry.trie.nodes[nodes[i].base + letter]
                else:
                    now_missed |= entry.loose
            self.text[stage.offset] = letter
            if self.program.symmetric:
                self.text[self.program.transposed[stage.offset]] = letter
            self.descend(at + 1, now_missed)
            letters &= letters - 1
        for i in range(stage.count):
            self.nodes[stage.entries[i]] = nodes[i]
        return 0

    cdef inline bint is_unwanted(self, int index) noexcept nogil:
        cdef const Entry* entry = &self.program.entries[index]
        cdef Node node = entry.unwanted.nodes[0]
        cdef int position, letter
        for position in range(entry.length):
            letter = self.text[entry.cells[position]]
            if not next_letters(entry.unwanted, node) >> letter & 1:
                return False
            node = entry.unwanted.nodes[node.base + letter]
        return True

    cdef int report(self, uint32_t missed) except -1 nogil:
        cdef const Misses* misses = &self.program.misses
        cdef int i
        for i in range(misses.group_count):
            if not missed & misses.groups[i]:
                return 0
        for i in range(self.program.entry_count):
            if missed & self.program.entries[i].loose and self.is_unwanted(i):
                return 0
        if self.constraints.admits(self.text, self.program.all_steps, False):
            self.reporter.emit(self.text)
            if missed and misses.with_transposes:
                self.reporter.emit_transpose(self.text)
        return 0
