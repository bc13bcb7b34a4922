# An opponent to train against, which has a grid of its own and answers back.
#
# The learner plays for its own score less `learner_spite` times this one's. So each letter is
# worth what it gains the learner, less that multiple of what it gains here, and a grid's learned
# value counts the harm that it leaves room to do.

cimport cython
from libc.string cimport memset

from wordsworth._core cimport MAX_CELLS, MAX_LETTERS, read_chances
from wordsworth.kernels.rng cimport letter_at, random_unit
# From board.pxi: add_by_letter, list_options, make_move, phased_sum, set_up_empty, sum_of_lines
# From policies.pxi: add_call_chances, likely_cell

cdef float BASELINE_RATE = 0.03


@cython.final
cdef class Opponent:
    """Makes the CHANCE calls of a game for two, one move deep on its line values.

    By turn it has a temperature, a spite (the weight of the learner's score against its own), and
    a share of calls that go by `chances` instead. It sees the learner's grid, unless it is given
    `learner_values`, by which it supposes that grid to be laid out. Those also make the learner's
    first `guided_moves`, so that it learns more than its own openings. The learner may
    call its `forsworn` letters, but is charged all that they gain it. For one thread at a time.
    """

    cdef LineValues values, learner_values
    cdef float learner_spite
    cdef int guided_moves
    cdef float[MAX_CELLS] temperatures, spites, chance_shares
    cdef float[MAX_LETTERS] chances
    cdef uint64_t forsworn    # a bit for each letter
    cdef Board board, supposed_board
    cdef Options options, supposed_options
    cdef float[MAX_LETTERS] call_chances    # at this turn
    cdef float[MAX_LETTERS] costs      # to the learner, of what each letter gains here
    cdef float[2][MAX_CELLS] baselines    # the learner's mean errors: by whether it calls, and turn

    def __init__(
        self, LineValues values not None, *, float learner_spite, temperatures, spites,
        chance_shares, chances, forsworn=(), LineValues learner_values=None, int guided_moves=0
    ):
        cdef int area = values.size * values.size
        if not len(temperatures) == len(spites) == len(chance_shares) == area:
            raise ValueError("an opponent needs a temperature, and a way to call, at each turn")
        if min(temperatures) <= 0:
            raise ValueError("a temperature must be above zero")
        self.values, self.learner_values, self.learner_spite = values, learner_values, learner_spite
        self.guided_moves = 0 if learner_values is None else guided_moves
        for turn in range(area):
            self.temperatures[turn] = temperatures[turn]
            self.spites[turn], self.chance_shares[turn] = spites[turn], chance_shares[turn]
        read_chances(chances, values.letters, self.chances)
        self.forsworn = sum([1 << letter for letter in set(forsworn)])

    cdef check(self, Turns turns):
        turns.check(self.values)
        if self.learner_values is not None:
            turns.check(self.learner_values)
        if turns.follow_row:
            raise ValueError("an opponent cannot play under follow_row")

    cdef void begin(self) noexcept nogil:
        set_up_empty(self.values, &self.board)
        if self.learner_values is not None:
            set_up_empty(self.learner_values, &self.supposed_board)

    cdef float final_cost(self) noexcept nogil:
        """To the learner, of its score."""
        return self.learner_spite * sum_of_lines(self.values, &self.board)

    cdef void consider(self, Turns turns, Options* learners) noexcept nogil:
        """Set this turn's `call_chances` and `costs`, and take those off the learner's options."""
        cdef int turn = self.board.placed, letters = self.values.letters, letter
        cdef bint calls = turns.callers[turn] != US, learner_next = turns.callers[turn + 1] == US
        cdef float now = phased_sum(self.values, &self.board, calls)
        cdef const float* target = learners.best
        list_options(self.values, &self.board, not learner_next, &self.options)
        if self.learner_values is not None:
            list_options(
                self.learner_values, &self.supposed_board, learner_next, &self.supposed_options
            )
            target = self.supposed_options.best
        if calls:
            for letter in range(letters):
                self.call_chances[letter] = self.chance_shares[turn] * self.chances[letter]
            add_call_chances(
                letters, self.options.best, target, self.spites[turn], self.temperatures[turn],
                1 - self.chance_shares[turn], self.call_chances,
            )
        for letter in range(letters):
            self.costs[letter] = self.learner_spite * (self.options.best[letter] - now)
        if not calls:
            self.charge_for_forsworn(learners.best)
        add_by_letter(self.values, learners, self.costs, -1)

    cdef void charge_for_forsworn(self, const float* gains) noexcept nogil:
        cdef float least = gains[0]
        cdef int letter
        for letter in range(self.values.letters):
            least = min(least, gains[letter])
        for letter in range(self.values.letters):
            if self.forsworn >> letter & 1:
                self.costs[letter] += gains[letter] - least

    cdef void answer(self, IndexedMove* move, bint learner_calls, uint64_t* rng) noexcept nogil:
        """Write the letter of the learner's move. If that is guided, first change it."""
        cdef bint guided = self.board.placed < self.guided_moves
        cdef int cell
        if guided and learner_calls:
            move.letter = self.likely_letter(&self.supposed_options, rng)
        self.make_likely_move(self.values, &self.board, &self.options, move.letter, rng)
        if self.learner_values is not None:
            cell = self.make_likely_move(
                self.learner_values, &self.supposed_board, &self.supposed_options, move.letter, rng
            )
            if guided:
                move.cell = cell

    cdef float centred_error(self, Turns turns, int turn, float error) noexcept nogil:
        """An error of the learner's, less what is usual at that turn against this opponent.

        The usual part changes no choice. But if it were learned, it would go only to the lines that
        were played, and the learner would cling to those, or flee from them to worse ones.
        """
        cdef float* baseline = &self.baselines[1 if turns.callers[turn] == US else 0][turn]
        error -= baseline[0]
        baseline[0] += BASELINE_RATE * error
        return error

    cdef int likely_letter(self, const Options* options, uint64_t* rng) noexcept nogil:
        cdef float[MAX_LETTERS] chances
        cdef float temperature = self.temperatures[self.board.placed]
        cdef int letters = self.values.letters
        memset(chances, 0, sizeof(chances))
        add_call_chances(letters, options.best, options.best, 0, temperature, 1, chances)
        return letter_at(chances, letters, random_unit(rng))

    cdef int make_likely_move(
        self, LineValues values, Board* board, const Options* options, int letter, uint64_t* rng
    ) noexcept nogil:
        cdef float temperature = self.temperatures[board.placed]
        cdef int cell = likely_cell(values, board, options, letter, ANY, temperature, rng)
        make_move(values, board, cell, letter)
        return cell
