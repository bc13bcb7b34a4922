import time
from collections import Counter
from contextlib import ExitStack

from wordsworth.engine.effort import ENDLESS, Effort, slice_end
from wordsworth.engine.kinds import turns_against_chance
from wordsworth.engine.situation import IndexedMove, Situation
from wordsworth.engine.valuation import solved_values
from wordsworth.game.letters import DICE, Die, letter_chances
from wordsworth.game.rules import Rules, top_points
from wordsworth.kernels import engine
from wordsworth.parallel.threads import map_briefly
from wordsworth.strategies.searcher import Searcher
from wordsworth.validation import one_of, real_number

PLAYOUTS = 400
# Fixed work is split among trees by its size alone, so that threads cannot change the result.
PLAYOUTS_A_TREE, MOST_TREES = 200, 16
MOST_DECISIONS = 200_000


class Mcts(Searcher):
    """Monte Carlo tree search (UCT) with chance nodes, and playouts on solved line values.

    seconds or playouts: its effort for each move; 400 playouts if neither is given.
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
        self.effort = Effort.of(seconds, playouts, threads, unit="playouts", usual=PLAYOUTS)
        self.exploration = real_number("exploration", exploration, 0, 1000)
        self.letters = one_of("letters", letters, DICE)

    def prepare(self, rules: Rules) -> None:
        solved_values(rules)

    def choose(self, situation: Situation) -> IndexedMove:
        rules, effort, valuation = situation.rules, self.effort, solved_values(situation.rules)
        deadline = effort.deadline()
        chances = letter_chances(self.letters, rules.lexicon)
        turns = turns_against_chance(rules, situation.view.seat, chances)
        count = max(1, min(effort.work // PLAYOUTS_A_TREE, MOST_TREES))
        if effort.work == ENDLESS:
            count = effort.threads
        left = [len(range(tree, effort.work, count)) for tree in range(count)]
        exploration = self.exploration * top_points(rules)
        threads = min(effort.threads, count)

        with ExitStack() as stack:
            values = [stack.enter_context(valuation.borrow()) for _ in range(threads)]
            trees = [
                engine.Tree(
                    values[tree % threads],
                    turns,
                    situation.cells,
                    situation.letter,
                    situation.row,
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
