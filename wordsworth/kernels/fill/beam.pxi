# Beam search: a sweep over the open cells that keeps only the most promising partial fills.
#
# A partial fill is a row, with a node of each open entry's trie. Its promise is the log of the
# weight of the words below those nodes, so it counts what is still to come as well as what is
# there. At the end that is just the fill's worth. Rows that can go on in the same ways are merged.

cimport cython
from libc.math cimport log, powf
from libc.string cimport memcpy, memset

from wordsworth._core cimport MAX_LETTERS, Arena, StopFlag, is_raised
from wordsworth.kernels.rng cimport random_unit
from wordsworth.kernels.simd cimport lowest_bit
# From relatives.pxi: are_relatives, spelling_of
# From consistency.pxi: is_single, take_word
# From constraints.pxi: propagate
# From filler.pxi: Filler, text_of
# From beliefs.pxi: heard_at, propagate_beliefs
# From tries.pxi: branch_out, child_for, descend, start_trie

cdef enum:
    BINS = 1024              # of promise, for finding the best moves without sorting them
    SPARE_MOVES = 4          # the moves that are held at once, for each that will be kept
    WORK_A_STEP = 400        # rows or words that take about as long as a step of the filler

cdef float BINS_A_UNIT = 40
cdef float CELL_NOISE = 0.2


@cython.final
cdef class Beam:
    """One sweep of what a new filler has open, which uses that filler up.

    It keeps `width` partial fills. The other arguments are the Tastes of fill.pxd.
    """

    cdef Filler filler
    cdef Arena arena
    cdef Sweep sweep

    def __init__(self, Filler filler not None, size_t width, Tastes tastes):
        if filler.steps or not 0 < width < 2**24:
            raise ValueError("a beam needs a new filler, and a width")
        self.filler, self.arena = filler, Arena()
        self.sweep.width, self.sweep.tastes = width, tastes

    def run(self, StopFlag stop not None):
        """The text of the best fill that it finds, if any. The filler's steps tell the effort."""
        cdef Search* search = &self.filler.search
        cdef bint is_alive = not self.filler.is_exhausted
        with nogil:
            is_alive = is_alive and propagate(search)
        if is_alive:
            self.make_entries(search)
            self.make_beam()
            with nogil:
                is_alive = sweep_cells(search, &self.sweep, stop) and take_row(search, &self.sweep)
        self.filler.steps += 1 + self.sweep.work // WORK_A_STEP
        self.filler.is_exhausted = True
        return text_of(search) if is_alive else b""

    cdef make_entries(self, const Search* search):
        cdef Sweep* sweep = &self.sweep
        cdef size_t entries = search.layout.entry_count, words = 0, most = 0, count
        cdef int index
        for index in range(<int>entries):
            words += search.level.domains[index].count
            most = max(most, <size_t>search.level.domains[index].count)
        sweep.entries = <OpenEntry*>self.arena.take(entries * sizeof(OpenEntry))
        sweep.scratch = <Option*>self.arena.reserve(most * sizeof(Option))
        cdef Option* options = <Option*>self.arena.reserve(words * sizeof(Option))
        cdef Branch* nodes = <Branch*>self.arena.reserve(2 * words * sizeof(Branch))
        cdef OpenEntry* entry
        for index in range(<int>entries):
            count = search.level.domains[index].count
            if count > 1:
                entry = &sweep.entries[sweep.entry_count]
                entry.index, entry.words = index, search.layout.entries[index].words
                entry.options, entry.nodes, entry.children = options, nodes, nodes + count
                entry.heard = <Message*>self.arena.take(entry.words.length * sizeof(Message))
                options += count
                nodes += 2 * count
                sweep.columns[index] = sweep.entry_count
                sweep.entry_count += 1
        sweep.work = words

    cdef make_beam(self):
        cdef Sweep* sweep = &self.sweep
        cdef size_t width = sweep.width, moves = SPARE_MOVES * width + MAX_LETTERS
        self.make_rows(&sweep.rows)
        self.make_rows(&sweep.next_rows)
        sweep.rows.count = 1
        memset(sweep.rows.nodes, 0, sweep.entry_count * sizeof(uint32_t))    # at every root
        sweep.moves = <Move*>self.arena.reserve(moves * sizeof(Move))
        sweep.slots = <uint32_t*>self.arena.reserve(4 * width * sizeof(uint32_t))

    cdef make_rows(self, Rows* rows):
        cdef size_t width = self.sweep.width, nodes = width * self.sweep.entry_count
        rows.nodes = <uint32_t*>self.arena.reserve(nodes * sizeof(uint32_t))
        rows.promises = <float*>self.arena.take(width * sizeof(float))
        rows.keys = <uint64_t*>self.arena.take(width * sizeof(uint64_t))


