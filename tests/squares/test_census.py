"""A census gives what a search of each shape gives, however it is stopped and started."""

import csv
import io
import itertools
import json
import random
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from unittest import mock

import pexpect
import pytest
import reference
from helpers import DATA, in_terminal, start, wait_until
from hypothesis import given, settings
from hypothesis import strategies as st

from wordsworth import Grid, InputError, Lexicon, WorkerError, census, count_squares, find_squares
from wordsworth.squares import checkpoint
from wordsworth.squares.census import results, running
from wordsworth.squares.census.running import _continued
from wordsworth.squares.census.shapes import shapes_of
from wordsworth.squares.enumerator.runner import TaskRunner

SMALL = "census --words common --threads 1 --sizes 2-3"
# On this list, the first shape takes no time, and the second lasts well beyond any test.
ENDLESS = "census --words large --threads 1 --sizes 2,6x7"


def shapes_in(result):
    return [(each.rows, each.columns) for each in result]


def saved_shapes(path="saved"):
    shapes = json.loads(Path(path).read_text())["shapes"] if Path(path).exists() else []
    return {(each["rows"], each["columns"]): each for each in shapes}


@st.composite
def small_censuses(draw):
    """Few letters and few scores, so that grids are many and the best are often tied."""
    rng, scores = draw(st.randoms(use_true_random=True)), {}
    for length in (2, 3, 4):
        possible = list(map("".join, itertools.product("abc", repeat=length)))
        for word in rng.sample(possible, rng.randint(3 * (length == 3), min(len(possible), 14))):
            scores[word] = rng.choice([20, 50, 50, 90])
    flags = ["symmetric", "distinct", "no_transposes", "diagonals", "reversible"]
    options = {flag: True for flag in flags if rng.random() < 0.2}
    included, excluded = rng.sample(sorted(scores), 2)
    others = {"include": [included], "exclude": [excluded], "min_score": 50}
    return scores, options | {name: value for name, value in others.items() if rng.random() < 0.25}


