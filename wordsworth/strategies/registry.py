"""Finding a strategy from its name, and making one with its options."""

import inspect
import re
import reprlib
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from wordsworth.errors import InputError
from wordsworth.strategies.loading import load
from wordsworth.strategies.protocol import Strategy
from wordsworth.strategies.specs import Spec as Spec
from wordsworth.strategies.specs import checked, is_instance, spec_name
from wordsworth.validation import python_seed

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINTS = "wordsworth.strategies"
BUILT_IN = {
    "random": "wordsworth.strategies.baselines:Random",
    "english-random": "wordsworth.strategies.baselines:EnglishRandom",
    "sleepy": "wordsworth.strategies.baselines:Sleepy",
    "think-right": "wordsworth.strategies.baselines:ThinkRight",
    "amateur": "wordsworth.strategies.amateur:Amateur",
    "expectimax": "wordsworth.strategies.expectimax:Expectimax",
    "mcts": "wordsworth.strategies.mcts:Mcts",
    "fixed": "wordsworth.strategies.fixed:Fixed",
    "greedy": "wordsworth.strategies.greedy:Greedy",
    "expert": "wordsworth.strategies.expert:Expert",
    "rival": "wordsworth.strategies.rival:Rival",
    "ismcts": "wordsworth.adapters.ismcts:Ismcts",
}


def make_strategy(spec: Spec, *, seed: int | None = None, **options: Any) -> Strategy:
    """Make a strategy for one game.

    Args:
        spec: Text of the form NAME[:key=value,...], where NAME is a built-in or registered name,
            "my_bot.py:MyBot" or "package.module:MyBot". Or a class; or any function that returns a
            strategy, such as a `functools.partial`; or an instance, which is returned as it is.
        seed: Makes its moves repeatable. It is passed on if the class or function takes one.
        **options: The strategy's own, which override those in `spec`.

    Example:
        >>> from wordsworth import Game
        >>> make_strategy("think-right").call(Game().view(0))
        ('t', (0, 0))
    """
    name, factory, options = _call_for(spec, seed, options)
    if is_instance(factory):
        return factory
    try:
        strategy: Strategy = factory(**options)
    except InputError as error:
        # Unmarked, since a strategy's options are not the command's flags.
        raise InputError(f"{name}: {str(error).replace('`', '')}") from None
    if not is_instance(strategy):
        raise InputError(
            f"{name} returned {reprlib.repr(strategy)},"
            " not an object with the methods call and place"
        )
    return strategy


def resolved(spec: Spec) -> Spec:
    """Import a strategy and refuse unknown options, without making one.

    Returns `spec`, or the instance that it names.
    """
    _, factory, _ = _call_for(spec, 0, {})
    return factory if is_instance(factory) else spec


def _call_for(
    spec: Spec, seed: int | None, options: dict[str, Any]
) -> tuple[str, Any, dict[str, Any]]:
    """A strategy's name, what to call to make one, and the keywords to call it with."""
    name, written = parse_spec(spec) if isinstance(spec, str) else (spec_name(spec), {})
    factory: Any = find_strategy(name) if isinstance(spec, str) else spec
    options = written | options
    if is_instance(factory):
        if options:
            raise InputError(f"{name} is already made, so it takes no options")
        return name, factory, options
    try:
        signature = _signature_of(factory)
    except ValueError as error:  # such as a partial with a keyword that its class lacks
        raise InputError(f"{name} cannot be called: {error.__cause__ or error}") from None
    takes_any = any(p.kind is p.VAR_KEYWORD for p in signature.parameters.values())
    unknown = options.keys() - signature.parameters.keys()
    if unknown and not takes_any:
        known = ", ".join(options_of(factory)) or "none"
        raise InputError(f"{name} has no option {min(unknown)!r}; its options are: {known}")
    has_seed = isinstance(factory, partial) and "seed" in factory.keywords
    if (takes_any or "seed" in signature.parameters) and not has_seed:
        options.setdefault("seed", python_seed(seed))
    if not isinstance(factory, type):
        try:
            signature.bind(**options)
        except TypeError as error:
            raise InputError(f"{name} cannot be called to make a strategy: {error}") from None
    return name, factory, options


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


_class_signature = cache(inspect.signature)  # a class is asked once a game, and is slow to answer


def _signature_of(factory: Any) -> inspect.Signature:
    return (_class_signature if isinstance(factory, type) else inspect.signature)(factory)


def options_of(factory: Callable[..., object]) -> dict[str, Any]:
    """A strategy's options, with their defaults."""
    return {
        name: None if p.default is p.empty else p.default
        for name, p in _signature_of(factory).parameters.items()
        if name != "seed" and p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)
    }


def is_built_in(spec: Spec) -> bool:
    return isinstance(spec, str) and built_in_name(parse_spec(spec)[0]) is not None


def built_in_name(name: str) -> str | None:
    """The usual spelling of a built-in strategy: ThinkRight and think_right are think-right."""
    squeezed = re.sub("[-_ ]", "", name).lower()
    return next((known for known in BUILT_IN if known.replace("-", "") == squeezed), None)


def registered() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points  # slow to import

    return {entry.name: entry for entry in entry_points(group=ENTRY_POINTS)}


def find_strategy(name: str) -> Any:
    """The class, function or instance of that name."""
    attribute, module = _place_of(name)[1], module_of(name)
    if not hasattr(module, attribute):
        raise InputError(f"cannot load {name}: there is no class {attribute!r} in it")
    return checked(getattr(module, attribute), name)


def module_of(name: str) -> ModuleType:
    """The one that a strategy is taken from."""
    source, _ = _place_of(name)
    try:
        return load(str(Path(source).expanduser().resolve()) if source.endswith(".py") else source)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise InputError(f"cannot load {name}: {type(error).__name__}: {error}") from error


@cache
def _place_of(name: str) -> tuple[str, str]:
    """A strategy's module or file, and its name there."""
    known = built_in_name(name)
    source, colon, attribute = (BUILT_IN[known] if known else name).rpartition(":")
    if colon:
        return source, attribute
    plugins = registered()
    if name in plugins:
        return plugins[name].module, plugins[name].attr or ""
    if name.endswith(".py"):
        raise InputError(f"name the class too, as in {name}:MyBot")
    raise InputError(
        f"there is no strategy {name!r}: use one of {', '.join([*BUILT_IN, *plugins])},"
        " or my_bot.py:MyBot"
    )
