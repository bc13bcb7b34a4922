"""How many games a short training has. That follows from the rules alone, so it always repeats."""

from collections.abc import Sequence
from typing import NamedTuple

from wordsworth.engine.graph import line_graph
from wordsworth.engine.kinds import (
    BUILDER,
    ENGLISH,
    MIDDLE,
    SPITEFUL,
    UNIFORM,
    turns_against_chance,
)
from wordsworth.engine.shipped import shipped_checksum
from wordsworth.game.lines import Lines
from wordsworth.game.rules import USUAL_SIZE, Rules
from wordsworth.kernels.engine import Turns

RECIPE = 1  # part of the cached files' names: raise it when the result changes
FEWEST_GAMES, GAMES_A_STATE = 20_000, 50
# A larger grid, alphabet or list than the usual one makes slower games, and so gets fewer.
MOST_GAMES, MOST_GAMES_WITHOUT_GRAPH = 900_000, 8000
USUAL_LETTERS, USUAL_WORDS = 26, 20_000
TRIALS, TRIAL_SHARE = 4, 0.09  # of the games, for each
SHARES = {SPITEFUL: 0.07, UNIFORM: 0.19, MIDDLE: 0.08, ENGLISH: 0.14, BUILDER: 0.16}
TABLE_GAMES_A_NETWORK_GAME = 25
NETWORK_GAME_COST = 10  # in games for the tables, so that progress is even


class Lesson(NamedTuple):
    """A part of a course that one thread takes, and that is cached when it ends."""

    name: str
    kinds: tuple[int, ...]  # of caller, which it is against and for
    table_games: int
    network_games: int

    @property
    def work(self) -> int:
        return self.table_games + NETWORK_GAME_COST * self.network_games


class Course(NamedTuple):
    """All that a short training depends on."""

    lines: Lines
    players: int
    follow_row: bool

    @classmethod
    def of(cls, lines: Lines, rules: Rules) -> "Course":
        """A lone player's game is that of two, but that the die names no row."""
        return cls(lines, max(rules.players, 2), rules.follow_row and rules.players > 1)

    @property
    def name(self) -> str:
        rows = "-follow-row" if self.follow_row else ""
        return f"short{RECIPE}-{self.lines.digest}-{self.players}{rows}-{shipped_checksum()}"

    def trials(self) -> list[Lesson]:
        games = round(self._table_games() * TRIAL_SHARE)
        numbers = range(TRIALS if games else 0)
        return [Lesson(f"{self.name}-trial{n}", (ENGLISH,), games, 0) for n in numbers]

    def lessons(self) -> list[Lesson]:
        """Those after the trials, with the longest first so that threads end together."""
        if not line_graph(self.lines):
            # Games are slow, and phases learned without tables lose points: one network serves all.
            return [Lesson(f"{self.name}-network", tuple(SHARES), 0, self._games_without_graph())]
        lessons = []
        for kind, share in SHARES.items():
            games = round(self._table_games() * share)
            network_games = games // TABLE_GAMES_A_NETWORK_GAME
            lessons.append(Lesson(f"{self.name}-kind{kind}", (kind,), games, network_games))
        return sorted(lessons, key=lambda lesson: -lesson.work)

    def _table_games(self) -> int:
        if not (graph := line_graph(self.lines)):
            return 0
        most = MOST_GAMES * USUAL_SIZE**4 // self.lines.rules.size**4
        return min(FEWEST_GAMES + GAMES_A_STATE * graph.state_count, self._for_alphabet(most))

    def _games_without_graph(self) -> int:
        _, points, _, lexicon = self.lines.rules
        words = sum(len(lexicon.words(length)) for length, _ in points)
        return self._for_alphabet(MOST_GAMES_WITHOUT_GRAPH * USUAL_WORDS // max(words, USUAL_WORDS))

    def _for_alphabet(self, games: int) -> int:
        return games * USUAL_LETTERS // max(len(self.lines.alphabet), USUAL_LETTERS)

    def seatings(self, callers: Sequence[Sequence[float]]) -> list[Turns]:
        """Every seat against each caller."""
        size, points, scoring, lexicon = self.lines.rules
        rules = Rules(
            size=size,
            points=dict(points),
            scoring=scoring,
            lexicon=lexicon,
            players=self.players,
            follow_row=self.follow_row,
        )
        seats = range(self.players)
        return [turns_against_chance(rules, seat, each) for each in callers for seat in seats]
