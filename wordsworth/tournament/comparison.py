"""Comparing two strategies, with as few games as settle it."""

import json
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from wordsworth.engine.store import LOGGER
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules
from wordsworth.game.saved_rules import rules_for_report
from wordsworth.intervals import Interval
from wordsworth.strategies.specs import Spec
from wordsworth.text import counted, printable
from wordsworth.tournament import results
from wordsworth.tournament.game_log import GameLog, game_log
from wordsworth.tournament.hosting import Conditions, RunOptions
from wordsworth.tournament.running import play_schedule
from wordsworth.tournament.schedule import Fixture, Schedule, comparison_schedule
from wordsworth.tournament.sequential import ConfidenceSequence
from wordsworth.tournament.summary import WINS, ForfeitCount, Outcome, count_forfeits, side_result
from wordsworth.validation import Unpack, one_of, real_number, refuse

VERSION = 1
MOST_GAMES, ERROR_RATE = 10_000, 0.05
WINS_MARGIN = 0.1  # 55% of the games to 45%
SCORE_MARGIN = 0.01  # of a grid whose every line is the top word
ROUNDS_TO_SUSPECT = 5  # fewer may have the same scores by chance
ROUNDS_TO_GIVE_UP = 20  # if both strategies have forfeited in every one

Measure = Literal["wins", "score"]
Verdict = Literal["better", "worse", "equal", "undecided"]


@dataclass(frozen=True)
class Comparison:
    """Whether one strategy is better than another. `print` says so in a few lines.

    Attributes:
        a: The name of the first.
        b: The name of the second.
        against: The name of the opponent that both met, if there was one.
        verdict: What `a` is to `b`: "better", "worse", "equal" within the margin, or "undecided"
            when the games ran out.
        measure: "wins" for the share of games won, from 0 to 1, or "score" for points a game.
        means: That measure for `a` and for `b`, or None if no game counted.
        difference: That of `a` less that of `b`, or None if no game counted. Its interval is for
            `error_rate`, and allows for the early stop.
        margin: The difference that was too small to matter.
        error_rate: The most chance that the interval misses the true difference.
        games: How many were played, in all.
        forfeits: Who forfeited games, and why.
        rules: The rules of its games.
        seed: The seed of its games.
        games_from_file: How many of the games were read from `save`.
    """

    a: str
    b: str
    against: str | None
    verdict: Verdict
    measure: Measure
    means: tuple[float, float] | None
    difference: Interval | None
    margin: float
    error_rate: float
    games: int
    forfeits: tuple[ForfeitCount, ...]
    rules: Rules = field(repr=False)
    seed: int
    games_from_file: int = field(default=0, compare=False)

    def to_json(self) -> str:
        """All the figures, in the format wordsworth-comparison."""
        document = {
            "format": "wordsworth-comparison",
            "version": VERSION,
            "rules": rules_for_report(self.rules),
            **self._figures(),
            "forfeits": results.forfeit_fields(self.forfeits),
        }
        return json.dumps(document, indent=2) + "\n"

    def to_csv(self) -> str:
        """A heading and one row."""
        return results.csv_of([self._figures()])

    def _figures(self) -> dict[str, Any]:
        names = ("seed", "a", "b", "against", "verdict", "measure", "margin", "error_rate", "games")
        mean_a, mean_b = [round(mean, 4) for mean in self.means] if self.means else [None, None]
        return {name: getattr(self, name) for name in names} | {
            "mean_a": mean_a,
            "mean_b": mean_b,
            **results.interval_fields("difference", self.difference),
        }

    def _headline(self) -> str:
        finding = {
            "better": f"{self.a} is better than {self.b}",
            "worse": f"{self.a} is worse than {self.b}",
            "equal": f"{self.a} and {self.b} are equal to within {self._amount(self.margin)}",
            "undecided": f"It is undecided whether {self.a} is better than {self.b}",
        }[self.verdict]
        setting = f" against {self.against}" if self.against else ""
        return f"{finding}{setting}, after {counted(self.games, 'game')}."

    def _rows(self) -> list[tuple[str, str]]:
        if not self.means or not self.difference:
            return []
        value, low, high = (self._amount(each, sign="+") for each in self.difference)
        confidence = f"{100 * (1 - self.error_rate):g}%"
        return [
            (
                "games won" if self.measure == "wins" else "mean score",
                " to ".join(map(self._amount, self.means)),
            ),
            ("difference", f"{value} ({confidence} interval: {low} to {high})"),
        ]

    def _amount(self, amount: float, sign: str = "") -> str:
        return format(amount, sign + (".1%" if self.measure == "wins" else ".2f"))

    def __str__(self) -> str:
        figures = [f"  {label}: {text}" for label, text in self._rows()]
        lines = [self._headline(), *figures, *results.forfeit_lines(self.forfeits)]
        return "\n".join(map(printable, lines))

    def _repr_html_(self) -> str:
        figures = results.html_table([], self._rows())
        return results.html_page(
            results.html_paragraph(self._headline()), figures, results.html_forfeits(self.forfeits)
        )


