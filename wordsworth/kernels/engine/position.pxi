# What every search starts from: who calls when, and our grid at one turn.

cimport cython
from libc.string cimport memset

from wordsworth._core cimport MAX_CELLS, MAX_LETTERS, NO_LETTER, checked_cells, read_chances
from wordsworth.kernels.rng cimport random_below
# From board.pxi: NEVER, add_by_letter, is_legal, list_options, option_of, rank_moves, set_up
# From network.pxi: Activations, add_gradient, as_network
# From evaluation.pxi: correction, evaluate_network, look_ahead
# From policies.pxi: CallMixture

cdef float ROOT_WINDOW = 3.5    # in units; wider than inside a search, as this is the move played


@cython.final
cdef class Turns:
    """Who calls at each turn, and how often a CHANCE caller says each letter.

    With `follow_row`, every call binds the others to a row.
    """

    def __init__(self, callers, chances, *, bint follow_row):
        if len(callers) > MAX_CELLS or len(chances) > MAX_LETTERS or min(callers) < CHANCE:
            raise ValueError("these are not the turns of a game")
        self.area, self.letters, self.last_caller = len(callers), len(chances), max(callers)
        for turn, caller in enumerate([*callers, CHANCE]):
            self.callers[turn] = caller
        read_chances(chances, self.letters, self.chances)
        self.follow_row = follow_row

    cdef check(self, LineValues values):
        if self.area != values.size * values.size or self.letters != values.letters:
            raise ValueError("the turns are for another game")

    cdef inline int chance_row(self, int size, const Options* ours, uint64_t* rng) noexcept nogil:
        if self.follow_row:
            return ours.cells[random_below(rng, ours.count)] // size
        return ANY


cdef class Position:
    """Our grid at one turn, with one thread's line values. The searches extend it."""

    def __init__(self, LineValues values not None, Turns turns not None, bytes grid):
        turns.check(values)
        self.values, self.turns = values, turns
        set_up(values, &self.board, checked_cells(grid, values.size, values.letters))
        if self.board.placed == turns.area:
            raise ValueError("the grid is full")

    @property
    def has_network(self):
        return self.values.has_network

    cdef inline void list_ours(self, Board* board, Options* options) noexcept nogil:
        list_options(self.values, board, self.turns.callers[board.placed + 1] == US, options)

    cdef read_move(self, move, IndexedMove* checked):
        checked.cell, checked.letter = move
        if not (0 <= checked.cell < self.turns.area and 0 <= checked.letter < self.values.letters):
            raise ValueError(f"there is no move {move}")
        if self.board.cells[checked.cell] != NO_LETTER:
            raise ValueError(f"the cell of {move} is taken")

    cdef float value_after(self, const Options* options, int option, int letter) noexcept nogil:
        cdef IndexedMove move = IndexedMove(options.cells[option], letter)
        cdef float value = options.values[option * self.values.stride + letter]
        if self.values.has_network:
            value += correction(self.values, self.turns, &self.board, move)
        return value

    cdef adjust_root(self, Options* options):
        pass

    def ranked_moves(self, int letter, int row, int most, *, bint distinct=True, bonus=None):
        """The best (value, cell, letter) one move deep; the letter and the row may be ANY.

        `bonus` adds to the values, by letter.
        """
        cdef float[MAX_LETTERS] by_letter
        cdef Options options
        cdef float[MAX_MOVES] values
        cdef IndexedMove[MAX_MOVES] moves
        if not (ANY <= letter < self.values.letters and ANY <= row < self.values.size and most > 0):
            raise ValueError("there is no such letter or row")
        self.list_ours(&self.board, &options)
        if letter == ANY:
            self.adjust_root(&options)
        if bonus is not None:
            memset(by_letter, 0, sizeof(by_letter))
            read_chances(bonus, self.values.letters, by_letter)
            add_by_letter(self.values, &options, by_letter, 1)
        cdef int count = rank_moves(
            self.values, &self.board, &options, letter, row, NEVER, most, values, moves, distinct
        )
        return [(values[i], moves[i].cell, moves[i].letter) for i in range(count)]

    def call_chance(self, CallMixture call_mixture not None, int letter):
        """How likely a player with this grid, and nobody to spite, is to call a letter."""
        cdef float[MAX_LETTERS] chances, no_target
        cdef Options options
        call_mixture.check(self.values)
        if not 0 <= letter < self.values.letters:
            raise ValueError("there is no such letter")
        memset(no_target, 0, sizeof(no_target))
        self.list_ours(&self.board, &options)
        call_mixture.predict(options.best, no_target, chances)
        return chances[letter]

    def evaluate(self, moves):
        """Our grid's value after each (cell, letter), by the network if there is one."""
        cdef Options options
        cdef IndexedMove move
        self.list_ours(&self.board, &options)
        found = []
        for each in moves:
            self.read_move(each, &move)
            found.append(self.value_after(&options, option_of(&options, move.cell), move.letter))
        return found

    def look_ahead(self, moves):
        """What `evaluate` gives, but from after the next letter that is not ours, in any row."""
        cdef IndexedMove move
        cdef float value
        if not self.values.has_network:
            raise ValueError("the values have no network")
        found = []
        for each in moves:
            self.read_move(each, &move)
            with nogil:
                value = look_ahead(self.values, self.turns, &self.board, move)
            found.append(value)
        return found

    def evaluated_moves(self, int letter, int row, int most, *, bonus=None):
        """The values of the `ranked_moves`, by (cell, letter), with the network's corrections.

        Moves that are too far behind for a correction to save them are left out.
        """
        cdef IndexedMove move
        cdef float value
        ranked = self.ranked_moves(letter, row, most, bonus=bonus)
        if not self.values.has_network:
            return {(cell, called): worth for worth, cell, called in ranked}
        cdef float least = ranked[0][0] - ROOT_WINDOW * self.values.unit
        found = {}
        for value, move.cell, move.letter in ranked:
            if value >= least:
                value += correction(self.values, self.turns, &self.board, move)
                found[move.cell, move.letter] = value
        return found

    def evaluate_all(self, int letter, int row, double[:, ::1] out):
        """`evaluate` every legal move, into out[letter, cell]. The letter and row may be ANY."""
        cdef LineValues values = self.values
        cdef Options options
        cdef int last = values.letters if letter == ANY else letter + 1, option, each
        if not (ANY <= letter < values.letters and ANY <= row < values.size):
            raise ValueError("there is no such letter or row")
        if (out.shape[0], out.shape[1]) != (values.letters, self.turns.area):
            raise ValueError("there must be a value for each letter and cell")
        with nogil:
            self.list_ours(&self.board, &options)
            for option in range(options.count):
                if not is_legal(values, &self.board, options.cells[option], row):
                    continue
                for each in range(max(letter, 0), last):
                    out[each, options.cells[option]] = self.value_after(&options, option, each)

    def network_gradient(self, float[::1] gradient):
        """Return the network's value of our grid, and add its derivatives to `gradient`.

        Training does not call this. It lets a test check the backpropagation that training uses.
        """
        cdef LineValues values = self.values
        cdef Activations activations
        if not values.has_network:
            raise ValueError("the values have no network")
        cdef float value = evaluate_network(values, self.turns, US, &self.board, &activations)
        add_gradient(
            as_network(values.network), values.size, &activations, values.unit, as_network(gradient)
        )
        return value
