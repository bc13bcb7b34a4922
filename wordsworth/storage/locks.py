"""Keeping a second run off a file that one run reads, changes and writes back.

Its name is locked, since it may not exist yet or may be replaced; and so is the file itself, since
a hard link gives it another name.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from wordsworth.errors import InputError
from wordsworth.storage.drafts import clear_drafts, short_name
from wordsworth.storage.paths import StrPath, check_ordinary, real_path

if sys.platform != "win32":
    import fcntl

_SUFFIX = ".wordsworth-lock"
_held: dict[Path, ExitStack | None] = {}  # this process's lock files, with the locks from `follow`


class InUseError(InputError):
    """Another run has the file."""


def _in_use(path: StrPath) -> InUseError:
    return InUseError(
        f"{path} is in use by another run of wordsworth: let it finish, or name another file"
    )


@contextmanager
def exclusive(path: StrPath, *, with_links: bool = True) -> Iterator[None]:
    """Have an ordinary file, which need not exist yet, to oneself.

    To hold its hard links too takes two more open files, of which a process may have few.
    """
    check_ordinary(path)
    lock_file, target = _lock_file(path), real_path(path)
    with _locked(lock_file, path), ExitStack() as locks:
        if with_links:
            locks.enter_context(_contents_locked(path))
        clear_drafts(target.parent, target)
        _held[lock_file] = locks.enter_context(ExitStack()) if with_links else None
        try:
            yield
        finally:
            _held.pop(lock_file, None)


def follow(path: StrPath) -> None:
    """A new file has taken this name. If the name is locked here, lock that file too."""
    if latest := _held.get(_lock_file(path)):
        latest.close()
        with suppress(InUseError):  # a fork still has it open as a draft
            latest.enter_context(_contents_locked(path))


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
        raise _in_use(path) from None
    except OSError:
        pass  # a finished file can still be read from a read-only folder, and a write will say why
    if not lock.is_locked:
        yield
        return
    try:
        yield
    finally:
        with suppress(OSError):  # before unlocking, so that it is never another run's lock
            lock_file.unlink()
        lock.release()


@contextmanager
def _contents_locked(path: StrPath) -> Iterator[None]:
    with ExitStack() as locks:
        try:
            if sys.platform == "win32":  # which replaces no file that is held open
                import tempfile  # slow to import

                found = Path(path).stat()
                name = f".{found.st_dev}-{found.st_ino}{_SUFFIX}"
                locks.enter_context(_locked(Path(tempfile.gettempdir(), name), path))
            else:
                mode = "r+b" if os.access(path, os.W_OK) else "rb"  # NFS locks only for a writer
                file = locks.enter_context(Path(path).open(mode))
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                locks.callback(fcntl.flock, file, fcntl.LOCK_UN)  # or a fork would keep it
        except BlockingIOError:
            raise _in_use(path) from None
        except OSError:
            pass  # it does not exist yet, or nothing can be locked there
        yield
