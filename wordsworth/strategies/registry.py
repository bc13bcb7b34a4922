"""Finding a strategy from its name, and making one with its options."""

import importlib
import importlib.util
import inspect
import re
import sys
import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from wordsworth.errors import InputError
from wordsworth.strategies.protocol import Strategy
from wordsworth.validation import python_seed

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINTS = "wordsworth.strategies"
BUILT_IN = {
    "random": "wordsworth.strategies.uniform_random:Random",
    "english-random": "wordsworth.strategies.english_random:EnglishRandom",
    "sleepy": "wordsworth.strategies.sleepy:Sleepy",
    "think-right": "wordsworth.strategies.think_right:ThinkRight",
    "amateur": "wordsworth.strategies.amateur:Amateur",
    "expectimax": "wordsworth.strategies.expectimax:Expectimax",
    "mcts": "wordsworth.strategies.mcts:Mcts",
    "fixed": "wordsworth.strategies.fixed:Fixed",
    "greedy": "wordsworth.strategies.greedy:Greedy",
    "expert": "wordsworth.strategies.expert:Expert",
    "rival": "wordsworth.strategies.rival:Rival",
    "ismcts": "wordsworth.adapters.ismcts:Ismcts",
}

Spec = str | type[Any]  # NAME[:key=value,...], or a class


def make_strategy(spec: Spec, *, seed: int | None = None, **options: Any) -> Strategy:
    """Make a strategy for one game.

    Args:
        spec: A class, or text of the form NAME[:key=value,...]. NAME is a built-in or registered
            name, "my_bot.py:MyBot" or "package.module:MyBot".
        seed: Makes its moves repeatable. It is passed on if the class takes one.
        **options: The strategy's own, which override those in `spec`.

    Example:
        >>> from wordsworth import Game
        >>> make_strategy("think-right").call(Game().view(0))
        ('t', (0, 0))
    """
    name, written = parse_spec(spec) if isinstance(spec, str) else (spec_name(spec), {})
    cls = find_class(name) if isinstance(spec, str) else spec
    options = written | options
    parameters = _parameters(cast(Any, cls))
    takes_any = any(p.kind is p.VAR_KEYWORD for p in parameters.values())
    unknown = options.keys() - parameters.keys()
    if unknown and not takes_any:
        known = ", ".join(options_of(cls)) or "none"
        raise InputError(f"{name} has no option {min(unknown)!r}; its options are: {known}")
    if takes_any or "seed" in parameters:
        options.setdefault("seed", python_seed(seed))
    try:
        strategy: Strategy = cls(**options)
    except InputError as error:
        # Unmarked, since a strategy's options are not the command's flags.
        raise InputError(f"{name}: {str(error).replace('`', '')}") from None
    return strategy


def spec_name(spec: Spec) -> str:
    if isinstance(spec, str):
        return spec
    return _checked(spec, repr(spec)).__name__


def parse_spec(spec: str) -> tuple[str, dict[str, Any]]:
    name, colon, last = spec.strip().rpartition(":")
    if not colon or "=" not in last:
        return spec.strip(), {}
    options = {}
    for pair in last.split(","):
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not key or not equals:
            raise InputError(f"{pair!r} in {spec!r} is not key=value")
        options[key.replace("-", "_")] = _value(value)
    return name, options


def files_of_strategy(spec: Spec) -> list[Path]:
    """Its code, and whatever its options may name, such as a model. No strategy is imported."""
    if not isinstance(spec, str):
        return []
    name, options = parse_spec(spec)
    files = [Path(value) for value in options.values() if isinstance(value, str)]
    source = name.rpartition(":")[0]
    if source.endswith(".py"):
        return [*files, Path(source).expanduser()]
    if all(part.isidentifier() for part in source.split(".")):
        modules = (Path(folder, *source.split(".")) for folder in ("", *sys.path))
        files += [file for m in modules for file in (m.with_suffix(".py"), m / "__init__.py")]
    return files


def _value(text: str) -> Any:
    if re.fullmatch(r"[-+]?\d{1,30}", text):
        return int(text)
    if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", text):
        return float(text)
    return {"true": True, "false": False}.get(text.lower(), text)


@cache
def _parameters(cls: Any) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(cls).parameters


def options_of(cls: type[Any]) -> dict[str, Any]:
    """A strategy's options, with their defaults."""
    return {
        name: None if p.default is p.empty else p.default
        for name, p in _parameters(cast(Any, cls)).items()
        if name != "seed" and p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)
    }


def built_in_name(name: str) -> str | None:
    """The usual spelling of a built-in strategy: ThinkRight and think_right are think-right."""
    squeezed = re.sub("[-_ ]", "", name).lower()
    return next((known for known in BUILT_IN if known.replace("-", "") == squeezed), None)


def registered() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points  # slow to import

    return {entry.name: entry for entry in entry_points(group=ENTRY_POINTS)}


def find_class(name: str) -> type[Any]:
    source, colon, attribute = name.rpartition(":")
    if colon and source.endswith(".py"):
        return _import(str(Path(source).expanduser().resolve()), attribute, name)
    return _import(source, attribute, name) if colon else _named(name)


@cache
def _named(name: str) -> type[Any]:
    if known := built_in_name(name):
        return find_class(BUILT_IN[known])
    plugins = registered()
    if name in plugins:
        return _import(plugins[name].module, plugins[name].attr or "", name)
    if name.endswith(".py"):
        raise InputError(f"name the class too, as in {name}:MyBot")
    raise InputError(
        f"there is no strategy {name!r}: use one of {', '.join([*BUILT_IN, *plugins])},"
        " or my_bot.py:MyBot"
    )


@cache
def _import(source: str, attribute: str, name: str) -> type[Any]:
    try:
        module = _run_file(source) if source.endswith(".py") else importlib.import_module(source)
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot load {name}: {type(error).__name__}: {error}") from error
    if not hasattr(module, attribute):
        raise InputError(f"cannot load {name}: there is no class {attribute!r} in it")
    return _checked(getattr(module, attribute), name)


@cache
def _run_file(path: str) -> object:
    spec = importlib.util.spec_from_file_location(f"_bot_{zlib.crc32(path.encode())}", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(Path(path).parent))  # a bot may import the files beside it
    spec.loader.exec_module(module)
    return module


def _checked(cls: object, name: str) -> type[Any]:
    if not isinstance(cls, type) or not all(hasattr(cls, method) for method in ("call", "place")):
        raise InputError(f"{name} is not a class with the methods call and place")
    return cls
