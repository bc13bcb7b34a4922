"""wordsworth words"""

import sys
from collections import Counter

import click

from wordsworth.cli.options import clean_option, reading_options
from wordsworth.cli.terminal import with_flags
from wordsworth.errors import InputError
from wordsworth.lexicon import Lexicon, ReadOptions
from wordsworth.lexicon.lexicon import MergedLexicon, as_lexicon, cleaned_out, scores_of
from wordsworth.lexicon.reading import ADVICE, Reading, read_lists
from wordsworth.text import printable

FORM_NAMES = {
    "bundled": "a list that comes with wordsworth",
    "plain": "one word a line",
    "several": "several words a line",
    "scored": "words with crossword scores",
    "counts": "words with counts, which become scores from 1 to 100",
    "definitions": "a word, then its definition",
    "hunspell": "a hunspell dictionary",
    "json": "JSON",
    "grids": "the answers of puzzles or grids",
}

Line = tuple[str, str]  # of the report: a label and its text


@click.command("words")
@click.argument("sources", nargs=-1, required=True, metavar="LIST|FILE...")
@click.option("--list", "listing", is_flag=True, help="Print the words, sorted, one a line.")
@clean_option
@reading_options
def command(
    sources: tuple[str, ...], listing: bool, clean: bool | None, reading: ReadOptions
) -> None:
    """Show how word lists are read and merged: what is kept, and what is skipped and why."""
    lists = read_lists(sources, reading, for_report=True)
    merged = MergedLexicon(lists.words, lists.name, reading.spelling)
    lexicon = as_lexicon(merged, clean=bool(clean))
    for each in lists.readings:
        each.warn()
    if not lexicon:
        raise InputError(f"{lists.name} has no words but offensive ones, which `clean` leaves out")
    if listing:
        sys.stdout.write("\n".join(lexicon) + "\n")
        return

    first, *others = lists.readings
    if others:
        sections = [[*_origin(each), _size(each), *_losses(each)] for each in lists.readings]
        sections.append([("merged", lexicon.name), *_contents(lexicon)])
    else:
        sections = [[*_origin(first), *_contents(lexicon), *_losses(first)]]
    if offensive := cleaned_out(lexicon):
        sections[-1].append(("cleaned", f"{len(offensive):,} offensive words"))
    texts = ["".join(f"{label:9}{printable(text)}\n" for label, text in each) for each in sections]
    sys.stdout.write("\n".join(texts))


def _origin(reading: Reading) -> list[Line]:
    form = f"{reading.form}: {FORM_NAMES[reading.form]} ({reading.encoding})"
    return [("source", reading.name), ("form", form)]


def _size(reading: Reading) -> Line:
    return "kept", f"{len(reading.kept.select(None)):,} words"


def _contents(lexicon: Lexicon) -> list[Line]:
    words = list(lexicon)
    lengths = sorted(Counter(map(len, words)).items())
    scores = {score for length, _ in lengths for score in scores_of(lexicon, length).values()}
    examples = words[:: len(words) // 3 + 1]
    return [
        ("kept", f"{len(words):,} words, such as {', '.join(examples)}"),
        ("lengths", "  ".join(f"{length}: {count:,}" for length, count in lengths)),
        ("alphabet", f"{lexicon.alphabet} ({len(lexicon.alphabet)} letters)"),
        ("scores", f"{min(scores)} to {max(scores)}" if len(scores) > 1 else f"all {min(scores)}"),
    ]


def _losses(reading: Reading) -> list[Line]:
    repeats = Counter(filter(None, reading.kept.lines))
    repeats.subtract(list(repeats))
    lines = []
    for reason, entries in [*reading.skipped.items(), ("repeats", list(repeats.elements()))]:
        advice = f" ({with_flags(ADVICE[reason], command)})" if reason in ADVICE else ""
        examples = " | ".join(entry[:40] for entry in entries[:3])
        if entries:
            lines.append(("skipped", f"{len(entries):,} {reason}{advice}: {examples}"))
    return lines or [("skipped", "nothing")]
