"""The words that fit one entry of a puzzle, and whether each leads to a fill."""

import heapq
import sys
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
        fitting = [*matcher.matching(wanted, cells, frozenset(), palindrome=False).words]
    scores = {word: score_of(word, request.lexicon) for word in fitting}
    words = sorted(fitting, key=scores.__getitem__, reverse=True)[:top]
    problem = Problem(query, tables)
    if wanted in query.typed or not (problem.is_possible and words):
        verdict = problem.is_possible and bool(words) and _has_a_fill(problem, deadline)
        return [Candidate(word, scores[word], verdict) for word in words]
    ranks = {word: tables.vocabulary.rank(word) or 0 for word in words}
    others = set(range(tables.vocabulary.count(len(wanted.cells)))) - set(ranks.values())
    probing = _Probing(problem, problem.entries.index(wanted), [*ranks.values()], others, deadline)
    threads, settled = range(min(request.threads, len(words))), probing.fillable
    map_with_progress(
        probing.work, threads, len(threads), lambda _: report(len(settled), len(words))
    )
    return [Candidate(word, scores[word], settled.get(ranks[word])) for word in words]


def _entry_in(query: Query, name: str) -> Entry:
    assert query.puzzle
    named = entry_named(query.puzzle, name, "entry")
    for entry in query.entries:
        if (entry.direction, entry.cells[0]) == (named.direction, named.cells[0]):
            return entry
    raise InputError(f"{named.name} has no empty cell in `only`")


def _has_a_fill(problem: Problem, deadline: float) -> bool | None:
    return _probe(problem.filler(seed=0), sys.maxsize, deadline, StopFlag())


def _probe(filler: fill.Filler, steps: int, deadline: float, stop: StopFlag) -> bool | None:
    last_step = filler.steps + steps
    while filler.steps < last_step and not stop.is_set() and time.monotonic() < deadline:
        if (verdict := filler.probe(min(STEPS_A_TURN, last_step - filler.steps))) is not None:
            return verdict
    return None


class _Probing:
    """Two searches share the steps. Words are known here by their places in the entry's table.

    One tries each word in order, briefly, and comes back to a hard one later, for longer. The other
    takes whichever word that is left comes easiest, which settles far more in a tight grid.
    """

    def __init__(
        self, problem: Problem, entry: int, words: list[int], others: set[int], deadline: float
    ) -> None:
        self._problem, self._entry, self._deadline = problem, entry, deadline
        self._words, self._lock = words, threading.Lock()
        self._unwanted = [*others]  # and then each word as it is settled
        self._first_steps = steps = FIRST_STEPS * (len(problem.entries) + 1)
        self._queue = [(place, word, steps) for place, word in enumerate(words, HEAD_START)]
        self.fillable: dict[int, bool] = {}

    def work(self, seed: int, stop: StopFlag) -> None:
        with self._lock:  # the first builds what all share
            filler = self._problem.filler(seed)
        struck, lead, steps_for_any = 0, 0, self._first_steps
        while not stop.is_set() and time.monotonic() < self._deadline and not self._is_done():
            fresh = self._unwanted[struck:]
            filler.strike(self._entry, fresh)
            struck, before = struck + len(fresh), filler.steps
            if lead > 0:
                self._try_the_next(filler, stop)
                lead -= filler.steps - before + 1
            else:
                has_settled = self._try_any(filler, steps_for_any, stop)
                steps_for_any = (
                    max(steps_for_any // 2, self._first_steps) if has_settled else 2 * steps_for_any
                )
                lead += filler.steps - before + 1

    def _is_done(self) -> bool:
        return len(self.fillable) == len(self._words)

    def _try_the_next(self, filler: fill.Filler, stop: StopFlag) -> None:
        with self._lock:
            while self._queue and self._queue[0][1] in self.fillable:
                heapq.heappop(self._queue)
            if not self._queue:  # other threads have the last ones
                return
            place, word, steps = heapq.heappop(self._queue)
        filler.suppose(self._entry, word)
        if (verdict := _probe(filler, steps, self._deadline, stop)) is not None:
            self._settle(word, fillable=verdict)
        else:
            with self._lock:
                heapq.heappush(self._queue, (GROWTH * place, word, GROWTH * steps))

    def _try_any(self, filler: fill.Filler, steps: int, stop: StopFlag) -> bool:
        filler.suppose(self._entry, None)
        verdict = _probe(filler, steps, self._deadline, stop)
        if verdict:
            self._settle(filler.last_word(self._entry) or 0, fillable=True)
        elif verdict is False:
            for word in self._words:
                self._settle(word, fillable=False)
        return verdict is not None

    def _settle(self, word: int, *, fillable: bool) -> None:
        with self._lock:
            if word not in self.fillable:
                self.fillable[word] = fillable
                self._unwanted.append(word)
