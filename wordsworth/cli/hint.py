"""wordsworth hint"""

import json

import click

from wordsworth.analysis.hints import hint
from wordsworth.cli.models import shown_models, skip_training_option
from wordsworth.cli.options import (
    optional_from_one,
    text_or_json,
)
from wordsworth.cli.rule_options import Variant, rule_options
from wordsworth.cli.screens import advice
from wordsworth.cli.terminal import console, thinking
from wordsworth.game.letters import DICE, Die


@click.command("hint")
@click.argument("text", metavar="GRID")
@click.option("--letter", metavar="L", help="Someone else called this: where should it go?")
@click.option("--row", type=int, metavar="N", help="The caller's row, with --follow-row.")
@click.option("--seat", type=int, metavar="N", help="Yours, from 1, with more than two players.")
@click.option(
    "--frequencies", type=click.Choice(DICE), help="How the others call; default english."
)
@click.option("--top", type=click.IntRange(min=1), metavar="N", help="Default: 5; all in JSON.")
@click.option("--seconds", type=float, help="Take this long, and wait for no training.")
@click.option("--threads", type=int, default=1, metavar="N")
@text_or_json
@rule_options
@skip_training_option
def command(
    text: str,
    letter: str | None,
    row: int | None,
    seat: int | None,
    frequencies: Die | None,
    top: int | None,
    seconds: float | None,
    threads: int,
    style: str,
    variant: Variant,
    skip_training: bool,
) -> None:
    """Suggest moves for a grid, such as ...../...../..s../...e./..... (a dot is empty)."""
    grid, rules = variant.grid_and_rules(text)
    models = shown_models(skip_training=skip_training)
    with thinking(), models.answering():  # so that no training comes before a refusal
        hints = hint(
            grid,
            letter=letter,
            row=optional_from_one("--row", row, rules.size),
            seat=optional_from_one("--seat", seat, rules.players),
            frequencies=frequencies,
            rules=rules,
            seconds=seconds,
            threads=threads,
        )
    if style == "json":
        moves = [each._asdict() | {"expected": round(each.expected, 3)} for each in hints[:top]]
        print(json.dumps({"grid": str(grid), "moves": moves}, ensure_ascii=False))
    else:
        console().print(advice(grid, hints, top or 5))
