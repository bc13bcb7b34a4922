# Numbering equal rows of integers alike: how the game's tables merge lines that behave the same.

cimport cython
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcmp, memcpy

from wordsworth.kernels.rng cimport scramble


@cython.final
cdef class Interner:
    """Rows are numbered from 0, in the order in which they are first seen."""

    def __init__(self, size_t width):
        self.width = width
        self.grow(256)

    def __dealloc__(self):
        free(self.rows)
        free(self.slots)

    cdef inline const uint32_t* row(self, size_t number) noexcept:
        return self.rows + number * self.width

    cdef Py_ssize_t number(self, const uint32_t* row) except -1:
        cdef uint32_t* slot = self.slot_for(row)
        if slot[0] == 0:
            if self.count == self.room:
                self.grow(2 * self.room)
                slot = self.slot_for(row)
            memcpy(self.rows + self.count * self.width, row, self.width * sizeof(uint32_t))
            self.count += 1
            slot[0] = self.count
        return slot[0] - 1

    cdef uint32_t* slot_for(self, const uint32_t* row) noexcept:
        cdef uint64_t mixed = 0
        cdef size_t i, size = self.width * sizeof(uint32_t), mask = 2 * self.room - 1
        for i in range(self.width):
            mixed = mixed * 1000003 + row[i]
        i = scramble(mixed) & mask
        while self.slots[i] and memcmp(self.row(self.slots[i] - 1), row, size):
            i = (i + 1) & mask
        return &self.slots[i]

    cdef grow(self, size_t room):
        cdef uint32_t* rows = <uint32_t*>realloc(self.rows, room * self.width * sizeof(uint32_t))
        if rows == NULL:
            raise MemoryError("no room for the table of lines")
        self.rows = rows
        cdef uint32_t* slots = <uint32_t*>calloc(2 * room, sizeof(uint32_t))
        if slots == NULL:
            raise MemoryError("no room for the table of lines")
        free(self.slots)
        self.slots, self.room = slots, room
        cdef size_t number
        for number in range(self.count):
            self.slot_for(self.row(number))[0] = number + 1
