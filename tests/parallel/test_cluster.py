"""Runs on Dask clusters, all of them made here and on loopback, and default worker counts."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from unittest import mock

import pytest
from bots import SMALL, bot, first_letter, write
from helpers import start, wait_until
from samples import SEVEN

from wordsworth import (
    WorkerError,
    __version__,
    census,
    count_by_word,
    count_squares,
    find_squares,
    load_games,
    run_match,
    run_tournament,
)
from wordsworth.parallel import cluster, pool, processes
from wordsworth.parallel.opening import open_pool
from wordsworth.parallel.pool import worker_count
from wordsworth.tournament import fingerprints

pytestmark = pytest.mark.slow

LOOPBACK = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}


@contextmanager
def local_cluster(**options):
    distributed = pytest.importorskip("distributed")
    # A cluster looks for a worker some time after its death, and gives it up for good if it is
    # away. Tests kill workers again and again, so one might be away at just that moment.
    patience = {"distributed.deploy.lost-worker-timeout": "1 hour"}
    with (
        pytest.importorskip("dask").config.set(patience),
        distributed.LocalCluster(threads_per_worker=1, **LOOPBACK, **options) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def client():
    with local_cluster(n_workers=2, scheduler_kwargs={"allowed_failures": 1}) as client:
        yield client


def test_dask_gives_the_local_results(client, run):
    for options in ({}, {"best": 5}, {"random": 5, "seed": 1}):
        local = list(find_squares("common", **options))
        assert list(find_squares("common", executor=client, **options)) == local
    entrants = ["sleepy", "random", "think-right"]
    assert run_tournament(entrants, executor=client) == run_tournament(entrants)
    Path("own.txt").write_text("ab\nba\naa\n")
    assert (
        run("squares --size 2 --words own.txt --count --scheduler", client.scheduler.address).out
        == "7\n"
    )


def test_a_hunt_on_a_cluster_gives_the_local_results(client):
    near = {"size": 6, "misses": 1, "down": "common", "limit": 9}
    for query in ({"size": (5, 7), "limit": 50}, near):
        assert list(find_squares(executor=client, **query)) == list(find_squares(**query)) != []
    assert count_by_word("common", executor=client) == count_by_word("common")


def test_a_cluster_improves_a_fill_as_threads_do(client, run):
    Path("theme.txt").write_text("anna\nmaria\ntom\noslo\nnatalie\n")
    line = f"fill {SEVEN} --prefer theme.txt --objective sum --tries 5000"
    with mock.patch.object(cluster, "connect", wraps=cluster.connect) as connect:
        assert run(line, "--scheduler", client.scheduler.address).out == run(line).out != ""
    connect.assert_called_once()


def test_a_census_connects_once(client, run):
    local = census("common", sizes="2,2x7")
    assert census("common", sizes="2,2x7", executor=client) == local
    with mock.patch.object(cluster, "connect", wraps=cluster.connect) as connect:
        ran = run("census --words common --sizes 2,2x7 --scheduler", client.scheduler.address)
    assert (ran.out, connect.call_count) == (f"{local}\n", 1)


def test_dask_survives_a_killed_worker(client):
    victim = next(iter(client.run(os.getpid).values()))
    grids = find_squares(size=6, executor=client)
    found = [next(grids)]
    os.kill(victim, signal.SIGKILL)
    assert found + list(grids) == list(find_squares(size=6))


def test_an_unreachable_scheduler(run, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("wordsworth.parallel.cluster.CONNECT_SECONDS", 1)
    with socket.socket() as unused:  # bound and not listening, so nothing else can be there
        unused.bind(("127.0.0.1", 0))
        ran = run("squares --count --scheduler", f"127.0.0.1:{unused.getsockname()[1]}")
    assert (ran.status, ran.err.count("\n")) == (3, 1)
    assert "no Dask scheduler answered" in ran.err


SCRIPT = """
import sys
import wordsworth

FAVOURITE = "e"

class Mine:
    def call(self, view):
        return FAVOURITE, view.legal_cells[0]

    def place(self, view, letter):
        return view.legal_cells[0]

