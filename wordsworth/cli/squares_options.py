"""The options of wordsworth squares: which grids, how many of them, and where to search."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import click

from wordsworth.cli.options import option_group, scheduler_option, threads_option
from wordsworth.cli.word_options import clean_as_given
from wordsworth.squares.options import QueryOptions
from wordsworth.squares.selection import Selection
from wordsworth.squares.shards import Shard

POSITIVE = click.IntRange(min=1)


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


GRID_CONSTRAINTS = (
    click.option("--symmetric", is_flag=True, help="Each row equals its column."),
    click.option("--distinct", is_flag=True, help="No word twice."),
    click.option(
        "--no-transposes", is_flag=True, help="Only the first of a grid and its transpose."
    ),
    click.option("--diagonals", is_flag=True, help="Both long diagonals are words too."),
    click.option("--reversible", is_flag=True, help="Every entry is a word backwards too."),
)
WORD_CONSTRAINTS = (
    click.option("--include", multiple=True, metavar="WORD", help="Must be an entry; repeatable."),
    click.option("--exclude", multiple=True, metavar="WORD", help="Must not be; repeatable."),
    click.option(
        "--exclude-file", multiple=True, metavar="FILE", help="A list of words to exclude."
    ),
    click.option("--min-score", type=int, metavar="N", help="Only words that score this much."),
)

query_options = option_group(
    "query",
    QueryOptions,
    click.option(
        "--size", metavar="N|ROWSxCOLUMNS", callback=_size, help="Sides 2 to 15; default 5."
    ),
    *GRID_CONSTRAINTS,
    click.option(
        "--pattern",
        metavar="GRID|FILE",
        help="Fixed letters, classes and blocks, such as #../.[ae]./t.#;"
        " or a text, .ipuz or .puz file.",
    ),
    click.option(
        "--trust-pattern", is_flag=True, help="An entry typed in full need not be in the list."
    ),
    click.option("--blocks", type=int, metavar="N", help="Place up to N more blocks."),
    *WORD_CONSTRAINTS,
    click.option("--letters", metavar="LETTERS", help="Use exactly these letters."),
)


@dataclass(repr=False, eq=False)  # each method that it writes slows the start
class Amount:
    """How many grids are wanted, and which."""

    count: bool
    estimate: bool
    limit: int | None
    best: int | None
    random: int | None
    seed: int | None
    varied: bool
    seconds: float | None

    def selection(self, limit: int | None = None) -> Selection:
        return Selection(
            limit=limit or self.limit,
            best=self.best,
            random=self.random,
            seed=self.seed,
            varied=self.varied,
            seconds=self.seconds,
            clean=clean_as_given(),
        )


amount_options = option_group(
    "amount",
    Amount,
    click.option("--count", is_flag=True, help="Print how many there are."),
    click.option("--estimate", is_flag=True, help="Predict the count and the time from a sample."),
    click.option("--limit", type=POSITIVE, metavar="N", help="The first N."),
    click.option("--best", type=POSITIVE, metavar="N", help="The N with the most familiar words."),
    click.option("--random", type=POSITIVE, metavar="N", help="N at random."),
    click.option("--seed", type=int, metavar="N", help="Makes --random repeatable."),
    click.option("--varied", is_flag=True, help="No two of them share a word."),
    click.option("--seconds", type=float, metavar="S", help="Stop then, with what was found."),
)


class Running(NamedTuple):
    threads: int | None
    checkpoint: str | None
    shard: Shard | None
    executor: str | None


checkpoint_option = click.option(
    "--checkpoint", metavar="FILE", help="Save progress here, and go on from it."
)
running_options = option_group(
    "running",
    Running,
    threads_option,
    checkpoint_option,
    click.option("--shard", metavar="I/N", callback=_shard, help="Only part I of N."),
    scheduler_option,
)
