"""Advice on one grid."""

import time
from typing import NamedTuple

from wordsworth.analysis.appraisal import Appraisal, appraise
from wordsworth.engine.evaluator import line_graph
from wordsworth.engine.observation import Observation, observe
from wordsworth.engine.search import SearchLimits
from wordsworth.engine.store import ModelSpec, find_model
from wordsworth.errors import InputError
from wordsworth.game.letters import Frequencies, letter_chances
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules
from wordsworth.game.scoring import grid_and_rules, refuse_blocks
from wordsworth.game.view import View
from wordsworth.grid import Grid
from wordsworth.kernels import engine
from wordsworth.kernels.engine import ANY, CHANCE, US
from wordsworth.validation import boolean, kernel_seed, whole_number

ROLLOUTS, ROLLOUTS_WITHOUT_GRAPH = 12_000, 2_000
# Shares of `seconds`.
LEAST_THINKING = 0.25  # is left, however long the values take to load
FOR_ROLLOUTS = 0.85  # of what is left; the rest finds the words that the moves aim at
FOR_EACH_AIM = 0.15  # of what is left then


class Hint(NamedTuple):
    """A move that `hint` suggests.

    Attributes:
        letter: What to call, or the letter that was given.
        row: The row to write it in, from 0.
        column: The column, from 0.
        expected: The final score to expect, with good play from there on.
        words: The words that it aims at, other than offensive ones.
    """

    letter: str
    row: int
    column: int
    expected: float
    words: tuple[str, ...]


def usual_rollouts(rules: Rules) -> int:
    return ROLLOUTS if line_graph(lines_of(rules)) else ROLLOUTS_WITHOUT_GRAPH


def hint(
    grid: Grid | str,
    *,
    letter: str | None = None,
    row: int | None = None,
    seat: int | None = None,
    frequencies: Frequencies | None = None,
    rules: Rules | None = None,
    seconds: float | None = None,
    rollouts: int | None = None,
    threads: int = 1,
    seed: int | None = 0,
    model: ModelSpec = None,
    skip_training: bool = False,
) -> list[Hint]:
    """The best calls or, given a `letter`, the best cells for it; best first.

    Hints aim at your own score, and are exact with four empty cells or fewer. None completes an
    offensive word that the rules do not allow, unless every legal move does.

    Args:
        grid: Your Grid, or its text.
        letter: What someone else called. Without it, the call is yours.
        row: The caller's row, from 0, under `follow_row`.
        seat: Yours, from 0. With more than two players it tells when your next call comes;
            without it, that is straight after this letter.
        frequencies: How the others call, as for `evaluate`. By default "english", or as the die
            does for a lone player.
        rules: By default the usual ones for the grid's size.
        seconds: How long to take in all. With this, it does not wait for a short training.
        rollouts: How many games to play out in all: by default 12,000, or 2,000 for 6×6. With
            `seconds` too, the first limit reached holds.
        threads: How many to think on.
        seed: Chooses the rollouts' letters; None for fresh ones.
        model: The values to go by, as for `find_model`. By default the best for the rules.
        skip_training: Use the best values that are ready, and do not wait for a short training.

    Example:
        >>> hint("store/water/oth.r/reeve/erred")[0]
        Hint(letter='e', row=2, column=3, expected=100.0, words=('other', 'reeve'))
    """
    grid, rules = grid_and_rules(grid, rules)
    refuse_blocks(grid)
    if grid.is_full:
        raise InputError("the grid is full, so there is no move to make: try score")
    if row is not None:
        row = whole_number("row", row, 0, rules.size - 1)
        if letter is None or not rules.follow_row:
            raise InputError("`row` goes with `letter`, under `follow_row`")
    if seat is not None and letter is not None:
        seat = whole_number("seat", seat, 0, rules.players - 1)
    view = View(rules, seat=0, grid=grid, calls=(), visible_grids={}, called_rows=(row,))
    observation = observe(view, letter)
    limits = SearchLimits.of(
        seconds, rollouts, threads, unit="rollouts", usual=usual_rollouts(rules)
    )
    deadline = limits.deadline()
    skip_training = boolean("skip_training", skip_training) or seconds is not None
    if frequencies is None:
        frequencies = "english" if rules.players > 1 else rules.die
    chances = letter_chances(frequencies, rules.lexicon)

    callers = [US if ours else CHANCE for ours in _our_calls(observation, seat)]
    turns = engine.Turns(callers, chances, follow_row=rules.follow_row and rules.players > 1)

    seed, model = kernel_seed(seed), find_model(rules, model, skip_training=skip_training)
    with appraise(observation, model, turns, chances, limits.threads, seed) as appraisal:
        deadline = max(deadline, time.monotonic() + LEAST_THINKING * limits.seconds)
        return _best_first(appraisal, rules, limits.work, deadline)


def _best_first(appraisal: Appraisal, rules: Rules, rollouts: int, deadline: float) -> list[Hint]:
    def after(share: float) -> float:
        now = time.monotonic()
        return now + share * (deadline - now)

    moves, hints = appraisal.candidates(), []
    expected = appraisal.expected(moves, rollouts, after(FOR_ROLLOUTS))
    for move, value in sorted(zip(moves, expected, strict=True), key=lambda pair: -pair[1]):
        words = tuple(word.text for word in appraisal.aims(move, after(FOR_EACH_AIM)))
        hints.append(Hint(rules.alphabet[move[1]], *divmod(move[0], rules.size), value, words))
    return hints


def _our_calls(observation: Observation, seat: int | None) -> list[bool]:
    """For each turn of the game, whether we call it."""
    rules, calling = observation.rules, observation.letter == ANY
    if seat is not None and not calling:
        return [caller == seat for caller in rules.callers]
    next_call = observation.placed if calling else observation.placed + 1
    period = max(rules.players, 2)
    return [(turn - next_call) % period == 0 for turn in range(rules.size**2)]
