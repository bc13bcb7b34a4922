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
PAUSES = (0.01, 0.04, 0.1, 0.2, 0.4, 0.5, 0.75)  # in seconds, between tries at a rename

_kept: dict[Path, Path] = {}  # by target: this process's latest draft that could not replace it


class HeldError(OSError):
    """A finished draft could not take its name, and is kept under another."""


def short_name(target: Path) -> str:
    return os.fsencode(target.name)[:_NAME_BYTES].decode(errors="ignore")


@contextmanager
def draft_for(target: Path) -> Iterator[BinaryIO]:
    """Yield a new file, which replaces `target` if the block ends without an error."""
    draft, file = _create(target)
    with file:
        try:
            with suppress(FileNotFoundError):
                draft.chmod(target.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        except BaseException:
            with suppress(OSError):  # closing flushes again
                file.close()
            draft.unlink(missing_ok=True)
            raise
        if sys.platform == "win32":
            file.close()  # Windows renames no open file; elsewhere, closing would unlock it
        try:
            _replace(draft, target)
        except OSError as error:
            kept = _keep(draft, target)
            reason = f"{error.strerror}, as when another program has it open; the new one is {kept}"
            raise HeldError(error.errno, reason, os.fspath(target)) from None
    discard_kept(target)


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while a scanner or a spreadsheet has either file open."""
    for pause in PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def _keep(draft: Path, target: Path) -> Path:
    """Bring a draft into the open, where no later run clears it away."""
    import shutil  # slow to load

    name = Path(short_name(target))
    fresh = target.with_name(f"{name.stem}.unsaved-{os.urandom(3).hex()}{name.suffix}")
    kept = _kept.setdefault(target, fresh)
    try:
        draft.replace(kept)
    except OSError:  # the draft is the one that is held, but it can still be read
        try:
            shutil.copyfile(draft, kept)
        except OSError:
            return draft
        with suppress(OSError):
            draft.unlink()
    return kept


def discard_kept(target: Path) -> None:
    """Remove the draft that this process kept for a file, now that it is out of date."""
    if kept := _kept.pop(target, None):
        with suppress(OSError):
            kept.unlink()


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
