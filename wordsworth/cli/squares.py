"""wordsworth squares"""

import re
import time

import click

from wordsworth import storage
from wordsworth.cli.options import (
    GRID_CONSTRAINTS,
    WORD_CONSTRAINTS,
    checkpoint_option,
    clean_as_given,
    load_beside,
    option_group,
    refuse_together,
    scheduler_option,
    threads_option,
    was_given,
    word_options,
)
from wordsworth.cli.squares_output import (
    Destination,
    amount_options,
    drain,
    grids_on_a_screen,
    output_options,
    ranking_options,
    tell,
    text_writer,
    write_grids,
)
from wordsworth.cli.terminal import (
    NOTHING_FOUND,
    UNFINISHED,
    duration,
    note,
)
from wordsworth.lexicon import Lexicon
from wordsworth.squares.finding import Finding, why_no_grid
from wordsworth.squares.options import QueryOptions, Ranking
from wordsworth.squares.request import Request
from wordsworth.squares.search import WHOLE, Shard, until
from wordsworth.squares.selection import Amount, Selection
from wordsworth.text import counted


def _size(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"\s*(\d{1,9})(?:\s*[xX×]\s*(\d{1,9}))?\s*", text)):
        raise click.BadParameter(f"{text!r} is not a size such as 5 or 4x6")
    return int(found[1]), int(found[2] or found[1])


def _shard(_: click.Context, __: click.Parameter, text: str | None) -> Shard | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"(\d{1,9})/(\d{1,9})", text)):
        raise click.BadParameter(f"{text!r} is not a shard such as 3/8")
    return int(found[1]), int(found[2])


query_options = option_group(
    "query",
    QueryOptions,
    click.option(
        "--size", metavar="N|ROWSxCOLUMNS", callback=_size, help="Sides 2 to 25; default 5."
    ),
    *GRID_CONSTRAINTS,
    click.option(
        "--pattern",
        metavar="GRID|FILE",
        help="Fixed letters, classes and blocks, such as #../.[ae]./t.#; or a puzzle's file.",
    ),
    click.option(
        "--trust-pattern", is_flag=True, help="An entry typed in full need not be in the list."
    ),
    click.option("--blocks", type=int, metavar="N", help="Place up to N more blocks."),
    *WORD_CONSTRAINTS,
    click.option("--letters", metavar="LETTERS", help="Use exactly these letters."),
    click.option("--misses", type=int, metavar="N", help="Up to N entries may be no word."),
    click.option("--across", metavar="LIST|FILE", help="The across words, in place of --words."),
    click.option("--down", metavar="LIST|FILE", help="The down words, in place of --words."),
)


@click.command("squares")
@query_options
@word_options
@click.option("--count", is_flag=True, help="Print how many there are.")
@click.option("--by-word", is_flag=True, help="With --count: how many each word is in, as CSV.")
@click.option("--estimate", is_flag=True, help="Predict the count and the time from a sample.")
@amount_options
@ranking_options
@output_options
@threads_option
@checkpoint_option
@click.option("--shard", metavar="I/N", callback=_shard, help="Only part I of N.")
@scheduler_option
def command(
    query: QueryOptions,
    lexicon: Lexicon,
    count: bool,
    by_word: bool,
    estimate: bool,
    amount: Amount,
    ranking: Ranking,
    destination: Destination,
    threads: int | None,
    checkpoint: str | None,
    shard: Shard | None,
    executor: str | None,
) -> int:
    """Find word squares and fill crosswords: grids whose rows and columns are all words."""
    _refuse_contradictions(amount, checkpoint, destination, count=count, estimate=estimate)
    request = Request(
        lexicon,
        _with_lists_loaded(query),
        threads=threads,
        executor=executor,
        shard=shard,
        ranking=ranking,
    )
    if estimate:
        _estimate(request, amount["seed"], amount["seconds"])
        return 0
    selection = Selection(**amount, clean=clean_as_given(), ranking=ranking)  # which checks them
    if count and destination.path:
        storage.check_writable(destination.path)
    if by_word:
        _count_by_word(request, destination.path)
        return 0
    if checkpoint:
        return _go_on(request, checkpoint, destination, selection.seconds, count=count)
    if count:
        _write_count(request, drain(request.search("count").count(), request.query), destination)
        return 0

    screenful = None
    if selection.count is None and destination.is_puzzle:
        amount["limit"] = 1
    elif selection.count is None and destination.is_screen:
        amount["limit"] = screenful = grids_on_a_screen(request, destination.style)
    selection = Selection(**amount, clean=clean_as_given(), ranking=ranking)
    finding = Finding(request, selection)
    status = write_grids(finding, destination)
    if finding.found == screenful:
        note("That is one screenful. For better words, try --best 3 --distinct.")
        note("For the rest: --output FILE, | less, --limit N or --count.")
    return status


