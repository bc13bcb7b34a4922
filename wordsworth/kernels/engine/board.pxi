# A grid as the searches hold it, and the value of every move from it.

from libc.string cimport memcpy, memmove, memset

from wordsworth._core cimport MAX_CELLS, MAX_LINES, NO_LETTER
from wordsworth.kernels.simd cimport (
    Floats, floats_add, floats_fill, floats_load, floats_max, floats_mul, floats_store,
    floats_total, lowest_bit,
)

cdef float NEVER = -1e30


cdef inline int stage_of(int placed, bint ours_next) noexcept nogil:
    return 2 * placed + (1 if ours_next else 0)


cdef inline int index_of_line(int size, int line) noexcept nogil:
    return line if line < size else line - size


cdef inline float* children_of(LineValues values, Board* board, int line) noexcept nogil:
    return board.children + line * values.size * values.stride


cdef inline void copy_board(LineValues values, Board* to, Board* board) noexcept nogil:
    cdef const float* end_of_used = children_of(values, board, 2 * values.size)
    memcpy(to, board, <char*>end_of_used - <char*>board)


cdef inline void copy_around(LineValues values, Board* to, Board* board, int cell) noexcept nogil:
    """Copy only what a move in this cell changes."""
    cdef int row = cell // values.size, down = values.size + cell % values.size
    cdef size_t line_size = values.size * values.stride * sizeof(float)
    memcpy(to, board, <char*>board.children - <char*>board)
    memcpy(children_of(values, to, row), children_of(values, board, row), line_size)
    memcpy(children_of(values, to, down), children_of(values, board, down), line_size)


cdef inline void load_line(LineValues values, Board* board, int line) noexcept nogil:
    cdef int index = index_of_line(values.size, line)
    board.values[line] = values.value(index, board.states[line])
    if board.patterns[line]:
        values.load_children(index, board.states[line], children_of(values, board, line))


cdef inline void write_letter(LineValues values, Board* board, int cell, int letter) noexcept nogil:
    """Make a move, leaving its two lines' values to be loaded."""
    cdef int row = cell // values.size, column = cell % values.size, down = values.size + column
    board.cells[cell] = letter
    board.placed += 1
    board.states[row] = values.after(board.states[row], column, letter)
    board.states[down] = values.after(board.states[down], row, letter)
    board.patterns[row] ^= 1 << column
    board.patterns[down] ^= 1 << row


