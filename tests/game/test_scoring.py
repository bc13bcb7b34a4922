import json

import numpy as np
import pytest
import reference
from hypothesis import given
from samples import GREEK, SCORINGS, small_games

from wordsworth import Grid, InputError, Lexicon, Rules, evaluate, score, score_many

SQUARE = "store/water/other/reeve/erred"
EMPTY_ROWS = "/....." * 4


def plain_score(rules, rows):
    return reference.grid_score(rows, set(rules.lexicon), rules.points, rules.scoring)


@pytest.mark.parametrize(
    ("line", "word", "points"),
    [("crams", "crams", 10), (".rams", "rams", 4), ("qqcat", "cat", 3), ("c.at.", None, 0)],
)
def test_a_line_scores_its_best_word(line, word, points):
    grid = Grid.parse(line + EMPTY_ROWS)
    assert (score(grid).rows[0].word, score(grid).total) == (word, points)
    assert score(grid.transposed()).columns[0].points == points


def test_a_word_square_is_perfect():
    assert score(Grid.parse(SQUARE.upper())).total == 100


@given(small_games())
def test_scores_match_the_reference(game):
    rules, rows = game
    assert score("/".join(rows), rules=rules).total == plain_score(rules, rows)
    cells = [[[(rules.alphabet + ".").index(c) if c != "." else 255 for c in row] for row in rows]]
    assert score_many(cells, rules=rules).tolist() == [plain_score(rules, rows)]


@pytest.mark.parametrize("scoring", SCORINGS)
def test_bulk_scores_match_the_reference_on_english(scoring):
    rules, rng = Rules(scoring=scoring, points={2: 2, 3: 3, 4: 4, 5: 10}), np.random.default_rng(1)
    letters = "aeeiostrnlzq."
    codes = np.array([255 if c == "." else ord(c) - 97 for c in letters], np.uint8)
    picks, words = rng.integers(0, len(letters), (333, 5, 5)), set(rules.lexicon)
    grids = [["".join(letters[i] for i in row) for row in grid] for grid in picks]
    expected = [reference.grid_score(rows, words, rules.points, scoring) for rows in grids]
    assert score_many(codes[picks], rules=rules).tolist() == expected
    assert score_many(codes[picks].transpose(0, 2, 1)[::2], rules=rules).tolist() == expected[::2]


def test_sixty_four_letters():
    letters = [chr(0x4E00 + i) for i in range(64)]
    rules = Rules(size=3, lexicon=Lexicon([*letters, "".join(letters[61:])]))
    assert score_many([[[61, 62, 63], [62, 0, 0], [63, 255, 1]]], rules=rules).tolist() == [6]


@pytest.mark.parametrize(
    ("grids", "cause"),
    [
        (np.full((2, 5, 5), 26, np.uint8), r"grids\[0, 0, 0\] is 26"),
        (np.full((1, 5, 5), 256), "is 256"),
        (np.full((1, 5, 5), -1), "is -1"),
        (np.zeros((5, 5), np.uint8), "shape"),
        (np.zeros((1, 5, 4), np.uint8), "shape"),
        (np.zeros((1, 5, 5)), "float64"),
    ],
)
def test_bad_arrays_are_refused(grids, cause):
    with pytest.raises(InputError, match=cause):
        score_many(grids)


def test_no_grids():
    assert score_many(np.zeros((0, 5, 5), np.uint8)).shape == (0,)


@given(small_games(empty=(0, 12)))
def test_evaluation_matches_the_reference(game):
    rules, rows = game
    grid, chances = "/".join(rows), dict(zip(GREEK, (0.2, 0.5, 0.3), strict=False))
    exact = reference.expected_score(rows, set(rules.lexicon), rules.points, chances, rules.scoring)
    assert evaluate(grid, frequencies=chances, rules=rules) == pytest.approx(exact)
    assert evaluate(grid, method="words", rules=rules) == plain_score(rules, rows)
    sampled = evaluate(
        grid, method="sample", frequencies=chances, samples=20_000, seed=1, rules=rules
    )
    assert sampled == pytest.approx(exact, rel=0.02, abs=0.5)


@pytest.mark.parametrize(
    "options", [{"method": "guess"}, {"frequencies": [1, 2]}, {"frequencies": {"a": -1}}]
)
def test_bad_evaluations_are_refused(options):
    with pytest.raises(InputError):
        evaluate(SQUARE, **options)


def test_the_score_command(run):
    assert json.loads(run("score --format json", SQUARE).out)["total"] == 100
    assert "across store water" in run("score", SQUARE).out
    assert "total  3" in run("score --points 2:1,3:3 cat/.../...").out
    assert run("score ab/cd").refused("squares of 3 to 6")
    assert run("score --size 4", SQUARE).refused("rules are for 4x4")
    assert run("score été/.../...").refused("'é' is not in the alphabet")
    assert run("score --points 3:x", SQUARE).refused("3:3,4:4,5:10")
