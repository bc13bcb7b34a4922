import itertools
import json
import os
import random
import signal
import threading

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import GREEK, SCORINGS, small_games

from wordsworth import Grid, InputError, Lexicon, Rules, count_squares, score, solve
from wordsworth.analysis import solving
from wordsworth.game.lines import lines_of
from wordsworth.kernels import solver

EMPTY_SIX = "/".join(["......"] * 6)
ENDLESS = "thequickbrownfoxjumpsoverthelazydogs"  # no proof of these is in reach


@pytest.fixture(autouse=True)
def no_annealing(request, monkeypatch):
    """Annealing finds the best of a small grid at once, and would hide the search's mistakes."""
    if "brute_force" in request.node.name:
        monkeypatch.setattr(solving, "FIRST_STEPS", 0)


def filled(rows, letters):
    return "/".join(rows).replace(".", "{}").format(*letters).split("/")


def best_by_brute_force(rules, rows, letters):
    """A dot among the letters is any letter."""
    words, given = set(rules.lexicon), letters.replace(".", "")
    return max(
        reference.grid_score(filled(rows, filling), words, rules.points, rules.scoring)
        for filling in itertools.product(rules.alphabet, repeat=len(letters))
        if all(filling.count(letter) >= given.count(letter) for letter in given)
    )


def check(found, rules, rows, letters):
    pairs = list(zip("".join(rows), "".join(found.grid.rows), strict=True))
    assert all(before in (".", after) for before, after in pairs)
    written = [after for before, after in pairs if before == "."]
    assert all(written.count(letter) >= letters.count(letter) for letter in rules.alphabet)
    assert found.grid.is_full
    assert found.total == score(found.grid, rules=rules).total <= found.ceiling


@pytest.mark.parametrize("scoring", SCORINGS)
@settings(max_examples=40)
@given(game=small_games(sizes=(3, 4, 5, 6), empty=(0, 5)), data=st.data())
def test_solve_equals_brute_force(scoring, game, data):
    rules, rows = game
    rules = Rules(size=rules.size, lexicon=rules.lexicon, points=rules.points, scoring=scoring)
    count = "".join(rows).count(".")
    pool = data.draw(st.sampled_from([".", rules.alphabet, rules.alphabet + "."]))
    letters = data.draw(st.text(pool, min_size=count, max_size=count))
    found = solve("/".join(rows), letters, rules=rules)
    check(found, rules, rows, letters)
    assert found[1:] == (best := best_by_brute_force(rules, rows, letters), True, best)


@pytest.mark.parametrize("scoring", SCORINGS)
@settings(max_examples=15)
@given(game=small_games(sizes=(3,), letters=GREEK[:2]), data=st.data())
def test_grids_that_are_their_own_transpose_equal_brute_force(scoring, game, data):
    rules = Rules(size=3, lexicon=game[0].lexicon, points=game[0].points, scoring=scoring)
    rows = data.draw(st.sampled_from([("...",) * 3, ("α..", "...", "..β"), (".β.", "β..", "...")]))
    count = "".join(rows).count(".")
    letters = data.draw(st.text("αβ.", min_size=count, max_size=count))
    found = solve("/".join(rows), letters, rules=rules)
    check(found, rules, rows, letters)
    assert found.total == best_by_brute_force(rules, rows, letters)


@pytest.mark.parametrize("scoring", SCORINGS)
def test_english_equals_brute_force(scoring):
    rules, rng = Rules(scoring=scoring), random.Random(scoring)
    for rows in (["st.re", "wa.er", "qthxr", "reeve", "errez"], ["jumps", "a..ex", *["zeros"] * 3]):
        for letters in ("..", "".join(rng.choices("aeiost", k=2))):
            found = solve("/".join(rows), letters, rules=rules)
            assert found.total == best_by_brute_force(rules, rows, letters)


