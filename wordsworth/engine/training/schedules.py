"""What a training plays, and in what order.

Learning soon settles on one way to lay out the grid, and some are two points better than others. So
a schedule opens with short *trials*, and goes on from the best. Then come *rounds*, in which each
set of weights takes a *lesson*, side by side with the others.
"""

import random
import zlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from wordsworth.engine.beliefs.calls import stubborn_callers
from wordsworth.engine.evaluator import control_of, line_graph
from wordsworth.engine.model import warm_start
from wordsworth.engine.opponents import (
    BUILDER,
    CHANCE_TYPES,
    COMPETITIVE,
    COOPERATIVE,
    ENGLISH,
    MIDDLE,
    SPITEFUL,
    UNIFORM,
    Chances,
    OpponentType,
    chances_by_type,
)
from wordsworth.engine.training.league import (
    EXPLOITER,
    LEARNERS,
    PAST,
    VETERANS,
    Players,
    has_league,
)
from wordsworth.engine.weights import ByType, Weights, as_stored, rotated, solved_weights
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import USUAL_SIZE, Rules
from wordsworth.kernels.engine import NetworkTrainer, TableTrainer

COMMON = "common"  # the weights that are not yet any one type's

Learns = type[TableTrainer | NetworkTrainer]


class Lesson(NamedTuple):
    """Games from which one set of weights learns, on one thread."""

    learner: str
    learns: Learns  # its tables and phases, or its network
    games: int
    rates: tuple[float, float]  # of learning: at the start, and at the end
    seed: int
    callers: Sequence[Chances] = ()  # whom it meets in rotation
    guides: Sequence[OpponentType] = ()  # whose openings it plays on from, in some of those games
    league_seed: str = ""  # or else, what draws its opponents from the league
    cost: int = 1  # of a game, so that progress is even


class Schedule(ABC):
    """A trial is judged by its mean score in the games of `test`."""

    games_a_rate: int  # between changes of the learning rate
    trials: list[Lesson]
    test: Lesson
    rounds: list[list[Lesson]]

    def __init__(self, rules: Rules, **settings: Any) -> None:
        self.rules, self.lines = rules, lines_of(rules)
        self.chances = chances_by_type(rules.lexicon)
        variant = {"players": rules.players, "follow_row": rules.follow_row}
        self.about = {"lines": self.lines.digest, **variant, **settings}

    @property
    def steps(self) -> list[list[Lesson]]:
        """A run can be saved after each."""
        return [[trial] for trial in self.trials] + self.rounds

    @property
    def work(self) -> int:
        return work_of(self.steps)

    @abstractmethod
    def first_weights(self, trial: int) -> Weights:
        """For a trial to start from."""

    @abstractmethod
    def regrouped(self, number: int, players: Players) -> Players:
        """Those who start a round, from those who ended the last."""

    def result(self, players: Players) -> ByType:
        return {opponent: players[opponent] for opponent in OpponentType if opponent in players}


def work_of(steps: Sequence[Sequence[Lesson]]) -> int:
    return sum(lesson.games * lesson.cost for step in steps for lesson in step)


