"""The options that choose a variant of the game, the same for every game command."""

import re
from dataclasses import dataclass, fields

import click
from click.core import ParameterSource

from wordsworth.cli.options import option_group
from wordsworth.cli.word_options import word_options
from wordsworth.game.letters import DICE, Die
from wordsworth.game.rules import SCORINGS, USUAL_PLAYERS, USUAL_SIZE, Rules, Scoring
from wordsworth.game.scoring import game_size
from wordsworth.grid import Grid
from wordsworth.lexicon import Lexicon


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
    lexicon: Lexicon

    def rules(self, *, size: int = USUAL_SIZE) -> Rules:
        return Rules(
            size=size if self.size is None else self.size,
            players=self.players,
            points=self.points,
            scoring=self.scoring,
            random_first=self.random_first,
            open_grids=self.open_grids,
            follow_row=self.follow_row,
            die=self.die,
            lexicon=self.lexicon,
        )

    def grid_and_rules(self, text: str) -> tuple[Grid, Rules]:
        grid = Grid.parse(self.lexicon.spell(text))
        return grid, self.rules(size=game_size(grid))


def any_rule_was_given() -> bool:
    source = click.get_current_context().get_parameter_source
    names = ["words", *(field.name for field in fields(Variant))]
    return any(source(name) is ParameterSource.COMMANDLINE for name in names)


def _points(_: click.Context, __: click.Parameter, text: str | None) -> dict[int, int] | None:
    if text is None:
        return None
    pairs = [re.fullmatch(r"(\d{1,9})[:=](\d{1,9})", p) for p in re.split(r"[,\s]+", text.strip())]
    points = {int(pair[1]): int(pair[2]) for pair in pairs if pair}
    if len(points) < len(pairs):
        raise click.BadParameter(f"{text!r} is not like 3:3,4:4,5:10, with each length once")
    return points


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
    word_options,
)
