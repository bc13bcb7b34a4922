"""A digest of what makes a strategy play as it does, to tell whether saved games are its own.

Code in a module counts by its whole file, with the user's other modules that it imports. Code in
the running script or notebook counts by its bytecode, since the call that asks for more games
is in the same file. Libraries, this one among them, count by name alone.
"""

import ast
import dis
import hashlib
import inspect
import os
import random
import site
import sys
import sysconfig
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, partial
from importlib.util import resolve_name
from logging import Logger
from pathlib import Path, PurePath
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from wordsworth.engine.valuation import MOST_MODEL_BYTES
from wordsworth.game.rules import Rules
from wordsworth.grid import Grid
from wordsworth.lexicon.lexicon import Lexicon
from wordsworth.storage.reading import GB, MB, opened, read_bytes
from wordsworth.strategies.registry import built_in_name, module_of, parse_spec
from wordsworth.strategies.specs import PLAIN, Spec

MOST_BYTES_OF_A_BOT = 64 * GB  # in one file of its own, such as its weights
_LIBRARIES = (
    str(Path(__file__).parents[1]),
    sysconfig.get_path("stdlib"),
    site.getusersitepackages(),
    *site.getsitepackages(),
)
_CACHING = (Rules, Lexicon, PurePath, Logger)  # their attributes change as they are used
_VALUES = (PLAIN, tuple, frozenset, range, np.generic, Enum, PurePath, Grid, Rules, Lexicon)
_CODE = (type, FunctionType, BuiltinFunctionType, MethodType, ModuleType, partial)


def fingerprint(spec: Spec) -> str | None:
    """None for a built-in strategy that reads no file."""
    roots = _files_of(spec) if isinstance(spec, str) else [spec]
    if not roots:
        return None
    digest = hashlib.sha256()
    seen: dict[int, object] = {}  # holds each thing, so that its id is not used again
    while roots:
        thing = roots.pop()
        if isinstance(thing, PLAIN):
            digest.update(thing if isinstance(thing, bytes) else ascii(thing).encode())
            digest.update(b"\0")
        elif isinstance(thing, _NamedFile):
            with opened(thing.path, thing.most_bytes) as file:
                while block := file.read(MB):
                    digest.update(block)
            digest.update(b"\0")
        elif isinstance(thing, tuple | frozenset) or id(thing) not in seen:
            seen[id(thing)] = thing
            roots += _parts_of(thing)
    return digest.hexdigest()[:16]


@dataclass
class _NamedFile:
    """One that an option names. It may be large, so it is never held whole."""

    path: str
    most_bytes: int


def _files_of(spec: str) -> list[Any]:
    name, options = parse_spec(spec)
    paths = [value for value in options.values() if isinstance(value, str)]
    most = MOST_MODEL_BYTES if built_in_name(name) else MOST_BYTES_OF_A_BOT
    # Path.is_file would raise for text that is too long to be a file's name.
    parts: list[Any] = [_NamedFile(path, most) for path in filter(os.path.isfile, paths)]
    if not built_in_name(name):
        module = module_of(name)
        parts += _source_of(module) if module else []
    return parts


def _parts_of(thing: Any) -> list[Any]:
    if isinstance(thing, ModuleType):
        return _source_of(thing) if _is_users_file(thing) else [thing.__name__]
    if isinstance(thing, type | FunctionType):
        return _definition_of(thing)
    if isinstance(thing, BuiltinFunctionType):
        return [thing.__qualname__]
    if isinstance(thing, CodeType):
        return [thing.co_code, thing.co_names, thing.co_consts]
    if isinstance(thing, MethodType):
        return [thing.__func__, _without_state(thing.__self__)]
    if isinstance(thing, partial):
        return [thing.func, thing.args, thing.keywords]
    if isinstance(thing, Mapping):
        return [*thing.items()]
    if isinstance(thing, tuple | list | deque | bytearray):
        return [len(thing), *thing]
    if isinstance(thing, set | frozenset):
        return sorted(ascii(item) for item in thing if isinstance(item, PLAIN | tuple))
    if isinstance(thing, np.ndarray | np.generic):
        return [thing.shape, thing.tolist() if thing.dtype.hasobject else thing.tobytes()]
    if hasattr(type(thing), "tolist"):  # another library's array or tensor
        return [ascii(thing.tolist())]
    if isinstance(thing, _CACHING):
        return [repr(thing)]
    if isinstance(thing, random.Random):
        return []  # it is reseeded
    slots = inspect.getmembers(type(thing), inspect.ismemberdescriptor)
    in_slots = [getattr(thing, name, None) for name, _ in slots if not name.startswith("__")]
    return [type(thing), getattr(thing, "__dict__", None), in_slots]


