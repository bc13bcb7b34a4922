"""Counting and listing every grid of words. enumeration.pxd describes the data."""

from wordsworth.kernels.simd cimport INSTRUCTION_SET

include "enumeration/projection.pxi"
include "enumeration/program.pxi"
include "enumeration/constraints.pxi"

include "enumeration/hits.pxi"
include "enumeration/follow.pxi"
include "enumeration/variants.pxi"
include "enumeration/scan.pxi"
include "enumeration/corners.pxi"
include "enumeration/walk.pxi"
include "enumeration/lookahead.pxi"
include "enumeration/mirror.pxi"
include "enumeration/reporter.pxi"
include "enumeration/promise.pxi"
include "enumeration/descent.pxi"
include "enumeration/enumerator.pxi"


def instruction_set():
    """Which header of simd/ writes this build's vectors: "avx2", "neon" or "portable"."""
    return INSTRUCTION_SET.decode("ascii")
