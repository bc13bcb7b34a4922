"""wordsworth hint"""

import json
from typing import Any

import click

from wordsworth.analysis.hints import hint
from wordsworth.cli.rule_options import from_one, rule_options, text_or_json
from wordsworth.cli.screens import advice
from wordsworth.cli.terminal import console
from wordsworth.game.rules import DICE, Rules
from wordsworth.grid import Grid


@click.command("hint")
@click.argument("grid")
@click.option("--letter", metavar="L", help="Someone else called this: where should it go?")
@click.option("--row", type=int, metavar="N", help="The caller's row, with --follow-row.")
@click.option("--seat", type=int, metavar="N", help="Yours, from 1, with more than two players.")
@click.option(
    "--frequencies", type=click.Choice(DICE), help="How the others call; default english."
)
@click.option("--top", type=click.IntRange(min=1), metavar="N", help="Default: 5; all in JSON.")
@click.option("--seconds", type=float, help="Think for this long.")
@click.option("--threads", type=int, default=1, metavar="N")
@text_or_json
@rule_options
def command(grid: Grid, rules: Rules, top: int | None, style: str, **given: Any) -> None:
    """Suggest moves for a grid, such as ...../...../..s../...e./..... (a dot is empty)."""
    given["row"] = from_one("--row", given["row"], rules.size)
    given["seat"] = from_one("--seat", given["seat"], rules.players)
    hints = hint(grid, rules=rules, **given)
    if style == "json":
        moves = [each._asdict() | {"expected": round(each.expected, 3)} for each in hints[:top]]
        print(json.dumps({"grid": str(grid), "moves": moves}, ensure_ascii=False))
    else:
        console().print(advice(grid, hints, top or 5))
