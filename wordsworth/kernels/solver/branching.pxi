# Depth-first branch and bound over windows.
#
# The window with the fewest words, for its cells and its points, gets each of them in turn. Then it
# is barred, which lowers the bound without filling a cell, and another is chosen.
#
# A letter is ruled out of a cell when its row and its column would together lose more than the
# slack. That shortens lists, which lowers ceilings, which rules out more. It is node consistency
# for weighted constraints (Larrosa, "Node and Arc Consistency in Weighted CSP", 2002).

cimport cython
from libc.math cimport INFINITY, log
from libc.stdlib cimport qsort
from libc.string cimport memcpy, memset

from wordsworth._core cimport MAX_CELLS, MAX_LETTERS, NO_LETTER, Arena, cell_of, checked_cells
from wordsworth.kernels.simd cimport lowest_bit
# From windows.pxi: COST_SHIFT, letter_of, own_line

cdef enum:
    NO_LINE = -1
    WORK_BETWEEN_PAUSES = 1 << 20    # a few milliseconds
    GRID_WORK = 1 << 14              # of handing a grid to Python

cdef struct Choice:
    int line, window


@cython.final
cdef class Solver:
    """Searches the ways to fill one grid. For one thread at a time.

    `grid` has the fixed letters. `given` must be placed, and any other cells are free.
    """

    cdef Windows windows
    cdef int size, letters
    cdef bint symmetric    # the grid's transposes are as good, so rows may be taken to score most
    cdef int to_beat
    cdef Arena arena
    cdef Branch* root
    cdef Branch* branches      # by depth
    cdef Word* candidates      # by depth, with room for the longest list
    cdef uint64_t next_pause
    cdef object on_grid, on_pause

    def __init__(self, Windows windows not None, list words, bytes grid, int letters, bytes given):
        if not 1 <= letters <= MAX_LETTERS:
            raise ValueError("the alphabet is too large")
        cdef int size = windows.size, cell
        cdef const uint8_t* cells = checked_cells(grid, size, letters)
        self.windows, self.size, self.letters, self.arena = windows, size, letters, Arena()
        self.root = <Branch*>self.arena.take(sizeof(Branch))
        self.root.blanks = grid.count(NO_LETTER) - len(given)
        if self.root.blanks < 0 or max(given, default=0) >= letters:
            raise ValueError("the given letters do not fit the grid")
        for letter in given:
            self.root.stock[letter] += 1
            self.root.in_stock |= <uint64_t>1 << letter
        cdef uint64_t alphabet = ~<uint64_t>0 >> MAX_LETTERS - letters
        cdef uint64_t available = alphabet if self.root.blanks else self.root.in_stock
        self.symmetric = True
        for cell in range(size * size):
            self.root.cells[cell] = cells[cell]
            if cells[cell] == NO_LETTER:
                self.root.allowed[cell] = available
                self.root.empty_cells |= <uint64_t>1 << cell
            else:
                self.root.allowed[cell] = <uint64_t>1 << cells[cell]
            self.symmetric &= cells[cell] == cells[cell % size * size + cell // size]
        windows.load(self.root, words)
        self.root.stale, self.to_beat = (1 << 2 * size) - 1, -1
        self.narrow(self.root)
        self.branches = <Branch*>self.arena.take((MAX_CELLS + 1) * sizeof(Branch))
        self.candidates = <Word*>self.arena.take(MAX_CELLS * windows.longest_list * sizeof(Word))
        self.next_pause = windows.work + WORK_BETWEEN_PAUSES

    @property
    def ceiling(self):
        """No way to fill the grid scores more."""
        return self.bound(self.root)

    def search(self, int to_beat, on_grid, on_pause):
        """Give `on_grid` full grids that score more than `to_beat`, until there are no more.

        `on_pause` is called every few milliseconds, by work and not by the clock. Both return a
        total, which must be beaten too from then on. Either may raise, to end the search.
        """
        self.to_beat, self.on_grid, self.on_pause = to_beat, on_grid, on_pause
        cdef Branch* first = descend(self.root, self.branches)
        first.stale = (1 << 2 * self.size) - 1
        try:
            with nogil:
                self.explore(0)
        finally:
            self.on_grid = self.on_pause = None

    cdef int explore(self, int depth) except -1 nogil:
        cdef Branch* branch = &self.branches[depth]
        cdef Choice choice
        if self.windows.work >= self.next_pause:
            self.next_pause += WORK_BETWEEN_PAUSES
            with gil:
                self.to_beat = max(self.to_beat, <int>self.on_pause())
        while self.narrow(branch):
            choice = self.choose(branch)
            if choice.line == NO_LINE:
                return self.fill_the_rest(depth)
            self.try_words(depth, choice)
            own_line(branch, choice.line, self.windows.count).barred |= 1 << choice.window
            branch.stale = 1 << choice.line
        return 0

    cdef Choice choose(self, const Branch* branch) noexcept nogil:
        """The window to branch on, or NO_LINE if none can add to any line."""
        cdef Choice choice = Choice(NO_LINE, 0)
        cdef double least = INFINITY, cost, at_risk
        cdef uint32_t wanted, peers, words
        cdef const Line* line
        cdef int index, window
        for index in range(2 * self.size):
            line = branch.lines[index]
            wanted = line.hoped & self.windows.open_windows(branch, index)
            if self.windows.ceilings[line.hoped ^ wanted] == line.ceiling:
                continue
            window = lowest_bit(wanted)
            peers = wanted & self.windows.windows[window].peers
            at_risk = line.ceiling - self.windows.ceilings[line.hoped ^ peers] + 0.01
            words = 0
            while peers:
                words += line.counts[lowest_bit(peers)]
                peers &= peers - 1
            cost = log(words + 1) / (at_risk * self.empty_cells_in(branch, index, window))
            if cost < least:
                least, choice = cost, Choice(index, window)
        return choice

    cdef inline int empty_cells_in(
        self, const Branch* branch, int index, int window
    ) noexcept nogil:
        cdef int start = self.windows.windows[window].start, count = 0, position
        for position in range(start, start + self.windows.windows[window].length):
            if branch.cells[cell_of(self.size, index, position)] == NO_LETTER:
                count += 1
        return count

    cdef int try_words(self, int depth, Choice choice) except -1 nogil:
        cdef Branch* branch = &self.branches[depth]
        cdef Word* candidates = self.candidates + depth * self.windows.longest_list
        cdef size_t count = self.list_candidates(branch, choice, candidates), i
        for i in range(count):
            if <int>(candidates[i] >> COST_SHIFT) > self.slack(branch):    # which may have shrunk
                break
            if self.write_word(descend(branch, branch + 1), choice, candidates[i]):
                self.explore(depth + 1)
        return 0

    cdef size_t list_candidates(
        self, const Branch* branch, Choice choice, Word* candidates
    ) noexcept nogil:
        """The window's words that the crossing lines can afford, the cheapest first."""
        cdef Window window = self.windows.windows[choice.window]
        cdef const Word* words = self.windows.lists[choice.line][choice.window]
        cdef int first_crossing = window.start + (self.size if choice.line < self.size else 0)
        cdef int crossed_at = choice.line % self.size, slack = self.slack(branch), cost, letter, i
        cdef size_t count = branch.lines[choice.line].counts[choice.window], kept = 0, each
        self.windows.work += count
        for each in range(count):
            cost = 0
            for i in range(window.length):
                if branch.cells[cell_of(self.size, choice.line, window.start + i)] == NO_LETTER:
                    letter = letter_of(words[each], i)
                    cost += branch.lines[first_crossing + i].losses[crossed_at][letter]
            if cost <= slack:
                candidates[kept] = words[each] | <Word>min(cost, 0xFFFF) << COST_SHIFT
                kept += 1
        qsort(candidates, kept, sizeof(Word), compare_words)
        return kept

    cdef bint write_word(self, Branch* branch, Choice choice, Word word) noexcept nogil:
        cdef Window window = self.windows.windows[choice.window]
        cdef int i, cell
        for i in range(window.length):
            cell = cell_of(self.size, choice.line, window.start + i)
            if branch.cells[cell] == NO_LETTER and not self.write(branch, cell, letter_of(word, i)):
                return False
        return True

    cdef int fill_the_rest(self, int depth) except -1 nogil:
        """Any letters will do, unless they make a word that hides others, or Python declines."""
        cdef Branch* branch = &self.branches[depth]
        if not branch.empty_cells:
            self.windows.work += GRID_WORK
            with gil:
                grid = (<char*>branch.cells)[:self.size * self.size]
                self.to_beat = max(self.to_beat, <int>self.on_grid(grid))
            return 0
        cdef int cell = lowest_bit(branch.empty_cells)
        cdef uint64_t untried = branch.allowed[cell]
        while untried and self.bound(branch) > self.to_beat:
            self.write(descend(branch, branch + 1), cell, lowest_bit(untried))
            self.explore(depth + 1)
            untried &= untried - 1
        return 0

    # Writing letters, and drawing the consequences until nothing changes.

    cdef inline int bound(self, const Branch* branch) noexcept nogil:
        return branch.across + (min(branch.across, branch.down) if self.symmetric else branch.down)

    cdef inline int slack(self, const Branch* branch) noexcept nogil:
        return branch.across + branch.down - self.to_beat - 1

    cdef inline void allow_only(self, Branch* branch, int cell, uint64_t letters) noexcept nogil:
        if branch.allowed[cell] != letters:
            branch.allowed[cell] = letters
            branch.stale |= self.lines_through(cell)

    cdef inline uint32_t lines_through(self, int cell) noexcept nogil:
        return 1 << cell // self.size | 1 << self.size + cell % self.size

    cdef bint write(self, Branch* branch, int cell, int letter) noexcept nogil:
        """Fill an empty cell. False if it may not have that letter."""
        cdef uint64_t bit = <uint64_t>1 << letter, others
        if not branch.allowed[cell] & bit:
            return False
        branch.cells[cell], branch.allowed[cell] = letter, bit
        branch.empty_cells ^= <uint64_t>1 << cell
        branch.stale |= self.lines_through(cell)
        if branch.stock[letter]:
            branch.stock[letter] -= 1
        else:
            branch.blanks -= 1
        if branch.stock[letter] == 0:
            branch.in_stock &= ~bit
            others = 0 if branch.blanks else branch.empty_cells
            while others:
                cell = lowest_bit(others)
                others &= others - 1
                self.allow_only(branch, cell, branch.allowed[cell] & branch.in_stock)
        return True

    cdef bint narrow(self, Branch* branch) noexcept nogil:
        """False if the branch cannot win."""
        cdef uint32_t lines
        while branch.stale:
            lines = branch.stale
            while lines:
                if not self.windows.revise(branch, lowest_bit(lines)):
                    return False
                if self.bound(branch) <= self.to_beat:
                    return False
                lines &= lines - 1
            while branch.stale:
                self.windows.weigh_letters(branch, lowest_bit(branch.stale))
                branch.stale &= branch.stale - 1
            if not self.drop_costly_letters(branch):
                return False
        return True

    cdef bint drop_costly_letters(self, Branch* branch) noexcept nogil:
        """False if that leaves a cell with no letter, or a given letter with too few cells."""
        cdef int slack = self.slack(branch), cell, row, column, letter
        cdef int rows_slack = branch.across - (self.to_beat + 2) // 2 if self.symmetric else slack
        cdef uint64_t cells = branch.empty_cells, untried, kept
        cdef const int16_t* across
        cdef const int16_t* down
        cdef uint8_t[MAX_LETTERS] homes
        cdef bint bearable
        memset(homes, 0, sizeof(homes))
        while cells:
            cell = lowest_bit(cells)
            cells &= cells - 1
            row, column = cell // self.size, cell % self.size
            across = branch.lines[row].losses[column]
            down = branch.lines[self.size + column].losses[row]
            untried, kept = branch.allowed[cell], 0
            while untried:
                letter = lowest_bit(untried)
                untried &= untried - 1
                bearable = (across[letter] + down[letter] <= slack) & (across[letter] <= rows_slack)
                kept |= <uint64_t>bearable << letter    # branch-free, as is the next
                homes[letter] += bearable
            if not kept:
                return False
            self.allow_only(branch, cell, kept)
        for letter in range(self.letters):
            if homes[letter] < branch.stock[letter]:
                return False
        return True


cdef inline Branch* descend(const Branch* parent, Branch* child) noexcept nogil:
    memcpy(child, parent, <char*>parent.own_lines - <char*>parent)
    return child


cdef int compare_words(const void* first, const void* second) noexcept nogil:
    cdef Word a = (<const Word*>first)[0], b = (<const Word*>second)[0]
    return -1 if a < b else (1 if a > b else 0)
