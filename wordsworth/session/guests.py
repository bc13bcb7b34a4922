"""Games for people on their own devices: those that a guest may ask for, and who sits where."""

import secrets
import unicodedata
from typing import NamedTuple, TypeVar

from wordsworth.errors import IllegalMoveError, InputError
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import LARGEST, SCORINGS, SMALLEST, USUAL_SIZE, Rules, Scoring
from wordsworth.kernels.engine import MAX_PLAYERS
from wordsworth.lexicon.bundled import NAMES
from wordsworth.lexicon.lexicon import BundledLexicon, Lexicon, amendments_of, unamended
from wordsworth.session.state import LEVELS, PERSON, USUAL_LEVEL, Seating, Session, fresh_seed
from wordsworth.session.wording import YOU, name_of, unnamed
from wordsworth.validation import instance_of, one_of, whole_number

OWN_LIST = "own"
SIZES = range(SMALLEST, LARGEST + 1)
T = TypeVar("T")
LONGEST_NAME = 20
_JOINERS = "\u200c\u200d"  # invisible, but Persian names and emoji need them


class Order(NamedTuple):
    """As a guest gave it, unchecked."""

    people: int = 1
    computers: int | None = None  # by default, enough to make two players
    level: str = USUAL_LEVEL
    size: int = USUAL_SIZE
    words: str | None = None  # by default the host's choice
    scoring: Scoring = "best"


class Menu:
    """Each choice is from a list, so none can name a file."""

    def __init__(self, lexicon: Lexicon) -> None:
        """The host's `lexicon` is the default list. Its house words go with the others too."""
        chosen = unamended(lexicon)
        self.usual_list = chosen.name if isinstance(chosen, BundledLexicon) else OWN_LIST
        self.lists = {name: Lexicon.load(name) for name in NAMES} | {self.usual_list: chosen}
        self._house = amendments_of(lexicon)
        self._known: dict[tuple[int, int, str, Scoring], Rules] = {}  # shared by their games

    def rules(self, order: Order) -> Rules:
        people = whole_number("people", order.people, 1, MAX_PLAYERS)
        computers = max(2 - people, 0) if order.computers is None else order.computers
        players = people + whole_number("computers", computers, 0, MAX_PLAYERS)
        if not 2 <= players <= MAX_PLAYERS:
            raise InputError(f"a game has 2 to {MAX_PLAYERS} players, not {players}")
        size = whole_number("size", order.size, SMALLEST, LARGEST)
        words = self.usual_list if order.words is None else order.words
        words = one_of("words", words, [*self.lists])
        key = players, size, words, one_of("scoring", order.scoring, SCORINGS)
        if key not in self._known:
            self._known[key] = Rules(
                players=players,
                size=size,
                lexicon=self.lists[words],
                scoring=order.scoring,
                clean=self._house.clean,
                allow=self._house.allow,
                exclude=self._house.exclude,
            )
        return self._known[key]

    def new_session(self, order: Order) -> Session:
        """People have the first seats, which nobody holds yet."""
        rules, level = self.rules(order), one_of("level", order.level, [*LEVELS])
        lines_of(rules)  # built now, and not by whoever first scores a grid
        people = tuple(range(order.people))
        names = [PERSON] if len(people) == 1 else [unnamed(seat) for seat in people]
        players = (*names, *[level] * (rules.players - len(people)))
        seating = Seating(digests=(None,) * rules.players)
        return Session(rules, players, fresh_seed(), None, people=people, seating=seating)


def seating_of(session: Session) -> Seating:
    assert session.seating
    return session.seating


def free_seats(session: Session) -> list[int]:
    return [seat for seat in session.people if seating_of(session).digests[seat] is None]


def take_seat(session: Session, name: str) -> str:
    """Returns the token that holds it. Someone who plays alone needs no name."""
    name, free = _tidy(name), free_seats(session)
    if not free:
        raise IllegalMoveError("every seat in this game is taken")
    seat, token = free[0], secrets.token_urlsafe(24)
    if name and len(session.people) > 1:
        others = [name_of(session, other) for other in range(len(session.players)) if other != seat]
        if name.casefold() in map(str.casefold, [YOU, *others]):
            raise InputError(f"{name} would be confusing in this game: choose another name")
        session.players = (*session.players[:seat], name, *session.players[seat + 1 :])
    session.seating = seating_of(session).with_token(seat, token)
    return token


def _tidy(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", instance_of("a name", name, str)).split())
    if len(name) > LONGEST_NAME:
        raise InputError(f"a name has at most {LONGEST_NAME} characters")
    if not all(character.isprintable() or character in _JOINERS for character in name):
        raise InputError("a name cannot have control characters")
    return name if name.strip(_JOINERS) else ""


def rematch_of(session: Session) -> Session:
    """Everyone moves up a seat, so that another calls first. The same tokens hold them."""

    def moved_up(by_seat: tuple[T, ...]) -> tuple[T, ...]:
        return (*by_seat[1:], by_seat[0])

    seats = len(session.players)
    players = moved_up(session.players)
    people = tuple(sorted((seat - 1) % seats for seat in session.people))
    seating = Seating(moved_up(seating_of(session).digests))
    return Session(session.rules, players, fresh_seed(), None, people=people, seating=seating)
