# Rollouts: playing a position out greedily, many times, to compare moves.
#
# Two things cut the noise. Every move is tried on the same letters. And each rollout's luck, the
# amount by which its letters were better than average by the line values, is taken off its score
# (a control variate). With a network, a rollout stops after a few turns and the network values it.

cimport cython
from cpython.time cimport monotonic
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from wordsworth._core cimport MAX_LETTERS, MAX_SIZE, Arena
from wordsworth.kernels.rng cimport letter_at, random_below, random_unit, stream

cdef double FIXED_POINT = 65536    # totals are integers, so that their order cannot matter
cdef int HORIZON = 5                # turns after the first move


@cython.final
cdef class Rollouts(Position):
    """Plays for our score, less `spite` times the mean of any tracked opponents' scores."""

    cdef int players
    cdef float spite, tolerance
    cdef list particles
    cdef (const uint8_t*)[MAX_PLAYERS] particle_grids
    cdef int[MAX_PLAYERS] particle_counts
    cdef float[MAX_PLAYERS] trust
    cdef Arena arena
    cdef Board* starts      # by player, for the rollouts on one set of letters
    cdef Board* boards
    cdef Options* options
    cdef float first_point  # from 0 to 1, for the first letter that we do not call

    def __init__(self, values, turns, grid, opponents=(), float spite=0, float tolerance=1):
        """An opponent is its particles, and the share of its calls that they should predict."""
        Position.__init__(self, values, turns, grid)
        self.players, self.tolerance = 1 + len(opponents), tolerance
        if not self.turns.last_caller < self.players <= MAX_PLAYERS:
            raise ValueError("every caller needs a grid")
        self.spite = spite / max(len(opponents), 1)
        self.particles = [particles for particles, _ in opponents]
        for player, (particles, trust) in enumerate(opponents, 1):
            count = count_particles(self.values, particles, self.board.placed)
            self.particle_counts[player] = count
            self.particle_grids[player], self.trust[player] = <bytes>particles, trust
        self.arena = Arena()
        self.starts = <Board*>self.arena.take(self.players * sizeof(Board))
        self.boards = <Board*>self.arena.take(self.players * sizeof(Board))
        self.options = <Options*>self.arena.take(self.players * sizeof(Options))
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
            end = min(end, self.board.placed + 1 + HORIZON)
        if count > MAX_MOVES or not ANY <= row < self.values.size:
            raise ValueError("there are too many moves, or no such row")
        for i in range(count):
            self.read_move(moves[i], &tried[i])
            totals[i] = 0
        with nogil:
            while number < stop and (done == 0 or monotonic() < deadline):
                rng = stream(seed, number)
                self.draw_opponents(&rng)
                # Steps of the golden ratio spread the first letters more evenly than dice would.
                self.first_point = (seed + number * <uint64_t>0x9E3779B97F4A7C15 >> 40) / 16777216.0
                for i in range(count):
                    totals[i] += <int64_t>(FIXED_POINT * self.roll_out(tried[i], row, rng, end))
                number += step
                done += 1
        return [totals[i] / FIXED_POINT for i in range(count)], done

    def final_grid(self, move, uint64_t seed):
        """Our grid at the end of one rollout."""
        cdef IndexedMove first
        self.read_move(move, &first)
        self.draw_opponents(&seed)
        self.first_point = random_unit(&seed)
        self.roll_out(first, ANY, seed, self.turns.area)
        return (<char*>self.boards[US].cells)[:self.turns.area]

    cdef void draw_opponents(self, uint64_t* rng) noexcept nogil:
        cdef int player, particle
        for player in range(1, self.players):
            particle = random_below(rng, self.particle_counts[player])
            self.set_up_particle(player, particle)

    cdef void set_up_particle(self, int player, int particle) noexcept nogil:
        cdef Board* board = &self.starts[player]
        set_up(self.values, board, self.particle_grids[player] + particle * self.turns.area)

    cdef inline void list_for(self, int player, Board* board) noexcept nogil:
        cdef bint calls_next = self.turns.callers[board.placed + 1] == player
        list_options(self.values, board, calls_next, &self.options[player])

    cdef void adjust_root(self, Options* options) noexcept:
        """Take off what each of our calls is by_letter to the opponents, over all the particles."""
        cdef float[MAX_SIZE][MAX_LETTERS] gains    # by our row, which matters under follow_row
        cdef LineValues values = self.values
        cdef const Options* theirs
        cdef Board* board
        cdef int player, particle, row, letter, i
        cdef int rows = values.size if self.turns.follow_row else 1
        cdef float value
        memset(gains, 0, sizeof(gains))
        for player in range(1, self.players):
            board, theirs = &self.starts[player], &self.options[player]
            for particle in range(self.particle_counts[player]):
                self.set_up_particle(player, particle)
                self.list_for(player, board)
                for row in range(rows):
                    for letter in range(values.letters):
                        value = theirs.best[letter]
                        if rows > 1:
                            i = best_option(values, board, theirs, letter, row)
                            value = theirs.values[i * values.stride + letter]
                        gains[row][letter] += value / self.particle_counts[player]
        for i in range(options.count):
            row = options.cells[i] // values.size % rows
            for letter in range(values.letters):
                options.values[i * values.stride + letter] -= self.spite * gains[row][letter]

    cdef float roll_out(self, IndexedMove first, int row, uint64_t seed, int end) noexcept nogil:
        cdef int player, turn, caller
        cdef float luck = 0, point = self.first_point
        cdef uint64_t rng
        for player in range(self.players):
            copy_board(self.values, &self.boards[player], &self.starts[player])
            if player != US:
                self.list_for(player, &self.boards[player])
        if self.turns.follow_row and self.turns.callers[self.board.placed] == US:
            row = first.cell // self.values.size
        make_move(self.values, &self.boards[US], first.cell, first.letter)
        self.everyone_places(first.letter, row, US)
        for turn in range(self.board.placed + 1, end):
            caller, rng = self.turns.callers[turn], stream(seed, turn)
            for player in range(self.players):
                self.list_for(player, &self.boards[player])
            if caller == US:
                self.we_call()
            else:
                luck += self.another_calls(caller, point, &rng)
                point = random_unit(&rng)

        cdef float result = self.leaf_value(US) - luck
        for player in range(1, self.players):
            result -= self.spite * self.leaf_value(player)
        return result

    cdef inline float leaf_value(self, int player) noexcept nogil:
        cdef Activations activations
        return evaluate_network(self.values, self.turns, player, &self.boards[player], &activations)

    cdef inline void we_call(self) noexcept nogil:
        cdef Options* options = &self.options[US]
        cdef int stride = self.values.stride, player, i
        for player in range(1, self.players):
            add_to(options.best, self.options[player].best, stride, -self.spite)
            for i in range(options.count):
                add_to(options.values + i * stride, self.options[player].best, stride, -self.spite)
        cdef IndexedMove move = self.make_best_move(US, ANY, ANY)
        self.everyone_places(move.letter, self.row_of(move), US)

    cdef inline float another_calls(self, int caller, float point, uint64_t* rng) noexcept nogil:
        """Returns the luck of the letter."""
        cdef int letters = self.values.letters, player, letter, row
        cdef float[MAX_LETTERS] mixed
        cdef const float* chances = self.turns.chances
        cdef const float* by_letter
        cdef float luck = 0
        if caller != CHANCE:
            call_chances(&self.options[caller], letters, self.tolerance, mixed)
            for letter in range(letters):
                mixed[letter] += (1 - self.trust[caller]) * (chances[letter] - mixed[letter])
            chances = mixed
        letter = letter_at(chances, letters, point)
        for player in range(self.players):
            by_letter = self.options[player].best
            luck += (1 if player == US else -self.spite) * (
                by_letter[letter] - weighted_sum(chances, by_letter, letters)
            )
        if caller == CHANCE:
            row = self.turns.chance_row(self.values.size, &self.options[US], rng)
        else:
            row = self.row_of(self.make_best_move(caller, letter, ANY))
        self.everyone_places(letter, row, caller)
        return luck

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
            move.letter = letter
            if letter == ANY:
                move.letter = index_of_highest(options.best, self.values.letters)
            move.cell = options.cells[best_option(self.values, board, options, move.letter, row)]
        make_move(self.values, board, move.cell, move.letter)
        return move
