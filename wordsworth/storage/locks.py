"""Keeping a second run off a file that one run reads, changes and writes back."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wordsworth.errors import InputError
from wordsworth.storage.drafts import clear_drafts, short_name
from wordsworth.storage.paths import StrPath, check_ordinary, real_path

_SUFFIX = ".wordsworth-lock"
_held: set[Path] = set()  # by this process


class InUseError(InputError):
    """Another run has the file."""


@contextmanager
def exclusive(path: StrPath) -> Iterator[None]:
    """Have an ordinary file, which need not exist yet, to oneself."""
    check_ordinary(path)
    with _locked(_lock_file(path), path):
        target = real_path(path)
        clear_drafts(target.parent, target)
        yield


def check_not_in_use(path: StrPath) -> None:
    """Refuse a file that another process has to itself."""
    lock_file = _lock_file(path)
    if lock_file not in _held and os.path.lexists(lock_file):
        with _locked(lock_file, path):
            pass


def clear_leftovers(folder: Path) -> None:
    """Remove the drafts and lock files of killed runs, from a folder of wordsworth's own."""
    clear_drafts(folder)
    for lock_file in folder.glob(f".*{_SUFFIX}"):
        with suppress(InUseError), _locked(lock_file, lock_file):
            pass


def _lock_file(path: StrPath) -> Path:
    target = real_path(path)
    return target.with_name(f".{short_name(target)}{_SUFFIX}")


@contextmanager
def _locked(lock_file: Path, path: StrPath) -> Iterator[None]:
    """The system holds the lock, so a killed run leaves only an empty file, which blocks nobody."""
    import filelock  # slow to import

    lock = filelock.FileLock(lock_file, timeout=0, thread_local=False)
    try:
        if lock_file.parent.is_dir():  # filelock would make the folder
            lock.acquire()
    except filelock.Timeout:
        raise InUseError(
            f"{path} is in use by another run of wordsworth: let it finish, or name another file"
        ) from None
    except OSError:
        pass  # a finished file can still be read from a read-only folder, and a write will say why
    if not lock.is_locked:
        yield
        return
    _held.add(lock_file)
    try:
        yield
    finally:
        _held.discard(lock_file)
        with suppress(OSError):  # before unlocking, so that it is never another run's lock
            lock_file.unlink()
        lock.release()
