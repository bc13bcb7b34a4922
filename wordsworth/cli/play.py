"""wordsworth play"""

import dataclasses
import shlex

import click

from wordsworth.cli.conversation import Conversation
from wordsworth.cli.models import shown_models, skip_training_option
from wordsworth.cli.options import clean_as_given, optional_from_one, was_given
from wordsworth.cli.rule_options import Variant, any_rule_was_given, rule_options
from wordsworth.cli.terminal import console
from wordsworth.errors import InputError
from wordsworth.kernels.engine import MAX_PLAYERS
from wordsworth.session.saves import Choices, open_session
from wordsworth.session.state import LEVELS, USUAL_LEVEL, Session
from wordsworth.text import counted, printable
from wordsworth.validation import whole_number


@click.command("play")
@click.option(
    "--level",
    "--opponent",
    metavar="LEVEL",
    help=f"{', '.join(LEVELS)}, or any strategy; default {USUAL_LEVEL}.",
)
@click.option("--people", type=int, metavar="N", help="How many share this terminal; default 1.")
@click.option("--seat", type=int, metavar="N", help="Yours; 1, the default, calls first.")
@click.option("--paper", is_flag=True, help="Keep your grid on paper, and exchange only letters.")
@click.option("--save", metavar="FILE", help="Keep the game here, and go on from it.")
@click.option("--new", is_flag=True, help="Start a game even if the last one is unfinished.")
@click.option("--seed", type=int, metavar="N", help="Makes the computer repeatable.")
@rule_options
@skip_training_option
def command(
    level: str | None,
    people: int | None,
    seat: int | None,
    paper: bool,
    save: str | None,
    new: bool,
    seed: int | None,
    variant: Variant,
    skip_training: bool,
) -> None:
    """Play against the computer, or each other. An unfinished game resumes where it stopped."""
    rules = _with_seats_for(people, variant).rules()
    choices = Choices(
        rules=rules if any_rule_was_given() else None,
        level=level,
        people=people,
        seat=optional_from_one("--seat", seat, rules.players),
        seed=seed,
        paper=paper or None,
        clean=clean_as_given(),
    )
    context, terminal = click.get_current_context(), console()
    session, set_aside = context.with_resource(open_session(choices, save, new=new))
    notes = []
    if set_aside:
        way_back = _resuming(set_aside, str(set_aside.path))
        notes.append(f"This is a new game. Your unfinished one is kept; to go back: {way_back}")
    try:
        session.prepare(shown_models(skip_training=skip_training))
        Conversation(session, terminal, notes).hold()
    except EOFError:
        terminal.print()
    finally:
        if session.is_saved and not session.is_over:
            terminal.print(
                printable(f"Saved. To go on: {_resuming(session, save)}"), soft_wrap=True
            )


def _with_seats_for(people: int | None, variant: Variant) -> Variant:
    if people is None or whole_number("people", people, 1, MAX_PLAYERS) <= variant.players:
        return variant
    if was_given("players"):
        seats = counted(variant.players, "seat")
        raise InputError(f"`players` gives {seats}, which is too few for {people} people")
    return dataclasses.replace(variant, players=people)


def _resuming(session: Session, file: str | None) -> str:
    """The command that goes on with a game."""
    words = ["wordsworth", "play", *(["--save", file] if file else [])]
    if strategy := min(session.opponents - LEVELS.keys(), default=None):
        words += ["--level", strategy]
    return shlex.join(words)
