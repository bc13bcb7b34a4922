# Placing the words that must be in the grid. A word's homes are the entries that may still take it.
#
# Such a word competes with the entries to be chosen next, with its homes for a domain. So the grid
# is filled around one before the next is placed, and a bad home shows while it is cheap to change.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from wordsworth._core cimport MAX_LETTERS
from wordsworth.kernels.rng cimport random_unit

cdef float HOME_NOISE = 0.5      # as a share of that for words
cdef float PENALTY = 3           # for a home beside all of a restart's conflicts, as a logarithm
cdef float CONFLICT_SHARE = 0.1  # of those beside its home, that count as a word's own


cdef int list_homes(const Search* search, int index, int* homes) noexcept nogil:
    """Returns their number. An entry that has the word already is listed alone."""
    cdef Required required = search.layout.required[index]
    cdef const Domain* domain
    cdef int entry, count = 0
    for entry in range(search.layout.entry_count):
        domain = &search.level.domains[entry]
        if search.layout.entries[entry].words == required.words and holds(domain, required.word):
            if domain.count == 1:
                homes[0] = entry
                return 1
            homes[count] = entry
            count += 1
    return count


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
        rating = rate_home(search, homes[i], decision.word) - search.penalties[chosen][homes[i]]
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
            search.penalties[index][homes[0]] += PENALTY * beside / total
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
