"""From all of a schedule's games to standings, pairings and ratings."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wordsworth.game.records import GameRecord
from wordsworth.game.rules import Rules
from wordsworth.intervals import Interval
from wordsworth.tournament.ratings import ratings
from wordsworth.tournament.schedule import Schedule
from wordsworth.tournament.tallies import Outcome, SideResult, Tally, side_result, tally_of

DIE = "the die"
WINS = {"win": 1, "draw": 0.5, "loss": 0, None: 0}


class ForfeitCount(NamedTuple):
    """How often a strategy forfeited for one reason.

    Attributes:
        strategy: Its name.
        reason: The error, in one line.
        games: How many it lost that way.
    """

    strategy: str
    reason: str
    games: int


@dataclass(frozen=True)
class Summary:
    """The figures alone, which reports read. Results explains them."""

    rules: Rules
    seed: int
    standings: tuple[Tally, ...]
    pairings: tuple[Tally, ...]
    by_seat: tuple[Tally, ...]
    forfeits: tuple[ForfeitCount, ...]
    first_game: GameRecord = field(repr=False)


def summarise(schedule: Schedule, outcomes: Sequence[Outcome], first_game: GameRecord) -> Summary:
    pairings: dict[tuple[str, str], list[SideResult]] = {}
    by_seat: list[list[SideResult]] = [[] for _ in range(schedule.rules.players)]
    forfeits: Counter[tuple[str, str]] = Counter()
    wins: dict[tuple[str, str], float] = defaultdict(float)
    for number, outcome in enumerate(outcomes):
        fixture = schedule[number]
        names = schedule.names(fixture.lineup)
        for side, name in enumerate(names):
            if name in names[:side]:
                continue  # in self-play one side is followed, so that no game counts twice
            seats = [seat for seat, sitter in enumerate(fixture.sides) if sitter == side]
            others, game = names[:side] + names[side + 1 :], side_result(outcome, seats)
            pairings.setdefault((name, " + ".join(others) or DIE), []).append(game)
            for other in others:
                wins[name, other] += WINS[game.result]
        for seat, games in enumerate(by_seat):
            games.append(side_result(outcome, [seat]))
        if outcome.forfeit:
            forfeits[names[fixture.sides[outcome.forfeit.seat]], outcome.forfeit.reason] += 1

    entrants = list(dict.fromkeys(name for name, _ in pairings))
    rated: Sequence[Interval | None] = [None] * len(entrants)
    if schedule.rules.players > 1 and len(entrants) > 1:
        rated = ratings([[wins[a, b] for b in entrants] for a in entrants])
    standings = []
    for name, rating in zip(entrants, rated, strict=True):
        against_others = [g for (a, b), games in pairings.items() if a == name != b for g in games]
        standings.append(tally_of(name, None, against_others or pairings[name, name], rating))
    standings.sort(key=lambda tally: (tally.rating or (), tally.score or ()), reverse=True)
    return Summary(
        schedule.rules,
        schedule.seed,
        tuple(standings),
        tuple(tally_of(name, opponent, games) for (name, opponent), games in pairings.items()),
        tuple(tally_of(f"seat {seat + 1}", None, games) for seat, games in enumerate(by_seat)),
        tuple(ForfeitCount(*who_and_why, games) for who_and_why, games in forfeits.items()),
        first_game,
    )
