"""Patterns in, and puzzles out, in the forms that people's tools use."""

import csv
import io
import json
import re
import signal
from pathlib import Path
from xml.etree import ElementTree

import ipuz
import pexpect
import puz
import pytest
import reference
from helpers import in_terminal
from samples import FIFTEEN, SEVEN

from wordsworth import Lexicon, find_squares

THEMED = "#zoey/...../...../...../....#"
FILLED = "#lisp/media/evens/react/else#"


def first_fill(run, *arguments):
    ran = run("squares --limit 1 --format line --pattern", *arguments)
    assert ran.status == 0, ran.err
    return ran.out.strip()


@pytest.mark.parametrize(
    "content",
    [
        THEMED.replace("/", "\n").encode(),
        ("\ufeff" + THEMED.upper().replace("/", "\r\n") + "\r\n\r\n").encode(),
        THEMED.replace("/", "\r\n").encode("utf-16"),
        "\n".join(" ".join(row) for row in THEMED.split("/")).encode(),
        "\r".join(",".join(row) for row in THEMED.split("/")).encode(),
        f"{THEMED}\n".encode(),
    ],
)
def test_a_text_file_is_a_trusted_pattern(run, content):
    Path("mini.txt").write_bytes(content)
    assert first_fill(run, "mini.txt") == first_fill(run, THEMED, "--trust-pattern")
    assert str(next(find_squares(pattern=Path("mini.txt"), limit=1))).startswith("#zoey/")


def test_a_typed_entry_that_is_no_word_is_named(run):
    ran = run("squares --pattern", THEMED)
    assert (ran.status, ran.out) == (1, "")
    assert ran.err == (
        "no grid exists: zoey in B1 across is not in standard: --trust-pattern allows it\n"
    )


def test_an_ipuz_file_as_editors_save_it(run):
    shapes = [
        [None, {"cell": 1, "style": {"shapebg": "circle"}}, "2", 3, {"cell": 4, "value": "Y"}]
    ]
    shapes += [[0] * 5] * 3 + [[0, 0, 0, 0, "*"]]
    answers = [[None, "Z", {"value": "O"}, "e", ""], *[["", " ", None, 0, "?"]] * 3, [*"----*"]]
    document = {"kind": ["http://ipuz.org/crossword#1"], "block": "*", "puzzle": shapes}
    Path("a.IPUZ").write_text(f"ipuz({json.dumps(document | {'solution': answers})})")
    assert first_fill(run, "a.IPUZ") == first_fill(run, THEMED, "--trust-pattern")
    Path("b.ipuz").write_text(json.dumps(document))
    assert first_fill(run, "b.ipuz") == first_fill(run, "#...y/...../...../...../....#")


def puz_of(solution):
    puzzle = puz.Puzzle()
    puzzle.width, puzzle.height, puzzle.solution = 5, 5, solution
    puzzle.fill, puzzle.clues = re.sub("[^.]", "-", solution), ["?"] * 10
    return puzzle


def test_an_unfinished_puz_file(run):
    puz_of(".ZOEY" + "-" * 10 + " " * 9 + ".").save("mini.puz")
    assert first_fill(run, "mini.puz") == first_fill(run, THEMED, "--trust-pattern")


@pytest.mark.parametrize("ending", ["ipuz", "puz"])
def test_what_is_written_reads_back(run, ending):
    assert run(f"squares --output mini.{ending} --pattern", FILLED).status == 0
    assert first_fill(run, f"mini.{ending}") == FILLED
    assert run(f"squares --output mini.{ending} --pattern mini.{ending}").refused("different files")


def test_a_puz_file_has_a_clue_for_each_entry_in_its_order(run):
    run("squares --output out.puz --pattern", SEVEN)
    puzzle = puz.read("out.puz")
    numbering = puzzle.clue_numbering()
    assert len(numbering.across + numbering.down) == len(puzzle.clues) == 22
    assert all(clue["clue"] == f"({clue['len']})" for clue in numbering.across + numbering.down)


def test_unusable_patterns_are_refused(run):
    locked = puz_of(FILLED.replace("/", "").replace("#", ".").upper())
    locked.lock_solution(1234)
    crossword = {"kind": ["http://ipuz.org/crossword#1"], "puzzle": [[0, 0], [0, 0]]}
    files = {
        "locked.puz": (locked.tobytes(), "scrambled"),
        "cut.puz": (puz_of("-" * 25).tobytes()[:60], "damaged"),
        "text.puz": (b"..\n..\n", "not a .puz"),
        "text.ipuz": (b"..\n..\n", "damaged"),
        "sudoku.ipuz": (b'{"kind": ["http://ipuz.org/sudoku#1"]}', "not a crossword"),
        "huge.txt": (b"." * 26 + b"\n" + b"." * 26, "25"),
        "short.ipuz": (json.dumps(crossword | {"solution": [["A", "B"]]}).encode(), "damaged"),
        "ragged.txt": (b"...\n..\n", "ragged.txt: row 2"),
        "titled.txt": (b"My mini!\n...\n...\n", "row 1"),
        "empty.txt": (b"", "empty.txt is empty"),
    }
    for name, (content, cause) in files.items():
        Path(name).write_bytes(content)
        assert run("squares --pattern", name).refused(cause), name
    assert run("squares --pattern gone.puz").refused("gone.puz is no file")
    assert run("squares --pattern [a-e]./..").refused("not a class")


