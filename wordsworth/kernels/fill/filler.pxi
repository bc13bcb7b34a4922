# The search: depth first, with restarts.
#
# A word that fails, or whose grids have all been given, is struck, and an entry is chosen afresh.
# A restart keeps the conflicts and remembers its path, so no grid is missed or given twice.

cimport cython
from libc.string cimport memcpy

from wordsworth._core cimport MAX_LETTERS, Arena
from wordsworth.kernels.rng cimport stream
from wordsworth.kernels.simd cimport lowest_bit
# From problem.pxi: first_word, letters_of
# From consistency.pxi: add_to_waiting, clear_waiting, holds, is_single, strike_word, take_word
# From branching.pxi: choose_decision, penalise_homes
# From constraints.pxi: ENDLESS, bounds_of, propagate

cdef double FIRST_PATIENCE = 60     # failures before a restart
cdef double PATIENCE_GROWTH = 1.15
cdef float FADING = 0.9             # of the conflicts, at each restart

cdef enum Outcome:
    FOUND
    IMPATIENT
    PAUSED
    EXHAUSTED
    REFUTED    # the word that is supposed is in no grid


@cython.final
cdef class Filler:
    """One search of a problem, which goes on from where it stopped.

    `masks` are the letters allowed in each cell. `noise` varies the order in which words are tried.
    """

    cdef Problem problem
    cdef Arena arena
    cdef Search search
    cdef Level* levels
    cdef bytearray old_paths
    cdef double patience
    cdef uint64_t failures              # since the last grid or restart
    cdef readonly uint64_t steps        # words tried and struck
    cdef readonly bint is_exhausted     # every wanted grid has been given

    def __init__(self, Problem problem not None, masks, uint64_t seed, float noise):
        cdef const Layout* layout = &problem.layout
        cdef Search* search = &self.search
        cdef size_t chunks = 1, words = 0, depths = layout.entry_count + 1
        cdef int entry
        if len(masks) != layout.text_size:
            raise ValueError("the masks are for another grid")
        for entry in range(layout.entry_count):
            chunks += layout.entries[entry].words.chunk_count
            words += layout.entries[entry].words.count
        # Room for the worst case. Pages that are never touched take no memory.
        self.problem, self.arena = problem, Arena()
        self.make_levels(depths)
        self.levels.free_chunks = <Chunk*>self.arena.reserve(depths * chunks * sizeof(Chunk))
        search.path = <Decision*>self.arena.reserve((words + depths) * sizeof(Decision))
        search.lost = <Lost*>self.arena.take(depths * sizeof(Lost))
        search.penalties = <float*>self.arena.take(layout.required_count * depths * sizeof(float))
        search.layout, search.level = layout, self.levels
        search.noise, search.rng = noise, stream(seed, 0)
        self.old_paths, self.patience = bytearray(), FIRST_PATIENCE
        self.set_masks(masks)
        for entry in range(layout.entry_count):
            open_domain(search, entry)

    cdef make_levels(self, size_t depths):
        cdef size_t cells = self.problem.layout.text_size, entries = depths - 1, depth
        cdef uint64_t* masks = <uint64_t*>self.arena.reserve(depths * cells * sizeof(uint64_t))
        cdef Domain* domains = <Domain*>self.arena.reserve(depths * entries * sizeof(Domain))
        self.levels = <Level*>self.arena.take(depths * sizeof(Level))
        for depth in range(depths):
            self.levels[depth].masks = masks + depth * cells
            self.levels[depth].domains = domains + depth * entries

    cdef set_masks(self, masks):
        cdef const Layout* layout = self.search.layout
        cdef const Cell* cell
        cdef uint64_t mask
        cdef int offset, i, letters
        for offset, mask in enumerate(masks):
            cell = &layout.cells[offset]
            if not cell.crossing_count:    # it can only have been given its letter
                mask &= -mask
            for i in range(cell.crossing_count):
                letters = layout.entries[cell.crossings[i].entry].words.letters
                mask &= ~<uint64_t>0 >> MAX_LETTERS - letters
            self.levels.masks[offset] = mask if cell.copies else 0

    def set_floor(self, int lowest, total=None, tie=None, preferred=None):
        """Want only grids with no word under `lowest`. Floors may only rise.

        With `total`, their sum must beat that too; with `tie`, unless every word beats that.
        With `preferred`, want those only at so many preferred letters, and every grid with more.
        """
        cdef Floor* floor = &self.search.floor
        floor.is_set, floor.lowest = True, lowest
        floor.total = -ENDLESS if total is None else total
        floor.tie = ENDLESS if tie is None else tie
        floor.has_preferred, floor.preferred = preferred is not None, preferred or 0

    def bounds(self):
        """Of a new filler: what none of its grids can beat. None if it plainly has no grid."""
        self.is_exhausted |= not propagate(&self.search)
        if self.is_exhausted:
            return None
        cdef Bounds bounds = bounds_of(&self.search)
        return bounds.preferred, bounds.lowest, bounds.total

    def run(self, uint64_t steps, size_t most):
        """Search for so many steps or until `most` grids are found, and return their text."""
        cdef uint64_t last_step = self.steps + steps
        cdef Outcome outcome = FOUND
        grids = []
        while <size_t>len(grids) < most and not self.is_exhausted and outcome != PAUSED:
            with nogil:
                outcome = self.advance(last_step)
            if outcome == FOUND:
                grids.append(text_of(&self.search))
                self.failures, self.is_exhausted = 0, not go_past_grid(&self.search)
            elif outcome == IMPATIENT:
                self.restart()
                self.patience *= PATIENCE_GROWTH
            elif outcome != PAUSED:
                self.is_exhausted = True
        return b"".join(grids)

    def suppose(self, int entry, word):
        """From now on, `probe` wants an entry to have this word of its table; for None, any."""
        self.check_entry(entry)
        self.restart()
        self.old_paths, self.search.old_paths_length = bytearray(), 0    # another word's
        self.search.supposed = Decision(word=word or 0, entry=entry, taken=word is not None)
        self.patience = FIRST_PATIENCE

    def strike(self, int entry, words):
        """From now on, want no grid in which an entry has one of these words of its table."""
        self.check_entry(entry)
        self.restart()
        for word in words:
            strike_word(&self.search, entry, word)

    def last_word(self, int entry):
        """An entry's, in the last grid that `probe` found."""
        self.check_entry(entry)
        return self.search.last_fill[entry] if self.search.last_fill else None

    cdef check_entry(self, int entry):
        if not 0 <= entry < self.search.layout.entry_count:
            raise ValueError("there is no such entry")

    def probe(self, uint64_t steps):
        """In place of `run`: whether there is a grid, or None if so many more steps do not tell.

        It keeps to the last grid that it found wherever it can, and so often mends only a corner.
        """
        cdef Search* search = &self.search
        cdef uint64_t last_step = self.steps + steps
        cdef Outcome outcome = EXHAUSTED if self.is_exhausted else IMPATIENT
        cdef int entry
        while outcome == IMPATIENT:
            with nogil:
                outcome = self.advance(last_step)
            if outcome == IMPATIENT:
                self.restart()
                self.patience *= PATIENCE_GROWTH
        self.is_exhausted = outcome == EXHAUSTED
        if outcome != FOUND:
            return None if outcome == PAUSED else False
        if not search.last_fill:
            search.last_fill = <uint32_t*>self.arena.take(MAX_ENTRIES * sizeof(uint32_t))
        for entry in range(search.layout.entry_count):
            search.last_fill[entry] = first_word(&search.level.domains[entry])
        return True

    cdef Outcome advance(self, uint64_t last_step) noexcept nogil:
        cdef Decision decision, supposed = self.search.supposed
        cdef const Domain* root_domain = &self.levels.domains[supposed.entry]
        while self.steps < last_step:
            self.steps += 1
            if not propagate(&self.search):
                if not go_back(&self.search):
                    return EXHAUSTED
                self.failures += 1
                if self.failures > self.patience:
                    return IMPATIENT
            elif supposed.taken and not holds(root_domain, supposed.word):
                return REFUTED
            elif supposed.taken and self.search.depth == 0 and root_domain.count > 1:
                go_deeper(&self.search, supposed)
            elif choose_decision(&self.search, &decision):
                go_deeper(&self.search, decision)
            else:
                return FOUND
        return PAUSED

    def restart(self):
        """Take back every word, to come at the grids that are left from another side."""
        cdef Search* search = &self.search
        cdef int cell
        self.failures = 0
        penalise_homes(search)
        for cell in range(search.layout.text_size):
            search.old_conflicts[cell] += search.new_conflicts[cell]
            search.old_conflicts[cell] *= FADING
            search.new_conflicts[cell] = 0
        if search.depth == 0:
            return
        # What was struck before any word was taken stays struck without being remembered.
        cdef size_t start = self.levels[1].path_length
        cdef Decision header = Decision(word=search.path_length - start, entry=0, taken=False)
        self.old_paths += (<char*>&header)[:sizeof(Decision)]
        self.old_paths += (<char*>(search.path + start))[:header.word * sizeof(Decision)]
        search.old_paths = <const Decision*><char*>self.old_paths
        search.old_paths_length = len(self.old_paths) // sizeof(Decision)
        search.level, search.depth, search.path_length = self.levels, 0, start
        clear_waiting(search)

    def masks(self):
        """By cell: the letters that the grids which are left may have there."""
        return [self.levels.masks[cell] for cell in range(self.search.layout.text_size)]

    def conflicts(self):
        """By cell: how often it has emptied a domain, recent times counting for more."""
        return [
            self.search.old_conflicts[cell] + self.search.new_conflicts[cell]
            for cell in range(self.search.layout.text_size)
        ]


