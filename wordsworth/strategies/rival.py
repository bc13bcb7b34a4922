from statistics import fmean

from wordsworth.engine.callers import nearest_kind, predict_calls
from wordsworth.engine.particle_filter import ParticleFilter, tolerance_of
from wordsworth.engine.situation import IndexedMove, Situation
from wordsworth.engine.valuation import best_values
from wordsworth.kernels import engine
from wordsworth.kernels.engine import CHANCE, US
from wordsworth.strategies.expert import Expert
from wordsworth.validation import real_number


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
        self._filters: dict[int, ParticleFilter] = {}

    def choose(self, situation: Situation) -> IndexedMove:
        rules, view = situation.rules, situation.view
        if not _can_hurt(situation):
            return super().choose(situation)

        valuation = best_values(rules, self.model)
        deadline = self.effort.deadline()
        others = [seat for seat in range(rules.players) if seat != view.seat]
        beliefs = [self._filter(seat).belief(view, situation.placed, valuation) for seat in others]

        chances = predict_calls(situation.calls_by_others(), rules.lexicon)
        numbers = {None: CHANCE, view.seat: US} | {seat: n for n, seat in enumerate(others, 1)}
        callers = [numbers[caller] for caller in rules.callers]
        turns = engine.Turns(callers, chances, follow_row=rules.follow_row)
        # Spite that is aimed at a wrong guess costs us points and them none.
        sureness = 1 if rules.open_grids else fmean(belief.trust for belief in beliefs)
        spite, tolerance = self.spite * sureness, tolerance_of(rules)

        def make(values: engine.LineValues) -> engine.Rollouts:
            return engine.Rollouts(values, turns, situation.cells, beliefs, spite, tolerance)

        return self.by_rollouts(situation, nearest_kind(chances, rules.lexicon), make, deadline)

    def _filter(self, seat: int) -> ParticleFilter:
        if seat not in self._filters:
            self._filters[seat] = ParticleFilter(seat, self.rng.getrandbits(64))
        return self._filters[seat]


def _can_hurt(situation: Situation) -> bool:
    """Only a call of ours can touch another grid, and only the calls so far can reveal one."""
    rules, view = situation.rules, situation.view
    calls_again = view.seat in rules.callers[situation.placed :]
    return rules.players > 1 and calls_again and len(view.calls) >= situation.placed
