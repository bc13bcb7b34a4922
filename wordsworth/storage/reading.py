"""Reading files: each within a limit, and refused by name if it is too large or is damaged."""

import codecs
import io
import os
import sys
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from wordsworth.errors import InputError
from wordsworth.storage.paths import StrPath

MB, GB = 1 << 20, 1 << 30
MOST_TEXT_BYTES = 256 * MB  # in a word list, a checkpoint, or one line of a file of games
# What Python raises on a field that is missing, of the wrong type, too large or too deeply nested.
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)


def check_size(size: int, most: int, source: object) -> None:
    if size > most:
        limit = f"{most // GB} GB" if most >= GB else f"{most // MB} MB"
        raise InputError(f"{source} holds more than {limit}, the most that is read")


@contextmanager
def opened(path: StrPath, most: int) -> Iterator[io.BufferedReader]:
    """A file of up to `most` bytes. A pipe's size is not known, so its reader must keep count."""
    try:
        if Path(path).is_char_device() or Path(path).is_block_device():  # it may never end
            raise InputError(f"cannot read {path}: it is a device, not a file")
        with Path(path).open("rb") as file:
            check_size(os.fstat(file.fileno()).st_size, most, path)
            yield file
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def _all_of(file: BinaryIO | io.BufferedIOBase, most: int, source: object) -> bytes:
    data = io.BytesIO()
    while block := file.read(MB):
        check_size(data.tell() + len(block), most, source)
        data.write(block)
    return data.getvalue()


def read_bytes(path: StrPath, most: int) -> bytes:
    with opened(path, most) as file:
        return _all_of(file, most, path)


def read_archive(path: StrPath, kind: str, most: int) -> bytes:
    """The bytes of a zip file. Any other is refused unread."""
    with opened(path, most) as file:
        if not file.peek().startswith(b"PK"):
            raise InputError(f"{path} is not a wordsworth {kind} file, or is damaged")
        return _all_of(file, most, path)


def read_lines(path: StrPath, most: int) -> Generator[bytes, None, None]:
    """With their endings, and only as far as they are asked for."""
    size = 0
    with opened(path, most) as file:
        while line := file.readline(MOST_TEXT_BYTES + 1):
            size += len(line)
            check_size(len(line), MOST_TEXT_BYTES, f"a line of {path}")
            check_size(size, most, path)
            yield from line.splitlines(keepends=True)


def read_input(source: StrPath, name: str, most: int = MOST_TEXT_BYTES) -> bytes:
    """A user's own file, or standard input for "-". It may be gzipped."""
    if source == os.devnull:
        return b""
    data = _all_of(sys.stdin.buffer, most, name) if source == "-" else read_bytes(source, most)
    if not data.startswith(b"\x1f\x8b"):
        return data
    import gzip  # most files are not, and start faster without
    import zlib

    try:
        return _all_of(gzip.GzipFile(fileobj=io.BytesIO(data)), most, name)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name} is a damaged gzip file: {error}") from None


def as_text(
    data: bytes, name: str, encoding: str | None = None, errors: str = "strict"
) -> tuple[str, str]:
    """A user's file as text with \\n between its lines, and the encoding that it was in."""
    if encoding is None:
        import chardet  # slow to load

        encoding = chardet.detect(data, max_bytes=len(data) or 1)["encoding"]
    if encoding is None:
        raise InputError(
            f"{name} is binary, as an archive or a spreadsheet is: save it as text or CSV,"
            " or name its `encoding`"
        )
    try:
        text = data.decode(encoding, errors)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{name} is binary, or not {encoding} at line {line}: mend it, or name its `encoding`"
        ) from None
    if "\0" in text:
        raise InputError(f"{name} is a binary file, or not {encoding}: it holds a NUL character")
    text = text.replace("\ufeff", "").replace("\x1a", "")  # left by joining files, and by DOS
    return text.replace("\r\n", "\n").replace("\r", "\n"), codecs.lookup(encoding).name


def read_document(path: StrPath, kind: str, newest: int) -> dict[str, Any]:
    return parse_document(read_bytes(path, MOST_TEXT_BYTES), kind, newest, path)


def parse_document(text: bytes, kind: str, newest: int, source: object) -> dict[str, Any]:
    """Parse JSON that says that it is a `kind`, of a version that this release reads."""
    import json  # most commands read no such file, and start faster without

    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        flaw = "bad JSON" if text else "it is empty"
        raise InputError(
            f"{source} is not a wordsworth {kind} file, or is damaged: {flaw}"
        ) from None
    if not isinstance(document, dict) or document.get("format") != f"wordsworth-{kind}":
        raise InputError(f"{source} is not a wordsworth {kind} file, or is damaged")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise InputError(f"{source} is damaged: its version is not a whole number from 1")
    if version > newest:
        raise InputError(
            f"{source} is a {kind} file of version {version}, but this release"
            f" reads up to version {newest}: upgrade wordsworth"
        )
    return document


@contextmanager
def fields_of(source: object) -> Iterator[None]:
    """Report missing or mistyped fields, met while unpacking a document, as damage."""
    import json

    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    except json.JSONDecodeError as error:
        raise InputError(f"{source} is damaged: bad JSON at column {error.colno}") from None
    except KeyError as error:
        raise InputError(f"{source} is damaged: it lacks {error}") from None
    except _DAMAGE as error:
        raise InputError(f"{source} is damaged: {error}") from None
