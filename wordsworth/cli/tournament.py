"""wordsworth tournament"""

import click

from wordsworth.cli.contest import Contest, contest_options, heatmap_option
from wordsworth.cli.rule_options import Variant, rule_options
from wordsworth.tournament.running import TOURNAMENT_GAMES, USUAL_ENTRANTS
from wordsworth.tournament.schedule import tournament_schedule


@click.command("tournament")
@click.argument("strategies", nargs=-1, metavar="[STRATEGY]...")
@click.option(
    "--games", type=int, default=TOURNAMENT_GAMES, show_default=True, help="For each pairing."
)
@contest_options
@heatmap_option
@rule_options
def command(
    strategies: tuple[str, ...], games: int, heatmap: str | None, contest: Contest, variant: Variant
) -> None:
    """Play every strategy against every other, and against itself."""
    entrants = strategies or USUAL_ENTRANTS
    contest.hold(tournament_schedule(entrants, games, contest.seed, variant.rules()), heatmap)
