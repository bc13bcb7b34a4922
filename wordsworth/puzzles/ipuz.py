"""The ipuz format, which is JSON. Its texts are HTML, and a Puzzle's are plain."""

import dataclasses
import html
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from wordsworth import storage
from wordsworth.errors import InputError
from wordsworth.grid import BLOCK, EMPTY, Cell, cell_name
from wordsworth.puzzles.entries import ACROSS, DOWN
from wordsworth.puzzles.puzzle import (
    BLANKS,
    TEXTS,
    Puzzle,
    PuzzleEntry,
    Source,
    each_cell,
    numbers_of,
    source_of,
)
from wordsworth.text import listed

Document = dict[str, Any]

HIGHLIGHT = "dcdcdc"  # for shading that names no colour
# These may call themselves crosswords too, but their rows and columns are not plainly words.
OTHER_KINDS = ("acrostic", "coded", "filippine", "nonogram")
SIDES = {"T": (-1, 0), "L": (0, -1), "B": (1, 0), "R": (0, 1)}
UNDERSTOOD = {
    "version", "kind", "origin", "dimensions", "block", "empty", "styles", "puzzle", "solution",
    "clues", *TEXTS,
}  # fmt: skip
STYLES = {"shapebg", "color", "highlight", "barred"}
OF_A_CELL = ("cell", "style")  # in an answer: its other fields are values
OF_AN_ANSWER = ("answer", "enumeration", "explanation", "hints")  # in a clue
_TAG = re.compile(r"</?(?:b|big|br|div|em|font|i|p|s|small|span|strike|strong|su[bp]|u)\b[^<>]*>")


def read(text: str, name: str) -> Puzzle:
    text = re.sub(r"(?s)^\s*ipuz\((.*)\);?\s*$", r"\1", text)  # the format allows JSONP
    with storage.fields_of(name):
        return _Reader(json.loads(text)).puzzle(text.encode())


class _Clue(NamedTuple):
    """Where a document has one, and the entries that it is for: its own comes first."""

    among: list[Any]
    position: int
    entries: list[PuzzleEntry]

    @property
    def text(self) -> str:
        clue = self.among[self.position]
        return _plain(clue.get("clue") if isinstance(clue, dict) else _as_list(clue)[-1])


