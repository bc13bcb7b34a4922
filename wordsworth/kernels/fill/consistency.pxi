# Arc consistency between entries and cells, on sparse bitsets, after the Compact-Table algorithm
# (Demeulenaere and others, 2016).
#
# Revising an entry drops the words that its cells no longer allow, and then drops from those cells
# the letters that no word is left to supply. Small domains go first: they fail soonest.

from libc.string cimport memmove, memset

from wordsworth._core cimport MAX_LENGTH, MAX_LETTERS
from wordsworth.kernels.simd cimport (
    Vector, bits_below, count_bits, lowest_bit, vector_bits, vector_fill, vector_or, vector_store,
    vector_widen, vector_xor,
)
# From problem.pxi: first_word, having, letters_of
# From relatives.pxi: has_a_relative

cdef enum:
    NO_ENTRY = -1
    FIRST_STINT = 64    # words
    WORD_COST = 4       # of reading one, in tests of a chunk for a letter
    LOOK_COST = 12      # of starting to look for a letter, likewise

# One position's test of a chunk: the union of some rows of `having`, or all but that.
cdef struct Sieve:
    uint64_t inverse    # all ones if the rows are of lost letters; else zero
    int row_count
    (const uint64_t*)[MAX_LETTERS] rows


# Reading and narrowing domains and masks. Each change puts the entries that it touches in waiting.

cdef inline bint is_single(uint64_t mask) noexcept nogil:
    return mask & (mask - 1) == 0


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


cdef inline void clear_lost(Search* search, int entry) noexcept nogil:
    memset(search.lost + entry, 0, search.layout.entries[entry].words.length * sizeof(uint64_t))


cdef void clear_waiting(Search* search) noexcept nogil:
    cdef int i
    for i in range(search.waiting_count):
        search.is_waiting[search.waiting[i]] = False
        clear_lost(search, search.waiting[i])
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
            search.lost[crossing.entry].at[crossing.position] |= letters
            add_to_waiting(search, crossing.entry)


# Revising the entries that wait.

cdef bint make_consistent(Search* search) noexcept nogil:
    """Revise entries until none waits. False if a domain runs empty."""
    cdef uint32_t word
    cdef int entry
    while search.waiting_count:
        entry = pop_smallest(search)
        drop_words(search, entry)
        if search.level.domains[entry].count == 0:
            count_conflict(search, entry)
            return False
        clear_lost(search, entry)
        drop_letters(search, entry)
        if search.level.domains[entry].count > 1:
            continue
        word = first_word(&search.level.domains[entry])
        if search.layout.relatives.max_shared and has_a_relative(search, entry, word):
            count_conflict(search, entry)
            return False
        if search.layout.distinct:
            strike_elsewhere(search, entry, word)
    return True


cdef inline int pop_smallest(Search* search) noexcept nogil:
    cdef const Domain* domains = search.level.domains
    cdef int i, smallest = 0
    cdef uint32_t least = domains[search.waiting[0]].count
    for i in range(1, search.waiting_count):
        if domains[search.waiting[i]].count < least:
            smallest, least = i, domains[search.waiting[i]].count
    cdef int entry = search.waiting[smallest]
    search.waiting_count -= 1
    search.waiting[smallest] = search.waiting[search.waiting_count]
    search.is_waiting[entry] = False
    return entry


cdef inline int make_sieves(Search* search, int index, Sieve* sieves) noexcept nogil:
    """One for each position that has lost letters, by those or by the rest, whichever are fewer."""
    cdef const Entry* entry = &search.layout.entries[index]
    cdef Sieve* sieve = sieves
    cdef uint64_t letters, left
    cdef int position
    for position in range(entry.words.length):
        letters, left = search.lost[index].at[position], search.level.masks[entry.cells[position]]
        if not letters:
            continue
        sieve.inverse, sieve.row_count = ~<uint64_t>0, 0
        if count_bits(left) < count_bits(letters):
            sieve.inverse, letters = 0, left
        while letters:
            sieve.rows[sieve.row_count] = having(entry.words, position, lowest_bit(letters))
            sieve.row_count += 1
            letters &= letters - 1
        sieve += 1
    return sieve - sieves


cdef inline void drop_words(Search* search, int index) noexcept nogil:
    cdef Sieve[MAX_LENGTH] sieves
    cdef int sieve_count = make_sieves(search, index, sieves), s, row
    if sieve_count == 0:
        return
    cdef Domain* domain = &search.level.domains[index]
    cdef const Chunk* source = domain.chunks
    cdef Chunk* target = room_to_rewrite(search, domain)
    cdef uint32_t i, kept = 0, count = 0
    cdef uint64_t matching
    cdef Chunk chunk
    for i in range(domain.chunk_count):
        chunk = source[i]
        for s in range(sieve_count):
            matching = 0
            for row in range(sieves[s].row_count):
                matching |= sieves[s].rows[row][chunk.index]
            chunk.bits &= matching ^ sieves[s].inverse
        target[kept] = chunk
        kept += chunk.bits != 0    # without a branch, which would be mispredicted
        count += count_bits(chunk.bits)
    rewritten(search, domain, kept)
    domain.count = count


