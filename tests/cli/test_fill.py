"""wordsworth fill and wordsworth candidates, as a constructor uses them."""

import json
import re
import shutil
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
import reference
from helpers import in_terminal
from samples import FIFTEEN, MINI, PUZZLES

from wordsworth import Lexicon, NoFillError, Puzzle, candidates, fill

QUICKLY = "--limit 1 --format line"


def answers_in(grid):
    return reference.entries(grid.strip().split("/"))


@pytest.fixture
def clued(private_folders):
    return shutil.copy(PUZZLES / "clued.ipuz", "clued.ipuz")


@pytest.mark.parametrize("command", ["fill", "squares --limit 1 --pattern"])
@pytest.mark.parametrize("ending", ["ipuz", "puz", "svg"])
def test_the_same_puzzle_comes_out_filled(run, clued, command, ending):
    assert run(command, clued, "--seconds", 0.2, "--output", f"out.{ending}").status == 0
    before, after = Puzzle.load(clued), Puzzle.load(f"out.{ending}")
    assert after.grid.is_full
    for field in ("title", "author", "copyright", "notes", "circles", "clues"):
        assert getattr(after, field) == getattr(before, field)
    assert (after.entries[2].answer, bool(after.entries[2].clue)) == ("plant", True)
    assert Path(clued).read_bytes() == (PUZZLES / "clued.ipuz").read_bytes()


def test_the_input_is_never_the_output(run, clued):
    assert run(f"fill {clued} --output {clued}").refused("different files")


def test_a_cleared_answer_takes_its_clue_with_it(run, clued):
    ran = run(f"fill {clued} --clear 6a --exclude plant --limit 1 --output out.ipuz")
    assert "the clue is gone: 6-Across" in ran.err
    assert Puzzle.load("out.ipuz").entries[2].clue == ""


def test_only_what_is_cleared_is_filled_again(run):
    ran = run(f"fill #lisp/media/evens/react/else# --clear A4:E5 --exclude react {QUICKLY}")
    assert re.fullmatch("#lisp/media/evens/(?!react)[a-z/]{10}#\n", ran.out)


def test_a_theme_answer_that_runs_into_a_cleared_corner_may_stay(run):
    assert run(f"fill zqxj/#### --clear A1 {QUICKLY}").out == "zqxj/####\n"


def test_a_random_series_has_everyday_words_for_as_long_as_they_last(run):
    rare = "".join(f"{first}{second};20\n" for first in "bcdfg" for second in "hjklm")
    Path("words.txt").write_text(f"ab;50\nac;60\nad;50\n{rare}")
    grids = run("fill ../## --words words.txt --random 5 --seed 1 --format line").out.split()
    assert (sorted(grids[:3]), len(grids)) == (["ab/##", "ac/##", "ad/##"], 5)
    year = run(f"fill {MINI} --random 365 --max-uses 3 --seed 1 --format line").out.split()
    scores = [Lexicon.load().score(word) for mini in year for word in answers_in(mini)]
    assert (len(year), min(scores)) == (365, 50)


def test_bars_make_two_squares():
    filled = fill(PUZZLES / "bars.ipuz", seconds=0.2)
    answers = [entry.answer for entry in filled.entries]
    assert (len(set(answers)), answers[:2]) == (12, ["cat", "dog"])
    assert all(len(word) == 3 and word in Lexicon.load() for word in answers)


def test_an_answer_that_was_typed_twice_stays(run):
    answers = answers_in(run(f"fill {QUICKLY}", PUZZLES / "typed-twice.txt").out)
    assert (answers.count("tot"), len(set(answers))) == (2, 3)


def test_one_region_is_filled_though_another_has_no_fill(run):
    path = PUZZLES / "two-regions.txt"
    whole = run("fill", path)
    assert (whole.status, "4-Across" in whole.err) == (1, True)
    ran = run(f"fill --only A1:C3 {QUICKLY}", path)
    assert re.fullmatch(r"[a-z]{3}#q\.j(/[a-z]{3}#\.\.\.){2}\n", ran.out)
    with pytest.raises(NoFillError, match="4-Across"):
        fill(path)


