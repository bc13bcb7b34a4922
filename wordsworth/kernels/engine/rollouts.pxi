# Rollouts: playing a position out greedily, many times, to compare moves.
#
# Two things cut the noise. Every move is tried on the same letters. And each rollout's luck, the
# amount by which its letters were better than average by the line values, is taken off its result
# (a control variate). With a network, a rollout stops after a few turns and the network values it.

cimport cython
from cpython.time cimport monotonic
from libc.stdint cimport int64_t
from libc.string cimport memset

from wordsworth._core cimport MAX_CELLS, MAX_LETTERS
from wordsworth.kernels.rng cimport letter_at, random_unit, stream
# From board.pxi: add_by_letter, copy_board, greedy_move, list_options, make_move, set_up,
#     weighted_sum
# From network.pxi: Activations
# From evaluation.pxi: best_by_network, evaluate_network
# From opposed.pxi: Belief, OpposedPosition, Sample

cdef double FIXED_POINT = 65536    # totals are integers, so that their order cannot matter
cdef int HORIZON = 5                # turns after the first move


@cython.final
cdef class Rollouts(OpposedPosition):
    """Rolls a position out. With no beliefs, it plays for our score against chance."""

    cdef int horizon
    cdef Board* starts      # by player, for the rollouts on one set of letters
    cdef Board* boards
    cdef Options* options
    cdef (void*)[MAX_PLAYERS] players_values    # the LineValues that each plays by just now
    cdef float first_point  # from 0 to 1, for the first letter that we do not call

    def __init__(self, values, turns, grid, beliefs=(), utility=None, *, bint to_the_end=False):
        OpposedPosition.__init__(self, values, turns, grid, beliefs, utility)
        self.horizon = MAX_CELLS if to_the_end else HORIZON
        self.starts = <Board*>self.arena.take(self.players * sizeof(Board))
        self.boards = <Board*>self.arena.take(self.players * sizeof(Board))
        self.options = <Options*>self.arena.take(self.players * sizeof(Options))
        self.players_values[US] = <void*>self.values
        copy_board(self.values, &self.starts[US], &self.board)

    def run(self, moves, int row, uint64_t seed, numbers, double deadline):
        """Roll each (cell, letter) out once for each of a range of numbers, until the deadline.

        `row` is the one that the letter was called for. Returns each move's total and the count.
        """
        cdef IndexedMove[MAX_MOVES] tried
        cdef int64_t[MAX_MOVES] totals
        cdef int count = len(moves), i
        cdef int64_t number = numbers.start, stop = numbers.stop, step = numbers.step, done = 0
        cdef uint64_t rng
        cdef int end = self.turns.area
        if self.values.has_network:
            end = min(end, self.board.placed + 1 + self.horizon)
        if count > MAX_MOVES or not ANY <= row < self.values.size:
            raise ValueError("there are too many moves, or no such row")
        for i in range(count):
            self.read_move(moves[i], &tried[i])
            totals[i] = 0
        with nogil:
            while number < stop and (done == 0 or monotonic() < deadline):
                rng = stream(seed, number)
                # Irrational steps spread the grids and first letters more evenly than chance would.
                self.draw_opponents(evenly_spread(seed, number, 0x6A09E667F3BCC909), &rng)
                self.first_point = evenly_spread(seed, number, 0x9E3779B97F4A7C15)
                for i in range(count):
                    totals[i] += <int64_t>(FIXED_POINT * self.roll_out(tried[i], row, rng, end))
                number += step
                done += 1
        return [totals[i] / FIXED_POINT for i in range(count)], done

    def final_grid(self, move, uint64_t seed):
        """Our grid at the end of one rollout."""
        cdef IndexedMove first
        self.read_move(move, &first)
        self.draw_opponents(0.5, &seed)
        self.first_point = random_unit(&seed)
        self.roll_out(first, ANY, seed, self.turns.area)
        return (<char*>self.boards[US].cells)[:self.turns.area]

    cdef void draw_opponents(self, float point, uint64_t* rng) noexcept nogil:
        cdef const Sample* sample
        cdef int player
        for player in range(1, self.players):
            sample = (<Belief>self.beliefs[player]).sample_at(point)
            self.players_values[player] = sample.values
            set_up(<LineValues>sample.values, &self.starts[player], sample.cells)
            point = random_unit(rng)

    cdef inline void list_for(self, int player) noexcept nogil:
        cdef Board* board = &self.boards[player]
        cdef bint calls_next = self.turns.callers[board.placed + 1] == player
        list_options(
            <LineValues>self.players_values[player], board, calls_next, &self.options[player]
        )

    cdef float roll_out(self, IndexedMove first, int row, uint64_t seed, int end) noexcept nogil:
        cdef int player, turn, caller
        cdef float luck = 0, point = self.first_point
        cdef uint64_t rng
        for player in range(self.players):
            copy_board(self.values, &self.boards[player], &self.starts[player])
        make_move(self.values, &self.boards[US], first.cell, first.letter)
        if self.turns.callers[self.board.placed] == US:    # else the beliefs hold the letter
            for player in range(1, self.players):
                self.list_for(player)
            self.everyone_places(first.letter, self.row_of(first), US)
        for turn in range(self.board.placed + 1, end):
            caller, rng = self.turns.callers[turn], stream(seed, turn)
            for player in range(self.players):
                self.list_for(player)
            if caller == US:
                self.we_call()
            else:
                luck += self.another_calls(caller, point, &rng)
                point = random_unit(&rng)

        cdef float[MAX_PLAYERS] scores
        scores[US] = self.leaf_value(US)
        for player in range(1, self.players):
            scores[player] = self.leaf_value(player)
        return self.utility_of(scores) - luck

    cdef inline float leaf_value(self, int player) noexcept nogil:
        cdef Activations activations
        return evaluate_network(
            <LineValues>self.players_values[player], self.turns, player, &self.boards[player],
            &activations,
        )

    cdef inline void we_call(self) noexcept nogil:
        cdef Options* ours = &self.options[US]
        cdef int player
        for player in range(1, self.players):
            add_by_letter(self.values, ours, self.options[player].best, -self.spite_each)
        cdef IndexedMove move = self.make_best_move(US, ANY, ANY)
        self.everyone_places(move.letter, self.row_of(move), US)

    cdef inline float another_calls(self, int caller, float point, uint64_t* rng) noexcept nogil:
        """Returns the luck of the letter."""
        cdef float[MAX_LETTERS] predicted
        cdef const float* chances = self.turns.chances
        cdef int letter, row
        if caller != CHANCE:
            (<Belief>self.beliefs[caller]).call_mixture.predict(
                self.options[caller].best, self.options[US].best, predicted
            )
            chances = predicted
        letter = letter_at(chances, self.values.letters, point)
        cdef float luck = self.luck_of(letter, chances)
        if caller == CHANCE:
            row = self.turns.chance_row(self.values.size, &self.options[US], rng)
        else:
            row = self.row_of(self.make_best_move(caller, letter, ANY))
        self.everyone_places(letter, row, caller)
        return luck

    cdef inline float luck_of(self, int called, const float* chances) noexcept nogil:
        cdef float[MAX_LETTERS] utilities
        cdef float[MAX_PLAYERS] scores
        cdef int letter, player
        memset(utilities, 0, sizeof(utilities))
        for letter in range(self.values.letters):
            scores[US] = self.options[US].best[letter]
            for player in range(1, self.players):
                scores[player] = self.options[player].best[letter]
            utilities[letter] = self.utility_of(scores)
        return utilities[called] - weighted_sum(chances, utilities, self.values.letters)

    cdef inline int row_of(self, IndexedMove call) noexcept nogil:
        return call.cell // self.values.size if self.turns.follow_row else ANY

    cdef inline void everyone_places(self, int letter, int row, int but) noexcept nogil:
        cdef int player
        for player in range(self.players):
            if player != but:
                self.make_best_move(player, letter, row)

    cdef inline IndexedMove make_best_move(self, int player, int letter, int row) noexcept nogil:
        """Others go by line values alone: their grids are only inferred."""
        cdef Board* board = &self.boards[player]
        cdef const Options* options = &self.options[player]
        cdef IndexedMove move
        if player == US and self.values.has_network:
            move = best_by_network(self.values, self.turns, board, options, letter, row)
        else:
            move = greedy_move(self.values, board, options, letter, row)
        make_move(<LineValues>self.players_values[player], board, move.cell, move.letter)
        return move


cdef inline float evenly_spread(uint64_t seed, uint64_t number, uint64_t step) noexcept nogil:
    """Points from 0 to 1, each a fraction `step` of 2 ** 64 on from the last."""
    return (seed + number * step >> 40) / 16777216.0
