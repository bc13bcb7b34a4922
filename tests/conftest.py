import gc
import io
import os
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from wordsworth import cli
from wordsworth.engine.store import notices_given

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.register_profile("thorough", deadline=None, max_examples=3000, database=None)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# A shell's background job ignores Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """What is loaded by now is no garbage, and each fork that looked at it would copy it."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        folder = str(tmp_path_factory.mktemp("cache"))
        patch.setenv("WORDSWORTH_CACHE", folder)
        # Many tests play under odd rules. Those of engine/test_store.py ask for their training.
        patch.setenv("WORDSWORTH_SKIP_TRAINING", "1")
        yield folder


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDSWORTH_DATA", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def own_modules(tmp_path, monkeypatch):
    """Import from the test's folder, with Python's cache of bytecode on, and leave no trace."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    yield
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    for reason in {report.longrepr[2] for report in skipped if "browser/" in report.nodeid}:
        terminalreporter.write_line(f"Some browser tests did not run. {reason}", yellow=True)


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    def refused(self, cause):
        """Whether the command failed as bad input should: status 2 and one line with the cause."""
        return self.status == 2 and self.err.count("\n") == 1 and cause in self.err


@pytest.fixture
def run(capsys, monkeypatch):
    """Run a command line in this process."""

    def run(line, *more, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin), encoding="utf-8"))
        notices_given.clear()  # as in a new process
        status = cli.run([*line.split(), *map(str, more)])
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def small_list(private_folders):
    Path("three.txt").write_text("ate\neat\ntea\ntat\ntee\neta\nsea\nset\nsat\n")
