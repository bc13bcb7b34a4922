"""Scoring a grid, line by line."""

from typing import NamedTuple

from wordsworth.errors import InputError
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import LARGEST, SMALLEST, Rules, as_rules, default_rules
from wordsworth.grid import BLOCK, Grid
from wordsworth.validation import refuse


class Word(NamedTuple):
    """A word that scores in a row or a column.

    Attributes:
        text: The word.
        start: Its first letter's place in the line, from 0.
        points: What it scores.
    """

    text: str
    start: int
    points: int


class LineScore(NamedTuple):
    """What one row or column scores.

    Attributes:
        words: Those that count: at most one under the usual rules.
        points: The sum of their points.
    """

    words: tuple[Word, ...]
    points: int

    @property
    def word(self) -> str | None:
        """The line's best word, or None if it has none."""
        return max(self.words, key=lambda word: word.points).text if self.words else None


class Score(NamedTuple):
    """What a grid scores.

    Attributes:
        total: The points of all its lines.
        rows: Each row's score, from the top.
        columns: Each column's score, from the left.
    """

    total: int
    rows: tuple[LineScore, ...]
    columns: tuple[LineScore, ...]

    @property
    def lines(self) -> tuple[LineScore, ...]:
        """The rows, then the columns."""
        return self.rows + self.columns


def grid_and_rules(grid: Grid | str, rules: Rules | None) -> tuple[Grid, Rules]:
    """Without rules, the usual ones for the grid's size apply."""
    if isinstance(grid, str):
        grid = Grid.parse(as_rules(rules).lexicon.spell(grid))
    elif not isinstance(grid, Grid):
        refuse("grid", "a Grid or its text, such as 'cat/a../b..'", grid)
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
    """Score the words in a grid, which may be unfinished.

    Args:
        grid: A Grid or its text.
        rules: By default the usual ones for the grid's size.

    Example:
        >>> scored = score("crams/...../...../...../.....")
        >>> scored.total, scored.rows[0].word
        (10, 'crams')
    """
    grid, rules = grid_and_rules(grid, rules)
    lines, scored = lines_of(rules), []
    found_by_line = lines.finder.find(lines.cells(grid))
    for text, found in zip(grid.rows + grid.columns, found_by_line, strict=True):
        words = tuple(Word(text[w.start : w.stop], w.start, w.points) for w in lines.counted(found))
        scored.append(LineScore(words, sum(word.points for word in words)))
    total = sum(line.points for line in scored)
    return Score(total, tuple(scored[: rules.size]), tuple(scored[rules.size :]))
