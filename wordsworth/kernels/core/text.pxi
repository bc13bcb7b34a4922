# Going over a long text in place, without making a string of each line or cell.
#
# A string's characters are 1, 2 or 4 bytes wide. What counts as a letter or a word is decided in
# Python.

from libc.stdint cimport int64_t

cdef extern from "Python.h":
    const void* PyUnicode_DATA(object text)
    int PyUnicode_KIND(object text)
    size_t PyUnicode_MAX_CHAR_VALUE(object text)
    Py_UCS4 PyUnicode_READ(int width, const void* data, Py_ssize_t at) nogil
    void PyUnicode_WRITE(int width, void* data, Py_ssize_t at, Py_UCS4 character)
    str PyUnicode_FromKindAndData(int width, const void* data, Py_ssize_t size)

cdef enum:
    NO_CELL = 252    # the code of a character that is left out
    UNKNOWN = 253

MAX_DIGITS = 18  # any number of so many fits in 64 bits


def characters_in(str text not None):
    """Each one that occurs, in code point order: like set(text), and tens of times quicker."""
    cdef const void* data = PyUnicode_DATA(text)
    cdef int width = PyUnicode_KIND(text)
    cdef size_t at, code, size = len(text), codes = PyUnicode_MAX_CHAR_VALUE(text) + 1
    cdef Arena scratch = Arena()
    cdef uint8_t* occurs = <uint8_t*>scratch.take(codes)
    for at in range(size):
        occurs[<size_t>PyUnicode_READ(width, data, at)] = True
    return "".join([chr(code) for code in range(codes) if occurs[code]])


cdef class LineIndex:
    """Where each line of a text starts. Every line ends with a newline, the last one too."""

    cdef readonly str text
    cdef const void* data        # the text's characters, of `width` bytes each
    cdef int width
    cdef size_t count
    cdef size_t* starts          # by line, and then the end of the text
    cdef Arena arena

    def __cinit__(self, str text not None):
        if text and not text.endswith("\n"):
            raise ValueError("the last line has no newline")
        cdef const void* data = PyUnicode_DATA(text)
        cdef int width = PyUnicode_KIND(text)
        cdef size_t size = len(text), count = 0, line = 1, at
        for at in range(size):
            count += PyUnicode_READ(width, data, at) == "\n"
        self.arena = Arena()
        cdef size_t* starts = <size_t*>self.arena.take((count + 1) * sizeof(size_t))
        for at in range(size):  # without a branch, which would be mispredicted once a line
            starts[line] = at + 1
            line += PyUnicode_READ(width, data, at) == "\n"
        self.text, self.data, self.width, self.count, self.starts = text, data, width, count, starts

    def __len__(self):
        return self.count

    def pick(self, indexes):
        """The lines at some indexes, without their newlines."""
        cdef size_t line
        picked = []
        for line in indexes:
            check_line(self, line)
            picked.append(self.text[self.starts[line] : self.starts[line + 1] - 1])
        return picked

    def of_length(self, size_t least, size_t most):
        """The indexes of the lines with so many characters."""
        cdef size_t line
        return [line for line in range(self.count) if least <= line_length(self, line) <= most]

    def holding(self, str characters not None):
        """The indexes of the lines that hold any of some characters."""
        cdef Arena scratch = Arena()
        cdef const uint8_t* wanted = character_table(characters, self.text, scratch)
        cdef const void* data = self.data
        cdef int width = self.width
        cdef size_t at = 0, line = 0, size = self.starts[self.count]
        found = []
        while characters and at < size:
            while at < size and not wanted[<size_t>PyUnicode_READ(width, data, at)]:
                at += 1
            if at < size:
                while self.starts[line + 1] <= at:
                    line += 1
                found.append(line)
                at = self.starts[line + 1]
        return found

    def edged_with(self, str characters not None):
        """The indexes of the lines that start or end with one of some characters."""
        cdef Arena scratch = Arena()
        cdef const uint8_t* wanted = character_table(characters, self.text, scratch)
        cdef size_t line, first, last
        found = []
        for line in range(self.count):
            if line_length(self, line):
                first = PyUnicode_READ(self.width, self.data, self.starts[line])
                last = PyUnicode_READ(self.width, self.data, self.starts[line + 1] - 2)
                if wanted[first] or wanted[last]:
                    found.append(line)
        return found

    def whole_numbers(self):
        """Each line's value if it is 1 to MAX_DIGITS of the digits 0 to 9, and else None."""
        cdef size_t line, at, digit, most = MAX_DIGITS
        cdef int64_t number
        numbers = [None] * len(self)
        for line in range(self.count):
            if 1 <= line_length(self, line) <= most:
                number = 0
                for at in range(self.starts[line], self.starts[line + 1] - 1):
                    digit = <size_t>PyUnicode_READ(self.width, self.data, at) - ord("0")
                    if digit > 9:
                        break
                    number = 10 * number + digit
                else:
                    numbers[line] = number
        return numbers

    def cut_text(self, Py_UCS4 delimiter):
        """Two texts: of what each line has before its first delimiter, and of what it has after."""
        cdef const void* data = self.data
        cdef int width = self.width
        cdef Arena scratch = Arena()
        cdef void* heads = scratch.take(self.starts[self.count] * width)
        cdef void* tails = scratch.take(self.starts[self.count] * width)
        cdef size_t line, at, end, head_size = 0, tail_size = 0
        for line in range(self.count):
            at, end = self.starts[line], self.starts[line + 1] - 1
            while at < end and PyUnicode_READ(width, data, at) != delimiter:
                PyUnicode_WRITE(width, heads, head_size, PyUnicode_READ(width, data, at))
                at, head_size = at + 1, head_size + 1
            for at in range(at + 1, end):
                PyUnicode_WRITE(width, tails, tail_size, PyUnicode_READ(width, data, at))
                tail_size += 1
            PyUnicode_WRITE(width, heads, head_size, "\n")
            PyUnicode_WRITE(width, tails, tail_size, "\n")
            head_size, tail_size = head_size + 1, tail_size + 1
        return (
            PyUnicode_FromKindAndData(width, heads, head_size),
            PyUnicode_FromKindAndData(width, tails, tail_size),
        )

    def edited_text(self, dict changes not None):
        """The text with other lines at some indexes. None removes a line."""
        cdef size_t line, copied = 0
        pieces = []
        for line in sorted(changes):
            check_line(self, line)
            pieces.append(self.text[copied : self.starts[line]])
            if changes[line] is not None:
                pieces.append(changes[line] + "\n")
            copied = self.starts[line + 1]
        pieces.append(self.text[copied:])
        return "".join(pieces)


