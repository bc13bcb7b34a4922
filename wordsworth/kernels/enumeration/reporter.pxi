# Counting finished grids, and passing on their text. One grid in the frontier may stand for
# several: its transpose (mirror.pxi), or its variants (variants.pxi).

cimport cython
from libc.string cimport memcpy

# From variants.pxi: MERGED_STEPS, end_of_variants
# From mirror.pxi: Mirror

cdef enum:
    OUTPUT_SIZE = 1 << 16
    OUTPUT_PATIENCE = 1 << 18   # partial grids that a found one may wait for in the buffer


@cython.final
@cython.internal
cdef class Reporter:
    cdef Program program
    cdef Constraints constraints
    cdef uint8_t[MAX_TEXT] text

    cdef object sink
    cdef bint listing
    cdef bint declined    # no more grids are wanted
    cdef uint64_t found
    cdef uint8_t[OUTPUT_SIZE] output
    cdef size_t buffered, waited

    def __init__(self, Program program, Constraints constraints):
        self.program, self.constraints = program, constraints
        memcpy(self.text, program.template, MAX_TEXT)

    cdef start(self, sink):
        self.sink, self.listing, self.declined = sink, sink is not None, False
        self.found = self.buffered = self.waited = 0

    cdef inline bint needs_text(self) noexcept nogil:
        return self.listing or self.constraints.drops_transposes

    cdef int report(self, const Frontier* frontiers, Mirror mirror) except -1 nogil:
        """The last frontier's grids. The mirror may be None."""
        cdef int last = self.program.step_count
        cdef size_t grid
        cdef bint twinned
        for grid in range(frontiers[last].grids.count):
            twinned = mirror is not None and mirror.is_twinned(frontiers, last, grid)
            if not self.needs_text():
                self.found += 2 if twinned else 1
                continue
            spell(self.program, frontiers, last, grid, self.text)
            self.emit(self.text)
            if twinned:
                self.emit_transpose(self.text)
        return 0

    cdef int report_variants(self, const Frontier* frontiers) except -1 nogil:
        """The same, for grids that no constraint has been applied to yet."""
        cdef int last = self.program.step_count, step
        cdef uint32_t[MERGED_STEPS] ranks
        cdef uint64_t variants
        cdef size_t finished, grid
        for finished in range(frontiers[last].grids.count):
            grid, variants = finished, 1
            for step in reversed(range(last)):
                if step < MERGED_STEPS:
                    ranks[step] = frontiers[step + 1].grids.words[grid]
                    variants *= end_of_variants(frontiers + step, ranks[step]) - ranks[step]
                grid = frontiers[step + 1].grids.parents[grid]
            if self.needs_text() or self.constraints.apply_after(last):
                spell(self.program, frontiers, last, finished, self.text)
                self.emit_variants(frontiers, ranks, 0)
            else:
                self.found += variants
        return 0

    cdef int emit_variants(
        self, const Frontier* frontiers, const uint32_t* ranks, int step
    ) except -1 nogil:
        """Of the grid in `text`, with each variant of its words from this step on."""
        cdef uint32_t rank
        if step >= MERGED_STEPS or step == self.program.step_count:
            if self.constraints.admits(self.text, self.program.step_count, False):
                self.emit(self.text)
            return 0
        for rank in range(ranks[step], end_of_variants(frontiers + step, ranks[step])):
            self.program.write_word(step, rank, self.text)
            self.emit_variants(frontiers, ranks, step + 1)
        return 0

    cdef inline int emit(self, const uint8_t* text) except -1 nogil:
        if self.constraints.yields_to_transpose(text):
            return 0
        self.found += 1
        if self.listing:
            memcpy(self.output + self.buffered, text, self.program.text_size)
            self.buffered += self.program.text_size
            if self.buffered > OUTPUT_SIZE - MAX_TEXT:
                self.flush()
        return 0

    cdef int emit_transpose(self, const uint8_t* text) except -1 nogil:
        cdef uint8_t[MAX_TEXT] twin
        cdef int cell
        for cell in range(self.program.text_size if self.needs_text() else 0):
            twin[cell] = text[self.program.transposed[cell]]
        return self.emit(twin)

    cdef inline int wait(self, size_t partial_grids) except -1 nogil:
        """Where grids are rare, those found so far must not wait for the buffer to fill."""
        self.waited += partial_grids
        return self.flush() if self.waited > OUTPUT_PATIENCE else 0

    cdef int flush(self) except -1 nogil:
        if self.buffered and not self.declined:
            with gil:
                self.declined = bool(self.sink((<char*>self.output)[:self.buffered]))
            # The sink may have raised the floor beyond what even an empty grid can promise.
            self.declined |= not self.constraints.admits(self.text, 0, self.constraints.has_floor)
        self.buffered = self.waited = 0
        return 0


cdef inline void spell(
    Program program, const Frontier* frontiers, int step, size_t grid, uint8_t* text
) noexcept nogil:
    """Write out the words of a frontier's grid."""
    while step > 0:
        program.write_word(step - 1, frontiers[step].grids.words[grid], text)
        grid = frontiers[step].grids.parents[grid]
        step -= 1