cdef inline void load_lines_at(LineValues values, Board* board, int cell) noexcept nogil:
    load_line(values, board, cell // values.size)
    load_line(values, board, values.size + cell % values.size)


cdef inline void make_move(LineValues values, Board* board, int cell, int letter) noexcept nogil:
    write_letter(values, board, cell, letter)
    load_lines_at(values, board, cell)


cdef void set_up(LineValues values, Board* board, const uint8_t* cells) noexcept nogil:
    """The board's children must be finite already, as in zeroed memory: padding is computed on."""
    cdef int line, cell
    board.placed = 0
    memset(board.cells, NO_LETTER, MAX_CELLS)
    for line in range(2 * values.size):
        board.states[line], board.patterns[line] = values.empty_line, (1 << values.size) - 1
    for cell in range(values.size * values.size):
        if cells[cell] != NO_LETTER:
            write_letter(values, board, cell, cells[cell])
    for line in range(2 * values.size):
        load_line(values, board, line)


cdef void set_up_empty(LineValues values, Board* board) noexcept nogil:
    cdef uint8_t[MAX_CELLS] blank
    memset(blank, NO_LETTER, MAX_CELLS)
    set_up(values, board, blank)


cdef void switch_to(LineValues values, Board* board, const uint8_t* cells) noexcept nogil:
    """Set up a board that holds another grid, by the same values. Only changed lines are loaded."""
    cdef int size = values.size, row, column, cell, line
    cdef uint32_t changed = 0
    board.placed = 0
    for row in range(size):
        for column in range(size):
            cell = row * size + column
            changed |= (1 << row | 1 << size + column) * (board.cells[cell] != cells[cell])
            board.cells[cell] = cells[cell]
            board.placed += cells[cell] != NO_LETTER    # both branch-free
    while changed:
        line = lowest_bit(changed)
        changed &= changed - 1
        board.states[line], board.patterns[line] = values.empty_line, (1 << size) - 1
        for column in range(size):
            cell = line * size + column if line < size else column * size + line - size
            if cells[cell] != NO_LETTER:
                board.states[line] = values.after(board.states[line], column, cells[cell])
                board.patterns[line] ^= 1 << column
        load_line(values, board, line)


cdef inline float sum_of_lines(LineValues values, const Board* board) noexcept nogil:
    """Of a full board, its score."""
    cdef float total = 0
    cdef int line
    for line in range(2 * values.size):
        total += board.values[line]
    return total


cdef inline float phased_sum(LineValues values, const Board* board, bint ours_next) noexcept nogil:
    """The grid's value, as `list_options` gave it one move before."""
    cdef const Phase* phases = values.phases(board.placed, ours_next)
    cdef int size = values.size, line
    cdef float total = 0
    cdef Phase phase
    for line in range(2 * size):
        phase = phases[index_of_line(size, line) << size | board.patterns[line]]
        total += phase.scale * board.values[line] + phase.shift
    return total


cdef void list_options(
    LineValues values, Board* board, bint ours_next, Options* options
) noexcept nogil:
    """`ours_next` says who calls after this move. The board must have an empty cell."""
    cdef int size = values.size, stride = values.stride, count = 0, row, column, line, i
    cdef const Phase* phases = values.phases(board.placed + 1, ours_next)
    cdef float[MAX_LINES] phased
    cdef float total = 0
    cdef Phase across, down
    for line in range(2 * size):
        across = phases[index_of_line(size, line) << size | board.patterns[line]]
        phased[line] = across.scale * board.values[line] + across.shift
        total += phased[line]
    for i in range(0, stride, 8):
        floats_store(options.best + i, floats_fill(NEVER))

    cdef const float* in_row
    cdef const float* in_column
    cdef Floats rest, after
    cdef uint32_t empty
    for row in range(size):
        empty = board.patterns[row]
        while empty:
            column = lowest_bit(empty)
            empty &= empty - 1
            across = phases[row << size | board.patterns[row] ^ 1 << column]
            down = phases[column << size | board.patterns[size + column] ^ 1 << row]
            rest = floats_fill(
                total - phased[row] - phased[size + column] + across.shift + down.shift
            )
            in_row = board.children + (row * size + column) * stride
            in_column = board.children + ((size + column) * size + row) * stride
            for i in range(0, stride, 8):
                after = floats_add(rest, floats_add(
                    floats_mul(floats_fill(across.scale), floats_load(in_row + i)),
                    floats_mul(floats_fill(down.scale), floats_load(in_column + i)),
                ))
                floats_store(options.values + count * stride + i, after)
                floats_store(options.best + i, floats_max(floats_load(options.best + i), after))
            options.cells[count] = row * size + column
            count += 1
    options.count = count


cdef inline int option_of(const Options* options, int empty_cell) noexcept nogil:
    cdef int option = 0
    while options.cells[option] != empty_cell:
        option += 1
    return option


cdef inline void add_to(float* to, const float* values, int count, float scale) noexcept nogil:
    cdef int i
    for i in range(0, count, 8):
        floats_store(to + i, floats_add(
            floats_load(to + i), floats_mul(floats_fill(scale), floats_load(values + i))
        ))


cdef inline float dot(const float* a, const float* b, int count) noexcept nogil:
    cdef Floats total = floats_fill(0)
    cdef int i
    for i in range(0, count, 8):
        total = floats_add(total, floats_mul(floats_load(a + i), floats_load(b + i)))
    return floats_total(total)


cdef inline void add_by_letter(
    LineValues values, Options* options, const float* by_letter, float scale
) noexcept nogil:
    """Change the value of every move by an amount that depends on its letter."""
    cdef int i
    add_to(options.best, by_letter, values.stride, scale)
    for i in range(options.count):
        add_to(options.values + i * values.stride, by_letter, values.stride, scale)


cdef inline int index_of_highest(const float* values, int count) noexcept nogil:
    cdef int i, best = 0
    cdef float highest = values[0]
    for i in range(1, count):
        if values[i] > highest:
            best, highest = i, values[i]
    return best


cdef inline float weighted_sum(const float* chances, const float* by_letter, int n) noexcept nogil:
    cdef float total = 0
    cdef int letter
    for letter in range(n):
        total += chances[letter] * by_letter[letter]
    return total


cdef inline bint is_legal(LineValues values, const Board* board, int cell, int row) noexcept nogil:
    """Whether an empty cell may take a letter that was called for a row."""
    return row == ANY or cell // values.size == row or board.patterns[row] == 0


cdef inline int best_option(
    LineValues values, const Board* board, const Options* options, int letter, int row
) noexcept nogil:
    """The index of the best legal cell for a letter."""
    cdef const float* value = options.values + letter
    cdef float highest = NEVER
    cdef int i, best = 0
    for i in range(options.count):
        if value[i * values.stride] > highest and is_legal(values, board, options.cells[i], row):
            best, highest = i, value[i * values.stride]
    return best


cdef inline IndexedMove greedy_move(
    LineValues values, const Board* board, const Options* options, int letter, int row
) noexcept nogil:
    """The best move by line values, for a letter or ANY."""
    if letter == ANY:
        letter = index_of_highest(options.best, values.letters)
    return IndexedMove(options.cells[best_option(values, board, options, letter, row)], letter)


cdef int rank_moves(
    LineValues values, const Board* board, const Options* options, int letter, int row,
    float least, int most, float* top_values, IndexedMove* top, bint distinct
) noexcept nogil:
    """List the best legal moves worth `least` or more; if `distinct`, one of a value to a cell."""
    cdef int count = 0, i, cell, each, at, last = values.letters if letter == ANY else letter + 1
    cdef uint64_t candidates = 0, untried
    cdef float value
    for each in range(max(letter, 0), last):
        candidates |= <uint64_t>(options.best[each] >= least) << each    # branch-free
    for i in range(options.count):
        cell = options.cells[i]
        untried = candidates if is_legal(values, board, cell, row) else 0
        while untried:
            each = lowest_bit(untried)
            untried &= untried - 1
            value, at = options.values[i * values.stride + each], count
            if value < least:
                continue
            while at and top_values[at - 1] < value:
                at -= 1
            if at == most:
                continue
            if distinct and at and top_values[at - 1] == value and top[at - 1].cell == cell:
                continue
            count = min(count + 1, most)
            memmove(top_values + at + 1, top_values + at, (count - 1 - at) * sizeof(float))
            memmove(top + at + 1, top + at, (count - 1 - at) * sizeof(IndexedMove))
            top_values[at], top[at].cell, top[at].letter = value, cell, each
    return count
