"""Who plays whom, in which seats and with which seed."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import NamedTuple

from wordsworth.errors import InputError
from wordsworth.game.rules import Rules, as_rules
from wordsworth.strategies.specs import Spec, distinct_names
from wordsworth.validation import items_of, whole_number

MOST_GAMES = 10**9
Lineup = tuple[str, ...]  # its members' names


class Fixture(NamedTuple):
    lineup: Lineup
    sides: tuple[int, ...]  # by seat: which member of the lineup sits there
    names: tuple[str, ...]  # by seat
    seed: int


@dataclass(frozen=True)
class Schedule:
    """Every lineup plays `games` games, moving round the table by a seat each time.

    No game depends on how many there are, so a longer schedule begins with a shorter one.
    """

    players: Mapping[str, Spec]
    lineups: tuple[Lineup, ...]
    games: int
    seed: int
    rules: Rules
    paired: bool = False  # games that are to be set against each other share a seed

    def __len__(self) -> int:
        return len(self.lineups) * self.games

    def __getitem__(self, number: int) -> Fixture:
        turn, index = divmod(number, len(self.lineups))
        lineup = self.lineups[index]
        sides = tuple((seat + turn) % len(lineup) for seat in range(self.rules.players))
        return Fixture(lineup, sides, tuple(lineup[side] for side in sides), self.seed_of(number))

    def seed_of(self, number: int) -> int:
        turn, index = divmod(number, len(self.lineups))
        lineup = self.lineups[index]
        key: object
        if not self.paired:  # by names, so that a pairing's games do not depend on who else plays
            key = self.seed, list(lineup), turn
        elif len(self.lineups) == 1:  # the same again, with the seats swapped
            key = self.seed, turn // len(lineup)
        else:  # the same for each lineup
            key = self.seed, turn
        return int.from_bytes(hashlib.sha256(repr(key).encode()).digest()[:6], "big")

    @property
    def games_a_round(self) -> int:
        """In a round, every member of every lineup has the first seat once."""
        return len(self.lineups) * len(self.lineups[0])


def match_schedule(
    strategies: Sequence[Spec], games: int, seed: int, rules: Rules | None
) -> Schedule:
    rules, names = as_rules(rules), distinct_names(strategies)
    if not min(2, rules.players) <= len(strategies) <= rules.players:
        wanted = f"2 to {rules.players}" if rules.players > 2 else rules.players
        raise InputError(
            f"a match under these rules takes {wanted} strategies, not {len(strategies)}"
        )
    games, seed = _shared_equally(games, len(names)), whole_number("seed", seed, 0)
    players = dict(zip(names, strategies, strict=True))
    return Schedule(players, (tuple(names),), games, seed, rules)


def tournament_schedule(
    strategies: Sequence[Spec], games: int, seed: int, rules: Rules | None
) -> Schedule:
    rules = as_rules(rules)
    strategies = items_of("strategies", strategies, "a list of strategies")
    if not strategies:
        raise InputError("a tournament needs a list of strategies")
    names = distinct_names(strategies)
    if len(set(names)) < len(names):
        raise InputError(f"{max(names, key=names.count)} is entered twice")
    members = min(2, rules.players)
    lineups = tuple(combinations_with_replacement(names, members))
    games, seed = _shared_equally(games, members), whole_number("seed", seed, 0)
    players = dict(zip(names, strategies, strict=True))
    return Schedule(players, lineups, games, seed, rules)


def comparison_schedule(
    a: Spec, b: Spec, against: Spec | None, games: int, seed: int, rules: Rules | None
) -> Schedule:
    """As many whole rounds as fit in `games`, and at least one."""
    rules, specs = as_rules(rules), [a, b] if against is None else [a, b, against]
    names = distinct_names(specs)
    if names[0] == names[1]:  # a strategy may be compared with itself, as a control
        names[1] += " again"
    lineups: tuple[Lineup, ...]
    if rules.players > 1 and against is None:
        lineups = (tuple(names),)
    elif rules.players > 1 or against is None:
        lineups = tuple((name, *names[2:]) for name in names[:2])
    else:
        raise InputError("a game for one has no seat for `against`: both meet the same die")
    members = len(lineups[0])
    rounds = max(1, whole_number("games", games, 1, MOST_GAMES) // (len(lineups) * members))
    seed = whole_number("seed", seed, 0)
    players = dict(zip(names, specs, strict=True))
    return Schedule(players, lineups, rounds * members, seed, rules, paired=True)


def _shared_equally(games: int, members: int) -> int:
    """One game is for watching. More are rounded up, to share the seats equally."""
    games = whole_number("games", games, 1, MOST_GAMES)
    return games if games == 1 else games + -games % members
