from statistics import fmean

from wordsworth.engine.duels import choose_duel
from wordsworth.engine.kinds import DUELS, MIDDLE
from wordsworth.engine.opposed_search import LATE, Aim, OpposedSearch
from wordsworth.engine.particle_filter import ParticleFilter
from wordsworth.engine.situation import IndexedMove, Situation
from wordsworth.engine.valuation import Valuation
from wordsworth.engine.variety import is_early
from wordsworth.game.rules import top_points
from wordsworth.strategies.expert import Expert
from wordsworth.validation import real_number

FEWEST_PARTICLES, MOST_PARTICLES = 300, 2000  # between these, one for each rollout
CLOSENESS = 0.3  # in top word scores: a lead of this much is worth half of a certain win
TEMPERATURE = 0.05  # in top word scores, on early moves: it keeps our grid hard to guess
RETALIATION, MOST_RETALIATION = 2.8, 2.2  # our spite for each unit of an opponent's


class Rival(Expert):
    """Plays to win: guesses the hidden grids from the calls, and rolls out everyone's game.

    spite: the weight of the opponents' score against its own. It rises against those who are
    spiteful themselves, and 0 makes it an expert.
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
        spite: float = 1,
    ) -> None:
        super().__init__(
            seed=seed, seconds=seconds, rollouts=rollouts, threads=threads, model=model
        )
        self.spite = real_number("spite", spite, 0, 100)
        self._kind = MIDDLE

    def choose(self, situation: Situation) -> IndexedMove:
        rules = situation.rules
        if rules.players == 1 or self.spite == 0 or not situation.is_in_turn:
            return super().choose(situation)
        valuation = self.forecaster(situation).valuation
        deadline = self.effort.deadline()
        others = [seat for seat in range(rules.players) if seat != situation.view.seat]
        filters = [self._filter(seat, situation, valuation) for seat in others]
        in_a_duel = self._kind in DUELS and valuation.has_kind(self._kind)
        if situation.placed == 0 or not in_a_duel:
            self._kind = choose_duel(situation, valuation, self.rng)

        spite = fmean(spite_for(each, self.spite) for each in filters)
        closeness = CLOSENESS * top_points(rules) if situation.empty_cells <= LATE else 0
        believers = {each.seat: each.belief for each in filters}
        search = OpposedSearch(situation, valuation, self._kind, believers, Aim(spite, closeness))
        temperature = TEMPERATURE * top_points(rules) if is_early(situation) else 0
        return search.best_move(self.effort, deadline, self.rng, temperature=temperature)

    def _filter(self, seat: int, situation: Situation, valuation: Valuation) -> ParticleFilter:
        rules = situation.rules
        particles = round(max(FEWEST_PARTICLES, min(self.effort.rollouts, MOST_PARTICLES)))

        def make(seed: int) -> ParticleFilter:
            return ParticleFilter(seat, seed, rules, valuation, particles)

        particle_filter = self.follower(ParticleFilter, seat, rules, make)
        particle_filter.catch_up(situation)
        return particle_filter


def spite_for(opponent: ParticleFilter, usual: float) -> float:
    """The weight that one opponent's score gets.

    Between two who both spoil, whoever calls the more useful letters feeds the other, and twice
    the usual spite does best. Against a builder that much throws our own words away.
    """
    # Spite that is aimed at a wrong guess costs us points and them none.
    trust = 1 if opponent.rules.open_grids else opponent.trust
    # But any junk will answer a spoiler, and it may have opened oddly just to spoil our guess.
    retaliation = min(RETALIATION * opponent.spite, MOST_RETALIATION) * opponent.player_chance**0.4
    return max(usual * (1 + opponent.duelling**3) * trust, min(usual, 1) * retaliation)