@pytest.mark.parametrize("way", ["--limit", "--random", "--best"])
def test_several_fills_of_a_corner(run, way):
    ran = run(f"fill {MINI} --only D1:E2 {way} 5 --seconds 2 --format line")
    assert (ran.status, len(set(ran.out.split()))) == (0, 5)


def test_an_included_word_goes_inside_the_region(run):
    ran = run(f"fill {'/'.join(['.....'] * 5)} --only 1a --include maria {QUICKLY}")
    assert ran.out == "maria/...../...../...../.....\n"


def test_grids_of_more_than_fifteen(run):
    words = answers_in(run(f"fill {QUICKLY}", PUZZLES / "sixteen-wide.txt").out)
    assert (len(set(words)), all(map(Lexicon.load().__contains__, words))) == (12, True)
    Path("long.txt").write_text("".join(f"{word}\n" for word in ("a" + "b" * 24, "a" + "c" * 24)))
    corner = "/".join(["." * 25, *["." + "#" * 24] * 24])
    assert len(run(f"squares --words long.txt --format line --pattern {corner}").out.split()) == 4


def test_a_fill_from_a_hebrew_list_prints_from_the_right(run):
    ran = run("fill שיר/.#./... --output page.svg --words", PUZZLES / "hebrew.txt")
    assert (ran.status, Puzzle.load("page.svg").grid.is_full) == (0, True)
    one, two = ElementTree.parse("page.svg").findall("{*}text")[:2]
    assert (one.text, two.text) == ("1", "2")
    assert float(one.get("x")) > float(two.get("x"))


def test_a_fill_is_clean_even_from_a_file_of_your_own(run):
    Path("words.txt").write_text("shit\n")
    assert run("fill ..../#### --words words.txt").status != 0
    assert run(f"fill ..../#### --words words.txt --no-clean {QUICKLY}").out == "shit/####\n"


def test_the_default_fill_is_the_best(run):
    Path("words.txt").write_text("ab;90\nbc;1\nde;60\nef;50\n")
    assert run("fill ../#. --words words.txt --format line").out == "de/#f\n"


@pytest.mark.parametrize("command", ["fill", "squares --distinct --pattern"])
def test_a_dozen_names_become_a_personal_mini(run, command):
    names = [
        "Anna",
        "Maria",
        "Oslo",
        "Tom",
        "Paris",
        "Lucy",
        "Peter",
        "Rome",
        "David",
        "Emma",
        "Milan",
        "Sofia",
        "Li-An",
    ]
    Path("family.txt").write_text("\r\n".join(names), encoding="utf-8-sig")
    result = run(command, "/".join(["....."] * 5), "--blocks=4", "--prefer=family.txt")
    answers = reference.entries(result.out.split())
    used = [word for word in answers if word.title() in names or word == "lian"]
    assert sum(map(len, used)) == 14 and "#" in result.out
    assert result.err.startswith("proven best: 14 preferred letters, lowest score ")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("fill .../.../... --prefer theme.txt --random 3", "--prefer goes with --best"),
        ("squares --objective sum --limit 3", "--objective goes with --best"),
        ("squares --size 3 --prefer theme.txt --count", "--count and --prefer"),
        ("squares --tries 9 --estimate", "--estimate and --tries"),
        ("squares --size 3 --prefer theme.txt --shard 1/2", "--shard cannot"),
        ("squares --prefer theme.txt", "they have 3 letters, and the entries 5"),
        ("squares --prefer nowhere.txt", "nowhere.txt"),
        ("fill .../.../... --prefer theme.txt --output theme.txt", "different files"),
    ],
)
def test_what_cannot_go_with_a_theme_is_refused(run, arguments, cause):
    Path("theme.txt").write_text("tom\n")
    assert run(arguments).refused(cause)


def test_only_what_is_written_counts_towards_a_theme(run):
    Path("theme.txt").write_text("david\nmilan\nparis\nsofia\n")
    ran = run("fill", "/".join(["....."] * 5), "--only=1a", "--prefer=theme.txt")
    assert ran.out.split()[0] in Path("theme.txt").read_text() and " 5 preferred" in ran.err


