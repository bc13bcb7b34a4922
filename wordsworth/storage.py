"""Writing files so that a crash leaves the old one or the new one, and reading versioned ones."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from wordsworth.errors import InputError

StrPath = str | os.PathLike[str]


def check_writable(path: StrPath) -> None:
    """Refuse a path that cannot become a file, before any long work that would end there."""
    target = Path(path)
    if target.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if not target.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {target.parent}")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise InputError(f"cannot write {path}: permission denied")


@contextmanager
def atomic_write(path: StrPath) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` once the block ends without an error."""
    check_writable(path)
    if Path(path).exists() and not Path(path).is_file():  # a pipe or a device cannot be replaced
        with Path(path).open("wb") as stream:
            yield stream
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: StrPath, text: str) -> None:
    with atomic_write(path) as file:
        file.write(text.encode())


def read_bytes(path: StrPath) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def parse_document(text: bytes, kind: str, newest: int, source: object) -> dict[str, Any]:
    """Parse JSON that says that it is a `kind`, of a version that this release reads."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.get("format") != f"wordsworth-{kind}":
        raise InputError(f"{source} is not a wordsworth {kind} file, or is damaged")
    if document.get("version") not in range(1, newest + 1):
        raise InputError(
            f"{source} is a {kind} file of version {document.get('version')!r}, but this release"
            f" reads up to version {newest}: upgrade wordsworth"
        )
    return document


@contextmanager
def fields_of(source: object) -> Iterator[None]:
    """Report missing or mistyped fields, met while unpacking a document, as damage."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"{source} is damaged ({type(error).__name__}: {error})") from None
