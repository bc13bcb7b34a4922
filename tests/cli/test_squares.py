import json
import os
import signal
from pathlib import Path

import ipuz
import pexpect
import pytest
from helpers import ON_ARM, in_terminal, start

from wordsworth import Lexicon

SATOR = "rotas\nopera\ntenet\narepo\nsator\n"


def test_formats(run):
    Path("latin.txt").write_text(SATOR)
    query = "squares --words latin.txt --pattern S..../...../...../...../..... --format"
    assert run(query, "grid").out == "sator\narepo\ntenet\nopera\nrotas\n\n"
    assert run(query, "line").out == "sator/arepo/tenet/opera/rotas\n"
    found = json.loads(run(query, "jsonl").out)
    assert found["grid"] == "sator/arepo/tenet/opera/rotas"
    assert found["down"][1] == {"word": "arepo", "score": 50, "row": 0, "column": 1}


def test_json_has_diagonals_and_real_scores(run):
    found = json.loads(run("squares --size 4 --diagonals --limit 1 --format jsonl").out)
    assert len(found["diagonals"]) == 2
    for entry in found["across"] + found["diagonals"]:
        assert entry["score"] == Lexicon.load().score(entry["word"])


def test_ipuz_opens_and_is_numbered(run):
    ran = run("squares --pattern #..../...../...../...../....# --format ipuz --output mini.ipuz")
    puzzle = ipuz.read(Path("mini.ipuz").read_text())
    assert ran.status == 0
    assert puzzle["puzzle"][:2] == [["#", 1, 2, 3, 4], [5, 0, 0, 0, 0]]
    assert [number for number, _ in puzzle["clues"]["Across"]] == [1, 5, 6, 7, 8]
    assert "".join(puzzle["solution"][2]) in Lexicon.load()


def test_exclude_file_and_merged_lists(run):
    Path("a.txt").write_text("ab\nba\n")
    Path("b.txt").write_text("aa\nbb\n")
    Path("no.txt").write_text("BB\r\nAA\r\n")
    query = "squares --size 2 --words a.txt --words b.txt --count"
    assert run(query).out == "16\n"
    assert run(query, "--exclude-file", "no.txt").out == "2\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--words missing.txt", "missing.txt is no file"),
        ("--words empty.txt", "is empty"),
        ("--words binary.bin", "binary"),
        ("--words .", "Is a directory"),
        ("--words knuth --size 4", "no word of 4 letters"),
        ("--size 1", "2 to 25"),
        ("--size 5x26", "2 to 25"),
        ("--size 5x16 --estimate", "a side of more than 15"),
        ("--size big", "not a size"),
        ("--size 4x5 --symmetric", "needs a square"),
        ("--size 4x5 --diagonals", "needs a square"),
        ("--size 4 --pattern .../.../...", "--pattern is 3x3"),
        ("--pattern ..../...", "row 2"),
        ("--pattern a7./.../...", "'7'"),
        ("--count --limit 3", "cannot be used together"),
        ("--best 2 --random 2", "cannot be used together"),
        ("--best 2 --shard 1/2", "--shard"),
        ("--seed 1", "--random"),
        ("--shard 3/2", "from 1 to 2"),
        ("--threads 0", "threads"),
        ("--include maria --exclude Maria", "both included and excluded"),
        ("--include mariana", "no entry of 7"),
        ("--letters abc", "takes 25"),
        ("--checkpoint c", "--count or --output"),
        ("--format ipuz --limit 2", "one grid"),
        ("--limit 1 --output no/such/folder", "no folder"),
        ("--nonsense", "No such option"),
    ],
)
def test_bad_input_gets_one_line(run, arguments, cause):
    Path("empty.txt").touch()
    Path("binary.bin").write_bytes(bytes(range(256)))
    assert run(f"squares {arguments}").refused(cause)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--pattern ...../q.x../...../...../.....", "no 5-letter word matches q.x.. in row 2"),
        ("--pattern q..../...../...../...../..... --min-score 91", "given --min-score"),
        ("--pattern .uiz/t.../..../....", "no letter fits"),
        ("--pattern .a./b../... --symmetric", "transpose"),
        ("--include qzxjv", "wherever qzxjv may go"),
        ("--pattern zoo/.../... --letters aaaeeettt", "needs more of o, z"),
        ("--pattern tea/e../a.. --distinct", "--distinct"),
        ("--size 9 --words common", "found none"),
    ],
)
def test_nothing_fits_says_why(run, arguments, reason):
    ran = run(f"squares {arguments}")
    assert (ran.status, ran.out) == (1, "")
    assert reason in ran.err
    assert run(f"squares {arguments} --count")[:2] == (0, "0\n")


def test_an_empty_shard_is_no_failure(run):
    assert run("squares --pattern zzz/zzz/zzz --shard 2/2")[:2] == (0, "")


def test_a_fruitless_search_leaves_the_output_file_alone(run):
    Path("out.txt").write_text("precious")
    assert run("squares --include qzxjv --output out.txt").status == 1
    assert Path("out.txt").read_text() == "precious"


def test_head_ends_it_quietly():
    with start("squares --words large") as process:
        assert len(process.stdout.readline()) == 6
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_status_3():
    with Path("/dev/full").open("w") as full, start("squares --limit 5", stdout=full) as process:
        assert process.stderr.read() == "wordsworth: No space left on device\n"
        assert process.wait() == 3


def test_a_terminal_shows_progress_and_ctrl_c_keeps_the_old_output():
    Path("out.txt").write_text("precious")
    child = in_terminal("squares --words large --size 8 --output out.txt")
    child.expect("left")
    child.kill(signal.SIGINT)
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 130
    assert "Traceback" not in child.before
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("out.txt", "precious")]


def test_a_terminal_gets_one_screenful():
    lines = in_terminal("squares").read().splitlines()
    assert 12 < len(lines) <= 24
    assert "--output" in lines[-1]


@pytest.mark.parametrize(
    "line",
    [
        "squares --words common --format line",
        "squares --words common --symmetric --size 6 --format line",
        "squares --include maria --random 20 --seed 1",
        "match rival:rollouts=100 expert:rollouts=100 --games 2 --show --format csv --output x",
        "match mcts expectimax --games 2 --size 4 --show --format csv --output x",
    ],
)
def test_the_portable_build_gives_the_same_output(line):
    outputs = [
        start(line, env=os.environ | {"WORDSWORTH_PORTABLE": portable}).communicate()[0]
        for portable in "01"
    ]
    assert outputs[0] == outputs[1] != ""


def test_the_portable_build_can_be_forced():
    version = start("--version", env=os.environ | {"WORDSWORTH_PORTABLE": "1"}).communicate()[0]
    assert ("neon" if ON_ARM else "portable") in version
