"""The options that choose a word list and say how to read it, for every command."""

from dataclasses import asdict

import click

from wordsworth.cli.options import option_group
from wordsworth.lexicon import Lexicon, ReadOptions
from wordsworth.lexicon.options import CAPITALS, FORMS

reading_options = option_group(
    "reading",
    ReadOptions,
    click.option("--form", type=click.Choice(FORMS), help="A word file's form, if ambiguous."),
    click.option("--encoding", metavar="NAME", help="A word file's encoding, if ambiguous."),
    click.option(
        "--capitals",
        type=click.Choice(CAPITALS),
        help="Whether a word file's capitalised entries are names to skip, or words.",
    ),
    click.option("--fold-accents", is_flag=True, help="Read é as e, ñ as n, and so on."),
    click.option(
        "--spell",
        multiple=True,
        metavar="FROM=TO",
        help="Respell the list and all that is typed, as in ij=ĳ or ö=oe; repeatable.",
    ),
    click.option(
        "--affixes", is_flag=True, help="Read a hunspell dictionary with its plurals and so on."
    ),
    click.option("--phrases", is_flag=True, help="Keep ice cream as icecream, in any list."),
    click.option(
        "--default-score", type=int, metavar="N", help="Of words that no list scores; default 50."
    ),
    click.option(
        "--rescore",
        multiple=True,
        metavar="FILE",
        help="A scored list whose scores replace the others', downwards too; repeatable.",
    ),
)
clean_option = click.option(
    "--clean/--no-clean",
    default=None,
    help="Leave out slurs, obscenities and sexual terms. By default play and serve do, and so does"
    " a search that chooses some grids from a bundled list.",
)


def clean_as_given() -> bool | None:
    """None if neither --clean nor --no-clean was."""
    clean: bool | None = click.get_current_context().params["clean"]
    return clean


def _load(words: tuple[str, ...], reading: ReadOptions, clean: bool | None) -> Lexicon:
    return Lexicon.load(*words, **asdict(reading), clean=bool(clean))


word_options = option_group(
    "lexicon",
    _load,
    click.option(
        "--words",
        multiple=True,
        metavar="LIST|FILE",
        help="standard (the default), knuth, common, large, a file, or - for standard input."
        " Repeat it to merge lists.",
    ),
    clean_option,
    reading_options,
)
