"""The options that choose a variant of the game, the same for every game command."""

import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, fields

import click

from wordsworth.cli.options import option_group, was_given, word_options
from wordsworth.game.letters import DICE, Die
from wordsworth.game.rules import (
    LARGEST,
    SCORINGS,
    SMALLEST,
    USUAL_PLAYERS,
    USUAL_SIZE,
    Rules,
    Scoring,
    checked_points,
)
from wordsworth.game.scoring import game_size
from wordsworth.grid import Grid
from wordsworth.lexicon import Lexicon
from wordsworth.lexicon.house import with_house_words
from wordsworth.validation import whole_number


@dataclass(frozen=True)
class Variant:
    """The rule options as given. Without a size, a grid that the command reads may set it."""

    size: int | None
    players: int
    points: dict[int, int] | None
    scoring: Scoring
    random_first: bool
    open_grids: bool
    follow_row: bool
    die: Die
    allow: tuple[str, ...]
    exclude: tuple[str, ...]
    exclude_file: tuple[str, ...]
    lexicon: Lexicon

    def rules(self, *, size: int = USUAL_SIZE) -> Rules:
        rules = Rules(
            size=size if self.size is None else self.size,
            players=self.players,
            points=self.points,
            scoring=self.scoring,
            random_first=self.random_first,
            open_grids=self.open_grids,
            follow_row=self.follow_row,
            die=self.die,
            lexicon=self._with_house_words(),
        )
        if idle := [word for word in rules.allow if len(word) not in rules.points]:
            warnings.warn(f"{idle[0]} is allowed, but `points` gives its length none", stacklevel=1)
        return rules

    def words_and_points(self) -> tuple[Lexicon, Mapping[int, int]]:
        """Unlike `rules`, this takes a list that no game could be played with."""
        size = whole_number(
            "size", USUAL_SIZE if self.size is None else self.size, SMALLEST, LARGEST
        )
        return self._with_house_words(), checked_points(self.points, size)

    def _with_house_words(self) -> Lexicon:
        return with_house_words(
            self.lexicon, allow=self.allow, exclude=self.exclude, exclude_file=self.exclude_file
        )

    def grid_and_rules(self, text: str) -> tuple[Grid, Rules]:
        grid = Grid.parse(self.lexicon.spell(text))
        return grid, self.rules(size=game_size(grid))


def any_rule_was_given() -> bool:
    return was_given("words", "clean", "spell", "fold_accents", *(f.name for f in fields(Variant)))


def _points(_: click.Context, __: click.Parameter, text: str | None) -> dict[int, int] | None:
    if text is None:
        return None
    pairs = [re.fullmatch(r"(\d{1,9})[:=](\d{1,9})", p) for p in re.split(r"[,\s]+", text.strip())]
    points = {int(pair[1]): int(pair[2]) for pair in pairs if pair}
    if len(points) < len(pairs):
        raise click.BadParameter(f"{text!r} is not like 3:3,4:4,5:10, with each length once")
    return points


HOUSE_OPTIONS = (
    click.option("--allow", multiple=True, metavar="WORD", help="Counts as a word; repeatable."),
    click.option("--exclude", multiple=True, metavar="WORD", help="Does not count; repeatable."),
    click.option(
        "--exclude-file", multiple=True, metavar="FILE", help="A list of words that do not count."
    ),
)
rule_options = option_group(
    "variant",
    Variant,
    click.option("--size", type=int, metavar="N", help="The grid's side, 3 to 6; default 5."),
    click.option(
        "--players",
        type=int,
        default=USUAL_PLAYERS,
        metavar="N",
        help="2 to 6, or 1 against a die.",
    ),
    click.option(
        "--points", callback=_points, metavar="LENGTH:POINTS,...", help="Default: 3:3,4:4,5:10."
    ),
    click.option(
        "--scoring",
        type=click.Choice(SCORINGS),
        default="best",
        help="A line scores its best word (the default), its best words that do not overlap,"
        " each word not inside a longer one, or all its words.",
    ),
    click.option("--random-first", is_flag=True, help="The die gives the first letter."),
    click.option("--open-grids", is_flag=True, help="Everyone sees every grid."),
    click.option("--follow-row", is_flag=True, help="A letter must go in the caller's row."),
    click.option(
        "--die",
        type=click.Choice(DICE),
        default="uniform",
        help="The die's letters; default uniform.",
    ),
    *HOUSE_OPTIONS,
    word_options,
)
