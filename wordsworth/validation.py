"""Checks on arguments. Each returns the value in its plain type, or raises an InputError.

A `name` that is an identifier is taken for a keyword, and is marked as errors.py describes.
"""

import math
import numbers
import os
import reprlib
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NoReturn, TypeVar

from wordsworth.errors import InputError

if sys.version_info >= (3, 11):
    from typing import Unpack as Unpack
else:
    from typing_extensions import Unpack as Unpack

T = TypeVar("T")
OnProgress = Callable[[int, int], object]  # takes the work done, and the work in all


def refuse(name: str, wanted: str, value: object) -> NoReturn:
    subject = f"`{name}`" if name.isidentifier() else name
    raise InputError(f"{subject} must be {wanted}, not {reprlib.repr(value)}")


def _integer(value: Any) -> int | None:
    """The value of any kind of integer, numpy's included."""
    try:
        return int(value.__index__())
    except (AttributeError, TypeError):
        return None


def whole_number(name: str, value: object, least: int, most: int | None = None) -> int:
    number = None if isinstance(value, bool) else _integer(value)
    if number is None or number < least or (most is not None and number > most):
        bounds = f"of at least {least}" if most is None else f"from {least} to {most}"
        refuse(name, f"a whole number {bounds}", value)
    return number


def real_number(name: str, value: object, least: float, most: float) -> float:
    number: Any = value if isinstance(value, numbers.Real) else math.nan  # numpy's are Real too
    if isinstance(value, bool) or not least <= number <= most:
        refuse(name, f"a number from {least:g} to {most:g}", value)
    return float(number)


def boolean(name: str, value: object) -> bool:
    """Take integers, numpy's booleans and None too, but not text: "false" would be true."""
    from_numpy = type(value).__name__ in ("bool", "bool_")
    if value is not None and not from_numpy and _integer(value) is None:
        refuse(name, "True or False", value)
    return bool(value)


def one_of(name: str, value: T, choices: Sequence[T]) -> T:
    if not isinstance(value, str | int | None) or value not in choices:
        refuse(name, f"one of {', '.join(str(choice).lower() for choice in choices)}", value)
    return value


def instance_of(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        refuse(name, "text" if kind is str else f"a {kind.__name__}", value)
    return value


def items_of(name: str, value: Iterable[T], wanted: str) -> list[T]:
    """The items of any iterable but text, whose items would be its characters."""
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        refuse(name, wanted, value)
    return list(value)


def file_path(name: str, value: object) -> str:
    path = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(path, str) or "\0" in path:
        refuse(name, "a file's path", value)
    return path


def file_paths(name: str, value: Any) -> list[Any]:
    """None, one or several, each as it was given."""
    paths = [value] if value and isinstance(value, str | os.PathLike) else value or ()
    paths = items_of(name, paths, "a file's path, or several")
    for path in paths:
        file_path(name, path)
    return paths


def python_seed(seed: object) -> int | None:
    """A seed for `random.Random`."""
    number = _integer(seed)
    if number is None and seed is not None:
        refuse("seed", "a whole number", seed)
    return number


def kernel_seed(seed: object) -> int:
    """64 bits from any integer, or fresh ones for None."""
    number = python_seed(seed)
    return int.from_bytes(os.urandom(8), "big") if number is None else number % 2**64


def check_keywords(given: Mapping[str, object], options: type) -> None:
    """For keywords that a TypedDict describes: refuse another, as Python would."""
    if unknown := given.keys() - options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")


def reporter(progress: OnProgress | None) -> OnProgress:
    """The caller's function, or one that does nothing."""
    if not progress:
        return lambda done, total: None
    if not callable(progress):
        refuse("progress", "a function", progress)
    return progress