class _Reader:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.block, self.empty = document.get("block", BLOCK), document.get("empty", 0)
        self._blanks = (str(self.empty), self.block, EMPTY, *BLANKS)
        self.labels: dict[Cell, int | str] = {}
        self._styles: dict[Cell, Document] = {}
        self._only_saved: list[str] = []

    def puzzle(self, data: bytes) -> Puzzle:
        self._check_kind()
        shapes = self.document["puzzle"]
        for field in ("solution", "saved"):
            if self.document.get(field) and [*map(len, self.document[field])] != [
                *map(len, shapes)
            ]:
                raise ValueError(f"its {field} has another shape than its puzzle")
        cells = tuple(
            tuple(self._text_in((row, column), shape) for column, shape in enumerate(line))
            for row, line in enumerate(shapes)
        )
        puzzle = self._decorated(Puzzle(cells=cells))
        if self.labels and self.labels != numbers_of(puzzle):
            puzzle = dataclasses.replace(puzzle, numbers=self.labels)
        clues = self.clues(puzzle)
        texts = {
            (c.entries[0].cells[0], c.entries[0].direction): c.text for c in clues if c.entries
        }
        remarks = []
        if self._only_saved:
            remarks.append(f"only a solver's grid has {listed(self._only_saved)}, which is kept")
        if strays := sum(bool(clue.text and not clue.entries) for clue in clues):
            remarks.append(f"{strays} of its clues cannot be matched to an entry")
        links = {c.entries[0].cells: [e.cells for e in c.entries] for c in clues if c.entries[1:]}
        return dataclasses.replace(
            puzzle,
            clues={key: text for key, text in texts.items() if text},
            _source=Source("ipuz", data, tuple(self._extras(clues)), tuple(remarks), links),
            **{field: _plain(self.document.get(field)) for field in TEXTS},  # type: ignore[arg-type]
        )

    def _check_kind(self) -> None:
        urls = _as_list(self.document["kind"])
        kinds = [url.partition("#")[0].rstrip("/").rpartition("/")[2] for url in urls]
        others = [kind for kind in kinds if kind in OTHER_KINDS]
        if others or not any("/crossword" in url for url in urls):
            raise InputError(
                f"its kind is {(others or kinds)[0]}, which is not a crossword to fill"
            )

    def _text_in(self, cell: Cell, shape: Any) -> str:
        label, answer = _field(shape, "cell", self.empty), self.at("solution", cell)
        self._styles[cell] = self.style_of(answer) | self.style_of(shape)
        if label is None or self.block in (label, _field(answer, "value", None)):
            return BLOCK
        if str(label) not in ("", "0", str(self.empty)):
            self.labels[cell] = int(label) if str(label).isdecimal() else str(label)
        given = shape.get("value") if isinstance(shape, dict) else None
        if text := self.letters(answer, cell) or self.letters(given, cell):
            return text
        if text := self.letters(self.at("saved", cell), cell):
            self._only_saved.append(cell_name(cell))
        return text or EMPTY

    def at(self, field: str, cell: Cell) -> Any:
        rows = self.document.get(field)
        return rows[cell[0]][cell[1]] if rows else None

    def letters(self, value: Any, cell: Cell) -> str:
        """A cell may have a value for each direction, or several to choose from."""
        if isinstance(value, dict):
            value = [each for key, each in value.items() if key not in OF_A_CELL]
        if not isinstance(value, list):
            is_text = isinstance(value, str)  # some programs put the clues' numbers here too
            return value.strip() if is_text and value.strip() not in self._blanks else ""
        values = sorted({self.letters(each, cell) for each in value} - {""})
        if len(values) > 1:
            raise InputError(f"{cell_name(cell)} holds {listed(values)}, but a cell has one value")
        return "".join(values)

    def style_of(self, value: Any) -> Document:
        style = value.get("style") if isinstance(value, dict) else None
        if isinstance(style, str):
            style = self.document["styles"][style]
        return dict(style or {})

    def _decorated(self, puzzle: Puzzle) -> Puzzle:
        bars, circles, shading = set(), set(), {}
        in_play = self._styles.keys() - puzzle.blocks
        for (row, column), style in self._styles.items():
            cell = row, column
            for down, across in (
                SIDES[s] for s in SIDES if s in str(style.get("barred", "")).upper()
            ):
                if in_play >= {cell, (other := (row + down, column + across))}:
                    bars.add((min(cell, other), max(cell, other)))
            if style.get("shapebg") == "circle":
                circles.add(cell)
            if cell in in_play and (style.get("color") or style.get("highlight")):
                colour = re.fullmatch("#?([0-9a-f]{6})", str(style.get("color")).lower())
                shading[cell] = colour[1] if colour else HIGHLIGHT
        voids = (c for c in puzzle.blocks if _field(self.at("puzzle", c), "cell", 0) is None)
        return dataclasses.replace(
            puzzle,
            voids=frozenset(voids),
            bars=frozenset(bars),
            circles=frozenset(circles),
            shading=shading,
        )

    def clues(self, puzzle: Puzzle) -> list[_Clue]:
        """In a grid with no numbers, the usual ones are meant only if they suit every clue."""
        clues = list(self._matched_clues(puzzle))
        if self.labels or all(clue.entries for clue in clues):
            return clues
        return [clue._replace(entries=[]) for clue in clues]

    def _matched_clues(self, puzzle: Puzzle) -> Iterator[_Clue]:
        by_number = {(str(entry.number), entry.direction): entry for entry in puzzle.entries}
        for heading, among in (self.document.get("clues") or {}).items():
            direction = _direction_of(heading)
            in_turn = [entry for entry in puzzle.entries if entry.direction == direction]
            for position, clue in enumerate(among):
                entries: list[PuzzleEntry] | None = None
                if isinstance(clue, dict) and clue.get("cells"):
                    entries = _entries_over(clue["cells"], puzzle)
                elif isinstance(clue, str) and direction in (ACROSS, DOWN):
                    entries = [in_turn[position]] if len(among) == len(in_turn) else []
                elif direction in (ACROSS, DOWN):
                    parts = [*map(by_number.get, _numbers_in(clue, direction))]
                    entries = [*filter(None, parts)] if all(parts) else []
                if entries is None:
                    raise InputError(
                        f"its clues under {heading!r} do not run straight across or down,"
                        " so it is not a crossword to fill"
                    )
                yield _Clue(among, position, entries)

    def _extras(self, clues: list[_Clue]) -> Iterator[str]:
        document = self.document
        yield from (
            f"the field {key}" for key in document if document[key] and key not in UNDERSTOOD
        )
        for key in sorted({key for style in self._styles.values() for key in style} - STYLES):
            yield f"the style {key}"
        if any(each.get("shapebg", "circle") != "circle" for each in self._styles.values()):
            yield "shapes other than circles"
        if any(clue.text and not clue.entries for clue in clues):
            yield "clues that have no entry"
        written = [clue.among[clue.position] for clue in clues]
        details = {key for clue in written if isinstance(clue, dict) for key in clue}
        for key in sorted(details - {"number", "clue", "cells", "answer", "label"}):
            yield f"each clue's {key}"
        if _TAG.search(json.dumps([written, *map(document.get, TEXTS)])):
            yield "italics and other formatting"