def compare(
    a: Spec,
    b: Spec,
    against: Spec | None = None,
    *,
    measure: Measure | None = None,
    margin: float | None = None,
    error_rate: float = ERROR_RATE,
    games: int = MOST_GAMES,
    seed: int = 0,
    rules: Rules | None = None,
    **options: Unpack[RunOptions],
) -> Comparison:
    """Find out whether `a` is better than `b`, and stop as soon as the answer is known.

    Args:
        a: A strategy, in any form that `run_match` takes.
        b: The one to measure it by.
        against: An opponent for both to meet, with the same seeds. Without one they meet each
            other, in pairs of games with the seats swapped; or, in a game for one, the same die.
        measure: "wins" or "score". By default wins if they meet each other, and else the score.
        margin: A difference too small to matter: by default 0.1 in wins, or in the usual game one
            point. With 0 they are never called equal.
        error_rate: The most chance of a wrong verdict, such as calling equal players different.
        games: The most to play, in all.
        seed: Gives the same answer on any number of workers, unless a strategy goes by the clock.
        rules: By default the usual ones.
        **options: How to play them: workers, executor, save, progress, skip_training, move_seconds
            and raise_errors. `RunOptions` explains each.

    Example:
        >>> compare("greedy", "sleepy").verdict
        'better'
    """
    schedule = comparison_schedule(a, b, against, games, seed, rules)
    test = SequentialTest(schedule, measure, margin, error_rate)
    return test.run(game_log(options.get("save")), Conditions(**options))


class SequentialTest:
    """Takes a schedule's games in order. Each round is one observation of the difference."""

    def __init__(
        self, schedule: Schedule, measure: Measure | None, margin: float | None, error_rate: float
    ) -> None:
        self._schedule, rules = schedule, schedule.rules
        self._head_to_head = len(schedule.lineups) == 1
        if measure is None:
            measure = "wins" if self._head_to_head else "score"
        self._measure: Measure = one_of("measure", measure, get_args(Measure))
        if measure == "wins" and rules.players == 1:
            refuse("measure", "score in a game for one", measure)
        self._best = 1 if measure == "wins" else lines_of(rules).score_bound
        if margin is None:
            perfect = 2 * rules.size * max(rules.points.values())
            margin = WINS_MARGIN if measure == "wins" else SCORE_MARGIN * perfect
        self._margin = real_number("margin", margin, 0, self._best)
        self._error_rate = real_number("error_rate", error_rate, 1e-9, 0.5)
        self._differences = ConfidenceSequence(self._best, self._error_rate)
        self._round: list[tuple[Fixture, Outcome]] = []
        self._means: list[tuple[float, float]] = []  # by round: for a and for b
        self._rounds_both_forfeited = 0
        self._verdict: Verdict = "undecided"

    def run(self, log: GameLog, conditions: Conditions) -> Comparison:
        schedule = self._schedule
        run = play_schedule(schedule, log, conditions, until=self._is_settled_by)
        if _lacks_luck(run.outcomes, schedule.games_a_round):
            LOGGER.warning(
                "Every round had the same scores. If these strategies use no luck, the result"
                f" rests on just {schedule.games_a_round} games: try an opponent that varies."
            )
        first, last = schedule.lineups[0], schedule.lineups[-1]
        means = [statistics.fmean(side) for side in zip(*self._means, strict=True)]
        return Comparison(
            a=first[0],
            b=first[1] if self._head_to_head else last[0],
            against=last[1] if not self._head_to_head and len(last) > 1 else None,
            verdict=self._verdict,
            measure=self._measure,
            means=(means[0], means[1]) if means else None,
            difference=self._differences.interval(),
            margin=self._margin,
            error_rate=self._error_rate,
            games=len(run.outcomes),
            forfeits=count_forfeits(schedule, run.outcomes),
            rules=schedule.rules,
            seed=schedule.seed,
            games_from_file=run.games_from_file,
        )

    def _is_settled_by(self, number: int, outcome: Outcome) -> bool:
        self._round.append((self._schedule[number], outcome))
        if len(self._round) == self._schedule.games_a_round:
            games, self._round = self._round, []
            if self._did_both_forfeit(games):  # then neither has shown that it can play
                self._rounds_both_forfeited += 1
            elif self._head_to_head:
                self._observe(self._mean(games, side=0), self._mean(games, side=1))
            elif not any(map(_was_forfeited_by_opponent, games)):  # that says nothing of a or b
                self._observe(self._mean(games[::2], side=0), self._mean(games[1::2], side=0))
        is_hopeless = self._rounds_both_forfeited >= ROUNDS_TO_GIVE_UP and not self._means
        return is_hopeless or self._verdict != "undecided"

    def _did_both_forfeit(self, games: Sequence[tuple[Fixture, Outcome]]) -> bool:
        failed = {fixture.names[each.forfeit.seat] for fixture, each in games if each.forfeit}
        return failed.issuperset([*self._schedule.players][:2])

    def _observe(self, a: float, b: float) -> None:
        differences, margin = self._differences, self._margin
        self._means.append((a, b))
        differences.add(a - b)
        if differences.is_above(0):
            self._verdict = "better"
        elif differences.is_below(0):
            self._verdict = "worse"
        elif differences.is_above(-margin) and differences.is_below(margin):
            self._verdict = "equal"

    def _mean(self, games: Sequence[tuple[Fixture, Outcome]], side: int) -> float:
        values: list[float] = []
        for fixture, outcome in games:
            seats = [seat for seat, sitter in enumerate(fixture.sides) if sitter == side]
            game = side_result(outcome, seats)
            if game.score is None:
                values.append(0 if game.forfeited else self._best)
            else:
                values.append(WINS[game.result] if self._measure == "wins" else game.score)
        return statistics.fmean(values)


def _lacks_luck(outcomes: Sequence[Outcome], games_a_round: int) -> bool:
    """Whether several rounds were played out, and each repeated the first."""
    if len(outcomes) < ROUNDS_TO_SUSPECT * games_a_round or any(each.forfeit for each in outcomes):
        return False
    scores = [outcome.scores for outcome in outcomes]
    return scores[games_a_round:] == scores[:-games_a_round]


def _was_forfeited_by_opponent(game: tuple[Fixture, Outcome]) -> bool:
    fixture, outcome = game
    return outcome.forfeit is not None and fixture.sides[outcome.forfeit.seat] != 0
