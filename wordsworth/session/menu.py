"""The games that a guest may ask a server for."""

from contextlib import suppress
from typing import NamedTuple

from wordsworth.errors import InputError
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import LARGEST, SCORINGS, SMALLEST, USUAL_SIZE, Rules, Scoring
from wordsworth.kernels.engine import MAX_PLAYERS
from wordsworth.lexicon.bundled import NAMES
from wordsworth.lexicon.lexicon import Lexicon, amendments_of, unamended
from wordsworth.session.seating import Seating
from wordsworth.session.state import LEVELS, PERSON, USUAL_LEVEL, Session, fresh_seed
from wordsworth.session.wording import list_name, unnamed
from wordsworth.validation import one_of, whole_number

SIZES = range(SMALLEST, LARGEST + 1)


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
        chosen, self.usual_list = unamended(lexicon), list_name(lexicon)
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

    def sizes_for(self, words: str) -> list[int]:
        """Those at which a list has a word that scores."""
        sizes = []
        for size in SIZES:
            with suppress(InputError):
                sizes.append(self.rules(Order(size=size, words=words)).size)
        return sizes

    def new_session(self, order: Order) -> Session:
        """People have the first seats, which nobody holds yet."""
        rules, level = self.rules(order), one_of("level", order.level, [*LEVELS])
        lines_of(rules)  # built now, and not by whoever first scores a grid
        people = tuple(range(order.people))
        names = [PERSON] if len(people) == 1 else [unnamed(seat) for seat in people]
        players = (*names, *[level] * (rules.players - len(people)))
        seating = Seating(digests=(None,) * rules.players)
        return Session(rules, players, fresh_seed(), None, people=people, seating=seating)
