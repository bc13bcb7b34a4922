"""Across Lite's .puz format. puzpy does its framing and its checksums."""

import dataclasses
from typing import Any

from wordsworth import storage
from wordsworth.errors import InputError
from wordsworth.grid import BLOCK, EMPTY, Cell, cell_name
from wordsworth.puzzles.puzzle import TEXTS, Puzzle, PuzzleEntry, Source, each_cell, source_of
from wordsworth.text import capital, listed

MAGIC = b"ACROSS&DOWN\0"
BLACK, HIDDEN, BLANK = ".", ":", "-"
BLANKS = "- ?_\0"  # what editors save for an unfilled cell
DIAGRAMLESS, NO_SOLUTION, SCRAMBLED = 0x401, 2, 4
REBUS_CELLS, REBUS_TEXTS, SOLVERS_REBUS, MARKS = b"GRBS", b"RTBL", b"RUSR", b"GEXT"
CIRCLED = 0x80
MOST_REBUS_TEXTS = 100  # their keys have two digits


def read(data: bytes, name: str) -> Puzzle:
    import puz  # slow to load

    try:
        file = puz.load(data)
    except (puz.PuzzleFormatError, ValueError, LookupError) as error:
        cause = (
            str(error).partition(" Are you sure")[0].rstrip(".")
        )  # its advice is for programmers
        raise InputError(f"{name} is not a .puz file, or is damaged: {cause}") from None
    if file.solution_state == SCRAMBLED:
        raise InputError(f"{name} has a scrambled solution: unlock it in a crossword program")
    with storage.fields_of(name):
        return _puzzle_in(file, data)


def _puzzle_in(file: Any, data: bytes) -> Puzzle:
    texts, remarks = _texts_in(file)
    width, marks = max(file.width, 1), file.extensions.get(MARKS, b"")[: len(texts)]
    hidden = [] if file.puzzletype == DIAGRAMLESS else file.solution
    puzzle = Puzzle(
        cells=tuple(tuple(texts[at : at + width]) for at in range(0, len(texts), width)),
        voids=frozenset(divmod(at, width) for at, cell in enumerate(hidden) if cell == HIDDEN),
        circles=frozenset(divmod(at, width) for at, mark in enumerate(marks) if mark & CIRCLED),
        **{field: getattr(file, field) for field in TEXTS},
    )
    entries, clues = _in_order(puzzle), {}
    others = file.extensions.keys() - {REBUS_CELLS, REBUS_TEXTS, MARKS}
    extras = [f"the section {code.decode('latin-1')}" for code in sorted(others)]
    if len(file.clues) == len(entries):
        pairs = zip(entries, file.clues, strict=True)
        clues = {(entry.cells[0], entry.direction): clue for entry, clue in pairs if clue}
    elif any(file.clues):
        remarks.append(f"its {len(file.clues)} clues cannot be matched to {len(entries)} entries")
        extras.append("clues that have no entry")
    if file.puzzletype == DIAGRAMLESS:
        extras.append("that it is diagramless")
    if set(file.fill) - {BLACK, HIDDEN, *BLANKS}:
        extras.append("a solver's letters")
    source = Source("puz", data, tuple(extras), tuple(remarks))
    return dataclasses.replace(puzzle, clues=clues, _source=source)


def _texts_in(file: Any) -> tuple[list[str], list[str]]:
    """Each cell's, and remarks on them."""
    letters = set(file.solution) - {BLACK, HIDDEN}
    is_withheld = file.solution_state == NO_SOLUTION or letters == {"X"}
    rebus = {} if is_withheld else _rebus_in(file)
    texts, from_solver = [], []
    for at, (answer, typed) in enumerate(zip(file.solution, file.fill, strict=True)):
        if answer in (BLACK, HIDDEN):
            texts.append(BLOCK)
        elif at in rebus or not (is_withheld or answer in BLANKS):
            texts.append(rebus.get(at, answer))
        elif typed in (BLACK, HIDDEN, *BLANKS):
            texts.append(EMPTY)
        else:
            texts.append(typed)
            from_solver.append(cell_name(divmod(at, file.width)))
    remarks = (
        [f"only a solver's grid has {listed(from_solver)}, which is kept"] if from_solver else []
    )
    if is_withheld and file.solution_state != NO_SOLUTION:
        remarks.append("its solution is all X, which is taken for none")
    return texts, remarks


