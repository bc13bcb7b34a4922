"""Filling grids with blocks, by constraint propagation. fill.pxd describes the data."""

include "fill/words.pxi"
include "fill/puzzle.pxi"

include "fill/domains.pxi"
include "fill/consistency.pxi"
include "fill/constraints.pxi"
include "fill/branching.pxi"
include "fill/required.pxi"
include "fill/filler.pxi"
