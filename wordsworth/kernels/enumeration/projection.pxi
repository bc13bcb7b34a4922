# What a word list looks like at a few positions only: what a fill order is chosen from.

from libc.string cimport memset

from wordsworth._core cimport MAX_LENGTH, MAX_LETTERS, Arena, count_words


def project(const uint8_t[::1] words, int length, positions, int letter_count):
    """Count the different readings of the words at `positions`.

    Also returns, for each of the positions, each letter's share of those readings.
    """
    cdef size_t count = count_words(words, length, positions), i, j, slot, different = 0
    cdef size_t width = len(positions)
    cdef size_t[MAX_LENGTH] at
    for j in range(width):
        at[j] = positions[j]
    # A set of hashes. Now and then two readings collide, which an estimate can bear.
    cdef int hash_bits = 6 + int(count).bit_length()
    cdef Arena arena = Arena()
    cdef uint8_t* hashes = <uint8_t*>arena.take(<size_t>1 << hash_bits - 3)
    cdef uint32_t[MAX_LENGTH][MAX_LETTERS] tallies
    memset(tallies, 0, sizeof(tallies))

    cdef const uint8_t* word
    cdef uint64_t reading
    for i in range(count):
        word, reading = &words[i * length], 0
        for j in range(width):
            reading = reading * 67 + word[at[j]]
        slot = reading * <uint64_t>0x9E3779B97F4A7C15 >> 64 - hash_bits
        if not hashes[slot >> 3] >> (slot & 7) & 1:
            hashes[slot >> 3] |= 1 << (slot & 7)
            different += 1
            for j in range(width):
                tallies[j][word[at[j]]] += 1

    cdef double whole = different or 1
    cdef size_t letters = min(letter_count, <int>MAX_LETTERS)
    return different, [[tallies[j][i] / whole for i in range(letters)] for j in range(width)]
