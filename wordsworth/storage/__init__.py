"""Files: writing them so that nothing is lost, and refusing damaged ones by name."""

from wordsworth.storage.locks import exclusive
from wordsworth.storage.paths import StrPath, refuse_overlap
from wordsworth.storage.reading import fields_of, parse_document, read_bytes, read_document
from wordsworth.storage.writing import atomic_write, check_writable, write_text

__all__ = [
    "StrPath",
    "atomic_write",
    "check_writable",
    "exclusive",
    "fields_of",
    "parse_document",
    "read_bytes",
    "read_document",
    "refuse_overlap",
    "write_text",
]
