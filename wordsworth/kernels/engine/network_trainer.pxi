# Training the network from play, by TD(λ) and Adam. The line values stay as they are.

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport uint64_t
from libc.string cimport memset

from wordsworth._core cimport MAX_CELLS, StopFlag
from wordsworth.kernels.rng cimport letter_at, random_below, random_unit, stream

cdef enum:
    GAMES_A_BATCH = 8
cdef float NETWORK_LAMBDA = 0.6
cdef float NETWORK_RATE = 0.002
cdef float EXPLORATION_CHANCE = 0.15    # of choosing with noise on each move's value
cdef float EXPLORATION_NOISE = 2        # in units
cdef float RANDOM_CELL_CHANCE = 0.1     # in the opening, at the full rate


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
cdef class NetworkTrainer:
    """Changes the network of the values that it is given. Games are as for a TableTrainer."""

    cdef LineValues values
    cdef list rotation
    cdef Board board
    cdef Options options
    cdef Activations[MAX_CELLS + 1] activations    # these three by letters placed
    cdef float[MAX_CELLS + 1] predictions
    cdef float[MAX_CELLS + 1] targets
    cdef Network gradient, first_moment, second_moment

    def __init__(self, LineValues values not None, rotation, opponents=()):
        if not values.has_network:
            raise ValueError("the values have no network")
        self.values, self.rotation = values, checked_rotation(values, rotation, opponents)
        for i in range(network_size()):
            (<float*>&self.second_moment)[i] = 100    # so that the first steps are small

    def train(self, numbers, uint64_t seed, float rate, StopFlag stop=None):
        """Play a game for each number, and return their mean result. A rate of 0 only measures."""
        cdef double total = 0
        cdef uint64_t rng, number
        cdef Turns turns
        cdef Opponent opponent
        for number in numbers:
            if stop is not None and stop.raised:
                break
            turns, opponent = self.rotation[number % len(self.rotation)]
            rng = stream(seed, number)
            with nogil:
                begin_game(self.values, &self.board, opponent)
                while self.board.placed < turns.area:
                    self.take_turn(turns, opponent, rate, &rng)
                total += game_result(self.values, &self.board, opponent)
                if rate:
                    self.add_game_gradient(turns, opponent)
                    if (number + 1) % GAMES_A_BATCH == 0:
                        self.adam_step(rate * NETWORK_RATE)
        return total / max(len(numbers), 1)

    cdef void take_turn(
        self, Turns turns, Opponent opponent, float rate, uint64_t* rng
    ) noexcept nogil:
        cdef Board* board = &self.board
        cdef Options* options = &self.options
        cdef int turn = board.placed, letters = self.values.letters, letter = ANY, row = ANY, i
        cdef float[SHORTLIST] move_values
        cdef IndexedMove[SHORTLIST] moves
        cdef const float* chances = turns.chances
        cdef float luck = 0
        list_options(self.values, board, turns.callers[turn + 1] == US, options)
        if opponent is not None:
            opponent.consider(turns, options)
            chances = opponent.call_chances
        if turns.callers[turn] != US:
            letter = letter_at(chances, letters, random_unit(rng))
            row = turns.chance_row(self.values.size, options, rng)
            luck = options.best[letter] - weighted_sum(chances, options.best, letters)
        cdef int count = shortlist(self.values, board, options, letter, row, move_values, moves)
        for i in range(count):
            move_values[i] += correction(self.values, turns, board, moves[i])
        self.targets[turn] = move_values[index_of_highest(move_values, count)] - luck

        if rate and random_unit(rng) < EXPLORATION_CHANCE:
            for i in range(count):
                move_values[i] += EXPLORATION_NOISE * self.values.unit * random_unit(rng)
        cdef IndexedMove move = moves[index_of_highest(move_values, count)]
        if turn < OPENING and row == ANY and random_unit(rng) < RANDOM_CELL_CHANCE * rate:
            move.cell = options.cells[random_below(rng, options.count)]
        if opponent is not None:
            opponent.answer(&move, turns.callers[turn] == US, rng)
        make_move(self.values, board, move.cell, move.letter)
        self.predictions[turn + 1] = evaluate_network(
            self.values, turns, US, board, &self.activations[turn + 1]
        )

    cdef void add_game_gradient(self, Turns turns, Opponent opponent) noexcept nogil:
        cdef const Network* network = <const Network*>&self.values.network[0]
        cdef float error = 0, td_error
        cdef int size = self.values.size, placed
        for placed in range(turns.area - 1, 0, -1):
            td_error = self.targets[placed] - self.predictions[placed]
            if opponent is not None:
                td_error = opponent.centred_error(turns, placed, td_error)
            error = error * NETWORK_LAMBDA + td_error / self.values.unit
            add_gradient(network, size, &self.activations[placed], error, &self.gradient)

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
