"""wordsworth squares"""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import click

from wordsworth import storage
from wordsworth.cli.options import refuse_together
from wordsworth.cli.squares_options import (
    Amount,
    Running,
    amount_options,
    query_options,
    running_options,
)
from wordsworth.cli.terminal import NOTHING_FOUND, ProgressBar, duration, note, with_flags
from wordsworth.cli.word_options import word_options
from wordsworth.lexicon import Lexicon
from wordsworth.squares.formats import FORMATS, formatter
from wordsworth.squares.query import QueryOptions
from wordsworth.squares.request import Request, Selection
from wordsworth.squares.search import WHOLE, SearchEvents, first_grids
from wordsworth.text import counted

Write = Callable[[str], object]


@click.command("squares")
@query_options
@word_options
@amount_options
@click.option(
    "--format", "style", type=click.Choice(FORMATS), default="grid", help="Default: grid."
)
@click.option("--output", metavar="FILE", help="Write here instead of to standard output.")
@running_options
def command(
    query: QueryOptions,
    lexicon: Lexicon,
    amount: Amount,
    style: str,
    output: str | None,
    running: Running,
) -> int:
    """Find grids whose rows and columns are all words."""
    _refuse_contradictions(amount, running.checkpoint, output)
    output = None if output == "-" else output
    request = Request(
        lexicon, query, threads=running.threads, executor=running.executor, shard=running.shard
    )
    if amount.estimate:
        _estimate(request, amount.seed)
        return 0
    selection = _selection(amount, style, running.checkpoint)
    if amount.count:
        _count(request, running.checkpoint, output)
        return 0

    if running.checkpoint:
        with request.checkpoint(running.checkpoint, output, style) as checkpoint:
            _drain(request.resume(checkpoint), checkpoint.count)
        found = checkpoint.count
    else:
        found = _list(request, selection, style, output)
    if found and output:
        note(f"{output} holds {counted(found, 'grid')}")
    if found or request.shard != WHOLE:
        return 0
    reason = _why_none(request) or "the whole search found none; try a larger word list"
    note(f"no grid exists: {reason}")
    return NOTHING_FOUND


def _refuse_contradictions(amount: Amount, checkpoint: str | None, output: str | None) -> None:
    """Among the flags that choose what the command does. The library checks all the others."""
    only_some = {"--limit, --best or --random": amount.limit or amount.best or amount.random}
    refuse_together({"--count": amount.count, **only_some})
    refuse_together({"--estimate": amount.estimate, "--checkpoint": checkpoint, **only_some})
    refuse_together({"--estimate": amount.estimate, "--output": output})
    if checkpoint and not amount.count and output in (None, "-"):
        raise click.UsageError("--checkpoint needs --count or --output FILE")


def _selection(amount: Amount, style: str, checkpoint: str | None) -> Selection:
    selection = Selection(
        limit=amount.limit, best=amount.best, random=amount.random, seed=amount.seed
    )
    if style != "ipuz":
        return selection
    if selection.count not in (None, 1) or checkpoint or amount.count:
        raise click.UsageError("an ipuz file holds one grid: use --limit 1, --best 1 or --random 1")
    return selection if selection.count else Selection(limit=1)


def _why_none(request: Request) -> str | None:
    from wordsworth.squares.diagnosis import why_nothing_fits  # most searches start faster without

    reason = why_nothing_fits(request.lexicon, request.query)
    return with_flags(reason, command) if reason else None


@contextmanager
def _writer(output: str | None) -> Iterator[Write]:
    if output:
        with storage.atomic_write(output) as file:
            yield lambda text: file.write(text.encode())
    else:
        yield lambda text: print(text, end="", flush=True)


def _drain(
    events: SearchEvents, found: int = 0, write: Write | None = None, *, on_screen: bool = False
) -> int:
    """Run a search to its end under a progress bar, and count its grids."""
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
                bar.update(event.fraction, counted(found, "grid"))
    return found


def _count(request: Request, checkpoint_path: str | None, output: str | None) -> None:
    with _writer(output) as write:
        if checkpoint_path:
            with request.checkpoint(checkpoint_path) as checkpoint:
                count = _drain(request.resume(checkpoint), checkpoint.count)
        else:
            count = _drain(request.count())
        write(f"{count}\n")
    if count == 0 and request.shard == WHOLE and (reason := _why_none(request)):
        note(reason)


def _list(request: Request, selection: Selection, style: str, output: str | None) -> int:
    events, render = request.find(selection), formatter(style, request.lexicon, request.query)
    on_screen = not output and sys.stdout.isatty()
    screenful = None
    if on_screen and selection.count is None:
        screenful = _grids_on_a_screen(request, style)
        events = first_grids(events, screenful)
    try:
        with _writer(output) as write:
            found = _drain(events, write=lambda text: write(render(text)), on_screen=on_screen)
            if not found and request.shard == WHOLE:
                raise _NothingToWriteError
    except _NothingToWriteError:
        return 0
    if found == screenful:
        note("That is one screenful. For the rest: --output FILE, | less, --limit N or --count.")
    if selection.way in ("best", "random") and found != selection.count:
        note(f"only {counted(found, 'grid')} in all")
    return found


class _NothingToWriteError(Exception):
    """Abandons --output, so that a failed search does not replace an earlier file."""


def _grids_on_a_screen(request: Request, style: str) -> int:
    import shutil  # slow to load, and rarely needed

    height = {"grid": request.query.pattern.shape[0] + 1, "line": 1}.get(style, 8)
    return max(1, (shutil.get_terminal_size().lines - 3) // height)


def _estimate(request: Request, seed: int | None) -> None:
    grids, cpu_seconds, share_searched = request.estimate(seed)

    def time_on(threads: int) -> str:
        value, low, high = (duration(seconds / threads) for seconds in cpu_seconds)
        return f"{value}  (95%: {low} to {high})"

    print(f"grids     {grids.value:,.0f}  (95%: {grids.low:,.0f} to {grids.high:,.0f})")
    print(f"CPU time  {time_on(1)}")
    print(f"time      {time_on(request.threads)} on {counted(request.threads, 'thread')}")
    note(f"from a sample of {100 * share_searched:.3g}% of the search")
