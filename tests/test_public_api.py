"""The public names are typed, documented, and firm about their arguments."""

import copy
import dataclasses
import doctest
import inspect
import json
import os
import pickle
import re
import subprocess
import sys
import typing
from pathlib import Path

import numpy as np
import pytest

import wordsworth
from wordsworth import Game, Games, Grid, InputError, Lexicon, Puzzle, Rules, WordsworthError

PUBLIC = {name: getattr(wordsworth, name) for name in wordsworth.__all__}
CLASSES = {
    name: thing
    for name, thing in PUBLIC.items()
    if inspect.isclass(thing) and not typing.get_origin(thing)
}


def public_functions():
    """By dotted name: functions, methods, properties' getters, and constructors."""
    found = {name: thing for name, thing in PUBLIC.items() if inspect.isfunction(thing)}
    for class_name, cls in CLASSES.items():
        for name, member in vars(cls).items():
            function = member
            for attribute in ("__func__", "fget", "func"):
                function = getattr(function, attribute, function)
            if inspect.isfunction(function) and not name.startswith("_"):
                found[f"{class_name}.{name}"] = function
    return found | {cls.__name__: cls.__init__ for cls in (Game, Games, Grid, Lexicon, Rules)}


FUNCTIONS = public_functions()


def parameters(function):
    return [name for name in inspect.signature(function).parameters if name not in ("self", "cls")]


def explained(thing):
    return set(re.findall(r"^    \**(\w+): \S", inspect.getdoc(thing) or "", re.MULTILINE))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_docstrings_explain_each_parameter(name):
    documented = CLASSES.get(name, FUNCTIONS[name])
    assert documented.__doc__
    assert set(parameters(FUNCTIONS[name])) <= explained(documented)


@pytest.mark.parametrize("name", CLASSES)
def test_docstrings_explain_each_field(name):
    fields = {field for field in typing.get_type_hints(CLASSES[name]) if field[0] != "_"}
    assert CLASSES[name].__doc__
    assert fields <= explained(CLASSES[name])


@pytest.mark.parametrize(
    "name", ["count_by_word", "count_squares", "find_squares", "estimate_squares", "squares_array"]
)
def test_docstrings_list_the_query_keywords(name):
    keywords = typing.get_type_hints(wordsworth.QueryOptions)
    assert keywords.keys() <= set(re.findall(r"\w+", PUBLIC[name].__doc__))


@pytest.mark.parametrize("name", ["run_match", "run_tournament", "compare"])
def test_docstrings_list_the_run_keywords(name):
    keywords = typing.get_type_hints(wordsworth.RunOptions)
    assert keywords.keys() <= set(re.findall(r"\w+", PUBLIC[name].__doc__))


def examples():
    things = {"wordsworth": wordsworth} | FUNCTIONS | CLASSES
    return {name: thing.__doc__ for name, thing in things.items() if ">>>" in (thing.__doc__ or "")}


