"""Filling a constructor's puzzle: the search for grids, with a constructor's rules and defaults."""

import dataclasses
import math
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import TypedDict

from wordsworth.errors import InputError, NoFillError
from wordsworth.grid import BLOCK, EMPTY, MAX_SIDE, Cell, Grid, unchecked_grid
from wordsworth.lexicon.house import Preferred
from wordsworth.lexicon.lexicon import Lexicon, amend, amendments_of, as_lexicon, unamended
from wordsworth.parallel.pool import Executor
from wordsworth.puzzles.entries import DIAGONAL
from wordsworth.puzzles.puzzle import (
    Puzzle,
    as_cell_text,
    cells_named,
    each_cell,
    has_a_clue,
    plain_puzzle,
    rewritten,
)
from wordsworth.squares.finding import Finding
from wordsworth.squares.options import Filling, QueryOptions, Ranking, given_pattern
from wordsworth.squares.request import Request
from wordsworth.squares.selection import Amount, Selection
from wordsworth.squares.vocabulary import Vocabulary
from wordsworth.storage import StrPath
from wordsworth.text import listed
from wordsworth.validation import Unpack, check_keywords, items_of, whole_number

MAX_SHARED = 4
# With no `seconds`: for each fill, to make it better; and in all, before giving up.
SECONDS_TO_IMPROVE, SECONDS_TO_FIND = 3, 60


class FillOptions(TypedDict, total=False):
    """The keywords that say what to fill and with what, for `fill`, `fills` and `candidates`.

    A *place* is an entry such as "17a" or "3d", a cell such as "C4", or corners such as "A1:E5".

    Attributes:
        clear: A place, or several, to empty first.
        only: A place, or several: fill just those cells, such that each entry that crosses out of
            them still has a word that fits.
        max_shared: No two answers share a run of more than so many letters; 4 by default.
        include: A word or phrase, or several, that must each be an answer. They need not be in
            the list.
        exclude: A word, or several, to leave out. In `*s`, `*` is any letters; `?` is any one.
        exclude_file: A file of words or a puzzle whose words to leave out, or several.
        min_score: Use only words that score this much; 50 and up is everyday.
        blocks: Place up to this many more blocks, with half-turn symmetry.
        clean: False allows English slurs, obscenities and sexual terms.
        threads: The most to search on; by default one for each core.
    """

    clear: str | Iterable[str]
    only: str | Iterable[str]
    max_shared: int
    include: str | Iterable[str]
    exclude: str | Iterable[str]
    exclude_file: StrPath | Iterable[StrPath] | None
    min_score: int | None
    blocks: int | None
    clean: bool | None
    threads: int | None


def fill(
    puzzle: Puzzle | Grid | StrPath,
    lexicon: Lexicon | StrPath = "standard",
    *,
    prefer: Preferred | None = None,
    objective: str | None = None,
    seconds: float | None = None,
    tries: int | None = None,
    seed: int | None = None,
    executor: Executor | str | None = None,
    **options: Unpack[FillOptions],
) -> Puzzle:
    """The same puzzle, with the best fill that is found in a few seconds.

    No answer comes twice unless it was typed twice, none is another with an ending, and no two
    share a long run of letters. A clue stays while its answer does, and a warning names any other.

    Args:
        puzzle: A Puzzle or the path of its file; or a Grid or its text.
        lexicon: The words: a Lexicon, a bundled list's name or a file's path.
        prefer: Words to fit as many letters of as can be, before anything else counts: a file's
            path, or a list of words and Paths. They join the list.
        objective: What counts next: "lowest", the lowest score and then the sum, which is the
            default; or "sum" alone.
        seconds: Stop after this long. By default it improves a fill for 3 s, and looks for a
            first one for a minute.
        tries: Improve the first fill for this much work instead, which repeats exactly.
        seed: Another sends the search down other paths.
        executor: Where to improve it instead of on threads: a concurrent.futures executor, a Dask
            client or a Dask scheduler's address.
        **options: What to fill and with what: clear, only, max_shared, include, exclude,
            exclude_file, min_score, blocks, clean and threads. `FillOptions` explains each.

    Raises:
        NoFillError: With the reason, if there is no fill or none was found in time.

    Example:
        >>> fill("cat/.../...").grid.is_full
        True
    """
    [filled] = fills(
        puzzle,
        lexicon,
        prefer=prefer,
        objective=objective,
        seconds=seconds,
        tries=tries,
        seed=seed,
        executor=executor,
        **options,
    )
    return filled


def fills(
    puzzle: Puzzle | Grid | StrPath,
    lexicon: Lexicon | StrPath = "standard",
    *,
    best: int | None = None,
    random: int | None = None,
    limit: int | None = None,
    prefer: Preferred | None = None,
    objective: str | None = None,
    seed: int | None = None,
    max_uses: int | None = None,
    varied: bool = False,
    seconds: float | None = None,
    tries: int | None = None,
    executor: Executor | str | None = None,
    **options: Unpack[FillOptions],
) -> Iterator[Puzzle]:
    """A series of fills, by the rules of `fill`. No two have the same set of answers.

    Args:
        puzzle: A Puzzle or the path of its file; or a Grid or its text.
        lexicon: The words: a Lexicon, a bundled list's name or a file's path.
        best: So many, the best that are found. With none of this and the next two, it is 1.
        random: So many at random, of everyday words for as long as those last.
        limit: The first so many that are found.
        prefer: With `best`, words to fit as many letters of as can be, as for `fill`.
        objective: With `best`, "lowest" or "sum", as for `fill`.
        seed: Makes `random` repeatable. Another seed sends `best` down other paths.
        max_uses: No word is in more than so many of them, unless it was typed or included.
        varied: The same as a `max_uses` of 1.
        seconds: Stop after this long. By default it takes as long as `fill` may for each.
        tries: With `best`, the work to spend on improving each, as for `fill`.
        executor: Where to improve them, as for `fill`.
        **options: What to fill and with what: clear, only, max_shared, include, exclude,
            exclude_file, min_score, blocks, clean and threads. `FillOptions` explains each.

    Raises:
        NoFillError: After the last, with the reason, if the series runs short.

    Example:
        >>> len(list(fills("#..../...../...../...../....#", random=7, max_uses=1)))
        7
    """
    amount = Amount(
        best=best,
        random=random,
        limit=limit,
        seed=seed,
        max_uses=max_uses,
        varied=varied,
        seconds=seconds,
        tries=tries,
    )
    ranking = Ranking(prefer, objective)
    request = request_for(puzzle, lexicon, options, ranking, executor)
    return _puzzles_of(Finding(request, selection_for(amount, ranking)))