def _refuse_contradictions(
    amount: Amount, checkpoint: str | None, to: Destination, *, count: bool, estimate: bool
) -> None:
    """Among the flags that choose what the command does. The library checks all the others."""
    for keyword in sorted({*amount, *Ranking._fields} - {"seed", "seconds"}):
        flag, given = f"--{keyword}".replace("_", "-"), was_given(keyword)
        refuse_together({"--count": count, flag: given})
        refuse_together({"--estimate": estimate, "--checkpoint": checkpoint, flag: given})
    refuse_together({"--count": count, "--estimate": estimate})
    refuse_together({"--estimate": estimate, "--checkpoint": checkpoint})
    refuse_together({"--estimate": estimate, "--output": to.path})
    refuse_together({"--by-word": was_given("by_word"), "--checkpoint": checkpoint})
    if was_given("by_word") and was_given("style") and to.style != "csv":
        raise click.UsageError(f"--by-word writes CSV, and not --format {to.style}")
    if was_given("by_word") and not count:
        raise click.UsageError("--by-word goes with --count")
    if count and was_given("seconds") and not checkpoint:
        raise click.UsageError("--count and --seconds cannot be used together without --checkpoint")
    if checkpoint and not (count or to.path):
        raise click.UsageError("--checkpoint needs --count or --output FILE")
    if to.is_puzzle and (checkpoint or count):
        raise click.UsageError(
            f"a file of --format {to.style} holds one grid: use --limit, --best or --random"
        )


def _with_lists_loaded(query: QueryOptions) -> QueryOptions:
    across, down = query.get("across"), query.get("down")
    if across and down and was_given("words"):
        raise click.UsageError("with both --across and --down, --words has no entries to fill")
    return query | {
        "across": None if across is None else load_beside(str(across)),
        "down": None if down is None else load_beside(str(down)),
    }


def _go_on(
    request: Request, checkpoint: str, to: Destination, seconds: float, *, count: bool
) -> int:
    from wordsworth.squares.checkpoint import open_checkpoint  # most start faster without

    deadline = time.monotonic() + seconds
    output, style = (None, None) if count else (to.path, to.style)
    with open_checkpoint(request, checkpoint, output, style) as saved:
        drain(until(saved.events(), deadline), request.query, saved.count)
    if not saved.finished:
        done, grids = f"{100 * saved.share_done:.3g}%", counted(saved.count, "grid")
        tell(f"stopped with {done} of the tasks done, and {grids}: the same command goes on")
        return UNFINISHED
    if count:
        _write_count(request, saved.count, to)
    elif saved.count == 0 and request.shard == WHOLE:
        tell(why_no_grid(request))
        return NOTHING_FOUND
    else:
        tell(to.account_of(saved.count, None))
    return 0


def _write_count(request: Request, found: int, to: Destination) -> None:
    with text_writer(to.path) as write:
        write(f"{found}\n")
    if found == 0 and request.shard == WHOLE:
        from wordsworth.squares.diagnosis import why_nothing_fits  # most start faster without

        tell(why_nothing_fits(request.lexicon, request.query))


def _count_by_word(request: Request, path: str | None) -> None:
    from wordsworth.squares.by_word import WordCounts  # most start faster without

    counts = WordCounts(request)
    with text_writer(path) as write:
        found = drain(counts.events(), request.query)
        write("".join(f"{word},{count}\n" for word, count in counts.commonest_first().items()))
    note(f"{counted(found, 'grid')} in all")


def _estimate(request: Request, seed: int | None, seconds: float | None) -> None:
    from wordsworth.squares.estimate import estimate  # most start faster without

    (grids, cpu_seconds, share_searched), is_from_a_model = estimate(request, seed, seconds)

    def number(value: float) -> str:
        return f"{value:.2g}" if value < 10 else f"{value:,.0f}"

    def time_on(threads: int) -> str:
        value, low, high = (duration(seconds / threads) for seconds in cpu_seconds)
        return f"{value}  (95%: {low} to {high})"

    print(f"grids     {number(grids.value)}  (95%: {number(grids.low)} to {number(grids.high)})")
    print(f"CPU time  {time_on(1)}")
    print(f"time      {time_on(request.threads)} on {counted(request.threads, 'thread')}")
    note(f"from a sample of {100 * share_searched:.3g}% of the search")
    if is_from_a_model:
        note("grids are too rare for the sample, so their number is from a model of the list")