cdef bint sweep_cells(Search* search, Sweep* sweep, StopFlag stop) noexcept nogil:
    """False if no row lasts to the end, or it is stopped."""
    cdef uint16_t[MAX_TEXT] order
    cdef Stage stage
    cdef int column, i
    propagate_beliefs(search, sweep)
    for column in range(sweep.entry_count):
        start_trie(search, &sweep.entries[column])
    for i in range(order_cells(search, order)):
        open_stage(search, sweep, order[i], &stage)
        list_moves(sweep, &stage)
        make_moves(search.layout, sweep, &stage)
        close_stage(sweep, &stage)
        if sweep.rows.count == 0 or is_raised(stop):
            return False
    return True


cdef int order_cells(Search* search, uint16_t* order) noexcept nogil:
    """From a random open cell, go on to wherever the entries have got the most letters.

    Mistakes then show soon, and few entries are half done at a time. Returns the number of cells.
    """
    cdef const Layout* layout = search.layout
    cdef float[MAX_TEXT] luck
    cdef float[MAX_ENTRIES] pull
    cdef int[MAX_ENTRIES] filled
    cdef int count = 0, done, i, j, best, entry
    cdef float rating, highest
    cdef const Cell* cell
    memset(pull, 0, sizeof(pull))
    memset(filled, 0, sizeof(filled))
    for i in range(layout.text_size):
        if layout.cells[i].crossing_count and not is_single(search.level.masks[i]):
            order[count], luck[i] = i, CELL_NOISE * random_unit(&search.rng)
            count += 1
    for done in range(count):
        best, highest = done, -1
        for i in range(done, count):
            cell = &layout.cells[order[i]]
            rating = 0
            for j in range(cell.crossing_count):
                rating += pull[cell.crossings[j].entry]
            rating = rating / cell.crossing_count + luck[order[i]]
            if rating > highest:
                best, highest = i, rating
        order[done], order[best] = order[best], order[done]
        cell = &layout.cells[order[done]]
        for j in range(cell.crossing_count):
            entry = cell.crossings[j].entry
            filled[entry] += 1
            pull[entry] = 2 * powf(filled[entry], 0.75)
    return count


cdef void open_stage(const Search* search, Sweep* sweep, int offset, Stage* stage) noexcept nogil:
    """Find the entries through a cell, and give children to the nodes that the rows are at."""
    cdef const Cell* cell = &search.layout.cells[offset]
    cdef int[MAX_CROSSINGS] positions
    cdef Crossing crossing
    cdef OpenEntry* entry
    cdef Branch* node
    cdef int i, letter
    cdef size_t row
    memset(stage, 0, sizeof(Stage))
    for i in range(cell.crossing_count):
        crossing = cell.crossings[i]
        entry = &sweep.entries[sweep.columns[crossing.entry]]
        entry.open_positions &= ~(1 << crossing.position)
        for letter in range(entry.words.letters):
            stage.hearsay[letter] += log(heard_at(sweep, crossing).of[letter])
        if i == 0 or crossing.entry != cell.crossings[i - 1].entry:    # it may pass here twice
            stage.entries[stage.count], positions[stage.count] = entry, crossing.position
            stage.columns[stage.count] = sweep.columns[crossing.entry]
            stage.count += 1
    for i in range(stage.count):
        for row in range(sweep.rows.count):
            node = stage.entries[i].nodes + row_of(sweep, &sweep.rows, row)[stage.columns[i]]
            if not node.letters:
                branch_out(search, stage.entries[i], node, positions[i], sweep.scratch)


cdef inline uint32_t* row_of(const Sweep* sweep, const Rows* rows, size_t row) noexcept nogil:
    return rows.nodes + row * sweep.entry_count


cdef void list_moves(Sweep* sweep, const Stage* stage) noexcept nogil:
    """The most promising ways to give a row a letter, as many as the beam is wide."""
    cdef (const Branch*)[MAX_CROSSINGS] nodes
    cdef const uint32_t* places
    cdef uint64_t letters
    cdef uint32_t letter
    cdef float promise, least = BARRED / 2
    cdef size_t row, count = 0
    cdef int i
    for row in range(sweep.rows.count):
        places, letters = row_of(sweep, &sweep.rows, row), ~<uint64_t>0
        for i in range(stage.count):
            nodes[i] = stage.entries[i].nodes + places[stage.columns[i]]
            letters &= nodes[i].letters
        while letters:
            letter = lowest_bit(letters)
            promise = sweep.rows.promises[row] - stage.hearsay[letter]
            for i in range(stage.count):
                promise += stage.entries[i].children[child_for(nodes[i], letter)].share
            sweep.moves[count] = Move(promise, row, letter)
            count += promise > least    # without a branch, which would be mispredicted
            letters &= letters - 1
        if count >= SPARE_MOVES * sweep.width:
            least, count = keep_best_moves(sweep.moves, count, sweep.width), sweep.width
    if count > sweep.width:
        keep_best_moves(sweep.moves, count, sweep.width)
    sweep.move_count = min(count, sweep.width)
    sweep.work += sweep.rows.count


