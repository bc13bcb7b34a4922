"""What to expect of the others, for a player who wants a high score.

Most callers are best taken for dice. But one who builds words as we do calls the very letters that
we need, and a bolder layout pays. A few shadow grids, filled as we would fill them, tell which.
"""

from collections import defaultdict
from contextlib import ExitStack
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from wordsworth.engine.callers import (
    Moods,
    chance_of_last,
    hedge,
    junk_chance,
    nearest_kind,
    predict_calls,
)
from wordsworth.engine.following import Follower, Turn
from wordsworth.engine.graph import line_graph
from wordsworth.engine.kinds import (
    ENGLISH,
    PARTNER,
    chances_for,
    turns_against_chance,
    turns_for_kind,
)
from wordsworth.engine.situation import Situation
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules, top_points
from wordsworth.kernels import engine

PRIOR = Moods(building=0.05, spoiling=0.06)  # that the opponent is a partner; dice have the rest
HOPELESS = 2e-3  # below this chance the shadows are not worth their time
SHADOWS = 8
PLACING_TOLERANCE, CALLING_TOLERANCE = 0.07, 0.15  # in top word scores
PREDICTED_SHARE = 0.9  # of a partner's calls for words; the rest are any common letter
LEAST_WEIGHT = 0.1  # of a kind that is worth consulting


class Outlook(NamedTuple):
    """One way that the game may go on."""

    weight: float
    kind: int  # of the values to go by
    turns: engine.Turns


class Forecast(NamedTuple):
    outlooks: list[Outlook]  # the heaviest first
    partner: float  # how sure we are that the opponent builds words as we do, if at all


class Forecaster(Follower):
    """Shadows the next seat, and takes the rest to be like it."""

    def begin(self, empty: engine.Particles) -> None:
        self._shadows = empty
        can_shadow = self.rules.players > 1 and line_graph(lines_of(self.rules))
        self._partner = PRIOR if can_shadow else Moods(0, 0)
        self._forecast: Forecast | None = None

    def follow(self, turn: Turn, situation: Situation) -> None:
        if turn.caller != situation.view.seat:
            self._forecast = None
        if sum(self._partner) < HOPELESS:
            self._partner = Moods(0, 0)
            return
        rules, lexicon, calls = self.rules, self.rules.lexicon, turn.caller == self.seat
        with self.valuation.borrow(ENGLISH) as values:
            self._shadows, evidence = engine.update_particles(
                self._shadows,
                values,
                turns_for_kind(rules, self.seat, ENGLISH),
                turn.letter,
                turn.row,
                _building(rules) if calls else None,
                tolerance=PLACING_TOLERANCE * top_points(rules),
                most=SHADOWS,
                seed=self.seed,
                by_network=False,
            )
        if calls:
            common = chances_for(ENGLISH, lexicon)[turn.letter]
            building = common + PREDICTED_SHARE * (evidence[0] - common)
            by_dice = chance_of_last((*self.its_calls(), turn.letter), lexicon)
            dice = (1 - sum(self._partner)) * by_dice
            partner = self._partner.after(building, junk_chance(turn.letter, lexicon))
            self._partner = partner.scaled(1 / (dice + sum(partner)))

    def forecast(self, situation: Situation) -> Forecast:
        self.catch_up(situation)
        if self._forecast is None:
            self._forecast = self._weigh(situation)
        return self._forecast

    def _weigh(self, situation: Situation) -> Forecast:
        rules, seat, heard = self.rules, situation.view.seat, tuple(situation.calls_by_others())
        # Its values lose more against dice than the dice's lose against it, so doubt counts twice.
        partner = sum(self._partner) ** 2
        if partner < LEAST_WEIGHT:
            partner = 0
        by_dice, odd = hedge(heard, rules.lexicon)
        weights: dict[int, float] = defaultdict(float)
        weights[self.valuation.stand_in(PARTNER)] = partner
        for kind, weight in enumerate(by_dice):
            weights[self.valuation.stand_in(kind)] += (1 - partner) * weight
        outlooks = [
            Outlook(weight, kind, turns_for_kind(rules, seat, kind))
            for kind, weight in weights.items()
            if weight >= LEAST_WEIGHT
        ]
        if (weight := (1 - partner) * odd) >= LEAST_WEIGHT:
            chances = predict_calls(heard, rules.lexicon)
            turns = turns_against_chance(rules, seat, chances)
            outlooks.append(Outlook(weight, nearest_kind(chances, rules.lexicon), turns))
        total = sum([outlook.weight for outlook in outlooks])
        outlooks.sort(key=attrgetter("weight"), reverse=True)
        return Forecast([Outlook(w / total, kind, turns) for w, kind, turns in outlooks], partner)

    def belief(self, borrowing: ExitStack) -> engine.Belief:
        """That it is a partner, for a search that borrows values until the stack closes."""
        values = borrowing.enter_context(self.valuation.borrow(ENGLISH))
        return engine.Belief(_building(self.rules), [(1, values, self._shadows)])

    def gains(self) -> list[float]:
        """By letter: what a partner's grid would be worth with it."""
        with self.valuation.borrow(ENGLISH) as values:
            return self._shadows.gains(values, turns_for_kind(self.rules, self.seat, ENGLISH))


@lru_cache(maxsize=8)
def _building(rules: Rules) -> engine.Calling:
    habit = PREDICTED_SHARE, 0, CALLING_TOLERANCE * top_points(rules)
    return engine.Calling([habit], chances_for(ENGLISH, rules.lexicon))
