# The conditions on a whole grid. Each starts from consistent domains, narrows what it can, and
# returns False if it cannot be met.

from libc.string cimport memcpy, memset

from wordsworth._core cimport MAX_LETTERS
from wordsworth.kernels.simd cimport lowest_bit
# From problem.pxi: count_scoring, first_word, preferred_letters
# From consistency.pxi: NO_ENTRY, clear_waiting, is_single, keep_first_words, make_consistent,
#     remove_letters, strike_word
# From branching.pxi: apply_required

cdef int64_t ENDLESS = 2**60


cdef bint propagate(Search* search) noexcept nogil:
    """Draw every conclusion from the decisions so far. False if they lead to no grid."""
    cdef bint possible = True
    while possible:
        possible = make_consistent(search)
        if possible and search.floor.has_preferred:
            possible = apply_preferred(search)
        elif possible and search.floor.is_set:
            possible = apply_floor(search)
        if possible and not search.waiting_count:
            possible = apply_required(search)
        if possible and not search.waiting_count and search.layout.counts_letters:
            possible = apply_stock(search)
        if possible and not search.waiting_count:
            avoid_old_paths(search)
            if not search.waiting_count:
                return True
    clear_waiting(search)
    return False


cdef inline int64_t best_score(const Search* search, int entry) noexcept nogil:
    return search.layout.entries[entry].words.scores[first_word(&search.level.domains[entry])]


cdef inline int most_preferred(const Search* search, int entry) noexcept nogil:
    """The letters that an entry may add. Preferred words come first, so its first word tells."""
    cdef uint32_t word = first_word(&search.level.domains[entry])
    return preferred_letters(&search.layout.entries[entry], word)


cdef Bounds bounds_of(const Search* search) noexcept nogil:
    """What a grid would have if every entry got its best word."""
    cdef Bounds bounds = Bounds(preferred=0, lowest=ENDLESS, total=0)
    cdef int entry
    for entry in range(search.layout.entry_count):
        bounds.preferred += most_preferred(search, entry)
        bounds.total += best_score(search, entry) * search.layout.entries[entry].weight
        if not search.is_given[entry]:
            bounds.lowest = min(bounds.lowest, best_score(search, entry))
    return bounds


cdef inline bint may_beat_scores(Bounds bounds, const Floor* floor) noexcept nogil:
    if bounds.lowest < floor.lowest:
        return False
    return bounds.total > floor.total or bounds.lowest > floor.tie


cdef bint apply_preferred(Search* search) noexcept nogil:
    """Keep an entry to its preferred words if the floor cannot be reached without them."""
    cdef Bounds bounds = bounds_of(search)
    cdef int64_t spare = bounds.preferred - search.floor.preferred
    cdef bint may_tie = may_beat_scores(bounds, &search.floor)
    cdef int entry
    if not may_tie:
        spare -= 1
    if spare < 0:
        return False
    search.wants_preferred = spare > 0
    for entry in range(search.layout.entry_count):
        if most_preferred(search, entry) > spare:
            keep_first_words(search, entry, search.layout.entries[entry].words.preferred)
    return apply_floor(search) if may_tie and spare == 0 else True


cdef bint apply_floor(Search* search) noexcept nogil:
    """Strike the words that would miss the floor even if every other entry got its best."""
    cdef const Layout* layout = search.layout
    cdef Floor floor = search.floor
    cdef Bounds bounds = bounds_of(search)
    cdef int64_t spare = bounds.total - floor.total - 1, least
    cdef bint may_beat_tie = bounds.lowest > floor.tie
    cdef int entry
    if spare < 0 and not may_beat_tie:
        return False
    for entry in range(layout.entry_count):
        if search.is_given[entry]:
            continue
        least = best_score(search, entry) - spare // layout.entries[entry].weight
        if may_beat_tie:
            least = floor.tie + 1 if spare < 0 else min(least, floor.tie + 1)
        least = max(least, floor.lowest)
        keep_first_words(search, entry, count_scoring(layout.entries[entry].words, least))
    return True


cdef bint apply_stock(Search* search) noexcept nogil:
    """No letter may be used too often, nor have too few cells left to go in."""
    cdef const Layout* layout = search.layout
    cdef const uint64_t* masks = search.level.masks
    cdef int32_t[MAX_LETTERS] left, room
    cdef uint64_t letters, used_up = 0
    cdef int cell, letter
    memcpy(left, layout.stock, sizeof(left))
    memset(room, 0, sizeof(room))
    for cell in range(layout.text_size):
        letters = masks[cell]
        if letters and is_single(letters):
            left[lowest_bit(letters)] -= layout.cells[cell].copies
            continue
        while letters:
            room[lowest_bit(letters)] += layout.cells[cell].copies
            letters &= letters - 1
    for letter in range(MAX_LETTERS):
        if not 0 <= left[letter] <= room[letter]:
            return False
        if left[letter] == 0:
            used_up |= <uint64_t>1 << letter
    for cell in range(layout.text_size):
        if masks[cell] & used_up and not is_single(masks[cell]):
            remove_letters(search, cell, masks[cell] & used_up, known_to=NO_ENTRY)
    return True


cdef void avoid_old_paths(Search* search) noexcept nogil:
    """Never go where an earlier restart has been (Lecoutre and others, 2007: nogood recording).

    As far as the words that an old path took are in place again, those that it struck stay struck.
    """
    cdef const Decision* header = search.old_paths
    cdef const Domain* domain
    cdef size_t start = 0, i
    while start < search.old_paths_length:
        header = search.old_paths + start
        for i in range(1, 1 + <size_t>header.word):
            domain = &search.level.domains[header[i].entry]
            if not header[i].taken:
                strike_word(search, header[i].entry, header[i].word)
            elif domain.count != 1 or first_word(domain) != header[i].word:
                break
        start += 1 + header.word
