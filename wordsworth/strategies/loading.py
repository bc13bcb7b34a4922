"""Importing a user's code as it is now.

Python keeps a module for as long as its process lives, and trusts its cached bytecode for any file
of the same size and second. So a bot's own files are found here first, by their import statements,
and those that have been edited are run again.
"""

import ast
import hashlib
import importlib
import importlib.util
import sys
import sysconfig
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.machinery import ModuleSpec, PathFinder
from itertools import accumulate
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from wordsworth.storage.reading import MOST_TEXT_BYTES, check_size, read_bytes

FILE_BOT = "_bot_"  # begins the name of the module that a bot's file is run as
_NEVER_ON_IMPORT = ("TYPE_CHECKING", "__name__ == '__main__'")
_LIBRARIES = (Path(__file__).parents[1], Path(sysconfig.get_path("stdlib")))
_INSTALLED = {"site-packages", "dist-packages"}


class Source(NamedTuple):
    name: str  # of its module
    file: Path
    digest: str  # of its text
    imports: tuple[str, ...]


class _Seen(NamedTuple):
    digests: set[str]  # its own, and those of all that it imports, however indirectly
    spec: object  # of its module, if that was imported. Each reload makes a new one


_seen: dict[Path, _Seen] = {}
_folders: list[str] = []  # of bots' files, as they were added to sys.path: the latest first
reloaded: list[str] = []  # the name of each module that was run again, in turn


@cache
def load(source: str) -> ModuleType:
    """The module of a name, or of a path that ends in .py. It is kept until `look_again`."""
    if source.partition(".")[0] == "wordsworth" and not source.endswith(".py"):
        return importlib.import_module(source)
    importlib.invalidate_caches()  # of what each folder holds
    if source.endswith(".py"):
        return _load_file(Path(source))
    refresh(sources_of(source))
    return importlib.import_module(source)


def look_again() -> None:
    """Have bots' files checked for edits. Not for mid-run, where a bot must stay as it is."""
    load.cache_clear()


def _load_file(file: Path) -> ModuleType:
    check_size(file.stat().st_size, MOST_TEXT_BYTES, file)
    name, folder = f"{FILE_BOT}{zlib.crc32(bytes(file))}", str(file.parent)
    if folder in _folders or folder not in sys.path:  # a move may import the files beside it
        _folders[:] = dict.fromkeys([folder, *_folders])
        sys.path[:] = [each for each in sys.path if each not in _folders] + _folders
    sys.path.insert(0, folder)  # and for now they come first, as for a script
    try:
        refresh(sources_of(name, file))
        if name not in sys.modules:
            spec = importlib.util.spec_from_file_location(name, file)
            assert spec and spec.loader
            sys.modules[name] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(sys.modules[name])
        return sys.modules[name]
    except BaseException:
        sys.modules.pop(name, None)
        raise
    finally:
        sys.path.remove(folder)


def refresh(sources: list[Source]) -> None:
    """Run again those that have changed since they were last seen, unless the user has."""
    by_name = {source.name: source for source in sources}
    for name, file, _, _ in sources:
        if name in sys.modules and file_of(sys.modules[name]) != file:
            del sys.modules[name]  # another bot's helper of the same name, which that bot keeps
        seen, digests = _seen.get(file), _digests_from(name, by_name)
        if not seen or seen.digests != digests:
            _discard_bytecode(file)
            if seen and (seen.spec is None or seen.spec is _spec_in_use(name)):
                _seen[file] = _Seen(set(), None)  # so that a failure is tried again
                reload(name)
        _seen[file] = _Seen(digests, _spec_in_use(name))


def _digests_from(name: str, sources: dict[str, Source]) -> set[str]:
    reached = [name]
    for each in reached:  # which grows meanwhile
        reached += (sources.keys() & sources[each].imports).difference(reached)
    return {sources[each].digest for each in reached}


def _spec_in_use(name: str) -> object:
    return getattr(sys.modules.get(name), "__spec__", None)


