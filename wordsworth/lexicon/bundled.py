"""The four lists that ship with wordsworth, derived from two source files."""

from functools import cache
from pathlib import Path

NAMES = ("standard", "knuth", "common", "large")
HIGHEST_LEVEL = {"standard": 60, "knuth": 0, "common": 35, "large": 80}
UNRATED_SCORE = 20  # for words that SCOWL lacks
LONGEST = 64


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


def _scowl(length: int, highest_level: int) -> dict[str, int]:
    text, heading = _read("scowl.txt"), b"# length %d level " % length
    scores: dict[str, int] = {}
    start = text.find(heading)
    while start >= 0 and text.startswith(heading, start):
        end = text.find(b"#", start + 1)
        level, *words = text[start + len(heading) : end if end > 0 else None].decode().split()
        if int(level) <= highest_level:
            scores.update(dict.fromkeys(words, 100 - int(level)))
        start = end
    return scores


def words_of_length(name: str, length: int) -> dict[str, int]:
    """Some of a bundled list's words, with their scores."""
    if length == 5 and name in ("standard", "knuth"):
        rated = _scowl(5, HIGHEST_LEVEL["large"])
        return {word: rated.get(word, UNRATED_SCORE) for word in words_in("knuth-words.txt")}
    extra = {"zzz": UNRATED_SCORE} if (name, length) == ("standard", 3) else {}
    return extra | _scowl(length, HIGHEST_LEVEL[name])


def all_words(name: str) -> dict[str, int]:
    scores: dict[str, int] = {}
    for length in range(LONGEST + 1):
        scores.update(words_of_length(name, length))
    return scores