cdef inline size_t line_length(LineIndex lines, size_t line) noexcept:
    return lines.starts[line + 1] - lines.starts[line] - 1


cdef int check_line(LineIndex lines, size_t line) except -1:
    if line >= lines.count:
        raise IndexError(line)
    return 0


cdef const uint8_t* character_table(str characters, str text, Arena arena) except NULL:
    """For any character that `text` could hold, by code point: whether it is one of these."""
    cdef size_t highest = PyUnicode_MAX_CHAR_VALUE(text)
    cdef uint8_t* table = <uint8_t*>arena.take(highest + 1)
    cdef Py_UCS4 character
    for character in characters:
        if <size_t>character <= highest:
            table[<size_t>character] = True
    return table


# Turning the text of many grids into the cells of an array.

def cell_codes(dict codes, str separators):
    """The table for `translate_cells`, from the code of each character that may be a cell."""
    codes = codes | dict.fromkeys(separators, NO_CELL)
    table = bytearray([UNKNOWN]) * (max(map(ord, codes)) + 2)
    for character, code in codes.items():
        table[ord(character)] = code
    return bytes(table)


def translate_cells(str text not None, const uint8_t[::1] table):
    """The codes of the text's cells, or None if it has a character that the table lacks."""
    if table.shape[0] == 0:
        raise ValueError("the table is empty")
    cdef bytearray cells = bytearray(len(text))
    cdef uint8_t* out = <uint8_t*><char*>cells
    cdef const void* data = PyUnicode_DATA(text)
    cdef Py_ssize_t length = len(text), count = 0, i
    cdef uint32_t last = table.shape[0] - 1
    cdef int kind = PyUnicode_KIND(text)
    cdef bint has_unknown = False
    cdef uint8_t code
    with nogil:
        for i in range(length):
            code = out[count] = table[min(<uint32_t>PyUnicode_READ(kind, data, i), last)]
            count += code != NO_CELL    # branch-free, as is the next
            has_unknown |= code == UNKNOWN
    del cells[count:]
    return None if has_unknown else cells
