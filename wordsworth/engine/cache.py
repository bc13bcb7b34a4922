"""Tables that are slow to make, kept in the user's cache folder and mapped into memory."""

import json
import mmap
import os
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from wordsworth import storage
from wordsworth.errors import InputError
from wordsworth.storage.drafts import discard_kept
from wordsworth.storage.locks import InUseError, clear_leftovers
from wordsworth.storage.paths import cache_folder, real_path
from wordsworth.storage.reading import MB

VERSION = 2  # part of every file's name: raise it when a table's meaning changes
MOST_BYTES = 500 * MB
ALWAYS_KEPT = 4  # the files used last, however large: one game may need them all
_HEADER_SIZE = 4096
_ALIGNMENT = 64
_POLL_SECONDS = 0.1

Buffer = Any  # anything with the buffer protocol


def cached_tables(name: str, build: Callable[[], Sequence[Buffer]]) -> list[memoryview]:
    """The bytes of what `build` returns. A missing or damaged file is made again, if it can be."""
    path = path_of(name)
    if (tables := _map(path)) is not None:
        return tables
    tables = [memoryview(table).cast("B") for table in build()]
    with suppress(OSError, InputError):  # without a cache, everything still works
        path.parent.mkdir(parents=True, exist_ok=True)
        clear_leftovers(path.parent)
        _write(path, tables)
        _evict(path.parent)
    discard_kept(real_path(path))  # it is no use under another name
    return _map(path) or tables


def stored_tables(name: str) -> list[memoryview] | None:
    return _map(path_of(name))


@contextmanager
def one_at_a_time(name: str, while_waiting: Callable[[], object]) -> Iterator[None]:
    """Wait for any other run that is making these tables. Where no lock can be made, go on."""
    with suppress(OSError):
        cache_folder().mkdir(parents=True, exist_ok=True)
    with ExitStack() as lock:
        while True:
            try:
                lock.enter_context(storage.exclusive(cache_folder() / name))
            except InUseError:
                while_waiting()
                time.sleep(_POLL_SECONDS)
                continue
            except (OSError, InputError):
                pass
            break
        yield


def path_of(name: str) -> Path:
    return cache_folder() / f"{name}.v{VERSION}.tables"


def _write(path: Path, tables: Sequence[memoryview]) -> None:
    header = {"name": path.name, "tables": [[len(table), zlib.crc32(table)] for table in tables]}
    with storage.atomic_write(path) as file:
        file.write(json.dumps(header).encode().ljust(_HEADER_SIZE))
        for table in tables:
            file.write(table)
            file.write(bytes(-len(table) % _ALIGNMENT))


def _evict(folder: Path) -> None:
    """Remove the files that were used longest ago. A run that has one mapped keeps its pages."""
    files = {}
    for path in folder.glob("[!.]*.v[0-9]*.tables*"):  # locks and drafts are hidden
        with suppress(OSError):  # another run got there first
            files[path] = path.stat()
    total = 0
    for rank, path in enumerate(sorted(files, key=lambda each: -files[each].st_mtime_ns)):
        total += files[path].st_size
        if total > MOST_BYTES and rank >= ALWAYS_KEPT:
            with suppress(OSError):
                path.unlink()


def _map(path: Path) -> list[memoryview] | None:
    try:
        with path.open("rb") as file:
            # Copy-on-write: processes share the pages, and nothing reaches the file.
            data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))
        with suppress(OSError):
            os.utime(path)  # tells `_evict` that it is in use
        header, tables, start = json.loads(bytes(data[:_HEADER_SIZE])), [], _HEADER_SIZE
        for size, checksum in header["tables"]:
            tables.append(data[start : start + size])
            start += size + -size % _ALIGNMENT
            if len(tables[-1]) != size or zlib.crc32(tables[-1]) != checksum:
                return None
        return tables if header["name"] == path.name and start == len(data) else None
    except (OSError, ValueError, LookupError, TypeError):
        return None
