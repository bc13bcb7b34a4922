# How likely a player is to make each move: it prefers good ones, but does not always make the best.
#
# A policy's temperature is the loss at which a move becomes 16 times less likely than the best. An
# opponent calls by a mixture of policies, from building its own words to spoiling ours.

cimport cython
from libc.string cimport memset

from wordsworth._core cimport MAX_CELLS, MAX_LETTERS, read_chances
from wordsworth.kernels.rng cimport letter_at, random_unit
# From board.pxi: NEVER, best_option, is_legal

cdef enum:
    MAX_CALL_POLICIES = 12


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


@cython.final
cdef class CallMixture:
    """A mixture of call policies, each a (share, spite, temperature), and independent letters.

    Those come by `chances`, and have what is left of the shares. Read-only once made.
    """

    cdef int policy_count, letters
    cdef float[MAX_CALL_POLICIES] shares, spites, temperatures
    cdef float[MAX_LETTERS] by_chance    # the letters' chances, times the share left to them

    def __init__(self, policies, chances):
        cdef float left = 1 - sum([share for share, _, _ in policies])
        if len(policies) > MAX_CALL_POLICIES or len(chances) > MAX_LETTERS or not 0 < left <= 1:
            raise ValueError("there are too many policies, or they leave nothing to chance")
        self.policy_count, self.letters = len(policies), len(chances)
        for i, (share, spite, temperature) in enumerate(policies):
            if not (share >= 0 and temperature > 0):
                raise ValueError("a call policy needs a share and a temperature")
            self.shares[i], self.spites[i], self.temperatures[i] = share, spite, temperature
        read_chances(chances, self.letters, self.by_chance)
        for i in range(self.letters):
            self.by_chance[i] *= left

    cdef check(self, LineValues values):
        if self.letters != values.letters:
            raise ValueError("the call policies are for another alphabet")

    cdef void predict(self, const float* gains, const float* target, float* chances) noexcept nogil:
        """Each letter's chance, given what it gains the caller and the one that it would spite."""
        cdef int i
        for i in range(self.letters):
            chances[i] = self.by_chance[i]
        for i in range(self.policy_count):
            add_call_chances(
                self.letters, gains, target, self.spites[i], self.temperatures[i], self.shares[i],
                chances,
            )

    cdef float weigh(
        self, const float* gains, const float* target, int letter, float weight, float* evidence
    ) noexcept nogil:
        """Return `weight` times one letter's chance, and add the same for each policy alone."""
        cdef float[MAX_LETTERS] chances
        cdef float total = weight * self.by_chance[letter]
        cdef int i
        for i in range(self.policy_count):
            memset(chances, 0, self.letters * sizeof(float))
            add_call_chances(
                self.letters, gains, target, self.spites[i], self.temperatures[i], weight, chances
            )
            evidence[i] += chances[letter]
            total += self.shares[i] * chances[letter]
        return total
