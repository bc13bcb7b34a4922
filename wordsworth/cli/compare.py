"""wordsworth compare"""

from typing import get_args

import click

from wordsworth.cli.contest import Contest, contest_options
from wordsworth.cli.rule_options import Variant, rule_options
from wordsworth.tournament.comparison import ERROR_RATE, MOST_GAMES, Measure, SequentialTest
from wordsworth.tournament.schedule import comparison_schedule


@click.command("compare")
@click.argument("strategies", nargs=2, metavar="A B")
@click.option("--against", metavar="C", help="Have both meet C, on the same letters.")
@click.option(
    "--measure",
    type=click.Choice(get_args(Measure)),
    help="Default: wins if A and B meet each other, and else score.",
)
@click.option(
    "--margin",
    type=float,
    help="A difference too small to matter. Default: 0.1 in wins, or 1% of a perfect score.",
)
@click.option(
    "--error-rate",
    type=float,
    default=ERROR_RATE,
    show_default=True,
    help="The most chance of a wrong verdict.",
)
@click.option("--games", type=int, default=MOST_GAMES, show_default=True, help="The most to play.")
@contest_options
@rule_options
def command(
    strategies: tuple[str, str],
    against: str | None,
    measure: Measure | None,
    margin: float | None,
    error_rate: float,
    games: int,
    contest: Contest,
    variant: Variant,
) -> None:
    """Find out whether strategy A is better than B, with as few games as settle it."""
    schedule = comparison_schedule(*strategies, against, games, contest.seed, variant.rules())
    test = SequentialTest(schedule, measure, margin, error_rate)
    contest.report(contest.play(test.run))
