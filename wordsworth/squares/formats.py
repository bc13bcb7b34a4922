"""The ways to write grids down."""

import json
from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import Any

from wordsworth.grid import BLOCK, Grid
from wordsworth.lexicon import Lexicon
from wordsworth.lexicon.scores import UNSCORED
from wordsworth.squares.layout import ACROSS, DIAGONAL, DOWN, entries_of, offset_of
from wordsworth.squares.query import Query
from wordsworth.text import capital

FORMATS = ("grid", "line", "jsonl", "ipuz")

Formatter = Callable[[str], str]  # takes whole lines, each `str(grid)`


def formatter(name: str, lexicon: Lexicon, query: Query) -> Formatter:
    if name == "grid":
        return lambda text: text.replace("\n", "\n\n").replace("/", "\n")
    if name == "line":
        return lambda text: text
    one = _json_writer(lexicon, query) if name == "jsonl" else _ipuz
    return lambda text: "".join(map(one, text.splitlines()))


def _json_writer(lexicon: Lexicon, query: Query) -> Callable[[str], str]:
    """Fill in a template: json.dumps would take ten times as long as the search."""
    entries = entries_of(query.pattern, diagonals=query.diagonals)
    readers = [itemgetter(*(offset_of(c, query.pattern) for c in e.cells)) for e in entries]
    groups = {"across": ACROSS, "down": DOWN} | ({"diagonals": DIAGONAL} if query.diagonals else {})
    template = '{"grid": "%s"'
    for key, direction in groups.items():
        starts = (entry.cells[0] for entry in entries if entry.direction == direction)
        words = ", ".join(f'{{%s, "row": {row}, "column": {column}}}' for row, column in starts)
        template += f', "{key}": [{words}]'
    template += "}\n"

    @cache
    def describe(letters: tuple[str, ...]) -> str:
        word = "".join(letters)  # letters never need escaping
        return f'"word": "{word}", "score": {lexicon.score(word) if word in lexicon else UNSCORED}'

    return lambda line: template % (line, *[describe(read(line)) for read in readers])


def _ipuz(line: str) -> str:
    grid = Grid.parse(line)
    rows, columns = grid.shape
    entries = entries_of(grid, diagonals=False)
    numbers = {cell: n for n, cell in enumerate(sorted({e.cells[0] for e in entries}), 1)}
    document: dict[str, Any] = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "origin": "wordsworth",
        "dimensions": {"width": columns, "height": rows},
        "block": BLOCK,
        "empty": 0,
        "puzzle": [
            [BLOCK if grid[r, c] == BLOCK else numbers.get((r, c), 0) for c in range(columns)]
            for r in range(rows)
        ],
        "solution": [[capital(letter) for letter in row] for row in grid.rows],
        "clues": {
            direction.title(): sorted(
                [numbers[entry.cells[0]], f"({len(entry.cells)})"]
                for entry in entries
                if entry.direction == direction
            )
            for direction in (ACROSS, DOWN)
        },
    }
    return json.dumps(document, ensure_ascii=False) + "\n"
