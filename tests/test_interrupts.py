"""Ctrl-C stops work that would never end by itself, so no test here needs a stopwatch."""

import subprocess
import sys

import pytest

# The signal comes once a kernel has been entered, and not during the slow imports before it.
PROGRAM = """
import os, signal, sys, threading
import wordsworth
from wordsworth.analysis import solving
from wordsworth.engine.search import plans
from wordsworth.engine.training import schedules, trainer

def interrupt_soon(function):
    def call(*arguments, **keywords):
        if once.acquire(blocking=False):
            threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        return function(*arguments, **keywords)
    return call

once, rules = threading.Lock(), wordsworth.Rules(size=3)
signal.signal(signal.SIGINT, signal.default_int_handler)
plans.STEPS = schedules.FullSchedule.games_a_rate = 10**15
plans.engine.Annealer = interrupt_soon(plans.engine.Annealer)
solving.GridSearch.run = interrupt_soon(solving.GridSearch.run)
trainer.Trainer._learn = interrupt_soon(trainer.Trainer._learn)
try:
    {work}
except KeyboardInterrupt:
    sys.exit(130)
"""


@pytest.mark.parametrize(
    "work",
    ["wordsworth.plan(rules)",
     "wordsworth.solve(wordsworth.Grid.empty(6), 'thequickbrownfoxjumpsoverthelazydogs')",
     "wordsworth.train(rules, games=10**12, output='model')"],
)  # fmt: skip
def test_ctrl_c_reaches_the_kernels(work):
    command = [sys.executable, "-c", PROGRAM.format(work=work)]
    assert subprocess.run(command, timeout=60).returncode == 130
