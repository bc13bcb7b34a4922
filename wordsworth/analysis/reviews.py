"""Going over a game: what each move cost, and what the letters could have made."""

from typing import NamedTuple

from wordsworth.analysis.appraisal import appraise
from wordsworth.analysis.decency import best_decent_arrangement
from wordsworth.analysis.hints import usual_rollouts
from wordsworth.engine.beliefs.calls import predict_calls
from wordsworth.engine.model import Model
from wordsworth.engine.observation import observe
from wordsworth.engine.opponents import turns_against_chance
from wordsworth.engine.search import SearchLimits
from wordsworth.engine.store import ModelSpec, find_model
from wordsworth.errors import InputError
from wordsworth.game.records import GameRecord
from wordsworth.game.rules import Rules
from wordsworth.game.scoring import score
from wordsworth.game.state import Game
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
        kept_open: Words that the best move leaves room for, and the one played shuts out.
        aims: Other words that the best move works towards. Both are empty if the move cost nothing.
    """

    grid: Grid | None = None
    kept_open: tuple[str, ...] = ()
    aims: tuple[str, ...] = ()


class Review(NamedTuple):
    """What `review` found.

    Attributes:
        seat: Whose game it is about.
        moves: All that seat's moves, the costliest first.
        grid: Its grid, as played.
        score: That grid's total.
        best_grid: The best grid found with the same letters that shows no offensive word; or
            the one played, if none beats it.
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
    positions = [(game, move) for game, move in record.positions() if move.seat == seat]
    model, moves = find_model(rules, model, skip_training=skip_training), []
    for turn, (game, move) in enumerate(positions):
        moves.append(_review_move(game, move, turn, model, limits, kernel_seed(seed + turn)))
        report(turn + 1, len(positions) + 1)
    grid = record.replay().grids[seat]
    worst_first = tuple(sorted(moves, key=lambda move: -move.cost))
    return review_grid(grid, rules, seed)._replace(seat=seat, moves=worst_first)


def review_grid(grid: Grid, rules: Rules, seed: int = 0) -> Review:
    """Of a grid whose moves are not known."""
    played = score(grid, rules=rules).total
    best = best_decent_arrangement(grid, rules, seed)
    return Review(0, (), grid, played, best, score(best, rules=rules).total)


def costly_moves(result: Review) -> list[ReviewedMove]:
    return [move for move in result.moves if move.cost >= WORTH_A_MENTION]


def _review_move(
    game: Game, move: Move, turn: int, model: Model, limits: SearchLimits, seed: int
) -> ReviewedMove:
    rules, observation = game.rules, observe(game.view(move.seat), game.pending_letter)
    chances = predict_calls(observation.calls_by_others(), rules.lexicon)
    turns = turns_against_chance(rules, move.seat, chances)
    played = move.cell[0] * rules.size + move.cell[1], rules.alphabet.index(move.letter)
    with appraise(observation, model, turns, chances, limits.threads, seed) as appraisal:
        moves = list(dict.fromkeys([played, *appraisal.candidates()]))
        expected = appraisal.expected(moves, limits.work)
        best, cost = moves[expected.index(max(expected))], 0.0
        if best != played:
            # Measured afresh: the best of many noisy estimates flatters itself.
            of_played, of_best = appraisal.expected([played, best], limits.work)
            cost = max(0.0, of_best - of_played)
        cell, letter = best if cost else played
        better = Move(move.seat, rules.alphabet[letter], divmod(cell, rules.size))
        reviewed = ReviewedMove(turn, game.pending_letter is None, move, better, cost)
        reviewed.grid = observation.view.grid
        if cost:
            reviewed.kept_open = appraisal.kept_open(best, played)
            reviewed.aims = tuple(w for w in appraisal.aims(best) if w not in reviewed.kept_open)
    return reviewed
