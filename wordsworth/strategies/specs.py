"""The forms in which a strategy may be given, and the name that each goes by."""

import inspect
import reprlib
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeGuard

from wordsworth.errors import InputError
from wordsworth.strategies.protocol import Strategy

# NAME[:key=value,...], a class, an instance, or a factory: a function that returns an instance.
Spec = str | type[Any] | Strategy | Callable[..., Strategy]
PLAIN = str | bytes | int | float | None


def _plain(value: Any) -> Any:
    """Python's own number or text for one of numpy's. Anything else comes back as it is."""
    is_numpy_scalar = type(value).__module__ == "numpy" and getattr(value, "shape", None) == ()
    return value.item() if is_numpy_scalar else value


def can_play(thing: object) -> bool:
    return hasattr(thing, "call") and hasattr(thing, "place")


def is_instance(spec: object) -> TypeGuard[Strategy]:
    return can_play(spec) and not isinstance(spec, type)


def checked(thing: Any, name: str) -> Any:
    """Refuse what is neither a strategy, nor its class, nor a function that might return one."""
    if isinstance(thing, type) and not can_play(thing):
        raise InputError(f"{name} is not a class with the methods call and place")
    if not can_play(thing) and not callable(thing):
        raise InputError(
            f"{name} is no strategy: give a name, a class or an object with the methods call and"
            " place, or a function that returns such an object"
        )
    return thing


def spec_name(spec: Spec) -> str:
    """A name that is the same in every run. What can be no strategy is refused."""
    if isinstance(spec, str):
        return spec
    if isinstance(spec, type):
        checked(spec, repr(spec))
        return spec.__name__
    checked(spec, f"an object of type {type(spec).__name__}")
    own_name = getattr(spec, "name", None)
    if own_name and isinstance(own_name, str):
        return own_name
    if isinstance(spec, partial):
        return _as_call(spec_name(spec.func), spec.args, spec.keywords)
    if is_instance(spec):
        return _as_call(type(spec).__name__, (), _settings_of(spec))
    return str(getattr(spec, "__name__", type(spec).__name__)).strip("<>")


def distinct_names(specs: Sequence[Spec]) -> list[str]:
    """A name for each. Different strategies that would share one are MyBot, MyBot #2 and so on."""
    named: dict[str, Spec] = {}
    names = []
    for spec in specs:
        name = usual = spec_name(spec)
        number = 1
        while not _same(named.setdefault(name, spec), spec):
            number += 1
            name = f"{usual} #{number}"
        names.append(name)
    return names


def _same(one: Spec, other: Spec) -> bool:
    return one is other or (isinstance(one, str) and isinstance(other, str) and one == other)


def _settings_of(instance: object) -> dict[str, object]:
    """The constructor's arguments that it keeps under their own names, and that are not usual."""
    settings: dict[str, object] = {}
    for name, parameter in inspect.signature(type(instance).__init__).parameters.items():
        value = _plain(getattr(instance, name, parameter))
        if name == "seed" or not (isinstance(value, PLAIN) or callable(value)):
            continue
        if not isinstance(parameter.default, PLAIN) or value != parameter.default:
            settings[name] = value
    return settings


def _as_call(name: str, arguments: Sequence[object], keywords: dict[str, object]) -> str:
    shown = [*map(_shown, arguments), *(f"{k}={_shown(v)}" for k, v in keywords.items())]
    return f"{name}({', '.join(shown)})" if shown else name


def _shown(value: object) -> str:
    """Other reprs may be long, or hold an address."""
    value = _plain(value)
    items = value if isinstance(value, tuple | list) else [value]
    if all(isinstance(item, PLAIN) for item in items):
        return reprlib.repr(value)
    return str(getattr(value, "__name__", f"<{type(value).__name__}>"))
