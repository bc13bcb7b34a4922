"""The options that choose a word list and say how to read it, for every command."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

import click

from wordsworth.lexicon import Lexicon, ReadOptions
from wordsworth.lexicon.options import CAPITALS, FORMS

Command = Callable[..., Any]


def with_options(command: Command, options: Sequence[Any]) -> Command:
    for option in reversed(options):
        command = option(command)
    return command


def reading_options(command: Command) -> Command:
    """Gives the command `reading`, a ReadOptions."""

    @functools.wraps(command)
    def wrapper(**given: Any) -> Any:
        names = ("form", "encoding", "capitals", "fold_accents")
        return command(reading=ReadOptions(**{name: given.pop(name) for name in names}), **given)

    options = [
        click.option("--form", type=click.Choice(FORMS), help="A word file's form, if ambiguous."),
        click.option("--encoding", metavar="NAME", help="A word file's encoding, if ambiguous."),
        click.option(
            "--capitals",
            type=click.Choice(CAPITALS),
            help="Whether a word file's capitalised entries are names to skip, or words.",
        ),
        click.option("--fold-accents", is_flag=True, help="Read é as e, ñ as n, and so on."),
    ]
    return with_options(wrapper, options)


def word_options(command: Command) -> Command:
    """Gives the command `lexicon`."""

    @functools.wraps(command)
    def wrapper(words: tuple[str, ...], reading: ReadOptions, **given: Any) -> Any:
        return command(lexicon=Lexicon.load(*words, **asdict(reading)), **given)

    return click.option(
        "--words",
        multiple=True,
        metavar="LIST|FILE",
        help="standard (the default), knuth, common, large, a file, or - for standard input."
        " Repeat it to merge lists.",
    )(reading_options(wrapper))