def _is_users_file(module: ModuleType | None) -> bool:
    file = getattr(module, "__file__", None)
    if not file or module is sys.modules["__main__"]:
        return False
    return not any(Path(file).is_relative_to(folder) for folder in _LIBRARIES)


def _source_of(module: ModuleType) -> list[Any]:
    file = Path(getattr(module, "__file__", None) or "")
    text = read_bytes(file, MOST_BYTES_OF_A_BOT).replace(b"\r\n", b"\n") if file.is_file() else b""
    imported = [
        inspect.getmodule(value)
        for value in vars(module).values()
        if isinstance(value, ModuleType | type | FunctionType)
    ]
    # A constant that came by `from settings import DEPTH` leaves no other trace of its module.
    named = [sys.modules.get(name) for name in _imported_from(text, module)]
    return [text, *filter(_is_users_file, imported + named)]


def _imported_from(source: bytes, module: ModuleType) -> list[str]:
    try:
        return [
            resolve_name("." * statement.level + (statement.module or ""), module.__package__)
            for statement in ast.parse(source).body
            if isinstance(statement, ast.ImportFrom)
        ]
    except (SyntaxError, ValueError, ImportError):  # it is compiled, or in the middle of an edit
        return []


def _definition_of(thing: type | FunctionType) -> list[Any]:
    home = sys.modules.get(thing.__module__)
    is_nested = "<" in thing.__qualname__  # a lambda, or made by a function
    if _is_users_file(home) and not is_nested:
        return [thing.__qualname__, home]
    if home and thing.__module__ != "__main__" and not _is_users_file(home):
        return [thing.__qualname__, getattr(thing, "__wrapped__", None)]
    if isinstance(thing, FunctionType):
        return [thing.__code__, thing.__defaults__, thing.__kwdefaults__, _used_by(thing)]
    members = {
        name: _undecorated(member)
        for name, member in vars(thing).items()
        if callable(member) or not name.startswith("__")
    }
    methods = [each.__code__ for each in members.values() if isinstance(each, FunctionType)]
    return [thing.__bases__, _constants(members, _assigned(methods, "STORE_ATTR"))]


def _undecorated(member: Any) -> Any:
    if isinstance(member, cached_property):
        return member.func
    return getattr(member, "__func__", None) or getattr(member, "fget", member)


def _used_by(function: FunctionType) -> dict[str, Any]:
    """The globals and closure variables that it reads."""
    code = function.__code__
    names = [step.argval for step in _instructions(code) if step.opname == "LOAD_GLOBAL"]
    used = {name: function.__globals__[name] for name in names if name in function.__globals__}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        try:
            used[name] = cell.cell_contents
        except ValueError:  # not assigned yet
            continue
    return _constants(used, _assigned([code], "STORE_GLOBAL", "STORE_DEREF"))


def _assigned(codes: list[CodeType], *stores: str) -> set[str]:
    return {step.argval for code in codes for step in _instructions(code) if step.opname in stores}


def _constants(values: dict[str, Any], assigned: set[str]) -> dict[str, Any]:
    """Without the counters and caches that playing changes."""
    return {name: _without_state(value) for name, value in values.items() if name not in assigned}


def _without_state(value: object) -> object:
    if isinstance(value, (_VALUES, _CODE)):
        return value
    return getattr(value, "__wrapped__", type(value))


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)
