"""Puzzles and listings of grids, as wordsworth writes them, read as the lists of their answers."""

import re
from collections.abc import Iterable

from wordsworth.errors import InputError
from wordsworth.grid import EMPTY, MAX_SIDE, unchecked_grid
from wordsworth.lexicon import bundled
from wordsworth.lexicon.entries import Entries

GRID = re.compile(r"(?<![^\s,;\"])(?:[^\W\d]|#){2,}(?:/(?:[^\W\d]|#){2,})+(?![^\s,;\"])")
_CENSUS = re.compile(r'rows\Wcolumns\Wcount\Wbest|shape +grids|\{\s*"format": "wordsworth-census"')
_OURS = re.compile(r'\{\s*"(?:format": ?"wordsworth-|grids?": ?["\[])')


def answers_in(grids: Iterable[str]) -> Entries:
    """Of grids that are written as `str(grid)` gives them."""
    answers: dict[str, None] = {}
    for grid in grids:
        answers |= dict.fromkeys(unchecked_grid(grid, len(grid.partition("/")[0])).entries)
    return Entries("grids", [answer for answer in answers if EMPTY not in answer])


def read_answers(text: str, name: str) -> Entries | None:
    """None unless the text is plainly of grids. Our CSV and JSON Lines name their words."""
    if re.match(r"\s*(ipuz\(\s*)?\{", text) and "ipuz.org" in text:
        from wordsworth.puzzles.reading import from_ipuz

        return answers_in([from_ipuz(text, name).replace("\n", "/")])
    if re.match(r"\s*<svg .*crossword and its key</title>", text[:400], re.DOTALL):
        return Entries("grids", re.findall(r'font-size="[\d.]+">([^\W\d]+)</text>', text))
    if _CENSUS.match(text):
        return answers_in(filter(_is_grid, GRID.findall(text)))
    if _OURS.match(text) and '"across"' not in text:
        raise InputError(f"{name} is a game, a checkpoint or a report, and lists no words")
    grids = text.split() if GRID.match(text[:999].lstrip()) else []
    return answers_in(grids) if grids and all(map(_is_grid, grids)) else None


def _is_grid(text: str) -> bool:
    return bool(GRID.fullmatch(text)) and len(set(map(len, text.split("/")))) == 1


def paragraphs_as_grids(text: str) -> list[str]:
    """Any that a listing of grids could hold: a row a line, and a blank line between."""
    first = re.split(r"\n\s*\n", text[:999].strip())[0].split()
    if not 2 <= len(first) <= MAX_SIDE or not _is_grid("/".join(first)):
        return []
    grids = [re.sub(r"\s*\n\s*", "/", each) for each in re.split(r"\s*\n\s*\n\s*", text.strip())]
    return grids if all(map(_is_grid, grids)) else []


def are_grids(grids: list[str], text: str) -> bool | None:
    """Whether those are grids, and not a list in groups of like words; None if in doubt."""
    sample = unchecked_grid(grids[0].lower(), grids[0].index("/"))
    across, down = _english_share(sample.rows), _english_share(sample.columns)
    if across > 1 / 2 and down <= 1 / 4:
        return False
    if "#" in grids[0].replace("/#", "/").lstrip("#"):  # a block, where no comment could start
        return True
    if len(grids) > 1 or text.endswith("\n\n"):
        return down > 1 / 2 or None
    is_a_square = down > 1 / 2 and min(sample.shape) > 2 and sample != sample.transposed()
    return None if is_a_square else False


def _english_share(lines: tuple[str, ...]) -> float:
    runs = re.findall(r"\w{2,}", " ".join(lines))
    english = {length: bundled.select("large", length) for length in set(map(len, runs))}
    return sum(run in english[len(run)] for run in runs) / max(len(runs), 1)
