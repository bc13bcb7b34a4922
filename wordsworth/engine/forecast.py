"""What to expect of the others, for a player who wants a high score.

Most callers are best taken for dice. But a *partner*, who builds words as we do, calls the very
letters that we need, and then a bolder layout pays.
"""

from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from wordsworth.engine.callers import Moods, chance_of_last, hedge, nearest_kind, predict_calls
from wordsworth.engine.following import Follower, Turn
from wordsworth.engine.graph import line_graph
from wordsworth.engine.kinds import (
    ENGLISH,
    MIDDLE,
    PARTNER,
    SPITEFUL,
    UNIFORM,
    kinds_of_caller,
    turns_against_chance,
    turns_for_kind,
)
from wordsworth.engine.shadows import Shadows, partners_calling
from wordsworth.engine.situation import Situation
from wordsworth.engine.valuation import Valuation
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules
from wordsworth.kernels import engine

FIRST_MOODS = Moods(building=0.3, spoiling=0.7)  # most who build from the start are soon known
OFF_SCRIPT = {SPITEFUL: 0.2, UNIFORM: 0.4, ENGLISH: 0.4}  # what one calls when it is not building
WORTH_SHADOWS = 0.015  # as a chance of a partner
SHADOWS_SHARE = 0.7
LEAST_WEIGHT = 0.1  # of an outlook that is worth consulting


class Outlook(NamedTuple):
    """One way that the game may go on."""

    weight: float
    kind: int  # of the values to go by
    turns: engine.Turns


class Forecast(NamedTuple):
    outlooks: list[Outlook]  # the heaviest first
    suspicion: float  # the chance that the opponent is a partner
    partner: float  # how far to count on that, if at all


class Forecaster(Follower):
    """Follows the next seat to tell whether it is a partner, and takes the rest to be like it.

    `prior` is the chance of that before any call. Dice have the rest.
    """

    def __init__(
        self, seat: int, seed: int, rules: Rules, valuation: Valuation, prior: float
    ) -> None:
        can_tell = rules.players > 1 and line_graph(lines_of(rules))
        self._prior = prior if can_tell else 0
        # Looked up once, as greedy has a fifth of a millisecond for a move.
        self._stand_ins = [valuation.stand_in(kind) for kind in range(PARTNER + 1)]
        self._turns, self._calling = _turns_by_seat_and_kind(rules), partners_calling(rules)
        self._off_script = _off_script_chances(rules)
        super().__init__(seat, seed, rules, valuation)

    def begin(self) -> None:
        self._partner = FIRST_MOODS.scaled(self._prior)
        self._forecast: Forecast | None = None
        self._shadows = Shadows(self.seat, self.seed, self.rules, self.valuation)

    def follow(self, turn: Turn, situation: Situation) -> None:
        if turn.caller != situation.view.seat:
            self._forecast = None
        if turn.caller != self.seat or not any(self._partner):
            return
        lexicon = self.rules.lexicon
        spoiling = self._off_script[turn.letter]
        dice = (1 - sum(self._partner)) * chance_of_last((*self.its_calls(), turn.letter), lexicon)
        partner = self._partner.after(self._chance_if_building(turn, situation), spoiling)
        self._partner = partner.scaled(1 / (dice + sum(partner)))

    def _chance_if_building(self, turn: Turn, situation: Situation) -> float:
        """Our own grid is one guess at a partner's. Shadows are better, and dearer."""
        with self.valuation.borrow(MIDDLE) as values:
            turns = self._turns[self.seat][MIDDLE]
            position = engine.Position(values, turns, situation.earlier_cells(turn.number))
            chance = position.call_chance(self._calling, turn.letter)
        if sum(self._partner) > WORTH_SHADOWS:
            chance += SHADOWS_SHARE * (self.shadows(situation).chances[turn.number] - chance)
        return chance

    def shadows(self, situation: Situation) -> Shadows:
        """They catch up only when they are wanted."""
        self._shadows.catch_up(situation)
        return self._shadows

    def forecast(self, situation: Situation) -> Forecast:
        self.catch_up(situation)
        if self._forecast is None:
            self._forecast = self._weigh(situation)
        return self._forecast

    def _weigh(self, situation: Situation) -> Forecast:
        rules, seat, heard = self.rules, situation.view.seat, tuple(situation.calls_by_others())
        # Its values lose more against dice than the dice's lose against it, so doubt counts twice.
        suspicion = sum(self._partner)
        partner = suspicion**2
        if partner < LEAST_WEIGHT:
            partner = 0
        by_dice, odd = hedge(heard, rules.lexicon)
        weights = {self._stand_ins[PARTNER]: partner}
        for kind, weight in zip(self._stand_ins, by_dice, strict=False):
            weights[kind] = weights.get(kind, 0) + (1 - partner) * weight
        likely = [
            (weight, kind, self._turns[seat][kind])
            for kind, weight in weights.items()
            if weight >= LEAST_WEIGHT
        ]
        if (weight := (1 - partner) * odd) >= LEAST_WEIGHT:
            chances = predict_calls(heard, rules.lexicon)
            turns = turns_against_chance(rules, seat, chances)
            likely.append((weight, nearest_kind(chances, rules.lexicon), turns))
        total = sum([weight for weight, _, _ in likely])
        likely.sort(key=itemgetter(0), reverse=True)
        outlooks = [Outlook(weight / total, kind, turns) for weight, kind, turns in likely]
        return Forecast(outlooks, suspicion, partner)


@lru_cache(maxsize=8)
def _turns_by_seat_and_kind(rules: Rules) -> list[list[engine.Turns]]:
    kinds = range(PARTNER + 1)
    return [[turns_for_kind(rules, seat, kind) for kind in kinds] for seat in range(rules.players)]


@lru_cache(maxsize=8)
def _off_script_chances(rules: Rules) -> list[float]:
    kinds = kinds_of_caller(rules.lexicon)
    return [
        sum([share * kinds[kind][letter] for kind, share in OFF_SCRIPT.items()])
        for letter in range(len(rules.alphabet))
    ]
