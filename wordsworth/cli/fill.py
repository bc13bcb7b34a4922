"""wordsworth fill"""

import click

from wordsworth.cli.options import (
    WORD_CONSTRAINTS,
    clean_as_given,
    option_group,
    scheduler_option,
    threads_option,
    word_options,
)
from wordsworth.cli.squares_output import (
    Destination,
    amount_options,
    output_options,
    ranking_options,
    write_grids,
)
from wordsworth.cli.terminal import note
from wordsworth.lexicon import Lexicon
from wordsworth.squares.fills import MAX_SHARED, FillOptions, request_for, selection_for
from wordsworth.squares.finding import Finding
from wordsworth.squares.options import Ranking
from wordsworth.squares.selection import Amount

FILL_OPTIONS = (
    click.option(
        "--clear",
        multiple=True,
        metavar="WHERE",
        help="Empty an entry such as 17a, or cells such as A1:E5, first; repeatable.",
    ),
    click.option("--only", multiple=True, metavar="WHERE", help="Fill just this; repeatable."),
    click.option(
        "--max-shared",
        type=int,
        default=MAX_SHARED,
        metavar="N",
        help=f"No two answers share a run of more than N letters; default {MAX_SHARED}.",
    ),
    *WORD_CONSTRAINTS,
    threads_option,
)


@click.command("fill")
@click.argument("puzzle", metavar="PUZZLE|GRID")
@word_options
@option_group(
    "options",
    FillOptions,
    *FILL_OPTIONS,
    click.option("--blocks", type=int, metavar="N", help="Place up to N more blocks."),
)
@amount_options
@ranking_options
@output_options
@scheduler_option
def command(
    puzzle: str,
    lexicon: Lexicon,
    options: FillOptions,
    amount: Amount,
    ranking: Ranking,
    destination: Destination,
    executor: str | None,
) -> int:
    """Fill a crossword, such as daily.ipuz or '#..../...../..e../...../....#', and keep its clues.

    It gives the best fill that it finds in a few seconds. No answer comes twice, is another with
    an ending, or is offensive.
    """
    request = request_for(puzzle, lexicon, options | {"clean": clean_as_given()}, ranking, executor)
    finding = Finding(request, selection_for(amount, ranking))
    status = write_grids(finding, destination, for_a_puzzle=True)
    if request.query.pattern.is_full:
        note("It was full already. To fill a part again, give --clear.")
    elif finding.found and destination.is_screen:
        note("To keep it, give --output FILE, ending in .ipuz, .puz or .svg.")
    return status
