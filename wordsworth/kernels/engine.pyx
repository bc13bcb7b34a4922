"""Valuing, searching and learning the game. engine.pxd describes what the parts share."""

# Line values, and the moves that they rank
include "engine/graph.pxi"
include "engine/values.pxi"
include "engine/board.pxi"
include "engine/turns.pxi"

# The network that corrects their sum
include "engine/layers.pxi"
include "engine/features.pxi"
include "engine/network.pxi"
include "engine/evaluation.pxi"

# How opponents play, and what their hidden grids may be
include "engine/preferences.pxi"
include "engine/call_mixture.pxi"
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
include "engine/table_trainer.pxi"
include "engine/network_trainer.pxi"
