# What the network sees of a grid: how its next moves would change the sum of its line values.
#
# No feature names a letter, and all are in tenths of the top word score, so they suit any rules.
# Model files rely on their order and scales.

from wordsworth.kernels.simd cimport (
    Floats, count_bits, floats_add, floats_fill, floats_highest, floats_load, floats_max,
    floats_min, floats_mul, floats_sub, floats_total,
)
# From board.pxi: NEVER, copy_board, dot, greedy_move, list_options, make_move

cdef enum:
    CELL_FEATURES = 16
    LINE_FEATURES = 2
    GRID_FEATURES = 8
    DIVE_CALLS = 3
    DIVE_FEATURES = 4    # for each call

# A grid whose options have just been listed.
cdef struct NetworkInput:
    const Board* board
    const Options* options
    const float* chances    # of others' letters, padded with zeros
    float plain             # the sum of its line values
    bint ours_next


cdef inline Floats above(Floats values, Floats level) noexcept nogil:
    return floats_max(floats_sub(values, level), floats_fill(0))


cdef inline float describe_cell(
    LineValues values, const NetworkInput* given, int option, float* features
) noexcept nogil:
    """Returns the grid's value with our best letter there."""
    cdef const Board* board = given.board
    cdef int size = values.size, stride = values.stride, i
    cdef int row = given.options.cells[option] // size, column = given.options.cells[option] % size
    cdef int[2] lines = [row, size + column]
    cdef const float* after = given.options.values + option * stride
    cdef const float* in_row = board.children + (row * size + column) * stride
    cdef const float* in_column = board.children + ((size + column) * size + row) * stride
    cdef float scale = 1 / values.unit
    cdef Floats across, down
    cdef Floats[4] tops    # by letter: for the row, the column, both, and the whole grid
    for i in range(4):
        tops[i] = floats_fill(NEVER)
    for i in range(0, stride, 8):
        across, down = floats_load(in_row + i), floats_load(in_column + i)
        tops[0], tops[1] = floats_max(tops[0], across), floats_max(tops[1], down)
        tops[2] = floats_max(tops[2], floats_add(across, down))
        tops[3] = floats_max(tops[3], floats_load(after + i))
    cdef float[2] line_tops = [floats_highest(tops[0]), floats_highest(tops[1])]
    cdef float top = floats_highest(tops[3])

    features[0] = (top - given.plain) * scale * <float>0.3     # what our own letter would gain
    # How far the row and the column want different letters.
    features[7] = (line_tops[0] + line_tops[1] - floats_highest(tops[2])) * scale * <float>0.4

    cdef bint column_first = board.values[lines[0]] < board.values[lines[1]]    # the better line
    cdef float* of_line
    cdef int empty
    for i in range(2):
        of_line = features + 8 + 4 * (i ^ column_first)    # branch-free
        empty = count_bits(board.patterns[lines[i]])
        of_line[0] = board.values[lines[i]] * scale * <float>0.2 - 1
        of_line[1] = (line_tops[i] - board.values[lines[i]]) * scale * <float>0.3
        of_line[2] = 1 if empty == 1 else 0
        of_line[3] = empty * <float>0.4 - 1
    return top


cdef inline void describe_others_letters(
    LineValues values, const NetworkInput* given, int option, float top, float* features
) noexcept nogil:
    """The rest of a cell's features: how the letters that are not ours would suit it."""
    cdef int stride = values.stride, i
    cdef const float* after = given.options.values + option * stride
    cdef float unit = values.unit, scale = 1 / unit
    cdef Floats[6] sums
    cdef Floats value, chance, at_home
    cdef Floats nearly = floats_fill(top - 1.5 * unit), bearable = floats_fill(top - 4 * unit)
    cdef Floats harmless = floats_fill(given.plain - unit), good = floats_fill(top - 2 * unit)
    for i in range(6):
        sums[i] = floats_fill(0)
    for i in range(0, stride, 8):
        value, chance = floats_load(after + i), floats_load(given.chances + i)
        at_home = floats_sub(floats_load(given.options.best + i), floats_fill(1.5 * unit))
        sums[0] = floats_add(sums[0], floats_mul(chance, floats_sub(floats_fill(top), value)))
        sums[1] = floats_add(sums[1], floats_mul(chance, above(value, nearly)))
        sums[2] = floats_add(sums[2], floats_mul(chance, above(value, bearable)))
        sums[3] = floats_add(sums[3], floats_mul(chance, above(value, at_home)))
        sums[4] = floats_add(sums[4], floats_mul(chance, above(value, harmless)))
        sums[5] = floats_add(sums[5], above(value, good))

    features[1] = floats_total(sums[0]) * scale * <float>0.2   # how much less another's would
    features[2] = floats_total(sums[1]) * scale                # how often that is nearly as good
    features[3] = floats_total(sums[2]) * scale * <float>0.5   # ... or at least no disaster
    features[4] = floats_total(sums[3]) * scale                # how often this cell is its home
    features[5] = floats_total(sums[4]) * scale                # how often it does no harm here
    features[6] = floats_total(sums[5]) * scale * <float>0.03  # how many letters are good


