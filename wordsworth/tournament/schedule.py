"""Who plays whom, in which seats and with which seed."""

import hashlib
from dataclasses import dataclass
from typing import NamedTuple

from wordsworth.game.rules import Rules
from wordsworth.strategies.registry import Spec, spec_name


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