class QuickSchedule(Schedule):
    """The short training: from a warm start, against chance only. It follows from the rules alone.

    Every type goes on from the one best trial. That keeps them to one layout, so that a player
    loses nothing by changing its mind about the opponent.
    """

    FEWEST_GAMES, GAMES_A_STATE = 20_000, 50
    # A larger grid, alphabet or list than the usual one makes slower games, and so gets fewer.
    MOST_GAMES, MOST_GAMES_WITHOUT_GRAPH = 1_200_000, 8000
    USUAL_LETTERS, USUAL_WORDS = 26, 20_000
    TRIALS, TRIAL_SHARE = 4, 0.06  # of the games, for each
    TOGETHER_SHARE = 0.4  # for the best trial to train on
    SHARES = (UNIFORM, 0.14), (BUILDER, 0.08), (ENGLISH, 0.06), (MIDDLE, 0.04), (SPITEFUL, 0.04)
    GAMES_A_TEST_GAME, GAMES_A_NETWORK_GAME, NETWORK_GAME_COST = 20, 20, 15
    TABLE_RATES, NETWORK_RATES = (1.3, 0), (0.5, 0)
    STUBBORN_CALLERS = 8
    games_a_rate = 200

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, schedule="quick")
        if not (graph := line_graph(self.lines)):
            # Games are slow, and phases learned without tables lose points: one network serves all.
            words = sum(len(rules.lexicon.words(length)) for length in rules.points)
            most = self.MOST_GAMES_WITHOUT_GRAPH * self.USUAL_WORDS // max(words, self.USUAL_WORDS)
            lesson = self._network(COMMON, CHANCE_TYPES, self._for_alphabet(most), "network")
            self.trials, self.rounds = [], [[lesson]]
            return
        most = self._for_alphabet(self.MOST_GAMES * USUAL_SIZE**4 // rules.size**4)
        games = min(self.FEWEST_GAMES + self.GAMES_A_STATE * graph.state_count, most)
        a_trial = round(games * self.TRIAL_SHARE)
        self.trials = [self._tables(ENGLISH, a_trial, f"trial{n}") for n in range(self.TRIALS)]
        self.test = self.trials[0]._replace(games=a_trial // self.GAMES_A_TEST_GAME, seed=0)
        together = self._tables(ENGLISH, round(games * self.TOGETHER_SHARE), "together")
        _, tables, networks = self.rounds = [[together._replace(learner=COMMON)], [], []]
        for opponent, share in self.SHARES:  # the longest first, so that threads end together
            own, stream = round(games * share), f"kind{CHANCE_TYPES.index(opponent)}"
            tables.append(self._tables(opponent, own, stream))
            fewer = own // self.GAMES_A_NETWORK_GAME
            networks.append(self._network(opponent, [opponent], fewer, stream))

    def _for_alphabet(self, games: int) -> int:
        return games * self.USUAL_LETTERS // max(len(self.lines.alphabet), self.USUAL_LETTERS)

    def _tables(self, opponent: OpponentType, games: int, stream: str) -> Lesson:
        seed, callers = zlib.crc32(f"-{stream}".encode()), [self.chances[opponent]]
        return Lesson(opponent, TableTrainer, games, self.TABLE_RATES, seed, callers)

    def _network(
        self, learner: str, opponents: Sequence[OpponentType], games: int, stream: str
    ) -> Lesson:
        # A network sees the chances, and so can learn to meet odd ones, in a few of its games.
        usual = [self.chances[opponent] for opponent in opponents]
        odd = stubborn_callers(usual[-1], self.STUBBORN_CALLERS)
        mixed = [caller for each in odd for caller in (*usual * (7 // len(usual)), each)]
        seed, cost = zlib.crc32(f"-{stream}".encode()), self.NETWORK_GAME_COST
        return Lesson(learner, NetworkTrainer, games, self.NETWORK_RATES, seed, mixed, cost=cost)

    @cached_property
    def _starts(self) -> list[ByType]:
        """The shipped layout builds from the bottom right, which suits only endings like ours."""
        start = warm_start(self.lines)
        return [start, {opponent: rotated(each, self.lines) for opponent, each in start.items()}]

    def first_weights(self, trial: int) -> Weights:
        return self._starts[trial % len(self._starts)][ENGLISH].copied()

    def regrouped(self, number: int, players: Players) -> Players:
        """Every type gains what the best trial has learned."""
        if number != 1:
            return players
        after = players[COMMON]
        # Its network has learned nothing yet, and so tells where it started.
        starts = max(self._starts, key=lambda each: (each[ENGLISH].network == after.network).sum())
        before = starts[ENGLISH]
        tables, phases = after.tables - before.tables, after.phases - before.phases
        return {
            opponent: Weights(start.tables + tables, start.phases + phases, start.network.copy())
            for opponent, start in starts.items()
        }

    def result(self, players: Players) -> ByType:
        return super().result(players) or dict.fromkeys(CHANCE_TYPES, players[COMMON])


class Stage(Enum):
    """Of the full schedule, after its trials."""

    TOGETHER = auto()  # the best trial trains on
    SPECIALISING = auto()  # a copy of it for each chance type
    NETWORKS = auto()  # they learn what the line values miss
    LEAGUE = auto()  # copies of those learn to meet real opponents
    LEAGUE_NETWORKS = auto()
    SUCCESSORS = auto()  # the second generation of competitive values
    SUCCESSOR_NETWORKS = auto()


class FullSchedule(Schedule):
    """From solved values, with trials that start from different layouts."""

    TRIALS, ROUNDS = 32, 10  # in a stage
    TRIAL_SHARE, TOGETHER_SHARE = 0.3, 0.1  # of the games; the rest are for specialising
    # More games, on top of those: the most for the types that are met most.
    NETWORK_SHARES = (
        (UNIFORM, 0.03),
        (ENGLISH, 0.03),
        (MIDDLE, 0.015),
        (BUILDER, 0.0075),
        (SPITEFUL, 0.0075),
    )
    GUIDES = UNIFORM, MIDDLE, ENGLISH  # what a player opens by, before it knows the opponent
    # Who learns, what, and each one's share of games on top again. Opponents go by tables alone.
    LEAGUE_STAGES: ClassVar[dict[Stage, tuple[Sequence[str], Learns, float]]] = {
        Stage.LEAGUE: ([*LEARNERS], TableTrainer, 0.03),
        Stage.LEAGUE_NETWORKS: ([COOPERATIVE, COMPETITIVE[0]], NetworkTrainer, 0.005),
        Stage.SUCCESSORS: ([*COMPETITIVE, EXPLOITER], TableTrainer, 0.03),
        Stage.SUCCESSOR_NETWORKS: (COMPETITIVE, NetworkTrainer, 0.006),
    }
    ROUNDS_A_VERSION = 2  # so often, a past version joins the league
    STUBBORN_CALLERS = 16
    games_a_rate = 500

    def __init__(self, rules: Rules, games: int, seed: int) -> None:
        super().__init__(rules, games=games, seed=seed)
        self.games, self.seed = games, seed
        a_trial = int(games * self.TRIAL_SHARE / self.TRIALS)
        both = [self.chances[UNIFORM], self.chances[ENGLISH]]
        self.trials = [
            Lesson(COMMON, TableTrainer, a_trial, (1, 0.1), self._seed(f"heat {number}"), both)
            for number in range(self.TRIALS)
        ]
        self.test = self.trials[0]._replace(games=a_trial // 20 + 1, seed=seed + 1)
        skipped = () if has_league(rules) else self.LEAGUE_STAGES
        self._stages = [stage for stage in Stage if stage not in skipped]
        self.rounds = [self._round(number) for number in range(len(self._stages) * self.ROUNDS)]

    def _seed(self, stream: str) -> int:
        return random.Random(f"{self.seed} {stream}").getrandbits(64)

    def _round(self, number: int) -> list[Lesson]:
        stage, within = self._stages[number // self.ROUNDS], number % self.ROUNDS
        decay = 0.5 if stage is Stage.TOGETHER else 0.98
        rates = 1 - decay * within / self.ROUNDS, 1 - decay * (within + 1) / self.ROUNDS
        stream = f"round {self.TRIALS + number}"
        if stage in self.LEAGUE_STAGES:
            return self._league_round(stage, rates, stream)
        if stage is Stage.TOGETHER:
            return [self._lesson(COMMON, [UNIFORM, ENGLISH], self.TOGETHER_SHARE, rates, stream)]
        if stage is Stage.NETWORKS:
            return [
                self._for_network(self._lesson(each, [each], share, rates, stream))
                for each, share in self.NETWORK_SHARES
            ]
        share = (1 - self.TRIAL_SHARE - self.TOGETHER_SHARE) / len(CHANCE_TYPES)
        return [self._lesson(each, [each], share, rates, stream) for each in CHANCE_TYPES]

    def _lesson(
        self,
        learner: str,
        opponents: Sequence[OpponentType],
        share: float,
        rates: tuple[float, float],
        stream: str,
    ) -> Lesson:
        games = int(self.games * share / self.ROUNDS)
        seed = self._seed(f"{stream} {[CHANCE_TYPES.index(each) for each in opponents]}")
        callers = [self.chances[opponent] for opponent in opponents]
        guides = [each for each in self.GUIDES if learner not in (each, COMMON)]
        if not line_graph(self.lines):  # threads could not share them, and all open alike
            guides = []
        return Lesson(learner, TableTrainer, games, rates, seed, callers, guides)

    def _for_network(self, lesson: Lesson) -> Lesson:
        """A network sees the chances, and so can learn to meet odd ones, in one game of eight."""
        [usual], count = lesson.callers, self.STUBBORN_CALLERS
        callers = [usual] * 7 * count + stubborn_callers(usual, count)
        random.Random(0).shuffle(callers)
        return lesson._replace(learns=NetworkTrainer, callers=callers)

    def _league_round(self, stage: Stage, rates: tuple[float, float], stream: str) -> list[Lesson]:
        learners, learns, share = self.LEAGUE_STAGES[stage]
        games, lessons = int(self.games * share / self.ROUNDS), []
        for number, learner in enumerate(learners, len(CHANCE_TYPES)):
            seed, draw = self._seed(f"{stream} {number}"), f"{self.seed} {stream} {number}"
            lessons.append(Lesson(learner, learns, games, rates, seed, league_seed=draw))
        return lessons

    def first_weights(self, trial: int) -> Weights:
        """Solved values, with a few lines marked down so that the trial gives up on them."""
        size, rng = self.rules.size, random.Random(f"{self.seed} {trial}")
        weights = solved_weights(self.lines, control_of(self.rules), self.seed)
        scales = weights.phases.reshape(size * size + 1, 2, size, 1 << size, 2)[..., 0]
        for index in rng.sample(range(size), rng.randint(0, size // 2)):
            scales[: size * size - 3, :, index, 1:] = 0.5
        return weights

    def regrouped(self, number: int, players: Players) -> Players:
        stage, within = self._stages[number // self.ROUNDS], number % self.ROUNDS
        if stage is Stage.SPECIALISING and within == 0:
            return {opponent: players[COMMON].copied() for opponent in CHANCE_TYPES}
        if stage is Stage.LEAGUE and within == 0:
            # Rounded first, so that a model's chance types are all that its league depends on.
            solved = solved_weights(self.lines, control_of(self.rules)).tables[0]
            players = {name: as_stored(weights, solved) for name, weights in players.items()}
            return players | {name: players[parent].copied() for name, parent in LEARNERS.items()}
        if stage is Stage.LEAGUE and within % self.ROUNDS_A_VERSION == 0:
            version = players[COMPETITIVE[within % len(COMPETITIVE)]].copied()
            return players | {f"{PAST}{within}": version}
        if stage is Stage.SUCCESSORS and within == 0:
            pairs = zip(VETERANS, COMPETITIVE, strict=True)
            return players | {name: players[opponent].copied() for name, opponent in pairs}
        return players
