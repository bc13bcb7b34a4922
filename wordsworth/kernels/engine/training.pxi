# Learning from play, by TD(λ): first line values and their phases, and then the network.

cimport cython
from libc.math cimport sqrtf
from libc.string cimport memcpy, memset

from wordsworth._core cimport MAX_CELLS, MAX_LINES, StopFlag
from wordsworth.kernels.rng cimport letter_at, random_below, random_unit, stream
# From board.pxi: NEVER, best_option, greedy_move, index_of_highest, index_of_line, list_options,
#     make_move, option_of, set_up_empty, sum_of_lines, weighted_sum
# From network.pxi: Activations, Network, add_gradient, as_network, network_size
# From values.pxi: TableValues
# From evaluation.pxi: SHORTLIST, correction, evaluate_network, shortlist
# From opponent.pxi: Opponent

cdef enum:
    GAMES_A_BATCH = 8

cdef float TABLE_LAMBDA = 0.7
cdef float TABLE_RATE = 0.03
cdef float PHASE_RATE = 0.001
cdef float NOISY_MOVE_CHANCE = 0.1     # of a move that is a little worse than the best
cdef float RANDOM_MOVE_CHANCE = 0.2    # of any move at all, in the opening, at the full rate
cdef int OPENING = 4
cdef float GUIDED_CHANCE = 0.5    # of a game, where there are guides
cdef float NETWORK_LAMBDA = 0.5
cdef float NETWORK_RATE = 0.002
cdef float EXPLORATION_CHANCE = 0.15    # of choosing with noise on each move's value
cdef float EXPLORATION_NOISE = 2        # in units
cdef float RANDOM_CELL_CHANCE = 0.1     # in the opening, at the full rate

cdef struct Experience:
    uint8_t[MAX_LINES] patterns
    uint64_t[MAX_LINES] states
    float value      # as it was predicted
    float target     # the expected value of the position after it


cdef class Trainer:
    """What the trainers share. Make one of those, not this. For one thread at a time.

    Games take the given Turns in rotation, each with its Opponent if there are any. If there are
    `guides`, some games open as one of those values would: a player who does not know the opponent
    yet goes by several values, so each must know what the others' openings are worth.
    """

    cdef LineValues values
    cdef list rotation
    cdef Turns turns          # of the game under way
    cdef Opponent opponent    # likewise; None against chance
    cdef list guides
    cdef LineValues guide     # likewise; or None
    cdef int guided_moves
    cdef Board board, guides_board
    cdef Options options

    def __init__(self, LineValues values not None, rotation, opponents=(), guides=()):
        self.values = values
        self.rotation = list(zip(rotation, opponents or [None] * len(rotation), strict=True))
        for self.turns, self.opponent in self.rotation:
            self.turns.check(values)
            if self.opponent is not None:
                self.opponent.check(self.turns)
        self.guides = list(guides)
        if None in self.guides or (opponents and self.guides):
            raise ValueError("guides are line values, for games against chance")
        for self.guide in self.guides:
            self.turns.check(self.guide)

    def train(self, numbers, uint64_t seed, float rate, StopFlag stop=None):
        """Play a game for each number, and return their mean result. A rate of 0 only measures.

        A result is our score, less an Opponent's cost.
        """
        cdef double total = 0
        cdef uint64_t number
        for number in numbers:
            if stop is not None and stop.raised:
                break
            self.turns, self.opponent = self.rotation[number % len(self.rotation)]
            self.choose_guide(rate, stream(~seed, number))
            with nogil:
                total += self.play(rate, stream(seed, number))
                if rate:
                    self.learn(number, rate)
        return total / max(len(numbers), 1)

    cdef void choose_guide(self, float rate, uint64_t rng) noexcept:
        self.guided_moves = 0
        if self.guides and rate and random_unit(&rng) < GUIDED_CHANCE:
            self.guide = self.guides[random_below(&rng, len(self.guides))]
            self.guided_moves = 1 + random_below(&rng, 2 * self.values.size)
            set_up_empty(self.guide, &self.guides_board)

    cdef void follow_guide(self, IndexedMove* move, int row) noexcept nogil:
        """Change a move to the guide's, if it is one of those."""
        cdef Board* board = &self.guides_board
        cdef int turn = self.board.placed
        cdef Options options
        if turn < self.guided_moves:
            list_options(self.guide, board, self.turns.callers[turn + 1] == US, &options)
            if self.turns.callers[turn] == US:
                move.letter = ANY
            move[0] = greedy_move(self.guide, board, &options, move.letter, row)
            make_move(self.guide, board, move.cell, move.letter)

    cdef float play(self, float rate, uint64_t rng) noexcept nogil:
        cdef const float* chances = self.turns.chances
        cdef bint ours_next
        cdef int turn
        set_up_empty(self.values, &self.board)
        if self.opponent is not None:
            self.opponent.begin()
            chances = self.opponent.call_chances
        for turn in range(self.turns.area):
            ours_next = self.turns.callers[turn + 1] == US
            list_options(self.values, &self.board, ours_next, &self.options)
            if self.opponent is not None:
                self.opponent.consider(self.turns, &self.options)
            self.take_turn(chances, rate, &rng)
        cdef float cost = 0 if self.opponent is None else self.opponent.final_cost()
        return sum_of_lines(self.values, &self.board) - cost

    cdef float centred(self, int placed, float td_error) noexcept nogil:
        if self.opponent is None:
            return td_error
        return self.opponent.centred_error(self.turns, placed, td_error)

    cdef void take_turn(self, const float* chances, float rate, uint64_t* rng) noexcept nogil:
        """Make one of the listed moves. `chances` are of the letter, if the call is another's."""

    cdef void learn(self, uint64_t number, float rate) noexcept nogil:
        """From the game that has just been played."""


