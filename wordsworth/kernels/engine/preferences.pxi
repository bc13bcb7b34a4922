# How likely a player is to make each move: it prefers good ones, but does not always make the best.
#
# A player's temperature is the loss at which a move becomes 16 times less likely than the best.

from libc.stdint cimport uint64_t

from wordsworth._core cimport MAX_CELLS, MAX_LETTERS
from wordsworth.kernels.rng cimport letter_at, random_unit


cdef inline float preference(float loss, float temperature) noexcept nogil:
    """How likely a move is, next to the best. The long tail forgives a different policy."""
    cdef float root = temperature / (temperature + loss)
    return root * root * root * root


cdef void add_call_chances(
    int letters, const float* gains, const float* target, float spite, float temperature,
    float share, float* chances
) noexcept nogil:
    """Add `share` times the chances of a caller who wants its gain, less `spite` times another's.

    `gains` and `target` are the two grids' values after each letter.
    """
    cdef float[MAX_LETTERS] wanted
    cdef float highest = NEVER, total = 0
    cdef int letter
    for letter in range(letters):
        wanted[letter] = gains[letter] - spite * target[letter]
        highest = max(highest, wanted[letter])
    for letter in range(letters):
        wanted[letter] = preference(highest - wanted[letter], temperature)
    for letter in range(letters):
        total += wanted[letter]
    share /= total
    for letter in range(letters):
        chances[letter] += share * wanted[letter]


cdef float cell_preferences(
    LineValues values, const Board* board, const Options* options, int letter, int row,
    float temperature, float* weights
) noexcept nogil:
    """Weigh each option for a letter, and return the total."""
    cdef const float* value = options.values + letter
    cdef float highest = value[best_option(values, board, options, letter, row) * values.stride]
    cdef float total = 0
    cdef int i
    for i in range(options.count):
        weights[i] = 0
        if is_legal(values, board, options.cells[i], row):
            weights[i] = preference(highest - value[i * values.stride], temperature)
        total += weights[i]
    return total


cdef inline int likely_cell(
    LineValues values, const Board* board, const Options* options, int letter, int row,
    float temperature, uint64_t* rng
) noexcept nogil:
    cdef float[MAX_CELLS] weights
    cdef float total = cell_preferences(values, board, options, letter, row, temperature, weights)
    return options.cells[letter_at(weights, options.count, total * random_unit(rng))]
