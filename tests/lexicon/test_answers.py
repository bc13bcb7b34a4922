"""Whatever wordsworth writes grids in reads back as their answers."""

import csv
from pathlib import Path

import pytest
from helpers import DATA

from wordsworth import Grid, InputError, Lexicon

FORMATS = ["grid", "line", "jsonl", "csv", "ipuz", "puz", "svg"]
QUERIES = ["--pattern #..../...../...../...../....#", "--size 4x5", "--size 2"]
YESTERDAY = "else evens ideas level lisp media mere past react since".split()  # noqa: SIM905


def answers_of(lines):
    return sorted({word for line in lines.split() for word in Grid.parse(line).entries})


@pytest.mark.parametrize("style", FORMATS)
@pytest.mark.parametrize("query", QUERIES)
@pytest.mark.parametrize("count", [1, 30])
def test_every_format_reads_back(run, style, query, count):
    count = 1 if style in FORMATS[4:] else count
    line = f"squares {query} --distinct --random {count} --seed 1 --format"
    expected = answers_of(run(line, "line").out)
    run(line, style, "--output", "yesterday")
    ran = run("words yesterday --list")
    assert (ran.out.split(), ran.err) == (expected, "")
    today = run(f"squares {query} --limit 200 --exclude-file yesterday --format line")
    assert today.out and set(answers_of(today.out)).isdisjoint(expected)


@pytest.mark.parametrize("style", ["table", "csv", "json"])
def test_a_census_reads_back_as_its_best_grids(run, style):
    run(f"census --words common --sizes 2,2x3,2x15 --output shapes --format {style}")
    assert " ".join(Lexicon.load("shapes")) == "ago am an go me nor or"


def test_scores_come_back_too(run):
    assert list(Lexicon.load(DATA / "word-files" / "yesterday.ipuz")) == YESTERDAY
    ours = DATA / "word-files" / "our-own.csv"
    with Path("resaved.csv").open("w", encoding="utf-8-sig", newline="") as file:
        rows = csv.reader(ours.read_text().splitlines())
        csv.writer(file, delimiter=";", quoting=csv.QUOTE_ALL).writerows(rows)
    run("squares --pattern #lisp/media/evens/react/else# --format jsonl --output one.jsonl")
    for path in (ours, "resaved.csv", "one.jsonl"):
        lexicon = Lexicon.load(path)
        assert (list(lexicon), lexicon.score("lisp"), lexicon.score("else")) == (YESTERDAY, 80, 90)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        "apple\nbread\nchair\n\n",
        "cat\ndog\nemu\n\nfox\nowl\nyak\n\n",
        "at\nno\n",
        "#list\napple\nbread\n\n",
    ],
)
def test_a_list_of_like_words_is_no_grid(text):
    Path("list").write_text(text)
    assert list(Lexicon.load("list")) == sorted(filter(str.isalpha, text.split()))


@pytest.mark.parametrize(
    "text", ["кот\nура\nмак\n\n", "date\nobey\nelse\nsets\n", "no\nof\nif\nre\nen\n\n"]
)
def test_where_it_could_be_either_a_warning_names_the_choice(run, text):
    Path("list").write_text(text, "utf-8")
    ran, answers = run("words list --list"), answers_of("/".join(text.split()))
    assert (ran.out.split(), "--form grids" in ran.err) == (sorted(text.split()), True)
    assert run("words list --list --form grids")[1:] == ("\n".join(answers) + "\n", "")
    Path("all").write_text("\n".join(answers), "utf-8")
    assert (
        run("check --words all --exclude-file list", "".join(row[0] for row in text.split())).status
        == 1
    )


@pytest.mark.parametrize(
    "line", ["score cat/ore/wed --format json", "solve cat/.../... --format json",
             "match sleepy sleepy --games 1 --size 3 --format json"],
)  # fmt: skip
def test_a_report_is_not_taken_for_words(run, line):
    Path("report").write_text(run(line).out)
    with pytest.raises(InputError, match="lists no words"):
        Lexicon.load("report")


@pytest.mark.filterwarnings("ignore:.*stems only")
@pytest.mark.parametrize(
    "text",
    [
        '{"grid": "a lattice", "cat": "a pet"}',
        '{"source": "ipuz.org", "words": ["cat", "grid"]}',
        "cat/SMG\ngrid/SMGZ\n",
    ],
)
def test_other_files_are_not_taken_for_ours(text):
    Path("list").write_text(text)
    assert list(Lexicon.load("list")) == ["cat", "grid"]
