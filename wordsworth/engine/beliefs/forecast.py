"""What to expect of the others, for a player who wants a high score.

Most callers are best taken for chance. But a *cooperative* one, who builds words as we do, calls
the very letters that we need, and then a bolder layout pays.
"""

from contextlib import ExitStack
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from wordsworth.engine.beliefs import Tracker, Turn
from wordsworth.engine.beliefs.calls import (
    Regimes,
    chance_of_last,
    nearest_type,
    predict_calls,
    type_weights,
)
from wordsworth.engine.evaluator import line_graph
from wordsworth.engine.model import Model
from wordsworth.engine.observation import Observation
from wordsworth.engine.opponents import (
    COOPERATIVE,
    ENGLISH,
    MIDDLE,
    SPITEFUL,
    UNIFORM,
    OpponentType,
    chances_by_type,
    chances_for,
    turns_against,
    turns_against_chance,
)
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules, top_points
from wordsworth.kernels import engine

PARTICLES = 10
PLACING_TEMPERATURE, CALLING_TEMPERATURE = 0.07, 0.1  # in top word scores
PREDICTED_SHARE = 0.9  # of a cooperative player's calls for words; the rest are any common letter
FIRST_REGIMES = Regimes(building=0.3, spoiling=0.7)  # most who build from the start are soon known
NOT_BUILDING = {SPITEFUL: 0.2, UNIFORM: 0.4, ENGLISH: 0.4}  # what such a player then calls
WORTH_PARTICLES = 0.015  # as a chance that the opponent is cooperative
PARTICLES_SHARE = 0.7
LEAST_WEIGHT = 0.1  # of a type that is worth consulting


class CooperativeFilter(Tracker):
    """Guesses a cooperative player's grid cheaply: a few particles, filled as we would."""

    def begin(self) -> None:
        self._particles = self.empty_grid()
        self._turns = turns_against(self.rules, self.seat, ENGLISH)
        self._call_mixture = _cooperative_calls(self.rules)
        self._temperature = PLACING_TEMPERATURE * top_points(self.rules)
        self.chances: dict[int, float] = {}  # that they gave each of its calls, by turn

    def follow(self, turn: Turn, observation: Observation) -> None:
        with self.model[ENGLISH].borrow() as values:
            self._particles, evidence = engine.update_particles(
                self._particles,
                values,
                self._turns,
                turn.letter,
                turn.row,
                self._call_mixture if turn.caller == self.seat else None,
                temperature=self._temperature,
                most=PARTICLES,
                seed=self.seed,
                by_network=False,
            )
        if evidence:
            common = chances_for(ENGLISH, self.rules.lexicon)[turn.letter]
            self.chances[turn.number] = common + PREDICTED_SHARE * (evidence[0] - common)

    def gains(self) -> list[float]:
        """By letter: what the other's grid would be worth with it."""
        with self.model[ENGLISH].borrow() as values:
            return self._particles.gains(values, self._turns)

    def belief(self, borrowing: ExitStack) -> engine.Belief:
        """For one thread's search, with values that stay borrowed until the stack closes."""
        values = borrowing.enter_context(self.model[ENGLISH].borrow())
        return engine.Belief(self._call_mixture, [(1, values, self._particles)])


class WeightedType(NamedTuple):
    """One way that the game may go on."""

    weight: float
    opponent: OpponentType  # whose values to go by
    turns: engine.Turns


class Forecast(NamedTuple):
    posterior: list[WeightedType]  # the heaviest first
    cooperative_chance: float
    cooperation: float  # how far to count on that, if at all


