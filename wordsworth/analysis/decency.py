"""Finding the best grid that shows no offensive word, since a coach should not suggest one."""

import dataclasses
from collections.abc import Container

from wordsworth.engine.annealing import best_arrangement
from wordsworth.game.rules import Rules
from wordsworth.game.scoring import score
from wordsworth.grid import Grid
from wordsworth.lexicon.lexicon import offensive_words

SHORTEST = 3  # any two letters may stand side by side


def best_decent_arrangement(grid: Grid, rules: Rules, restarts: int, seed: int) -> Grid:
    """The best found with a grid's letters, or the grid itself, whose words are its player's."""

    def found_under(searched: Rules) -> list[Grid]:
        return [best_arrangement(grid, searched, 1, seed + number) for number in range(restarts)]

    def total(each: Grid) -> int:
        return score(each, rules=rules).total

    grids = found_under(rules)
    if shows_offence(max(grids, key=total), rules):
        grids += found_under(dataclasses.replace(rules, clean=True))
    return max([grid, *(each for each in grids if not shows_offence(each, rules))], key=total)


def shows_offence(grid: Grid, rules: Rules) -> bool:
    """Whether an offensive word scores, or stands in a line outside any innocent word."""
    offensive = offensive_words(rules.lexicon)
    scored = (word.text for line in score(grid, rules=rules).lines for word in line.words)
    return not offensive.isdisjoint(scored) or any(
        _line_offends(line, offensive, rules.lexicon) for line in grid.rows + grid.columns
    )


def _line_offends(line: str, offensive: Container[str], words: Container[str]) -> bool:
    ends = range(len(line) + 1)
    spans = {
        (start, stop): line[start:stop] for stop in ends for start in range(stop - SHORTEST + 1)
    }
    crude = [span for span, text in spans.items() if text in offensive]
    innocent = [span for span, text in spans.items() if text in words and text not in offensive]
    return any(
        not any(first <= start and stop <= last for first, last in innocent)
        for start, stop in crude
    )
