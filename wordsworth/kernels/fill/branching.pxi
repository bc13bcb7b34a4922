# Choosing what to try next.
#
# The entry is the one with the fewest words for the conflicts at its open cells, so the search
# goes first where it has been failing (Boussemart and others, 2004: dom/wdeg). The word is the one
# that leaves the crossing entries the most words, with familiar words counting for more.
#
# Under a floor of preferred letters, the preferred words are all decided before any other (Botea
# and Bulitko, 2021: tiered expansion). They are few, and the floor then cuts most branches short.

from libc.math cimport logf

from wordsworth._core cimport MAX_LENGTH, MAX_LETTERS
from wordsworth.kernels.rng cimport random_unit
from wordsworth.kernels.simd cimport count_bits, lowest_bit
# From problem.pxi: first_word, having, letters_of, preferred_letters
# From consistency.pxi: NO_ENTRY, holds, is_single, take_word

cdef float WORST = -1e30
cdef float UNCROSSED_WEIGHT = 0.01    # an entry that crosses no open one can wait until last
cdef float HOME_NOISE = 0.5      # as a share of that for words
cdef float PENALTY = 3           # for a home beside all of a restart's conflicts, as a logarithm
cdef float CONFLICT_SHARE = 0.1  # of those beside its home, that count as a word's own


cdef bint choose_decision(Search* search, Decision* decision) noexcept nogil:
    """False if the grid is full."""
    cdef float urgency = 0
    if search.wants_preferred and choose_preferred(search, decision):
        return True
    cdef int entry = choose_entry(search, &urgency)
    if choose_home(search, urgency, decision):
        return True
    if entry == NO_ENTRY:
        return False
    decision[0] = Decision(word=choose_word(search, entry), entry=entry, taken=True)
    return True


cdef bint choose_preferred(const Search* search, Decision* decision) noexcept nogil:
    """The first word of the entry that has the most to add. False if none has any."""
    cdef const Domain* domain
    cdef int index, letters, most = 0
    cdef uint32_t fewest = 0
    for index in range(search.layout.entry_count):
        domain = &search.level.domains[index]
        letters = preferred_letters(&search.layout.entries[index], first_word(domain))
        if domain.count > 1 and (letters > most or (letters == most and domain.count < fewest)):
            most, fewest = letters, domain.count
            decision[0] = Decision(word=first_word(domain), entry=index, taken=True)
    return most > 0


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
    if search.last_fill and holds(domain, search.last_fill[index]):
        return search.last_fill[index]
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


# Placing the words that must be in the grid. A word's homes are the entries that may still take it.
#
# Such a word competes with the entries to be chosen next, with its homes for a domain. So the grid
# is filled around one before the next is placed, and a bad home shows while it is cheap to change.

cdef int list_homes(const Search* search, int index, int* homes) noexcept nogil:
    """Returns their number. An entry that has the word already is listed alone."""
    cdef Required required = search.layout.required[index]
    cdef const Domain* domain
    cdef int entry, count = 0
    for entry in range(search.layout.entry_count):
        domain = &search.level.domains[entry]
        if search.layout.entries[entry].is_check:
            continue
        if search.layout.entries[entry].words == required.words and holds(domain, required.word):
            if domain.count == 1:
                homes[0] = entry
                return 1
            homes[count] = entry
            count += 1
    return count


cdef inline float* penalties_of(const Search* search, int required) noexcept nogil:
    return search.penalties + required * search.layout.entry_count


cdef bint apply_required(Search* search) noexcept nogil:
    """Put each word that has one home left there. False if one has none."""
    cdef int[MAX_ENTRIES] homes
    cdef int index, count
    for index in range(search.layout.required_count):
        count = list_homes(search, index, homes)
        if count == 0:
            search.required_conflicts[index] += 1
            return False
        if count == 1 and search.level.domains[homes[0]].count > 1:
            take_word(search, homes[0], search.layout.required[index].word)
    return True


cdef bint choose_home(Search* search, float to_beat, Decision* decision) noexcept nogil:
    """Place the most urgent of the words where it costs least. False if none is urgent enough."""
    cdef int[MAX_ENTRIES] homes
    cdef int index, count, i, chosen = -1
    cdef float urgency, rating, highest = WORST
    for index in range(search.layout.required_count):
        count = list_homes(search, index, homes)
        urgency = search.layout.required[index].words.length + search.required_conflicts[index]
        if count > 1 and urgency / count > to_beat:
            chosen, to_beat = index, urgency / count
    if chosen < 0:
        return False
    count = list_homes(search, chosen, homes)
    decision[0] = Decision(word=search.layout.required[chosen].word, entry=homes[0], taken=True)
    for i in range(count):
        rating = rate_home(search, homes[i], decision.word) - penalties_of(search, chosen)[homes[i]]
        if rating > highest:
            decision.entry, highest = homes[i], rating
    return True


cdef float rate_home(Search* search, int index, uint32_t word) noexcept nogil:
    cdef const Entry* entry = &search.layout.entries[index]
    cdef const uint8_t* letters = letters_of(entry.words, word)
    cdef float[MAX_LETTERS] ratings
    cdef float rating = HOME_NOISE * search.noise * random_unit(&search.rng)
    cdef int position, letter
    for position in range(entry.words.length):
        letter = letters[position]
        rate_letters(search, index, entry.cells[position], <uint64_t>1 << letter, ratings)
        rating += ratings[letter]
    return rating


cdef void penalise_homes(Search* search) noexcept nogil:
    """Before a restart: mark down the homes in use, by the conflicts that have been beside them."""
    cdef int[MAX_ENTRIES] homes
    cdef float beside, total = 0
    cdef int index, cell
    for cell in range(search.layout.text_size):
        total += search.new_conflicts[cell]
    for index in range(search.layout.required_count):
        if total and list_homes(search, index, homes) == 1:
            beside = conflicts_beside(search, homes[0])
            penalties_of(search, index)[homes[0]] += PENALTY * beside / total
            search.required_conflicts[index] += CONFLICT_SHARE * beside


cdef float conflicts_beside(const Search* search, int home) noexcept nogil:
    """The new ones in the entries that cross one."""
    cdef const Layout* layout = search.layout
    cdef const Entry* crossed
    cdef const Cell* cell
    cdef float total = 0
    cdef int position, i, j
    for position in range(layout.entries[home].words.length):
        cell = &layout.cells[layout.entries[home].cells[position]]
        for i in range(cell.crossing_count):
            if cell.crossings[i].entry != home:
                crossed = &layout.entries[cell.crossings[i].entry]
                for j in range(crossed.words.length):
                    total += search.new_conflicts[crossed.cells[j]]
    return total
