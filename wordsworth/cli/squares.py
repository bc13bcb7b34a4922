"""wordsworth squares"""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any, cast

import click

from wordsworth import storage
from wordsworth.cli import NOTHING_FOUND
from wordsworth.cli.terminal import ProgressBar, duration, note
from wordsworth.cli.word_options import word_options
from wordsworth.lexicon import Lexicon
from wordsworth.squares.diagnosis import why_nothing_fits
from wordsworth.squares.formats import FORMATS, formatter
from wordsworth.squares.query import QueryOptions
from wordsworth.squares.request import Request
from wordsworth.squares.search import WHOLE, Results, first_grids

POSITIVE = click.IntRange(min=1)
Write = Callable[[str], object]


def _size(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"\s*(\d{1,9})(?:\s*[xX×]\s*(\d{1,9}))?\s*", text)):
        raise click.BadParameter(f"{text!r} is not a size such as 5 or 4x6")
    return int(found[1]), int(found[2] or found[1])


def _shard(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"(\d{1,9})/(\d{1,9})", text)):
        raise click.BadParameter(f"{text!r} is not a shard such as 3/8")
    return int(found[1]), int(found[2])


@click.command("squares")
@click.option("--size", metavar="N|ROWSxCOLUMNS", callback=_size, help="Sides 2 to 15; default 5.")
@word_options
@click.option("--symmetric", is_flag=True, help="Each row equals its column.")
@click.option("--distinct", is_flag=True, help="No word twice.")
@click.option("--no-transposes", is_flag=True, help="Only the first of a grid and its transpose.")
@click.option("--diagonals", is_flag=True, help="Both long diagonals are words too.")
@click.option("--pattern", metavar="GRID", help="Fixed letters and blocks, such as #../.a./..#")
@click.option("--include", multiple=True, metavar="WORD", help="Must be an entry; repeatable.")
@click.option("--exclude", multiple=True, metavar="WORD", help="Must not be; repeatable.")
@click.option("--exclude-file", multiple=True, metavar="FILE", help="A list of words to exclude.")
@click.option("--letters", metavar="LETTERS", help="Use exactly these letters.")
@click.option("--min-score", type=int, metavar="N", help="Only words that score this much.")
@click.option("--count", is_flag=True, help="Print how many there are.")
@click.option("--limit", type=POSITIVE, metavar="N", help="The first N.")
@click.option("--best", type=POSITIVE, metavar="N", help="The N with the most familiar words.")
@click.option("--random", type=POSITIVE, metavar="N", help="N varied ones.")
@click.option("--seed", type=int, metavar="N", help="Makes --random repeatable.")
@click.option("--format", "style", type=click.Choice(FORMATS), help="Default: grid.")
@click.option("--output", metavar="FILE", help="Write here instead of to standard output.")
@click.option("--threads", type=int, metavar="N", help="Default: all cores.")
@click.option("--checkpoint", metavar="FILE", help="Save progress here, and go on from it.")
@click.option("--shard", metavar="I/N", callback=_shard, help="Only part I of N.")
@click.option("--estimate", is_flag=True, help="Predict the count and the time from a sample.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on a Dask cluster.")
def command(lexicon: Lexicon, **given: Any) -> int:
    """Find grids whose rows and columns are all words."""
    _refuse_contradictions(given)
    options = cast(QueryOptions, {name: given[name] for name in QueryOptions.__annotations__})
    request = Request(lexicon, options, given["threads"], given["scheduler"], given["shard"])
    style, output = given["style"] or "grid", None if given["output"] == "-" else given["output"]
    if given["estimate"]:
        _estimate(request, given["seed"])
        return 0
    if given["count"]:
        _count(request, given["checkpoint"], output)
        return 0

    if given["checkpoint"]:
        checkpoint = request.checkpoint(given["checkpoint"], output, style)
        _drain(request.resume(checkpoint), checkpoint.count)
        found = checkpoint.count
    else:
        amounts = {name: given[name] for name in ("limit", "best", "random", "seed")}
        wanted = given["limit"] or given["best"] or given["random"]
        if style == "ipuz" and not wanted:
            amounts["limit"] = wanted = 1
        found = _list(request, request.find(**amounts), style, output, bounded=bool(wanted))
        if 0 < found < (given["best"] or given["random"] or 0):
            note(f"only {_grids(found)} in all")
    if found and output:
        note(f"{output} holds {_grids(found)}")
    if found or request.shard != WHOLE:
        return 0
    reason = why_nothing_fits(lexicon, request.query)
    note(f"no grid exists: {reason or 'the whole search found none; try a larger word list'}")
    return NOTHING_FOUND