@pytest.mark.parametrize("name", examples())
def test_docstring_examples(name):
    test = doctest.DocTestParser().get_doctest(examples()[name], dict(PUBLIC), name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


def classes_in(hint):
    if isinstance(hint, list):  # a Callable's arguments
        return set().union(*map(classes_in, hint))
    inner = classes_in(list(typing.get_args(hint)))
    return inner | {hint} if inspect.isclass(hint) else inner


@pytest.mark.parametrize("name", {**FUNCTIONS, **CLASSES})
def test_every_type_in_a_signature_can_be_imported(name):
    hints = {}
    for things in (FUNCTIONS, CLASSES):
        if name in things:
            hints |= typing.get_type_hints(things[name])
    used = classes_in([hint for field, hint in hints.items() if field[0] != "_"])
    ours = {cls for cls in used if cls.__module__.startswith("wordsworth")}
    assert ours - set(CLASSES.values()) == set()


SCRIPT = """\
import concurrent.futures

import wordsworth
from wordsworth import Cell, Hint, Results, Rules

rules = Rules(lexicon="common")
letters: str = rules.lexicon.alphabet
best: Hint = wordsworth.hint("cat/.../...")[0]
cell: Cell = (best.row, best.column)
results: Results = wordsworth.run_match("greedy", "random", rules=rules)
wordsworth.count_squares(size=(4, 5), executor=concurrent.futures.ProcessPoolExecutor())
wordsworth.cuont_squares()  # wrong
wordsworth.evaluate("cat/.../...", method="exakt")  # wrong
wordsworth.count_squares(symetric=True)  # wrong
wordsworth.compare("greedy", "random", wrokers=1)  # wrong
Rules(scoring="most")  # wrong
rules.points[3] = 9  # wrong
"""


@pytest.mark.slow
def test_mypy_checks_a_users_script():
    pytest.importorskip("mypy")
    Path("script.py").write_text(SCRIPT)
    environment = {name: value for name, value in os.environ.items() if name != "MYPYPATH"}
    command = [sys.executable, "-m", "mypy", "--strict", "script.py"]
    out = subprocess.run(command, capture_output=True, text=True, env=environment).stdout
    faulted = {int(number) for number in re.findall(r"^script.py:(\d+): error", out, re.MULTILINE)}
    lines = enumerate(SCRIPT.splitlines(), 1)
    assert faulted == {number for number, line in lines if line.endswith("# wrong")}, out


def test_importing_loads_nothing_slow():
    code = "import sys, wordsworth; wordsworth.count_squares(size=2); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"numpy", "rich", "click", "wordsworth.game"}.isdisjoint(loaded)


def good_calls():
    """By name: something to call, with quick arguments that it accepts."""
    rules, grid = Rules(size=3), "cat/.../..."
    record = wordsworth.play_game("sleepy", "sleepy", rules=rules)
    results = wordsworth.run_match("sleepy", "random", games=2, rules=rules, workers=1)
    wordsworth.save_games("games.jsonl", [record])
    Puzzle.from_grid(grid).save("puzzle.ipuz")
    contest = {"games": 1, "rules": rules, "workers": 1}
    calls = {
        "Game": {},
        "Games": {"count": 1},
        "Grid": {"text": grid},
        "Lexicon": {"words": ["cat"]},
        "Rules": {},
        "candidates": {"puzzle": grid, "entry": "1a"},
        "census": {"sizes": 2},
        "compare": {"a": "sleepy", "b": "random", **contest},
        "count_by_word": {"size": 2},
        "count_squares": {"size": 2},
        "estimate_squares": {"size": 2},
        "evaluate": {"grid": grid, "method": "sample"},
        "evaluate_many": {"grids": [grid], "method": "sample"},
        "fill": {"puzzle": grid},
        "fills": {"puzzle": grid},
        "find_model": {},
        "find_squares": {"size": 2},
        "hint": {"grid": grid, "letter": "e", "rollouts": 1},
        "load_games": {"path": "games.jsonl"},
        "make_strategy": {"spec": "greedy"},
        "move_values": {"view": Game(rules).view(0)},
        "neighbours": {"word": "cat"},
        "plan": {"rules": rules, "restarts": 1},
        "play_game": {"strategies": ["sleepy", "sleepy"], "rules": rules},
        "prepare": {},
        "review": {"record": record, "rollouts": 1},
        "run_match": {"strategies": ["sleepy", "sleepy"], **contest},
        "run_tournament": {"strategies": ["sleepy"], **contest},
        "save_games": {"path": "out.jsonl", "records": [record]},
        "score": {"grid": grid},
        "score_many": {"grids": np.zeros((1, 3, 3), np.uint8)},
        "solve": {"grid": grid},
        "squares_array": {"size": 2},
        "stable_words": {"length": 2},
        "train": {"rules": rules, "games": 1},
    }
    methods = {
        "Census.save_heatmap": (wordsworth.census(sizes=2), {"path": "map.png"}),
        "FoundGrids.misses_in": (wordsworth.find_squares(size=2), {"grid": Grid("at/to")}),
        "Game.call": (Game(), {"letter": "e", "cell": (0, 0)}),
        "Game.from_view": (Game, {"view": Game().view(0)}),
        "Game.place": (Game(), {"cell": (0, 0)}),
        "Game.roll": (Game(), {"letter": "e"}),
        "Game.view": (Game(), {"seat": 0}),
        "Games.call": (Games(1), {"letters": 0, "cells": 0}),
        "Games.place": (Games(1), {"cells": 0}),
        "Games.random_letters": (Games(1), {}),
        "Games.view": (Games(1), {"game": 0, "seat": 0}),
        "Grid.empty": (Grid, {}),
        "Grid.from_array": (Grid, {"cells": np.zeros((2, 2), int)}),
        "Grid.to_array": (Grid.empty(), {}),
        "Grid.parse": (Grid, {"text": grid}),
        "Grid.with_letter": (Grid.empty(), {"cell": (0, 0), "letter": "e"}),
        "Lexicon.load": (Lexicon, {}),
        "Lexicon.score": (rules.lexicon, {"word": "cat"}),
        "Lexicon.spell": (rules.lexicon, {"text": "cat"}),
        "Lexicon.words": (rules.lexicon, {"length": 3}),
        "Puzzle.from_grid": (Puzzle, {"grid": grid}),
        "Puzzle.load": (Puzzle, {"path": "puzzle.ipuz"}),
        "Puzzle.save": (Puzzle.from_grid(grid), {"path": "out.svg"}),
        "Results.pairing": (results, {"strategy": "sleepy", "opponent": "random"}),
        "Results.save_heatmap": (results, {"path": "map.png"}),
        "Tally.rate": (results.standings[0], {"count": 1}),
    }
    return {name: (PUBLIC[name], arguments) for name, arguments in calls.items()} | {
        name: (getattr(owner, name.partition(".")[2]), arguments)
        for name, (owner, arguments) in methods.items()
    }


def call(function, arguments):
    takes = inspect.signature(function).parameters
    spread = [
        name for name in arguments if name in takes and takes[name].kind.name == "VAR_POSITIONAL"
    ]
    keywords = {name: value for name, value in arguments.items() if name not in spread}
    values = [arguments[name] for name in spread]
    return function(*(values[0] if values and isinstance(values[0], list) else values), **keywords)


def test_a_wrong_type_is_an_input_error():
    calls, failures = good_calls(), []
    protocols = ("Strategy.", "Executor.")
    with_arguments = [
        n for n, f in FUNCTIONS.items() if parameters(f) and not n.startswith(protocols)
    ]
    assert sorted(calls) == sorted(with_arguments)
    for name, (function, good) in calls.items():
        keywords = parameters(function)
        if "query" in keywords:
            keywords += typing.get_type_hints(wordsworth.QueryOptions)
        if name in ("fill", "fills", "candidates"):
            keywords += typing.get_type_hints(wordsworth.FillOptions)
        if name in ("run_match", "run_tournament", "compare"):
            keywords += typing.get_type_hints(wordsworth.RunOptions)
        for keyword in set(keywords) - {"query", "options"}:
            for wrong in (object(), [object()], 2.5j, {object(): object()}):
                try:
                    call(function, good | {keyword: wrong})
                except InputError:
                    continue
                except Exception as error:
                    failures.append(f"{name}({keyword}={wrong}): {error!r}")
                else:
                    failures.append(f"{name}({keyword}={wrong}) passed")
    assert failures == []


@pytest.mark.parametrize(
    ("options", "flags", "in_python", "on_the_command_line"),
    [
        ({"min_score": 10**9}, "--min-score 1000000000", "`min_score` must", "--min-score must"),
        ({"best": 1, "limit": 1}, "--best 1 --limit 1", "`limit` and `best`", "--limit and --best"),
        ({"letters": "abc"}, "--letters abc", "`letters` has 3", "--letters has 3"),
        ({"lexicon": "digits"}, "--words digits", "read as `form='plain'`", "read as --form plain"),
        ({"lexicon": "`odd`"}, "--words `odd`", "`odd` is no file", "`odd` is no file"),
    ],
)  # fmt: skip
def test_errors_name_keywords_or_flags(run, options, flags, in_python, on_the_command_line):
    Path("digits").write_text("12\n34\n")
    with pytest.raises(WordsworthError, match=re.escape(in_python)):
        wordsworth.find_squares(**options)
    assert run(f"squares {flags}").refused(on_the_command_line)


def test_only_the_command_line_speaks_of_flags():
    package = Path(wordsworth.__file__).parent
    library = [path for path in package.rglob("*.py") if path.parent.name != "cli"]
    assert len(library) > 50
    assert [p.name for p in library if re.search(r"\B--[a-z]{3}", p.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "change",
    [
        lambda points: points.__setitem__(3, 99),
        lambda points: points.__delitem__(3),
        lambda points: points.__ior__({3: 99}),
        lambda points: points.update({3: 99}),
        lambda points: points.setdefault(2, 99),
        lambda points: points.pop(3),
        lambda points: points.popitem(),
        lambda points: points.clear(),
    ],
)
def test_a_bot_cannot_rewrite_the_scoring(change):
    view = Game().view(0)
    for rules in (view.rules, pickle.loads(pickle.dumps(view.rules))):
        with pytest.raises(TypeError, match="cannot be changed"):
            change(rules.points)
        assert rules.points == {3: 3, 4: 4, 5: 10}


def test_points_still_serve_as_a_dict():
    given = {5: 10, 3: 3}
    rules = Rules(points=given)
    given[3] = 99
    assert json.dumps(rules.points) == '{"3": 3, "5": 10}'
    assert copy.deepcopy(rules.points) == dataclasses.asdict(rules)["points"] == {3: 3, 5: 10}
    assert dataclasses.replace(rules, points=rules.points | {4: 4}) == Rules()
