"""Scoring grids, and evaluating unfinished ones."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, NamedTuple

from wordsworth.errors import InputError, one_of, whole_number
from wordsworth.game.letters import LetterModel, letter_chances
from wordsworth.game.lines import NO_LETTER, lines_of
from wordsworth.game.rules import LARGEST, SMALLEST, Rules, as_rules, default_rules
from wordsworth.grid import BLOCK, Grid

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

METHODS = ("words", "sample", "exact")


class Word(NamedTuple):
    text: str
    start: int  # its first letter's place in the line
    points: int


class LineScore(NamedTuple):
    words: tuple[Word, ...]  # those that count: at most one under the usual rules
    points: int

    @property
    def word(self) -> str | None:
        """The line's best word."""
        return max(self.words, key=lambda word: word.points).text if self.words else None


class Score(NamedTuple):
    total: int
    rows: tuple[LineScore, ...]
    columns: tuple[LineScore, ...]

    @property
    def lines(self) -> tuple[LineScore, ...]:
        return self.rows + self.columns


def grid_and_rules(grid: Grid | str, rules: Rules | None) -> tuple[Grid, Rules]:
    """Without rules, the usual ones for the grid's size apply."""
    if not isinstance(grid, Grid):
        grid = Grid.parse(as_rules(rules).lexicon.spell(grid) if isinstance(grid, str) else grid)
    return grid, default_rules(game_size(grid)) if rules is None else as_rules(rules)


def game_size(grid: Grid) -> int:
    rows, columns = grid.shape
    if rows != columns or not SMALLEST <= rows <= LARGEST:
        raise InputError(
            f"the grid is {rows}x{columns}, but the game is played on squares"
            f" of {SMALLEST} to {LARGEST}"
        )
    return rows


def refuse_blocks(grid: Grid) -> None:
    if BLOCK in str(grid):
        raise InputError(f"the game has no blocks, but the grid has {BLOCK}")


def score(grid: Grid | str, *, rules: Rules | None = None) -> Score:
    """Score the words in a grid, which may be unfinished."""
    grid, rules = grid_and_rules(grid, rules)
    lines, scored = lines_of(rules), []
    for text, found in zip(
        grid.rows + grid.columns, lines.finder.find(lines.cells(grid)), strict=True
    ):
        words = tuple(Word(text[w.start : w.stop], w.start, w.points) for w in lines.counted(found))
        scored.append(LineScore(words, sum(word.points for word in words)))
    total = sum(line.points for line in scored)
    return Score(total, tuple(scored[: rules.size]), tuple(scored[rules.size :]))


def score_many(grids: ArrayLike, *, rules: Rules | None = None) -> NDArray[np.int32]:
    """The totals of an (n, size, size) array of indexes into the alphabet, with 255 for empty."""
    import numpy as np

    try:
        cells: NDArray[Any] = np.asarray(grids)
    except ValueError:
        raise InputError("the grids are not all of one shape") from None
    if cells.ndim != 3 or cells.dtype.kind not in "iu":
        raise InputError(
            f"expected integers of shape (n, size, size), not {cells.dtype} of shape {cells.shape}"
        )
    if rules is None and SMALLEST <= cells.shape[1] <= LARGEST:
        rules = default_rules(cells.shape[1])
    rules = as_rules(rules)
    if cells.shape[1:] != (rules.size, rules.size):
        raise InputError(f"expected shape (n, {rules.size}, {rules.size}), not {cells.shape}")

    totals = np.empty(len(cells), np.int32)
    fits = cells.dtype == np.uint8 or ((cells >= 0) & (cells <= NO_LETTER)).all()
    flat = np.ascontiguousarray(cells, np.uint8).reshape(-1)
    if not (fits and lines_of(rules).bulk_scorer.score(flat, totals)):
        wrong = (cells < 0) | ((cells >= len(rules.alphabet)) & (cells != NO_LETTER))
        at = tuple(np.argwhere(wrong)[0].tolist())
        raise InputError(
            f"grids{list(at)} is {cells[at]}, but cells are 0 to {len(rules.alphabet) - 1},"
            f" or {NO_LETTER} for empty"
        )
    return totals


def evaluate(
    grid: Grid | str,
    *,
    method: str = "exact",
    frequencies: LetterModel = "uniform",
    samples: int = 1000,
    seed: int | None = None,
    rules: Rules | None = None,
) -> float:
    """What an unfinished grid is worth.

    "words" counts the words already there. "exact" is the expected score if every empty cell
    gets an independent letter from `frequencies`; "sample" estimates that from completions.
    """
    grid, rules = grid_and_rules(grid, rules)
    refuse_blocks(grid)
    if one_of("method", method, METHODS) == "words":
        return float(score(grid, rules=rules).total)
    lines, chances = lines_of(rules), letter_chances(frequencies, rules.lexicon)
    if method == "exact":
        return lines.automaton.expected_score(lines.cells(grid), chances)
    samples = whole_number("samples", samples, 1, 10**8)
    return lines.automaton.sampled_score(lines.cells(grid), chances, samples, kernel_seed(seed))


def kernel_seed(seed: int | None) -> int:
    """64 bits from any integer, or fresh ones."""
    if seed is None:
        return int.from_bytes(os.urandom(8), "big")
    if not hasattr(seed, "__index__"):
        raise InputError(f"seed must be a whole number, not {seed!r}")
    return int(seed) % 2**64