there = wordsworth.run_match(Mine, "sleepy", games=4, executor=sys.argv[1])
print(there == wordsworth.run_match(Mine, "sleepy", games=4), len(there.forfeits))
"""


def test_a_strategy_from_the_main_script_travels(client):
    command = [sys.executable, "-c", SCRIPT, client.scheduler.address]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "True 0\n"


def test_a_strategy_that_a_worker_lacks_is_an_error_and_no_forfeit(client, run):
    Path("only_here.py").write_text("from wordsworth.strategies.baselines import Sleepy\n")
    ran = run("match only_here.py:Sleepy random --scheduler", client.scheduler.address)
    assert ran.status == 3
    assert "on a worker: cannot load only_here.py:Sleepy" in ran.err


def test_workers_play_a_bot_as_it_is_after_each_edit(client, own_modules, tmp_path):
    spec = f"{tmp_path}/bot.py:Bot"
    for number, (own, helpers) in enumerate(["zz", "qz", "qx"]):
        write("bot.py", bot(f"aid.LETTER if view.calls else {own!r}", "import aid"))
        write("aid.py", f"LETTER = {helpers!r}")
        run_match(spec, spec, games=12, rules=SMALL, executor=client, save=f"{number}.jsonl")
        calls = {(g.moves[0].letter, g.moves[2].letter) for g in load_games(f"{number}.jsonl")}
        assert calls == {(own, helpers)}


def test_a_worker_that_joins_after_an_edit_is_refused(own_modules, tmp_path):
    def edit_and_add_a_worker(*_):
        if not client.cluster.workers:
            write("bot.py", bot("'q'"))
            client.cluster.scale(1)

    write("bot.py", bot("'z'"))
    play = partial(run_match, f"{tmp_path}/bot.py:Bot", "random", rules=SMALL, save="games")
    with local_cluster(n_workers=0) as client, pytest.warns(UserWarning, match="no workers"):
        with pytest.raises(WorkerError, match=r"its code differs \(Bot.call, bot.py\)"):
            play(executor=client, progress=edit_and_add_a_worker)
        assert load_games("games") == []
        assert first_letter(play(executor=client)) == "q"


def test_a_worker_with_another_build_of_this_release_plays_no_game(client, run):
    def pretend(folders):
        from wordsworth.tournament import fingerprints

        fingerprints.NOT_FOR_PLAYING = folders

    usual = fingerprints.NOT_FOR_PLAYING
    client.run(pretend, (*usual, "engine"))
    try:
        ran = run("match sleepy random --scheduler", client.scheduler.address)
    finally:
        client.run(pretend, usual)
    assert (ran.status, ran.out, ran.err.count("\n")) == (3, "", 1)
    assert "its build of wordsworth differs" in ran.err


def killer(tally, lives):
    """A strategy that takes its first few workers down with it."""
    tally.mkdir()

    class Killer:
        def call(self, view):
            if (deaths := len(list(tally.iterdir()))) < lives:
                (tally / str(deaths)).touch()
                os._exit(1)
            return "e", view.legal_cells[0]

        def place(self, view, letter):
            return view.legal_cells[0]

    return Killer


def test_a_job_that_dask_gives_up_is_submitted_again(client, tmp_path, monkeypatch):
    results = run_match(killer(tmp_path / "a", lives=2), "sleepy", games=1, executor=client)
    assert results.first_game.replay().is_over
    monkeypatch.setattr(cluster, "MOST_ATTEMPTS", 1)
    with pytest.raises(WorkerError, match="kills every Dask worker"):
        run_match(killer(tmp_path / "b", lives=2), "sleepy", games=1, executor=client)
    client.wait_for_workers(2, timeout=60)


def busy(client):
    return any(client.run(lambda dask_worker: len(dask_worker.active_threads)).values())


def test_closing_stops_running_jobs_and_leaves_other_work_alone(client):
    other = client.submit(abs, -1)
    with open_pool(None, 1, client) as workers:
        with closing(workers.run(until_stopped(), range(20))) as events:
            wait_until(lambda: next(events) is None and busy(client))
        wait_until(lambda: not busy(client))
    assert other.result() == 1
    assert count_squares("common", size=3, executor=client) == count_squares("common", size=3)


def until_stopped():
    def job(_, context, __):
        while not context.stop.is_set():
            time.sleep(0.01)

    return job


def test_a_worker_of_another_release_is_refused(client, run):
    def pretend(version):
        import wordsworth

        wordsworth.__version__ = version

    client.run(pretend, "0.0.1")
    try:
        ran = run("squares --size 3 --count --scheduler", client.scheduler.address)
    finally:
        client.run(pretend, __version__)
    assert (ran.status, ran.out, ran.err.count("\n")) == (3, "", 1)
    assert f"(it has 0.0.1): install {__version__}" in ran.err


def test_a_lost_scheduler_is_one_line():
    pytest.importorskip("distributed")
    options = "--host 127.0.0.1 --port 0 --no-dashboard --dashboard-address 127.0.0.1:0"
    command = [sys.executable, "-m", "distributed.cli.dask_scheduler", *options.split()]
    with subprocess.Popen([*command, "--scheduler-file", "where"]) as scheduler:
        try:
            wait_until(lambda: Path("where").exists() and Path("where").read_text().endswith("}"))
            address = json.loads(Path("where").read_text())["address"]
            with start("squares --count --scheduler", address) as search:
                assert "no workers" in search.stderr.readline()
                scheduler.kill()
                assert search.stderr.read() == (
                    "wordsworth: lost the connection to the Dask scheduler\n"
                )
        finally:
            scheduler.kill()
    assert search.returncode == 3


@pytest.mark.parametrize(
    ("membership", "files", "expected"),
    [("0::/", {"cpu.max": "150000 100000"}, 2),
     ("0::/a/b", {"a/cpu.max": "300000 100000", "a/b/cpu.max": "max 100000"}, 3),
     ("0::/a", {"a/cpu.max": "max 100000"}, 64),
     ("0::/a", {"a/cpu.max": "9900000 100000"}, 64),
     ("5:memory:/\n4:cpu,cpuacct:/docker/1",
      {"cpu,cpuacct/cpu.cfs_quota_us": "50000", "cpu,cpuacct/cpu.cfs_period_us": "100000"}, 1),
     ("4:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 64),
     ("nonsense", {}, 64)],
)  # fmt: skip
def test_default_workers_respect_a_quota(monkeypatch, membership, files, expected):
    for name, text in {"membership": membership, **files}.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text + "\n")
    monkeypatch.setattr(pool, "MEMBERSHIP", Path("membership"))
    monkeypatch.setattr(pool, "CGROUPS", Path())
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    assert (worker_count("threads", None), worker_count("threads", 100)) == (expected, 100)


def test_windows_gets_no_more_than_61_processes(monkeypatch):
    monkeypatch.setattr(processes, "sys", mock.Mock(platform="win32"))
    assert processes.Supervisor(print, None, 128).size == 61


def test_tls_with_no_set_up_is_refused_in_a_line(run):
    line = "squares --count --scheduler tls://127.0.0.1:9"
    assert run(line).refused("needs TLS")
    files = {f"distributed.comm.tls.{name}": "missing.pem" for name in ("ca-file", "client.cert")}
    with pytest.importorskip("dask").config.set(files):
        assert run(line).refused("cannot use Dask's TLS set-up")
