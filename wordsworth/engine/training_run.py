"""The stages of a full training.

Learning settles on one way to lay out the grid, and some are two points better than others. So
several short trials start from different layouts, the winner trains on, and then a copy of it
specialises in each kind of dice. A network for each kind learns what its line values miss. Last,
copies of those learn to meet real opponents in the league, tables first and then networks.
"""

import math
import random
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np

from wordsworth._core import StopFlag
from wordsworth.engine.callers import stubborn_callers
from wordsworth.engine.graph import no_phases
from wordsworth.engine.kinds import (
    DICE_KINDS,
    DUELS,
    ENGLISH,
    KINDS,
    UNIFORM,
    kinds_of_caller,
    turns_against_chance,
)
from wordsworth.engine.league import EXPLOITER, LEARNERS, League, has_league
from wordsworth.engine.line_values import control_of, make_values, solved_table
from wordsworth.engine.model import Floats, Model, as_stored, save_model
from wordsworth.engine.training_state import (
    TrainingState,
    Weights,
    load_state,
    save_state,
    state_file,
)
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules
from wordsworth.kernels.engine import (
    LineValues,
    NetworkTrainer,
    TableTrainer,
    Turns,
    initialise_network,
    network_size,
)
from wordsworth.parallel.threads import map_with_progress
from wordsworth.validation import OnProgress, real_number, whole_number

TRIALS = 32
TRIAL_SHARE, COMMON_SHARE = 0.3, 0.1  # of the games; the rest are for specialising
NETWORK_SHARE = 0.2  # more games, on top of those
LEAGUE_SHARE, LEAGUE_NETWORK_SHARE = 0.04, 0.006  # more still, for each learner in the league
COMMON, SPECIALISING, NETWORKS, LEAGUE, LEAGUE_NETWORKS = STAGES = range(5)  # after the trials
ROUNDS = 10  # in a stage, each followed by a chance to save
ROUNDS_A_VERSION = 2  # so often, a past version joins the league
STUBBORN_CALLERS = 16
CHUNK = 500  # games between changes of the learning rate, and reports of progress
SAVE_SECONDS = 10

T = TypeVar("T")
R = TypeVar("R")
Trainer = TableTrainer | NetworkTrainer
Chances = Sequence[float]


