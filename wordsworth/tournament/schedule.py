"""Who plays whom, in which seats and with which seed."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import NamedTuple

from wordsworth.errors import InputError
from wordsworth.game.rules import Rules, as_rules
from wordsworth.strategies.registry import Spec, spec_name
from wordsworth.validation import items_of, whole_number


class Fixture(NamedTuple):
    lineup: int
    sides: tuple[int, ...]  # by seat: which member of the lineup sits there
    specs: tuple[Spec, ...]  # by seat
    seed: int


@dataclass(frozen=True)
class Schedule:
    """Every lineup plays `games` games, moving round the table by a seat each time."""

    lineups: tuple[tuple[Spec, ...], ...]
    games: int
    seed: int
    rules: Rules

    def __len__(self) -> int:
        return len(self.lineups) * self.games

    @property
    def entrants(self) -> list[Spec]:
        return list(dict.fromkeys(spec for lineup in self.lineups for spec in lineup))

    def names(self, lineup: int) -> list[str]:
        return [spec_name(spec) for spec in self.lineups[lineup]]

    def __getitem__(self, number: int) -> Fixture:
        turn, lineup = divmod(number, len(self.lineups))
        members = self.lineups[lineup]
        sides = tuple((seat + turn) % len(members) for seat in range(self.rules.players))
        # From names, so that a pairing's games do not depend on who else has entered.
        digest = hashlib.sha256(repr((self.seed, self.names(lineup), turn)).encode()).digest()
        seed = int.from_bytes(digest[:6], "big")
        return Fixture(lineup, sides, tuple(members[side] for side in sides), seed)


def match_schedule(
    strategies: Sequence[Spec], games: int, seed: int, rules: Rules | None
) -> Schedule:
    rules = as_rules(rules)
    for spec in strategies:
        spec_name(spec)  # refuses what is no strategy
    if not min(2, rules.players) <= len(strategies) <= rules.players:
        wanted = f"2 to {rules.players}" if rules.players > 2 else rules.players
        raise InputError(
            f"a match under these rules takes {wanted} strategies, not {len(strategies)}"
        )
    return _schedule([tuple(strategies)], games, seed, rules)


def tournament_schedule(
    strategies: Sequence[Spec], games: int, seed: int, rules: Rules | None
) -> Schedule:
    rules = as_rules(rules)
    strategies = items_of("strategies", strategies, "a list of strategies")
    if not strategies:
        raise InputError("a tournament needs a list of strategies")
    names = [spec_name(spec) for spec in strategies]
    if len(set(names)) < len(names):
        raise InputError(f"{max(names, key=names.count)} is entered twice")
    lineups = combinations_with_replacement(strategies, min(2, rules.players))
    return _schedule(list(lineups), games, seed, rules)


def _schedule(lineups: Sequence[tuple[Spec, ...]], games: int, seed: int, rules: Rules) -> Schedule:
    games, members = whole_number("games", games, 1, 10**9), len(lineups[0])
    if games > 1:  # one game is for watching; more are rounded up to share the seats equally
        games += -games % members
    return Schedule(tuple(lineups), games, whole_number("seed", seed, 0), rules)
