"""Running the real command, for tests that need a process of their own."""

import platform
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pexpect
import pytest

COMMAND = [sys.executable, "-m", "wordsworth"]
CLEAR = "\x1b[2J"  # the screen
DATA = Path(__file__).parent / "data"
ON_ARM = platform.machine().lower() in ("aarch64", "arm64")
SCRIPTED = f"{Path(__file__).parents[1]}/benchmarks/scripted.py:Scripted"


def start(line, *more, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*COMMAND, *line.split(), *map(str, more)], **pipes | options)


def in_terminal(line):
    arguments = [*COMMAND[1:], *line.split()]
    return pexpect.spawn(COMMAND[0], arguments, encoding="utf-8", dimensions=(24, 80), timeout=60)


def plain(text):
    """Without what steers a terminal."""
    return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", text)


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)


@contextmanager
def interrupted_training(after_step):
    """Ctrl-C comes once so many steps are saved."""
    from wordsworth.engine.training import trainer

    def save_and_stop(self, path, save=trainer.Trainer.save):
        if self.steps_done == after_step:
            save(self, path)
            raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(trainer, "SAVE_SECONDS", -1)
        patch.setattr(trainer.Trainer, "save", save_and_stop)
        yield
