# Whether the AVX2 builds can run. This module asks, because it is built for any processor.

cdef extern from "core/processor.h":
    bint has_avx2_level()


def processor_runs_avx2():
    """Whether the processor and the system support all that an AVX2 build may use."""
    return has_avx2_level()