cdef void open_domain(Search* search, int index) noexcept:
    """Start an entry with every word, waiting to be squared with its cells."""
    cdef const Entry* entry = &search.layout.entries[index]
    cdef const Words* words = entry.words
    cdef uint64_t mask, alphabet = ~<uint64_t>0 >> MAX_LETTERS - words.letters
    cdef int position, earlier
    search.level.domains[index] = Domain(words.everything, words.chunk_count, words.count, owner=-1)
    search.is_given[index] = True
    for position in range(words.length):
        mask = search.level.masks[entry.cells[position]]
        search.lost[index].at[position] = alphabet & ~mask
        search.is_given[index] &= is_single(mask)
        for earlier in range(position):
            if entry.cells[earlier] == entry.cells[position]:
                keep_words_that_repeat(search, index, earlier, position)
    add_to_waiting(search, index)


cdef void keep_words_that_repeat(Search* search, int entry, int first, int second) noexcept:
    cdef const Words* words = search.layout.entries[entry].words
    cdef uint32_t word
    for word in reversed(range(words.count)):
        if letters_of(words, word)[first] != letters_of(words, word)[second]:
            strike_word(search, entry, word)


cdef inline void go_deeper(Search* search, Decision decision) noexcept nogil:
    cdef Level* level = search.level
    memcpy(level[1].masks, level.masks, search.layout.text_size * sizeof(uint64_t))
    memcpy(level[1].domains, level.domains, search.layout.entry_count * sizeof(Domain))
    level[1].free_chunks = level.free_chunks
    search.level, search.depth = level + 1, search.depth + 1
    search.level.path_length = search.path_length
    search.path[search.path_length] = decision
    search.path_length += 1
    take_word(search, decision.entry, decision.word)


