"""Advice on one grid."""

from typing import NamedTuple

from wordsworth.analysis.appraisal import appraise
from wordsworth.engine.callers import CHANCE, US
from wordsworth.engine.effort import Effort
from wordsworth.engine.graph import line_graph
from wordsworth.engine.situation import situation_of
from wordsworth.errors import InputError, whole_number
from wordsworth.game.letters import LetterModel, letter_chances
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules
from wordsworth.game.scoring import grid_and_rules, kernel_seed, refuse_blocks
from wordsworth.game.state import View
from wordsworth.grid import Grid
from wordsworth.kernels import engine

ROLLOUTS, ROLLOUTS_WITHOUT_GRAPH = 12_000, 2_000


class Hint(NamedTuple):
    letter: str
    row: int
    column: int
    expected: float  # the final score, with good play from here on
    words: tuple[str, ...]  # that it aims at


def usual_rollouts(rules: Rules) -> int:
    return ROLLOUTS if line_graph(lines_of(rules)) else ROLLOUTS_WITHOUT_GRAPH


def hint(
    grid: Grid | str,
    *,
    letter: str | None = None,
    row: int | None = None,
    seat: int | None = None,
    frequencies: LetterModel | None = None,
    rules: Rules | None = None,
    seconds: float | None = None,
    rollouts: int | None = None,
    threads: int = 1,
    seed: int | None = 0,
) -> list[Hint]:
    """The best calls or, given a `letter`, the best cells for it; best first.

    Others are expected to call by `frequencies`: English ones, or the die's for a lone player.
    `row` is the caller's under `follow_row`. With more than two players, `seat` tells when your
    next call comes; without it, that is straight after this letter.
    """
    grid, rules = grid_and_rules(grid, rules)
    refuse_blocks(grid)
    if grid.is_full:
        raise InputError("the grid is full, so there is no move to make: try score")
    if row is not None:
        row = whole_number("row", row, 0, rules.size - 1)
        if letter is None or not rules.follow_row:
            raise InputError("a row goes with a letter, under the follow-row rule")
    situation = situation_of(View(rules, 0, grid, (), {}, (row,)), letter)
    effort = Effort.of(seconds, rollouts, threads, unit="rollouts", usual=usual_rollouts(rules))
    if frequencies is None:
        frequencies = "english" if rules.players > 1 else rules.die
    chances = letter_chances(frequencies, rules.lexicon)

    turn, period = rules.size**2 - situation.empty_cells, max(rules.players, 2)
    if seat is None or letter is None:
        ours = [
            (later - turn - (letter is not None)) % period == 0 for later in range(rules.size**2)
        ]
    else:
        seat = whole_number("seat", seat, 0, rules.players - 1)
        ours = [caller == seat for caller in rules.callers]
    callers = [US if mine else CHANCE for mine in ours]
    turns = engine.Turns(callers, chances, follow_row=rules.follow_row and rules.players > 1)

    with appraise(situation, turns, chances, effort.threads, kernel_seed(seed)) as appraisal:
        moves = appraisal.candidates()
        expected = appraisal.expected(moves, effort)
        hints = [
            Hint(rules.alphabet[move[1]], *divmod(move[0], rules.size), value, appraisal.aims(move))
            for move, value in zip(moves, expected, strict=True)
        ]
    return sorted(hints, key=lambda each: -each.expected)
