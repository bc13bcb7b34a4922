"""wordsworth check"""

import json

import click

from wordsworth.analysis.rulings import rule_on
from wordsworth.cli.options import text_or_json
from wordsworth.cli.rule_options import Variant, rule_options
from wordsworth.cli.terminal import NOTHING_FOUND, with_flags
from wordsworth.text import printable


@click.command("check")
@click.argument("texts", nargs=-1, required=True, metavar="WORD...")
@text_or_json
@rule_options
def command(texts: tuple[str, ...], style: str, variant: Variant) -> int:
    """Say whether each word counts, and what it scores. The status is 1 if any is no word."""
    lexicon, points = variant.words_and_points()
    rulings = [rule_on(text, lexicon, points) for text in texts]
    rulings = [ruling._replace(remark=with_flags(ruling.remark, command)) for ruling in rulings]
    if style == "json":
        print(json.dumps([ruling._asdict() for ruling in rulings], ensure_ascii=False))
    else:
        for ruling in rulings:
            print(printable(str(ruling)))
    return 0 if all(ruling.valid for ruling in rulings) else NOTHING_FOUND
