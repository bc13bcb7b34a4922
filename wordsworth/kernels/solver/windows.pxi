# The words that fit each window, and what that leaves a line to hope for.
#
# A list is never copied. Words that stop fitting are swapped behind those that still do, so going
# back up the search needs only the earlier count.

cimport cython
from libc.string cimport memcpy

from wordsworth._core cimport (
    MAX_LETTERS, MAX_SIZE, MAX_WINDOWS, NO_LETTER, Arena, cell_of, count_words,
)
from wordsworth.kernels.simd cimport lowest_bit

cdef enum:
    LETTER_BITS = 6
    OBSCURITY_SHIFT = 36
    OBSCURITIES = 4096
    COST_SHIFT = 48
    LINE_WORK = 50    # revising a line takes as long as looking at so many words


cdef inline int letter_of(Word word, int position) noexcept nogil:
    return word >> LETTER_BITS * position & MAX_LETTERS - 1


cdef inline Line* own_line(Branch* branch, int index, int window_count) noexcept nogil:
    """The line, safe to change. Its losses are left to be worked out again."""
    cdef Line* own = &branch.own_lines[index]
    if branch.lines[index] != own:
        memcpy(own, branch.lines[index], <char*>own.letters[window_count] - <char*>own)
        branch.lines[index] = own
    return own


@cython.final
cdef class Windows:
    """`windows` gives each one's start, length, peers and the windows that it hides.

    `ceilings` has, for each set of them, the best score of a line with words in no others.
    """

    def __init__(self, int size, list windows, const int32_t[::1] ceilings):
        cdef Window window
        if not (2 <= size <= MAX_SIZE and len(windows) <= MAX_WINDOWS):
            raise ValueError("the grid is too large, or has too many windows")
        if ceilings.shape[0] != 1 << len(windows):
            raise ValueError("there must be a ceiling for each set of windows")
        self.size, self.count, self.ceilings = size, len(windows), ceilings
        for index, (window.start, window.length, window.peers, window.hides) in enumerate(windows):
            if not 0 <= window.start < window.start + window.length <= size:
                raise ValueError("a window lies outside the line")
            self.windows[index] = window
            for position in range(window.start, window.start + window.length):
                self.covering[position] |= 1 << index

    cdef load(self, Branch* root, list words):
        cdef const uint8_t[::1] table
        cdef uint8_t[MAX_SIZE] cells
        cdef size_t count
        cdef int index, window, position, length
        cdef Line* line
        self.arena = Arena()
        for window in range(self.count):
            table, length = words[window], self.windows[window].length
            count = count_words(table, length, ())
            self.longest_list = max(self.longest_list, count)
            for index in range(2 * self.size):
                line = root.lines[index] = &root.own_lines[index]
                line.possible |= 1 << window
                for position in range(self.size):
                    cells[position] = root.cells[cell_of(self.size, index, position)]
                    line.letters[window][position] = ~<uint64_t>0    # so that it gets revised
                self.lists[index][window] = <Word*>self.arena.take(count * sizeof(Word))
                line.counts[window] = list_fitting(
                    table, length, cells + self.windows[window].start, root,
                    self.lists[index][window],
                )

    cdef inline uint32_t open_windows(self, const Branch* branch, int index) noexcept nogil:
        cdef uint32_t found = 0
        cdef int position
        for position in range(self.size):
            if branch.cells[cell_of(self.size, index, position)] == NO_LETTER:
                found |= self.covering[position]
        return found

    cdef bint revise(self, Branch* branch, int index) noexcept nogil:
        cdef Line* line = own_line(branch, index, self.count)
        cdef uint64_t[MAX_SIZE] allowed
        cdef uint32_t windows = line.possible
        cdef int position
        self.work += LINE_WORK
        for position in range(self.size):
            allowed[position] = branch.allowed[cell_of(self.size, index, position)]
        while windows:
            self.drop_misfits(line, index, lowest_bit(windows), allowed)
            windows &= windows - 1

        cdef uint32_t finished = line.possible & ~self.open_windows(branch, index)
        if finished & line.barred:
            return False
        line.hoped = line.possible & ~line.barred
        while finished:
            line.hoped &= ~self.windows[lowest_bit(finished)].hides
            finished &= finished - 1
        cdef int change = self.ceilings[line.hoped] - line.ceiling
        line.ceiling += change
        if index < self.size:
            branch.across += change
        else:
            branch.down += change
        return True

    cdef void drop_misfits(
        self, Line* line, int index, int window, const uint64_t* allowed
    ) noexcept nogil:
        cdef int start = self.windows[window].start, length = self.windows[window].length, position
        cdef uint64_t* letters = line.letters[window] + start
        cdef Word* words = self.lists[index][window]
        cdef size_t count = line.counts[window], i
        cdef uint64_t seen
        for position in range(length):
            if letters[position] & ~allowed[start + position]:
                self.work += count
                count = keep_fitting(words, count, position, allowed[start + position])
                letters[position] = 0    # to be gathered again
        if count == 0:
            line.possible &= ~(1 << window)
        for position in range(length):
            if count < line.counts[window] or letters[position] == 0:
                seen = 0
                for i in range(count):
                    seen |= <uint64_t>1 << letter_of(words[i], position)
                letters[position] = seen
        line.counts[window] = count

    cdef void weigh_letters(self, Branch* branch, int index) noexcept nogil:
        cdef Line* line = branch.lines[index]
        cdef uint64_t untried
        cdef uint32_t windows, kept
        cdef int position, cell, letter, window
        for position in range(self.size):
            cell = cell_of(self.size, index, position)
            untried = branch.allowed[cell] if branch.cells[cell] == NO_LETTER else 0
            while untried:
                letter = lowest_bit(untried)
                untried &= untried - 1
                windows = line.hoped & self.covering[position]
                kept = line.hoped ^ windows
                while windows:
                    window = lowest_bit(windows)
                    windows &= windows - 1
                    kept |= (line.letters[window][position] >> letter & 1) << window
                line.losses[position][letter] = line.ceiling - self.ceilings[kept]


cdef inline size_t keep_fitting(
    Word* words, size_t count, int position, uint64_t allowed
) noexcept nogil:
    """Move the words with an allowed letter at a position to the front, and count them."""
    cdef size_t kept = 0, i
    cdef Word word
    for i in range(count):
        word = words[i]
        words[i], words[kept] = words[kept], word
        kept += allowed >> letter_of(word, position) & 1    # branch-free
    return kept


cdef size_t list_fitting(
    const uint8_t[::1] table, int length, const uint8_t* cells, const Branch* root, Word* words
) noexcept:
    """List the words of a table, the most familiar first, that can be written in some cells."""
    cdef size_t count = table.shape[0] // length, kept = 0, rank
    cdef const uint8_t* spelled
    cdef int position
    for rank in range(count):
        spelled = &table[rank * length]
        if fits(spelled, length, cells, root):
            words[kept] = <Word>(rank * OBSCURITIES // count) << OBSCURITY_SHIFT
            for position in range(length):
                words[kept] |= <Word>spelled[position] << LETTER_BITS * position
            kept += 1
    return kept


cdef inline bint fits(
    const uint8_t* spelled, int length, const uint8_t* cells, const Branch* root
) noexcept:
    cdef int position, earlier, needed, missing = 0
    for position in range(length):
        if cells[position] == NO_LETTER:
            needed = 1
            for earlier in range(position):
                if cells[earlier] == NO_LETTER and spelled[earlier] == spelled[position]:
                    needed += 1
            if needed > root.stock[spelled[position]]:
                missing += 1
        elif cells[position] != spelled[position]:
            return False
    return missing <= root.blanks
