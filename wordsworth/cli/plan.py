"""wordsworth plan"""

import json

import click

from wordsworth.cli.options import (
    from_one,
    seed_option,
    text_or_json,
    threads_option,
)
from wordsworth.cli.rule_options import Variant, rule_options
from wordsworth.cli.terminal import ProgressBar, console
from wordsworth.engine.search.plans import RESTARTS, plan
from wordsworth.game import display
from wordsworth.game.letters import DICE, Die
from wordsworth.game.scoring import score


@click.command("plan")
@click.option("--seat", type=int, default=1, metavar="N", help="1 calls first; default 1.")
@click.option(
    "--frequencies",
    "--letters",
    type=click.Choice(DICE),
    default="uniform",
    help="How the others call; default uniform.",
)
@click.option("--restarts", type=int, default=RESTARTS, show_default=True, metavar="N")
@seed_option
@threads_option
@text_or_json
@rule_options
def command(
    seat: int,
    frequencies: Die,
    restarts: int,
    seed: int,
    threads: int | None,
    style: str,
    variant: Variant,
) -> None:
    """Search for the best fixed plan: the same letters in the same cells, every game."""
    rules = variant.rules()
    with ProgressBar("Planning") as bar:
        best = plan(
            rules,
            seat=from_one("--seat", seat, rules.players),
            frequencies=frequencies,
            restarts=restarts,
            seed=seed,
            threads=threads,
            progress=bar.count,
        )
    if style == "json":
        print(json.dumps({"grid": str(best.grid), "expected": best.expected}, ensure_ascii=False))
    else:
        console().print(display.as_text(best.grid, score(best.grid, rules=rules)), "")
        print(f"Expected score {best.expected:.4f}. Play it as fixed:plan={best.grid}")
