"""Training a model by playing games against dice.

Learning settles on one way to lay out the grid, and some are two points better than others. So
several short heats start from different leanings, the winner trains on, and then a copy of it
specialises in each kind of caller. Last, a network for each kind learns what its line values miss.
"""

import random
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from wordsworth import storage
from wordsworth.engine import model as model_files
from wordsworth.engine.callers import (
    LEANINGS,
    kinds_of_caller,
    stubborn_callers,
    turns_against_chance,
)
from wordsworth.engine.graph import line_graph, no_phases
from wordsworth.engine.model import Floats, Model
from wordsworth.engine.valuation import control_of, installed_model, make_values, solved_table
from wordsworth.errors import InputError, whole_number
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules, as_rules
from wordsworth.kernels import engine
from wordsworth.parallel.pool import worker_count

GAMES = 40_000_000
GAMES_WITHOUT_GRAPH = 100_000  # there are no tables to learn then, and games are slow
HEATS = 32
HEAT_SHARE, COMMON_SHARE = 0.3, 0.1  # of the games; the rest are for specialising
NETWORK_SHARE = 0.2  # more games, on top of those
COMMON, SPECIALISING, NETWORKS = STAGES = range(3)  # after the heats
ROUNDS = 10  # in a stage, each followed by a chance to save
STUBBORN_CALLERS = 16
CHUNK = 500  # games between looks at the stop flag
SAVE_SECONDS = 10
UNIFORM, ENGLISH = LEANINGS.index(0), LEANINGS.index(1)

T = TypeVar("T")
_Trainer = engine.TableTrainer | engine.NetworkTrainer


class Trained(NamedTuple):
    path: Path
    against_uniform: float  # greedy's mean score, in games apart from the training games
    against_english: float


class _Learned(NamedTuple):
    tables: Floats
    phases: Floats
    network: Floats


