# How an opponent calls: a mixture of call policies, from building its own words to spoiling ours.

cimport cython
from libc.string cimport memset

from wordsworth._core cimport MAX_LETTERS, read_chances

cdef enum:
    MAX_CALL_POLICIES = 12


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
