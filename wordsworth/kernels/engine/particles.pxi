# Inferring a hidden grid from the public calls, with a particle filter.
#
# Each particle is a whole grid, filled by a player who prefers good moves but does not always
# make the best. When the real player calls a letter, particles that wanted it multiply.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcmp, memcpy

from wordsworth._core cimport MAX_CELLS, MAX_LETTERS, NO_LETTER, Arena, checked_cells
from wordsworth.kernels.rng cimport letter_at, random_unit, stream


cdef inline float preference(float loss, float tolerance) noexcept nogil:
    """How likely a move is, next to the best. The long tail forgives a different style."""
    cdef float root = tolerance / (tolerance + loss)
    return root * root * root * root


cdef void call_chances(const Options* options, int n, float tolerance, float* out) noexcept nogil:
    cdef float highest = options.best[index_of_highest(options.best, n)], total = 0
    cdef int letter
    for letter in range(n):
        out[letter] = preference(highest - options.best[letter], tolerance)
    for letter in range(n):
        total += out[letter]
    total = 1 / total
    for letter in range(n):
        out[letter] *= total


cdef int likely_cell(
    LineValues values, const Board* board, const Options* options, int letter, int row,
    float tolerance, uint64_t* rng
) noexcept nogil:
    cdef const float* value = options.values + letter
    cdef float highest = value[best_option(values, board, options, letter, row) * values.stride]
    cdef float[MAX_CELLS] weights
    cdef float total = 0
    cdef int i
    for i in range(options.count):
        weights[i] = 0
        if is_legal(values, board, options.cells[i], row):
            weights[i] = preference(highest - value[i * values.stride], tolerance)
        total += weights[i]
    return options.cells[letter_at(weights, options.count, total * random_unit(rng))]


cdef int count_particles(LineValues values, bytes particles, int placed) except -1:
    cdef int area = values.size * values.size, start
    if not particles:
        raise ValueError("there must be a particle")
    for start in range(0, len(particles), area):
        particle = particles[start:start + area]
        checked_cells(particle, values.size, values.letters)
        if particle.count(NO_LETTER) != area - placed:
            raise ValueError("a particle is of another turn")
    return len(particles) // area


cdef void weigh_moves(
    LineValues values, Turns turns, Board* board, int letter, int row, Options* options
) noexcept nogil:
    """List a player's options as it may see them, with the network's opinion of the best few."""
    cdef float[SHORTLIST] move_values, changes
    cdef IndexedMove[SHORTLIST] moves
    cdef float* value
    cdef float least = -NEVER
    cdef int count, i, option
    list_options(values, board, turns.callers[board.placed + 1] == US, options)
    if not values.has_network:
        return
    count = shortlist(values, board, options, letter, row, move_values, moves)
    if count == 1:
        return
    for i in range(count):
        changes[i] = correction(values, turns, board, moves[i])
        least = min(least, changes[i])
    for i in range(count):
        option = 0
        while options.cells[option] != moves[i].cell:
            option += 1
        value = options.values + option * values.stride + moves[i].letter
        value[0] += changes[i] - least    # so that none falls behind the moves left out
        options.best[moves[i].letter] = max(options.best[moves[i].letter], value[0])


def update_particles(
    LineValues values not None, Turns turns not None, bytes particles, int placed, int letter,
    int row, float tolerance, uint64_t seed
):
    """Write a called letter in each of some grids, joined end to end, that have `placed` letters.

    `turns` are as their player sees them. Returns the new particles and, if it was that player's
    call, the chance that the old ones gave it.
    """
    turns.check(values)
    cdef int area = turns.area, count = count_particles(values, particles, placed), i
    if not (0 <= letter < values.letters and ANY <= row < values.size and placed < area):
        raise ValueError("there is no such move")
    cdef Arena arena = Arena()
    cdef Board* board = <Board*>arena.take(sizeof(Board))
    cdef float* weights = <float*>arena.take(count * sizeof(float))
    cdef uint8_t* updated = <uint8_t*>arena.take(count * area)
    cdef const uint8_t* grids = particles
    cdef const uint8_t* grid
    cdef uint64_t rng = stream(seed, placed)
    cdef float[MAX_LETTERS] chances
    cdef double total = 0, reach = 0, offset = random_unit(&rng)
    cdef int made = 0, cell
    cdef Options options
    with nogil:
        board.placed = -1
        for i in range(count):
            weights[i], grid = 1, grids + i * area
            if turns.callers[placed] == US:
                if switch_to(values, board, grid):
                    weigh_moves(values, turns, board, ANY, ANY, &options)
                    call_chances(&options, values.letters, tolerance, chances)
                weights[i] = chances[letter]
            total += weights[i]
        board.placed = -1
        for i in range(count):    # systematic resampling: evenly spaced picks along the weights
            reach += weights[i] * count / total
            if i == count - 1:
                reach = count + 1    # so that rounding cannot leave a pick over
            grid = grids + i * area
            if made + offset < reach and switch_to(values, board, grid):
                weigh_moves(values, turns, board, letter, row, &options)
            while made < count and made + offset < reach:
                memcpy(updated + made * area, grid, area)
                cell = likely_cell(values, board, &options, letter, row, tolerance, &rng)
                updated[made * area + cell] = letter
                made += 1
    # Sorted, so that equal particles are weighed once.
    joined = (<char*>updated)[:count * area]
    ordered = sorted([joined[i * area:(i + 1) * area] for i in range(count)])
    return b"".join(ordered), total / count


cdef inline bint switch_to(LineValues values, Board* board, const uint8_t* grid) noexcept nogil:
    """Set a board up, unless it already holds this grid. A `placed` of -1 marks an unused one."""
    if board.placed >= 0 and memcmp(board.cells, grid, values.size * values.size) == 0:
        return False
    set_up(values, board, grid)
    return True
