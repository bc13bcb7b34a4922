# Reading and narrowing domains and masks. Each change puts the entries that it touches in waiting.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memmove, memset

from wordsworth.kernels.simd cimport bits_below, count_bits, lowest_bit


cdef inline bint is_single(uint64_t mask) noexcept nogil:
    return mask & (mask - 1) == 0


cdef inline uint32_t first_word(const Domain* domain) noexcept nogil:
    """Its best. The domain must not be empty."""
    return 64 * domain.chunks[0].index + lowest_bit(domain.chunks[0].bits)


cdef inline uint32_t chunk_position(const Domain* domain, uint32_t word) noexcept nogil:
    """Where among a domain's chunks the word's is, or would be."""
    cdef uint32_t low = 0, high = domain.chunk_count, middle
    while low < high:
        middle = (low + high) // 2
        if domain.chunks[middle].index < word // 64:
            low = middle + 1
        else:
            high = middle
    return low


cdef inline bint holds(const Domain* domain, uint32_t word) noexcept nogil:
    cdef uint32_t at = chunk_position(domain, word)
    if at == domain.chunk_count or domain.chunks[at].index != word // 64:
        return False
    return domain.chunks[at].bits >> word % 64 & 1


cdef inline void add_to_waiting(Search* search, int entry) noexcept nogil:
    if not search.is_waiting[entry]:
        search.is_waiting[entry] = True
        search.waiting[search.waiting_count] = entry
        search.waiting_count += 1


cdef void clear_waiting(Search* search) noexcept nogil:
    cdef int i
    for i in range(search.waiting_count):
        search.is_waiting[search.waiting[i]] = False
        memset(search.lost[search.waiting[i]], 0, sizeof(search.lost[0]))
    search.waiting_count = 0


cdef inline Chunk* room_to_rewrite(Search* search, const Domain* domain) noexcept nogil:
    """Where to write what is left of a domain. Follow it with `rewritten`."""
    return domain.chunks if domain.owner == search.depth else search.level.free_chunks


cdef inline void rewritten(Search* search, Domain* domain, uint32_t chunk_count) noexcept nogil:
    if domain.owner != search.depth:
        domain.chunks, domain.owner = search.level.free_chunks, search.depth
        search.level.free_chunks += chunk_count
    domain.chunk_count = chunk_count


cdef inline void keep_chunks(Search* search, Domain* domain, uint32_t chunk_count) noexcept nogil:
    """Cut a domain down to its first chunks, and make those this level's to change."""
    if domain.owner != search.depth:
        memmove(search.level.free_chunks, domain.chunks, chunk_count * sizeof(Chunk))
    rewritten(search, domain, chunk_count)


cdef void take_word(Search* search, int entry, uint32_t word) noexcept nogil:
    """The entry's domain must hold the word."""
    cdef Domain* domain = &search.level.domains[entry]
    room_to_rewrite(search, domain)[0] = Chunk(<uint64_t>1 << word % 64, word // 64)
    rewritten(search, domain, 1)
    domain.count = 1
    add_to_waiting(search, entry)


cdef void strike_word(Search* search, int entry, uint32_t word) noexcept nogil:
    cdef Domain* domain = &search.level.domains[entry]
    if not holds(domain, word):
        return
    keep_chunks(search, domain, domain.chunk_count)
    cdef uint32_t at = chunk_position(domain, word)
    cdef Chunk* chunk = domain.chunks + at
    chunk.bits ^= <uint64_t>1 << word % 64
    domain.count -= 1
    if chunk.bits == 0:
        domain.chunk_count -= 1
        memmove(chunk, chunk + 1, (domain.chunk_count - at) * sizeof(Chunk))
    add_to_waiting(search, entry)


cdef void keep_first_words(Search* search, int entry, uint32_t count) noexcept nogil:
    """Strike every word but the first `count` of the entry's table."""
    cdef Domain* domain = &search.level.domains[entry]
    cdef uint32_t kept = chunk_position(domain, count), left = domain.count, i
    cdef uint64_t last_bits = 0
    if kept < domain.chunk_count and domain.chunks[kept].index == count // 64:
        last_bits = bits_below(domain.chunks[kept].bits, count % 64)
    for i in range(kept, domain.chunk_count):
        left -= count_bits(domain.chunks[i].bits)
    left += count_bits(last_bits)
    if left == domain.count:
        return
    keep_chunks(search, domain, kept + 1 if last_bits else kept)
    if last_bits:
        domain.chunks[kept].bits = last_bits
    domain.count = left
    add_to_waiting(search, entry)


cdef inline void remove_letters(
    Search* search, int cell, uint64_t letters, int known_to
) noexcept nogil:
    """Take letters from a cell's mask. The entry `known_to`, if any, has no word with them."""
    cdef const Cell* crossed = &search.layout.cells[cell]
    cdef Crossing crossing
    cdef int i
    search.level.masks[cell] &= ~letters
    for i in range(crossed.crossing_count):
        crossing = crossed.crossings[i]
        if crossing.entry != known_to:
            search.lost[crossing.entry][crossing.position] |= letters
            add_to_waiting(search, crossing.entry)
