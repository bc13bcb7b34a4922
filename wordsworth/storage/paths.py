"""Where wordsworth keeps files, and what a path stands for under any spelling or link."""

import os
import stat
import sys
import time
from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from wordsworth.errors import InputError

StrPath = str | os.PathLike[str]
Paths = StrPath | Iterable[StrPath]
# Files by what a message should call them, such as "`output`". A number is a file descriptor.
Files = Mapping[str, Iterable[StrPath | int]]


def real_path(path: StrPath) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises on a loop, in some Pythons


def status_of(path: StrPath) -> os.stat_result | None:
    """None if there is no such file yet. A path that never could be one is refused."""
    try:
        return Path(path).stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise InputError(f"cannot use {path}: {error.strerror}") from None


def descriptor_of(path: StrPath) -> int | None:
    """The open stream that a path such as /dev/stdout or /dev/fd/3 leads to, if any."""
    name = Path(path).name
    if name.isdecimal() and real_path(Path(path).parent) == real_path("/dev/fd"):
        return int(name)
    for stream in filter(None, (sys.__stdout__, sys.__stderr__)):
        with suppress(OSError, ValueError):
            found = Path(path).stat()
            # Pipes and devices on Windows have no number to tell them apart.
            if found.st_ino and os.path.samestat(found, os.fstat(stream.fileno())):
                return stream.fileno()
    return None


def check_ordinary(path: StrPath) -> None:
    """Refuse what could not be read back later: a pipe, a device, a folder or an open stream."""
    found = status_of(path)
    if found and not stat.S_ISREG(found.st_mode):
        raise InputError(f"{path} must be an ordinary file, for a run to go on from it")
    if descriptor_of(path) is not None:
        raise InputError(f"{path} must be an ordinary file, not one that output is redirected to")


def identity(file: StrPath | int) -> Hashable | None:
    """Equal for all names of one file. None for pipes and devices, which keep nothing to lose."""
    try:
        found = os.fstat(file) if isinstance(file, int) else Path(file).stat()
    except FileNotFoundError:
        assert not isinstance(file, int)
        name = str(real_path(file))
        return name.casefold() if sys.platform in ("darwin", "win32") else name
    except (OSError, ValueError):
        return None
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None


def refuse_overlap(*, outputs: Files, inputs: Files) -> None:
    """Refuse to write a file that is also read, or that is written for two purposes."""
    roles = {
        identity(file): role
        for role, files in inputs.items()
        for file in files
        if isinstance(file, int) or os.path.lexists(file)
    }
    for role, files in outputs.items():
        for file in files:
            key = identity(file)
            if key is not None and key in roles:
                which = "" if isinstance(file, int) else f", but both are {file}"
                raise InputError(f"{roles[key]} and {role} must be different files{which}")
            roles[key] = role


def cache_folder() -> Path:
    """For tables that can be made again. Like the data folder, it need not exist or be writable."""
    import platformdirs  # slow to load, and a search does without

    return Path(os.environ.get("WORDSWORTH_CACHE") or platformdirs.user_cache_dir("wordsworth"))


def data_folder() -> Path:
    """For saved games and trained models."""
    import platformdirs  # slow to load, and a search does without

    return Path(os.environ.get("WORDSWORTH_DATA") or platformdirs.user_data_dir("wordsworth"))


def fresh_name() -> str:
    """For a new file: it sorts by time, and two programs that start together get different ones."""
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
