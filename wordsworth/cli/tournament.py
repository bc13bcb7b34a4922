"""wordsworth tournament"""

from functools import partial
from typing import Any

import click

from wordsworth.cli.contest import contest_options, hold
from wordsworth.tournament.running import TOURNAMENT_GAMES, USUAL_ENTRANTS, run_tournament


@click.command("tournament")
@click.argument("strategies", nargs=-1, metavar="[STRATEGY]...")
@click.option(
    "--games", type=int, default=TOURNAMENT_GAMES, show_default=True, help="For each pairing."
)
@contest_options
def command(strategies: tuple[str, ...], games: int, **given: Any) -> None:
    """Play every strategy against every other, and against itself."""
    hold(partial(run_tournament, strategies or USUAL_ENTRANTS, games=games), given)
