# The last few turns of a game for two, searched to the end against many samples of the other grid.
#
# A rollout plays as if it knew which sample is right. Here each move of ours must serve all the
# samples that fit the calls, and each call of theirs makes some samples likelier than others.

cimport cython
from cpython.time cimport monotonic
from libc.string cimport memset

from wordsworth._core cimport MAX_LETTERS
# From board.pxi: NEVER, add_by_letter, add_to, best_option, copy_board, index_of_highest,
#     list_options, make_move, rank_moves, set_up, sum_of_lines
# From evaluation.pxi: SHORTLIST
# From opposed.pxi: Belief, OpposedPosition, Sample

cdef enum:
    MOST_ENDGAME_CELLS = 5

# The samples at one turn of the search. Their chances add up to that of reaching it.
cdef struct Ply:
    int count
    Board* boards
    Options* options
    void** values
    float* chances
    float[MAX_LETTERS]* calls    # by sample: its chance, times that of each letter that it may call


@cython.final
cdef class Endgame(OpposedPosition):
    """Searches against up to `samples` of them, spread evenly over the belief.

    After the first move it tries our best `breadth` moves at a turn. It skips a sample's calls that
    are less likely than `negligible`, and gives their share to its others.
    """

    cdef Ply[MOST_ENDGAME_CELLS + 1] plies    # by the number of empty cells
    cdef int breadth
    cdef float negligible
    cdef double deadline
    cdef bint given_up

    def __init__(
        self, values, turns, grid, Belief belief not None, utility, *, int samples, int breadth,
        float negligible
    ):
        OpposedPosition.__init__(self, values, turns, grid, [belief], utility)
        cdef int empty = self.turns.area - self.board.placed
        cdef Ply* ply
        if empty > MOST_ENDGAME_CELLS or self.turns.follow_row or samples < 1:
            raise ValueError("this is no endgame that can be searched")
        if CHANCE in [self.turns.callers[self.turns.area - left] for left in range(1, empty)]:
            raise ValueError("chance cannot call in an endgame")
        self.breadth, self.negligible = max(1, min(breadth, SHORTLIST)), negligible
        for left in range(empty + 1):
            ply = &self.plies[left]
            ply.boards = <Board*>self.arena.take(samples * sizeof(Board))
            ply.options = <Options*>self.arena.take(samples * sizeof(Options))
            ply.values = <void**>self.arena.take(samples * sizeof(void*))
            ply.chances = <float*>self.arena.take(samples * sizeof(float))
            ply.calls = <float[MAX_LETTERS]*>self.arena.take(samples * sizeof(ply.calls[0]))
        if self.turns.callers[self.board.placed] != US:
            empty -= 1
        self.choose_samples(belief, samples, &self.plies[empty])

    cdef void choose_samples(self, Belief belief, int most, Ply* ply) noexcept:
        cdef const Sample* sample = NULL
        cdef const Sample* previous
        cdef int i
        for i in range(min(most, belief.count)):
            previous, sample = sample, belief.sample_at((i + 0.5) / most)
            if belief.count <= most:
                sample = &belief.samples[i]
            if sample != previous:
                set_up(<LineValues>sample.values, &ply.boards[ply.count], sample.cells)
                ply.values[ply.count] = sample.values
                ply.count += 1
            ply.chances[ply.count - 1] += sample.chance if belief.count <= most else 1.0 / most
        self.list_theirs(ply)

    def search(self, moves, double deadline):
        """The expected utility of each (cell, letter), or None if the time ran out."""
        cdef IndexedMove move
        cdef float value
        cdef int empty = self.turns.area - self.board.placed
        self.deadline, self.given_up, found = deadline, False, []
        for each in moves:
            self.read_move(each, &move)
            with nogil:
                if self.turns.callers[self.board.placed] == US:
                    value = self.after_our_call(&self.board, move, empty)
                else:
                    value = self.after_our_move(&self.board, move, empty)
            if self.given_up:
                return None
            found.append(value)
        return found

    # Each of these returns a utility times the chance of getting here. `empty` is for `ours`.

    cdef float after_our_call(self, Board* ours, IndexedMove move, int empty) noexcept nogil:
        cdef Ply* ply = &self.plies[empty]
        cdef int i
        self.plies[empty - 1].count = 0
        for i in range(ply.count):
            self.they_place(empty, i, move.letter, ply.chances[i])
        self.list_theirs(&self.plies[empty - 1])
        return self.after_our_move(ours, move, empty)

    cdef float after_our_move(self, Board* before, IndexedMove move, int empty) noexcept nogil:
        """The next ply already holds the letter."""
        cdef Board ours
        cdef Options options
        copy_board(self.values, &ours, before)
        make_move(self.values, &ours, move.cell, move.letter)
        empty -= 1
        if empty == 0:
            return self.of_full_grids(&ours)
        self.given_up |= empty > 1 and monotonic() > self.deadline
        if self.given_up:
            return 0
        self.list_ours(&ours, &options)
        if self.turns.callers[ours.placed] == US:
            return self.of_our_call(&ours, &options, empty)
        return self.of_their_call(&ours, &options, empty)

    cdef float of_full_grids(self, const Board* ours) noexcept nogil:
        cdef const Ply* ply = &self.plies[0]
        cdef float[2] scores = [sum_of_lines(self.values, ours), 0]
        cdef float total = 0
        cdef int i
        for i in range(ply.count):
            scores[1] = sum_of_lines(self.values, &ply.boards[i])
            total += ply.chances[i] * self.utility_of(scores)
        return total

    cdef inline float of_last_letter(self, const Options* options, int i, int k) noexcept nogil:
        """The utility of letter `k` in the last cell, if sample `i` is right."""
        cdef float[2] scores = [options.best[k], self.plies[1].options[i].best[k]]
        return self.utility_of(scores)

    cdef float of_our_call(self, Board* ours, Options* options, int empty) noexcept nogil:
        cdef const Ply* ply = &self.plies[empty]
        cdef float[MAX_LETTERS] by_letter
        cdef float[SHORTLIST] move_values
        cdef IndexedMove[SHORTLIST] moves
        cdef float best = NEVER, reach = 0
        cdef int letters = self.values.letters, i, letter
        memset(by_letter, 0, sizeof(by_letter))
        if empty == 1:
            for i in range(ply.count):
                for letter in range(letters):
                    by_letter[letter] += ply.chances[i] * self.of_last_letter(options, i, letter)
            return by_letter[index_of_highest(by_letter, letters)]
        for i in range(ply.count):
            add_to(by_letter, ply.options[i].best, self.values.stride, ply.chances[i])
            reach += ply.chances[i]
        add_by_letter(self.values, options, by_letter, -self.spite_each / reach)
        for i in range(self.best_moves(ours, options, ANY, move_values, moves)):
            best = max(best, self.after_our_call(ours, moves[i], empty))
        return best

    cdef float of_their_call(self, Board* ours, Options* options, int empty) noexcept nogil:
        cdef Ply* ply = &self.plies[empty]
        cdef float[SHORTLIST] move_values
        cdef IndexedMove[SHORTLIST] moves
        cdef float total = 0, best
        cdef int i, letter
        for i in range(ply.count):
            self.predict_call(ply, i, options, 0 if empty == 1 else self.negligible)
        if empty == 1:
            for i in range(ply.count):
                for letter in range(self.values.letters):
                    total += ply.calls[i][letter] * self.of_last_letter(options, i, letter)
            return total
        for letter in range(self.values.letters):
            self.plies[empty - 1].count = 0
            for i in range(ply.count):
                if ply.calls[i][letter]:
                    self.they_place(empty, i, letter, ply.calls[i][letter])
            if self.plies[empty - 1].count:
                self.list_theirs(&self.plies[empty - 1])
                best = NEVER
                for i in range(self.best_moves(ours, options, letter, move_values, moves)):
                    best = max(best, self.after_our_move(ours, moves[i], empty))
                total += best
        return total

    cdef int best_moves(
        self, Board* ours, Options* options, int letter, float* move_values, IndexedMove* moves
    ) noexcept nogil:
        return rank_moves(
            self.values, ours, options, letter, ANY, NEVER, self.breadth, move_values, moves,
            distinct=False,
        )

    cdef void predict_call(self, Ply* ply, int i, const Options* ours, float least) noexcept nogil:
        cdef float* calls = ply.calls[i]
        cdef float kept = 0
        cdef int letters = self.values.letters, letter
        (<Belief>self.beliefs[1]).call_mixture.predict(ply.options[i].best, ours.best, calls)
        least = min(least, calls[index_of_highest(calls, letters)])
        for letter in range(letters):
            if calls[letter] < least:
                calls[letter] = 0
            kept += calls[letter]
        for letter in range(letters):
            calls[letter] *= ply.chances[i] / kept

    cdef void they_place(self, int empty, int i, int letter, float chance) noexcept nogil:
        """Add a sample to the next ply, with a letter in its best cell."""
        cdef const Ply* ply = &self.plies[empty]
        cdef Ply* following = &self.plies[empty - 1]
        cdef Board* board = &following.boards[following.count]
        cdef int option = best_option(self.values, &ply.boards[i], &ply.options[i], letter, ANY)
        copy_board(self.values, board, &ply.boards[i])
        make_move(<LineValues>ply.values[i], board, ply.options[i].cells[option], letter)
        following.values[following.count] = ply.values[i]
        following.chances[following.count] = chance
        following.count += 1

    cdef void list_theirs(self, Ply* ply) noexcept nogil:
        cdef Board* board
        cdef int i
        for i in range(ply.count):
            board = &ply.boards[i]
            if board.placed < self.turns.area:
                list_options(
                    <LineValues>ply.values[i], board, self.turns.callers[board.placed + 1] == 1,
                    &ply.options[i],
                )
