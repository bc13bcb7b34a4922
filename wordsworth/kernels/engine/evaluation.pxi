# Running the network on a grid, and on the few moves that look best by their line values.

from wordsworth._core cimport NO_LETTER, Arena
# From board.pxi: NEVER, best_option, copy_around, copy_board, index_of_highest, list_options,
#     make_move, phased_sum, rank_moves, set_up, sum_of_lines
# From features.pxi: NetworkInput
# From network.pxi: Activations, forward_pass

cdef enum:
    SHORTLIST = 5    # moves that the network evaluates inside a search
    LOOKED_AT = 2    # ... and for each letter of a look ahead
cdef float SHORTLIST_WINDOW = 2.5    # in units below the best


cdef float evaluate_network(
    LineValues values, Turns turns, int player, Board* board, Activations* activations
) noexcept nogil:
    """A player's expected final score. Unless the grid is full, there must be a network."""
    cdef Options options
    if board.placed == turns.area:
        return sum_of_lines(values, board)
    cdef bint ours_next = turns.callers[board.placed] == player
    list_options(values, board, turns.callers[board.placed + 1] == player, &options)
    cdef NetworkInput given = NetworkInput(
        board, &options, &turns.chances[0], phased_sum(values, board, ours_next), ours_next
    )
    return forward_pass(values, &given, activations)


def evaluate_grids(
    LineValues values not None, Turns turns not None, const uint8_t[::1] cells, double[::1] out
):
    """Our expected final score from each of some grids, by the network if there is one."""
    cdef Arena arena = Arena()
    cdef Board* board = <Board*>arena.take(sizeof(Board))
    cdef Activations activations
    cdef Py_ssize_t i
    turns.check(values)
    if cells.shape[0] != out.shape[0] * turns.area:
        raise ValueError("there must be one value for each grid")
    for i in range(cells.shape[0]):
        if values.letters <= cells[i] != NO_LETTER:
            raise ValueError(f"there is no letter {cells[i]}")
    with nogil:
        for i in range(out.shape[0]):
            set_up(values, board, &cells[i * turns.area])
            if values.has_network or board.placed == turns.area:
                out[i] = evaluate_network(values, turns, US, board, &activations)
            else:
                out[i] = phased_sum(values, board, turns.callers[board.placed] == US)


cdef float correction(
    LineValues values, Turns turns, Board* board, IndexedMove move
) noexcept nogil:
    """What the network adds to the value of a move of ours. The board is left as it was."""
    cdef Board before
    cdef Activations activations
    copy_around(values, &before, board, move.cell)
    make_move(values, board, move.cell, move.letter)
    cdef float change = evaluate_network(values, turns, US, board, &activations)
    change -= phased_sum(values, board, turns.callers[board.placed] == US)
    copy_around(values, board, &before, move.cell)
    return change


cdef IndexedMove best_by_network(
    LineValues values, Turns turns, Board* board, const Options* options, int letter, int row
) noexcept nogil:
    """Our best move, for a letter or ANY."""
    cdef float[SHORTLIST] move_values
    cdef IndexedMove[SHORTLIST] moves
    cdef int count = shortlist(values, board, options, letter, row, move_values, moves), i
    if count == 1:
        return moves[0]
    for i in range(count):
        move_values[i] += correction(values, turns, board, moves[i])
    return moves[index_of_highest(move_values, count)]


cdef float look_ahead(
    LineValues values, Turns turns, Board* before, IndexedMove move
) noexcept nogil:
    """A move's value by the network, from after the next letter that is not ours.

    The mean is over all letters, so it has none of a rollout's noise.
    """
    cdef Board board
    cdef Options options
    cdef float total = 0
    cdef int letter
    copy_board(values, &board, before)
    while True:
        make_move(values, &board, move.cell, move.letter)
        if board.placed == turns.area:
            return sum_of_lines(values, &board)
        list_options(values, &board, turns.callers[board.placed + 1] == US, &options)
        if turns.callers[board.placed] != US:
            break
        move = best_by_network(values, turns, &board, &options, ANY, ANY)
    for letter in range(values.letters):
        total += turns.chances[letter] * value_with(values, turns, &board, &options, letter)
    return total


cdef inline float value_with(
    LineValues values, Turns turns, Board* board, const Options* options, int letter
) noexcept nogil:
    """The grid's value by the network, with a letter in its best cell."""
    cdef float[SHORTLIST] move_values
    cdef IndexedMove[SHORTLIST] moves
    cdef float best = NEVER
    cdef int count = shortlist(values, board, options, letter, ANY, move_values, moves), i
    for i in range(min(count, LOOKED_AT)):
        best = max(best, move_values[i] + correction(values, turns, board, moves[i]))
    return best


cdef inline int shortlist(
    LineValues values, Board* board, const Options* options, int letter, int row,
    float* move_values, IndexedMove* moves
) noexcept nogil:
    """The few best moves by line values. Returns how many there are."""
    cdef float best
    cdef int option
    if letter == ANY:
        best = options.best[index_of_highest(options.best, values.letters)]
    else:
        option = best_option(values, board, options, letter, row)
        best = options.values[option * values.stride + letter]
    cdef float least = best - SHORTLIST_WINDOW * values.unit
    return rank_moves(
        values, board, options, letter, row, least, SHORTLIST, move_values, moves, distinct=True
    )
