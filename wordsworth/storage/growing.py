"""A file that is too long to replace, and so is added to over several runs."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from wordsworth.storage.locks import follow
from wordsworth.storage.paths import StrPath
from wordsworth.storage.writing import check_writable, naming_errors

_BLOCK_BYTES = 1 << 20


class GrowingFile:
    def __init__(self, path: StrPath) -> None:
        self.path = Path(path)
        self._file: BinaryIO | None = None

    def starts_with(self, size: int, crc32: int) -> bool:
        if not size:
            return True
        if not self.path.exists() or self.path.stat().st_size < size:
            return False
        checksum = 0
        with self.path.open("rb") as file:
            while block := file.read(min(size - file.tell(), _BLOCK_BYTES)):
                checksum = zlib.crc32(block, checksum)
        return checksum == crc32

    @contextmanager
    def continuing(self, size: int) -> Iterator[None]:
        """Keep so many bytes. With none to keep, the file is left alone until the first write."""
        check_writable(self.path, in_place=True)
        with naming_errors(self.path):
            try:
                if size:
                    self._open(size)
                yield
            finally:
                if self._file:
                    self._file.close()

    def _open(self, size: int) -> BinaryIO:
        is_new = not self.path.exists()
        self._file = self.path.open("ab")
        if is_new:
            follow(self.path)
        self._file.truncate(size)
        return self._file

    def write(self, data: bytes) -> None:
        (self._file or self._open(0)).write(data)

    def flush(self) -> None:
        if self._file:
            self._file.flush()

    def sync(self) -> None:
        if self._file:
            self._file.flush()
            os.fsync(self._file.fileno())
