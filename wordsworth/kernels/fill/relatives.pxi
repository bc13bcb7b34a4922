# Answers that a constructor would not put in one grid: the same word, one that is another with an
# ending, and two that share a long run of letters.
#
# Few words are relatives. So they are not struck from every domain as each word is taken: an entry
# fails as soon as it is down to a word that is a relative of one that is settled.

from libc.string cimport memcmp

# From problem.pxi: first_word, letters_of

cdef enum:
    SHORTEST_STEM = 2


cdef bint has_a_relative(const Search* search, int entry, uint32_t word) noexcept nogil:
    """Of a word for an entry. Words that were all asked for may be alike."""
    cdef const Relatives* relatives = &search.layout.relatives
    cdef const Words* words = search.layout.entries[entry].words
    cdef const Words* others
    cdef Text own = spelling_of(words, word)
    cdef uint32_t answer
    cdef int other
    for other in range(relatives.typed_count):
        if are_relatives(relatives, own, relatives.typed[other]):
            if not is_required(search, words, word):
                return True
    for other in range(search.layout.entry_count):
        # One that waits will be compared with this one in its turn.
        if other == entry or search.level.domains[other].count != 1 or search.is_waiting[other]:
            continue
        others = search.layout.entries[other].words
        answer = first_word(&search.level.domains[other])
        if are_relatives(relatives, own, spelling_of(others, answer)):
            if not (is_required(search, words, word) and is_required(search, others, answer)):
                return True
    return False


cdef inline Text spelling_of(const Words* words, uint32_t word) noexcept nogil:
    return Text(letters_of(words, word), words.length)


cdef bint is_required(const Search* search, const Words* words, uint32_t word) noexcept nogil:
    cdef const Layout* layout = search.layout
    cdef int i
    for i in range(layout.required_count):
        if layout.required[i].words == words and layout.required[i].word == word:
            return True
    return False


cdef inline bint are_relatives(const Relatives* relatives, Text a, Text b) noexcept nogil:
    cdef int pair
    if share_a_run(a, b, relatives.max_shared + 1):
        return True
    if min(a.length, b.length) < SHORTEST_STEM or memcmp(a.letters, b.letters, SHORTEST_STEM):
        return False
    for pair in range(0, relatives.ending_count, 2):
        if differ_by(a, b, relatives.endings + pair) or differ_by(b, a, relatives.endings + pair):
            return True
    return a.length == b.length and memcmp(a.letters, b.letters, a.length) == 0


cdef inline bint share_a_run(Text a, Text b, int length) noexcept nogil:
    cdef int i, j
    for i in range(a.length - length + 1):
        for j in range(b.length - length + 1):
            if a.letters[i] == b.letters[j] and memcmp(a.letters + i, b.letters + j, length) == 0:
                return True
    return False


cdef inline bint differ_by(Text a, Text b, const Text* endings) noexcept nogil:
    cdef int stem = a.length - endings[0].length
    return (
        stem >= SHORTEST_STEM
        and stem == b.length - endings[1].length
        and memcmp(b.letters + stem, endings[1].letters, endings[1].length) == 0
        and memcmp(a.letters + stem, endings[0].letters, endings[0].length) == 0
        and memcmp(a.letters, b.letters, stem) == 0
    )