def test_a_theme_with_letters_that_the_list_lacks_gets_a_warning(run):
    Path("theme.txt").write_text("José\nZoë\nTom\n", encoding="utf-8")
    ran = run("fill #.../..../..../...# --prefer theme.txt")
    assert "2 words of --prefer, such as josé" in ran.err


def test_a_terminal_shows_progress_and_the_entries_by_number():
    shown = in_terminal(f"fill {FIFTEEN} --seconds 1.5").read()
    assert re.search(r"tries, best: lowest score \d+", shown)
    assert re.search(r"\d+-(Across|Down)", shown)


@pytest.mark.parametrize("command", ["fill", "squares --distinct --pattern"])
def test_a_series_keeps_to_its_uses_and_has_no_set_of_answers_twice(run, command):
    ran = run(f"{command} {MINI} --random 120 --max-uses 3 --exclude *s --format line")
    puzzles = [answers_in(grid) for grid in ran.out.split()]
    uses = Counter(word for answers in puzzles for word in answers)
    assert (ran.status, len(set(map(frozenset, puzzles))), max(uses.values())) == (0, 120, 3)
    assert not any(word.endswith("s") for word in uses)


@pytest.mark.parametrize("command", ["fill", "squares --pattern"])
def test_a_series_that_runs_short_says_so(run, command):
    Path("words.txt").write_text("ab\nac\nad\n")
    ran = run(f"{command} ../.# --words words.txt --random 9 --max-uses 2 --format line")
    assert (ran.status, 0 < len(ran.out.split()) < 9, "only" in ran.err) == (1, True, True)


def test_wildcards_leave_words_out(run):
    Path("words.txt").write_text("cat\ncot\ncut\nact\ndog\n")
    ran = run(
        "squares --words words.txt --pattern .../### --format line --exclude C?T --exclude *g"
    )
    assert ran.out == "act/###\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("fill clued.ipuz --clear 17a", "no 17-Across"),
        ("fill clued.ipuz --clear A1:F9", "from A1 to E5"),
        ("fill clued.ipuz --only top", "an entry such as 17a"),
        ("fill clued.ipuz --only 6a", "no empty cell"),
        ("fill clued.ipuz --max-shared 0", "--max-shared must"),
        ("fill clued.ipuz --random 2 --max-uses 0", "--max-uses"),
        ("fill clued.ipuz --output a.ipuz --key b.svg", "--key goes with"),
        ("fill clued.ipuz --output a.svg --key b.puz", "is .svg too"),
        ("fill clued.ipuz --only 1a --include strange", "--only has no whole entry of 7"),
        ("fill gone.ipuz", "gone.ipuz is no file"),
        ("candidates clued.ipuz 6d", "no 6-Down"),
    ],
)
def test_bad_input_gets_one_line(run, clued, arguments, cause):
    assert run(arguments).refused(cause)


def test_the_key_goes_in_a_file_of_its_own(run, clued):
    assert run(f"fill {clued} --limit 1 --output page.svg --key key.svg").status == 0
    assert Puzzle.load("key.svg").grid.is_full
    assert str(Puzzle.load("page.svg").grid) == MINI
    assert "page.svg holds no answers" in run(f"fill {MINI} {QUICKLY} --exclude-file page.svg").err


def test_candidates_are_listed_with_their_verdicts(run):
    Path("words.txt").write_text("ab;70\nbc;60\nde;90\n")
    ran = run("candidates ../#. 1a --words words.txt")
    assert ran.out == "de   90  no fill\nab   70  fills\nbc   60  no fill\n"
    assert ran.err == "3 fit: 1 with a fill, 2 with none, and 0 not known\n"
    ran = run("candidates ../#. 1a --words words.txt --top 1 --format json")
    only = {"word": "de", "score": 90, "fillable": False}
    assert (ran.status, json.loads(ran.out)) == (1, {"candidates": [only]})


def test_a_candidate_is_not_known_until_it_is_settled():
    found = candidates("/".join(["." * 9] * 9), "1a", "large", seconds=0.05, top=50)
    assert None in {each.fillable for each in found}
    assert not any(each.fillable for each in found)