cdef float keep_best_moves(Move* moves, size_t count, size_t wanted) noexcept nogil:
    """Move so many to the front, in their order. Returns a promise that few of them are below."""
    cdef uint32_t[BINS] sizes
    cdef float highest = moves[0].promise
    cdef size_t i, kept = 0, room = wanted
    cdef int last = 0, bin_
    memset(sizes, 0, sizeof(sizes))
    for i in range(count):
        highest = max(highest, moves[i].promise)
    for i in range(count):
        sizes[bin_of(highest - moves[i].promise)] += 1
    while sizes[last] < room:
        room -= sizes[last]
        last += 1
    for i in range(count):
        bin_, moves[kept] = bin_of(highest - moves[i].promise), moves[i]
        kept += bin_ < last
        if bin_ == last and room:
            kept, room = kept + 1, room - 1
    return highest - last / BINS_A_UNIT


cdef inline int bin_of(float shortfall) noexcept nogil:
    return <int>min(shortfall * BINS_A_UNIT, <float>(BINS - 1))


cdef void make_moves(const Layout* layout, Sweep* sweep, const Stage* stage) noexcept nogil:
    """Write the next rows. Of those with one key, only the most promising stays."""
    cdef Rows* rows = &sweep.next_rows
    cdef uint32_t[MAX_CROSSINGS] reached
    cdef const uint32_t* parent
    cdef const OpenEntry* entry
    cdef const Branch* node
    cdef uint32_t* child
    cdef uint64_t key
    cdef size_t slots = 2, slot, m
    cdef Move move
    cdef int i
    while slots < 2 * sweep.move_count:
        slots *= 2
    memset(sweep.slots, 0, slots * sizeof(uint32_t))
    rows.count = 0
    for m in range(sweep.move_count):
        move = sweep.moves[m]
        parent, key = row_of(sweep, &sweep.rows, move.row), sweep.rows.keys[move.row]
        for i in range(stage.count):
            entry = stage.entries[i]
            node = entry.nodes + parent[stage.columns[i]]
            reached[i] = child_for(node, move.letter)
            key ^= node.key ^ entry.children[reached[i]].key
            if not entry.open_positions:
                reached[i] = entry.options[entry.children[reached[i]].start].word
        slot = key & (slots - 1)
        while sweep.slots[slot] and rows.keys[sweep.slots[slot] - 1] != key:
            slot = (slot + 1) & (slots - 1)
        if sweep.slots[slot] and rows.promises[sweep.slots[slot] - 1] >= move.promise:
            continue
        if has_a_clash(layout, sweep, stage, parent, reached):
            continue
        if not sweep.slots[slot]:
            rows.count += 1
            sweep.slots[slot] = rows.count
        slot = sweep.slots[slot] - 1
        rows.promises[slot], rows.keys[slot] = move.promise, key
        child = row_of(sweep, rows, slot)
        memcpy(child, parent, sweep.entry_count * sizeof(uint32_t))
        for i in range(stage.count):
            child[stage.columns[i]] = reached[i]


cdef inline bint has_a_clash(
    const Layout* layout, const Sweep* sweep, const Stage* stage, const uint32_t* parent,
    const uint32_t* reached,
) noexcept nogil:
    """Whether a word that a move finishes may not stand beside another that the sweep chose."""
    cdef const Words* words
    cdef int i, j, column
    for i in range(stage.count):
        if stage.entries[i].open_positions or not layout.distinct:
            continue
        words = stage.entries[i].words
        for j in range(sweep.full_count):
            column = sweep.full_columns[j]
            if clash(layout, words, reached[i], sweep.entries[column].words, parent[column]):
                return True
        for j in range(i):
            if not stage.entries[j].open_positions:
                if clash(layout, words, reached[i], stage.entries[j].words, reached[j]):
                    return True
    return False


cdef inline bint clash(
    const Layout* layout, const Words* words, uint32_t word, const Words* others, uint32_t other
) noexcept nogil:
    if not layout.relatives.max_shared:
        return word == other and words == others
    return are_relatives(&layout.relatives, spelling_of(words, word), spelling_of(others, other))


cdef void close_stage(Sweep* sweep, const Stage* stage) noexcept nogil:
    cdef int i
    sweep.rows, sweep.next_rows = sweep.next_rows, sweep.rows
    for i in range(stage.count):
        descend(stage.entries[i])
        if not stage.entries[i].open_positions:
            sweep.full_columns[sweep.full_count] = stage.columns[i]
            sweep.full_count += 1


cdef bint take_row(Search* search, const Sweep* sweep) noexcept nogil:
    """Give the filler the one row that is left. It judges by all its rules, which a sweep lacks."""
    cdef int column
    for column in range(sweep.entry_count):
        take_word(search, sweep.entries[column].index, sweep.rows.nodes[column])
    return propagate(search)
