"""Importing optional dependencies."""

import importlib
from types import ModuleType

from wordsworth.errors import WordsworthError


class MissingExtraError(WordsworthError, ImportError):
    """An optional dependency is not installed."""


def import_extra(module: str, extra: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"this needs {module.partition('.')[0]}, which could not be imported ({error}):"
            f' in the wordsworth folder, run pip install ".[{extra}]"'
        ) from None