cdef inline void describe_line(
    LineValues values, const Board* board, int line, float* features
) noexcept nogil:
    features[0] = board.values[line] / (5 * values.unit) - 1
    features[1] = values.ceiling(board.states[line]) / (5 * values.unit) - 1


cdef inline float describe_grid(
    LineValues values, const NetworkInput* given, float* features
) noexcept nogil:
    """Returns the grid's value by looking one move ahead."""
    cdef const Options* options = given.options
    cdef float scale = 1 / values.unit, typical = 0, second_typical = 0
    cdef float top = NEVER, second_top = NEVER
    cdef Floats first, second, value, chance, plain = floats_fill(given.plain)
    cdef int i, option
    for i in range(0, values.stride, 8):
        # What each letter gains in its best cell, and in its second best.
        first, second = floats_fill(NEVER), floats_fill(given.plain - 20 * values.unit)
        for option in range(options.count):
            value = floats_load(options.values + option * values.stride + i)
            second, first = floats_max(second, floats_min(first, value)), floats_max(first, value)
        first, second = floats_sub(first, plain), floats_sub(second, plain)
        chance = floats_load(given.chances + i)
        typical += floats_total(floats_mul(chance, first))
        second_typical += floats_total(floats_mul(chance, second))
        top, second_top = max(top, floats_highest(first)), max(second_top, floats_highest(second))
    cdef float ahead = top if given.ours_next else typical
    features[0], features[1] = top * scale * <float>0.5, typical * scale * <float>0.5
    features[2], features[3] = second_top * scale * <float>0.2, second_typical * scale * <float>0.2
    features[4] = ahead * scale
    features[5] = given.plain * scale / (2 * values.size) - 7
    features[6] = dot(given.chances, given.chances, values.stride)    # 1 for a caller of one letter
    features[7] = 1 if given.ours_next else 0
    return given.plain + ahead


cdef inline float describe_call(
    LineValues values, const Options* options, const float* chances, float before, float* features
) noexcept nogil:
    """Returns the value after our best call."""
    cdef float unit = values.unit, scale = 1 / unit, top = NEVER
    cdef Floats best, chance
    cdef Floats[2] sums
    cdef int i
    for i in range(0, values.stride, 8):
        top = max(top, floats_highest(floats_load(options.best + i)))
    cdef Floats nearly = floats_fill(top - 1.5 * unit), bearable = floats_fill(top - 4 * unit)
    sums[0] = sums[1] = floats_fill(0)
    for i in range(0, values.stride, 8):
        best, chance = floats_load(options.best + i), floats_load(chances + i)
        sums[0] = floats_add(sums[0], floats_mul(chance, above(best, nearly)))
        sums[1] = floats_add(sums[1], floats_mul(chance, above(best, bearable)))
    # What the call gains, and how much less another's letter would, as for a cell.
    features[0] = (top - before) * scale * <float>0.5 - <float>0.5
    features[1] = (top - dot(chances, options.best, values.stride)) * scale * <float>0.5 - 1
    features[2] = floats_total(sums[0]) * scale
    features[3] = floats_total(sums[1]) * scale * <float>0.5 - 1
    return top


cdef inline void describe_dive(
    LineValues values, const NetworkInput* given, float* features
) noexcept nogil:
    """How the grid would fare if the next few calls were all ours, and we made the best.

    That shows whether the words that the lines hope for fit together, and which of the others'
    letters they would leave room for. Calls that the grid has no room for are left at zero.
    """
    cdef Board board
    cdef Options later
    cdef const Options* options = given.options
    cdef IndexedMove move
    cdef float value = given.plain
    cdef int calls = min(<int>DIVE_CALLS, options.count), call
    copy_board(values, &board, <Board*>given.board)
    for call in range(calls):
        if call:
            move = greedy_move(values, &board, options, ANY, ANY)
            make_move(values, &board, move.cell, move.letter)
            list_options(values, &board, False, &later)
            options = &later
        value = describe_call(values, options, given.chances, value, features)
        features += DIVE_FEATURES
