# How an opponent calls: a mixture of habits, from building its own words to spoiling ours.

cimport cython
from libc.string cimport memset

from wordsworth._core cimport MAX_LETTERS, read_chances

cdef enum:
    MAX_HABITS = 12


@cython.final
cdef class Calling:
    """Each habit is a (share, spite, tolerance). What is left of the shares goes to `dice`.

    Read-only once made.
    """

    cdef int habits, letters
    cdef float[MAX_HABITS] shares, spites, tolerances
    cdef float[MAX_LETTERS] by_dice    # the letters' chances, times the share of the dice

    def __init__(self, habits, dice):
        cdef float left = 1 - sum([share for share, _, _ in habits])
        if len(habits) > MAX_HABITS or len(dice) > MAX_LETTERS or not 0 < left <= 1:
            raise ValueError("there are too many habits, or they leave nothing to the dice")
        self.habits, self.letters = len(habits), len(dice)
        for i, (share, spite, tolerance) in enumerate(habits):
            if not (share >= 0 and tolerance > 0):
                raise ValueError("a habit needs a share and a tolerance")
            self.shares[i], self.spites[i], self.tolerances[i] = share, spite, tolerance
        read_chances(dice, self.letters, self.by_dice)
        for i in range(self.letters):
            self.by_dice[i] *= left

    cdef check(self, LineValues values):
        if self.letters != values.letters:
            raise ValueError("the habits are for another alphabet")

    cdef void predict(self, const float* gains, const float* target, float* chances) noexcept nogil:
        """Each letter's chance, given what it gains the caller and the one that it would spite."""
        cdef int i
        for i in range(self.letters):
            chances[i] = self.by_dice[i]
        for i in range(self.habits):
            add_call_chances(
                self.letters, gains, target, self.spites[i], self.tolerances[i], self.shares[i],
                chances,
            )

    cdef float weigh(
        self, const float* gains, const float* target, int letter, float weight, float* evidence
    ) noexcept nogil:
        """Return `weight` times one letter's chance, and add the same for each habit alone."""
        cdef float[MAX_LETTERS] chances
        cdef float total = weight * self.by_dice[letter]
        cdef int i
        for i in range(self.habits):
            memset(chances, 0, self.letters * sizeof(float))
            add_call_chances(
                self.letters, gains, target, self.spites[i], self.tolerances[i], weight, chances
            )
            evidence[i] += chances[letter]
            total += self.shares[i] * chances[letter]
        return total