def _field(value: Any, key: str, default: Any) -> Any:
    """A cell is its value, or an object that has it."""
    return value.get(key, default) if isinstance(value, dict) else value


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _plain(text: Any) -> str:
    broken = re.sub(r"<br\s*/?>", "\n", "" if text is None else str(text))
    return html.unescape(_TAG.sub("", broken))


def _marked_up(text: str) -> str:
    return html.escape(text, quote=False).replace("\n", "<br>")


def _direction_of(heading: str) -> str:
    """It may have a label too, as in "Across:Horizontal"."""
    return heading.partition(":")[0].lower()


def _numbers_in(clue: Any, direction: str) -> list[tuple[str, str]]:
    """With their directions. A linked clue has several."""
    own = clue[0] if isinstance(clue, list) else clue.get("number", clue.get("numbers"))
    numbers = [(number, direction) for number in re.findall(r"\w+", str(own))]
    continued = clue.get("continued", []) if isinstance(clue, dict) else []
    return numbers + [(str(each["number"]), _direction_of(each["direction"])) for each in continued]


def _entries_over(places: list[list[int]], puzzle: Puzzle) -> list[PuzzleEntry] | None:
    """Those that make up some cells, each [column, row]: from 1, or in some programs from 0."""
    for first in (1, 0):
        cells, entries = tuple((row - first, column - first) for column, row in places), []
        while entry := next((e for e in puzzle.entries if e.cells == cells[: len(e.cells)]), None):
            cells = cells[len(entry.cells) :]
            entries.append(entry)
        if not cells:
            return entries
    return None


def write(puzzle: Puzzle) -> str:
    source = source_of(puzzle)
    document: Document = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "origin": "wordsworth",
        "block": BLOCK,
        "empty": "-" if any("0" in row for row in puzzle.cells) else 0,
    }
    if source and source.format == "ipuz":
        document = json.loads(source.data)
    height, width = puzzle.grid.shape
    if is_new := [*map(len, document.get("puzzle", ()))] != [width] * height:
        document = {
            key: value for key, value in document.items() if key not in ("saved", "solution")
        }
        document["dimensions"] = {"width": width, "height": height}
        document["puzzle"] = [[document.get("empty", 0)] * width for _ in range(height)]
        document["clues"] = {ACROSS.title(): [], DOWN.title(): []}
    _Writer(document, puzzle).write(is_new=is_new)
    text = json.dumps(document, ensure_ascii=False)
    return (
        text.encode(errors="backslashreplace").decode() + "\n"
    )  # half a character, as JSON has it


