# Scoring many grids at once.
#
# For 5×5 grids of up to 30 letters, the automaton's five steps are folded into two tables: one
# from a line's first three letters to a row of the other, which its last two letters index.

cimport cython
from libc.stdint cimport uint16_t

# From support.pxi: avx2_chosen
# From automaton.pxi: score_grid

cdef extern from "core/codes.h" nogil:
    void make_codes(const uint8_t*, size_t, uint16_t* codes, uint16_t* across, uint16_t* down)
    void make_codes_avx2(const uint8_t*, size_t, uint16_t* codes, uint16_t* across, uint16_t* down)

cdef enum:
    CHUNK = 64                   # grids
    CHUNK_CELLS = 25 * CHUNK


@cython.final
cdef class BulkScorer:
    cdef Automaton automaton
    cdef Arena arena
    cdef uint32_t* heads         # by three letters of 5 bits: where their row of `tails` starts
    cdef uint8_t* tails          # by that and two more letters: the points. NULL if unfit.

    def __init__(self, Automaton automaton not None):
        cdef size_t state
        cdef uint32_t most = 0
        self.automaton, self.arena = automaton, Arena()
        for state in range(automaton.counts[automaton.size]):
            most = max(most, automaton.points[state])
        if automaton.size == 5 and automaton.letters <= 30 and most < 256:
            self.fold()

    cdef inline uint32_t step(self, int position, uint32_t state, int code) noexcept:
        return next_states(self.automaton, position, state)[min(code & 31, self.automaton.letters)]

    cdef fold(self):
        cdef uint32_t code, state, states = self.automaton.counts[3]
        self.heads = <uint32_t*>self.arena.take(sizeof(uint32_t) << 15)
        self.tails = <uint8_t*>self.arena.take(<size_t>states << 10)
        for code in range(1 << 15):
            state = self.step(2, self.step(1, self.step(0, 0, code >> 10), code >> 5), code)
            self.heads[code] = state << 10
        for state in range(states):
            for code in range(1 << 10):
                self.tails[state << 10 | code] = self.automaton.points[
                    self.step(4, self.step(3, state, code >> 5), code)
                ]

    def score(self, const uint8_t[::1] cells, int32_t[::1] totals):
        """Fill in `totals`. Returns False if some cell is not a letter, a block or empty."""
        cdef size_t area = self.automaton.size ** 2, count = totals.shape[0], done = 0, now, i
        cdef uint8_t letters = self.automaton.letters, highest = 0, shifted
        cdef const uint8_t* chunk
        if <size_t>cells.shape[0] != count * area:
            raise ValueError("there must be one total for each grid")
        with nogil:
            while done < count:
                now, chunk = min(count - done, <size_t>CHUNK), &cells[done * area]
                for i in range(now * area):
                    shifted = chunk[i] + 2    # a block and an empty cell wrap round to 0 and 1
                    highest = shifted if shifted > highest else highest
                if self.tails != NULL:
                    self.score_folded(chunk, now, &totals[done])
                else:
                    for i in range(now):
                        totals[done + i] = score_grid(self.automaton, chunk + i * area)
                done += now
        return highest < letters + 2

    cdef void score_folded(self, const uint8_t* cells, size_t count, int32_t* out) noexcept nogil:
        cdef uint16_t[CHUNK_CELLS + 16] codes, across, down
        cdef const uint32_t* heads = self.heads
        cdef const uint8_t* tails = self.tails
        cdef const uint16_t* rows = across
        cdef const uint16_t* columns = down
        cdef size_t i, line
        cdef int32_t total
        if avx2_chosen:
            make_codes_avx2(cells, 25 * count, codes, across, down)
        else:
            make_codes(cells, 25 * count, codes, across, down)
        for i in range(count):
            total = 0
            for line in range(5):
                total += tails[heads[rows[5 * line]] + (rows[5 * line + 2] & 1023)]
                total += tails[heads[columns[line]] + (columns[line + 10] & 1023)]
            out[i] = total
            rows += 25
            columns += 25
