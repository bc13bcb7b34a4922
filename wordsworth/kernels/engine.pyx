"""Valuing, searching and learning the game. engine.pxd describes what the parts share."""

# Valuing a grid and its moves: by its lines, and by the network that corrects their sum
include "engine/board.pxi"
include "engine/features.pxi"
include "engine/network.pxi"
include "engine/graph.pxi"
include "engine/values.pxi"
include "engine/evaluation.pxi"

# How opponents play, and what their hidden grids may be
include "engine/policies.pxi"
include "engine/particles.pxi"

# Searches
include "engine/position.pxi"
include "engine/opposed.pxi"
include "engine/rollouts.pxi"
include "engine/endgame.pxi"
include "engine/expectimax.pxi"
include "engine/mcts.pxi"
include "engine/annealing.pxi"

# Training
include "engine/opponent.pxi"
include "engine/training.pxi"
