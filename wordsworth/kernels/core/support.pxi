# What every kernel needs: the choice of build, memory, cancellation, and checks on its arguments.
#
# This module chooses among the builds of the others, as it runs on any processor.

import os

cimport cython
from libc.stdlib cimport calloc, free, malloc

cdef extern from "core/processor.h":
    bint has_avx2_level()
    bint has_avx512_level()

# Tells AddressSanitizer about the slack around an arena's blocks, where it would miss an overrun.
cdef extern from *:
    """
    #ifdef __SANITIZE_ADDRESS__
    #include <sanitizer/asan_interface.h>
    #define forbid_access(at, stop) ASAN_POISON_MEMORY_REGION(at, (char *)(stop) - (char *)(at))
    #else
    #define forbid_access(at, stop) ((void)0)
    #endif
    """
    void forbid_access(void* start, void* stop)

cdef enum:
    CACHE_LINE = 64

cdef bint avx2_chosen = has_avx2_level() and os.environ.get("WORDSWORTH_PORTABLE", "0") in ("", "0")


def uses_avx2():
    """Whether AVX2 code can run here, and WORDSWORTH_PORTABLE does not forbid it."""
    return avx2_chosen


def uses_avx512():
    return avx2_chosen and has_avx512_level()


@cython.final
cdef class Arena:
    """Hands out aligned memory that lasts as long as the arena."""

    cdef void* take(self, size_t size) except NULL:
        return self.keep(<void**>calloc(size + 2 * CACHE_LINE, 1), size)

    cdef void* reserve(self, size_t size) except NULL:
        return self.keep(<void**>malloc(size + 2 * CACHE_LINE), size)

    cdef void* keep(self, void** block, size_t size) except NULL:
        if block == NULL:
            raise MemoryError(f"no room for a table of {size} bytes")
        block[0] = self.last_block
        self.last_block = block
        cdef char* start = <char*>(<size_t>block + CACHE_LINE & ~<size_t>(CACHE_LINE - 1))
        forbid_access(block + 1, start)
        forbid_access(start + size, <char*>block + size + 2 * CACHE_LINE)
        return start

    def __dealloc__(self):
        cdef void** block
        while self.last_block != NULL:
            block = self.last_block
            self.last_block = <void**>block[0]
            free(block)


@cython.final
cdef class StopFlag:
    """Set by one thread to make the kernels on other threads return early."""

    def set(self):
        self.raised = True

    def is_set(self):
        return is_raised(self)


cdef size_t count_words(const uint8_t[::1] words, int length, positions) except? 0:
    cdef Py_ssize_t i
    cdef uint8_t used_bits = 0
    if not 1 <= length <= MAX_LENGTH or words.shape[0] % length:
        raise ValueError(f"the words do not all have {length} letters")
    if len(set(positions) & set(range(length))) != len(positions):
        raise ValueError(f"{positions} are not positions in a word of {length} letters")
    for i in range(words.shape[0]):
        used_bits |= words[i]
    if used_bits >= MAX_LETTERS:
        raise ValueError(f"there are more than {MAX_LETTERS} letters")
    return words.shape[0] // length


cdef const uint8_t* checked_cells(bytes cells, int size, int letters) except NULL:
    cdef uint8_t letter
    if len(cells) != size * size:
        raise ValueError(f"a grid has {size * size} cells, not {len(cells)}")
    for letter in cells:
        if letter >= letters and letter != NO_LETTER:
            raise ValueError(f"there is no letter {letter}")
    return <const uint8_t*><const char*>cells


cdef read_chances(chances, int letters, float* out):
    if len(chances) != letters:
        raise ValueError(f"there must be {letters} chances, one for each letter")
    for letter, chance in enumerate(chances):
        out[letter] = chance