@cython.final
cdef class TableTrainer(Trainer):
    """Changes its values' tables and phases, or the phases alone if they have no tables.

    The target for a position is not the next position but the expectation over the next call, which
    the list of options gives for free. So a game's luck adds no noise to what is learned from it.
    """

    cdef TableValues tables
    cdef float top_score
    cdef Experience[MAX_CELLS + 1] game    # by letters placed

    def __init__(self, LineValues values not None, rotation, opponents=(), guides=()):
        Trainer.__init__(self, values, rotation, opponents, guides)
        self.tables = values if isinstance(values, TableValues) else None
        self.top_score = max(values.ceiling(values.empty_line), 1)

    cdef void take_turn(self, const float* chances, float rate, uint64_t* rng) noexcept nogil:
        cdef Options* options = &self.options
        cdef Board* board = &self.board
        cdef int turn = board.placed, letters = self.values.letters, letter, row = ANY
        cdef bint ours = self.turns.callers[turn] == US
        if ours:
            letter = index_of_highest(options.best, letters)
            self.game[turn].target = options.best[letter]
        else:
            letter = letter_at(chances, letters, random_unit(rng))
            row = self.turns.chance_row(self.values.size, options, rng)
            self.game[turn].target = weighted_sum(chances, options.best, letters)
        cdef int chosen = best_option(self.values, board, options, letter, row)
        # What being bound to a row cost, if anything.
        self.game[turn].target += self.value_of(chosen, letter) - options.best[letter]

        if rate and row == ANY:
            if turn < OPENING and random_unit(rng) < RANDOM_MOVE_CHANCE * rate:
                chosen = random_below(rng, options.count)
                if ours:
                    letter = letter_at(self.turns.chances, letters, random_unit(rng))
            elif random_unit(rng) < NOISY_MOVE_CHANCE:
                self.explore(ours, &chosen, &letter, rng)
        cdef IndexedMove move = IndexedMove(options.cells[chosen], letter)
        cdef float cost = 0
        self.follow_guide(&move, row)
        if self.opponent is not None:
            self.opponent.answer(&move, ours, rng)
            cost = self.opponent.costs[move.letter]
        chosen = option_of(options, move.cell)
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

    cdef void learn(self, uint64_t number, float rate) noexcept nogil:
        cdef int size = self.values.size, placed, line, index
        cdef float middle = self.top_score / 2, error = 0, step, turning
        cdef const Experience* position
        cdef Phase* phase
        cdef float* table
        for placed in range(self.turns.area - 1, 0, -1):
            position = &self.game[placed]
            error = self.centred(placed, position.target - position.value) + TABLE_LAMBDA * error
            step = rate * max(-self.top_score, min(error, self.top_score))
            for line in range(2 * size):
                if position.patterns[line] == 0:
                    continue    # a finished line is worth its score
                index = index_of_line(size, line)
                phase = self.values.phases(placed, self.turns.callers[placed] == US)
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


