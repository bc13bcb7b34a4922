"""wordsworth stable"""

import json
import textwrap

import click

from wordsworth.analysis.stability import Stability, neighbours, stable_words
from wordsworth.cli.options import text_or_json, word_options
from wordsworth.cli.terminal import note
from wordsworth.lexicon import Lexicon
from wordsworth.text import counted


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
    if word is None:
        length = 5 if length is None else length
        ranking = stable_words(lexicon, length=length, edits=edits, weighted=weighted, top=top)
        _show_ranking(ranking, style, weighted=weighted)
        return
    found, word = neighbours(word, lexicon, edits=edits), lexicon.spell(word)
    if length not in (None, len(word)):
        raise click.UsageError(f"--length is {length}, but {word} has {len(word)} letters")
    if word not in lexicon:
        note(f"{word} is not in the list, but may still have neighbours there")
    if style == "json":
        document = {"word": word, "in_list": word in lexicon, "neighbours": found}
        print(json.dumps(document, ensure_ascii=False))
    else:
        print(f"{word} has {counted(len(found), 'neighbour')} within {counted(edits, 'change')}")
        print(textwrap.fill(" ".join(found), 78))


def _show_ranking(ranking: list[Stability], style: str, *, weighted: bool) -> None:
    if style == "json":
        print(json.dumps([entry._asdict() for entry in ranking], ensure_ascii=False))
        return
    width = max(len(ranking[0].word), len("word"))
    heading = f"{'word':{width}}  neighbours"
    print(f"{heading}     weight" if weighted else heading)
    for entry in ranking:
        row = f"{entry.word:{width}}  {entry.neighbours:10}"
        print(f"{row}  {entry.weight:.3e}" if weighted else row)
