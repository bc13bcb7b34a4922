# Finding the words in a grid's lines, straight from the tries.

cimport cython
from libc.stdint cimport uint8_t, uint32_t

cdef enum:
    MAX_WINDOWS = 15    # stretches of two cells or more in a line of six


cdef inline void read_line(const uint8_t* cells, int size, int line, uint8_t* out) noexcept nogil:
    cdef int position
    for position in range(size):
        out[position] = cells[cell_of(size, line, position)]


cdef bint has_word(const TrieData* trie, const uint8_t* letters) noexcept nogil:
    cdef Node node = trie.nodes[0]
    cdef int depth
    for depth in range(trie.length):
        if letters[depth] >= MAX_LETTERS or not next_letters(trie, node) >> letters[depth] & 1:
            return False
        node = child_of(trie, node, letters[depth])
    return True


@cython.final
cdef class WordFinder:
    """`windows` are the stretches of a line that can score, each a start and a trie."""

    cdef int size, letters, window_count
    cdef list windows
    cdef int[MAX_WINDOWS] starts
    cdef (const TrieData*)[MAX_WINDOWS] tries

    def __init__(self, int size, int letters, list windows):
        cdef Trie trie
        if not (2 <= size <= MAX_SIZE and 1 <= letters <= MAX_LETTERS):
            raise ValueError("the grid or the alphabet is too large")
        if len(windows) > MAX_WINDOWS:
            raise ValueError("there are too many windows")
        self.size, self.letters = size, letters
        self.windows, self.window_count = list(windows), len(windows)
        for index, (start, trie) in enumerate(windows):
            if not 0 <= start <= size - trie.data.length:
                raise ValueError("a window lies outside the line")
            self.starts[index], self.tries[index] = start, &trie.data

    def find(self, bytes grid):
        """For each line, a bit for each window that holds a word."""
        cdef const uint8_t* cells = checked_cells(grid, self.size, self.letters)
        cdef uint8_t[MAX_SIZE] line
        cdef uint32_t found
        cdef int index, window
        lines = []
        for index in range(2 * self.size):
            read_line(cells, self.size, index, line)
            found = 0
            for window in range(self.window_count):
                if has_word(self.tries[window], line + self.starts[window]):
                    found |= 1 << window
            lines.append(found)
        return lines
