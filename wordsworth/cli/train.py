"""wordsworth train"""

from typing import Any

import click

from wordsworth.cli.rule_options import rule_options
from wordsworth.cli.terminal import ProgressBar
from wordsworth.engine.training import GAMES, train
from wordsworth.game.rules import Rules
from wordsworth.text import printable


@click.command("train")
@click.option("--games", type=int, metavar="N", help=f"Default: {GAMES:,}; fewer for 6x6.")
@click.option("--seed", type=int, default=0, metavar="N", help="Default: 0.")
@click.option("--output", metavar="FILE", help="Default: where strategies find it for these rules.")
@click.option("--threads", type=int, metavar="N", help="Default: all cores.")
@rule_options
def command(rules: Rules, **given: Any) -> None:
    """Learn line values for greedy, expert and rival. Run it again to go on after a break."""
    with ProgressBar("Training") as bar:
        trained = train(rules, progress=bar.count, **given)
    print(
        f"greedy scores {trained.against_uniform:.1f} against uniform letters"
        f" and {trained.against_english:.1f} against common ones."
    )
    print(printable(f"Saved. To name this model: greedy:model={trained.path}"))