def _refuse_contradictions(given: dict[str, Any]) -> None:
    def refuse(*groups: tuple[str, ...]) -> None:
        for group in groups:
            used = [name for name in group if given[name]]
            if len(used) > 1:
                flags = " and ".join(f"--{name}".replace("style", "format") for name in used)
                raise click.UsageError(f"{flags} cannot be used together")

    refuse(
        ("count", "limit", "best", "random"),
        ("estimate", "checkpoint", "limit", "best", "random"),
        ("estimate", "output"),
    )
    if given["seed"] is not None and not (given["random"] or given["estimate"]):
        raise click.UsageError("--seed goes with --random or --estimate")
    if given["checkpoint"] and not given["count"] and given["output"] in (None, "-"):
        raise click.UsageError("--checkpoint needs --count or --output FILE")
    if given["checkpoint"] and given["checkpoint"] == given["output"]:
        raise click.UsageError("--checkpoint and --output must be different files")
    several = any((given[name] or 1) > 1 for name in ("limit", "best", "random"))
    if given["style"] == "ipuz" and (several or given["checkpoint"] or given["count"]):
        raise click.UsageError("an ipuz file holds one grid: use --limit 1, --best 1 or --random 1")


def _grids(count: int) -> str:
    return f"{count:,} grid{'s' * (count != 1)}"


@contextmanager
def _writer(output: str | None) -> Iterator[Write]:
    if output:
        with storage.atomic_write(output) as file:
            yield lambda text: file.write(text.encode())
    else:
        yield lambda text: print(text, end="", flush=True)


def _drain(
    results: Results, found: int = 0, write: Write | None = None, on_screen: bool = False
) -> int:
    """Run a search to its end under a progress bar, and count its grids."""
    with ProgressBar("Searching") as bar, closing(results):
        for result in results:
            if isinstance(result, str):
                assert write
                if on_screen:
                    bar.hide()
                write(result)
                found += result.count("\n")
            else:
                found += 0 if write else result.found
                bar.update(result.fraction, _grids(found))
    return found


def _count(request: Request, checkpoint_path: str | None, output: str | None) -> None:
    with _writer(output) as write:
        if checkpoint_path:
            checkpoint = request.checkpoint(checkpoint_path)
            count = _drain(request.resume(checkpoint), checkpoint.count)
        else:
            count = _drain(request.count())
        write(f"{count}\n")
    if count == 0 and request.shard == WHOLE:
        reason = why_nothing_fits(request.lexicon, request.query)
        if reason:
            note(reason)


def _list(request: Request, results: Results, style: str, output: str | None, bounded: bool) -> int:
    render = formatter(style, request.lexicon, request.query)
    on_screen = not output and sys.stdout.isatty()
    screenful = None
    if on_screen and not bounded:
        import shutil  # slow to load, and rarely needed

        height = {"grid": request.query.pattern.shape[0] + 1, "line": 1}.get(style, 8)
        screenful = max(1, (shutil.get_terminal_size().lines - 3) // height)
        results = first_grids(results, screenful)
    try:
        with _writer(output) as write:
            found = _drain(results, 0, lambda text: write(render(text)), on_screen)
            if not found and request.shard == WHOLE:
                raise _NothingToWriteError
    except _NothingToWriteError:
        return 0
    if found == screenful:
        note("That is one screenful. For the rest: --output FILE, | less, --limit N or --count.")
    return found


class _NothingToWriteError(Exception):
    """Abandons --output, so that a failed search does not replace an earlier file."""


def _estimate(request: Request, seed: int | None) -> None:
    estimate = request.estimate(seed)
    grids, seconds = estimate.grids, estimate.cpu_seconds
    print(f"grids     {grids.value:,.0f}  (95%: {grids.low:,.0f} to {grids.high:,.0f})")
    for label, threads in {"CPU time": 1, "time": request.threads}.items():
        value, low, high = (duration(each / threads) for each in seconds)
        on = f" on {threads} thread{'s' * (threads > 1)}" if label == "time" else ""
        print(f"{label:10}{value}  (95%: {low} to {high}){on}")
    note(f"from a sample of {100 * estimate.share_searched:.3g}% of the search")
