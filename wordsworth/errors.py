"""The errors that wordsworth raises on purpose. Each message is one line that names the cause."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class WordsworthError(Exception):
    """The base of them all."""


class InputError(WordsworthError, ValueError):
    """A malformed or contradictory argument, or a file that cannot be used."""


class IllegalMoveError(WordsworthError):
    """A well-formed move that the rules do not allow now. The game is unchanged."""


class WorkerError(WordsworthError):
    """A cluster or a pool of processes could not be reached, or broke down."""


def whole_number(name: str, value: object, least: int, most: int | None = None) -> int:
    """Return `value` if it is an integer in range, numpy's included."""
    if hasattr(value, "__index__") and not isinstance(value, bool):
        number: int = value.__index__()
        if number >= least and (most is None or number <= most):
            return number
    bounds = f"of at least {least}" if most is None else f"from {least} to {most}"
    raise InputError(f"{name} must be a whole number {bounds}, not {value!r}")


def real_number(name: str, value: object, least: float, most: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
        raise InputError(f"{name} must be a number from {least:g} to {most:g}, not {value!r}")
    return float(value)


def one_of(name: str, value: T, choices: Sequence[T]) -> T:
    if value not in choices:
        names = ", ".join(str(choice).lower() for choice in choices)
        raise InputError(f"{name} must be one of {names}, not {value!r}")
    return value