def _rebus_in(file: Any) -> dict[int, str]:
    table = file.extensions.get(REBUS_TEXTS, b"").decode(file.encoding)
    pairs = (item.partition(":") for item in table.split(";") if item.strip())
    texts = {int(key) + 1: text for key, _, text in pairs}
    keys = file.extensions.get(REBUS_CELLS, b"")
    if lacking := set(keys) - texts.keys() - {0}:
        raise ValueError(f"its rebus number {min(lacking) - 1} has no letters")
    return {at: texts[key] for at, key in enumerate(keys) if key and texts[key]}


def _in_order(puzzle: Puzzle) -> list[PuzzleEntry]:
    """The format has no numbers: its clues come by first cell, across before down."""
    return sorted(puzzle.entries, key=lambda entry: entry.cells[0])


def write(puzzle: Puzzle) -> bytes:
    import puz

    if puzzle.bars:
        raise InputError("a .puz file cannot hold bars, so its entries would be others: use ipuz")
    if any(HIDDEN in row for row in puzzle.cells):
        raise InputError(f"a .puz file cannot hold a cell of {HIDDEN!r}: use ipuz")
    source, file, before = source_of(puzzle), puz.Puzzle(), None
    if source and source.format == "puz":
        if (before := read(source.data, "the puzzle")) == puzzle:
            return source.data
        if before.grid.shape == puzzle.grid.shape:
            file = puz.load(source.data)
        else:
            before = None
    _write_cells(file, puzzle, before)
    if not before or (before.clues, before.blocks) != (puzzle.clues, puzzle.blocks):
        file.clues = [entry.clue for entry in _in_order(puzzle)]
    for field in TEXTS:
        setattr(file, field, getattr(puzzle, field))
    _choose_encoding(file, puzzle)
    if not before or before.rebus != puzzle.rebus:
        _write_rebus(file, puzzle)
    if puzzle.circles or MARKS in file.extensions:
        marks = file.extensions.get(MARKS, b"").ljust(len(file.solution), b"\0")
        file.extensions[MARKS] = bytes(
            mark | CIRCLED if cell in puzzle.circles else mark & ~CIRCLED
            for (cell, _), mark in zip(each_cell(puzzle), marks, strict=False)
        )
    return bytes(file.tobytes())


def _write_cells(file: Any, puzzle: Puzzle, before: Puzzle | None) -> None:
    """A solver's letter stays while the cell's does."""
    file.height, file.width = puzzle.grid.shape
    black = HIDDEN if file.puzzletype == DIAGRAMLESS else BLACK
    old: dict[Cell, str] = dict(each_cell(before)) if before else {}
    solution, fill = [], []
    for at, (cell, text) in enumerate(each_cell(puzzle)):
        is_same = old.get(cell) == text
        if text == BLOCK:
            solution.append(file.solution[at] if is_same else black)
        else:
            solution.append(BLANK if text == EMPTY else capital(text[0]))
        fill.append(file.fill[at] if is_same else black if text == BLOCK else BLANK)
    if old != dict(each_cell(puzzle)):
        file.solution, file.fill, file.solution_state = "".join(solution), "".join(fill), 0


def _choose_encoding(file: Any, puzzle: Puzzle) -> None:
    """Latin-1 if it will do, as more programs read that. A cell is one byte in either."""
    prose = "".join([*file.clues, *(getattr(file, field) for field in TEXTS)])
    if "\0" in prose or not prose.encode(errors="ignore").decode() == prose:
        raise InputError("a .puz file cannot hold a NUL, nor half of a character: use ipuz")
    if max(prose + "".join(puzzle.rebus.values()), default="") > "\xff":
        file.version, file.fileversion, file.encoding = b"2.0", b"2.0\0", "UTF-8"
    if len((highest := max(file.solution)).encode(file.encoding, "ignore")) != 1:
        beside = " beside such clues" if highest <= "\xff" else ""
        raise InputError(f"a .puz file cannot hold the letter {highest}{beside}: use ipuz")


def _write_rebus(file: Any, puzzle: Puzzle) -> None:
    for code in (REBUS_CELLS, REBUS_TEXTS, SOLVERS_REBUS):
        file.extensions.pop(code, None)
    if not (texts := list(dict.fromkeys(puzzle.rebus.values()))):
        return
    if len(texts) > MOST_REBUS_TEXTS or set("".join(texts)) & set(":;\0"):
        raise InputError("a .puz file cannot hold these rebus cells: use ipuz")
    keys = (texts.index(text) + 1 if len(text) > 1 else 0 for _, text in each_cell(puzzle))
    table = "".join(f"{key:2}:{text};" for key, text in enumerate(texts))
    file.extensions |= {REBUS_CELLS: bytes(keys), REBUS_TEXTS: table.encode(file.encoding)}
