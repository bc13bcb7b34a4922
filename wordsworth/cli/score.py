"""wordsworth score"""

import json

import click

from wordsworth.cli.rule_options import rule_options, text_or_json
from wordsworth.cli.terminal import console
from wordsworth.game import drawing
from wordsworth.game.rules import Rules
from wordsworth.game.scoring import LineScore, score
from wordsworth.grid import Grid


@click.command("score")
@click.argument("grid")
@text_or_json
@rule_options
def command(grid: Grid, rules: Rules, style: str) -> None:
    """Score a grid, such as store/water/other/reeve/erred. A dot is an empty cell."""
    scored = score(grid, rules=rules)
    if style == "json":
        lines = {name: list(map(_as_json, getattr(scored, name))) for name in ("rows", "columns")}
        print(json.dumps({"grid": str(grid), "total": scored.total, **lines}, ensure_ascii=False))
    else:
        words = drawing.word_list(scored)
        console().print(drawing.for_terminal(grid, scored), "", *words, sep="\n")
        print(f"total  {scored.total}")


def _as_json(line: LineScore) -> dict[str, object]:
    return {"word": line.word, "points": line.points, "words": [w._asdict() for w in line.words]}
