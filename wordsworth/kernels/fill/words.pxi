# The words of one length, indexed by the letter at each position.

cimport cython
from libc.math cimport exp
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from wordsworth._core cimport MAX_LETTERS, Arena, count_words


@cython.final
cdef class WordTable:
    """`words` come best first, in `tiers` that are each (number of words, score, appeal)."""

    def __init__(self, const uint8_t[::1] words, int length, int letters, tiers):
        cdef Words* table = &self.words
        cdef size_t count = count_words(words, length, ()), chunks = (count + 63) // 64
        if not 1 <= letters <= MAX_LETTERS:
            raise ValueError(f"there must be 1 to {MAX_LETTERS} letters")
        self.arena = Arena()
        table.length, table.letters, table.count, table.chunk_count = length, letters, count, chunks
        table.spellings = <uint8_t*>self.arena.take(count * length)
        table.scores = <int32_t*>self.arena.take(count * sizeof(int32_t))
        table.appeals = <float*>self.arena.take(count * sizeof(float))
        table.chunk_weights = <float*>self.arena.take(chunks * sizeof(float))
        table.having = <uint64_t*>self.arena.take(chunks * length * letters * sizeof(uint64_t))
        table.everything = <Chunk*>self.arena.take(chunks * sizeof(Chunk))
        index_letters(table, words)
        spread_tiers(table, tiers)


cdef index_letters(Words* table, const uint8_t[::1] words):
    cdef size_t word, at
    cdef uint64_t bit
    cdef int position
    for word in range(table.count):
        bit = <uint64_t>1 << word % 64
        table.everything[word // 64].bits |= bit
        table.everything[word // 64].index = word // 64
        for position in range(table.length):
            at = word * table.length + position
            if words[at] >= table.letters:
                raise ValueError(f"there is no letter {words[at]}")
            table.spellings[at] = words[at]
            having(table, position, words[at])[word // 64] |= bit


cdef spread_tiers(Words* table, tiers):
    cdef size_t start = 0, size, word, chunk
    cdef int32_t score
    cdef float appeal
    scores = [tier[1] for tier in tiers]
    if sum([tier[0] for tier in tiers]) != table.count or scores != sorted(scores, reverse=True):
        raise ValueError("the tiers must hold every word, best first")
    for size, score, appeal in tiers:
        for word in range(start, start + size):
            table.scores[word], table.appeals[word] = score, appeal
            table.chunk_weights[word // 64] += appeal
        start += size
    for chunk in range(table.chunk_count):
        size = min(table.count - 64 * chunk, <size_t>64)
        table.chunk_weights[chunk] = exp(table.chunk_weights[chunk] / size)


cdef inline uint64_t* having(const Words* words, size_t position, size_t letter) noexcept nogil:
    """By chunk: the words with that letter there."""
    return words.having + (position * words.letters + letter) * words.chunk_count


cdef inline const uint8_t* letters_of(const Words* words, size_t word) noexcept nogil:
    return words.spellings + word * words.length


cdef uint32_t count_scoring(const Words* words, int64_t least) noexcept nogil:
    """How many words score at least this much. They are the first so many."""
    cdef uint32_t low = 0, high = words.count, middle
    while low < high:
        middle = (low + high) // 2
        if words.scores[middle] >= least:
            low = middle + 1
        else:
            high = middle
    return low