class Forecaster(Tracker):
    """Follows the next seat to tell whether it is cooperative, and takes the rest to be like it.

    `prior` is the chance of that before any call. The chance types have the rest.
    """

    def __init__(self, seat: int, seed: int, rules: Rules, model: Model, prior: float) -> None:
        can_tell = rules.players > 1 and line_graph(lines_of(rules))
        self._prior = prior if can_tell else 0
        # Looked up once, as greedy has a fifth of a millisecond for a move.
        self._turns, self._call_mixture = _turns_by_seat(rules), _cooperative_calls(rules)
        self._not_building = _chances_when_not_building(rules)
        super().__init__(seat, seed, rules, model)

    def begin(self) -> None:
        self._cooperative = FIRST_REGIMES.scaled(self._prior)
        self._forecast: Forecast | None = None
        self._filter = CooperativeFilter(self.seat, self.seed, self.rules, self.model)

    def follow(self, turn: Turn, observation: Observation) -> None:
        if turn.caller != observation.view.seat:
            self._forecast = None
        if turn.caller != self.seat or not any(self._cooperative):
            return
        calls, building = (*self.its_calls(), turn.letter), self._if_building(turn, observation)
        by_chance = (1 - sum(self._cooperative)) * chance_of_last(calls, self.rules.lexicon)
        cooperative = self._cooperative.after(building, self._not_building[turn.letter])
        self._cooperative = cooperative.scaled(1 / (by_chance + sum(cooperative)))

    def _if_building(self, turn: Turn, observation: Observation) -> float:
        """The call's chance. Our own grid is one guess at the caller's; particles cost more."""
        with self.model[MIDDLE].borrow() as values:
            turns = self._turns[self.seat][MIDDLE]
            position = engine.Position(values, turns, observation.earlier_cells(turn.number))
            chance = position.call_chance(self._call_mixture, turn.letter)
        if sum(self._cooperative) > WORTH_PARTICLES:
            chance += PARTICLES_SHARE * (self.filter(observation).chances[turn.number] - chance)
        return chance

    def filter(self, observation: Observation) -> CooperativeFilter:
        """It catches up only when it is wanted."""
        self._filter.catch_up(observation)
        return self._filter

    def forecast(self, observation: Observation) -> Forecast:
        self.catch_up(observation)
        if self._forecast is None:
            self._forecast = self._weigh(observation)
        return self._forecast

    def _weigh(self, observation: Observation) -> Forecast:
        rules, seat, heard = self.rules, observation.view.seat, tuple(observation.calls_by_others())
        # Its values lose more against chance than theirs against it, so it must be nearly sure.
        cooperative_chance = sum(self._cooperative)
        cooperation = cooperative_chance**4
        if cooperation < LEAST_WEIGHT:
            cooperation = 0
        by_chance, odd = type_weights(heard, rules.lexicon)
        weights = {self.model.stand_ins[COOPERATIVE]: cooperation}
        for opponent, weight in by_chance.items():
            stand_in = self.model.stand_ins[opponent]
            weights[stand_in] = weights.get(stand_in, 0) + (1 - cooperation) * weight
        likely = [
            (weight, opponent, self._turns[seat][opponent])
            for opponent, weight in weights.items()
            if weight >= LEAST_WEIGHT
        ]
        if (weight := (1 - cooperation) * odd) >= LEAST_WEIGHT:
            chances = predict_calls(heard, rules.lexicon)
            turns = turns_against_chance(rules, seat, chances)
            likely.append((weight, nearest_type(chances, rules.lexicon), turns))
        total = sum([weight for weight, _, _ in likely])
        likely.sort(key=itemgetter(0), reverse=True)
        posterior = [WeightedType(weight / total, each, turns) for weight, each, turns in likely]
        return Forecast(posterior, cooperative_chance, cooperation)


@lru_cache(maxsize=8)
def _cooperative_calls(rules: Rules) -> engine.CallMixture:
    building = PREDICTED_SHARE, 0, CALLING_TEMPERATURE * top_points(rules)
    return engine.CallMixture([building], chances_for(ENGLISH, rules.lexicon))


@lru_cache(maxsize=8)
def _turns_by_seat(rules: Rules) -> list[dict[OpponentType, engine.Turns]]:
    seats = range(rules.players)
    return [{each: turns_against(rules, seat, each) for each in OpponentType} for seat in seats]


@lru_cache(maxsize=8)
def _chances_when_not_building(rules: Rules) -> list[float]:
    chances = chances_by_type(rules.lexicon)
    return [
        sum([share * chances[opponent][letter] for opponent, share in NOT_BUILDING.items()])
        for letter in range(len(rules.alphabet))
    ]
