"""What a strategy is made of, to tell whether a saved file's games, or a worker's, are its own.

A user's code is read from memory, as it will run: from the strategy, through every class, function
and global that it uses. The text of its files counts too, for whatever that walk cannot follow.
The text of the running script does not, since the call that asks for more games is in it.
"""

import dis
import hashlib
import inspect
import os
import random
import sys
import time
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property, partial
from importlib.util import resolve_name
from itertools import accumulate, groupby
from logging import Logger
from operator import itemgetter
from pathlib import Path, PurePath
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

import numpy as np

import wordsworth
from wordsworth.engine.model import Model
from wordsworth.engine.store import MOST_MODEL_BYTES
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules
from wordsworth.grid import Grid
from wordsworth.lexicon.lexicon import Lexicon
from wordsworth.storage.reading import GB, MB, opened
from wordsworth.strategies import loading
from wordsworth.strategies.registry import built_in_name, find_strategy, module_of, parse_spec
from wordsworth.strategies.specs import PLAIN, Spec

# The parts of a fingerprint, by their names in a saved file, and as a message calls them.
PARTS = {
    "code": "code",  # the user's files, classes and functions
    "data": "data",  # the globals, class attributes and defaults that those read
    "settings": "set-up",  # an instance's attributes, or a partial's arguments
    "files": "file",  # those that its options name
    "wordsworth": "build of wordsworth",  # with the kernels' sources, and the words that score
    "kernels": "build of wordsworth",  # as they were compiled
    "python": "version of Python",
}
_WAYS_ON = {
    "code": "Give every machine the same files, and restart Python here and there",
    "data": "Pass such a value to its constructor, or keep it out of the bot's globals",
    "files": "Give every machine the same file",
    "wordsworth": "Install the same one on every machine",
}
NOT_FOR_PLAYING = ("cli", "web", "session", "squares", "puzzles", "wordlists", "__pycache__")
SOURCE_SUFFIXES = (".py", ".pyx", ".pxd", ".pxi", ".h", ".npz")
COMPILED_SUFFIXES = (".so", ".pyd")
MOST_BYTES_OF_A_BOT = 64 * GB  # in one file of its own, such as its weights

_SCRIPTS = ("__main__", "__mp_main__")  # the second is its name in a worker started afresh
_CACHING = (Rules, Lexicon, Grid, Model, PurePath)  # their attributes change as they are used
_NAMESPACES = ("SimpleNamespace", "Namespace")  # libraries' classes that only hold settings
_ASSIGNING = {"STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR"}
_ADDING_METHODS = {"add", "append", "extend", "insert", "setdefault", "update"}
_UNKNOWN_BUILD = os.urandom(8).hex()

_began_empty: set[str] = set()  # the labels of data that this process has seen empty


class Fingerprint(NamedTuple):
    parts: dict[str, dict[str, str]]  # by part, a digest of each thing in it, such as "Bot.call"
    local: set[str]  # data that may differ between processes: caches, and absolute paths
    modules: list[str]  # the user's, each after those that it imports

    def digests(self) -> dict[str, str]:
        """One for each part, as a saved file has them."""
        return {part: _digest(sorted(things.items())) for part, things in self.parts.items()}

    def difference(self, other: "Fingerprint") -> str | None:
        """What tells it from the same strategy in another process, if anything does.

        Settings are sent along. All builds of the kernels play alike, and so does any Python.
        """
        ignored = self.local | other.local
        for part, things in self.parts.items():
            if part in ("settings", "kernels", "python"):
                continue
            theirs = other.parts.get(part, {})  # pickling may have left something out
            differing = {
                label for label in things if theirs.get(label) not in (None, things[label])
            }
            if labels := sorted(differing - ignored if part == "data" else differing):
                return f"its {PARTS[part]} differs ({', '.join(labels[:3])}). {_WAYS_ON[part]}"
        return None


