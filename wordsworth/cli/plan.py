"""wordsworth plan"""

import json
from typing import Any

import click

from wordsworth.cli.rule_options import from_one, rule_options, text_or_json
from wordsworth.cli.terminal import ProgressBar, console
from wordsworth.engine.plans import RESTARTS, plan
from wordsworth.game import drawing
from wordsworth.game.rules import DICE, Rules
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
@click.option("--seed", type=int, default=0, metavar="N", help="Default: 0.")
@click.option("--threads", type=int, metavar="N", help="Default: all cores.")
@text_or_json
@rule_options
def command(rules: Rules, seat: int, style: str, **given: Any) -> None:
    """Search for the best fixed plan: the same letters in the same cells, every game."""
    with ProgressBar("Planning") as bar:
        index = from_one("--seat", seat, rules.players) or 0
        best = plan(rules, seat=index, progress=bar.count, **given)
    if style == "json":
        print(json.dumps({"grid": str(best.grid), "expected": best.expected}, ensure_ascii=False))
    else:
        console().print(drawing.for_terminal(best.grid, score(best.grid, rules=rules)), "")
        print(f"Expected score {best.expected:.4f}. Play it as fixed:plan={best.grid}")
