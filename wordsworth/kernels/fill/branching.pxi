# Choosing what to try next.
#
# The entry is the one with the fewest words for the conflicts at its open cells, so the search
# goes first where it has been failing (Boussemart and others, 2004: dom/wdeg). The word is the one
# that leaves the crossing entries the most words, with familiar words counting for more.

from libc.math cimport logf
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from wordsworth._core cimport MAX_LENGTH, MAX_LETTERS
from wordsworth.kernels.rng cimport random_unit
from wordsworth.kernels.simd cimport count_bits, lowest_bit

cdef float WORST = -1e30
cdef float UNCROSSED_WEIGHT = 0.01    # an entry that crosses no open one can wait until last


cdef bint choose_decision(Search* search, Decision* decision) noexcept nogil:
    """False if the grid is full."""
    cdef float urgency = 0
    cdef int entry = choose_entry(search, &urgency)
    if choose_home(search, urgency, decision):
        return True
    if entry == NO_ENTRY:
        return False
    decision[0] = Decision(word=choose_word(search, entry), entry=entry, taken=True)
    return True


cdef int choose_entry(const Search* search, float* highest) noexcept nogil:
    """The one whose urgency is highest, and above `highest`, which is raised to it."""
    cdef const Layout* layout = search.layout
    cdef const Entry* entry
    cdef int index, position, cell, chosen = NO_ENTRY
    cdef float weight, urgency
    for index in range(layout.entry_count):
        if search.level.domains[index].count == 1:
            continue
        entry = &layout.entries[index]
        weight = UNCROSSED_WEIGHT
        for position in range(entry.words.length):
            cell = entry.cells[position]
            if layout.cells[cell].crossing_count > 1 and not is_single(search.level.masks[cell]):
                weight += 1 + search.old_conflicts[cell] + search.new_conflicts[cell]
        urgency = weight / search.level.domains[index].count
        if urgency > highest[0]:
            chosen, highest[0] = index, urgency
    return chosen


cdef void weigh_letters(
    const Search* search, Crossing crossing, uint64_t letters, float* weights
) noexcept nogil:
    """For each of some letters, the weighted share of an entry's words that have it there."""
    cdef const Words* words = search.layout.entries[crossing.entry].words
    cdef const Domain* domain = &search.level.domains[crossing.entry]
    cdef uint64_t rest, letter, word, matching
    cdef float weight, total = 0
    cdef uint32_t i
    cdef Chunk chunk
    for letter in range(<uint64_t>words.letters):
        weights[letter] = 0
    for i in range(domain.chunk_count):
        chunk = domain.chunks[i]
        weight = words.chunk_weights[chunk.index]
        total += weight * <int>count_bits(chunk.bits)
        if count_bits(chunk.bits) <= count_bits(letters):
            while chunk.bits:
                word = 64 * chunk.index + lowest_bit(chunk.bits)
                weights[letters_of(words, word)[crossing.position]] += weight
                chunk.bits &= chunk.bits - 1
        else:
            rest = letters
            while rest:
                letter = lowest_bit(rest)
                matching = having(words, crossing.position, letter)[chunk.index] & chunk.bits
                weights[letter] += weight * <int>count_bits(matching)
                rest &= rest - 1
    for letter in range(<uint64_t>words.letters):
        weights[letter] /= total


cdef void rate_letters(
    const Search* search, int entry, int cell, uint64_t letters, float* ratings
) noexcept nogil:
    """For some of a cell's letters: the log of the share of words left to the crossing entries."""
    cdef const Cell* crossed = &search.layout.cells[cell]
    cdef float[MAX_LETTERS] weights
    cdef uint64_t rest = letters
    cdef int i
    while rest:
        ratings[lowest_bit(rest)] = 0
        rest &= rest - 1
    if is_single(search.level.masks[cell]):
        return
    for i in range(crossed.crossing_count):
        if crossed.crossings[i].entry == entry:
            continue
        weigh_letters(search, crossed.crossings[i], letters, weights)
        rest = letters
        while rest:
            ratings[lowest_bit(rest)] += logf(weights[lowest_bit(rest)])
            rest &= rest - 1


cdef uint32_t choose_word(Search* search, int index) noexcept nogil:
    cdef const Entry* entry = &search.layout.entries[index]
    cdef const Words* words = entry.words
    cdef const Domain* domain = &search.level.domains[index]
    cdef float[MAX_LENGTH][MAX_LETTERS] ratings
    cdef const uint8_t* letters
    cdef float rating, highest = WORST
    cdef uint32_t i, word, chosen = first_word(domain)
    cdef uint64_t bits
    cdef int position, cell
    for position in range(words.length):
        cell = entry.cells[position]
        rate_letters(search, index, cell, search.level.masks[cell], ratings[position])
    for i in range(domain.chunk_count):
        bits = domain.chunks[i].bits
        while bits:
            word = 64 * domain.chunks[i].index + lowest_bit(bits)
            letters = letters_of(words, word)
            rating = words.appeals[word] + search.noise * random_unit(&search.rng)
            for position in range(words.length):
                rating += ratings[position][letters[position]]
            if rating > highest:
                chosen, highest = word, rating
            bits &= bits - 1
    return chosen
