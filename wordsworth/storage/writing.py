"""Writing files so that a crash leaves the old one or the new one."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from wordsworth.errors import InputError
from wordsworth.storage.drafts import clear_drafts, draft_for
from wordsworth.storage.locks import check_not_in_use, follow
from wordsworth.storage.paths import StrPath, descriptor_of, real_path, status_of


def check_writable(path: StrPath, *, in_place: bool = False) -> None:
    """Refuse a path that cannot become a file, before any long work that would end there.

    To replace a file takes leave to write in its folder. To change it `in_place` does not.
    """
    found, folder = status_of(path), real_path(path).parent
    if found and stat.S_ISDIR(found.st_mode):
        raise InputError(f"cannot write {path}: it is a folder")
    if not found and folder == real_path("/dev/fd"):
        raise InputError(f"cannot write {path}: it is closed")
    if descriptor_of(path) is not None:
        return
    if not found and not folder.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {folder}")
    needs_folder = not found or (stat.S_ISREG(found.st_mode) and not in_place)
    if (found and not os.access(path, os.W_OK)) or (
        needs_folder and not os.access(folder, os.W_OK)
    ):
        raise InputError(f"cannot write {path}: permission denied")
    check_not_in_use(path)


@contextmanager
def atomic_write(path: StrPath, *, tidy: bool = True) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` once the block ends without an error.

    An open stream, a pipe or a device cannot be replaced, and is written as it stands. To `tidy`
    is to read the folder for this file's abandoned drafts: too slow for each of thousands.
    """
    check_writable(path)
    with naming_errors(path):
        if (descriptor := descriptor_of(path)) is not None:
            if sys.stdout:
                sys.stdout.flush()
            # Opening it again by name would lose the place, and empty a log that is appended to.
            with os.fdopen(os.dup(descriptor), "wb") as stream:
                yield stream
        elif Path(path).exists() and not Path(path).is_file():
            with Path(path).open("wb") as stream:
                yield stream
        else:
            target = real_path(path)
            if tidy:
                clear_drafts(target.parent, target)
            with draft_for(target) as file:
                yield file
            follow(target)


def write_text(path: StrPath, text: str) -> None:
    with atomic_write(path) as file:
        file.write(text.encode())


@contextmanager
def naming_errors(path: StrPath) -> Iterator[None]:
    """Say which file a full disk stopped: a failed write does not."""
    try:
        yield
    except OSError as error:
        if error.errno and error.filename is None:
            error.filename = os.fspath(path)
        raise
