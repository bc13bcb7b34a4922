import time
from collections import Counter
from contextlib import ExitStack

from wordsworth.engine.model import solved_model
from wordsworth.engine.observation import IndexedMove, Observation
from wordsworth.engine.opponents import UNIFORM, turns_against_chance
from wordsworth.engine.search import ENDLESS, SearchLimits, slice_end
from wordsworth.game.letters import DICE, Die, letter_chances
from wordsworth.game.rules import Rules, top_points
from wordsworth.kernels import engine
from wordsworth.parallel.threads import map_briefly
from wordsworth.strategies.base import Searcher
from wordsworth.validation import one_of, real_number

PLAYOUTS = 400
# Fixed work is split among trees by its size alone, so that threads cannot change the result.
PLAYOUTS_A_TREE, MOST_TREES = 200, 16
MOST_DECISIONS = 200_000


class Mcts(Searcher):
    """Monte Carlo tree search (UCT) with chance nodes, and playouts on solved line values.

    seconds or playouts: its work for each move; 400 playouts if neither is given.
    exploration: UCT's constant, in top word scores.
    letters: how it expects others to call, uniform or english.
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        seconds: float | None = None,
        playouts: int | None = None,
        exploration: float = 1,
        letters: Die = "uniform",
        threads: int = 1,
    ) -> None:
        super().__init__(seed)
        self.limits = SearchLimits.of(seconds, playouts, threads, unit="playouts", usual=PLAYOUTS)
        self.exploration = real_number("exploration", exploration, 0, 1000)
        self.letters = one_of("letters", letters, DICE)

    def prepare(self, rules: Rules) -> None:
        solved_model(rules)

    def choose(self, observation: Observation) -> IndexedMove:
        rules, limits, model = observation.rules, self.limits, solved_model(observation.rules)
        deadline = limits.deadline()
        chances = letter_chances(self.letters, rules.lexicon)
        turns = turns_against_chance(rules, observation.view.seat, chances)
        count = max(1, min(limits.work // PLAYOUTS_A_TREE, MOST_TREES))
        if limits.work == ENDLESS:
            count = limits.threads
        left = [len(range(tree, limits.work, count)) for tree in range(count)]
        exploration = self.exploration * top_points(rules)
        threads = min(limits.threads, count)

        with ExitStack() as stack:
            values = [stack.enter_context(model[UNIFORM].borrow()) for _ in range(threads)]
            trees = [
                engine.Tree(
                    values[tree % threads],
                    turns,
                    observation.cells,
                    observation.letter,
                    observation.row,
                    exploration,
                    self.rng.getrandbits(64),
                    min(playouts + 1, MOST_DECISIONS),
                )
                for tree, playouts in enumerate(left)
            ]

            def work(thread: int) -> None:
                until = slice_end(deadline)
                for tree in range(thread, count, threads):
                    left[tree] -= trees[tree].grow(left[tree], until)

            while True:
                map_briefly(work, range(threads))
                if not any(left) or time.monotonic() >= deadline:
                    break

        visits: Counter[IndexedMove] = Counter()
        for tree in trees:
            visits.update({(cell, letter): count for cell, letter, count in tree.root()})
        return visits.most_common(1)[0][0]
