# Depth-limited expectimax. Searched to the last cell, it is exact.
#
# Pruning never changes the value of the best move:
# - No line can be worth more than its ceiling, and d more letters touch at most d rows and d
#   columns. A position whose bound from that cannot beat a move already found is dropped.
# - At a chance node, the letters still to be searched are given that bound too (Ballard's Star1).
# - Moves that lead to the same line states have the same value, and are searched once.
#
# The bound needs line values that stay under their ceilings at the horizon, with no phases. A
# search to the last cell ends on true scores, so any values will do for that.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.time cimport monotonic
from libc.stdint cimport int64_t
from libc.string cimport memcmp, memcpy

from wordsworth._core cimport MAX_CELLS, MAX_LETTERS, MAX_SIZE, NO_LETTER
# From board.pxi: NEVER, best_option, children_of, index_of_highest, load_lines_at, sum_of_lines,
#     weighted_sum, write_letter

cdef float ROUNDING = 1e-3    # bounds are raised by this, so that rounding cannot prune a best move

# What a move overwrites.
cdef struct Undo:
    uint64_t[2] states
    float[2] values
    float[2][MAX_SIZE * MAX_LETTERS] children


@cython.final
cdef class Expectimax(Position):
    cdef readonly int64_t nodes    # positions whose moves were valued
    cdef int64_t most_nodes
    cdef double deadline
    cdef bint pruning, given_up

    def search(
        self, moves, int depth, *, bint pruning, bint all_exact, int64_t most_nodes, double deadline
    ):
        """The value of each (cell, letter), looking `depth` letters ahead with this one.

        Unless `all_exact`, a move that is worse than an earlier one may be given too low a value.
        Returns None if the nodes or the time ran out.
        """
        cdef float best = NEVER, value, alpha
        cdef IndexedMove move
        self.nodes, self.most_nodes, self.deadline = 0, most_nodes, deadline
        self.pruning, self.given_up = pruning, False
        depth = min(depth, self.turns.area - self.board.placed)
        found = []
        for each in moves:
            self.read_move(each, &move)
            alpha = NEVER if all_exact else best - ROUNDING
            with nogil:
                value = self.after_move(move.cell, move.letter, depth - 1, alpha)
            if self.given_up:
                return None
            found.append(value if value > alpha else NEVER)
            best = max(best, value)
        return found

    # Each of these returns the true value if that is above `alpha`, and else at most `alpha`.

    cdef float after_move(self, int cell, int letter, int depth, float alpha) except? -1 nogil:
        cdef Board* board = &self.board
        cdef int size = self.values.size, i
        cdef int[2] lines = [cell // size, size + cell % size]
        cdef size_t span = size * self.values.stride * sizeof(float)
        cdef float value = alpha, bound = -NEVER
        cdef Undo undo
        for i in range(2):
            undo.states[i], undo.values[i] = board.states[lines[i]], board.values[lines[i]]
        write_letter(self.values, board, cell, letter)
        for i in range(2):
            board.values[lines[i]] = self.values.value(lines[i] % size, board.states[lines[i]])

        if depth and self.pruning:
            bound = self.upper_bound(depth)
        if depth == 0:
            value = sum_of_lines(self.values, board)
        elif bound > alpha:
            for i in range(2):
                memcpy(undo.children[i], children_of(self.values, board, lines[i]), span)
            load_lines_at(self.values, board, cell)
            value = self.of_position(depth, alpha, bound)
            for i in range(2):
                memcpy(children_of(self.values, board, lines[i]), undo.children[i], span)

        for i in range(2):
            board.states[lines[i]], board.values[lines[i]] = undo.states[i], undo.values[i]
        board.patterns[lines[0]] ^= 1 << cell % size
        board.patterns[lines[1]] ^= 1 << cell // size
        board.cells[cell] = NO_LETTER
        board.placed -= 1
        return value

    cdef float of_position(self, int depth, float alpha, float bound) except? -1 nogil:
        cdef bint ours = self.turns.callers[self.board.placed] == US
        cdef int letters = self.values.letters
        cdef Options options
        self.nodes += 1
        if self.nodes % 256 == 0:
            self.given_up |= self.nodes > self.most_nodes or monotonic() > self.deadline
            if self.nodes % 65536 == 0:
                with gil:
                    PyErr_CheckSignals()
        if self.given_up:
            return alpha
        self.list_ours(&self.board, &options)
        if depth == 1 and ours:
            return options.best[index_of_highest(options.best, letters)]
        if depth == 1:
            return weighted_sum(self.turns.chances, options.best, letters)
        if ours:
            return self.of_our_call(&options, depth, alpha)
        return self.of_chance_call(&options, depth, alpha, bound)

    cdef float of_our_call(self, const Options* options, int depth, float alpha) except? -1 nogil:
        cdef int first = index_of_highest(options.best, self.values.letters), i, letter
        cdef float best = self.of_letter(options, first, depth, alpha)    # likely the best
        cdef int[MAX_LETTERS] equivalent
        for i in range(options.count):
            self.find_equivalent(options.cells + i, 1, equivalent)
            for letter in range(self.values.letters):
                if equivalent[letter] == letter and letter != equivalent[first]:
                    best = max(best, self.after_move(options.cells[i], letter, depth - 1, best))
        return best

    cdef float of_chance_call(
        self, const Options* options, int depth, float alpha, float bound
    ) except? -1 nogil:
        cdef int[MAX_LETTERS] equivalent
        cdef float[MAX_LETTERS] chances
        cdef float total = 0, unsearched = 1, needed = NEVER, value
        cdef int letter
        self.find_equivalent(options.cells, options.count, equivalent)
        for letter in range(self.values.letters):
            chances[letter] = 0
            chances[equivalent[letter]] += self.turns.chances[letter]
        for letter in range(self.values.letters):
            if chances[letter] == 0:
                continue
            unsearched -= chances[letter]
            if self.pruning and alpha > NEVER:
                needed = (alpha - total - unsearched * bound - ROUNDING) / chances[letter]
            value = self.of_letter(options, letter, depth, needed)
            if value <= needed:
                return alpha
            total += chances[letter] * value
        return total

    cdef float of_letter(
        self, const Options* options, int letter, int depth, float alpha
    ) except? -1 nogil:
        cdef int first = best_option(self.values, &self.board, options, letter, ANY), i
        cdef float best = self.after_move(options.cells[first], letter, depth - 1, alpha)
        best = max(best, alpha)
        for i in range(options.count):
            if i != first:
                best = max(best, self.after_move(options.cells[i], letter, depth - 1, best))
        return best

    cdef void find_equivalent(
        self, const uint8_t* cells, int count, int* equivalent
    ) noexcept nogil:
        """For each letter, the first one that leads to the same states in all of these cells."""
        cdef uint64_t[MAX_LETTERS][2 * MAX_CELLS] results
        cdef const uint64_t* states = self.board.states
        cdef int size = self.values.size, letter, other, i, row, column
        for letter in range(self.values.letters):
            equivalent[letter] = letter
            if not (self.pruning and self.values.merges_lines):
                continue
            for i in range(count):
                row, column = cells[i] // size, cells[i] % size
                results[letter][2 * i] = self.values.after(states[row], column, letter)
                results[letter][2 * i + 1] = self.values.after(states[size + column], row, letter)
            for other in range(letter):
                if (
                    equivalent[other] == other and results[other][0] == results[letter][0]
                    and memcmp(results[other], results[letter], 2 * count * sizeof(uint64_t)) == 0
                ):
                    equivalent[letter] = other
                    break

    cdef float upper_bound(self, int depth) noexcept nogil:
        cdef int size = self.values.size, direction, i, at
        cdef float[MAX_SIZE] headroom    # of the rows or of the columns, greatest first
        cdef float bound = sum_of_lines(self.values, &self.board) + ROUNDING, room
        cdef bint to_the_end = self.board.placed + depth == self.turns.area
        for direction in range(2):
            for i in range(size):
                at = direction * size + i
                room, at = self.values.ceiling(self.board.states[at]) - self.board.values[at], i
                while at and headroom[at - 1] < room:
                    headroom[at] = headroom[at - 1]
                    at -= 1
                headroom[at] = room
            for i in range(size if to_the_end else min(depth, size)):
                bound += headroom[i]
        return bound
