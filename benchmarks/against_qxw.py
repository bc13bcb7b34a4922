"""Time the first fill of each pattern in patterns.txt, beside the crossword editor Qxw.

    python benchmarks/against_qxw.py [LIST|FILE [LOWEST_SCORE]]

Both are whole processes that read the same plain file of words, and use no word twice.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from itertools import groupby
from pathlib import Path

from wordsworth import Lexicon

CAP = 5.0  # seconds; a pattern that is not filled by then counts as this


def deck_of(pattern: str) -> str:
    """Qxw's batch input: a line for each entry, which names its cells."""
    rows = [
        [None if cell == "#" else f"r{row}c{column}" for column, cell in enumerate(text)]
        for row, text in enumerate(pattern.split("/"))
    ]
    lines = [*rows, *map(list, zip(*rows, strict=True))]
    runs = [list(filter(None, cells)) for line in lines for _, cells in groupby(line, bool)]
    return "".join(" ".join(run) + "\n" for run in runs if len(run) > 1)


def seconds_to_fill(command: list[str | Path]) -> float:
    start = time.perf_counter()
    try:
        subprocess.run(command, check=True, capture_output=True, timeout=CAP)
    except subprocess.TimeoutExpired:
        return CAP
    return time.perf_counter() - start


def main(source: str = "large", lowest_score: str = "0") -> None:
    lexicon = Lexicon.load(source)
    kept = [word for word in lexicon if lexicon.score(word) >= int(lowest_score)]
    times: dict[str, list[float]] = {"wordsworth": [], "Qxw": []}
    with tempfile.TemporaryDirectory() as folder:
        words, deck = Path(folder, "words.txt"), Path(folder, "pattern.qxd")
        words.write_text("\n".join(kept) + "\n")
        ours = [sys.executable, "-m", "wordsworth", "squares", "--distinct", "--limit", "1"]
        for pattern in Path(__file__).with_name("patterns.txt").read_text().split():
            deck.write_text(deck_of(pattern))
            times["Qxw"].append(seconds_to_fill(["qxw", "-b", "-d", words, deck]))
            times["wordsworth"].append(
                seconds_to_fill([*ours, "--words", words, "--pattern", pattern])
            )
    print(f"{len(kept):,} words")
    for name, each in times.items():
        filled, mean = sum(taken < CAP for taken in each), statistics.geometric_mean(each)
        print(f"{name}: {filled} of {len(each)} filled, geometric mean {mean:.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