def fingerprints(players: Mapping[str, Spec], rules: Rules) -> dict[str, Fingerprint]:
    shared = {
        "wordsworth": {"its source": _build(SOURCE_SUFFIXES), "its words": lines_of(rules).digest},
        "kernels": {"": _build(COMPILED_SUFFIXES)},
        "python": {"": str(sys.implementation.cache_tag)},
    }
    return {name: _Walk(spec).fingerprint(shared) for name, spec in players.items()}


def _build(suffixes: tuple[str, ...]) -> str:
    """A digest of this library's files, unless they are no longer the ones that it imported."""
    files: list[Path] = []
    for folder, below, names in os.walk(Path(wordsworth.__file__).parent):
        below[:] = sorted(set(below).difference(NOT_FOR_PLAYING))
        files += [Path(folder, name) for name in sorted(names) if name.endswith(suffixes)]
    if any(wordsworth._imported_at < file.stat().st_mtime <= time.time() for file in files):
        return _UNKNOWN_BUILD
    return _digest_of_library(tuple(files))


@cache
def _digest_of_library(files: tuple[Path, ...]) -> str:
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def _digest_of_file(path: str, most_bytes: int) -> str:
    """It may be large, so it is never held whole."""
    digest = hashlib.sha256()
    with opened(path, most_bytes) as file:
        while block := file.read(MB):
            digest.update(block)
    return digest.hexdigest()


def _digest(texts: Iterable[object]) -> str:
    return hashlib.sha256(ascii([*texts]).encode()).hexdigest()[:16]


