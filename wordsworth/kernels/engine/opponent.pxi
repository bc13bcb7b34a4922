# An opponent to train against, which has a grid of its own and answers back.
#
# The learner plays for its own score less `stake` times this one's. So each letter is worth what
# it gains the learner, less `stake` times what it gains here, and a grid's learned value counts
# the harm that it leaves room to do.

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memset

from wordsworth._core cimport MAX_CELLS, MAX_LETTERS, read_chances
from wordsworth.kernels.rng cimport letter_at, random_unit

cdef float DRIFT_RATE = 0.03


@cython.final
cdef class Opponent:
    """Makes the CHANCE calls of a game for two, one move deep on its line values.

    By turn it has a tolerance, a spite (the weight of the learner's score against its own), and a
    chance of calling by `dice` instead. It sees the learner's grid, unless it is given a `guess`:
    the values by which it supposes that grid to be laid out. Those also make the learner's first
    `led` moves, so that it learns more than its own openings. For one thread at a time.
    """

    cdef LineValues values, guess
    cdef float stake
    cdef int led
    cdef float[MAX_CELLS] tolerances, spites, dice_shares
    cdef float[MAX_LETTERS] dice
    cdef Board board, guessed_board
    cdef Options options, guessed_options
    cdef float[MAX_LETTERS] chances    # of its call at this turn
    cdef float[MAX_LETTERS] costs      # to the learner, of what each letter gains here
    cdef float[2][MAX_CELLS] drifts    # the learner's mean errors: by whether it calls, and turn

    def __init__(
        self, LineValues values not None, *, float stake, tolerances, spites, dice_shares,
        dice, LineValues guess=None, int led=0
    ):
        cdef int area = values.size * values.size
        if not len(tolerances) == len(spites) == len(dice_shares) == area or min(tolerances) <= 0:
            raise ValueError("an opponent needs a tolerance, and a way to call, at each turn")
        self.values, self.guess, self.stake = values, guess, stake
        self.led = 0 if guess is None else led
        for turn in range(area):
            self.tolerances[turn] = tolerances[turn]
            self.spites[turn], self.dice_shares[turn] = spites[turn], dice_shares[turn]
        read_chances(dice, values.letters, self.dice)

    cdef check(self, Turns turns):
        turns.check(self.values)
        if self.guess is not None:
            turns.check(self.guess)
        if turns.follow_row:
            raise ValueError("an opponent cannot play under follow_row")

    cdef void consider(self, Turns turns, Options* learners) noexcept nogil:
        """Set `chances` and `costs` for this turn, and take the costs off the learner's options."""
        cdef int turn = self.board.placed, letters = self.values.letters, letter
        cdef bint calls = turns.callers[turn] != US, learner_next = turns.callers[turn + 1] == US
        cdef float now = phased_sum(self.values, &self.board, calls)
        cdef const float* target = learners.best
        list_options(self.values, &self.board, not learner_next, &self.options)
        if self.guess is not None:
            list_options(self.guess, &self.guessed_board, learner_next, &self.guessed_options)
            target = self.guessed_options.best
        if calls:
            for letter in range(letters):
                self.chances[letter] = self.dice_shares[turn] * self.dice[letter]
            add_call_chances(
                letters, self.options.best, target, self.spites[turn], self.tolerances[turn],
                1 - self.dice_shares[turn], self.chances,
            )
        for letter in range(letters):
            self.costs[letter] = self.stake * (self.options.best[letter] - now)
        add_by_letter(self.values, learners, self.costs, -1)

    cdef void answer(self, IndexedMove* move, bint learner_calls, uint64_t* rng) noexcept nogil:
        """Write the letter of the learner's move. While the guess leads, first change the move."""
        cdef bint leading = self.board.placed < self.led
        cdef int cell
        if leading and learner_calls:
            move.letter = self.likely_letter(&self.guessed_options, rng)
        self.place(self.values, &self.board, &self.options, move.letter, rng)
        if self.guess is not None:
            cell = self.place(
                self.guess, &self.guessed_board, &self.guessed_options, move.letter, rng
            )
            if leading:
                move.cell = cell

    cdef float surprise(self, Turns turns, int turn, float error) noexcept nogil:
        """An error of the learner's, less what is usual at that turn against this opponent.

        The usual part changes no choice. But if it were learned, it would go only to the lines that
        were played, and the learner would cling to those, or flee from them to worse ones.
        """
        cdef float* drift = &self.drifts[1 if turns.callers[turn] == US else 0][turn]
        error -= drift[0]
        drift[0] += DRIFT_RATE * error
        return error

    cdef int likely_letter(self, const Options* options, uint64_t* rng) noexcept nogil:
        cdef float[MAX_LETTERS] chances
        cdef float tolerance = self.tolerances[self.board.placed]
        cdef int letters = self.values.letters
        memset(chances, 0, sizeof(chances))
        add_call_chances(letters, options.best, options.best, 0, tolerance, 1, chances)
        return letter_at(chances, letters, random_unit(rng))

    cdef int place(
        self, LineValues values, Board* board, const Options* options, int letter, uint64_t* rng
    ) noexcept nogil:
        cdef float tolerance = self.tolerances[board.placed]
        cdef int cell = likely_cell(values, board, options, letter, ANY, tolerance, rng)
        make_move(values, board, cell, letter)
        return cell


cdef void begin_game(LineValues values, Board* board, Opponent opponent) noexcept nogil:
    set_up_empty(values, board)
    if opponent is not None:
        set_up_empty(opponent.values, &opponent.board)
        if opponent.guess is not None:
            set_up_empty(opponent.guess, &opponent.guessed_board)


cdef float game_result(LineValues values, const Board* board, Opponent opponent) noexcept nogil:
    cdef float result = sum_of_lines(values, board)
    if opponent is not None:
        result -= opponent.stake * sum_of_lines(opponent.values, &opponent.board)
    return result


cdef list checked_rotation(LineValues values, rotation, opponents):
    """The (Turns, Opponent) that a trainer's games take in turn. Dice have None for an Opponent."""
    cdef Turns turns
    cdef Opponent opponent
    paired = list(zip(rotation, opponents or [None] * len(rotation), strict=True))
    for turns, opponent in paired:
        turns.check(values)
        if opponent is not None:
            opponent.check(turns)
    return paired