@settings(max_examples=settings().max_examples // 2)
@given(small_censuses(), st.sampled_from([0, 5, 2000]))
def test_each_shape_is_as_brute_force_and_a_search_for_the_best_say(case, few):
    scores, options = case
    lexicon = Lexicon(scores)
    with mock.patch.object(running, "FEW", few):
        result = census(lexicon, sizes="2-4", threads=1, **options)
    only_squares = options.get("symmetric") or options.get("diagonals")
    assert len(result) == (3 if only_squares else 9)
    for each in result:
        size = each.rows, each.columns
        assert each.count == len(reference.squares(scores, str(Grid.empty(size)), **options))
        best = find_squares(lexicon, size=size, best=1, threads=1, **options) if each.count else []
        assert each.best == next(iter(best), None)


@pytest.mark.parametrize("options", [{}, {"no_transposes": True}])
def test_ties_fall_as_in_a_search_for_the_best(options):
    common = Lexicon.load("common")
    unscored = Lexicon(common.words(2) + common.words(6))
    for lexicon, sizes in ((common, "5x6,6x5,6"), (unscored, "2x6,6x2,6")):
        for each in census(lexicon, sizes=sizes, **options):
            best = find_squares(lexicon, size=(each.rows, each.columns), best=1, **options)
            assert each.best == next(best, None)


def test_a_tied_square_may_be_in_the_task_of_its_transpose():
    words = Lexicon.load("common").words(3)
    for seed in range(15):
        lexicon = Lexicon(random.Random(seed).sample(words, 120))
        options = {"no_transposes": True, "distinct": True, "threads": 1}
        best = next(find_squares(lexicon, size=3, best=1, **options), None)
        assert census(lexicon, sizes=3, **options)[3].best == best


@pytest.fixture
def tasks_run(monkeypatch):
    """The shape of every task that is run, in order."""
    shapes, run = [], TaskRunner.run

    def watched(self, tasks, *arguments, **keywords):
        shapes.extend([self._pattern.shape] * len(tasks))
        return run(self, tasks, *arguments, **keywords)

    monkeypatch.setattr(TaskRunner, "run", watched)
    return shapes


@pytest.mark.parametrize(("shape", "count"), [((5, 8), 0), ((5, 7), 2), ((5, 6), 127)])
def test_few_grids_cost_one_search_for_a_shape_and_its_transpose(tasks_run, shape, count):
    common = Lexicon.load("common")
    unscored = Lexicon(common.words(shape[0]) + common.words(shape[1]))  # so all grids are tied
    assert count_squares(unscored, size=shape) == count
    one_search = len(tasks_run)
    tasks_run.clear()
    assert [each.count for each in census(unscored, sizes=[shape, shape[::-1]])] == [count, count]
    assert one_search <= len(tasks_run) <= (1.1 if count else 1) * one_search


def test_cheap_shapes_come_first(tasks_run):
    census("common", sizes="5,3x9,9,2x8", threads=1)
    assert list(dict.fromkeys(tasks_run)) == [(2, 8), (3, 9), (9, 9), (5, 5)]


@pytest.mark.parametrize(
    ("sizes", "shapes"),
    [
        ("2-3", [(2, 2), (2, 3), (3, 2), (3, 3)]),
        (range(2, 4), [(2, 2), (2, 3), (3, 2), (3, 3)]),
        (5, [(5, 5)]),
        ("5", [(5, 5)]),
        ("5x9, 4 × 11,2X13,5x9", [(2, 13), (4, 11), (5, 9)]),
        ("3x14-15", [(3, 14), (3, 15)]),
        ("2-3x9", [(2, 9), (3, 9)]),
        ([(6, 4), 3, "2"], [(2, 2), (3, 3), (6, 4)]),
        ([4, 6], [(4, 4), (6, 6)]),
    ],
)
def test_ways_to_ask_for_shapes(sizes, shapes):
    assert shapes_of(sizes) == shapes


@pytest.mark.parametrize(
    ("sizes", "cause"),
    [((4, 6), "a shape or a range"), ([], "no shape"), (range(2, 10**12), "from 2 to 15, not 16"),
     (True, "whole number"), (None, "must be text"), (b"5", "must be text")],
)  # fmt: skip
def test_sizes_that_are_refused(sizes, cause):
    with pytest.raises(InputError, match=cause):
        census(sizes=sizes)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--sizes 1-4", "a side in --sizes must be a whole number from 2 to 15, not 1"),
        ("--sizes 6-3", "write 3-6"),
        ("--sizes 4,", "not a size such as"),
        ("--sizes 2x3x4", "not a size such as"),
        ("--sizes 4x6 --symmetric", "--symmetric needs a square"),
        ("--sizes 4x6 --diagonals", "--diagonals needs a square"),
        ("--sizes 2-4 --include heart", "no shape has an entry of 5 letters"),
        ("--include cat --exclude CAT", "both included and excluded"),
        ("--heatmap map.gif", ".png or .svg"),
        ("--output nowhere/report", "no folder"),
        ("--checkpoint nowhere/saved", "no folder"),
        ("--output same --checkpoint same", "same"),
    ],
)
def test_bad_input_is_refused_before_any_search(run, tasks_run, flags, cause):
    assert run(f"census {flags}").refused(cause)
    assert tasks_run == []


def test_a_length_with_no_words_has_no_grids():
    result = census("knuth", sizes="4-5", symmetric=True, min_score=60)
    assert shapes_in(result) == [(4, 4), (5, 5)]
    assert (result[4].count, result[4].best) == (0, None)
    assert result[5, 5].count == count_squares("knuth", symmetric=True, min_score=60) > 0


def test_the_list_and_the_exclusions_are_read_once(run):
    Path("words").write_text("ab\nba\naa\naba\nbab\nass\n")
    ran = run("census --sizes 2-3 --words words --exclude-file - --format csv", stdin=b"aa\n")
    assert [line.split(",")[2] for line in ran.out.split()[1:]] == ["2", "2", "2", "2"]


def test_clean():
    clean = census("common", sizes=3, clean=True)[3].count
    assert clean == count_squares("common", size=3, clean=True) < count_squares("common", size=3)