class TrainingRun:
    def __init__(
        self, rules: Rules, games: int, seed: int, path: Path, threads: int, report: OnProgress
    ) -> None:
        self.rules, self.games, self.seed, self.path = rules, games, seed, path
        self.threads, self.report = threads, report
        self.lines, self.callers = lines_of(rules), kinds_of_caller(rules.lexicon)
        self.about = {
            "lines": self.lines.digest,
            "players": rules.players,
            "follow_row": rules.follow_row,
            "games": games,
            "seed": seed,
        }
        self.steps = TRIALS + ROUNDS * (len(STAGES) if has_league(rules) else LEAGUE)
        self.state_path = state_file(path)
        self.state = load_state(self.state_path, self.about, self.check_state)
        self.counting = threading.Lock()

    def check_state(self, state: TrainingState) -> None:
        """Refuse a saved state that this run could not have reached."""
        whole_number("the number of steps", state.steps, 1, self.steps)
        whole_number("the number of games played", state.played, 0, 2 * self.games)
        real_number("the best trial's score", state.best_trial, 0, math.inf)
        shapes = [part.shape for part in self.first_weights(0)]
        found = [[part.shape for part in weights] for weights in state.weights]
        if found != [shapes] * _weights_after(state.steps):
            raise ValueError("its tables have the wrong shape")

    def run(self) -> list[float]:
        """Train and save the model. Returns its scores against uniform and English letters."""
        state, saved_at = self.state, 0.0
        while state.steps < self.steps:
            if state.steps < TRIALS:
                self.run_trials(range(state.steps, min(state.steps + self.threads, TRIALS)))
            elif state.steps < TRIALS + LEAGUE * ROUNDS:
                self.run_round(*divmod(state.steps - TRIALS, ROUNDS))
            else:
                self.run_league_round(*divmod(state.steps - TRIALS, ROUNDS))
            if time.monotonic() > saved_at + SAVE_SECONDS:
                save_state(self.state_path, self.about, state)
                saved_at = time.monotonic()
        kept = [part[: len(KINDS)] for part in state.stacked()]
        save_model(self.path, Model(self.about, *kept), self.solved_table())
        self.state_path.unlink(missing_ok=True)
        return self.on_threads(self.test_score, (UNIFORM, ENGLISH))

    def run_trials(self, numbers: range) -> None:
        for score, weights in self.on_threads(self.run_trial, numbers):
            if score > self.state.best_trial:
                self.state.best_trial, self.state.weights = score, [weights]
        self.state.steps += len(numbers)

    def run_trial(self, number: int, stop: StopFlag) -> tuple[float, Weights]:
        weights, games = self.first_weights(number), int(self.games * TRIAL_SHARE / TRIALS)
        trainer = self.table_trainer(weights, [UNIFORM, ENGLISH])
        self.learn(trainer, games, rates=(1, 0.1), stream=f"heat {number}", stop=stop)
        return self.mean_score(trainer, games // 20 + 1, self.seed + 1, stop), weights

    def first_weights(self, trial: int) -> Weights:
        """Solved values, with a few lines marked down so that the trial gives up on them."""
        size, rng = self.rules.size, random.Random(f"{self.seed} {trial}")
        phases, network = np.array(no_phases(size)), np.empty(network_size(), np.float32)
        initialise_network(network, self.seed)
        scales = phases.reshape(size * size + 1, 2, size, 1 << size, 2)[..., 0]
        for place in rng.sample(range(size), rng.randint(0, size // 2)):
            scales[: size * size - 3, :, place, 1:] = 0.5
        return Weights(np.tile(self.solved_table(), (size, 1)), phases, network)

    def run_round(self, stage: int, number: int) -> None:
        state = self.state
        if stage == SPECIALISING and number == 0:
            state.weights = [state.weights[0].copied() for _ in DICE_KINDS]
        share = (COMMON_SHARE, 1 - TRIAL_SHARE - COMMON_SHARE, NETWORK_SHARE)[stage]
        games = int(self.games * (share / len(state.weights)) / ROUNDS)
        rates = _rates(stage, number)

        def train_one(index: int, stop: StopFlag) -> None:
            kinds = [UNIFORM, ENGLISH] if stage == COMMON else [index]
            trainer: Trainer
            if stage == NETWORKS:
                trainer = self.network_trainer(state.weights[index], index)
            else:
                trainer = self.table_trainer(state.weights[index], kinds)
            self.learn(trainer, games, rates, stream=f"round {state.steps} {kinds}", stop=stop)

        self.on_threads(train_one, range(len(state.weights)))
        state.steps += 1

    def run_league_round(self, stage: int, number: int) -> None:
        state, solved = self.state, self.solved_table()
        if stage == LEAGUE and number == 0:
            # Rounded first, so that a model's dice kinds are all that its league depends on.
            dice = [each._replace(tables=as_stored(each.tables, solved)) for each in state.weights]
            state.weights = dice + [dice[kind].copied() for kind in LEARNERS.values()]
        elif stage == LEAGUE and number % ROUNDS_A_VERSION == 0:
            state.weights.append(state.weights[DUELS[number % len(DUELS)]].copied())
        members = [self.values(weights.copied()) for weights in state.weights]
        untrained = make_values(self.lines, solved, no_phases(self.rules.size))
        league, games = League(self.rules, members, untrained), self.league_games(stage)

        def train_one(learner: int, stop: StopFlag) -> None:
            stream = f"round {state.steps} {learner}"
            fixtures = league.fixtures(learner, games[learner], f"{self.seed} {stream}")
            make = TableTrainer if stage == LEAGUE else NetworkTrainer
            trainer = make(self.values(state.weights[learner]), *fixtures)
            self.learn(trainer, games[learner], _rates(stage, number), stream, stop)

        self.on_threads(train_one, games)
        state.steps += 1

    def league_games(self, stage: int) -> dict[int, int]:
        """In a round, by learner. Opponents go by tables, so the exploiter needs no network."""
        if stage == LEAGUE:
            return dict.fromkeys(LEARNERS, int(self.games * LEAGUE_SHARE / ROUNDS))
        learners = [learner for learner in LEARNERS if learner != EXPLOITER]
        return dict.fromkeys(learners, int(self.games * LEAGUE_NETWORK_SHARE / ROUNDS))

    def test_score(self, kind: int, stop: StopFlag) -> float:
        values = self.values(self.state.weights[kind])
        player = NetworkTrainer(values, self.seatings([self.callers[kind]]))
        return self.mean_score(player, min(self.games // 10 + 1, 20_000), self.seed + 2, stop)

    def table_trainer(self, weights: Weights, kinds: Sequence[int]) -> TableTrainer:
        return TableTrainer(self.values(weights), self.seatings(self.callers[k] for k in kinds))

    def network_trainer(self, weights: Weights, kind: int) -> NetworkTrainer:
        # A network sees the chances, and so can learn to meet odd ones, in one game of eight.
        usual = self.callers[kind]
        callers = [usual] * 7 * STUBBORN_CALLERS + stubborn_callers(usual, STUBBORN_CALLERS)
        random.Random(0).shuffle(callers)
        return NetworkTrainer(self.values(weights), self.seatings(callers))

    def solved_table(self) -> Floats:
        return np.array(solved_table(self.lines, control_of(self.rules)), np.float32)

    def values(self, weights: Weights) -> LineValues:
        return make_values(self.lines, weights.tables.reshape(-1), weights.phases, weights.network)

    def seatings(self, callers: Iterable[Chances]) -> list[Turns]:
        """Every seat against each caller. Games take these in rotation."""
        seats = range(self.rules.players)
        return [turns_against_chance(self.rules, seat, each) for each in callers for seat in seats]

    def learn(
        self, trainer: Trainer, games: int, rates: tuple[float, float], stream: str, stop: StopFlag
    ) -> None:
        """The learning rate goes from the first to the second. `stream` names the random games."""
        seed = random.Random(f"{self.seed} {stream}").getrandbits(64)
        for first in range(0, games, CHUNK):
            if stop.is_set():
                return
            numbers = range(first, min(first + CHUNK, games))
            trainer.train(numbers, seed, rates[0] + (rates[1] - rates[0]) * first / games, stop)
            with self.counting:
                self.state.played += len(numbers)

    @staticmethod
    def mean_score(trainer: Trainer, games: int, seed: int, stop: StopFlag) -> float:
        return trainer.train(range(games), seed, rate=0, stop=stop)

    def on_threads(self, job: Callable[[T, StopFlag], R], items: Iterable[T]) -> list[R]:
        total = round(self.games * (1 + NETWORK_SHARE))
        if has_league(self.rules):
            for stage in (LEAGUE, LEAGUE_NETWORKS):
                total += ROUNDS * sum(self.league_games(stage).values())
        return map_with_progress(
            job, items, self.threads, lambda _: self.report(self.state.played, total)
        )


def _rates(stage: int, number: int) -> tuple[float, float]:
    """The learning rate at the start of a round, and at its end."""
    decay = 0.5 if stage == COMMON else 0.98
    return 1 - decay * number / ROUNDS, 1 - decay * (number + 1) / ROUNDS


def _weights_after(steps: int) -> int:
    """How many sets of weights a run holds."""
    if steps <= TRIALS + SPECIALISING * ROUNDS:
        return 1
    league_rounds = min(steps - TRIALS - LEAGUE * ROUNDS, ROUNDS)
    if league_rounds <= 0:
        return len(DICE_KINDS)
    return len(DICE_KINDS) + len(LEARNERS) + (league_rounds - 1) // ROUNDS_A_VERSION
