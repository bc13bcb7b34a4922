"""Filling a game's seats before it begins: joining, the host's changes, and a rematch."""

import dataclasses
import re
import unicodedata
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from wordsworth.errors import IllegalMoveError, InputError
from wordsworth.kernels.engine import MAX_PLAYERS
from wordsworth.session.seating import Seating, digest_of
from wordsworth.session.state import LEVELS, Session, fresh_seed
from wordsworth.session.wording import YOU, name_of, unnamed
from wordsworth.validation import instance_of, one_of, whole_number

LONGEST_NAME = 20
_TOKEN = re.compile("[A-Za-z0-9_-]{32,64}")
_NEEDED = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")  # invisible parts of names and emoji
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that draw nothing


class _Chair(NamedTuple):
    name: str  # or the computer's level
    is_for_person: bool
    digest: str | None = None


def seating_of(session: Session) -> Seating:
    assert session.seating
    return session.seating


def free_seats(session: Session) -> list[int]:
    return [seat for seat in session.people if seating_of(session).digests[seat] is None]


def unfilled_seats(session: Session) -> list[int]:
    """The game begins when there are none."""
    seating, free = seating_of(session), free_seats(session)
    return [seat for seat in session.people if seat in free or seating.is_invited(seat)]


def host_of(session: Session) -> int | None:
    """Whoever opened the room or, once they have left, the first who is seated."""
    seating, unfilled = seating_of(session), unfilled_seats(session)
    seated = [seat for seat in session.people if seat not in unfilled]
    return min(seated, key=lambda seat: seating.digests[seat] != seating.host, default=None)


def join(session: Session, name: str, token: str) -> None:
    """Take a free seat, or accept an invitation. With the same token, it is safe to repeat."""
    seating = seating_of(session)
    if session.departures.ended and unfilled_seats(session):
        raise IllegalMoveError("this game was cancelled")
    if seating.seat_of(token) is not None:
        invited = tuple(each for each in seating.invited if each != digest_of(token))
        session.seating = seating._replace(invited=invited)
        return
    name, free = _tidy(name), free_seats(session)
    if not free:
        raise IllegalMoveError("every seat in this game is taken")
    if not _TOKEN.fullmatch(token):
        raise InputError("a token has 32 to 64 letters, digits, hyphens and underscores")
    chairs, seat = _chairs(session), free[0]
    if len(session.people) > 1:  # someone who plays alone needs no name
        chairs[seat] = chairs[seat]._replace(name=_distinct_name(session, seat, name))
    chairs[seat] = chairs[seat]._replace(digest=digest_of(token))
    _rearrange(session, chairs)


def free_seat(session: Session, seat: int | None) -> None:
    """A computer's seat goes altogether. The game is cancelled when the last person goes."""
    chairs = _chairs(session)
    seat = whole_number("seat", seat, 0, len(chairs) - 1)
    if chairs[seat].is_for_person:
        chairs[seat] = _Chair(unnamed(seat), is_for_person=True)
    else:
        del chairs[seat]
    _rearrange(session, chairs)
    if host_of(session) is None:
        session.end()


def add_computer(session: Session, level: str, seat: int | None) -> None:
    """In an unfilled seat, or in a new one."""
    chairs = _chairs(session)
    computer = _Chair(one_of("level", level, [*LEVELS]), is_for_person=False)
    if seat is None:
        chairs.append(computer)
    elif whole_number("seat", seat, 0) in unfilled_seats(session):
        chairs[seat] = computer
    else:
        raise IllegalMoveError("that seat is not free")
    if len(chairs) > MAX_PLAYERS:
        raise IllegalMoveError(f"a game has at most {MAX_PLAYERS} players")
    _rearrange(session, chairs)


def start_with_fewer(session: Session) -> None:
    unfilled = unfilled_seats(session)
    chairs = [chair for seat, chair in enumerate(_chairs(session)) if seat not in unfilled]
    if len(chairs) < 2:
        raise IllegalMoveError("a game needs two players: add a computer, or wait for a friend")
    _rearrange(session, chairs)


def rematch_of(session: Session, room: str, proposer: int, level: str | None) -> Session:
    """Everyone moves up a seat, so that another calls first. The same tokens hold them."""
    chairs = _chairs(session)
    host = chairs[proposer].digest
    invited = tuple(chair.digest for chair in chairs if chair.digest and chair.digest != host)
    if level:
        chairs = [each if each.is_for_person else each._replace(name=level) for each in chairs]
    seating = Seating((), host=host, invited=invited, follows=room)
    rematch = Session(session.rules, (), fresh_seed(), None, people=(), seating=seating)
    _rearrange(rematch, [*chairs[1:], chairs[0]])
    return rematch


def _chairs(session: Session) -> list[_Chair]:
    digests = seating_of(session).digests
    return [
        _Chair(name, seat in session.people, digests[seat])
        for seat, name in enumerate(session.players)
    ]


def _rearrange(session: Session, chairs: Sequence[_Chair]) -> None:
    seating, digests = seating_of(session), tuple(chair.digest for chair in chairs)
    invited = tuple(digest for digest in seating.invited if digest in digests)
    host = seating.host or next(filter(None, digests), None)
    session.seating = seating._replace(digests=digests, invited=invited, host=host)
    session.players = tuple(chair.name for chair in chairs)
    session.people = tuple(seat for seat, chair in enumerate(chairs) if chair.is_for_person)
    if len(chairs) != session.rules.players:
        session.rules = dataclasses.replace(session.rules, players=len(chairs))
        session.replay(())


def _distinct_name(session: Session, seat: int, name: str) -> str:
    others = set(range(session.rules.players)) - set(free_seats(session))
    taken = {each.casefold() for each in [YOU, *(name_of(session, other) for other in others)]}
    if name.casefold() in taken:
        raise InputError(f"{name} would be confusing in this game: choose another name")
    return name or next(each for each in map(unnamed, count(seat)) if each.casefold() not in taken)


def _tidy(typed: str) -> str:
    """A character that this Python does not know is taken as it is: it may be a new emoji."""
    composed = unicodedata.normalize("NFC", instance_of("a name", typed, str))
    kept = (each for each in composed if unicodedata.category(each) != "Cf" or _NEEDED.match(each))
    name = " ".join("".join(" " if each in _BLANKS else each for each in kept).split())
    categories = set(map(unicodedata.category, name))
    if categories & {"Cc", "Cs"}:
        raise InputError("a name cannot have control characters")
    if typed and categories <= {"Cf", "Mn", "Me", "Zs"}:
        raise InputError("that name is blank: type one that can be seen")
    if len(name) > LONGEST_NAME:
        raise InputError(f"a name has at most {LONGEST_NAME} characters")
    return name
