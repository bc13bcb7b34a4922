"""`train`: a full training, its test, and whether its model takes the place of the one in use."""

import shutil
from pathlib import Path
from typing import NamedTuple

from wordsworth import storage
from wordsworth.engine.evaluator import line_graph
from wordsworth.engine.model import Model, model_in
from wordsworth.engine.opponents import ENGLISH, UNIFORM, OpponentType, turns_against
from wordsworth.engine.store import best_model, find_model, is_usual_game, own_model_path
from wordsworth.engine.training.schedules import FullSchedule
from wordsworth.engine.training.trainer import Trainer, state_file
from wordsworth.errors import InputError
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules, as_rules
from wordsworth.intervals import Interval, mean_interval
from wordsworth.kernels.engine import NetworkTrainer
from wordsworth.lexicon.lexicon import files_of_list
from wordsworth.parallel.pool import worker_count
from wordsworth.storage.paths import fresh_name
from wordsworth.validation import OnProgress, file_path, reporter, whole_number

GAMES = 40_000_000
GAMES_WITHOUT_GRAPH = 100_000  # there are no tables to learn then, and games are slow
FEWEST_TEST_GAMES, MOST_TEST_GAMES = 300, 20_000  # between these, a tenth of the training's
FEWEST_COMPARED, FEWEST_COMPARED_WITHOUT_GRAPH = 5000, 1000  # games against each of the two types


class Trained(NamedTuple):
    """What `train` made. The scores are from other games than those that it trained on.

    Attributes:
        path: The model's file.
        against_uniform: The mean score of `greedy` with it, against uniform letters.
        against_english: The same against English letters.
        margins: How far the 95% interval of each of those two reaches on either side.
        gain: Its points a game over the model that was in use; None if it was not compared.
        in_use: Whether strategies now find it by themselves.
        replaced: Where the model of yours that it replaced is kept, if there was one.
    """

    path: Path
    against_uniform: float
    against_english: float
    margins: tuple[float, float]
    gain: Interval | None
    in_use: bool
    replaced: Path | None


def train(
    rules: Rules | None = None,
    *,
    games: int | None = None,
    seed: int = 0,
    output: storage.StrPath | None = None,
    threads: int | None = None,
    progress: OnProgress | None = None,
) -> Trained:
    """Train a model for `greedy`, `expert` and `rival`, and save it.

    An interrupted run leaves a file beside the model's, ending in .partial, and the same call
    goes on from there.

    Args:
        rules: By default the usual ones.
        games: How many to play: by default 40 million, or 100,000 for 6×6. The networks get a
            tenth as many again, and the league, where there is one, about a third.
        seed: Chooses the games. The result does not depend on `threads`.
        output: The model's file. By default it goes where strategies find it for these rules,
            unless it is weaker than the model that they use; and no earlier model is lost.
        threads: How many to train on; by default one for each core.
        progress: Called with the games played and the games in all.

    Example:
        >>> train(Rules(size=3), games=1000, output="tiny.npz").path.name
        'tiny.npz'
    """
    rules, seed = as_rules(rules), whole_number("seed", seed, 0, 2**63)
    lines, report = lines_of(rules), reporter(progress)
    if games is None:
        games = GAMES if line_graph(lines) else GAMES_WITHOUT_GRAPH
    games, threads = whole_number("games", games, 1, 10**12), worker_count("threads", threads)
    path = Path(file_path("output", output)) if output else own_model_path(lines, rules)
    if not output:
        path.parent.mkdir(parents=True, exist_ok=True)
    storage.refuse_overlap(
        outputs={"`output`": [path]}, inputs={"the word list": files_of_list(rules.lexicon)}
    )
    with storage.exclusive(path), storage.exclusive(state_path := state_file(path)):
        storage.check_writable(path)
        trainer = Trainer(FullSchedule(rules, games, seed), threads, report)
        trainer.resume(state_path)
        for _ in trainer.run():
            trainer.save(state_path)
        trainer.save(state_path)  # the test takes a while too
        data = trainer.model_file()
        test = _Test(rules, model_in(data, str(path), lines.rules), games, seed + 2)
        uniform, english = test.score(UNIFORM), test.score(ENGLISH)
        gain, in_use, replaced = None, False, None
        if not output:
            replaced = _set_aside_if_damaged(path, rules)
            gain = test.gain_over(best_model(rules, threads, lambda *_: None).model)
            in_use = not is_usual_game(lines, rules) and gain.high >= 0
            if not in_use:
                path = _dated(path)
            elif path.exists():
                replaced = Path(shutil.copy2(path, _dated(path)))
        with storage.atomic_write(path) as file:
            file.write(data)
        state_path.unlink(missing_ok=True)
    margins = uniform.high - uniform.value, english.high - english.value
    return Trained(path, uniform.value, english.value, margins, gain, in_use, replaced)


def _dated(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-{fresh_name()}")


def _set_aside_if_damaged(path: Path, rules: Rules) -> Path | None:
    try:
        if path.exists():
            find_model(rules, path)
    except InputError:
        return path.rename(_dated(path))
    return None


class _Test:
    """Games of `greedy` with a new model, against chance."""

    def __init__(self, rules: Rules, model: Model, trained_on: int, seed: int) -> None:
        self._rules, self._model, self._seed = rules, model, seed
        self._games = max(FEWEST_TEST_GAMES, min(trained_on // 10 + 1, MOST_TEST_GAMES))

    def score(self, opponent: OpponentType) -> Interval:
        return _mean(self._scores(self._model, opponent, self._games))

    def gain_over(self, other: Model) -> Interval:
        has_graph = line_graph(lines_of(self._rules))
        games = max(self._games, FEWEST_COMPARED) if has_graph else FEWEST_COMPARED_WITHOUT_GRAPH
        ours, theirs = (
            self._scores(model, UNIFORM, games) + self._scores(model, ENGLISH, games)
            for model in (self._model, other)
        )
        return _mean([our - their for our, their in zip(ours, theirs, strict=True)])

    def _scores(self, model: Model, opponent: OpponentType, games: int) -> list[float]:
        seats = [turns_against(self._rules, seat, opponent) for seat in range(self._rules.players)]
        with model[opponent].borrow() as values:
            player = NetworkTrainer(values, seats)
            return [player.train(range(game, game + 1), self._seed, 0) for game in range(games)]


def _mean(scores: list[float]) -> Interval:
    interval = mean_interval(scores)
    assert interval
    return interval
