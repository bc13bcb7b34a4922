"""Training a model, and putting it where strategies find it."""

from pathlib import Path
from typing import NamedTuple

from wordsworth import storage
from wordsworth.engine.graph import line_graph
from wordsworth.engine.training_run import TrainingRun
from wordsworth.engine.training_state import (
    state_file,
)
from wordsworth.engine.valuation import installed_model
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules, as_rules
from wordsworth.lexicon.lexicon import files_of_list
from wordsworth.parallel.pool import worker_count
from wordsworth.validation import OnProgress, file_path, reporter, whole_number

GAMES = 40_000_000
GAMES_WITHOUT_GRAPH = 100_000  # there are no tables to learn then, and games are slow


class Trained(NamedTuple):
    """What `train` made. The scores are from other games than those that it trained on.

    Attributes:
        path: The model's file.
        against_uniform: The mean score of `greedy` with it, against uniform letters.
        against_english: The same against English letters.
    """

    path: Path
    against_uniform: float
    against_english: float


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
            fifth as many again, and so does the league, where there is one.
        seed: Chooses the games. The result does not depend on `threads`.
        output: The model's file. By default it goes where strategies find it for these rules.
        threads: How many to train on; by default one for each core.
        progress: Called with the games played and the games in all.

    Example:
        >>> train(Rules(size=3), games=1000, output="tiny.npz").path.name
        'tiny.npz'
    """
    rules, seed = as_rules(rules), whole_number("seed", seed, 0, 2**63)
    if games is None:
        games = GAMES if line_graph(lines_of(rules)) else GAMES_WITHOUT_GRAPH
    games, threads = whole_number("games", games, 1, 10**12), worker_count("threads", threads)
    report = reporter(progress)
    if output:
        path = Path(file_path("output", output))
    else:
        path = installed_model(rules)
        path.parent.mkdir(parents=True, exist_ok=True)
    storage.refuse_overlap(
        outputs={"`output`": [path]}, inputs={"the word list": files_of_list(rules.lexicon)}
    )
    with storage.exclusive(path), storage.exclusive(state_file(path)):
        storage.check_writable(path)
        return Trained(path, *TrainingRun(rules, games, seed, path, threads, report).run())
