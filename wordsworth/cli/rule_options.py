"""The options that choose a variant of the game, the same for every game command."""

import dataclasses
import functools
import re
from typing import Any

import click

from wordsworth.cli.word_options import Command, with_options, word_options
from wordsworth.errors import whole_number
from wordsworth.game.rules import DICE, SCORINGS, Rules
from wordsworth.game.scoring import game_size
from wordsworth.grid import Grid

RULE_NAMES = [field.name for field in dataclasses.fields(Rules)]


def _points(_: click.Context, __: click.Parameter, text: str | None) -> dict[int, int] | None:
    if text is None:
        return None
    pairs = [re.fullmatch(r"(\d{1,9})[:=](\d{1,9})", p) for p in re.split(r"[,\s]+", text.strip())]
    points = {int(pair[1]): int(pair[2]) for pair in pairs if pair}
    if len(points) < len(pairs):
        raise click.BadParameter(f"{text!r} is not like 3:3,4:4,5:10, with each length once")
    return points


def rule_options(command: Command) -> Command:
    """Gives the command `rules`. A `grid` argument is parsed, and sets the size."""

    @functools.wraps(command)
    def wrapper(**given: Any) -> Any:
        chosen = {name: value for name in RULE_NAMES if (value := given.pop(name)) is not None}
        if "grid" in given:
            given["grid"] = Grid.parse(chosen["lexicon"].spell(given["grid"]))
            chosen.setdefault("size", game_size(given["grid"]))
        return command(rules=Rules(**chosen), **given)

    options = [
        click.option("--size", type=int, metavar="N", help="The grid's side, 3 to 6; default 5."),
        click.option("--players", type=int, metavar="N", help="2 to 6, or 1 against a die."),
        click.option(
            "--points", callback=_points, metavar="LENGTH:POINTS,...", help="Default: 3:3,4:4,5:10."
        ),
        click.option(
            "--scoring",
            type=click.Choice(SCORINGS),
            help="A line scores its best word (the default), its best words that do not overlap,"
            " each word not inside a longer one, or all its words.",
        ),
        click.option("--random-first", is_flag=True, help="The die gives the first letter."),
        click.option("--open-grids", is_flag=True, help="Everyone sees every grid."),
        click.option("--follow-row", is_flag=True, help="A letter must go in the caller's row."),
        click.option("--die", type=click.Choice(DICE), help="The die's letters; default uniform."),
        word_options,
    ]
    return with_options(wrapper, options)


text_or_json = click.option(
    "--format", "style", type=click.Choice(["text", "json"]), default="text", help="Default: text."
)


def from_one(flag: str, number: int | None, most: int) -> int | None:
    """People count seats, rows and games from 1, and the library from 0."""
    return None if number is None else whole_number(flag, number, 1, most) - 1