class _Writer:
    """Changes what a document says of a puzzle where that differs, and leaves the rest."""

    def __init__(self, document: Document, puzzle: Puzzle) -> None:
        self._document, self._puzzle, self._reader = document, puzzle, _Reader(document)
        self._before = self._reader.puzzle(b"")

    def write(self, *, is_new: bool) -> None:
        before, puzzle = self._before, self._puzzle
        clues = self._reader.clues(before)
        is_changed = is_new or before.cells != puzzle.cells
        shapes = [(each.blocks, each.voids, each.bars, each.numbers) for each in (before, puzzle)]
        lacks_numbers = not self._reader.labels and (is_changed or before.clues != puzzle.clues)
        if is_changed:
            self._write_answers()
        if shapes[0] != shapes[1] or lacks_numbers:
            self._write_labels()
        self._write_styles()
        self._write_clues(clues, is_renumbered=shapes[0] != shapes[1] or is_new)
        for field in TEXTS:
            if getattr(before, field) != getattr(puzzle, field):
                self._document[field] = _marked_up(getattr(puzzle, field))

    def _put(self, field: str, cell: Cell, key: str, value: Any) -> None:
        """As a cell's whole value, unless that is an object."""
        row, old = self._document[field][cell[0]], self._reader.at(field, cell)
        if isinstance(old, dict):
            kept = old if field == "puzzle" else {k: v for k, v in old.items() if k in OF_A_CELL}
            value = kept | {key: value}
        row[cell[1]] = value

    def _write_answers(self) -> None:
        document, reader, puzzle = self._document, self._reader, self._puzzle
        document.pop("checksum", None)  # of the old solution
        if not document.get("solution"):
            document["solution"] = [[None] * len(row) for row in puzzle.cells]
        for (cell, text), (_, old) in zip(each_cell(puzzle), each_cell(self._before), strict=True):
            value = {BLOCK: reader.block, EMPTY: ""}.get(text, text)
            written = reader.at("solution", cell)
            was_elsewhere = text not in (BLOCK, EMPTY) and not reader.letters(written, cell)
            if text != old or written is None or was_elsewhere:
                self._put("solution", cell, "value", None if cell in puzzle.voids else value)
            if text != old and old != EMPTY:
                if document.get("saved"):
                    self._put("saved", cell, "value", reader.empty)
                if isinstance(shape := reader.at("puzzle", cell), dict) and shape.get("value"):
                    shape["value"] = value  # it is shown to the solver

    def _write_labels(self) -> None:
        numbers, reader = numbers_of(self._puzzle), self._reader
        for cell, text in each_cell(self._puzzle):
            label = reader.block if text == BLOCK else numbers.get(cell, reader.empty)
            self._put("puzzle", cell, "cell", None if cell in self._puzzle.voids else label)

    def _write_styles(self) -> None:
        before, puzzle = self._before, self._puzzle
        for cell, _ in each_cell(puzzle):
            changes: Document = {}
            if (cell in puzzle.circles) != (cell in before.circles):
                changes["shapebg"] = "circle" if cell in puzzle.circles else None
            if puzzle.shading.get(cell) != before.shading.get(cell):
                changes |= {"color": puzzle.shading.get(cell), "highlight": None}
            if puzzle.bars != before.bars:
                behind = {
                    side: (cell[0] + SIDES[side][0], cell[1] + SIDES[side][1]) for side in "TL"
                }
                changes["barred"] = "".join(s for s in behind if (behind[s], cell) in puzzle.bars)
            shape = self._reader.at("puzzle", cell)
            old = self._reader.style_of(shape)
            style = {key: value for key, value in (old | changes).items() if value}
            if changes and style != old:
                shape = shape if isinstance(shape, dict) else {"cell": shape}
                self._document["puzzle"][cell[0]][cell[1]] = shape | {"style": style}

    def _write_clues(self, clues: list[_Clue], *, is_renumbered: bool) -> None:
        now = {entry.cells: entry for entry in self._puzzle.entries}
        for clue in clues:
            if clue.entries and (entry := now.get(clue.entries[0].cells)):
                is_stale = any(now.get(e.cells, entry).answer != e.answer for e in clue.entries)
                clue.among[clue.position] = _rewritten(
                    clue, entry.clue, entry.number if is_renumbered else None, is_stale=is_stale
                )
        gone = [c for c in clues if is_renumbered and not (c.entries and c.entries[0].cells in now)]
        for clue in reversed(gone):
            del clue.among[clue.position]
        written = {clue.entries[0].cells for clue in clues if clue.entries}
        for entry in now.values():
            if entry.cells not in written and (entry.clue or is_renumbered):
                among = self._clues_under(entry.direction)
                among.append([entry.number or "", _marked_up(entry.clue)])
                among.sort(key=_place_of)

    def _clues_under(self, direction: str) -> list[Any]:
        lists = self._document["clues"] = self._document.get("clues") or {}
        headings = (heading for heading in lists if _direction_of(heading) == direction)
        among: list[Any] = lists.setdefault(next(headings, direction.title()), [])
        return among


def _rewritten(clue: _Clue, text: str, number: int | str | None, *, is_stale: bool) -> Any:
    old = clue.among[clue.position]
    if isinstance(old, dict):
        new = {key: value for key, value in old.items() if not (is_stale and key in OF_AN_ANSWER)}
        new |= {"clue": _marked_up(text)} if text != clue.text else {}
        return new | ({"number": number} if number else {})
    *numbers, written = _as_list(old)
    parts = [*([number] if number else numbers), written if text == clue.text else _marked_up(text)]
    return parts if len(parts) > 1 else parts[0]


def _place_of(clue: Any) -> int:
    number = str(_field(_as_list(clue)[0], "number", ""))
    return int(number) if number.isdecimal() else 0