class _Walk:
    """Notes each thing that a strategy reaches, under a label that is the same in any process."""

    def __init__(self, spec: Spec) -> None:
        self._noted: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._definitions: list[type | FunctionType | ModuleType] = []
        self._modules: list[str] = []
        self._written: set[str] = set()  # the names of what its code changes
        self._paths: set[str] = set()
        if isinstance(spec, str):
            self._note_text(spec)
        else:
            self._note("settings", "", spec)
        for definition in self._definitions:  # which grows meanwhile
            if isinstance(definition, FunctionType):
                self._note_function(definition)
            elif isinstance(definition, type):
                self._note_class(definition)
            elif _is_users(vars(definition)):
                self._note_module(definition)

    def fingerprint(self, shared: dict[str, dict[str, str]]) -> Fingerprint:
        parts = {
            part: {label: _digest(sorted(digests)) for label, digests in things.items()}
            for part, things in self._noted.items()
        }
        empty = _began_empty.intersection(parts.get("data", ()))
        caches = {label for label in empty if label.rpartition(".")[2] in self._written}
        return Fingerprint(shared | parts, caches | self._paths, self._modules)

    def _note_text(self, spec: str) -> None:
        name, options = parse_spec(spec)
        most = MOST_MODEL_BYTES if built_in_name(name) else MOST_BYTES_OF_A_BOT
        # Path.is_file would raise for text that is too long to be a file's name.
        for path in filter(os.path.isfile, (v for v in options.values() if isinstance(v, str))):
            self._noted["files"][path].add(_digest_of_file(path, most))
        found = find_strategy(name)
        if built_in_name(name):
            self._definitions.append(found)
            return
        self._note("data", name, found)
        self._note_module(module_of(name))  # even if it is installed

    def _note_module(self, module: ModuleType) -> None:
        name = module.__name__
        if name not in (*_SCRIPTS, *self._modules) and name.partition(".")[0] != "wordsworth":
            self._note_sources(loading.sources_of(name, loading.file_of(module)))

    def _note_sources(self, sources: list[loading.Source]) -> None:
        for name, file, digest, _ in sources:
            if name not in self._modules:
                self._modules.append(name)
                self._noted["code"][file.name].add(digest)

    def _note_class(self, cls: type) -> None:
        self._reach(cls.__bases__)
        members = {name: _undecorated(member) for name, member in vars(cls).items()}
        self._reach(each for each in members.values() if isinstance(each, FunctionType))
        home = sys.modules.get(cls.__module__)
        if _is_users_class(cls):
            self._reach([home] if home else [])
            for name, member in members.items():
                label = f"{cls.__name__}.{name}"
                if isinstance(member, FunctionType):
                    self._note("code", label, member)
                elif not name.startswith("__"):
                    self._note_data(label, member)
            self._note("code", cls.__name__, cls.__bases__)

    def _note_function(self, function: FunctionType) -> None:
        home, code = function.__globals__, function.__code__
        wrapped = getattr(function, "__wrapped__", None)
        self._reach([wrapped] if isinstance(wrapped, FunctionType) else [])
        if not _is_users(home):
            return
        label = function.__qualname__.rpartition("<locals>.")[2]
        self._note("code", label, code)
        self._reach(filter(None, [sys.modules.get(function.__module__)]))
        steps = [*_instructions(code)]
        names = {step.argval for step in steps if isinstance(step.argval, str)}
        used = _used_by(function, steps)
        self._written.update(_written_by(steps, used))
        for name, value in used.items():
            self._note_data(name, value)
            self._note_attributes(value, names)
        for name in _imported_by(steps, home.get("__package__")):
            sources = [
                each for each in loading.sources_of(name) if loading.is_users(str(each.file))
            ]
            loading.refresh(sources)  # it may not be imported yet, so only its text can count
            self._note_sources(sources)

    def _note_attributes(self, module: object, names: set[str]) -> None:
        """Of a user's module, those that a function names, as in `settings.DEPTH`."""
        if isinstance(module, ModuleType) and _is_users(vars(module)):
            for name in sorted(names & vars(module).keys()):
                self._note_data(name, getattr(module, name))
                self._note_attributes(getattr(module, name), names - {name})

    def _note_data(self, label: str, value: Any) -> None:
        if label.startswith("__"):
            return
        self._note("data", label, value)
        if isinstance(value, PurePath | str) and PurePath(value).is_absolute():
            self._paths.add(label)
        if isinstance(value, PLAIN | dict | list | set | deque) and not value:
            _began_empty.add(label)

    def _note(self, part: str, label: str, value: object) -> None:
        digest, waiting = hashlib.sha256(), [value]
        seen: dict[int, object] = {}  # holds each thing, so that its id is not used again
        while waiting:
            thing = waiting.pop()
            if isinstance(thing, PLAIN):
                digest.update(thing if isinstance(thing, bytes) else ascii(thing).encode())
                digest.update(b"\0")
            elif isinstance(thing, type | FunctionType | ModuleType):
                self._reach([thing])
                waiting.append(_mention_of(thing))
            elif isinstance(thing, tuple | frozenset) or id(thing) not in seen:
                seen[id(thing)] = thing
                waiting += _contents_of(thing, of_libraries=part == "settings")
        self._noted[part][label].add(digest.hexdigest())

    def _reach(self, definitions: Iterable[type | FunctionType | ModuleType]) -> None:
        for each in definitions:
            if not any(each is known for known in self._definitions):
                self._definitions.append(each)


def _is_users(module_globals: Mapping[str, Any]) -> bool:
    """A library that has no file is built into Python, and has a loader."""
    if module_globals.get("__name__") in _SCRIPTS:
        return True
    file = module_globals.get("__file__")
    return loading.is_users(file) if isinstance(file, str) else not module_globals.get("__spec__")


def _is_users_class(cls: type) -> bool:
    home = sys.modules.get(cls.__module__)
    return home is None or _is_users(vars(home))


