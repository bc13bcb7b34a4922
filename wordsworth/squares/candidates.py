"""The words that fit one entry of a puzzle, and whether each leads to a fill."""

import heapq
import threading
import time
from typing import NamedTuple

from wordsworth._core import StopFlag
from wordsworth.errors import InputError
from wordsworth.grid import Grid
from wordsworth.kernels import fill
from wordsworth.lexicon import Lexicon
from wordsworth.parallel.threads import map_with_progress
from wordsworth.puzzles.entries import Entry
from wordsworth.puzzles.puzzle import Puzzle, entry_named
from wordsworth.squares.enumerator.parts import Matcher
from wordsworth.squares.filler.portfolio import STEPS_A_TURN
from wordsworth.squares.filler.problems import Problem, Tables
from wordsworth.squares.fills import FillOptions, request_for
from wordsworth.squares.listings import score_of
from wordsworth.squares.query import Query
from wordsworth.storage import StrPath
from wordsworth.validation import OnProgress, Unpack, real_number, reporter, whole_number

SECONDS = 5
FIRST_STEPS = 4  # for each entry: enough to mend a corner of the last fill
GROWTH = 4  # of the steps, each time that a word is tried again
HEAD_START = 10  # words: so that the first few are not tried again and again before the others


class Candidate(NamedTuple):
    """A word that fits an entry's letters.

    Attributes:
        word: The word.
        score: How familiar it is.
        fillable: Whether the puzzle has a fill with it there; None if time ran out first.
    """

    word: str
    score: int
    fillable: bool | None


def candidates(
    puzzle: Puzzle | Grid | StrPath,
    entry: str,
    lexicon: Lexicon | StrPath = "standard",
    *,
    seconds: float = SECONDS,
    top: int | None = None,
    progress: OnProgress | None = None,
    **options: Unpack[FillOptions],
) -> list[Candidate]:
    """The words that fit an entry, most familiar first, and whether `fill` could go on from each.

    Args:
        puzzle: A Puzzle or the path of its file; or a Grid or its text.
        entry: Such as "17a" or "3d".
        lexicon: The words: a Lexicon, a bundled list's name or a file's path.
        seconds: The longest to spend on settling them. The most familiar are settled first.
        top: Only so many.
        progress: Called with the words settled and the words in all.
        **options: As for `fill`: clear, only, max_shared, include, exclude, exclude_file,
            min_score, clean and threads; but not blocks.

    Example:
        >>> candidates("qu./.../...", "1a")
        [Candidate(word='qua', score=..., fillable=False)]
    """
    deadline = time.monotonic() + real_number("seconds", seconds, 1e-3, 1e9)
    top, report = None if top is None else whole_number("top", top, 1), reporter(progress)
    request = request_for(puzzle, lexicon, options)
    if (query := request.query).blocks is not None:
        raise InputError("`blocks` would change the entries: place them with `fill` first")
    tables, wanted = Tables(request.lexicon, query), _entry_in(query, entry)
    if wanted in query.typed:
        fitting = [query.typed[wanted]]
    else:
        cells, matcher = query.cells_of(wanted, query.pattern), Matcher(tables.vocabulary)
        fitting = [*matcher.matching(cells, frozenset(), palindrome=False).words]
    scores = {word: score_of(word, request.lexicon) for word in fitting}
    words = sorted(fitting, key=scores.__getitem__, reverse=True)[:top]
    probing = _Probing(Problem(query, tables), tables, wanted, words, deadline)
    threads = range(min(request.threads, len(words)))
    map_with_progress(probing.work, threads, request.threads, lambda _: probing.tell(report))
    return [Candidate(word, scores[word], probing.fillable.get(word)) for word in words]


def _entry_in(query: Query, name: str) -> Entry:
    assert query.puzzle
    named = entry_named(query.puzzle, name, "entry")
    for entry in query.entries:
        if (entry.direction, entry.cells[0]) == (named.direction, named.cells[0]):
            return entry
    raise InputError(f"{named.name} has no empty cell in `only`")


class _Probing:
    """Each word gets a short search, in order. A hard one comes back later, for a longer search."""

    def __init__(
        self, problem: Problem, tables: Tables, entry: Entry, words: list[str], deadline: float
    ) -> None:
        self._problem, self._vocabulary = problem, tables.vocabulary
        self._index = problem.entries.index(entry) if entry in problem.entries else None
        self._count, self._deadline, self._lock = len(words), deadline, threading.Lock()
        steps = FIRST_STEPS * (len(problem.entries) + 1)
        self._queue = [(place, word, steps) for place, word in enumerate(words, HEAD_START)]
        self.fillable: dict[str, bool] = {}
        if not problem.is_possible:
            self._queue, self.fillable = [], dict.fromkeys(words, False)

    def tell(self, report: OnProgress) -> None:
        report(len(self.fillable), self._count)

    def work(self, seed: int, stop: StopFlag) -> None:
        if not self._queue:
            return
        with self._lock:  # the first builds what all share
            filler = self._problem.filler(seed)
        while not stop.is_set() and time.monotonic() < self._deadline:
            with self._lock:
                if not self._queue:
                    return
                place, word, steps = heapq.heappop(self._queue)
            if (verdict := self._settle(filler, word, steps, stop)) is not None:
                self.fillable[word] = verdict
                continue
            with self._lock:
                heapq.heappush(self._queue, (GROWTH * place, word, GROWTH * steps))

    def _settle(self, filler: fill.Filler, word: str, steps: int, stop: StopFlag) -> bool | None:
        if self._index is not None:  # or else it was typed, and any fill will do
            filler.suppose(self._index, self._vocabulary.rank(word) or 0)
        last_step = filler.steps + steps
        while filler.steps < last_step and not stop.is_set() and time.monotonic() < self._deadline:
            if (verdict := filler.probe(min(STEPS_A_TURN, last_step - filler.steps))) is not None:
                return verdict
        return None
