# Guessing a hidden grid from the public calls, with a particle filter.
#
# Each guess is a whole grid, filled by a player who prefers good moves but does not always make
# the best. When the real player calls a letter, guesses that wanted it multiply.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy


cdef inline float preference(float loss, float tolerance) noexcept nogil:
    """How likely a move is, next to the best. The long tail forgives a different style."""
    cdef float root = tolerance / (tolerance + loss)
    return root * root * root * root


cdef void call_chances(const Options* options, int n, float tolerance, float* out) noexcept nogil:
    cdef float highest = options.best[best_letter(options.best, n)], total = 0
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


cdef int count_guesses(LineValues values, bytes guesses, int placed) except -1:
    cdef int area = values.size * values.size, start
    if not guesses:
        raise ValueError("there must be a guess")
    for start in range(0, len(guesses), area):
        guess = guesses[start:start + area]
        checked_cells(guess, values.size, values.letters)
        if guess.count(NO_LETTER) != area - placed:
            raise ValueError("a guess is of another turn")
    return len(guesses) // area


def update_guesses(
    LineValues values not None, bytes guesses, int placed, int letter, int row,
    bint their_call, bint theirs_next, float tolerance, uint64_t seed
):
    """Write a called letter in each of some grids, joined end to end, that have `placed` letters.

    Returns the new guesses and, if it was their call, the chance that the old ones gave it.
    """
    cdef int area = values.size * values.size, count = count_guesses(values, guesses, placed), i
    if not (0 <= letter < values.letters and ANY <= row < values.size and placed < area):
        raise ValueError("there is no such move")
    cdef Arena arena = Arena()
    cdef Board* board = <Board*>arena.take(sizeof(Board))
    cdef float* weights = <float*>arena.take(count * sizeof(float))
    cdef uint8_t* updated = <uint8_t*>arena.take(count * area)
    cdef const uint8_t* grids = guesses
    cdef uint64_t rng = stream(seed, placed)
    cdef float[MAX_LETTERS] chances
    cdef double total = 0, reach = 0, offset = random_unit(&rng)
    cdef int made = 0
    cdef Options options
    with nogil:
        for i in range(count):
            weights[i] = 1
            if their_call:
                set_up(values, board, grids + i * area)
                list_options(values, board, theirs_next, &options)
                call_chances(&options, values.letters, tolerance, chances)
                weights[i] = chances[letter]
            total += weights[i]
        for i in range(count):    # systematic resampling: evenly spaced picks along the weights
            reach = count + 1 if i == count - 1 else reach + weights[i] * count / total
            if made + offset < reach:
                set_up(values, board, grids + i * area)
                list_options(values, board, theirs_next, &options)
            while made < count and made + offset < reach:
                memcpy(updated + made * area, grids + i * area, area)
                updated[
                    made * area + likely_cell(values, board, &options, letter, row, tolerance, &rng)
                ] = letter
                made += 1
    return (<char*>updated)[:count * area], total / count
