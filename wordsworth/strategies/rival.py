from statistics import fmean

from wordsworth.engine import tracking
from wordsworth.engine.callers import CHANCE, US, nearest_kind, predict_calls
from wordsworth.engine.graph import line_graph
from wordsworth.engine.situation import Move, Situation
from wordsworth.engine.valuation import best_values
from wordsworth.errors import real_number
from wordsworth.game.lines import lines_of
from wordsworth.kernels import engine
from wordsworth.strategies.expert import Expert


class Rival(Expert):
    """Plays to win: guesses the hidden grids from the calls, and rolls out everyone's game.

    spite: the weight of the opponents' score against its own, when it is sure of their grids.
    seconds, rollouts, threads and model: as for expert.
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        seconds: float | None = None,
        rollouts: int | None = None,
        threads: int = 1,
        model: str | None = None,
        spite: float = 0.6,
    ) -> None:
        super().__init__(
            seed=seed, seconds=seconds, rollouts=rollouts, threads=threads, model=model
        )
        self.spite = real_number("spite", spite, 0, 100)
        self._trackers: dict[int, tracking.Tracker] = {}

    def choose(self, situation: Situation) -> Move:
        rules, view = situation.rules, situation.view
        placed = len(situation.cells) - situation.empty_cells
        # With no call of ours to come, nothing that we do can touch another grid.
        if (
            rules.players == 1
            or view.seat not in rules.callers[placed:]
            or len(view.calls) < placed
        ):
            return super().choose(situation)

        valuation = best_values(rules, self.model)
        deadline = self.effort.deadline()
        others = [seat for seat in range(rules.players) if seat != view.seat]
        guesses = (
            tracking.GUESSES if line_graph(lines_of(rules)) else tracking.GUESSES_WITHOUT_GRAPH
        )
        for seat in others:
            if seat not in self._trackers:
                self._trackers[seat] = tracking.Tracker(seat, self.rng.getrandbits(64), guesses)
        opponents = [self._trackers[seat].guesses(view, placed, valuation) for seat in others]

        chances = predict_calls(situation.calls_by_others(), rules.lexicon)
        numbers = {None: CHANCE, view.seat: US} | {seat: n for n, seat in enumerate(others, 1)}
        turns = engine.Turns(
            [numbers[caller] for caller in rules.callers], chances, follow_row=rules.follow_row
        )
        tolerance = tracking.TOLERANCE * max(rules.points.values())
        # Spite that is aimed at a wrong guess costs us points and them none.
        sureness = 1 if rules.open_grids else fmean(trust for _, trust in opponents)
        spite = self.spite * sureness

        def make(values: engine.LineValues) -> engine.Rollouts:
            return engine.Rollouts(values, turns, situation.cells, opponents, spite, tolerance)

        return self.by_rollouts(situation, nearest_kind(chances, rules.lexicon), make, deadline)
