# A grid to fill, as data: its entries, and the conditions on the whole of it.

cimport cython
from libc.stdint cimport uint8_t, uint32_t

from wordsworth._core cimport MAX_LETTERS


@cython.final
cdef class Puzzle:
    """`entries` are (table, cells, weight), and `required` are (table, word).

    `template` is the grid's text. Where it has a code below MAX_LETTERS, it shows the cell that
    `sources` names. `stock` is how many of each letter the grid must hold, if that is fixed.
    """

    def __init__(self, entries, bytes template, bytes sources, *, required, bint distinct, stock):
        cdef Layout* layout = &self.layout
        cdef WordTable table
        cdef uint32_t word
        if max(len(entries), len(required)) > MAX_ENTRIES or len(template) > MAX_TEXT:
            raise ValueError("the grid is too large")
        if len(sources) != len(template) or max(sources) >= len(template):
            raise ValueError("the sources are for another grid")
        self.tables = []
        layout.text_size, layout.distinct = len(template), distinct
        for place in range(len(template)):
            layout.template[place], layout.sources[place] = template[place], sources[place]
            if template[place] < MAX_LETTERS:
                layout.cells[sources[place]].copies += 1
        for table, cells, weight in entries:
            self.add_entry(table, cells, weight)
        for table, word in required:
            if table is None or word >= table.words.count:
                raise ValueError("a required word is not in its table")
            self.tables.append(table)
            layout.required[layout.required_count] = Required(&table.words, word)
            layout.required_count += 1
        layout.counts_letters = stock is not None
        for letter, count in enumerate((stock or [])[:MAX_LETTERS]):
            layout.stock[letter] = count

    cdef add_entry(self, WordTable table, cells, int weight):
        cdef Layout* layout = &self.layout
        cdef Entry* entry = &layout.entries[layout.entry_count]
        cdef Cell* cell
        cdef uint8_t offset
        if table is None or not 0 < len(cells) == table.words.length or weight < 1:
            raise ValueError("an entry needs a table of words as long as it is, and a weight")
        self.tables.append(table)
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