def test_the_formats_agree(run):
    result = census("common", sizes="2-3,2x9")
    rows = [
        {"rows": s.rows, "columns": s.columns, "count": s.count, "best": s.best and str(s.best)}
        for s in result
    ]
    line = f"{SMALL} --sizes 2x9"
    assert run(line, "--format", "json").out == result.to_json()
    assert json.loads(result.to_json())["shapes"] == rows
    assert run(line, "--format", "csv", "--output", "report").out == ""
    assert Path("report").read_text() == result.to_csv()
    assert list(csv.DictReader(io.StringIO(result.to_csv()))) == [
        {name: "" if value is None else str(value) for name, value in row.items()} for row in rows
    ]
    assert run(line).out == f"{result}\n"
    assert [line.split() for line in str(result).splitlines()[1:-1]] == [
        ["2x2", "192", str(result[2].best)],
        ["2x3", "230", str(result[2, 3].best)],
        ["2x9", "0"],
        ["3x3", "41,068", str(result[3].best)],
    ]


def test_a_notebook_shows_rows_down_and_columns_across():
    result = census("common", sizes="2x3,3")
    html = result._repr_html_()
    assert html.index("<th>2</th>") < html.index(">230<") < html.index(">41,068<")
    assert " ".join(result[3].best.rows[0].upper()) in html


def test_a_heatmap(run):
    matplotlib = pytest.importorskip("matplotlib")
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        assert run(f"{SMALL} --sizes 2x9 --heatmap map.svg").status == 0
    assert all(f">{text}<" in Path("map.svg").read_text() for text in ("230", "41.1k", "0"))
    census("knuth", sizes=2).save_heatmap("none.png")
    assert Path("none.png").read_bytes().startswith(b"\x89PNG")
    labels = map(results.abbreviated, [9999, 999_499, 999_500, 1_787_056])
    assert list(labels) == ["9999", "999k", "1M", "1.79M"]


def test_progress_rises_to_the_whole():
    reports = []
    census("common", sizes="4-5", progress=lambda done, total: reports.append(done / total))
    assert reports == sorted(reports)
    assert (reports[0], reports[-1]) == (0, 1)
    assert len(set(reports)) > 10


@pytest.mark.parametrize("options", [{}, {"include": "stress", "distinct": True}])
def test_a_census_that_is_stopped_in_each_shape_goes_on_from_there(tasks_run, options):
    arguments, stopped_at = {"sizes": "3x6,5x6,6x5", "threads": 1, **options}, {}
    whole = census("common", **arguments)
    lexicon, sizes = Lexicon.load("common"), arguments["sizes"]
    for _ in range(2):
        work = running.CensusRun(lexicon, sizes, options, threads=1, executor=None, clean=None)
        with closing(work.run("saved")) as reports:
            for _, shape, found in reports:
                assert found >= stopped_at.get(shape, 0)
                if found and shape not in stopped_at:
                    stopped_at[shape] = found
                    break
        assert saved_shapes()[shape]["bookmark"]
        assert saved_shapes()[shape]["count"] == found
    assert census("common", checkpoint="saved", **arguments) == whole
    tasks_run.clear()
    finished = Path("saved").stat()
    assert census("common", checkpoint="saved", **arguments) == whole
    assert (tasks_run, Path("saved").stat().st_ino) == ([], finished.st_ino)


def test_a_checkpoint_serves_other_sizes(tasks_run):
    census("common", sizes="2x3,5x7", checkpoint="saved")
    census("common", sizes="3", checkpoint="saved")
    tasks_run.clear()
    result = census("common", sizes="2x3,3,7x5", checkpoint="saved")
    assert len(tasks_run) < 5
    assert result == census("common", sizes="2x3,3,7x5")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{SMALL} --distinct", "another query"),
        (f"{SMALL} --exclude cat", "another query"),
        (f"{SMALL} --clean", "another word list"),
        ("census --sizes 2-3", "another word list"),
        ("squares --words common --size 2 --count", "not a wordsworth checkpoint"),
    ],
)
def test_the_checkpoint_of_other_work_is_refused_and_left_alone(run, line, cause):
    run(f"{SMALL} --checkpoint saved")
    before = Path("saved").read_bytes()
    assert run(f"{line} --checkpoint saved").refused(cause)
    assert Path("saved").read_bytes() == before


def test_a_checkpoint_of_version_1_goes_on():
    shutil.copy(DATA / "census-checkpoint-v1.json", "saved")
    begun = saved_shapes()[5, 6]
    assert begun["bookmark"] and 0 < begun["count"] < 127
    result = census("common", sizes="2-3,5x6", checkpoint="saved")
    assert [each.count for each in result] == [192, 230, 230, 41068, 127]
    assert result[5, 6].best == next(find_squares("common", size=(5, 6), best=1))


