"""Drafts: hidden files that are written in full before they take their real names.

A writer holds a lock on its draft. The system drops that lock when the writer dies, which is how
a later run tells an abandoned draft from one that is still being written.
"""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

if sys.platform != "win32":
    import fcntl

_DRAFT = re.compile(r"\.(.+)\.[0-9a-f]{8}\.tmp", re.DOTALL)
_NAME_BYTES = 200  # leaves room for a prefix and a suffix within the usual limit of 255
_IDLE_SECONDS = 60


def short_name(target: Path) -> str:
    return os.fsencode(target.name)[:_NAME_BYTES].decode(errors="ignore")


@contextmanager
def draft_for(target: Path) -> Iterator[BinaryIO]:
    """Yield a new file, which replaces `target` if the block ends without an error."""
    draft, file = _create(target)
    try:
        with file:
            with suppress(FileNotFoundError):
                draft.chmod(target.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
            if sys.platform == "win32":
                file.close()  # Windows renames no open file; elsewhere, closing would unlock it
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _create(target: Path) -> tuple[Path, BinaryIO]:
    while True:
        draft = target.with_name(f".{short_name(target)}.{os.urandom(4).hex()}.tmp")
        file = draft.open("xb")
        if sys.platform != "win32":
            with suppress(OSError):  # where nothing can be locked, nothing is cleared either
                fcntl.flock(file, fcntl.LOCK_EX)
        if draft.exists():
            return draft, file
        file.close()  # another run cleared it in the moment before it was locked


def clear_drafts(folder: Path, target: Path | None = None) -> None:
    """Remove the abandoned drafts of one file or, in a folder of wordsworth's own, of all."""
    names: list[str] = []
    with suppress(OSError):
        names = os.listdir(folder)  # noqa: PTH208 (a Path for each of many files is slow)
    for found in filter(None, map(_DRAFT.fullmatch, names)):
        if target is None or found[1] == short_name(target):
            with suppress(OSError):
                _remove_if_abandoned(folder / found[0])


def _remove_if_abandoned(draft: Path) -> None:
    if draft.is_symlink() or not draft.is_file():
        return
    if sys.platform == "win32":
        # Windows removes no open file, and the wait covers the moment before a draft is renamed.
        if time.time() > draft.stat().st_mtime + _IDLE_SECONDS:
            draft.unlink()
    else:
        with draft.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            draft.unlink()
