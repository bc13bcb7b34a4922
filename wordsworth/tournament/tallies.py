"""From single games to one strategy's figures."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wordsworth.game.records import Forfeit, GameRecord
from wordsworth.game.state import Game
from wordsworth.intervals import Interval, mean_interval, rate_interval
from wordsworth.validation import refuse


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


def side_result(outcome: Outcome, seats: list[int]) -> SideResult:
    everyone = range(len(outcome.scores))
    forfeited = outcome.forfeit is not None and outcome.forfeit.seat in seats
    if outcome.forfeit:
        score, result = None, "loss" if forfeited else "win"
    else:
        score = statistics.fmean(outcome.scores[seat] for seat in seats)
        on_top = {seat for seat in everyone if outcome.scores[seat] == max(outcome.scores)}
        if on_top.isdisjoint(seats):
            result = "loss"
        elif on_top.issubset(seats):
            result = "win"
        else:
            result = "draw"
    return SideResult(
        score,
        result if len(everyone) > 1 else None,
        forfeited=forfeited,
        seconds=sum(outcome.seconds[seat] for seat in seats),
        moves=sum(outcome.moves[seat] for seat in seats),
    )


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
