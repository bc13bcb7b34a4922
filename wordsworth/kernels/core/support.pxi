# Memory and cancellation, for every kernel.

cimport cython
from libc.stdlib cimport calloc, free

cdef extern from "core/sanitizer.h":
    void forbid_access(void* start, void* stop)

cdef enum:
    CACHE_LINE = 64


@cython.final
cdef class Arena:
    """Hands out zeroed, aligned memory that lasts as long as the arena."""

    cdef void* take(self, size_t size) except NULL:
        cdef void** block = <void**>calloc(size + 2 * CACHE_LINE, 1)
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
