"""A Puzzle in each format: what is read, what a round trip keeps, and what is refused."""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import ipuz
import puz
import pytest
from fuzzing import fuzz, mutated, scrambled
from samples import PUZZLES

from wordsworth import InputError, Puzzle, fill

CROSSWORD = {"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/crossword#1"]}
PLAIN = Puzzle.from_grid("cat/a../b.#")
CLUED = replace(
    PLAIN,
    cells=(("C", "ART", "S"), *PLAIN.cells[1:]),
    circles=frozenset({(1, 1)}),
    clues={((0, 0), "across"): "<b>Wagons</b> & “co”", ((0, 2), "down"): "Thus"},
    title="A <script> title",
    author="Zoë",
    copyright="© 2026",
    notes="One line\nand another",
)
DECORATED = replace(
    CLUED,
    voids=frozenset({(2, 2)}),
    bars=frozenset({((1, 0), (2, 0))}),
    shading={(0, 0): "ffcc00"},
)


def ipuz_file(**fields):
    document = CROSSWORD | {"puzzle": [[1, 2], [3, 0]]} | fields
    size = {"width": len(document["puzzle"][0]), "height": len(document["puzzle"])}
    Path("made.ipuz").write_text(json.dumps(document | {"dimensions": size}))
    return "made.ipuz"


def texts_in(path):
    return [each.text for each in ElementTree.parse(path).iterfind("{*}text")]


