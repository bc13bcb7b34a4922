"""Where the grids of wordsworth squares go: to a listing, or each to a puzzle file."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

import click

from wordsworth import storage
from wordsworth.cli.files import check_files
from wordsworth.cli.options import option_group, output_option
from wordsworth.errors import InputError
from wordsworth.grid import Grid
from wordsworth.squares.listings import LISTING_STYLES, Formatter, annotated, formatter
from wordsworth.squares.request import Request
from wordsworth.text import counted

PUZZLE_STYLES = ("ipuz", "puz", "svg")
MOST_PUZZLE_FILES = 10_000

Write = Callable[[str], object]  # takes whole lines, each `str(grid)`


class Destination(NamedTuple):
    style: str
    path: str | None  # None for standard output

    @property
    def is_puzzle(self) -> bool:
        return self.style in PUZZLE_STYLES

    @property
    def is_screen(self) -> bool:
        return self.path is None and sys.stdout.isatty()

    def paths_for(self, count: int) -> list[str]:
        """The files that so many puzzles go to: several are numbered, as mini-1.puz."""
        if self.path is None or count == 1:
            return [self.path] if self.path else []
        path, digits = Path(self.path), len(str(count))
        return [str(path.with_stem(f"{path.stem}-{n:0{digits}}")) for n in range(1, count + 1)]

    def account_of(self, found: int, wanted: int | None) -> str | None:
        """What the files hold, once so many grids have been written."""
        if not (found and self.path):
            return None
        first, *more = self.paths_for(wanted or 1)[:found] if self.is_puzzle else [self.path]
        grids = counted(found, "grid")
        return f"{first} to {more[-1]} hold {grids}" if more else f"{first} holds {grids}"

    def open(self, request: Request, count: int | None) -> AbstractContextManager[Write]:
        """No file is touched before the first grid, nor replaced if the block fails."""
        if self.is_puzzle:
            return self._puzzle_files(count or 1)
        if self.is_screen and self.style == "grid":
            return self._listing(_for_the_eye(request))
        return self._listing(formatter(self.style, request.lexicon, request.query))

    @contextmanager
    def _listing(self, form: Formatter) -> Iterator[Write]:
        if self.path:
            storage.check_writable(self.path)
        with ExitStack() as stack:
            put: Write | None = None

            def write(lines: str) -> None:
                nonlocal put
                if put is None:
                    put = stack.enter_context(text_writer(self.path))
                    put(form.header)
                put(form.render(lines))

            yield write

    @contextmanager
    def _puzzle_files(self, count: int) -> Iterator[Write]:
        from wordsworth.squares.puzzle_files import puzzle_file

        if count > 1 and self.path is None:
            raise click.UsageError(
                f"a file of --format {self.style} holds one grid: give --output FILE for several"
            )
        if count > MOST_PUZZLE_FILES:
            raise click.UsageError(f"at most {MOST_PUZZLE_FILES:,} puzzle files are written")
        if self.style == "puz" and self.is_screen:
            raise click.UsageError("--format puz is not text: give --output FILE")
        paths = self.paths_for(count)
        check_files(*paths)
        for path in paths:
            storage.check_writable(path)
        unused = iter(paths)

        def write(lines: str) -> None:
            for line in lines.splitlines():
                content = puzzle_file(Grid.parse(line), self.style)
                if self.path is None:
                    sys.stdout.buffer.write(content)
                    continue
                path = next(unused)
                if count > 1 and os.path.lexists(path):
                    raise InputError(f"{path} has appeared during the search, and is left alone")
                with storage.atomic_write(path, tidy=count <= 100) as file:
                    file.write(content)

        with _series_of_its_own(self.path) if self.path and count > 1 else nullcontext():
            yield write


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

    width = shutil.get_terminal_size().columns

    def render(lines: str) -> str:
        grids = lines.splitlines()
        return "".join(annotated(line, request.lexicon, request.query, width) for line in grids)

    return Formatter(render)


def grids_on_a_screen(request: Request, style: str) -> int:
    import shutil

    rows = request.query.pattern.shape[0]
    height = {"grid": max(rows, 3) + 1, "line": 1, "csv": len(request.query.entries)}.get(style, 8)
    return max(1, (shutil.get_terminal_size().lines - 4) // height)


def _destination(style: str | None, output: str | None) -> Destination:
    ending = Path(output or "").suffix[1:].lower()
    return Destination(style or (ending if ending in PUZZLE_STYLES else "grid"), output)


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
)
