"""From a path to text: standard input, gzip, encodings and size limits."""

import codecs
import gzip
import io
import re
import sys
import zlib
from pathlib import Path

from wordsworth.errors import InputError
from wordsworth.lexicon.bundled import NAMES
from wordsworth.storage import StrPath

MAX_BYTES = 256 << 20
MAX_ENTRIES = 5_000_000
_PREAMBLE_LINES = 1000  # allowed for titles and comments, until the entries can be counted
_SAMPLE = 1 << 16

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def read_text(source: StrPath, name: str, encoding: str | None) -> tuple[str, str]:
    """Return a file's text, with \\n between lines, and the encoding that it was in."""
    data = _read_bytes(source, name)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{name} is a binary archive or spreadsheet: unpack it or save it as CSV")
    chosen = encoding or _declared_encoding(source) or _guess_encoding(data, name)
    try:
        text = data.decode(chosen)
    except UnicodeError as error:
        _refuse_binary(data[:_SAMPLE].decode("latin-1"), name)
        raise InputError(f"{name} is not {chosen} ({error}): name its `encoding`") from None
    _refuse_binary(text, name)
    text = text.replace("\ufeff", "").replace("\x1a", "")  # marks of joined files, DOS's file end
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    check_entry_count(text.count("\n") - text.count("\n\n") - _PREAMBLE_LINES, name)
    return text, chosen


def check_entry_count(count: int, name: str) -> None:
    if count > MAX_ENTRIES:
        raise InputError(f"{name} has more than {MAX_ENTRIES:,} entries, the most that is read")


def _read_bytes(source: StrPath, name: str) -> bytes:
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


def _declared_encoding(source: StrPath) -> str | None:
    """A hunspell dictionary's encoding is named in the .aff file beside it."""
    if Path(source).suffix != ".dic":
        return None
    try:
        found = re.search(rb"^SET\s+(?:microsoft-)?(\S+)", _affixes(source), re.MULTILINE)
        return codecs.lookup(found[1].decode("ascii")).name if found else None
    except (OSError, LookupError, UnicodeError):
        return None


def _affixes(dictionary: StrPath) -> bytes:
    with Path(dictionary).with_suffix(".aff").open("rb") as file:
        return file.read(_SAMPLE)


def _guess_encoding(data: bytes, name: str) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE]
    # UTF-16 without a mark: in any alphabet, nearly every high byte is small.
    for encoding, high_bytes in (("utf-16-le", sample[1::2]), ("utf-16-be", sample[::2])):
        if 0 in high_bytes and sum(byte < 8 for byte in high_bytes) > 0.9 * len(high_bytes):
            return encoding
    try:
        data.decode("utf-8")
    except UnicodeError:
        return _single_byte_encoding(data, name)
    return "utf-8"


def _single_byte_encoding(data: bytes, name: str) -> str:
    _refuse_binary(data[:_SAMPLE].decode("latin-1"), name)
    as_utf8 = data.decode("utf-8", "replace")
    damaged = as_utf8.count("\ufffd")
    if len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) > 2 * damaged:
        line = as_utf8.count("\n", 0, as_utf8.index("\ufffd")) + 1
        raise InputError(f"{name} is UTF-8 but for line {line}: mend it, or name the `encoding`")
    letters = re.sub(rb"[^A-Za-z\x80-\xff]", b"", data[:_SAMPLE])
    if sum(byte > 127 for byte in letters) > 0.6 * len(letters):
        raise InputError(
            f"{name} is neither UTF-8 nor Latin-1: name its `encoding`, such as cp1251 or koi8-r"
        )
    # Windows puts letters where Latin-1 has control codes, and agrees with it elsewhere.
    windows = re.search(rb"[\x80-\x9f]", data) and not re.search(rb"[\x81\x8d\x8f\x90\x9d]", data)
    return "cp1252" if windows else "latin-1"


def _refuse_binary(text: str, name: str) -> None:
    sample = text[:_SAMPLE]
    if "\0" in sample or len(_CONTROL.findall(sample)) > 2 + len(sample) // 50:
        raise InputError(f"{name} is a binary file, not a list of words")
