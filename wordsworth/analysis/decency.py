"""Moves and grids that show no offensive word, since a coach should not suggest one."""

import dataclasses
from contextlib import suppress
from itertools import combinations, count

from wordsworth.analysis.solving import GridSearch
from wordsworth.errors import InputError
from wordsworth.game.rules import Rules
from wordsworth.game.scoring import score
from wordsworth.grid import EMPTY, Cell, Grid
from wordsworth.lexicon.lexicon import offensive_words

SHORTEST = 3  # any two letters may stand side by side, unless they score
PAUSES = 400  # of the search: a second or two


def best_decent_arrangement(grid: Grid, rules: Rules, seed: int) -> Grid:
    """The best found with a grid's letters, or the grid itself, whose words are its player's."""

    def is_decent(each: Grid) -> bool:
        return not shows_offence(each, rules)

    # A decent grid scores the same by clean rules, which spare the search most of the others.
    searched = rules
    with suppress(InputError):  # no word would be left
        searched = dataclasses.replace(rules, clean=True)
    search = GridSearch(Grid.empty(rules.size), searched, str(grid), seed, accepts=is_decent)
    pauses = count()
    found = search.run(should_stop=lambda: next(pauses) == PAUSES).grid
    candidates = [grid, found] if is_decent(found) else [grid]
    return max(candidates, key=lambda each: score(each, rules=rules).total)


def shows_offence(grid: Grid, rules: Rules) -> bool:
    return any(_offences(line, rules) for line in grid.rows + grid.columns)


def completes_offence(grid: Grid, cell: Cell, letter: str, rules: Rules) -> bool:
    row, column = cell
    after = grid.with_letter(cell, letter)
    return any(
        start <= at < stop
        for line, at in ((after.rows[row], column), (after.columns[column], row))
        for start, stop in _offences(line, rules)
    )


def _offences(line: str, rules: Rules) -> list[tuple[int, int]]:
    """Where an offensive word starts and stops, if it scores or is outside any innocent word."""
    offensive, ends = offensive_words(rules.lexicon), range(len(line) + 1)
    spans = {(start, stop): line[start:stop] for start, stop in combinations(ends, 2)}
    if not (crude := [span for span, text in spans.items() if text in offensive]):
        return []
    alone = Grid.parse("/".join([line, *[EMPTY * len(line)] * (len(line) - 1)]))
    scored = {
        (word.start, word.start + len(word.text))
        for word in score(alone, rules=rules).rows[0].words
    }
    innocent = [span for span, text in spans.items() if text in rules.lexicon and span not in crude]

    def stands_out(start: int, stop: int) -> bool:
        return stop - start >= SHORTEST and not any(a <= start and stop <= b for a, b in innocent)

    return [span for span in crude if span in scored or stands_out(*span)]
