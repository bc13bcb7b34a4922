"""Puzzles and listings of grids, as wordsworth writes them, read as the lists of their answers."""

import re
import warnings
from collections.abc import Container, Iterable

from wordsworth.errors import InputError
from wordsworth.grid import EMPTY, MAX_SIDE, unchecked_grid
from wordsworth.lexicon import bundled
from wordsworth.lexicon.entries import Entries
from wordsworth.lexicon.lines import most

GRID = re.compile(r"(?<![^\s,;\"])(?:[^\W\d]|#){2,}(?:/(?:[^\W\d]|#){2,})+(?![^\s,;\"])")
_CENSUS = re.compile(r'rows\Wcolumns\Wcount\Wbest|shape +grids|\{\s*"format": "wordsworth-census"')
_OURS = re.compile(r'\{\s*"(?:format": ?"wordsworth-|grid": ?"[^" ]+/|grids": ?\[\s*\{)')
_NO_WORD = re.compile(r"[ \n]\(no word: [\w ]+\)$", re.MULTILINE)
_IPUZ = re.compile(r'(?s)\s*(ipuz\(\s*)?\{.*"kind"\s*:\s*\[[^\]]*ipuz\.org')


def without_notes(text: str) -> str:
    """A listing of near misses names them after each grid."""
    return _NO_WORD.sub("", text) if "(no word: " in text else text


def answers_in(grids: Iterable[str]) -> Entries:
    """Of grids that are written as `str(grid)` gives them."""
    answers: dict[str, None] = {}
    for grid in grids:
        answers |= dict.fromkeys(unchecked_grid(grid, len(grid.partition("/")[0])).entries)
    return Entries("grids", [answer for answer in answers if EMPTY not in answer])


def answers_of_puzzle(data: bytes, name: str) -> Entries:
    from wordsworth.puzzles.files import parse  # most lists are none, and start faster without

    puzzle = parse(data, name)
    answers = [entry.answer for entry in puzzle.entries] if puzzle else []
    whole = [answer for answer in dict.fromkeys(answers) if EMPTY not in answer]
    if not whole:
        warnings.warn(f"{name} holds no answers: if its key is apart, give that", stacklevel=2)
    return Entries("grids", whole)


def read_answers(text: str, name: str) -> Entries | None:
    """None unless the text is plainly of grids. Our CSV and JSON Lines name their words."""
    if _IPUZ.match(text) or (text.lstrip().startswith("<svg ") and "<metadata " in text):
        return answers_of_puzzle(text.encode(), name)
    if re.match(r"\s*<svg .*crossword and its key</title>", text[:400], re.DOTALL):
        return Entries("grids", re.findall(r'font-size="[\d.]+">([^\W\d]+)</text>', text))
    if _CENSUS.match(text):
        return answers_in(filter(_is_grid, GRID.findall(text)))
    if _OURS.match(text) and '"across"' not in text:
        raise InputError(f"{name} is a game, a checkpoint or a report, and lists no words")
    grids = text.split() if GRID.match(text[:999].lstrip()) and text == text.lower() else []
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


def are_grids(grids: list[str], text: str, words: Container[str] | None) -> bool | None:
    """Whether those are grids, and not a list in groups of like words; None if in doubt.

    There is no doubt given the `words` that they would be made of.
    """
    sample = unchecked_grid(grids[0].lower(), grids[0].index("/"))
    across, down = (re.findall(r"\w{2,}", " ".join(each)) for each in (sample.rows, sample.columns))
    has_a_block = "#" in grids[0].replace("/#", "/").lstrip("#")  # where no comment could start
    is_laid_out = len(grids) > 1 or text.endswith("\n\n")
    is_known = _is_english if words is None else words.__contains__
    if most(down, is_known):
        is_a_square = min(sample.shape) > 2 and across != down  # but with no blank line after it
        if has_a_block or is_laid_out or (is_a_square and words is not None):
            return True
        return None if is_a_square else False
    if has_a_block or not is_laid_out or words is not None:
        return has_a_block
    return False if most(across, _is_english) and most(down, _sounds_foreign) else None


def _is_english(run: str) -> bool:
    return any(run in words for words in bundled.tiers("large", len(run)).values())


def _sounds_foreign(run: str) -> bool:
    """Whether some three letters of it, counting its ends, are in no English word of its length."""
    english, padded = f" {' '.join(bundled.select('large', len(run)))} ", f" {run} "
    return any(padded[at : at + 3] not in english for at in range(len(run)))