def _written_by(steps: list[dis.Instruction], used: dict[str, Any]) -> Iterator[str]:
    """The names that a function assigns, and the containers on its lines that add to one."""
    numbers = accumulate(bool(step.starts_line) for step in steps)
    for _, numbered in groupby(zip(numbers, steps, strict=True), key=itemgetter(0)):
        line = [step for _, step in numbered]
        yield from (step.argval for step in line if step.opname in _ASSIGNING)
        names = {step.argval for step in line if isinstance(step.argval, str)}
        if names & _ADDING_METHODS or any(step.opname == "STORE_SUBSCR" for step in line):
            yield from (name for name in names if not isinstance(used.get(name, ()), PLAIN))


def _mention_of(definition: type | FunctionType | ModuleType) -> object:
    """A lambda's name does not say which it is."""
    if isinstance(definition, FunctionType) and definition.__name__ == "<lambda>":
        return definition.__code__
    return definition.__name__


def _contents_of(thing: Any, *, of_libraries: bool) -> list[Any]:
    """A library's object that a global holds is seldom a setting: a lock, a client, a file."""
    if isinstance(thing, BuiltinFunctionType):
        return [thing.__qualname__]
    if isinstance(thing, CodeType):
        return [thing.co_code, thing.co_names, thing.co_consts]
    if isinstance(thing, MethodType):
        return [thing.__func__, thing.__self__]
    if isinstance(thing, partial):
        return [thing.func, thing.args, thing.keywords]
    if isinstance(thing, Mapping) and thing is not os.environ:
        # In order of their keys, since one that was made from a set has another in each process.
        return sorted(thing.items(), key=lambda item: _sorting_key(item[0]))
    if isinstance(thing, tuple | list | deque | bytearray):
        return [len(thing), *thing]
    if isinstance(thing, set | frozenset):
        return sorted(map(_sorting_key, thing))
    if isinstance(thing, np.ndarray | np.generic):
        return [thing.shape, thing.tolist() if thing.dtype.hasobject else thing.tobytes()]
    if hasattr(type(thing), "tolist"):  # another library's array or tensor
        return [ascii(thing.tolist())]
    if isinstance(thing, Logger | random.Random):
        return []  # an instance's generators are reseeded
    if isinstance(thing, (range, *_CACHING)):
        return [repr(thing)]
    cls = type(thing)
    if not (of_libraries or _is_users_class(cls) or cls.__name__ in _NAMESPACES):
        return [cls, getattr(thing, "__wrapped__", None)]
    slots = inspect.getmembers(cls, inspect.ismemberdescriptor)
    in_slots = [getattr(thing, name, None) for name, _ in slots if not name.startswith("__")]
    return [cls, getattr(thing, "__dict__", None), in_slots]


def _sorting_key(item: object) -> str:
    """Other reprs may hold an address."""
    if isinstance(item, tuple):
        return f"({','.join(map(_sorting_key, item))})"
    return ascii(item) if isinstance(item, PLAIN) else ""


def _undecorated(member: Any) -> Any:
    if isinstance(member, cached_property):
        return member.func
    if isinstance(member, staticmethod | classmethod):
        return member.__func__
    return member.fget if isinstance(member, property) else member


def _used_by(function: FunctionType, steps: list[dis.Instruction]) -> dict[str, Any]:
    """Its defaults, and the globals and closure variables that it reads."""
    code, home = function.__code__, function.__globals__
    names = [step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")]
    used = {name: home[name] for name in names if name in home}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it is not assigned yet
            used[name] = cell.cell_contents
    parameters = reversed(code.co_varnames[: code.co_argcount])
    defaults = zip(parameters, reversed(function.__defaults__ or ()), strict=False)
    return used | dict(defaults) | (function.__kwdefaults__ or {})


def _imported_by(steps: list[dis.Instruction], package: str | None) -> Iterator[str]:
    """Each import comes after two constants: how many dots it has, and the names that it takes."""
    for dots, names, step in zip(steps, steps[1:], steps[2:], strict=False):
        if step.opname == "IMPORT_NAME":
            with suppress(ImportError):
                module = resolve_name("." * dots.argval + step.argval, package)
                yield from (f"{module}.{name}" for name in names.argval or ["*"])


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from (step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)
