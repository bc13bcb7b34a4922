"""The highest-scoring way to fill a game's grid. solver.pxd describes the data."""

include "solver/annealing.pxi"
include "solver/windows.pxi"
include "solver/branching.pxi"