cdef inline bint go_back(Search* search) noexcept nogil:
    """Strike the last word that was taken. False if there is none."""
    if search.depth == 0:
        return False
    cdef Decision* decision = search.path + search.level.path_length
    search.path_length = search.level.path_length + 1
    search.level, search.depth = search.level - 1, search.depth - 1
    decision.taken = False
    strike_word(search, decision.entry, decision.word)
    return True


cdef inline bint go_past_grid(Search* search) noexcept nogil:
    """Go back from a grid, and past the decisions that could change only its hidden cells."""
    while go_back(search):
        if not (search.layout.hides_cells and is_all_that_shows_settled(search)):
            return True
        clear_waiting(search)
    return False


cdef bint is_all_that_shows_settled(const Search* search) noexcept nogil:
    cdef const Cell* cell
    cdef int offset
    for offset in range(search.layout.text_size):
        cell = &search.layout.cells[offset]
        if cell.crossing_count and not (cell.is_hidden or is_single(search.level.masks[offset])):
            return False
    return True


cdef bytes text_of(const Search* search):
    cdef const Layout* layout = search.layout
    cdef uint8_t[MAX_TEXT] text
    cdef int offset
    for offset in range(layout.text_size):
        text[offset] = layout.template[offset]
        if text[offset] < MAX_LETTERS:
            text[offset] = lowest_bit(search.level.masks[layout.sources[offset]])
    return (<char*>text)[:layout.shown_size]
