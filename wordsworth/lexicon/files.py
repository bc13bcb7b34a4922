"""From a path to text: standard input, gzip, encodings and size limits."""

import codecs
import gzip
import io
import sys
import zlib
from pathlib import Path

from wordsworth.errors import InputError
from wordsworth.lexicon.bundled import NAMES
from wordsworth.storage import StrPath

MAX_BYTES = 256 << 20
MAX_ENTRIES = 5_000_000
_PREAMBLE_LINES = 1000  # allowed for titles and comments, until the entries can be counted


def read_text(source: StrPath, name: str, encoding: str | None) -> tuple[str, str]:
    """Return a file's text, with \\n between lines, and the encoding that it was in."""
    data = read_bytes(source, name)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{name} is a binary archive or spreadsheet: unpack it or save it as CSV")
    encoding = codecs.lookup(encoding or _detect(data)).name
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{name} is binary, or not {encoding} at line {line}: mend it, or name its `encoding`"
        ) from None
    if "\0" in text:
        raise InputError(f"{name} is a binary file, or not {encoding}: it holds a NUL character")
    text = text.replace("\ufeff", "").replace("\x1a", "")  # marks of joined files, DOS's file end
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    check_entry_count(text.count("\n") - text.count("\n\n") - _PREAMBLE_LINES, name)
    return text, encoding


def _detect(data: bytes) -> str:
    import chardet  # slow to load, and a named encoding does without

    # chardet names none for what starts like a binary format, as a list from BMW or OTTO does.
    return chardet.detect(data, max_bytes=len(data) or 1)["encoding"] or "utf-8"


def check_entry_count(count: int, name: str) -> None:
    if count > MAX_ENTRIES:
        raise InputError(f"{name} has more than {MAX_ENTRIES:,} entries, the most that is read")


def read_bytes(source: StrPath, name: str) -> bytes:
    try:
        if source == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with Path(source).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"{name} is no file, nor a bundled list ({', '.join(NAMES)})") from None
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    if data.startswith(b"\x1f\x8b") and len(data) <= MAX_BYTES:
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{name} is a damaged gzip file: {error}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} holds more than {MAX_BYTES >> 20} MB, the most that is read")
    return data