@pytest.mark.parametrize(
    ("puzzle", "name"),
    [
        (DECORATED, "a.ipuz"),
        (DECORATED, "a.svg"),
        (CLUED, "a.PUZ"),
        (PLAIN, "a.txt"),
        (Puzzle(cells=[["0", "7"], ["A", "#"]]), "a.ipuz"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_new_puzzle_reads_back(puzzle, name):
    puzzle.save(name)
    assert Puzzle.load(name) == puzzle


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("cells", None),
        ("cells", [["A", "-"], ["B", "C"]]),
        ("clues", None),
        ("clues", {"1a": "Pet"}),
        ("clues", {((0, 0), "Across"): "Pet"}),
        ("clues", {((0, 0), "across"): None}),
        ("circles", ["A1"]),
        ("circles", {(9, 9)}),
        ("bars", {((0, 1), (0, 0))}),
        ("voids", {(0, 0)}),
        ("shading", {(0, 0): "red"}),
    ],
)
def test_what_no_file_could_hold_is_refused_at_once(name, value):
    with pytest.raises(InputError, match=f"{name}|a cell|a colour"):
        replace(PLAIN, **{name: value})


def test_other_programs_read_what_is_written():
    CLUED.save("a.puz")
    file = puz.read("a.puz")
    assert (file.solution, file.author, file.notes) == ("CASA--B-.", "Zoë", CLUED.notes)
    assert file.rebus().get_rebus_solution(1) == "ART"
    assert file.markup().get_markup_squares() == [4]
    assert file.clue_numbering().down[2]["clue"] == "Thus"
    DECORATED.save("a.ipuz")
    document = ipuz.read(Path("a.ipuz").read_text("utf-8"))
    assert document["solution"] == [["C", "ART", "S"], ["A", "", ""], ["B", "", None]]
    assert document["clues"]["Across"][0] == [1, "&lt;b&gt;Wagons&lt;/b&gt; &amp; “co”"]


@pytest.mark.parametrize("name", ["bars", "clued", "voids", "saved-letters"])
@pytest.mark.filterwarnings("ignore:.*solver's grid")
def test_an_ipuz_file_is_saved_as_it_came(name):
    Puzzle.load(path := PUZZLES / f"{name}.ipuz").save("again.ipuz")
    assert ipuz.read(Path("again.ipuz").read_text()) == ipuz.read(path.read_text())


@pytest.mark.parametrize("path", sorted(PUZZLES.glob("*.puz")), ids=lambda path: path.stem)
@pytest.mark.filterwarnings("ignore:the answer has changed")
def test_a_puz_file_is_saved_as_it_came_and_keeps_its_blocks_when_filled(path):
    Puzzle.load(path).save("again.puz")
    assert Path("again.puz").read_bytes() == path.read_bytes()
    (filled := fill(path, seconds=0.2)).save("filled.puz")
    before, after = puz.read(str(path)), puz.read("filled.puz")
    assert (after.puzzletype, after.solution_state) == (before.puzzletype, 0)
    for old, new, ours in zip(before.solution, after.solution, sum(filled.cells, ()), strict=True):
        assert new == (old if old in ".:" else ours)
    assert filled.grid.is_full
    assert "XXX" not in after.solution


def test_hidden_cells_are_voids_and_a_diagramless_block_is_a_block():
    hidden, diagramless = (
        Puzzle.load(PUZZLES / f"{n}.puz") for n in ("hidden-cells", "diagramless")
    )
    assert hidden.voids == hidden.blocks != frozenset()
    assert ((0, 0) in diagramless.blocks, diagramless.voids) == (True, frozenset())
    assert Puzzle.load(PUZZLES / "empty-rebus-table.puz").rebus == {}


@pytest.mark.filterwarnings("error")
def test_a_fill_changes_only_the_solution():
    document = json.loads((PUZZLES / "clued.ipuz").read_text())
    document |= {"com.example:grade": [1, {"a": None}], "difficulty": "Monday"}
    document["puzzle"][1][1] = {"cell": 0, "style": {"mark": {"TR": "*"}}}
    Path("in.ipuz").write_text(json.dumps(document))
    fill("in.ipuz", seconds=0.2).save("out.ipuz")
    after = ipuz.read(Path("out.ipuz").read_text())
    assert after == document | {"solution": after["solution"]}
    assert all(map(all, after["solution"]))


def test_voids_stay_null():
    fill(PUZZLES / "voids.ipuz", seconds=0.2).save("out.ipuz")
    after = ipuz.read(Path("out.ipuz").read_text())
    for field in ("puzzle", "solution"):
        assert [after[field][row][column] for row in (0, 4) for column in (0, 4)] == [None] * 4


@pytest.mark.parametrize("style", [{"barred": "R"}, "edge"])
def test_a_bar_ends_an_entry_in_any_style(style):
    shapes = [[1, {"cell": 2, "style": style}, 3, 4], [5, 0, 0, 0]]
    puzzle = Puzzle.load(ipuz_file(puzzle=shapes, styles={"edge": {"barred": "R"}}))
    assert [len(e.cells) for e in puzzle.entries if e.direction == "across"] == [2, 2, 4]


def test_a_solvers_letters_are_kept_with_a_warning():
    with pytest.warns(UserWarning, match="only a solver's grid has A1, B1 and C1"):
        assert str(Puzzle.load(PUZZLES / "saved-letters.ipuz").grid) == "cat/.../..."


def test_a_linked_clue_goes_when_any_of_its_answers_changes():
    clue = {"number": 1, "clue": "Both", "continued": [{"direction": "Across", "number": 3}]}
    path = ipuz_file(solution=[["A", "S"], ["", ""]], clues={"Across": [clue]})
    assert Puzzle.load(path).entries[0].clue == "Both"
    with pytest.warns(UserWarning, match="the clue is gone: 1-Across"):
        assert fill(path).entries[0].clue == ""


@pytest.mark.parametrize(
    ("puzzle", "name", "lost"),
    [
        (
            replace(DECORATED, bars=frozenset()),
            "a.puz",
            r"voids \(which become blocks\) and shading",
        ),
        (replace(PLAIN, clues={((1, 1), "down"): "?"}), "a.ipuz", "clues at cells where no entry"),
        (CLUED, "a.txt", "rebus cells, circles, clues, the title"),
    ],
)
def test_what_a_format_cannot_hold_is_named(puzzle, name, lost):
    with pytest.warns(UserWarning, match=f"cannot hold {lost}"):
        puzzle.save(name)


def test_a_field_that_only_ipuz_can_hold_is_named():
    with pytest.warns(UserWarning, match="cannot hold the field difficulty"):
        Puzzle.load(ipuz_file(difficulty="Monday")).save("a.puz")


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.puz", {}, "cannot hold bars"),
        ("a.jpz", {}, r"Crossword Compiler's \.jpz"),
        ("a.ipuz", {"key": "key.svg"}, r"goes with an \.svg"),
        ("a.svg", {"key": "a.svg"}, "different files"),
    ],
)
def test_a_refused_save_harms_no_file(name, options, cause):
    Path(name).write_text("precious")
    with pytest.raises(InputError, match=cause):
        DECORATED.save(name, **options)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [(name, "precious")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ipuz", (PUZZLES / "two-values.ipuz").read_text(), "A1 holds Q and Z"),
        ("a.xd", (PUZZLES / "other-format.xd").read_text(), r"\.xd format, but .*\.ipuz, \.puz"),
        ("a.txt", (PUZZLES / "other-format.xd").read_text(), r"\.xd format"),
        ("a.jpz", "PK", r"\.jpz"),
        ("a.cfp", "<CROSSFIRE>", "CrossFire"),
        ("a.html", "<svg/>exolve-begin", "Exolve"),
        ("a.svg", "<svg/>", "only a picture"),
        ("a.ipuz", '{"kind": ["http://ipuz.org/crossword/coded#1"]}', "its kind is coded"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(name, content, cause):
    Path(name).write_text(content)
    with pytest.raises(InputError, match=cause):
        Puzzle.load(name)


def test_a_page_shows_a_users_text_as_text():
    DECORATED.save("a.svg")
    assert {DECORATED.title, "<b>Wagons</b> & “co”", "ART"} <= set(texts_in("a.svg"))
    assert len(ElementTree.parse("a.svg").findall("{*}circle")) == 2


def test_with_the_key_apart_the_page_tells_no_answer():
    solved = ipuz_file(solution=[["QZ", "J"], ["J", "J"]], explanation="QZ", title="Pair")
    Puzzle.load(solved).save("a.svg", key="key.svg")
    assert "QZ" not in Path("a.svg").read_text("utf-8").upper()
    assert ("Pair" in texts_in("a.svg"), "QZ" in texts_in("key.svg")) == (True, True)


@pytest.mark.parametrize(("grid", "is_from_the_right"), [("שיר/מ#ו/שמח", True), ("ab/cd", False)])
def test_a_page_starts_where_its_script_does(grid, is_from_the_right):
    Puzzle.from_grid(grid).save("a.svg")
    page = ElementTree.parse("a.svg")
    one, two = (float(each.get("x")) for each in page.findall("{*}text")[:2])
    assert (one > two) == is_from_the_right


def mutated_json(data, rng):
    return json.dumps(mutated(json.loads(data), rng)).encode()


def with_right_checksums(data, rng):
    """Or else only the checksums would be tested."""
    file = puz.load(data)
    if code := rng.choice([None, *file.extensions]):
        file.extensions[code] = scrambled(file.extensions[code], rng)
    else:
        file.clues, file.puzzletype = file.clues[rng.randrange(2) :], rng.choice([1, 0x401])
    return file.tobytes()


@pytest.mark.parametrize(
    ("name", "mutate"),
    [
        ("a.ipuz", mutated_json),
        ("a.puz", with_right_checksums),
        ("a.svg", scrambled),
        ("a.txt", scrambled),
    ],
)
@pytest.mark.slow
def test_a_damaged_file_is_refused_or_harmless(run, name, mutate):
    full = Puzzle.from_grid("cat/ago/be#")
    if name == "a.txt":
        shutil.copy(PUZZLES / "typed-twice.txt", name)
    else:
        cells = (CLUED.cells[0], *full.cells[1:])
        replace(CLUED if name == "a.puz" else DECORATED, cells=cells).save(name)

    def use():
        ran = run(f"fill {name} --limit 1 --output out{Path(name).suffix}")
        return ran._replace(status=0) if ran.status == 1 else ran  # a puzzle may have no fill

    fuzz(name, mutate, use)
