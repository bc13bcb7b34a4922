"""Rebuild scowl.txt and knuth-words.txt from their sources, which README.md names."""

import argparse
import gzip
import re
from itertools import groupby
from operator import itemgetter
from pathlib import Path

LEVELS = (10, 20, 35, 40, 50, 55, 60, 70, 80)
SPELLINGS = ("english", "american", "british")
HERE = Path(__file__).parent


def scowl_text(folder: Path) -> str:
    """Each word once, at its lowest level. Sections by length let a reader skip most of them."""
    levels: dict[str, int] = {}
    for level in LEVELS:
        for spelling in SPELLINGS:
            for entry in (folder / f"{spelling}-words.{level}").read_text("latin-1").split("\n"):
                if re.fullmatch("[a-z]{2,}", entry):
                    levels.setdefault(entry, level)
    rows = sorted((len(word), level, word) for word, level in levels.items())
    lines = []
    for (length, level), section in groupby(rows, key=itemgetter(0, 1)):
        lines += [f"# length {length} level {level}", *map(itemgetter(2), section)]
    return "\n".join(lines) + "\n"


def knuth_text(source: Path) -> str:
    lines = gzip.decompress(source.read_bytes()).decode("ascii").splitlines()
    words = sorted(line[:5] for line in lines if not line.startswith("*"))
    notice = "# Donald Knuth's five-letter words, bare. Not part of the Stanford GraphBase."
    return "\n".join([notice, *words]) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scowl", type=Path, help="the folder that holds english-words.10")
    parser.add_argument("knuth", type=Path, help="words_dat.txt.gz")
    sources = parser.parse_args()
    (HERE / "scowl.txt").write_text(scowl_text(sources.scowl), "ascii")
    (HERE / "knuth-words.txt").write_text(knuth_text(sources.knuth), "ascii")


if __name__ == "__main__":
    main()
