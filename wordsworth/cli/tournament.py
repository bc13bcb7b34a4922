"""wordsworth tournament"""

from pathlib import Path

import click

from wordsworth.cli.contest import Contest, contest_options
from wordsworth.cli.rule_options import Variant, rule_options
from wordsworth.progress import OnProgress
from wordsworth.tournament.results import Results
from wordsworth.tournament.running import TOURNAMENT_GAMES, USUAL_ENTRANTS, run_tournament


@click.command("tournament")
@click.argument("strategies", nargs=-1, metavar="[STRATEGY]...")
@click.option(
    "--games", type=int, default=TOURNAMENT_GAMES, show_default=True, help="For each pairing."
)
@contest_options
@rule_options
def command(strategies: tuple[str, ...], games: int, contest: Contest, variant: Variant) -> None:
    """Play every strategy against every other, and against itself."""
    rules = variant.rules()

    def play(save: Path | None, progress: OnProgress) -> Results:
        return run_tournament(
            strategies or USUAL_ENTRANTS,
            games=games,
            seed=contest.seed,
            rules=rules,
            workers=contest.workers,
            executor=contest.executor,
            save=save,
            progress=progress,
        )

    contest.hold(play)
