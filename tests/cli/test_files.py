"""No command writes over a file that it reads, and streams are written as they stand."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import COMMAND

from wordsworth import InputError, Lexicon, Rules, count_squares, run_match, train

WORDS = "ab\nba\naa\n"
SQUARES = "squares --size 2 --words my.txt"
BOT = Path(__file__).parents[2] / "examples" / "my_bot.py"


@pytest.fixture(autouse=True)
def word_list(private_folders):
    Path("my.txt").write_text(WORDS)


def shell(line):
    """Run a command with the shell's redirections."""
    script = ["bash", "-c", f'"$@" {line}', "bash", *COMMAND]
    return subprocess.run(script, capture_output=True, text=True, timeout=60)


def refused(ran, cause):
    return ran.returncode == 2 and ran.stderr.count("\n") == 1 and cause in ran.stderr


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "name", ["my.txt", "./my.txt", "d/../my.txt", "here/my.txt", "soft", "hard"]
)
def test_a_word_list_is_known_by_any_name(run, name):
    Path("d").mkdir()
    Path("here").symlink_to(".")
    Path("soft").symlink_to("my.txt")
    Path("hard").hardlink_to("my.txt")
    assert run(SQUARES, "--output", name).refused("--words and --output must be different files")
    assert Path(name).read_text() == WORDS


@pytest.mark.parametrize(
    ("line", "cause"),
    [("squares --exclude-file my.txt --output my.txt", "--exclude-file and --output"),
     ("squares --words knuth --words my.txt --count --output my.txt", "--words and --output"),
     ("squares --words nl.dic --output nl.aff", "--words and --output"),
     ("squares --count --checkpoint c.json --output ./c.json", "--output and --checkpoint"),
     ("squares --checkpoint c.json --output ahead", "--output and --checkpoint"),
     ("match random random --words my.txt --output my.txt", "--words and --output"),
     ("match random random --save c.json --output ahead", "--save and --output"),
     ("match random random --output a.png --heatmap ./a.png", "--output and --heatmap"),
     ("match random bot.py:MyBot --output bot.py", "the strategy bot.py:MyBot and --output"),
     ("match random bot:MyBot --output bot.py", "the strategy bot:MyBot and --output"),
     ("tournament greedy:model=my.txt --output my.txt", "model=my.txt and --output"),
     ("train --size 3 --games 1 --words my.txt --output my.txt", "--words and --output"),
     ("play --words empty --words my.txt --save empty", "--words and --save")],
)  # fmt: skip
def test_an_output_is_never_an_input_or_another_output(run, line, cause):
    Path("nl.dic").write_text(f"3\n{WORDS}")
    Path("nl.aff").write_text("SET UTF-8\n")
    Path("empty").touch()
    Path("ahead").symlink_to("c.json")  # which is not there yet
    shutil.copy(BOT, "bot.py")
    before = files()
    assert run(line).refused(cause)
    assert files() == before


def test_names_that_are_no_files_may_be_outputs(run):
    for _ in range(2):
        assert run("squares --size 2 --words common --output common").status == 0
    assert run("squares --size 2 --exclude-file /dev/null --output /dev/null").status == 0


def test_python_checks_the_paths_that_it_is_given():
    with pytest.raises(InputError, match="`lexicon` and `checkpoint`"):
        count_squares("my.txt", size=2, checkpoint="./my.txt")
    Path("three.txt").write_text("aba\nbab\n")
    with pytest.raises(InputError, match="the word list and `output`"):
        train(Rules(size=3, lexicon=Lexicon.load("my.txt", "three.txt")), games=1, output="my.txt")
    with pytest.raises(InputError, match=r"model=my\.txt and `save`"):
        run_match("greedy:model=my.txt", "random", save="my.txt")
    assert Path("my.txt").read_text() == WORDS


@pytest.mark.parametrize(
    ("line", "cause"),
    [("squares --size 2 --words - --output my.txt < my.txt", "standard input and --output"),
     (f"{SQUARES} >> my.txt", "--words and standard output"),
     (f"{SQUARES} --output /dev/stdout >> my.txt", "--words and --output"),
     ("words my.txt --list >> my.txt", "and standard output"),
     ("squares --size 2 --count --checkpoint my.txt >> my.txt", "--checkpoint and standard output"),
     ("squares --size 2 --checkpoint c --output /dev/stdout >> my.txt", "an ordinary file"),
     ("squares --size 2 >&-", "standard output is closed"),
     ("squares --size 2 --output /dev/stdout >&-", "closed"),
     ("squares --size 2 --output /dev/fd/77", "closed"),
     ("squares --size 2 --words - <&-", "standard input is closed")],
)  # fmt: skip
def test_redirections_count_too(line, cause):
    assert refused(shell(line), cause)
    assert Path("my.txt").read_text() == WORDS


@pytest.mark.parametrize(
    "ending", ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log", "log >> log"]
)
def test_a_log_is_appended_to(ending):
    Path("log").write_text("earlier\n")
    assert shell(f"{SQUARES} --count --output {ending}").returncode == 0
    assert Path("log").read_text() == "earlier\n7\n"


def test_streams_that_are_not_needed_may_be_closed():
    assert shell(f"{SQUARES} --format line --output out <&- >&- 2>&-").returncode == 0
    assert Path("out").read_text().count("\n") == 7


@pytest.mark.parametrize("exists", [False, True])
def test_a_checkpointed_search_that_finds_nothing_leaves_the_output_alone(run, exists):
    if exists:
        Path("out").write_text("earlier\n")
    for _ in range(2):
        assert run(f"{SQUARES} --distinct --checkpoint saved --output out").status == 1
        assert Path("out").read_text() == "earlier\n" if exists else not Path("out").exists()


def test_a_checkpointed_search_that_finds_something_replaces_the_output(run):
    Path("out").write_text("earlier\n" * 100)
    run(f"{SQUARES} --checkpoint saved --output out")
    assert Path("out").read_text() == run(SQUARES).out
    run(f"{SQUARES} --distinct --shard 1/2 --checkpoint other --output out")
    assert Path("out").read_text() == ""


@pytest.mark.parametrize(
    "line",
    ["squares --size 2 --count --checkpoint pipe.partial", "play --save pipe.partial",
     "squares --size 2 --checkpoint saved --output pipe.partial",
     "match random random --save pipe.partial", "train --size 3 --games 1 --output pipe"],
)  # fmt: skip
def test_a_run_cannot_go_on_from_a_pipe(line):
    os.mkfifo("pipe.partial")
    assert refused(shell(line), "pipe.partial must be an ordinary file")


def test_a_device_is_not_read_for_ever(run):
    assert run("review /dev/null").refused("/dev/null: it is a device")


def test_a_report_can_be_sent_to_standard_output_by_name(run):
    assert run("match random sleepy --games 1 --format csv --output -").out.startswith("strategy,")
    assert not Path("-").exists()


@pytest.mark.parametrize(
    "line",
    ["squares --size 2 --output", "squares --size 2 --count --checkpoint", "squares --words",
     "squares --size 2 --checkpoint saved --output", "match random random --save",
     "match random random --output", "match random random --heatmap", "play --save", "review",
     "train --size 3 --games 1 --output"],
)  # fmt: skip
def test_a_looping_link_is_refused(run, line):
    Path("loop.png").symlink_to("loop.png")
    assert run(line, "loop.png").refused("loop.png: Too many levels of symbolic links")
