"""From games to the figures that describe them."""

from __future__ import annotations

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from wordsworth.game.records import Forfeit, GameRecord
from wordsworth.game.rules import Rules
from wordsworth.game.state import Game
from wordsworth.intervals import Interval, mean_interval, rate_interval
from wordsworth.storage import StrPath
from wordsworth.tournament.ratings import ratings
from wordsworth.tournament.schedule import Schedule

if TYPE_CHECKING:
    from rich.console import RenderableType

DIE = "the die"


class Outcome(NamedTuple):
    """A game in brief, by seat."""

    scores: tuple[int, ...]
    seconds: tuple[float, ...]
    moves: tuple[int, ...]
    forfeit: Forfeit | None


def outcome_of(record: GameRecord, game: Game) -> Outcome:
    moves = Counter(move.seat for move in record.moves)
    seats = range(record.rules.players)
    seconds = record.seconds or (0.0,) * len(seats)
    return Outcome(game.scores, seconds, tuple(moves[seat] for seat in seats), record.forfeit)


class _Showing(NamedTuple):
    """How one side did in one game. A side may hold several seats."""

    score: float | None  # None if the game was forfeited
    result: str | None  # win, draw or loss; None for a lone player
    forfeited: bool
    seconds: float
    moves: int


def _showing(outcome: Outcome, seats: list[int]) -> _Showing:
    everyone = range(len(outcome.scores))
    forfeited = outcome.forfeit is not None and outcome.forfeit.seat in seats
    if outcome.forfeit:
        score, result = None, "loss" if forfeited else "win"
    else:
        score = statistics.fmean(outcome.scores[seat] for seat in seats)
        on_top = {seat in seats for seat in everyone if outcome.scores[seat] == max(outcome.scores)}
        result = "draw" if len(on_top) == 2 else "win" if on_top.pop() else "loss"
    return _Showing(
        score,
        result if len(everyone) > 1 else None,
        forfeited,
        sum(outcome.seconds[seat] for seat in seats),
        sum(outcome.moves[seat] for seat in seats),
    )


@dataclass(frozen=True)
class Tally:
    """One strategy's games against one opponent, or against all of them."""

    strategy: str
    opponent: str | None
    games: int
    score: Interval | None  # the mean, over games that were played out
    wins: int
    draws: int
    losses: int
    forfeits: int  # by this strategy; they are among the losses
    rating: Interval | None
    seconds_per_move: float = field(compare=False)

    @property
    def share(self) -> Interval | None:
        """Of the games won, a draw counting half."""
        return self.rate(self.wins + self.draws / 2)

    def rate(self, count: float) -> Interval | None:
        """`tally.rate(tally.draws)` is the share of games drawn."""
        return rate_interval(count, self.wins + self.draws + self.losses)


def _tally(
    strategy: str, opponent: str | None, games: Sequence[_Showing], rating: Interval | None = None
) -> Tally:
    results = Counter(game.result for game in games)
    return Tally(
        strategy,
        opponent,
        len(games),
        mean_interval([game.score for game in games if game.score is not None]),
        results["win"],
        results["draw"],
        results["loss"],
        sum(game.forfeited for game in games),
        rating,
        sum(game.seconds for game in games) / max(1, sum(game.moves for game in games)),
    )


class ForfeitCount(NamedTuple):
    strategy: str
    reason: str
    games: int


@dataclass(frozen=True)
class Results:
    """`standings` are best first, and leave out self-play unless there is nothing else."""

    rules: Rules
    seed: int
    standings: tuple[Tally, ...]
    pairings: tuple[Tally, ...]
    by_seat: tuple[Tally, ...]
    forfeits: tuple[ForfeitCount, ...]
    first_game: GameRecord = field(repr=False)

    def pairing(self, strategy: str, opponent: str) -> Tally:
        return {(t.strategy, t.opponent): t for t in self.pairings}[strategy, opponent]

    def to_json(self) -> str:
        from wordsworth.tournament import reports

        return reports.as_json(self)

    def to_csv(self) -> str:
        from wordsworth.tournament import reports

        return reports.as_csv(self)

    def save_heatmap(self, path: StrPath) -> None:
        """Draw mean scores and win rates side by side, as PNG or SVG. Needs the plot extra."""
        from wordsworth.tournament import heatmaps

        heatmaps.save(self, path)

    def __rich__(self) -> RenderableType:
        from wordsworth.tournament import reports

        return reports.as_tables(self)


def summarise(schedule: Schedule, outcomes: Sequence[Outcome], first_game: GameRecord) -> Results:
    pairings: dict[tuple[str, str], list[_Showing]] = {}
    by_seat: list[list[_Showing]] = [[] for _ in range(schedule.rules.players)]
    forfeits: Counter[tuple[str, str]] = Counter()
    wins: dict[tuple[str, str], float] = defaultdict(float)
    for number, outcome in enumerate(outcomes):
        fixture = schedule[number]
        names = schedule.names(fixture.lineup)
        for side, name in enumerate(names):
            if name in names[:side]:
                continue  # in self-play one side is followed, so that no game counts twice
            seats = [seat for seat, sitter in enumerate(fixture.sides) if sitter == side]
            others, showing = names[:side] + names[side + 1 :], _showing(outcome, seats)
            pairings.setdefault((name, " + ".join(others) or DIE), []).append(showing)
            for other in others:
                wins[name, other] += {"win": 1, "draw": 0.5}.get(showing.result or "", 0)
        for seat, games in enumerate(by_seat):
            games.append(_showing(outcome, [seat]))
        if outcome.forfeit:
            forfeits[names[fixture.sides[outcome.forfeit.seat]], outcome.forfeit.reason] += 1

    entrants = list(dict.fromkeys(name for name, _ in pairings))
    rated: Sequence[Interval | None] = [None] * len(entrants)
    if schedule.rules.players > 1 and len(entrants) > 1:
        rated = ratings([[wins[a, b] for b in entrants] for a in entrants])
    standings = []
    for name, rating in zip(entrants, rated, strict=True):
        against_others = [g for (a, b), games in pairings.items() if a == name != b for g in games]
        standings.append(_tally(name, None, against_others or pairings[name, name], rating))
    standings.sort(key=lambda tally: (tally.rating or (), tally.score or ()), reverse=True)
    return Results(
        schedule.rules,
        schedule.seed,
        tuple(standings),
        tuple(_tally(name, opponent, games) for (name, opponent), games in pairings.items()),
        tuple(_tally(f"seat {seat + 1}", None, games) for seat, games in enumerate(by_seat)),
        tuple(ForfeitCount(*who_and_why, games) for who_and_why, games in forfeits.items()),
        first_game,
    )
