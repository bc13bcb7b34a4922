# Learning line values and their phases from play, by TD(λ).
#
# The target for a position is not the next position but the expectation over the next call, which
# the list of options gives for free. So a game's luck adds no noise to what is learned from it.

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from wordsworth._core cimport MAX_CELLS, MAX_LINES, StopFlag
from wordsworth.kernels.rng cimport letter_at, random_below, random_unit, stream

cdef float TABLE_LAMBDA = 0.7
cdef float TABLE_RATE = 0.03
cdef float PHASE_RATE = 0.001
cdef float NOISY_MOVE_CHANCE = 0.1     # of a move that is a little worse than the best
cdef float RANDOM_MOVE_CHANCE = 0.2    # of any move at all, in the opening, at the full rate
cdef int OPENING = 4

cdef struct Experience:
    uint8_t[MAX_LINES] patterns
    uint64_t[MAX_LINES] states
    float value      # as it was predicted
    float target     # the expected value of the position after it


@cython.final
cdef class TableTrainer:
    """Changes the values that it is given: tables and phases, or phases alone if it has no tables.

    Games take the given Turns in rotation, each with its Opponent if there are any.
    """

    cdef LineValues values
    cdef TableValues tables
    cdef list rotation
    cdef float top_score
    cdef Board board
    cdef Options options
    cdef Experience[MAX_CELLS + 1] game    # by letters placed

    def __init__(self, LineValues values not None, rotation, opponents=()):
        self.values, self.rotation = values, checked_rotation(values, rotation, opponents)
        self.tables = values if isinstance(values, TableValues) else None
        self.top_score = max(values.ceiling(values.empty_line), 1)

    def train(self, numbers, uint64_t seed, float rate, StopFlag stop=None):
        """Play a game for each number, and return their mean result. A rate of 0 only measures.

        A result is our score, less an Opponent's cost.
        """
        cdef double total = 0
        cdef uint64_t rng
        cdef Turns turns
        cdef Opponent opponent
        for number in numbers:
            if stop is not None and stop.raised:
                break
            turns, opponent = self.rotation[number % len(self.rotation)]
            rng = stream(seed, number)
            with nogil:
                begin_game(self.values, &self.board, opponent)
                self.run_episode(turns, opponent, rate, &rng)
                total += game_result(self.values, &self.board, opponent)
                if rate:
                    self.learn(turns, opponent, rate)
        return total / max(len(numbers), 1)

    cdef void run_episode(
        self, Turns turns, Opponent opponent, float rate, uint64_t* rng
    ) noexcept nogil:
        cdef Options* options = &self.options
        cdef Board* board = &self.board
        cdef int letters = self.values.letters, turn, letter, row, chosen
        cdef const float* chances = turns.chances
        cdef IndexedMove move
        cdef float cost
        cdef bint ours
        for turn in range(turns.area):
            ours = turns.callers[turn] == US
            list_options(self.values, board, turns.callers[turn + 1] == US, options)
            if opponent is not None:
                opponent.consider(turns, options)
                chances = opponent.call_chances
            if ours:
                letter, row = index_of_highest(options.best, letters), ANY
                self.game[turn].target = options.best[letter]
            else:
                letter = letter_at(chances, letters, random_unit(rng))
                row = turns.chance_row(self.values.size, options, rng)
                self.game[turn].target = weighted_sum(chances, options.best, letters)
            chosen = best_option(self.values, board, options, letter, row)
            # What being bound to a row cost, if anything.
            self.game[turn].target += self.value_of(chosen, letter) - options.best[letter]

            if rate and row == ANY:
                if turn < OPENING and random_unit(rng) < RANDOM_MOVE_CHANCE * rate:
                    chosen = random_below(rng, options.count)
                    if ours:
                        letter = letter_at(turns.chances, letters, random_unit(rng))
                elif random_unit(rng) < NOISY_MOVE_CHANCE:
                    self.explore(ours, &chosen, &letter, rng)
            move, cost = IndexedMove(options.cells[chosen], letter), 0
            if opponent is not None:
                opponent.answer(&move, ours, rng)
                chosen, cost = option_of(options, move.cell), opponent.costs[move.letter]
            self.game[turn + 1].value = self.value_of(chosen, move.letter) + cost
            make_move(self.values, board, move.cell, move.letter)
            memcpy(self.game[turn + 1].states, board.states, sizeof(board.states))
            memcpy(self.game[turn + 1].patterns, board.patterns, sizeof(board.patterns))

    cdef inline float value_of(self, int option, int letter) noexcept nogil:
        return self.options.values[option * self.values.stride + letter]

    cdef void explore(
        self, bint any_letter, int* chosen, int* letter, uint64_t* rng
    ) noexcept nogil:
        """Choose again, with noise on every move's value."""
        cdef float noise = self.top_score / 5, highest = NEVER, noisy
        cdef float least = self.value_of(chosen[0], letter[0]) - noise
        cdef int first = 0 if any_letter else letter[0], option, each
        cdef int last = self.values.letters if any_letter else first + 1
        for option in range(self.options.count):
            for each in range(first, last):
                if self.value_of(option, each) > least:
                    noisy = self.value_of(option, each) + noise * random_unit(rng)
                    if noisy > highest:
                        highest, chosen[0], letter[0] = noisy, option, each

    cdef void learn(self, Turns turns, Opponent opponent, float rate) noexcept nogil:
        cdef int size = self.values.size, placed, line, index
        cdef float middle = self.top_score / 2, error = 0, td_error, step, turning
        cdef const Experience* position
        cdef Phase* phase
        cdef float* table
        for placed in range(turns.area - 1, 0, -1):
            position = &self.game[placed]
            td_error = position.target - position.value
            if opponent is not None:
                td_error = opponent.centred_error(turns, placed, td_error)
            error = td_error + TABLE_LAMBDA * error
            step = rate * max(-self.top_score, min(error, self.top_score))
            for line in range(2 * size):
                if position.patterns[line] == 0:
                    continue    # a finished line is worth its score
                index = index_of_line(size, line)
                phase = self.values.phases(placed, turns.callers[placed] == US)
                phase += index << size | position.patterns[line]
                # The scale turns about the middle value, so that it does not fight the shift.
                turning = self.values.value(index, position.states[line]) - middle
                turning *= PHASE_RATE * step * 5 / (middle * middle)
                if not 0.3 < phase.scale + turning < 2:
                    turning = 0
                if self.tables is not None:
                    table = self.tables.table(index)
                    table[position.states[line]] += TABLE_RATE * step * phase.scale
                phase.scale += turning
                phase.shift += PHASE_RATE * step - middle * turning
