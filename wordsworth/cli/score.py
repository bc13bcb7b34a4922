"""wordsworth score"""

import json

import click

from wordsworth.cli.options import text_or_json
from wordsworth.cli.rule_options import Variant, rule_options
from wordsworth.cli.terminal import console
from wordsworth.game import display
from wordsworth.game.scoring import LineScore, score


@click.command("score")
@click.argument("text", metavar="GRID")
@text_or_json
@rule_options
def command(text: str, style: str, variant: Variant) -> None:
    """Score a grid, such as store/water/other/reeve/erred. A dot is an empty cell."""
    grid, rules = variant.grid_and_rules(text)
    scored = score(grid, rules=rules)
    if style == "json":
        lines = {"rows": [*map(_as_json, scored.rows)], "columns": [*map(_as_json, scored.columns)]}
        print(json.dumps({"grid": str(grid), "total": scored.total, **lines}, ensure_ascii=False))
    else:
        words = display.word_list(scored)
        console().print(display.as_text(grid, scored), "", *words, sep="\n")
        print(f"total  {scored.total}")


def _as_json(line: LineScore) -> dict[str, object]:
    return {"word": line.word, "points": line.points, "words": [w._asdict() for w in line.words]}