def _puzzles_of(finding: Finding) -> Iterator[Puzzle]:
    with closing(finding.events()) as events:
        for event in events:
            for line in event.splitlines() if isinstance(event, str) else ():
                yield puzzle_of(line, finding.request)
    if finding.found != finding.selection.count:
        raise NoFillError(finding.reason)


def selection_for(amount: Amount, ranking: Ranking) -> Selection:
    counts = [amount["best"], amount["random"], amount["limit"]]
    if counts == [None] * 3:
        amount = amount | {"best": 1}
    selection = Selection(**amount, clean=False, ranking=ranking)  # its list is clean already
    if selection.seconds == math.inf:
        if not selection.tries:
            selection.improving_seconds = SECONDS_TO_IMPROVE * (selection.count or 0)
        selection.seconds = SECONDS_TO_FIND * (selection.count or 1)
    return selection


def request_for(
    given: Puzzle | Grid | StrPath,
    words: Lexicon | StrPath,
    options: FillOptions,
    ranking: Ranking | None = None,
    executor: Executor | str | None = None,
) -> Request:
    check_keywords(options, FillOptions)
    clean = options.get("clean")
    lexicon = as_lexicon(words, clean=True if clean is None else clean)
    puzzle = given_pattern(given, lexicon, "puzzle")
    if not isinstance(puzzle, Puzzle):
        puzzle = dataclasses.replace(
            plain_puzzle(puzzle.grid, lexicon.spell), classes=puzzle.classes
        )
    cleared = _cells_in(puzzle, options.get("clear"), "clear") or frozenset()
    only = _cells_in(puzzle, options.get("only"), "only")
    if only is not None and not only & {*puzzle.grid.empty_cells, *cleared}:
        raise InputError("`only` has no empty cell: empty some with `clear`")
    max_shared = whole_number("max_shared", options.get("max_shared", MAX_SHARED), 1, MAX_SIDE)
    query = QueryOptions(
        pattern=puzzle,
        distinct=True,
        include=options.get("include", ()),
        exclude=options.get("exclude", ()),
        exclude_file=options.get("exclude_file"),
        min_score=options.get("min_score"),
        blocks=options.get("blocks"),
    )
    return Request(
        _with_broken_answers(lexicon, puzzle, cleared),
        query,
        threads=options.get("threads"),
        executor=executor,
        shard=None,
        filling=Filling(cleared, only, max_shared),
        ranking=ranking,
    )


def _cells_in(
    puzzle: Puzzle, given: str | Iterable[str] | None, keyword: str
) -> frozenset[Cell] | None:
    places = [given] if isinstance(given, str) else items_of(keyword, given or (), "places")
    return cells_named(puzzle, places, keyword) if places else None


def _with_broken_answers(lexicon: Lexicon, puzzle: Puzzle, cleared: frozenset[Cell]) -> Lexicon:
    """A theme answer that only runs into what is cleared may be in no list, yet it should stay."""
    broken = (
        entry for entry in puzzle.entries if 0 < len(cleared & {*entry.cells}) < len(entry.cells)
    )
    answers = {lexicon.spell(entry.answer) for entry in broken}
    strangers = {word for word in answers if word not in lexicon and {*word} <= {*lexicon.alphabet}}
    house = amendments_of(lexicon)
    return amend(unamended(lexicon), house._replace(allow=house.allow | strangers))


def puzzle_of(line: str, request: Request) -> Puzzle:
    """The request's puzzle with a grid's letters in it."""
    puzzle = _with_letters(line, request)
    if not request.query.misses:
        return puzzle
    misses = Vocabulary(request.lexicon, request.query).misses_in(line, with_mirrored=True)
    marks = {(e.cells[0], e.direction): "(no word)" for e in misses if e.direction != DIAGONAL}
    notes = [puzzle.notes, *(f"No word: {word}" for word in dict.fromkeys(misses.values()))]
    return dataclasses.replace(
        puzzle, clues={**puzzle.clues, **marks}, notes="\n".join(notes).strip()
    )


def _with_letters(line: str, request: Request) -> Puzzle:
    query, spell = request.query, request.lexicon.spell
    grid = unchecked_grid(query.shown(line), query.pattern.shape[1])
    if query.puzzle is None:
        return plain_puzzle(grid, spell)
    texts = {
        cell: grid[cell] if grid[cell] in (EMPTY, BLOCK) else as_cell_text(grid[cell], spell)
        for cell, old in each_cell(query.puzzle)
        if query.pattern[cell] == EMPTY and spell(old) != grid[cell]
    }
    filled = rewritten(query.puzzle, texts)
    kept = {entry.cells for entry in filled.entries if has_a_clue(entry)}
    if gone := [e.name for e in query.puzzle.entries if has_a_clue(e) and e.cells not in kept]:
        warnings.warn(f"the answer has changed, so the clue is gone: {listed(gone)}", stacklevel=4)
    return filled
