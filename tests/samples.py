"""Small random rules and grids, for property tests."""

import itertools
from pathlib import Path

from hypothesis import strategies as st

from wordsworth import Lexicon, Rules

PUZZLES = Path(__file__).parent / "data" / "puzzles"
MINI = "#..../...../...../...../....#"
SCORINGS = ["best", "disjoint", "maximal", "all"]
GREEK = "αβγδ"  # not a to z, so the alphabet is just the letters used
CYRILLIC_AND_LATIN = "abcdefghijklmnopqrstuvwxyzабвгдеёжзийклмнопрстуфхцчшщъыьэюяαβγδε"
SEVEN = "...#.../...#.../......./##...##/......./...#.../...#..."
FIFTEEN = (  # 76 words
    ".....#.....#.../.....#.....#.../.....#.....#.../...#.........../#.....##....###/"
    "......#...#..../.....#.....#.../.....#...#...../...#.....#...../....#...#....../"
    "###....##.....#/...........#.../...#.....#...../...#.....#...../...#.....#....."
)


@st.composite
def small_games(draw, sizes=(3, 4, 5, 6), empty=(0, 36), letters=GREEK[:3]):
    """Rules on a tiny alphabet, and the rows of a grid with some empty cells."""
    rng, size = draw(st.randoms(use_true_random=True)), draw(st.sampled_from(sizes))
    lengths = rng.sample(range(2, size + 1), rng.randint(1, size - 1))
    words = set(letters)
    for length in lengths:
        possible = list(map("".join, itertools.product(letters, repeat=length)))
        words |= set(rng.sample(possible, rng.randint(1, min(40, len(possible) // 2))))
    rules = Rules(
        size=size,
        lexicon=Lexicon(words),
        points={length: rng.randint(1, 12) for length in lengths},
        scoring=draw(st.sampled_from(SCORINGS)),
    )
    cells = rng.choices(letters, k=size * size)
    for cell in rng.sample(range(size * size), min(rng.randint(*empty), size * size)):
        cells[cell] = "."
    return rules, tuple("".join(cells[i : i + size]) for i in range(0, size * size, size))