def initialise_network(float[::1] weights, uint64_t seed):
    """Fill in random weights that correct nothing yet."""
    cdef Network* network = as_network(weights)
    memset(network, 0, sizeof(Network))
    randomise(network.cell, sizeof(network.cell), 0.4, &seed)
    randomise(network.line, sizeof(network.line), 0.25, &seed)
    randomise(network.grid, sizeof(network.grid), 0.2, &seed)
    randomise(network.last, sizeof(network.last), 0.25, &seed)


cdef void randomise(float* weights, size_t size, float spread, uint64_t* rng) noexcept:
    cdef size_t i
    for i in range(size // sizeof(float)):
        weights[i] = spread * (2 * random_unit(rng) - 1)


@cython.final
cdef class NetworkTrainer(Trainer):
    """Changes its values' network, by Adam. The line values stay as they are.

    Tables that learned along with it lost points: they came to overrate the moves that it avoids.
    """

    cdef Activations[MAX_CELLS + 1] activations    # these three by letters placed
    cdef float[MAX_CELLS + 1] predictions
    cdef float[MAX_CELLS + 1] targets
    cdef Network gradient, first_moment, second_moment

    def __init__(self, LineValues values not None, rotation, opponents=(), guides=()):
        if not values.has_network:
            raise ValueError("the values have no network")
        Trainer.__init__(self, values, rotation, opponents, guides)
        for i in range(network_size()):
            (<float*>&self.second_moment)[i] = 100    # so that the first steps are small

    cdef void take_turn(self, const float* chances, float rate, uint64_t* rng) noexcept nogil:
        cdef Board* board = &self.board
        cdef Options* options = &self.options
        cdef int turn = board.placed, letters = self.values.letters, letter = ANY, row = ANY, i
        cdef float[SHORTLIST] move_values
        cdef IndexedMove[SHORTLIST] moves
        cdef float luck = 0
        if self.turns.callers[turn] != US:
            letter = letter_at(chances, letters, random_unit(rng))
            row = self.turns.chance_row(self.values.size, options, rng)
            luck = options.best[letter] - weighted_sum(chances, options.best, letters)
        cdef int count = shortlist(self.values, board, options, letter, row, move_values, moves)
        for i in range(count):
            move_values[i] += correction(self.values, self.turns, board, moves[i])
        self.targets[turn] = move_values[index_of_highest(move_values, count)] - luck

        if rate and random_unit(rng) < EXPLORATION_CHANCE:
            for i in range(count):
                move_values[i] += EXPLORATION_NOISE * self.values.unit * random_unit(rng)
        cdef IndexedMove move = moves[index_of_highest(move_values, count)]
        if turn < OPENING and row == ANY and random_unit(rng) < RANDOM_CELL_CHANCE * rate:
            move.cell = options.cells[random_below(rng, options.count)]
        self.follow_guide(&move, row)
        if self.opponent is not None:
            self.opponent.answer(&move, self.turns.callers[turn] == US, rng)
        make_move(self.values, board, move.cell, move.letter)
        self.predictions[turn + 1] = evaluate_network(
            self.values, self.turns, US, board, &self.activations[turn + 1]
        )

    cdef void learn(self, uint64_t number, float rate) noexcept nogil:
        cdef const Network* network = <const Network*>&self.values.network[0]
        cdef float error = 0, td_error
        cdef int size = self.values.size, placed
        for placed in range(self.turns.area - 1, 0, -1):
            td_error = self.centred(placed, self.targets[placed] - self.predictions[placed])
            error = error * NETWORK_LAMBDA + td_error / self.values.unit
            add_gradient(network, size, &self.activations[placed], error, &self.gradient)
        if (number + 1) % GAMES_A_BATCH == 0:
            self.adam_step(rate * NETWORK_RATE)

    cdef void adam_step(self, float rate) noexcept nogil:
        cdef float* weights = &self.values.network[0]
        cdef float* gradient = <float*>&self.gradient
        cdef float* first_moment = <float*>&self.first_moment
        cdef float* second_moment = <float*>&self.second_moment
        cdef float tiny = 1e-12    # keeps idle weights' averages from denormals, which are slow
        cdef size_t i
        for i in range(sizeof(Network) // sizeof(float)):
            first_moment[i] += <float>0.1 * (gradient[i] + tiny - first_moment[i])
            second_moment[i] += <float>0.002 * (gradient[i] * gradient[i] + tiny - second_moment[i])
            weights[i] += rate * first_moment[i] / (sqrtf(second_moment[i]) + <float>0.01)
            gradient[i] = 0
