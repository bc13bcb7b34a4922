"""Reading a Puzzle from a file of any format, and saying what a format cannot hold of one."""

import dataclasses
import re
import warnings
from pathlib import Path

from wordsworth import storage
from wordsworth.errors import InputError
from wordsworth.grid import BLOCK, EMPTY
from wordsworth.puzzles import ipuz, puz, svg
from wordsworth.puzzles.puzzle import (
    TEXTS,
    Puzzle,
    Spell,
    each_cell,
    has_a_clue,
    plain_puzzle,
    source_of,
)
from wordsworth.puzzles.text import parse_pattern, pattern_text, without_separators
from wordsworth.storage.reading import MB, as_text, read_input
from wordsworth.text import listed, lower

MOST_BYTES = 16 * MB  # room for a picture in an ipuz file
FORMATS = ("ipuz", "puz", "svg")  # each is its files' ending; any other file is text
KNOWN = "wordsworth reads and writes .ipuz, .puz, its own .svg, and text with a row a line"

# Other formats, by their endings and by what is near their start.
_OTHERS = {
    "Crossword Compiler's .jpz": (
        (".jpz", ".xml", ".ccw"),
        rb"crossword-compiler|crossword\.info/",
    ),
    "the .xd format": ((".xd",), rb"(?mi)^(title|author|editor|date):[ \t]"),
    "CrossFire's .cfp": ((".cfp",), rb"<CROSSFIRE"),
    "Exolve": ((".exolve",), rb"exolve-(begin|width|grid)"),
    "Across Lite's text format": ((), rb"<ACROSS PUZZLE"),
    "Qxw's .qxw": ((".qxw",), rb"^#QXW"),
    "PDF": ((".pdf",), rb"^%PDF"),
}
VOIDS = "voids (which become blocks)"
_HELD = {  # by format, where it is not everything
    "puz": {"rebus cells", "symbols", "circles", "clues", *(f"the {name}" for name in TEXTS)},
    "text": {"classes of letters"},
}


def format_of(path: storage.StrPath) -> str:
    """By its ending."""
    ending = Path(path).suffix.lower()
    for name, (endings, _) in _OTHERS.items():
        if ending in endings:
            raise InputError(f"{path} would be in {name}, but {KNOWN}")
    return ending[1:] if ending[1:] in FORMATS else "text"


def load(path: str, spell: Spell = lower) -> Puzzle:
    """`spell` is for a text file, in which a list's digraph may stand for one cell."""
    if not Path(path).exists():
        raise InputError(f"{path} is no file")
    data = read_input(Path(path), path, MOST_BYTES)
    if not data.strip():
        raise InputError(f"{path} is empty")
    puzzle = parse(data, path)
    if puzzle is None:
        _refuse_other_formats(data, path)
        text, _ = as_text(data, path)
        try:
            return from_text(without_separators(text), spell)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
    source = source_of(puzzle)
    for remark in source.remarks if source else ():
        warnings.warn(f"{path}: {remark}", stacklevel=3)
    return puzzle


def parse(data: bytes, name: str) -> Puzzle | None:
    """By what it holds, or else by its name's ending. None if it is of none of the FORMATS."""
    ending, start = Path(name).suffix.lower(), data[:4096].replace(b"\0", b"")
    if puz.MAGIC in data[:4096]:
        return puz.read(data, name)
    if b"<svg" in start and b"exolve" not in start:
        return ipuz.read(svg.embedded_ipuz(as_text(data, name)[0], name), name)
    is_json = re.match(rb"\W*(ipuz\(\s*)?\{", start) and b"ipuz.org" in data.replace(b"\0", b"")
    if is_json or ending == ".ipuz":
        return ipuz.read(as_text(data, name)[0], name)
    return puz.read(data, name) if ending == ".puz" else None


def _refuse_other_formats(data: bytes, path: str) -> None:
    for name, (endings, mark) in _OTHERS.items():
        if Path(path).suffix.lower() in endings or re.search(mark, data[:MB]):
            raise InputError(f"{path} is in {name}, but {KNOWN}")


def from_text(text: str, spell: Spell = lower) -> Puzzle:
    grid, classes = parse_pattern(spell(text))
    return dataclasses.replace(plain_puzzle(grid, spell), classes=classes)


def save(puzzle: Puzzle, path: str, *, key: str | None = None) -> None:
    if key and format_of(key) != "svg":
        raise InputError("`key` must end in .svg")
    paths = [path, key] if key else [path]
    storage.refuse_overlap(outputs={"`path`": [path], "`key`": paths[1:]}, inputs={})
    for each in paths:
        storage.check_writable(each)
    for each, data in zip(paths, files_of(puzzle, format_of(path), apart=bool(key)), strict=True):
        with storage.atomic_write(each) as file:
            file.write(data)


def files_of(puzzle: Puzzle, format: str, *, apart: bool = False) -> list[bytes]:
    """What one file holds; or with the key `apart`, two."""
    if apart and format != "svg":
        raise InputError("`key` goes with an .svg file")
    if format == "puz":
        files = [puz.write(puzzle)]
    elif format == "svg":
        files = [page.encode() for page in svg.pages(puzzle, apart=apart)]
    elif format == "ipuz":
        files = [ipuz.write(puzzle).encode()]
    else:
        files = [pattern_text(puzzle.grid, dict(puzzle.classes)).encode()]
    warn_of_losses(puzzle, format)
    return files


def warn_of_losses(puzzle: Puzzle, format: str) -> None:
    texts = [text for _, text in each_cell(puzzle)]
    contents = {
        "rebus cells": puzzle.rebus,
        "symbols": any(not text.isalpha() and text not in (EMPTY, BLOCK) for text in texts),
        "bars": puzzle.bars,
        VOIDS: puzzle.voids,
        "circles": puzzle.circles,
        "shading": puzzle.shading,
        "its own numbering": puzzle.numbers,
        "clues": any(map(has_a_clue, puzzle.entries)),
        **{f"the {name}": getattr(puzzle, name) for name in TEXTS},
        "classes of letters": puzzle.classes,
    }
    held = _HELD.get(format, contents.keys() - {"classes of letters"})
    lost = [name for name, is_there in contents.items() if is_there and name not in held]
    if puzzle.clues.keys() - {(entry.cells[0], entry.direction) for entry in puzzle.entries}:
        lost.append("clues at cells where no entry starts")
    if source := source_of(puzzle):
        is_kept = source.format == ("ipuz" if format == "svg" else format)
        if not is_kept:
            lost += source.extras
        elif VOIDS in lost:  # a .puz file that came with hidden cells keeps them
            lost.remove(VOIDS)
    if lost:
        what = "text" if format == "text" else f"a .{format} file"
        warnings.warn(f"{what} cannot hold {listed(lost)}", stacklevel=4)
