"""Filling grids with blocks, by constraint propagation. fill.pxd describes the data."""

include "fill/problem.pxi"
include "fill/relatives.pxi"
include "fill/consistency.pxi"
include "fill/branching.pxi"
include "fill/constraints.pxi"
include "fill/filler.pxi"
