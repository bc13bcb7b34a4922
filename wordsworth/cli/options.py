"""Groups of options, and the options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import asdict, fields
from typing import Any

import click
from click.core import ParameterSource

from wordsworth.lexicon import Lexicon, ReadOptions
from wordsworth.lexicon.options import CAPITALS, FORMS
from wordsworth.validation import whole_number

Command = Callable[..., Any]
Option = Callable[[Command], Command]


def option_group(name: str, build: Callable[..., object], *options: Option) -> Option:
    """Add options whose values reach the command as one parameter, made by `build`.

    `build` is a function or a class whose annotations name those values, and perhaps others that
    it can do without. An option may itself be a group.
    """

    members = inspect.get_annotations(build).keys() - {"return"}

    def add_to(command: Command) -> Command:
        @functools.wraps(command)
        def grouped(**values: object) -> object:
            group = build(**{member: values.pop(member) for member in members & values.keys()})
            return command(**values, **{name: group})

        decorated: Command = grouped
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return add_to


text_or_json = click.option(
    "--format", "style", type=click.Choice(["text", "json"]), default="text", help="Default: text."
)
threads_option = click.option("--threads", type=int, metavar="N", help="Default: all cores.")
seed_option = click.option("--seed", type=int, default=0, metavar="N", help="Default: 0.")
scheduler_option = click.option(
    "--scheduler", "executor", metavar="ADDRESS", help="Run on a Dask cluster."
)
checkpoint_option = click.option(
    "--checkpoint", metavar="FILE", help="Save progress here, and go on from it."
)
output_option = click.option(
    "--output",
    metavar="FILE",
    callback=lambda _, __, path: None if path in ("-", "") else path,
    help="Write here instead of to standard output.",
)


def refuse_together(values_by_flag: dict[str, object]) -> None:
    used = [flag for flag, value in values_by_flag.items() if value]
    if len(used) > 1:
        raise click.UsageError(f"{' and '.join(used)} cannot be used together")


def was_given(*names: str) -> bool:
    source = click.get_current_context().get_parameter_source
    return any(source(name) is ParameterSource.COMMANDLINE for name in names)


def from_one(flag: str, number: int, most: int) -> int:
    """People count seats, rows and games from 1, and the library from 0."""
    return whole_number(flag, number, 1, most) - 1


def optional_from_one(flag: str, number: int | None, most: int) -> int | None:
    return None if number is None else from_one(flag, number, most)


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


def load_beside(source: str) -> Lexicon:
    """Another list of the current command, read as those of --words are."""
    given = click.get_current_context().params
    return Lexicon.load(source, **{field.name: given[field.name] for field in fields(ReadOptions)})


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


GRID_CONSTRAINTS = (
    click.option("--symmetric", is_flag=True, help="Each row equals its column."),
    click.option("--distinct", is_flag=True, help="No word twice."),
    click.option(
        "--no-transposes", is_flag=True, help="Only the first of a grid and its transpose."
    ),
    click.option("--diagonals", is_flag=True, help="Both long diagonals are words too."),
    click.option("--reversible", is_flag=True, help="Every entry is a word backwards too."),
)
WORD_CONSTRAINTS = (
    click.option("--include", multiple=True, metavar="WORD", help="Must be an entry; repeatable."),
    click.option(
        "--exclude",
        multiple=True,
        metavar="WORD",
        help="Must not be, such as cat or '*s'; repeatable.",
    ),
    click.option(
        "--exclude-file", multiple=True, metavar="FILE", help="A list of words to exclude."
    ),
    click.option("--min-score", type=int, metavar="N", help="Only words that score this much."),
)
