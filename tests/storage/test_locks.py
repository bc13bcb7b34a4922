"""Two runs never share a file, and a killed run or a full disk harms no later one."""

import errno
import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest
from helpers import start, wait_until

from wordsworth import InputError, load_games, play_game, save_games, storage

LONG_SEARCH = "squares --words large --size 7 --threads 1"
LONG_MATCH = "match sleepy random --games 1000000 --workers 2"


@contextmanager
def running(line, *, until):
    """A command that is frozen once a file appears, and killed afterwards."""
    with start(line, stdin=subprocess.PIPE) as process:
        try:
            wait_until(lambda: any(Path().glob(until)))
            process.send_signal(signal.SIGSTOP)
            yield
        finally:
            process.kill()


def hidden_files():
    return [path for path in Path().rglob(".*") if path.is_file()]


@pytest.mark.parametrize(
    ("line", "sign", "afterwards"),
    [(f"{LONG_SEARCH} --count --checkpoint f", "f", "squares --size 2 --count --checkpoint f"),
     (f"{LONG_SEARCH} --checkpoint c --output f", "c",
      "squares --size 2 --checkpoint d --output f"),
     (f"{LONG_MATCH} --save f", "f", "match sleepy random --games 2 --save f"),
     ("play --save f", "f", "play --save f"),
     ("train --size 3 --threads 1 --output f", ".f.partial.*",
      "train --size 3 --games 1 --output f")],
)  # fmt: skip
def test_a_second_run_is_refused_until_the_first_is_killed(run, line, sign, afterwards):
    Path("link").symlink_to("f")
    with running(line, until=sign):
        assert run(afterwards).refused("f is in use by another run")
        assert run(afterwards.replace(" f", " link")).refused("link is in use")
        assert run("squares --size 2 --output f").refused("f is in use")
    for name in ("f", "f.partial"):
        Path(name).unlink(missing_ok=True)
    wait_until(lambda: run(afterwards).status == 0)  # workers leave a moment after their parent
    assert not [path for path in hidden_files() if path.name.startswith(".f")]


@pytest.mark.parametrize(
    ("line", "second"),
    [(f"{LONG_MATCH} --save f", "match sleepy random --games 2 --save link"),
     (f"{LONG_SEARCH} --count --checkpoint f", "squares --size 2 --count --checkpoint link"),
     ("squares --size 5 --words large --threads 1 --checkpoint c --output f",
      "squares --size 2 --checkpoint d --output link")],
)  # fmt: skip
def test_a_hard_link_to_a_file_in_use_is_refused(run, line, second):
    with start(line) as process:
        try:
            wait_until(lambda: Path("f").exists() and Path("f").stat().st_size)
            time.sleep(0.1)  # a file is locked just after it takes its name
            process.send_signal(signal.SIGSTOP)
            os.link("f", "link")
            assert run(second).refused("link is in use by another run")
        finally:
            process.kill()


@pytest.mark.parametrize("platform", [sys.platform, "win32"])
def test_a_lock_holds_for_links_to_the_file_and_to_what_replaces_it(platform, monkeypatch):
    monkeypatch.setattr("wordsworth.storage.locks.sys", mock.Mock(platform=platform))
    Path("f").touch()
    os.link("f", "before")
    with storage.exclusive("f"):
        storage.write_text("f", "new")
        os.link("f", "after")
        for link in ("before", "after"):
            with pytest.raises(InputError, match=f"{link} is in use"), storage.exclusive(link):
                pass
    with storage.exclusive("before"), storage.exclusive("after"):
        assert Path("after").read_text() == "new"


def test_two_games_in_the_data_folder_keep_apart(run):
    with running("play", until="data/games/*.jsonl"):
        assert run("play").refused("start another with --new")
        assert run("play --size 3").status == run("play --new").status == 0
    assert len(list(Path("data/games").glob("*.jsonl"))) == 3
    run("play --new")
    assert not hidden_files()


def test_a_lock_keeps_out_its_own_process_too():
    with storage.exclusive("f"), pytest.raises(InputError, match="in use"), storage.exclusive("f"):
        pass


def test_finished_work_is_read_from_a_read_only_folder(run, monkeypatch):
    lines = ["squares --size 3 --checkpoint c --output out", "match sleepy random --save games"]
    first = [run(line) for line in lines]
    open_file = os.open

    def read_only(path, flags, *more, **options):  # permissions alone would not stop root
        if flags & os.O_CREAT:
            raise OSError(errno.EROFS, os.strerror(errno.EROFS), path)
        return open_file(path, flags, *more, **options)

    monkeypatch.setattr(os, "open", read_only)
    monkeypatch.setattr(os, "access", lambda _, mode: mode != os.W_OK)
    assert run(lines[0]) == first[0]
    assert run(lines[1]) == first[1]._replace(err=f"100 games came from games.\n{first[1].err}")


def test_a_draft_is_cleared_once_its_writer_is_dead(run):
    with running(f"{LONG_SEARCH} --output out", until=".*.tmp"):
        (draft,) = hidden_files()
    wait_until(lambda: run("squares --size 2 --output out").status == 0 and not draft.exists())


def test_clearing_spares_live_drafts_and_other_files():
    others = [Path(name) for name in (".out.tmp", ".out.notes.tmp", ".other.0123abcd.tmp")]
    for path in (*others, Path(".out.0123abcd.tmp")):
        path.touch()
    with storage.atomic_write("out") as file:
        file.write(b"slow")
        storage.write_text("out", "quick")
    assert Path("out").read_text() == "slow"
    assert sorted(hidden_files()) == sorted(others)


def test_the_longest_names_can_be_written():
    name = "é" * 127
    with storage.exclusive(name):
        save_games(name, [play_game("random", "random")])
    assert len(load_games(name)) == 1


def with_room_for(size):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


@pytest.mark.parametrize("room", [100, 3000])
def test_a_full_data_folder_does_not_stop_a_match(run, room):
    line = "match sleepy random --games 20"
    run(line, "--seed", 1)
    [kept] = Path("data/runs").iterdir()
    earlier = kept.read_bytes()
    with start(line, "--format", "csv", **with_room_for(room)) as process:
        out, err = process.communicate()
    assert (process.returncode, err.count("\n")) == (0, 1)
    assert "sleepy,random,20," in out and "use --save" in err
    assert [run.read_bytes() for run in Path("data/runs").iterdir()] == [earlier]
    assert not hidden_files()


def test_a_full_data_folder_does_not_stop_a_game():
    with start("play", stdin=subprocess.PIPE, **with_room_for(0)) as process:
        out, err = process.communicate("a a1\n")
    assert process.returncode == 0
    assert "use --save" in out + err and "Saved" not in out and "a a1" in out


@pytest.mark.parametrize("line", ["match sleepy random --save", "squares --size 3 --output"])
def test_a_full_disk_is_reported_with_the_file_that_was_asked_for(line):
    with start(line, "kept", **with_room_for(3000)) as process:
        assert process.communicate()[1] == "wordsworth: kept: File too large\n"
    assert process.returncode == 3
