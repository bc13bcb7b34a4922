# Random numbers (splitmix64). State is one integer, passed by pointer.

from libc.stdint cimport uint32_t, uint64_t


cdef inline uint64_t scramble(uint64_t x) noexcept nogil:
    x = (x ^ x >> 30) * <uint64_t>0xBF58476D1CE4E5B9
    x = (x ^ x >> 27) * <uint64_t>0x94D049BB133111EB
    return x ^ x >> 31


cdef inline uint64_t random_bits(uint64_t* state) noexcept nogil:
    state[0] += <uint64_t>0x9E3779B97F4A7C15
    return scramble(state[0])


cdef inline uint64_t stream(uint64_t seed, uint64_t index) noexcept nogil:
    """The state for one of many independent pieces of work."""
    return scramble(scramble(seed) + index)


cdef inline float random_unit(uint64_t* state) noexcept nogil:
    return <float>(random_bits(state) >> 40) * <float>(1.0 / 16777216)


cdef inline uint32_t random_below(uint64_t* state, uint32_t bound) noexcept nogil:
    return (random_bits(state) >> 32) * bound >> 32


cdef inline int letter_at(const float* chances, int letters, float point) noexcept nogil:
    """The letter whose stretch of the unit interval holds the point."""
    cdef int letter, chosen = 0
    for letter in range(letters):
        if chances[letter] > 0:    # so that rounding cannot give a letter that has no chance
            chosen = letter
            point -= chances[letter]
            if point < 0:
                break
    return chosen
