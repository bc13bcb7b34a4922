"""wordsworth stable"""

import json
import textwrap

import click

from wordsworth.analysis.stability import neighbours, stable_words
from wordsworth.cli.rule_options import text_or_json
from wordsworth.cli.word_options import word_options
from wordsworth.lexicon import Lexicon


@click.command("stable")
@click.argument("word", required=False)
@click.option("--length", type=int, metavar="N", help="Of the words to rank; default 5.")
@click.option(
    "--edits", type=int, default=1, metavar="N", help="Letters that may change; default 1."
)
@click.option("--weighted", is_flag=True, help="Weigh neighbours by their letters' frequencies.")
@click.option("--top", type=int, default=10, metavar="N", help="How many to show; default 10.")
@text_or_json
@word_options
def command(
    word: str | None,
    lexicon: Lexicon,
    length: int | None,
    edits: int,
    weighted: bool,
    top: int,
    style: str,
) -> None:
    """Rank words by how many others they become when letters change, or show one's neighbours."""
    if word is not None:
        found, word = neighbours(word, lexicon, edits=edits), lexicon.spell(word)
        if length not in (None, len(word)):
            raise click.UsageError(f"--length is {length}, but {word} has {len(word)} letters")
        if style == "json":
            print(json.dumps({"word": word, "neighbours": found}, ensure_ascii=False))
        else:
            changes = f"{edits} change{'s' * (edits > 1)}"
            print(f"{word} has {len(found)} neighbour{'s' * (len(found) != 1)} within {changes}")
            print(textwrap.fill(" ".join(found), 78))
        return

    length = 5 if length is None else length
    ranking = stable_words(lexicon, length=length, edits=edits, weighted=weighted, top=top)
    if style == "json":
        print(json.dumps([entry._asdict() for entry in ranking], ensure_ascii=False))
        return
    width = max(length, 4)
    print(f"{'word':{width}}  neighbours" + "     weight" * weighted)
    for entry in ranking:
        print(f"{entry.word:{width}}  {entry.neighbours:10}" + f"  {entry.weight:.3e}" * weighted)
