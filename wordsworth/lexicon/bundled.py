"""The four lists that ship with wordsworth, and its offensive words: see wordlists/README.md."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from wordsworth.lexicon.alphabet import Spelling

NAMES = ("standard", "knuth", "common", "large")
HIGHEST_LEVEL = {"standard": 60, "knuth": 0, "common": 35, "large": 80}
UNRATED_SCORE = 20  # for words that SCOWL lacks
# No innocent word holds one of these, so they also catch a crossword list's joined phrases.
OFFENSIVE_ROOTS = "fuck|bitch|blowjob|bullshit|cocksuck|dildo|jizz|shithead|shitty|porno"


@cache
def _read(name: str) -> bytes:
    package = Path(__file__).resolve().parents[1]
    folder = package / "wordlists"
    if not folder.is_dir():  # a checkout has them beside the package, and a build copies them in
        folder = package.parent / "wordlists"
    return (folder / name).read_bytes()


def words_in(file: str) -> list[str]:
    """The words of a file that has one a line, below a line of credit."""
    return _read(file).decode().partition("\n")[2].split()


@cache
def _sections() -> dict[int, dict[int, slice]]:
    """Where scowl.txt has its words, by length and level. Each heading is "# length 5 level 10"."""
    text = _read("scowl.txt")
    sections: dict[int, dict[int, slice]] = {}
    heading = 0
    while heading >= 0:
        start = text.index(b"\n", heading)
        length, level = map(int, text[heading:start].split()[2::2])
        heading = text.find(b"#", start)
        sections.setdefault(length, {})[level] = slice(start, heading if heading > 0 else None)
    return sections


def _scowl(length: int, highest_level: int) -> dict[int, Sequence[str]]:
    return {
        100 - level: _read("scowl.txt")[section].decode().split()
        for level, section in _sections().get(length, {}).items()
        if level <= highest_level
    }


def tiers(name: str, length: int) -> dict[int, Sequence[str]]:
    """A bundled list's words of one length by their score, each score's in order."""
    if length == 5 and name in ("standard", "knuth"):
        knuth = set(words_in("knuth-words.txt"))
        rated = _scowl(5, HIGHEST_LEVEL["large"])
        found = {score: [*filter(knuth.__contains__, words)] for score, words in rated.items()}
        unrated = knuth.difference(*found.values())
        found[UNRATED_SCORE] = sorted([*found[UNRATED_SCORE], *unrated])
        return {**found}
    if (name, length) == ("standard", 3):
        return _scowl(3, HIGHEST_LEVEL[name]) | {UNRATED_SCORE: ["zzz"]}
    return _scowl(length, HIGHEST_LEVEL[name])


def select(name: str, length: int | None) -> dict[str, int]:
    """A bundled list's words of one length, or of all, with their scores."""
    scores: dict[str, int] = {}
    for each in _sections() if length is None else [length]:
        for score, words in tiers(name, each).items():
            scores.update(dict.fromkeys(words, score))
    return scores


@cache
def offensive() -> frozenset[str]:
    """What `clean` leaves out. That includes all that `offensive_by_root` finds in these lists."""
    return frozenset(words_in("offensive.txt"))


@cache
def offensive_respelled(spelling: Spelling) -> frozenset[str]:
    return frozenset(spelling.apply(" ".join(offensive())).split())


def offensive_by_root(words: Iterable[str]) -> frozenset[str]:
    return frozenset(filter(re.compile(OFFENSIVE_ROOTS).search, words))