cdef inline void drop_letters(Search* search, int index) noexcept nogil:
    """Read the first words whole, which shows most letters. Then look for each of the others."""
    cdef const Entry* entry = &search.layout.entries[index]
    cdef const Words* words = entry.words
    cdef const Domain* domain = &search.level.domains[index]
    cdef const Chunk* chunk = domain.chunks
    cdef const Chunk* end = chunk + domain.chunk_count
    cdef uint64_t[MAX_LENGTH + LANES] seen    # by position
    cdef uint64_t unseen
    cdef uint32_t words_left = domain.count, stint = FIRST_STINT, unseen_count
    cdef int position
    memset(seen + words.length, 0, LANES * sizeof(uint64_t))
    for position in range(words.length):
        seen[position] = ~search.level.masks[entry.cells[position]]
    while chunk < end:
        chunk = see_words(words, chunk, end, stint, &words_left, seen)
        unseen_count = 0
        for position in range(words.length):
            unseen_count += count_bits(~seen[position])
        if unseen_count * (end - chunk + LOOK_COST) <= words_left * WORD_COST:
            break
        stint *= 2
    for position in range(words.length):
        unseen = still_unseen(words, chunk, end, position, ~seen[position])
        if unseen:
            remove_letters(search, entry.cells[position], unseen, known_to=index)


cdef inline const Chunk* see_words(
    const Words* words, const Chunk* chunk, const Chunk* end, uint32_t stint, uint32_t* words_left,
    uint64_t* seen,
) noexcept nogil:
    """Note the letters of the next `stint` words or so. Returns the first chunk after them."""
    cdef const Chunk* stop = chunk
    cdef uint32_t taken = 0
    cdef int start = 0
    while stop < end and taken < stint:
        taken += count_bits(stop.bits)
        stop += 1
    words_left[0] -= taken
    while start < words.length:
        see_positions(words, chunk, stop, start, 0, seen)
        if words.letters > 32:
            see_positions(words, chunk, stop, start, 32, seen)
        start += LANES
    return stop


cdef inline void see_positions(
    const Words* words, const Chunk* chunk, const Chunk* end, int start, int first_letter,
    uint64_t* seen,
) noexcept nogil:
    """At LANES positions from `start`, even past a word's end: the 32 letters from a first one."""
    cdef Vector found = vector_fill(0), letters
    cdef uint32_t[LANES] by_lane
    cdef uint64_t bits
    cdef int lane
    while chunk < end:
        bits = chunk.bits
        while bits:
            letters = vector_widen(letters_of(words, 64 * chunk.index + lowest_bit(bits)) + start)
            found = vector_or(found, vector_bits(vector_xor(letters, vector_fill(first_letter))))
            bits &= bits - 1
        chunk += 1
    vector_store(by_lane, found)
    for lane in range(LANES):
        seen[start + lane] |= <uint64_t>by_lane[lane] << first_letter


cdef inline uint64_t still_unseen(
    const Words* words, const Chunk* first, const Chunk* end, int position, uint64_t letters
) noexcept nogil:
    """Those of some letters that no word of these chunks has at a position."""
    cdef uint64_t untested = letters if first < end else 0
    cdef const uint64_t* row
    cdef const Chunk* chunk
    while untested:
        row, chunk = having(words, position, lowest_bit(untested)), first
        while chunk < end and not row[chunk.index] & chunk.bits:
            chunk += 1
        if chunk < end:
            letters ^= untested & -untested
        untested &= untested - 1
    return letters


cdef void strike_elsewhere(Search* search, int settled, uint32_t word) noexcept nogil:
    cdef const Layout* layout = search.layout
    cdef int other
    for other in range(layout.entry_count):
        if other != settled and layout.entries[other].words == layout.entries[settled].words:
            strike_word(search, other, word)


cdef void count_conflict(Search* search, int index) noexcept nogil:
    """Share one conflict among the cells that emptied an entry; among all, if none of them did."""
    cdef const Entry* entry = &search.layout.entries[index]
    cdef int position, changed = 0
    for position in range(entry.words.length):
        if search.lost[index].at[position]:
            changed += 1
    for position in range(entry.words.length):
        if changed == 0:
            search.new_conflicts[entry.cells[position]] += <float>1 / entry.words.length
        elif search.lost[index].at[position]:
            search.new_conflicts[entry.cells[position]] += <float>1 / changed
    clear_lost(search, index)
