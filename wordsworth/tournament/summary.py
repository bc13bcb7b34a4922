"""From single games to each strategy's figures: standings, pairings and ratings."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from wordsworth.game.records import Forfeit, GameRecord
from wordsworth.game.rules import Rules
from wordsworth.game.state import Game
from wordsworth.intervals import Interval, Z, mean_interval, rate_interval, unbounded
from wordsworth.tournament.schedule import Schedule
from wordsworth.validation import refuse

AVERAGE_RATING = 1500
ELO = 400 / math.log(10)
# Half a win each way in every pairing, so that a clean sweep has a finite rating.
PRIOR_WINS = 0.5
DIE = "the die"
WINS = {"win": 1, "draw": 0.5, "loss": 0, None: 0}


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


class SideResult(NamedTuple):
    """How one side did in one game. A side may hold several seats."""

    score: float | None  # None if the game was forfeited
    result: str | None  # win, draw or loss; None for a lone player
    forfeited: bool
    seconds: float
    moves: int


def side_result(outcome: Outcome, seats: Sequence[int]) -> SideResult:
    points = seconds = 0.0
    moves = on_top = 0
    top = max(outcome.scores)
    for seat in seats:
        points += outcome.scores[seat]
        seconds += outcome.seconds[seat]
        moves += outcome.moves[seat]
        if outcome.scores[seat] == top:
            on_top += 1
    forfeited = outcome.forfeit is not None and outcome.forfeit.seat in seats
    if len(outcome.scores) == 1:
        result = None
    elif outcome.forfeit:
        result = "loss" if forfeited else "win"
    elif not on_top:
        result = "loss"
    else:
        result = "win" if on_top == outcome.scores.count(top) else "draw"
    score = None if outcome.forfeit else points / len(seats)
    return SideResult(score, result, forfeited, seconds, moves)


@dataclass(frozen=True)
class Tally:
    """One strategy's games against one opponent, or against all of them.

    Attributes:
        strategy: Its name.
        opponent: The other's name, or None for all the others.
        games: How many it played.
        score: Its mean score in the games that were played out, if there were any.
        wins: Games in which it alone had the top score, or another forfeited.
        draws: Games in which it shared the top score.
        losses: The other games. A lone player has no wins, draws or losses.
        forfeits: Games that it forfeited, which are among the losses.
        rating: On the Elo scale, averaging 1500. Only standings have one.
        seconds_per_move: Its mean thinking time.
    """

    strategy: str
    opponent: str | None
    games: int
    score: Interval | None
    wins: int
    draws: int
    losses: int
    forfeits: int
    rating: Interval | None
    seconds_per_move: float = field(compare=False)

    @property
    def share(self) -> Interval | None:
        """The share of the games that it won, from 0 to 1, a draw counting half."""
        return self.rate(self.wins + self.draws / 2)

    def rate(self, count: float) -> Interval | None:
        """A count as a share of the games, or None for a lone player.

        Args:
            count: Such as `tally.draws`.
        """
        if not hasattr(count, "__float__"):
            refuse("count", "a number", count)
        return rate_interval(count, self.wins + self.draws + self.losses)


def tally_of(
    strategy: str, opponent: str | None, games: Sequence[SideResult], rating: Interval | None = None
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


def ratings(wins: list[list[float]]) -> list[Interval]:
    """On the Elo scale: the Bradley-Terry strengths that make the results most likely.

    `wins[a][b]` is how often a beat b, a draw being half.
    """
    won = np.array(wins) + PRIOR_WINS
    np.fill_diagonal(won, 0)
    played, strengths = won + won.T, np.zeros(len(won))
    for _ in range(200):  # Newton's method; the pseudo-inverse keeps the mean at zero
        chance = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        information = played * chance * (1 - chance)
        covariance = np.linalg.pinv(
            np.diag(information.sum(1)) - information, 1e-12, hermitian=True
        )
        step = covariance @ (won - played * chance).sum(1)
        strengths += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    centres = (AVERAGE_RATING + ELO * strengths).round(3).tolist()
    errors = (Z * ELO * np.sqrt(covariance.diagonal().clip(0))).round(3).tolist()
    return [Interval(c, c - e, c + e) for c, e in zip(centres, errors, strict=True)]


class _ForfeitCount(NamedTuple):
    strategy: str
    reason: str
    games: int


class ForfeitCount(_ForfeitCount):
    """How often a strategy forfeited for one reason. It unpacks as (strategy, reason, games).

    Attributes:
        strategy: Its name.
        reason: The error, in one line.
        games: How many it lost that way.
        traceback: That of the first of those games, or empty if it is not known.
    """

    traceback: str = ""

    def __new__(cls, strategy: str, reason: str, games: int, traceback: str = "") -> "ForfeitCount":
        count = super().__new__(cls, strategy, reason, games)
        count.traceback = traceback
        return count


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


def count_forfeits(schedule: Schedule, outcomes: Sequence[Outcome]) -> tuple[ForfeitCount, ...]:
    games: Counter[tuple[str, str]] = Counter()
    tracebacks: dict[tuple[str, str], str] = {}
    for number, outcome in enumerate(outcomes):
        if forfeit := outcome.forfeit:
            who_and_why = schedule[number].names[forfeit.seat], forfeit.reason
            games[who_and_why] += 1
            tracebacks.setdefault(who_and_why, forfeit.traceback)
    return tuple(ForfeitCount(*key, count, tracebacks[key]) for key, count in games.items())


def summarise(schedule: Schedule, outcomes: Sequence[Outcome], first_game: GameRecord) -> Summary:
    pairings: dict[tuple[str, str], list[SideResult]] = {}
    seats = range(schedule.rules.players)
    by_seat = [[side_result(outcome, [seat]) for outcome in outcomes] for seat in seats]
    wins: dict[tuple[str, str], float] = defaultdict(float)
    step = schedule.games_a_round  # after which all sit as they did
    for first in range(min(step, len(outcomes))):
        fixture = schedule[first]
        names = fixture.lineup
        for side, name in enumerate(names):
            if name in names[:side]:
                continue  # in self-play one side is followed, so that no game counts twice
            held = [seat for seat in seats if fixture.sides[seat] == side]
            if len(held) == 1:
                games = by_seat[held[0]][first::step]
            else:
                games = [side_result(outcome, held) for outcome in outcomes[first::step]]
            others = names[:side] + names[side + 1 :]
            pairings.setdefault((name, " + ".join(others) or DIE), []).extend(games)
            for other in others:
                wins[name, other] += sum(WINS[game.result] for game in games)

    entrants = list(dict.fromkeys(name for name, _ in pairings))
    rated: Sequence[Interval | None] = [None] * len(entrants)
    if schedule.rules.players > 1 and len(entrants) > 1:
        rated = ratings([[wins[a, b] for b in entrants] for a in entrants])
    standings = []
    for name, rating in zip(entrants, rated, strict=True):
        against_others = [g for (a, b), games in pairings.items() if a == name != b for g in games]
        games = against_others or pairings[name, name]
        shown = unbounded(rating.value) if rating and len(games) == 1 else rating
        standings.append(tally_of(name, None, games, shown))
    standings.sort(key=lambda tally: (tally.rating or (), tally.score or ()), reverse=True)
    return Summary(
        schedule.rules,
        schedule.seed,
        tuple(standings),
        tuple(tally_of(name, opponent, games) for (name, opponent), games in pairings.items()),
        tuple(tally_of(f"seat {seat + 1}", None, games) for seat, games in enumerate(by_seat)),
        count_forfeits(schedule, outcomes),
        first_game,
    )
