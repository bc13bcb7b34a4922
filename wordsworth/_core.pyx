"""The compiled kernels. They know letters as small integers, never files or text."""

include "kernels/intrinsics.pxi"
include "kernels/support.pxi"
include "kernels/random.pxi"
include "kernels/trie.pxi"
include "kernels/trie_building.pxi"
include "kernels/neighbours.pxi"

# Word squares
include "kernels/squares/projection.pxi"
include "kernels/squares/program.pxi"
include "kernels/squares/hits.pxi"
include "kernels/squares/follow.pxi"
include "kernels/squares/pool.pxi"
include "kernels/squares/scan.pxi"
include "kernels/squares/walk.pxi"
include "kernels/squares/mirror.pxi"
include "kernels/squares/judge.pxi"
include "kernels/squares/enumeration.pxi"

# Scoring and evaluation
include "kernels/scoring/finder.pxi"
include "kernels/scoring/interner.pxi"
include "kernels/scoring/automaton.pxi"
include "kernels/scoring/expectation.pxi"
include "kernels/scoring/bulk.pxi"

# Play
include "kernels/play/graph.pxi"
include "kernels/play/values.pxi"
include "kernels/play/board.pxi"
include "kernels/play/turns.pxi"
include "kernels/play/layers.pxi"
include "kernels/play/features.pxi"
include "kernels/play/network.pxi"
include "kernels/play/judging.pxi"
include "kernels/play/position.pxi"
include "kernels/play/beliefs.pxi"
include "kernels/play/rollouts.pxi"
include "kernels/play/expectimax.pxi"
include "kernels/play/mcts.pxi"
include "kernels/play/learning.pxi"
include "kernels/play/coaching.pxi"
include "kernels/play/annealing.pxi"

globals().update(MAX_LETTERS=64, MAX_LENGTH=15, MAX_SIZE=6, NO_LETTER=255)
