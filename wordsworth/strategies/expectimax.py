import math
from contextlib import ExitStack
from operator import itemgetter

from wordsworth.engine.evaluator import Evaluator, chance_evaluator
from wordsworth.engine.observation import IndexedMove, Observation
from wordsworth.engine.opponents import turns_against_chance
from wordsworth.engine.search import ENDLESS, Evaluate, SearchLimits
from wordsworth.game.evaluation import CHANCE_METHODS, ChanceMethod
from wordsworth.game.letters import DICE, Die, letter_chances
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules
from wordsworth.kernels import engine
from wordsworth.kernels.engine import MAX_MOVES
from wordsworth.parallel.threads import map_briefly
from wordsworth.strategies.base import Searcher
from wordsworth.validation import one_of, refuse, whole_number

DEPTH = 2


class Expectimax(Searcher):
    """Searches every move and every letter to a fixed depth, then evaluates the grid.

    depth: letters to look ahead, 2 by default; or seconds, to go as deep as they allow.
    evaluator: words, sample (with samples) or exact, as in `evaluate`; or, in Python, a function
    that values an array of grids.
    letters: how it expects others to call, uniform or english.
    prune: false searches more positions for the same value.
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        depth: int | None = None,
        seconds: float | None = None,
        evaluator: ChanceMethod | Evaluate = "exact",
        samples: int = 100,
        letters: Die = "uniform",
        prune: bool = True,
        threads: int = 1,
    ) -> None:
        super().__init__(seed)
        self.limits = SearchLimits.of(seconds, depth, threads, unit="depth", usual=DEPTH)
        is_method = isinstance(evaluator, str) and evaluator in CHANCE_METHODS
        if not (is_method or callable(evaluator)):
            refuse("evaluator", f"one of {', '.join(CHANCE_METHODS)}, or a function", evaluator)
        self.evaluator = evaluator
        self.letters = one_of("letters", letters, DICE)
        self.prune = one_of("prune", prune, (True, False))
        self.samples = whole_number("samples", samples, 1, 100_000)
        self.nodes = 0  # positions searched so far

    def prepare(self, rules: Rules) -> None:
        if not callable(self.evaluator):
            self._line_values(self.evaluator, rules)

    def choose(self, observation: Observation) -> IndexedMove:
        if callable(self.evaluator):
            return self._by_evaluator(self.evaluator, observation)
        return self._by_lines(self._line_values(self.evaluator, observation.rules), observation)

    def _line_values(self, method: ChanceMethod, rules: Rules) -> Evaluator:
        chances = letter_chances(self.letters, rules.lexicon)
        return chance_evaluator(lines_of(rules), method, chances, self.samples)

    def _depths(self, observation: Observation) -> range:
        """Past the first. Against the clock it deepens by steps, so as to have an answer."""
        deepest = min(self.limits.work, observation.empty_cells)
        return range(2 if self.limits.seconds < math.inf else max(2, deepest), deepest + 1)

    def _by_evaluator(self, evaluator: Evaluate, observation: Observation) -> IndexedMove:
        chances = letter_chances(self.letters, observation.rules.lexicon)
        search, deadline = self.batched(evaluator, observation, chances), self.limits.deadline()
        values = search.move_values()
        for depth in self._depths(observation):
            if not (deeper := search.expectimax(list(values), depth, deadline)):
                break
            values = deeper
        self.nodes += search.nodes
        return self.any_best(values)

    def _by_lines(self, evaluator: Evaluator, observation: Observation) -> IndexedMove:
        rules, deadline = observation.rules, self.limits.deadline()
        chances = letter_chances(self.letters, rules.lexicon)
        turns = turns_against_chance(rules, observation.view.seat, chances)
        with ExitStack() as stack:
            searches = [
                engine.Expectimax(stack.enter_context(evaluator.borrow()), turns, observation.cells)
                for _ in range(self.limits.threads)
            ]
            ranked = searches[0].ranked_moves(
                observation.letter, observation.row, MAX_MOVES, distinct=False
            )
            self.rng.shuffle(ranked)  # ties are common, and should not all go to the letter a
            moves = [move[1:] for move in sorted(ranked, key=itemgetter(0), reverse=True)]
            best = moves[0]
            for depth in self._depths(observation):
                if not (values := self._search(searches, moves, depth, deadline)):
                    break
                best = max(moves, key=values.__getitem__)
        return best

    def _search(
        self,
        searches: list[engine.Expectimax],
        moves: list[IndexedMove],
        depth: int,
        deadline: float,
    ) -> dict[IndexedMove, float] | None:
        threads = len(searches)

        def work(index: int) -> list[float] | None:
            share = moves[index::threads]
            return searches[index].search(
                share,
                depth,
                pruning=self.prune,
                all_exact=False,
                most_nodes=ENDLESS,
                deadline=deadline,
            )

        values: dict[IndexedMove, float] = {}
        for index, found in enumerate(map_briefly(work, range(threads))):
            self.nodes += searches[index].nodes
            if found is None:
                return None
            values.update(zip(moves[index::threads], found, strict=True))
        return values
