"""For squares and fill: how many grids are wanted, and writing them to a listing or to puzzles."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import click

from wordsworth import storage
from wordsworth.cli.files import check_files
from wordsworth.cli.options import option_group, output_option, was_given
from wordsworth.cli.terminal import INTERRUPTED, NOTHING_FOUND, ProgressBar, note, with_flags
from wordsworth.errors import InputError
from wordsworth.squares.finding import UNEVEN, UNPROVEN, Finding
from wordsworth.squares.listings import LISTING_STYLES, Formatter, annotated, formatter
from wordsworth.squares.merit import described
from wordsworth.squares.options import OBJECTIVES, Ranking
from wordsworth.squares.query import Query
from wordsworth.squares.request import Request
from wordsworth.squares.search import WHOLE, Progress, SearchEvents, lines_of
from wordsworth.squares.selection import Amount
from wordsworth.squares.vocabulary import Vocabulary
from wordsworth.text import counted

PUZZLE_STYLES = ("ipuz", "puz", "svg")
MOST_PUZZLE_FILES = 10_000

Write = Callable[[str], object]  # takes whole lines, each `str(grid)`


class Destination(NamedTuple):
    style: str
    path: str | None  # None for standard output
    key: str | None = None  # a file for an SVG's answers

    @property
    def is_puzzle(self) -> bool:
        return self.style in PUZZLE_STYLES

    @property
    def is_screen(self) -> bool:
        return self.path is None and sys.stdout.isatty()

    def account_of(self, found: int, wanted: int | None) -> str | None:
        """What the files hold, once so many grids have been written."""
        if not (found and self.path):
            return None
        first, *more = _numbered(self.path, wanted or 1)[:found] if self.is_puzzle else [self.path]
        grids = counted(found, "grid")
        return f"{first} to {more[-1]} hold {grids}" if more else f"{first} holds {grids}"

    def open(self, request: Request, count: int | None) -> AbstractContextManager[Write]:
        """No file is touched before the first grid, nor replaced if the block fails."""
        if self.is_puzzle:
            return self._puzzle_files(request, count or 1)
        self._warn_of_losses(request)
        if self.is_screen and self.style == "grid":
            return self._listing(_for_the_eye(request), request.query)
        return self._listing(formatter(self.style, request.lexicon, request.query), request.query)

    def _warn_of_losses(self, request: Request) -> None:
        """A listing on standard output is only a look at the letters, unless it would mislead."""
        query = request.query
        if query.puzzle and (self.path or query.puzzle.bars or query.rebus):
            from wordsworth.puzzles.files import warn_of_losses

            warn_of_losses(query.puzzle, "text")

    @contextmanager
    def _listing(self, form: Formatter, query: Query) -> Iterator[Write]:
        if self.path:
            storage.check_writable(self.path)
        with ExitStack() as stack:
            put: Write | None = None

            def write(lines: str) -> None:
                nonlocal put
                if put is None:
                    put = stack.enter_context(text_writer(self.path))
                    put(form.header)
                if query.only is not None:
                    lines = "".join(f"{query.shown(line)}\n" for line in lines.splitlines())
                put(form.render(lines))

            yield write

    @contextmanager
    def _puzzle_files(self, request: Request, count: int) -> Iterator[Write]:
        from wordsworth.puzzles.files import files_of
        from wordsworth.squares.fills import puzzle_of

        if count > 1 and self.path is None:
            raise click.UsageError(
                f"a file of --format {self.style} holds one grid: give --output FILE for several"
            )
        if count > MOST_PUZZLE_FILES:
            raise click.UsageError(f"at most {MOST_PUZZLE_FILES:,} puzzle files are written")
        if self.style == "puz" and self.is_screen:
            raise click.UsageError("--format puz is not text: give --output FILE")
        if self.style == "puz" and request.query.puzzle and request.query.puzzle.bars:
            files_of(request.query.puzzle, self.style)  # which refuses them, before the search
        names = [name for name in (self.path, self.key) if name]
        paths = list(zip(*(_numbered(name, count) for name in names), strict=True))
        check_files(*(each[0] for each in paths))
        check_files(*(each[1] for each in paths if self.key), role="--key")
        for path in chain(*paths):
            storage.check_writable(path)
        unused = iter(paths)

        def write(lines: str) -> None:
            for line in lines.splitlines():
                contents = files_of(puzzle_of(line, request), self.style, apart=bool(self.key))
                if self.path is None:
                    sys.stdout.buffer.write(contents[0])
                    continue
                for path, content in zip(next(unused), contents, strict=True):
                    if count > 1 and os.path.lexists(path):
                        raise InputError(
                            f"{path} has appeared during the search, and is left alone"
                        )
                    with storage.atomic_write(path, tidy=count <= 100) as file:
                        file.write(content)

        with ExitStack() as series:
            for name in names if count > 1 else ():
                series.enter_context(_series_of_its_own(name))
            yield write


def _numbered(name: str, count: int) -> list[str]:
    """The files that so many puzzles go to: several are numbered, as mini-1.puz."""
    path, digits = Path(name), len(str(count))
    numbered = (path.with_stem(f"{path.stem}-{n:0{digits}}") for n in range(1, count + 1))
    return [name] if count == 1 else list(map(str, numbered))


@contextmanager
def _series_of_its_own(output: str) -> Iterator[None]:
    """Nobody named the numbered files, so none is replaced, and no older one may be among them."""
    path = Path(output)
    is_numbered = re.compile(rf"{re.escape(path.stem)}-\d+{re.escape(path.suffix)}").fullmatch
    with storage.exclusive(path.with_name(f"{path.stem}-N{path.suffix}")):
        if older := sorted(each for each in path.parent.iterdir() if is_numbered(each.name)):
            which = f"{older[0]} to {older[-1]} exist" if older[1:] else f"{older[0]} exists"
            raise InputError(
                f"{which}, and `output` would number its files like that:"
                " name another `output`, or move or delete the old ones"
            )
        yield


@contextmanager
def text_writer(path: str | None) -> Iterator[Write]:
    if path:
        with storage.atomic_write(path) as file:
            yield lambda text: file.write(text.encode())
    else:
        yield lambda text: print(text, end="", flush=True)


def _for_the_eye(request: Request) -> Formatter:
    import shutil  # slow to load, and only a terminal needs it

    lexicon, query, width = request.lexicon, request.query, shutil.get_terminal_size().columns
    vocabulary = Vocabulary(lexicon, query)

    def render(line: str) -> str:
        return annotated(line, lexicon, query, width, vocabulary.misses_in(line).values())

    return Formatter(lambda lines: "".join(map(render, lines.splitlines())))


def grids_on_a_screen(request: Request, style: str) -> int:
    import shutil

    rows = request.query.pattern.shape[0]
    height = {"grid": max(rows, 3) + 1, "line": 1, "csv": len(request.query.entries)}.get(style, 8)
    return max(1, (shutil.get_terminal_size().lines - 4) // height)


def _destination(style: str | None, output: str | None, key: str | None) -> Destination:
    if output and not style:
        from wordsworth.puzzles.files import format_of  # most searches start faster without

        style = None if (ending := format_of(output)) == "text" else ending
    if key and not (style == "svg" and output and key.lower().endswith(".svg")):
        raise click.UsageError("--key goes with an --output that is .svg, and is .svg too")
    return Destination(style or "grid", output, key)


output_options = option_group(
    "destination",
    _destination,
    click.option(
        "--format",
        "style",
        type=click.Choice(LISTING_STYLES + PUZZLE_STYLES),
        help="Default: grid, unless --output ends in .ipuz, .puz or .svg.",
    ),
    output_option,
    click.option("--key", metavar="FILE", help="With .svg: put the answers here, and not below."),
)
POSITIVE = click.IntRange(min=1)
amount_options = option_group(
    "amount",
    Amount,
    click.option("--limit", type=POSITIVE, metavar="N", help="N, from the likeliest places."),
    click.option("--best", type=POSITIVE, metavar="N", help="The best N: see --objective."),
    click.option("--random", type=POSITIVE, metavar="N", help="N at random, each as likely."),
    click.option("--seed", type=int, metavar="N", help="Repeats --random, or varies --best."),
    click.option("--max-uses", type=POSITIVE, metavar="N", help="No word is in more than N."),
    click.option("--varied", is_flag=True, help="No two of them share a word."),
    click.option("--seconds", type=float, metavar="S", help="Stop then, with what was found."),
    click.option(
        "--tries", type=POSITIVE, metavar="N", help="Stop --best after this much work, repeatably."
    ),
)


def _ranking(prefer: tuple[str, ...], objective: str | None) -> Ranking:
    return Ranking([*map(Path, prefer)] or None, objective)


ranking_options = option_group(
    "ranking",
    _ranking,
    click.option(
        "--prefer",
        multiple=True,
        metavar="FILE",
        help="Theme words: the best grid has the most letters in these; repeatable.",
    ),
    click.option(
        "--objective",
        type=click.Choice(OBJECTIVES),
        help="The best grid has the highest lowest score (the default), or the highest sum.",
    ),
)


def drain(
    events: SearchEvents,
    query: Query,
    found: int = 0,
    write: Write | None = None,
    *,
    on_screen: bool = False,
) -> int:
    """Run a search to its end under a progress bar, and add its grids to those `found` before."""
    with ProgressBar("Searching") as bar, closing(events):
        for event in events:
            if isinstance(event, str):
                assert write
                if on_screen:
                    bar.hide()
                write(event)
                found += event.count("\n")
            else:
                found += 0 if write else event.found
                bar.update(event.fraction, _status_of(event, found, query))
    return found


def _status_of(progress: Progress, found: int, query: Query) -> str:
    status = counted(found, "grid")
    if progress.leaders:
        status = f"best: {described(progress.leaders[0].merit, query)}"
    return f"{progress.steps:,} tries, {status}" if progress.steps else status


def write_grids(finding: Finding, destination: Destination, *, for_a_puzzle: bool = False) -> int:
    """Write them, say what they themselves do not, and give the exit status.

    A fill `for_a_puzzle` is never expected to be proven the best.
    """
    request, selection, is_interrupted = finding.request, finding.selection, False
    with destination.open(request, selection.count) as write:
        try:
            events = finding.events()
            found = drain(events, request.query, write=write, on_screen=destination.is_screen)
        except KeyboardInterrupt:
            if selection.way != "best" or not (finding.leaders or finding.found):
                raise
            write(lines_of(finding.leaders))
            found, is_interrupted = finding.found + len(finding.leaders), True
        if request.shard != WHOLE:
            write("")  # shards' files get joined, so an empty one is a result
    tell(destination.account_of(found, selection.count))
    if found and finding.is_uneven:
        tell(UNEVEN)
    if was_given(*Ranking._fields, "tries") or not finding.is_proven:
        tell(finding.account)
    if is_interrupted:
        tell(UNPROVEN)
        return INTERRUPTED
    is_short = found != selection.count
    tell(finding.reason if is_short or not for_a_puzzle else None)
    is_a_series = (
        for_a_puzzle or selection.way == "random" or (selection.max_uses and selection.way)
    )
    has_failed = (is_a_series and is_short) or (not found and request.shard == WHOLE)
    return NOTHING_FOUND if has_failed else 0


def tell(message: str | None) -> None:
    if message:
        note(with_flags(message, click.get_current_context().command))