def test_the_top_letters_of_the_largest_alphabet():
    letters = [chr(0x4E00 + i) for i in range(64)]
    rules = Rules(size=3, lexicon=Lexicon([*letters, letters[63] * 3, "".join(letters[31:34])]))
    assert solve(Grid.empty(3), rules=rules).grid.rows == (letters[63] * 3,) * 3
    assert solve(Grid.empty(3), "".join(letters[28:37]), rules=rules).total == 3


def test_a_square_is_found_from_its_letters():
    assert solve(Grid.empty(), "STORE water,other/reeve/erred")[1:] == (100, True, 100)


def test_a_large_square_is_found_before_any_branching(monkeypatch):
    monkeypatch.setattr(solving.GridSearch, "_anneal_if_due", lambda _: None)
    search, asked = solving.GridSearch(Grid.empty(6), Rules(size=6), None, 0), itertools.count()
    assert search.run(should_stop=lambda: next(asked) > 100)[1:] == (180, True, 180)


def test_the_nearest_miss_where_there_is_no_square():
    pattern = "fuzzy/...../...../...../....."
    assert count_squares(pattern=pattern) == 0
    found = solve(pattern)
    assert found.proven
    assert 80 <= found.total < 100


@given(small_games(empty=(1, 36)), st.data())
def test_annealing_keeps_the_given_letters_and_never_loses(game, data):
    rules, rows = game
    lines, text = lines_of(rules), "".join(rows)
    empty = [at for at, cell in enumerate(text) if cell == "."]
    letters = data.draw(st.text(rules.alphabet, max_size=len(empty)))
    start = Grid.parse("/".join(filled(rows, letters.ljust(len(empty), rules.alphabet[0]))))
    given = bytes(map(rules.alphabet.index, letters))
    annealer = solver.Rearranger(lines.automaton, lines.cells(start), empty, given, 1)
    grid = lines.grid(annealer.cool(2000, 3, 0.1))
    total = score(grid, rules=rules).total
    check(solving.Solution(grid, total, proven=False, ceiling=total), rules, rows, letters)
    assert total >= score(start, rules=rules).total


def test_seconds_stop_it_with_a_good_grid():
    found = solve(EMPTY_SIX, ENDLESS, 0)
    check(found, Rules(size=6), EMPTY_SIX.split("/"), ENDLESS)
    assert not found.proven
    assert 25 < found.total < found.ceiling


def test_the_command(run):
    assert "total  15, proven best" in run("solve c../.../... --letters aaeortww").out
    found = json.loads(run("solve heart/...../...../...../..... --format json").out)
    assert (found["total"], found["proven"], found["grid"][:6]) == (100, True, "heart/")
    assert "unproven" in run(f"solve {EMPTY_SIX} --letters {ENDLESS} --seconds 0").out
    assert run("solve c../.../... --letters abc").refused("--letters has 3 letters")
    assert run("solve c../.../... --seconds -1").refused("--seconds")


def test_ctrl_c_shows_the_best_so_far(run, monkeypatch):
    search = solving.GridSearch.run

    def interrupted(*arguments):
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        return search(*arguments)

    monkeypatch.setattr(solving.GridSearch, "run", interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        result = run(f"solve {EMPTY_SIX} --letters {ENDLESS} --format json")
    finally:
        signal.signal(signal.SIGINT, before)
    assert result.status == 130
    assert sorted(json.loads(result.out)["grid"].replace("/", "")) == sorted(ENDLESS)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("c../.../...", "abcdefg7"), "'7', which is not in the alphabet"),
        (("cat/ate/tea", "a"), "1 letter, but the grid has 0 empty cells"),
        (("c../.#./...",), "no blocks"),
        (("é../.../...",), "not in the alphabet"),
        (("..../....",), "squares of 3 to 6"),
        (("c../.../...", None, float("nan")), "`seconds`"),
    ],
)
def test_bad_input_is_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        solve(*arguments)
