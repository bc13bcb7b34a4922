"""Going over a game: what each move cost, and what the letters could have made."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from wordsworth.analysis.appraisal import Appraisal, LineWord, appraise
from wordsworth.analysis.decency import best_decent_arrangement
from wordsworth.analysis.hints import usual_rollouts
from wordsworth.engine.beliefs.calls import predict_calls
from wordsworth.engine.model import Model
from wordsworth.engine.observation import IndexedMove, observe
from wordsworth.engine.opponents import turns_against_chance
from wordsworth.engine.search import SearchLimits
from wordsworth.engine.store import ModelSpec, find_model
from wordsworth.errors import InputError
from wordsworth.game.records import GameRecord
from wordsworth.game.rules import Rules
from wordsworth.game.scoring import score
from wordsworth.game.view import Move
from wordsworth.grid import Grid
from wordsworth.validation import OnProgress, kernel_seed, reporter, whole_number

WORTH_A_MENTION = 0.05  # points


class _ReviewedMove(NamedTuple):
    turn: int
    called: bool
    played: Move
    best: Move
    cost: float


class ReviewedMove(_ReviewedMove):
    """One move of a `Review`. It unpacks and compares as its first five attributes.

    Attributes:
        turn: Which of the seat's moves it was, from 0.
        called: Whether the seat chose the letter.
        played: The move that was made.
        best: The best move found, which may be the same.
        cost: The expected final points that were lost by not making that one.
        grid: The seat's grid just before the move.
        expected: The final score to expect after the best move.
        makes: Words that the best move completes.
        kept_open: Other words that it leaves room for, and the one played shuts out.
        aims: Other words that it works towards. All three are empty if the move cost nothing.
        lines: Where each of those words goes: "across" and a row, or "down" and a column.
    """

    grid: Grid | None = None
    expected: float = 0.0
    makes: tuple[str, ...] = ()
    kept_open: tuple[str, ...] = ()
    aims: tuple[str, ...] = ()
    lines: Mapping[str, tuple[str, int]] = {}


class Review(NamedTuple):
    """What `review` found.

    Attributes:
        seat: Whose game it is about.
        moves: All that seat's moves, the costliest first.
        grid: Its grid, as played.
        score: That grid's total.
        best_grid: The best grid found with the same letters that shows no offensive word; or
            the one played, if none beats it or it is not yet full.
        best_score: That grid's total.
    """

    seat: int
    moves: tuple[ReviewedMove, ...]
    grid: Grid
    score: int
    best_grid: Grid
    best_score: int


def review(
    record: GameRecord,
    *,
    seat: int = 0,
    rollouts: int | None = None,
    threads: int = 1,
    seed: int | None = 0,
    progress: OnProgress | None = None,
    model: ModelSpec = None,
    skip_training: bool = False,
) -> Review:
    """Weigh one seat's moves by its own expected score, knowing only what it knew then.

    Args:
        record: The game, from `play_game` or `load_games`.
        seat: Whose moves, from 0.
        rollouts: How many games to play out for each move: by default 4,000, or 666 for 6×6.
        threads: How many to think on.
        seed: Chooses the rollouts' letters; None for fresh ones.
        progress: Called with the steps done and the steps in all.
        model: The values to go by, as for `find_model`. By default the best for the rules.
        skip_training: Use the best values that are ready, and do not wait for a short training.

    Example:
        >>> from wordsworth import Rules, play_game
        >>> found = review(play_game("random", "greedy", seed=1, rules=Rules(size=3)))
        >>> len(found.moves), found.best_score > found.score
        (9, True)
    """
    if not isinstance(record, GameRecord):
        raise InputError("review takes one GameRecord, such as load_games(path)[0]")
    rules, seed, report = record.rules, kernel_seed(seed), reporter(progress)
    seat = whole_number("seat", seat, 0, rules.players - 1)
    limits = SearchLimits.of(
        None, rollouts, threads, unit="rollouts", usual=usual_rollouts(rules) // 3
    )
    model = find_model(rules, model, skip_training=skip_training)
    reviewer, moves = MoveReviewer(record, seat, model, limits, seed), []
    for turn in reviewer.turns:
        moves.append(reviewer.review(turn))
        report(turn + 1, len(reviewer.turns) + 1)
    grid = record.replay().grids[seat]
    worst_first = tuple(sorted(moves, key=lambda move: -move.cost))
    best = grid if grid.empty_cells else best_decent_arrangement(grid, rules, seed)
    played, best_score = (score(each, rules=rules).total for each in (grid, best))
    return Review(seat, worst_first, grid, played, best, best_score)


def review_grid(grid: Grid, rules: Rules) -> Review:
    """Of a grid whose moves are not known."""
    played = score(grid, rules=rules).total
    best = best_decent_arrangement(grid, rules, seed=0)
    return Review(0, (), grid, played, best, score(best, rules=rules).total)


def costly_moves(result: Review) -> list[ReviewedMove]:
    return [move for move in result.moves if move.cost >= WORTH_A_MENTION]


def move_as_json(move: ReviewedMove) -> dict[str, Any]:
    def written(each: Move) -> dict[str, Any]:
        return {"letter": each.letter, "row": each.cell[0], "column": each.cell[1]}

    return move._asdict() | {
        "played": written(move.played),
        "best": written(move.best),
        "cost": round(move.cost, 3),
        "expected": round(move.expected, 3),
        "grid": str(move.grid),
        **{name: getattr(move, name) for name in ("makes", "kept_open", "aims", "lines")},
    }


class MoveReviewer:
    """Weighs a seat's moves one at a time, in any order."""

    def __init__(
        self, record: GameRecord, seat: int, model: Model, limits: SearchLimits, seed: int
    ) -> None:
        self._positions = [(game, move) for game, move in record.positions() if move.seat == seat]
        self._rules, self._model, self._limits, self._seed = record.rules, model, limits, seed
        self.turns = range(len(self._positions))

    def apparent_cost(self, turn: int) -> float:
        with self._appraise(turn) as appraisal:
            return appraisal.apparent_cost(self._played(turn))

    def review(self, turn: int) -> ReviewedMove:
        (game, move), played, rules = self._positions[turn], self._played(turn), self._rules
        with self._appraise(turn) as appraisal:
            best, expected, cost = self._best_instead_of(played, appraisal)
            better = Move(move.seat, rules.alphabet[best[1]], divmod(best[0], rules.size))
            reviewed = ReviewedMove(turn, game.pending_letter is None, move, better, cost)
            reviewed.grid, reviewed.expected = game.grids[move.seat], expected
            if cost:
                found = appraisal.makes(best), appraisal.kept_open(best, played)
                _name_words(reviewed, *found, appraisal.aims(best))
        return reviewed

    def _best_instead_of(
        self, played: IndexedMove, appraisal: Appraisal
    ) -> tuple[IndexedMove, float, float]:
        """With the final score to expect from it, and how far the move played falls short."""
        moves = list(dict.fromkeys([played, *appraisal.candidates()]))
        expected = appraisal.expected(moves, self._limits.work)
        best = moves[expected.index(max(expected))]
        if best == played:
            return played, expected[0], 0.0
        # Measured afresh: the best of many noisy estimates flatters itself.
        of_played, of_best = appraisal.expected([played, best], self._limits.work)
        if of_best <= of_played:
            return played, of_played, 0.0
        return best, of_best, of_best - of_played

    def _played(self, turn: int) -> IndexedMove:
        _, letter, (row, column) = self._positions[turn][1]
        return row * self._rules.size + column, self._rules.alphabet.index(letter)

    def _appraise(self, turn: int) -> AbstractContextManager[Appraisal]:
        game, move = self._positions[turn]
        observation = observe(game.view(move.seat), game.pending_letter)
        chances = predict_calls(observation.calls_by_others(), self._rules.lexicon)
        turns = turns_against_chance(self._rules, move.seat, chances)
        seed = kernel_seed(self._seed + turn)
        return appraise(observation, self._model, turns, chances, self._limits.threads, seed)


def _name_words(
    move: ReviewedMove, makes: list[LineWord], kept_open: list[LineWord], aims: list[LineWord]
) -> None:
    """Each word is named once, under the first heading that fits it."""
    lines: dict[str, tuple[str, int]] = {}

    def not_yet_named(words: list[LineWord]) -> tuple[str, ...]:
        fresh = {word.text: (word.direction, word.line) for word in words if word.text not in lines}
        lines.update(fresh)
        return tuple(fresh)

    move.makes, move.kept_open, move.aims = map(not_yet_named, (makes, kept_open, aims))
    move.lines = lines
