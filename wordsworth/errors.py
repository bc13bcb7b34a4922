"""The errors that wordsworth raises on purpose, and its warning.

Each message is one line that names the cause. It names an argument as Python does, in backticks:
`min_score` or `form="plain"`. The command line shows those as flags.
"""

import importlib
from types import ModuleType


class WordsworthError(Exception):
    """The base of every error that wordsworth raises on purpose."""


class InputError(WordsworthError, ValueError):
    """A malformed or contradictory argument, or a file that cannot be used."""


class IllegalMoveError(WordsworthError):
    """A well-formed move that the rules do not allow now. The game is unchanged."""


class NoFillError(WordsworthError):
    """A puzzle has no fill, or too few, or none was found in time. The message says why."""


class WorkerError(WordsworthError):
    """A cluster or a pool of processes could not be reached, or broke down."""


class OutOfTimeWarning(UserWarning):
    """`seconds` ended a search for grids, so there may be more of them, or better ones."""


class MissingExtraError(WordsworthError, ImportError):
    """An optional dependency is not installed."""


class MissingBuildError(WordsworthError, ImportError):
    """The kernels were not compiled for this processor."""


def import_extra(module: str, extra: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"this needs {module.partition('.')[0]}, which could not be imported ({error}):"
            f' in the wordsworth folder, run pip install ".[{extra}]"'
        ) from None