def train(
    rules: Rules | None = None,
    *,
    games: int | None = None,
    seed: int = 0,
    output: storage.StrPath | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Trained:
    """Train a model, the same for a seed on any number of threads, and save it.

    Without `output` it goes where strategies find it for these rules. An interrupted run leaves
    OUTPUT.partial, and the same call goes on from there.
    """
    rules, seed = as_rules(rules), whole_number("seed", seed, 0, 2**63)
    if games is None:
        games = GAMES if line_graph(lines_of(rules)) else GAMES_WITHOUT_GRAPH
    games, threads = whole_number("games", games, 1, 10**12), worker_count("threads", threads)
    path = Path(output) if output else installed_model(rules)
    if not output:
        path.parent.mkdir(parents=True, exist_ok=True)
    storage.check_writable(path)
    with ThreadPoolExecutor(threads) as pool:
        return _Training(rules, games, seed, path, pool, progress).run(threads)


class _Training:
    def __init__(
        self,
        rules: Rules,
        games: int,
        seed: int,
        path: Path,
        pool: ThreadPoolExecutor,
        progress: Callable[[int, int], object] | None,
    ) -> None:
        self.rules, self.games, self.seed, self.path = rules, games, seed, path
        self.pool, self.progress, self.lines = pool, progress, lines_of(rules)
        self.about = {
            "lines": self.lines.digest,
            "players": rules.players,
            "follow_row": rules.follow_row,
            "games": games,
            "seed": seed,
        }
        self.partial_path = path.with_name(f"{path.name}.partial")
        self.stop, self.counting, self.saved_at = threading.Event(), threading.Lock(), 0.0
        # The state that is saved: steps done (heats, then rounds), and what they have learned.
        self.steps, self.played, self.best_heat = 0, 0, -1.0
        self.learned: list[_Learned] = []

    def run(self, threads: int) -> Trained:
        self.resume()
        while self.steps < HEATS + len(STAGES) * ROUNDS:
            if self.steps < HEATS:
                self.run_heats(range(self.steps, min(self.steps + threads, HEATS)))
            else:
                self.run_round(*divmod(self.steps - HEATS, ROUNDS))
            if time.monotonic() > self.saved_at + SAVE_SECONDS:
                self.save()
        model = Model(self.about, *(np.stack(part) for part in zip(*self.learned, strict=True)))
        solved = np.array(solved_table(self.lines, control_of(self.rules)), np.float32)
        model_files.save_model(self.path, model, solved)
        self.partial_path.unlink(missing_ok=True)
        games = min(self.games // 10 + 1, 20_000)
        callers = kinds_of_caller(self.rules.lexicon)
        tests = [
            engine.NetworkTrainer(*self.equipment(self.learned[k], [callers[k]]))
            for k in (UNIFORM, ENGLISH)
        ]
        scores = self.together(
            [partial(test.train, range(games), self.seed + 2, 0) for test in tests]
        )
        return Trained(self.path, *scores)

    def run_heats(self, heats: range) -> None:
        for score, learned in self.together([partial(self.heat, number) for number in heats]):
            if score > self.best_heat:
                self.best_heat, self.learned = score, [learned]
        self.steps += len(heats)

    def heat(self, number: int) -> tuple[float, _Learned]:
        size, rng = self.rules.size, random.Random(f"{self.seed} {number}")
        table = np.array(solved_table(self.lines, control_of(self.rules)), np.float32)
        phases, network = np.array(no_phases(size)), np.empty(engine.network_size(), np.float32)
        engine.initialise_network(network, self.seed)
        learned = _Learned(np.tile(table, (size, 1)), phases, network)
        scales = learned.phases.reshape(size * size + 1, 2, size, 1 << size, 2)[..., 0]
        for place in rng.sample(range(size), rng.randint(0, size // 2)):
            scales[: size * size - 3, :, place, 1:] = 0.5  # lines to give up on
        games = int(self.games * HEAT_SHARE / HEATS)
        trainer = self.trainer(learned, [UNIFORM, ENGLISH], COMMON)
        self.learn(trainer, games, (1, 0.1), f"heat {number}")
        return trainer.train(range(games // 20 + 1), self.seed + 1, 0), learned

    def run_round(self, stage: int, number: int) -> None:
        if stage == SPECIALISING and number == 0:
            self.learned = [_Learned(*map(np.copy, self.learned[0])) for _ in LEANINGS]
        share = (COMMON_SHARE, 1 - HEAT_SHARE - COMMON_SHARE, NETWORK_SHARE)[stage]
        games = int(self.games * (share / len(self.learned)) / ROUNDS)
        fall = 0.5 if stage == COMMON else 0.98
        rates = (1 - fall * number / ROUNDS, 1 - fall * (number + 1) / ROUNDS)
        callers = [[UNIFORM, ENGLISH]] if stage == COMMON else [[k] for k in range(len(LEANINGS))]
        jobs = []
        for learned, kinds in zip(self.learned, callers, strict=True):
            trainer = self.trainer(learned, kinds, stage)
            jobs.append(partial(self.learn, trainer, games, rates, f"round {self.steps} {kinds}"))
        self.together(jobs)
        self.steps += 1

    def trainer(self, learned: _Learned, kinds: Sequence[int], stage: int) -> _Trainer:
        callers = [kinds_of_caller(self.rules.lexicon)[kind] for kind in kinds]
        if stage != NETWORKS:
            return engine.TableTrainer(*self.equipment(learned, callers))
        # A network sees the chances, and so can learn to meet odd ones, in one game of eight.
        callers = callers * 7 * STUBBORN_CALLERS + stubborn_callers(callers[0], STUBBORN_CALLERS)
        random.Random(0).shuffle(callers)
        return engine.NetworkTrainer(*self.equipment(learned, callers))

    def equipment(
        self, learned: _Learned, callers: Sequence[Sequence[float]]
    ) -> tuple[engine.LineValues, list[engine.Turns]]:
        seats = range(self.rules.players)
        rota = [turns_against_chance(self.rules, seat, each) for each in callers for seat in seats]
        return make_values(self.lines, learned.tables.reshape(-1), *learned[1:]), rota

    def learn(self, trainer: _Trainer, games: int, rates: tuple[float, float], name: str) -> None:
        seed = random.Random(f"{self.seed} {name}").getrandbits(64)
        for first in range(0, games, CHUNK):
            if self.stop.is_set():
                return
            numbers = range(first, min(first + CHUNK, games))
            trainer.train(numbers, seed, rates[0] + (rates[1] - rates[0]) * first / games)
            with self.counting:
                self.played += len(numbers)

    def together(self, jobs: Sequence[Callable[[], T]]) -> list[T]:
        futures = [self.pool.submit(job) for job in jobs]
        try:
            while True:
                unfinished = wait(futures, 0.2).not_done
                if self.progress:
                    self.progress(self.played, round(self.games * (1 + NETWORK_SHARE)))
                if not unfinished:
                    return [future.result() for future in futures]
        except BaseException:
            self.stop.set()
            raise

    def save(self) -> None:
        state = {"steps": self.steps, "played": self.played, "best_heat": self.best_heat}
        tables, phases, networks = (np.stack(part) for part in zip(*self.learned, strict=True))
        about = {"training": self.about, **state}
        model_files.write_arrays(
            self.partial_path, about, "training", tables=tables, phases=phases, networks=networks
        )
        self.saved_at = time.monotonic()

    def resume(self) -> None:
        if not self.partial_path.exists():
            return
        data = storage.read_bytes(self.partial_path)
        saved, arrays = model_files.read_arrays(data, "training", self.partial_path)
        if saved.get("training") != self.about:
            raise InputError(
                f"{self.partial_path} is an unfinished run with other rules, games or seed:"
                " finish it, delete it, or name another --output"
            )
        with storage.fields_of(self.partial_path):
            self.steps, self.played, self.best_heat = (
                saved["steps"],
                saved["played"],
                saved["best_heat"],
            )
            self.learned = list(
                map(_Learned, arrays["tables"], arrays["phases"], arrays["networks"])
            )