def test_a_checkpoint_of_version_2_opens_whole(tasks_run):
    shutil.copy(DATA / "census-checkpoint-v2.json", "saved")
    result = census("common", sizes="2-3,5x7", checkpoint="saved")
    assert tasks_run == []
    assert result == census("common", sizes="2-3,5x7")


def test_reports_keep_the_fields_of_version_1(run):
    def without_ties(text):
        report = json.loads(text)
        return report | {"shapes": [s | {"best": type(s["best"])} for s in report["shapes"]]}

    report = run(f"{SMALL} --sizes 2x9 --format json").out
    assert without_ties(report) == without_ties((DATA / "census-v1.json").read_text())


# The process kills itself at its first save in the middle of the long shape.
KILLING = """
import os, signal
from wordsworth.squares import checkpoint

def save_and_die(self, fields, save=checkpoint.Envelope.save):
    save(self, fields)
    if any(each["columns"] == 6 and each["count"] for each in fields["shapes"]):
        os.kill(os.getpid(), signal.SIGKILL)

checkpoint.SAVE_SECONDS, checkpoint.Envelope.save = -1, save_and_die
"""


@pytest.mark.slow
def test_a_killed_census_goes_on(run, monkeypatch):
    line = f"{SMALL} --sizes 5x6 --format json"
    Path("sitecustomize.py").write_text(KILLING)
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()), prepend=":")
    assert start(f"{line} --checkpoint saved").wait() == -signal.SIGKILL
    assert saved_shapes()[5, 6]["bookmark"]
    assert run(f"{line} --checkpoint saved") == run(line)


def test_ctrl_c_shows_what_is_known_and_replaces_no_file(run):
    Path("report").write_text("an earlier census")
    line = f"{ENDLESS} --format json --checkpoint saved"
    process = start(line, "--output", "report")
    wait_until(lambda: (6, 7) in saved_shapes())
    assert run(line).refused("in use by another run")
    process.send_signal(signal.SIGINT)
    out, err = process.communicate()
    assert process.returncode == 130
    assert [each["count"] for each in json.loads(out)["shapes"]] == [count_squares("large", size=2)]
    assert json.loads(out)["unfinished"] == [{"rows": 6, "columns": 7}]
    assert "1 shape of 2 unfinished" in err
    assert Path("report").read_text() == "an earlier census"


def test_a_terminal_shows_time_left_and_ctrl_c_keeps_the_work():
    terminal = in_terminal(ENDLESS)
    terminal.expect(r"left +6x7: [1-9][\d,]* grid")  # so a task has finished
    terminal.sendintr()
    terminal.expect(r"2x2 .*with --checkpoint (\S+)\s")
    spare = terminal.match[1]
    terminal.expect(pexpect.EOF)
    assert saved_shapes(spare)[6, 7]["bookmark"]["last_task"]


def test_lost_workers_lose_no_work(run, monkeypatch):
    def fail_on_the_largest(count, pool):
        if count.bookmark.workload.query.pattern.shape == (3, 3):
            raise WorkerError("all gone")
        return _continued(count, pool)

    monkeypatch.setattr(checkpoint, "SAVE_SECONDS", 1e9)
    monkeypatch.setattr(running, "_continued", fail_on_the_largest)
    ran = run(f"{SMALL} --checkpoint saved")
    assert (ran.status, "230" in ran.out, "all gone" in ran.err) == (3, True, True)
    assert list(saved_shapes()) == [(2, 2), (2, 3)]


def test_an_executor_gets_every_count_and_the_long_searches_for_the_best(monkeypatch):
    local = census("common", sizes="2-3,5x7")

    def jobs_sent():
        with ThreadPoolExecutor(2) as threads:
            executor = mock.Mock(wraps=threads, spec=["submit"])
            assert census("common", sizes="2-3,5x7", executor=executor) == local
        return {call.args[3] for call in executor.submit.call_args_list}

    assert len(jobs_sent()) == 1
    monkeypatch.setattr(running, "WORTH_SENDING", 0)
    assert len(jobs_sent()) == 2
