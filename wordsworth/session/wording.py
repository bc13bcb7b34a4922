"""The names and sentences that the terminal and the browser share."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from wordsworth.game.rules import Rules
from wordsworth.grid import column_name
from wordsworth.lexicon.lexicon import BundledLexicon, Lexicon, unamended
from wordsworth.puzzles.entries import ACROSS
from wordsworth.session.departures import Departures
from wordsworth.session.state import PERSON, Session

YOU = "You"
SCORING = {
    "best": "its best word",
    "disjoint": "its best words that do not overlap",
    "maximal": "each word not inside a longer one",
    "all": "every word in it",
}
SCORING_IN_SHORT = {
    "best": "best word",
    "disjoint": "separate words",
    "maximal": "longest words",
    "all": "every word",
}
OWN_LIST = "own"
LISTS = {
    "standard": "a household dictionary",
    "knuth": "five-letter words only",
    "common": "everyday words",
    "large": "rare words too",
    OWN_LIST: "the host's own words",
}
# What a review says of its terms.
COST = (
    "A move expects the final score that good play would average from there."
    " Its cost is how far that falls short of what the better move expects."
)
RELATIONS = {
    "makes": "words that the better move completes",
    "keeps open": "words that it leaves room for, and your move shut out",
    "aims at": "words that it often leads to",
}


def unnamed(seat: int) -> str:
    return f"Player {seat + 1}"


def name_of(session: Session, seat: int | None) -> str:
    if seat is None:
        return "The die"
    name, people = session.players[seat], len(session.people)
    if seat in session.people:
        return YOU if name == PERSON else name
    if session.rules.players - people == 1:
        return f"Computer ({name})"
    return f"Computer {seat + 1} ({name})"


def list_name(lexicon: Lexicon) -> str:
    """Guests are not told the name of the host's file."""
    chosen = unamended(lexicon)
    return chosen.name if isinstance(chosen, BundledLexicon) else OWN_LIST


def variant_of(rules: Rules) -> str:
    size, words = f"{rules.size} × {rules.size}", f"{list_name(rules.lexicon)} list"
    return f"{size} · {words} · {SCORING_IN_SHORT[rules.scoring]}"


def rules_in_brief(rules: Rules) -> str:
    lengths = [length for length in reversed(list(rules.points)) if rules.lexicon.words(length)]
    points = ", ".join(f"{rules.points[length]} for {length} letters" for length in lengths)
    hidden = "" if rules.open_grids else " hidden"
    following = " It must go in the caller's row." if rules.follow_row else ""
    clean = " Crude words do not count." if rules.clean else ""
    house = " House words apply." if rules.allow or rules.exclude else ""
    return (
        f"Take turns to call a letter; everyone writes it in their own{hidden} grid, where it"
        f" cannot be moved.{following} A word's letters must be adjacent, across or down."
        f" Each row and column scores {SCORING[rules.scoring]}: {points}."
        f" The game ends when the grids are full, and the highest total wins.{clean}{house}"
    )


def winners_of(totals: Sequence[int], resigned: Collection[int] = ()) -> list[int]:
    standing = {index: total for index, total in enumerate(totals) if index not in resigned}
    return [index for index, total in standing.items() if total == max(standing.values())]


def verdict(names: Sequence[str], totals: Sequence[int], resigned: Collection[int] = ()) -> str:
    winners = [names[index] for index in winners_of(totals, resigned)]
    if len(names) == 1:
        return f"{names[0]} scored {totals[0]}."
    if len(winners) > 1:
        return f"A draw: {in_a_list(winners)} share the top score."
    return "You win!" if winners == [YOU] else f"{winners[0]} wins."


def how_it_ended(names: Sequence[str], departures: Departures) -> str:
    """Empty if everyone stayed to the end."""
    if departures.resigned:
        return f"{in_a_list([names[seat] for seat in departures.resigned])} resigned."
    return "The game was ended early, and scored as it stood." if departures.ended else ""


class LineOfWords(NamedTuple):
    relation: str  # one of RELATIONS
    direction: str
    line: int
    name: str  # such as "row 3" or "column B"
    words: list[str]


def words_by_line(move: Mapping[str, Any]) -> list[LineOfWords]:
    """Of a reviewed move, as `move_as_json` gives it."""
    groups: dict[tuple[str, str, int], list[str]] = {}
    for relation, field in zip(RELATIONS, ("makes", "kept_open", "aims"), strict=True):
        for word in move[field]:
            direction, line = move["lines"][word]
            groups.setdefault((relation, direction, line), []).append(word)
    return [LineOfWords(*key, _line_name(*key[1:]), words) for key, words in groups.items()]


def _line_name(direction: str, line: int) -> str:
    return f"row {line + 1}" if direction == ACROSS else f"column {column_name(line)}"


def in_a_list(items: Sequence[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def as_sentence(message: str) -> str:
    """An error's message, to show among other sentences."""
    return message[:1].upper() + message[1:].removesuffix(".") + "."
