"""What a release promises, read from whichever wordsworth is installed.

Run with a release's own Python, this writes the file that test_released.py holds later code to:

    python tests/released.py > tests/data/released.json

Set WORDSWORTH_SKIP_TRAINING=1, as the tests do.
"""

import hashlib
import importlib
import inspect
import json
import tempfile
import typing
from pathlib import Path

import click

import wordsworth
from wordsworth import Game, Rules, cli

STRATEGIES = [
    "random", "english-random", "sleepy", "think-right", "expectimax", "mcts", "fixed", "greedy",
    "expert", "rival",
]  # fmt: skip
SMALL = {"size": 4, "lexicon": "common"}
# Each is its strategies, in seat order, and its rules.
GAMES = [
    (["greedy", "greedy:slips=0.3"], {}),
    (["expert:rollouts=200", "english-random"], {}),
    (["rival:rollouts=100", "expert:rollouts=50"], {}),
    (["think-right", "rival:rollouts=50,spite=1.2"], {"random_first": True}),
    (["mcts:playouts=400", "expectimax:letters=english"], {}),
    (["rival:rollouts=50", "random"], {"follow_row": True}),
    (["expectimax:evaluator=sample,samples=9", "expectimax:evaluator=words,depth=3"], SMALL),
    (["rival:rollouts=60", "greedy", "mcts"], SMALL | {"players": 3, "open_grids": True}),
    (["expert:rollouts=100"], SMALL | {"players": 1, "die": "english", "scoring": "all"}),
    (["rival:rollouts=20", "greedy"], {"size": 6, "lexicon": "common", "points": {3: 3, 4: 4}}),
]
QUERIES = [
    {"limit": 500},
    {"best": 5, "distinct": True},
    {"random": 20, "seed": 1, "include": "heart"},
    {"pattern": "#..../...../...../...../....#", "min_score": 80},
]


def parameters_of(function):
    """Each parameter's kind and, where it is a plain value, its default."""
    described = {}
    for name, parameter in inspect.signature(function).parameters.items():
        described[name] = {"kind": parameter.kind.name}
        if isinstance(parameter.default, str | int | float | tuple | None):
            described[name]["default"] = repr(parameter.default)
        elif parameter.default is not parameter.empty:
            described[name]["default"] = "any"
    return described


def members_of(cls):
    """Methods with their parameters, and other attributes with None."""
    inherited = {*dir(tuple), *dir(Exception)}
    names = {*dir(cls), *getattr(cls, "__dataclass_fields__", ())} - inherited
    members = {name: getattr(cls, name, None) for name in sorted(names) if name[0] != "_"}
    return {
        name: parameters_of(member) if callable(member) else None
        for name, member in members.items()
    }


def returned_classes():
    """The classes of what the public functions return, found by calling them."""
    rules = Rules(size=3)
    record = wordsworth.play_game("sleepy", "random", rules=rules)
    results = wordsworth.run_match("sleepy", "random", games=2, rules=rules, workers=1)
    review, scored = wordsworth.review(record, rollouts=1), wordsworth.score("cat/.../...")
    with tempfile.TemporaryDirectory() as folder:
        trained = wordsworth.train(rules, games=1, output=Path(folder) / "model.npz")
    objects = [
        *(results, results.standings[0], results.standings[0].score, review, review.moves[0]),
        *(scored, scored.rows[0], scored.rows[0].words[0], record.moves[0]),
        *(record.replay().calls[0], trained, wordsworth.plan(rules, restarts=1)),
        wordsworth.hint("cat/.../...", rollouts=1)[0],
        wordsworth.stable_words(length=3)[0],
        wordsworth.estimate_squares(size=2),
    ]
    return {type(each).__name__: type(each) for each in objects}


def query_options():
    if hasattr(wordsworth, "QueryOptions"):
        return wordsworth.QueryOptions
    return importlib.import_module("wordsworth.squares.query").QueryOptions  # in 0.1.0


def interface():
    """By dotted name: the parameters of each callable, or None for an attribute."""
    public = {name: getattr(wordsworth, name) for name in wordsworth.__all__} | returned_classes()
    described = {f"query.{name}": None for name in typing.get_type_hints(query_options())}
    for name, thing in public.items():
        described[name] = None
        if inspect.isfunction(thing):
            described[name] = parameters_of(thing)
        elif inspect.isclass(thing) and not issubclass(thing, dict):
            if not (issubclass(thing, Exception) or getattr(thing, "_is_protocol", False)):
                described[name] = parameters_of(thing)
            described |= {f"{name}.{key}": value for key, value in members_of(thing).items()}
    for name in STRATEGIES:
        described[f"strategy.{name}"] = parameters_of(type(wordsworth.make_strategy(name)))
    return described


def flags():
    """What each flag or argument of each command takes."""
    described = {}
    for name in cli.COMMANDS:
        parameters = cli.wordsworth.get_command(None, name).params
        arguments = [each for each in parameters if isinstance(each, click.Argument)]
        for number, argument in enumerate(arguments, 1):
            described[f"{name} argument {number}"] = {"required": argument.required}
        for option in (each for each in parameters if each not in arguments):
            takes = {"type": "flag" if option.is_flag else option.type.name}
            takes["repeatable"] = option.multiple
            takes["choices"] = list(getattr(option.type, "choices", []))
            described |= {f"{name} {flag}": takes for flag in option.opts}
    return described


def moves_of(strategies, options):
    record = wordsworth.play_game(*strategies, seed=7, rules=Rules(**options))
    assert record.forfeit is None
    return " ".join(f"{letter}{row}{column}" for _, letter, (row, column) in record.moves)


def other_results():
    """Digests of the rest of what a seed and an amount of work settle."""
    small = Rules(size=3, lexicon="common")
    record = wordsworth.play_game("english-random", "greedy", seed=1, rules=small)
    with tempfile.TemporaryDirectory() as folder:
        trained = wordsworth.train(small, games=3000, seed=1, output=Path(folder) / "model.npz")
        player = wordsworth.make_strategy("greedy", seed=1, model=trained.path)
        after_training = trained[1:], player.call(Game(small).view(0))
    results = {
        "train": after_training,
        "hint": wordsworth.hint("...../...../..s../...e./.....", letter="t", rollouts=500),
        "review": wordsworth.review(record, rollouts=100),
        "plan": wordsworth.plan(small, restarts=2).grid,
        "evaluate": wordsworth.evaluate("cat../" + "...../" * 4, method="sample", seed=1),
    }
    for query in QUERIES:
        results[f"find_squares {query}"] = list(wordsworth.find_squares(**query, clean=False))
    return {
        name: hashlib.sha256(repr(result).encode()).hexdigest()[:16]
        for name, result in results.items()
    }


if __name__ == "__main__":
    sections = {
        "interface": interface(),
        "flags": flags(),
        "games": {" against ".join(game[0]): moves_of(*game) for game in GAMES},
        "results": other_results(),
    }
    # An entry a line, so that a new release's file differs readably from the last.
    blocks = [
        f'"{title}": {{\n'
        + ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
        + "\n}"
        for title, entries in sections.items()
    ]
    print("{\n" + ",\n".join(blocks) + "\n}")
