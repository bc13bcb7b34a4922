"""Our greedy strategy against OpenSpiel's random bot."""

import pyspiel

from wordsworth.adapters.openspiel import StrategyBot

state = pyspiel.load_game("wordsworth").new_initial_state()
bots = [StrategyBot("greedy", seed=1), pyspiel.make_uniform_random_bot(1, 1)]
print("returns", pyspiel.evaluate_bots(state, bots, 1), "scores", state.game.scores)
