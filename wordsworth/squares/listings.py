"""The formats that hold any number of grids."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache
from itertools import zip_longest
from typing import NamedTuple

from wordsworth.grid import BLOCK, EMPTY, Grid, unchecked_grid
from wordsworth.lexicon import Lexicon
from wordsworth.lexicon.options import UNSCORED
from wordsworth.puzzles.entries import (
    ACROSS,
    DIAGONAL,
    DOWN,
    Entry,
    clue_numbers,
)
from wordsworth.squares.query import Query
from wordsworth.squares.vocabulary import Vocabulary
from wordsworth.text import printable

LISTING_STYLES = ("grid", "line", "jsonl", "csv")

Render = Callable[[str], str]


class Formatter(NamedTuple):
    render: Render  # takes whole lines, each `str(grid)`
    header: str = ""  # goes before the first grid


def formatter(style: str, lexicon: Lexicon, query: Query) -> Formatter:
    return (_with_misses if query.misses else _plain)(style, lexicon, query)


def _with_misses(style: str, lexicon: Lexicon, query: Query) -> Formatter:
    plain, vocabulary = _plain(style, lexicon, query), Vocabulary(lexicon, query)
    entries = query.entries_in(query.pattern)

    def marked(line: str) -> str:
        text = plain.render(f"{line}\n").rstrip("\n")
        if style == "csv":
            missed = vocabulary.misses_in(line, with_mirrored=True)
            rows = zip(text.split("\n"), entries, strict=True)
            return "".join(f"{row},{str(entry in missed).lower()}\n" for row, entry in rows)
        words = vocabulary.misses_in(line).values()
        if style == "jsonl":
            quoted = ", ".join(f'"{word}"' for word in words)
            return f'{text[:-1]}, "misses": [{quoted}]}}\n'
        note = [f"(no word: {' '.join(words)})"] if words else []
        return "\n".join([text, *note, "\n"]) if style == "grid" else " ".join([text, *note]) + "\n"

    header = plain.header.replace("\n", ",miss\n")
    return Formatter(lambda text: "".join(map(marked, text.splitlines())), header)


def _plain(style: str, lexicon: Lexicon, query: Query) -> Formatter:
    if style == "grid":
        return Formatter(lambda text: text.replace("\n", "\n\n").replace("/", "\n"))
    if style == "line":
        return Formatter(lambda text: text)
    if style == "csv":
        header = "grid,number,direction,row,column,word,score\n"
        return Formatter(_by_template(_csv_template, "{},{}", "", lexicon, query), header)
    return Formatter(
        _by_template(_json_template, '"word": "{}", "score": {}', "null", lexicon, query)
    )


def score_of(word: str, lexicon: Lexicon) -> int:
    return lexicon.score(word) if word in lexicon else UNSCORED


def _by_template(
    template_for: Callable[[Sequence[Entry]], str],
    word_form: str,
    no_score: str,
    lexicon: Lexicon,
    query: Query,
) -> Render:
    """Fill in a template: the json and csv modules would take ten times as long as the search.

    A template has {0} for the grid, and a field for each entry's word and score. A grid holds only
    letters, digits, ., # and /, so nothing needs escaping, and a spreadsheet sees no formula.
    """

    @cache
    def describe(letters: tuple[str, ...]) -> str:
        word = "".join(letters)
        is_a_miss = query.misses and word not in lexicon
        return word_form.format(word, no_score if is_a_miss else score_of(word, lexicon))

    @lru_cache(maxsize=64)
    def writer_for(pattern: Grid) -> Render:
        shown = unchecked_grid(query.shown(str(pattern).replace(EMPTY, "a")), pattern.shape[1])
        entries = [each for each in query.entries_in(pattern) if EMPTY not in each.read(shown)]
        read, fill_in = query.reader_of(entries), template_for(entries).format
        return lambda line: fill_in(line, *map(describe, read(line)))

    def with_its_own_blocks(line: str) -> str:
        pattern = unchecked_grid(re.sub(f"[^{BLOCK}/]", EMPTY, line), query.pattern.shape[1])
        return writer_for(pattern)(line)

    write = writer_for(query.pattern) if query.blocks is None else with_its_own_blocks
    return lambda text: "".join(map(write, text.splitlines()))


def _json_template(entries: Sequence[Entry]) -> str:
    groups: dict[str, list[str]] = {ACROSS: [], DOWN: []}
    for field, entry in enumerate(entries, 1):
        row, column = entry.cells[0]
        key = "diagonals" if entry.direction == DIAGONAL else entry.direction
        number = "" if entry.number is None else f', "number": {_number_in(entry, "null")}'
        groups.setdefault(key, []).append(
            f'<{{{field}}}, "row": {row}, "column": {column}{number}>'
        )
    lists = "".join(f', "{key}": [{", ".join(words)}]' for key, words in groups.items())
    return f'<"grid": "{{0}}"{lists}>\n'.replace("<", "{{").replace(">", "}}")


def _csv_template(entries: Sequence[Entry]) -> str:
    numbers, rows = clue_numbers(entries), []
    for field, entry in enumerate(entries, 1):
        direction, cells = entry.direction, entry.cells
        usual = "" if direction == DIAGONAL else numbers[cells[0]]
        number = usual if entry.number is None else _number_in(entry, "")
        rows.append(f"{{0}},{number},{direction},{cells[0][0]},{cells[0][1]},{{{field}}}\n")
    return "".join(rows)


def _number_in(entry: Entry, otherwise: str) -> int | str:
    """A file's other labels are its user's text, which a template may not hold."""
    return entry.number if isinstance(entry.number, int) else otherwise


def annotated(
    line: str, lexicon: Lexicon, query: Query, width: int, misses: Collection[str]
) -> str:
    """For the eye: a grid, and beside it the words that are hard to read off, and the weakest."""
    import textwrap  # slow to load, and only a terminal needs it

    grid = unchecked_grid(line, query.pattern.shape[1])
    words = {entry: word for entry, word in query.words_of(grid).items() if EMPTY not in word}
    is_plain = not (query.rebus or (query.puzzle and query.puzzle.bars))
    facts = {
        direction: " ".join(word for entry, word in words.items() if entry.direction == direction)
        for direction in ((DOWN, DIAGONAL) if is_plain else (ACROSS, DOWN))
    }
    facts["theme"] = " ".join(word for word in words.values() if word in query.prefer)
    facts["no word"] = " ".join(misses)
    spared = query.favoured.union(misses)
    if chosen := [(entry, word) for entry, word in words.items() if word not in spared]:
        entry, weakest = min(chosen, key=lambda each: score_of(each[1], lexicon))
        place = "" if entry.number is None else f" at {printable(entry.describe(grid))}"
        facts["weakest"] = f"{weakest}{place}, which scores {score_of(weakest, lexicon)}"
    columns = grid.shape[1]
    notes = [
        part
        for label, text in facts.items()
        for part in textwrap.wrap(
            text,
            max(width - columns - 4, 30),
            initial_indent=f"{label:9}",
            subsequent_indent=" " * 9,
        )
    ]
    pairs = zip_longest(grid.rows, notes, fillvalue="")
    return "".join(f"{row:{columns}}   {note}".rstrip() + "\n" for row, note in pairs) + "\n"
