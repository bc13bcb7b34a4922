"""Going over a game: what each move cost, and what the letters could have made."""

from collections.abc import Callable
from typing import NamedTuple

from wordsworth.analysis.appraisal import appraise
from wordsworth.analysis.hints import usual_rollouts
from wordsworth.engine.callers import predict_calls, turns_against_chance
from wordsworth.engine.effort import Effort
from wordsworth.engine.plans import best_arrangement
from wordsworth.engine.situation import situation_of
from wordsworth.errors import InputError, whole_number
from wordsworth.game.records import GameRecord
from wordsworth.game.scoring import kernel_seed, score
from wordsworth.game.state import Game, Move
from wordsworth.grid import Grid

RESTARTS = 12


class ReviewedMove(NamedTuple):
    turn: int  # from 0
    called: bool  # whether the seat chose the letter
    played: Move
    best: Move
    cost: float  # in expected final points


class Review(NamedTuple):
    seat: int
    moves: tuple[ReviewedMove, ...]  # the costliest first
    grid: Grid
    score: int
    best_grid: Grid  # the best found from the same letters
    best_score: int


def review(
    record: GameRecord,
    *,
    seat: int = 0,
    rollouts: int | None = None,
    threads: int = 1,
    seed: int | None = 0,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Constraints one seat's moves by its own expected score, knowing only what it knew then."""
    if not isinstance(record, GameRecord):
        raise InputError("review takes one GameRecord, such as load_games(path)[0]")
    rules, seed = record.rules, kernel_seed(seed)
    seat = whole_number("seat", seat, 0, rules.players - 1)
    effort = Effort.of(None, rollouts, threads, unit="rollouts", usual=usual_rollouts(rules) // 3)
    positions = [(game, move) for game, move in record.positions() if move.seat == seat]
    moves = []
    for turn, (game, move) in enumerate(positions):
        moves.append(_review_move(game, move, turn, effort, kernel_seed(seed + turn)))
        if progress:
            progress(turn + 1, len(positions) + 1)
    grid = record.replay().grids[seat]
    best = best_arrangement(grid, rules, RESTARTS, seed)
    worst_first = tuple(sorted(moves, key=lambda move: -move.cost))
    totals = [score(each, rules=rules).total for each in (grid, best)]
    return Review(seat, worst_first, grid, totals[0], best, totals[1])


def _review_move(game: Game, move: Move, turn: int, effort: Effort, seed: int) -> ReviewedMove:
    rules, situation = game.rules, situation_of(game.view(move.seat), game.pending_letter)
    chances = predict_calls(situation.calls_by_others(), rules.lexicon)
    turns = turns_against_chance(rules, move.seat, chances)
    played = move.cell[0] * rules.size + move.cell[1], rules.alphabet.index(move.letter)
    with appraise(situation, turns, chances, effort.threads, seed) as appraisal:
        moves = list(dict.fromkeys([played, *appraisal.candidates()]))
        expected = appraisal.expected(moves, effort)
        best = moves[expected.index(max(expected))]
        # Measured afresh: the best of many noisy estimates flatters itself.
        ours, theirs = appraisal.expected([played, best], effort) if best != played else (0, 0)
    cell, letter = best if theirs > ours else played
    better = Move(move.seat, rules.alphabet[letter], divmod(cell, rules.size))
    return ReviewedMove(turn, game.pending_letter is None, move, better, max(0.0, theirs - ours))
