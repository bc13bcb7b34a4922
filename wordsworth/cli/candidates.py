"""wordsworth candidates"""

import json
import sys
from collections import Counter

import click

from wordsworth.cli.fill import FILL_OPTIONS
from wordsworth.cli.options import clean_as_given, option_group, text_or_json, word_options
from wordsworth.cli.terminal import NOTHING_FOUND, ProgressBar, note
from wordsworth.lexicon import Lexicon
from wordsworth.squares.candidates import SECONDS, candidates
from wordsworth.squares.fills import FillOptions

MARKS = {True: "fills", None: "not known", False: "no fill"}  # in the order for a screen
ON_A_SCREEN = 20


@click.command("candidates")
@click.argument("puzzle", metavar="PUZZLE|GRID")
@click.argument("entry")
@word_options
@option_group("options", FillOptions, *FILL_OPTIONS)
@click.option("--seconds", type=float, default=SECONDS, metavar="S", help=f"Default: {SECONDS}.")
@click.option("--top", type=int, metavar="N", help="Only the N most familiar words.")
@text_or_json
def command(
    puzzle: str,
    entry: str,
    lexicon: Lexicon,
    options: FillOptions,
    seconds: float,
    top: int | None,
    style: str,
) -> int:
    """List the words that fit an entry, such as 17a, and whether each leads to a fill."""
    options["clean"] = clean_as_given()
    with ProgressBar("Settling") as bar:
        found = candidates(
            puzzle, entry, lexicon, seconds=seconds, top=top, progress=bar.count, **options
        )
    if style == "json":
        print(json.dumps({"candidates": [each._asdict() for each in found]}, ensure_ascii=False))
    else:
        shown = found
        if top is None and sys.stdout.isatty() and len(found) > ON_A_SCREEN:
            shown = sorted(found, key=lambda each: [*MARKS].index(each.fillable))[:ON_A_SCREEN]
            note(f"These are the best {ON_A_SCREEN}. For the rest: --top N, or | less.")
        for word, score, fillable in shown:
            print(f"{word}  {score:3}  {MARKS[fillable]}")
        counts = Counter(each.fillable for each in found)
        note(
            f"{len(found):,} fit: {counts[True]:,} with a fill, {counts[False]:,} with none,"
            f" and {counts[None]:,} not known"
        )
    return 0 if any(each.fillable is not False for each in found) else NOTHING_FOUND
