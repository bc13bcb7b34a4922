"""What tells one strategy from another, and what does not."""

import importlib
import subprocess
import sys

import pytest
from bots import SMALL, bot, write

from wordsworth.tournament.fingerprints import fingerprints


def fingerprint(spec):
    return fingerprints({"": spec}, SMALL)[""].digests()


SCRIPT = """
from wordsworth.tournament.fingerprints import fingerprints
from wordsworth import Rules
from wordsworth.strategies.baselines import Sleepy
LETTER, CACHE, moves = "e", {}, 0
def helper():
    return LETTER if "a" in {"a", "b", "c"} else 1
class Mine(Sleepy):
    depth = 2
    def call(self, view):
        global moves
        moves = CACHE[moves] = moves + 1
        return helper(), view.legal_cells[0]
print(fingerprints({"": Mine}, Rules(size=3))[""].digests())
"""


def test_a_scripts_class_counts_by_its_own_code_and_constants():
    def digest(script):
        return subprocess.check_output([sys.executable, "-c", script], text=True)

    usual = digest(SCRIPT)
    assert digest(f"games = 200\n{SCRIPT}") == usual
    edits = (('"e"', '"s"'), ("depth = 2", "depth = 3"), ("[0]", "[-1]"), ("{}", "{1: 2}"))
    for old, new in edits:
        assert digest(SCRIPT.replace(old, new)) != usual


NOTEBOOK = """
import enum, functools, numpy, wordsworth
Mode = enum.Enum("Mode", "BOLD TIMID")
depth = {}
class Mine:
    def __init__(self):
        self.depth = depth
    @functools.cached_property
    def width(self):
        return {}
"""


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((1, 0), (2, 0)),
        ((0, 1), (0, 2)),
        (("numpy.int64(1)", 0), ("numpy.int64(2)", 0)),
        (("Mode.BOLD", 0), ("Mode.TIMID", 0)),
        (("min", 0), ("max", 0)),
        (("wordsworth.Rules()", 0), ("wordsworth.Rules(size=4)", 0)),
    ],
)
def test_a_notebooks_class_counts_by_constants_of_any_kind(before, after):
    def digest(settings):
        cell = {"__name__": "__main__"}
        exec(NOTEBOOK.format(*settings), cell)
        return fingerprint(cell["Mine"])

    assert digest(before) == digest(before) != digest(after)


@pytest.mark.parametrize(
    ("top", "use"),
    [("W = {{'a': [{}]}}", "W"),
     ("import types; W = types.SimpleNamespace(depth={})", "W.depth"),
     ("import numpy; W = numpy.full(9, {})", "W"),
     ("import dataclasses\n@dataclasses.dataclass\nclass C: depth: int\nW = C({})", "W"),
     ("import functools\nW = {}\n@functools.cache\ndef f(): return W", "f()"),
     ("def f(depth={}): pass", "f()"),
     ("def make(depth): return lambda: depth\nf = make({})", "f()"),
     ("TABLE = {{'a': lambda: {}}}", "TABLE['a']()"),
     ("import aid; aid.W = {}", "aid.W")],
)  # fmt: skip
def test_any_global_that_is_used_counts(top, use, own_modules):
    write("aid.py", "")

    def digest(setting):
        cell = {"__name__": "__main__"}
        exec(bot(use, top.format(setting)), cell)
        return fingerprint(cell["Bot"])

    assert digest(1) == digest(1) != digest(2)


def test_code_counts_as_it_runs_and_not_as_it_is_on_disk(own_modules):
    write("mod.py", bot("'z'"))
    module = importlib.import_module("mod")
    write("mod.py", bot("'q'", "# edited"))
    stale = fingerprint(module.Bot)
    assert fingerprint(importlib.reload(module).Bot)["code"] != stale["code"]


def test_a_library_that_was_replaced_after_its_import_is_not_taken_for_the_new_one(monkeypatch):
    usual = fingerprint("sleepy")
    monkeypatch.setattr("wordsworth._imported_at", 0)
    assert fingerprint("sleepy")["wordsworth"] != usual["wordsworth"]
