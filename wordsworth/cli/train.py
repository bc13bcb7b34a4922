"""wordsworth train"""

import click

from wordsworth.cli.options import seed_option, threads_option
from wordsworth.cli.rule_options import Variant, rule_options
from wordsworth.cli.terminal import ProgressBar
from wordsworth.engine.train import GAMES, train
from wordsworth.text import printable


@click.command("train")
@click.option("--games", type=int, metavar="N", help=f"Default: {GAMES:,}; fewer for 6x6.")
@seed_option
@click.option("--output", metavar="FILE", help="Default: where strategies find it for these rules.")
@threads_option
@rule_options
def command(
    games: int | None, seed: int, output: str | None, threads: int | None, variant: Variant
) -> None:
    """Learn line values for greedy, expert and rival. Run it again to go on after a break."""
    with ProgressBar("Training") as bar:
        trained = train(
            variant.rules(),
            games=games,
            seed=seed,
            output=output,
            threads=threads,
            progress=bar.count,
        )
    uniform, english = trained.margins
    print(
        f"greedy scores {trained.against_uniform:.2f} ± {uniform:.2f} against uniform letters"
        f" and {trained.against_english:.2f} ± {english:.2f} against common ones."
    )
    if gain := trained.gain:
        margin = gain.high - gain.value
        print(
            f"That is {gain.value:+.2f} ± {margin:.2f} a game, next to the model that was in use."
        )
    if trained.in_use:
        print("Strategies use it from now on.")
    elif not output:
        print("Strategies keep to that one.")
    if trained.replaced:
        print(printable(f"Your earlier model is kept as {trained.replaced}"))
    print(printable(f"Saved. To name this model: greedy:model={trained.path}"))