def test_several_puzzles_get_numbered_files(run):
    ran = run("squares --size 3 --random 10 --seed 1 --output week.ipuz")
    assert ran.err == "week-01.ipuz to week-10.ipuz hold 10 grids\n"
    solutions = {str(ipuz.read(path.read_text())["solution"]) for path in Path().glob("week*")}
    assert len(solutions) == 10
    run("squares --size 3 --limit 2 --format line --output plain.svg")
    assert Path("plain.svg").read_text().count("/") == 4


def test_a_numbered_file_never_replaces_an_input(run):
    run("squares --size 3 --output mini-2.ipuz")
    assert run("squares --pattern mini-2.ipuz --limit 2 --output mini.ipuz").refused(
        "different files"
    )


def test_letters_that_a_puz_file_cannot_hold(run):
    Path("russian.txt").write_text("да\nад\n", "utf-8")
    assert run("squares --words russian.txt --size 2 --output out.puz").refused("use ipuz")
    assert not Path("out.puz").exists()


def test_the_svg_has_a_numbered_grid_and_its_key(run):
    page = ElementTree.fromstring(run("squares --format svg --pattern", FILLED).out)
    texts = [each.text for each in page.iterfind("{*}text")]
    key = texts.index("Key")
    assert texts[:key] == list("12345678")
    assert "".join(texts[key + 1 : texts.index("Across")]) == re.sub("[#/]", "", FILLED).upper()
    assert " ".join(texts[texts.index("Down") :]) == "Down 1 level 2 ideas 3 since 4 past 5 mere"
    assert [each.get("fill") for each in page.iterfind("{*}rect")].count("black") == 4


def test_csv_has_a_row_for_each_entry(run):
    query = "squares --size 4 --blocks 2 --min-score 65 --diagonals --limit 60 --format"
    grids = run(query, "line").out.split()
    rows = list(csv.DictReader(io.StringIO(run(query, "csv").out)))
    assert len({grid.count("#") for grid in grids}) == 2
    expected = [
        (g, word) for g in grids for word in reference.entries(g.split("/"), diagonals=True)
    ]
    assert [(row["grid"], row["word"]) for row in rows] == expected
    assert all(int(row["score"]) == Lexicon.load().score(row["word"]) for row in rows)
    assert run("squares --format csv --pattern", FILLED).out.splitlines()[6] == (
        f"{FILLED},5,down,1,0,mere,{Lexicon.load().score('mere')}"
    )


def test_a_checkpointed_csv_has_one_header(run):
    run("squares --size 3 --min-score 90 --format csv --output whole")
    run("squares --size 3 --min-score 90 --format csv --output parts --checkpoint saved")
    assert Path("parts").read_text() == Path("whole").read_text()


def test_a_terminal_shows_the_down_words_and_the_weakest():
    lines = in_terminal(f"squares --limit 1 --pattern {FILLED[:-2]}.#").read().splitlines()
    assert lines[:3] == [
        "#lisp   down     mere level ideas since past",
        "media   weakest  else, which scores 90",
        "evens",
    ]


def test_a_long_fill_shows_the_best_so_far_and_ctrl_c_gives_it():
    child = in_terminal(
        f"squares --pattern {FIFTEEN} --distinct --best 1 --format line --output out"
    )
    child.expect(r"\d s +[\d,]+ tries, best: lowest score \d+, sum")
    child.kill(signal.SIGINT)
    child.expect(pexpect.EOF)
    child.close()
    assert (child.exitstatus, "unproven" in child.before) == (130, True)
    assert re.fullmatch(FIFTEEN.replace(".", "[a-z]") + "\n", Path("out").read_text())


def test_running_out_of_time_is_not_taken_for_a_proof(run):
    ran = run("squares --words large --size 10 --seconds 0.01")
    assert (ran.status, ran.err) == (
        1,
        "stopped after 0.01 s with 0 grids: there may be more\n",
    )


@pytest.mark.parametrize("older", ["v-1.ipuz", "v-128.ipuz", "v-001.ipuz"])
def test_a_series_neither_replaces_nor_joins_older_files(run, older):
    Path(older).write_text("precious")
    ran = run("squares --size 10 --words large --random 2 --output v.ipuz")  # a search of hours
    assert ran.refused(f"{older} exists")
    assert "name another --output" in ran.err
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [(older, "precious")]


def test_a_series_is_written_beside_other_files(run):
    for name in ("v.ipuz", "v-1.svg", "v-old.ipuz", "vv-1.ipuz"):
        Path(name).write_text("precious")
    assert run("squares --random 2 --output v.ipuz").err == "v-1.ipuz to v-2.ipuz hold 2 grids\n"
    assert Path("v.ipuz").read_text() == "precious"
