"""wordsworth squares"""

import re

import click

from wordsworth.cli.options import (
    GRID_CONSTRAINTS,
    WORD_CONSTRAINTS,
    checkpoint_option,
    clean_as_given,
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
    duration,
    note,
)
from wordsworth.lexicon import Lexicon
from wordsworth.squares.finding import Amount, Finding, Selection, why_no_grid
from wordsworth.squares.options import QueryOptions, Ranking
from wordsworth.squares.request import Request
from wordsworth.squares.search import WHOLE, Shard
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
)


@click.command("squares")
@query_options
@word_options
@click.option("--count", is_flag=True, help="Print how many there are.")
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
        lexicon, query, threads=threads, executor=executor, shard=shard, ranking=ranking
    )
    if estimate:
        _estimate(request, amount["seed"])
        return 0
    selection = Selection(**amount, clean=clean_as_given(), ranking=ranking)  # which checks them
    if count:
        _count(request, checkpoint, destination.path)
        return 0
    if checkpoint:
        return _list_with_checkpoint(request, checkpoint, destination)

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
    for keyword in sorted({*amount, *Ranking._fields} - {"seed"}):
        flag, given = f"--{keyword}".replace("_", "-"), was_given(keyword)
        refuse_together({"--count": count, flag: given})
        refuse_together({"--estimate": estimate, "--checkpoint": checkpoint, flag: given})
    refuse_together({"--estimate": estimate, "--output": to.path})
    if checkpoint and not (count or to.path):
        raise click.UsageError("--checkpoint needs --count or --output FILE")
    if to.is_puzzle and (checkpoint or count):
        raise click.UsageError(
            f"a file of --format {to.style} holds one grid: use --limit, --best or --random"
        )


def _go_on(
    request: Request, checkpoint: str, output: str | None = None, style: str | None = None
) -> int:
    from wordsworth.squares.checkpoint import open_checkpoint  # most start faster without

    with open_checkpoint(request, checkpoint, output, style) as saved:
        return drain(saved.events(), request.query, saved.count)


def _count(request: Request, checkpoint: str | None, path: str | None) -> None:
    with text_writer(path) as write:
        if checkpoint:
            found = _go_on(request, checkpoint)
        else:
            found = drain(request.search("count").count(), request.query)
        write(f"{found}\n")
    if found == 0 and request.shard == WHOLE:
        from wordsworth.squares.diagnosis import why_nothing_fits  # most start faster without

        tell(why_nothing_fits(request.lexicon, request.query))


def _list_with_checkpoint(request: Request, checkpoint: str, destination: Destination) -> int:
    found = _go_on(request, checkpoint, destination.path, destination.style)
    if found == 0 and request.shard == WHOLE:
        tell(why_no_grid(request))
        return NOTHING_FOUND
    tell(destination.account_of(found, None))
    return 0


def _estimate(request: Request, seed: int | None) -> None:
    from wordsworth.squares.estimate import estimate  # most start faster without

    grids, cpu_seconds, share_searched = estimate(request, seed)

    def time_on(threads: int) -> str:
        value, low, high = (duration(seconds / threads) for seconds in cpu_seconds)
        return f"{value}  (95%: {low} to {high})"

    print(f"grids     {grids.value:,.0f}  (95%: {grids.low:,.0f} to {grids.high:,.0f})")
    print(f"CPU time  {time_on(1)}")
    print(f"time      {time_on(request.threads)} on {counted(request.threads, 'thread')}")
    note(f"from a sample of {100 * share_searched:.3g}% of the search")
