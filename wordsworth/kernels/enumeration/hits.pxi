# What a walk or a scan finds, and unpacking and filtering it a vector at a time.

from wordsworth._core cimport Arena
from wordsworth.kernels.simd cimport (
    Vector, bits_below, count_bits, lowest_bit, vector_keep, vector_load, vector_store,
)
from wordsworth.kernels.wide cimport (
    WIDE_WORDS, Wide, wide_add, wide_and, wide_bit_positions, wide_fill, wide_left, wide_load,
    wide_nonzero_words, wide_store, wide_store_chosen, wide_xor,
)

cdef enum:
    FRONTIER_MARKS = FRONTIER_SIZE >> 3    # in bytes


cdef Choices make_choices(size_t room, Arena arena) except *:
    cdef size_t size = (room + WIDE_WORDS) * sizeof(uint32_t)    # a vector may overrun
    return Choices(0, <uint32_t*>arena.take(size), <uint32_t*>arena.take(size))


cdef Hits make_hits(size_t room, Arena arena) except *:
    cdef uint32_t* bits = <uint32_t*>arena.take((room + WIDE_WORDS) * sizeof(uint32_t))
    return Hits(make_choices(room, arena), bits)


cdef inline size_t add_hits(
    Hits hits, size_t count, Wide parents, Wide words, Wide bits
) noexcept nogil:
    """Add those of a vector of hits that have any bits, after `count`. Returns the new count."""
    cdef uint32_t chosen = wide_nonzero_words(bits)
    wide_store_chosen(hits.firsts.parents + count, parents, chosen)
    wide_store_chosen(hits.firsts.words + count, words, chosen)
    wide_store_chosen(hits.bits + count, bits, chosen)
    return count + count_bits(chosen)


cdef void drop_empty(Hits* hits) noexcept nogil:
    cdef Hits stack = hits[0]
    cdef size_t kept = 0, vector, i
    cdef Wide parents, words
    wide_store(stack.bits + stack.firsts.count, wide_fill(0))
    for vector in range((stack.firsts.count + WIDE_WORDS - 1) // WIDE_WORDS):
        i = vector * WIDE_WORDS
        parents, words = wide_load(stack.firsts.parents + i), wide_load(stack.firsts.words + i)
        kept = add_hits(stack, kept, parents, words, wide_load(stack.bits + i))
    hits.firsts.count = kept


cdef void peel(Hits* hits, size_t count, bint walked, Choices* into) noexcept nogil:
    """Turn the lowest bit of each of the last `count` hits into a choice, and drop empty hits."""
    cdef Hits stack = hits[0]
    cdef size_t start = stack.firsts.count - count, kept = start, vector, i
    cdef uint32_t* new_parents = into.parents + into.count
    cdef uint32_t* new_words = into.words + into.count
    cdef Wide parents, words, bits, rest, offsets
    wide_store(stack.bits + stack.firsts.count, wide_fill(0))
    for vector in range((count + WIDE_WORDS - 1) // WIDE_WORDS):
        i = vector * WIDE_WORDS
        parents = wide_load(stack.firsts.parents + start + i)
        words = wide_load(stack.firsts.words + start + i)
        bits = wide_load(stack.bits + start + i)
        rest = wide_and(bits, wide_add(bits, wide_fill(0xFFFFFFFFU)))
        offsets = wide_bit_positions(wide_xor(bits, rest))
        if walked:
            offsets = wide_left(offsets, lowest_bit(WIDE_WORDS))
            wide_store(new_parents + i, wide_add(parents, offsets))
            wide_store(new_words + i, words)
        else:
            wide_store(new_parents + i, parents)
            wide_store(new_words + i, wide_add(words, offsets))
        kept = add_hits(stack, kept, parents, words, rest)
    into.count += count
    hits.firsts.count = kept


cdef uint64_t count_choices(Hits hits) noexcept nogil:
    cdef uint64_t total = 0
    cdef size_t i
    for i in range(hits.firsts.count):
        total += count_bits(hits.bits[i])
    return total


# Filtering in two loops: one marks what to keep, with a bit for each, and one closes up the gaps.
#
# On many virtual machines a load must wait until every earlier store has its address. A single
# loop would stall there, as each address would hang on a verdict.

cdef void keep_marked(Choices* choices, const uint8_t* marks) noexcept nogil:
    cdef Choices grids = choices[0]
    cdef size_t kept = 0, first
    cdef uint32_t chosen
    cdef Vector parents, words
    for first in range(0, grids.count, 8):
        chosen = bits_below(marks[first // 8], min(grids.count - first, <size_t>8))
        parents, words = vector_load(grids.parents + first), vector_load(grids.words + first)
        vector_store(grids.parents + kept, vector_keep(parents, chosen))
        vector_store(grids.words + kept, vector_keep(words, chosen))
        kept += count_bits(chosen)
    choices.count = kept