def reload(name: str) -> None:
    """In place, since the user may hold the module, but with none of its old names left."""
    reloaded.append(name)
    if name.startswith(FILE_BOT):
        sys.modules.pop(name, None)
    elif (module := sys.modules.get(name)) and (file := file_of(module)):
        for key in list(vars(module)):
            if not key.startswith("__") and f"{name}.{key}" not in sys.modules:
                delattr(module, key)
        _discard_bytecode(file)
        importlib.reload(module)


def _discard_bytecode(file: Path) -> None:
    with suppress(OSError):
        Path(importlib.util.cache_from_source(str(file))).unlink()


def file_of(module: object) -> Path | None:
    file = getattr(module, "__file__", None)
    return Path(file).resolve() if isinstance(file, str) else None


@lru_cache(maxsize=4096)
def is_users(file: str) -> bool:
    """Whether it belongs to no installed library, nor to this one."""
    path = Path(file)
    return _INSTALLED.isdisjoint(path.parts) and not any(map(path.is_relative_to, _LIBRARIES))


def sources_of(name: str, file: Path | None = None) -> list[Source]:
    """A module, after the user's others that it may import, each after its own. None is run.

    A bot's file cannot be found by its module's name, so `file` gives it.
    """
    folder = file.parent if file and name.startswith(FILE_BOT) else None
    found: dict[str, Source] = {}
    begun: set[str] = set()

    def visit(each: str) -> None:
        if each in begun:
            return
        begun.add(each)
        spec = _find(each, folder)
        origin = spec.origin if spec and spec.has_location else None
        if each == name and file:
            origin = str(file)
        if not origin or not (each == name or is_users(origin)) or not Path(origin).is_file():
            return
        text = read_bytes(origin, MOST_TEXT_BYTES).replace(b"\r\n", b"\n")
        imports = _imports_in(text, spec.parent if spec else "")
        for imported in imports:
            visit(imported)
        digest = hashlib.sha256(text).hexdigest()
        found[each] = Source(each, Path(origin).resolve(), digest, imports)

    for each in _with_packages(name):
        visit(each)
    return [*found.values()]


def _find(name: str, folder: Path | None) -> ModuleSpec | None:
    """As importlib's `find_spec`, which would import the packages above it."""
    package, _, last = name.rpartition(".")
    if package:
        above = _find(package, folder)
        places = list(above.submodule_search_locations or ()) if above else []
        spec = PathFinder.find_spec(last, places)
        if spec:
            spec.name = name
        return spec
    try:
        usual = importlib.util.find_spec(name) if name != "__main__" else None
    except (ValueError, ImportError):  # it was put in sys.modules by hand
        return None
    is_library = usual and usual.origin and not (usual.has_location and is_users(usual.origin))
    beside = PathFinder.find_spec(name, [str(folder)]) if folder and not is_library else None
    return beside if beside and (beside.has_location or not usual) else usual


@lru_cache(maxsize=1024)
def _imports_in(text: bytes, package: str | None) -> tuple[str, ...]:
    """All that may be a module: in `from a import b`, b may be one."""
    names: list[str] = []
    with suppress(SyntaxError, ValueError, ImportError):  # it is compiled, or importing will say
        for node in _nodes_that_run(ast.parse(text)):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                names += [f"{base}.{alias.name}" for alias in node.names]
    return tuple(dict.fromkeys(each for name in names for each in _with_packages(name)))


def _nodes_that_run(node: ast.AST) -> Iterator[ast.AST]:
    """Without what is only for type checkers, or for running the file as a script."""
    yield node
    children: Iterable[ast.AST] = ast.iter_child_nodes(node)
    if isinstance(node, ast.If) and ast.unparse(node.test).endswith(_NEVER_ON_IMPORT):
        children = node.orelse
    for child in children:
        if not isinstance(child, ast.expr):
            yield from _nodes_that_run(child)


def _with_packages(name: str) -> Iterator[str]:
    return accumulate(name.split("."), lambda package, part: f"{package}.{part}")
