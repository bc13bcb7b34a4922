# A grid to fill, as data: the words of each length, indexed by the letter at each position; the
# entries; and the conditions on the whole grid.

cimport cython
from libc.math cimport exp

from wordsworth._core cimport MAX_LETTERS, Arena, count_words
from wordsworth.kernels.simd cimport lowest_bit


@cython.final
cdef class WordTable:
    """`words` come best first, in `tiers` that are each (number of words, score, appeal).

    The first so many are `preferred`.
    """

    def __init__(
        self, const uint8_t[::1] words, int length, int letters, tiers, uint32_t preferred=0
    ):
        cdef Words* table = &self.words
        cdef size_t count = count_words(words, length, ()), chunks = (count + 63) // 64
        if not 1 <= letters <= MAX_LETTERS:
            raise ValueError(f"there must be 1 to {MAX_LETTERS} letters")
        self.arena = Arena()
        table.length, table.letters, table.count, table.chunk_count = length, letters, count, chunks
        table.preferred = preferred
        table.spellings = <uint8_t*>self.arena.take(count * length + LANES)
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


cdef inline int preferred_letters(const Entry* entry, uint32_t word) noexcept nogil:
    cdef bint counts = word < entry.words.preferred and not entry.is_check
    return entry.words.length * entry.weight if counts else 0


cdef inline uint32_t first_word(const Domain* domain) noexcept nogil:
    """Its best. The domain must not be empty."""
    return 64 * domain.chunks[0].index + lowest_bit(domain.chunks[0].bits)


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


@cython.final
cdef class Problem:
    """`entries` are (table, cells, weight), and `required` are (table, word).

    `template` is the grid's text. Where it has a code below MAX_LETTERS, it shows the cell that
    `sources` names. `stock` is how many of each letter the grid must hold, if that is fixed.
    A grid that is found is given as the first `shown_size` characters of its text.
    """

    def __init__(
        self, entries, bytes template, sources, *, required, bint distinct, stock, int shown_size
    ):
        cdef Layout* layout = &self.layout
        cdef WordTable table
        cdef uint32_t word
        if max(len(entries), len(required)) > MAX_ENTRIES or len(template) > MAX_TEXT:
            raise ValueError("the grid is too large")
        if len(sources) != len(template) or not 0 <= min(sources) <= max(sources) < len(template):
            raise ValueError("the sources are for another grid")
        self.kept, self.arena = [], Arena()
        layout.text_size, layout.distinct = len(template), distinct
        layout.shown_size = max(0, min(shown_size, layout.text_size))
        for offset in range(len(template)):
            layout.template[offset], layout.sources[offset] = template[offset], sources[offset]
            if template[offset] < MAX_LETTERS:
                layout.cells[sources[offset]].copies += 1
        for table, cells, weight in entries:
            self.add_entry(table, cells, weight)
        for table, word in required:
            if table is None or word >= table.words.count:
                raise ValueError("a required word is not in its table")
            self.kept.append(table)
            layout.required[layout.required_count] = Required(&table.words, word)
            layout.required_count += 1
        layout.counts_letters = stock is not None
        for letter, count in enumerate((stock or [])[:MAX_LETTERS]):
            layout.stock[letter] = count

    def bar_relatives(self, int max_shared, list endings, list typed):
        """Before any filler is made. fill.pxd says what these are."""
        if max_shared < 1 or len(endings) % 2:
            raise ValueError("words share a letter at least, and endings come in pairs")
        self.layout.relatives = Relatives(
            max_shared, len(typed), len(endings), self.texts_of(typed), self.texts_of(endings)
        )

    def hide(self, offsets):
        """These cells will not be shown. Their entries are checks, and take no required word."""
        cdef Layout* layout = &self.layout
        cdef Entry* entry
        cdef int offset, index, position
        for offset in offsets:
            if not 0 <= offset < layout.text_size:
                raise ValueError("a hidden cell lies outside the grid")
            layout.cells[offset].is_hidden = layout.hides_cells = True
        for index in range(layout.entry_count):
            entry = &layout.entries[index]
            for position in range(entry.words.length):
                entry.is_check |= layout.cells[entry.cells[position]].is_hidden

    cdef Text* texts_of(self, list texts) except NULL:
        cdef Text* copies = <Text*>self.arena.take(len(texts) * sizeof(Text))
        cdef bytes text
        for index, text in enumerate(texts):
            self.kept.append(text)
            copies[index] = Text(<const uint8_t*><char*>text, len(text))
        return copies

    cdef add_entry(self, WordTable table, cells, int weight):
        cdef Layout* layout = &self.layout
        cdef Entry* entry = &layout.entries[layout.entry_count]
        cdef Cell* cell
        cdef uint16_t offset
        if table is None or not 0 < len(cells) == table.words.length or weight < 1:
            raise ValueError("an entry needs a table of words as long as it is, and a weight")
        self.kept.append(table)
        entry.words, entry.weight = &table.words, weight
        for position, offset in enumerate(cells):
            if offset >= layout.text_size or not layout.cells[offset].copies:
                raise ValueError("an entry lies outside the grid")
            cell = &layout.cells[offset]
            if cell.crossing_count == MAX_CROSSINGS:
                raise ValueError("too many entries cross in one cell")
            entry.cells[position] = offset
            cell.crossings[cell.crossing_count] = Crossing(layout.entry_count, position)
            cell.crossing_count += 1
        layout.entry_count += 1
