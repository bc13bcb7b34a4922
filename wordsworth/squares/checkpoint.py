"""Checkpoints: what a long search has finished, so that the same command can go on.

The format is in docs/formats.md.
"""

import json
import os
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO

from wordsworth import storage
from wordsworth.errors import InputError
from wordsworth.lexicon import Lexicon
from wordsworth.lexicon.lexicon import digest
from wordsworth.parallel.pool import Pool
from wordsworth.squares.formats import formatter
from wordsworth.squares.query import Query
from wordsworth.squares.search import Batch, Progress, Search, SearchEvents, Shard
from wordsworth.squares.tasks import Split

KIND, VERSION = "checkpoint", 1
SAVE_SECONDS = 1.0


class Checkpoint:
    """A count, or with a `style` a listing to `output`, that survives being killed."""

    def __init__(
        self,
        path: storage.StrPath,
        lexicon: Lexicon,
        query: Query,
        shard: Shard,
        output: storage.StrPath | None = None,
        style: str | None = None,
    ) -> None:
        self._path, self._shard = Path(path), shard
        self._output = output if style else None
        self._format = formatter(style, lexicon, query) if style else None
        self._identity = {
            "query": query.describe(),
            "words": digest(lexicon),
            "shard": list(shard),
            "listing": style,
        }
        self.count, self.finished = 0, False
        self._last: tuple[int, int] | None = None  # the last finished task, and its part
        self._written, self._checksum = 0, 0
        if output is not None and self._path.resolve() == Path(output).resolve():
            raise InputError("`checkpoint` and `output` must be different files")
        if self._path.exists():
            self.search = self._load(lexicon, query)
        else:
            self.search = Search(lexicon, query, shards=shard[1])

    def _load(self, lexicon: Lexicon, query: Query) -> Search:
        saved = storage.parse_document(storage.read_bytes(self._path), KIND, VERSION, self._path)
        was_a_count = saved.get("listing") is None
        differences = {
            "query": "another query",
            "words": "another word list",
            "shard": "another shard",
            "listing": "a count" if was_a_count else "a listing in another `format`",
        }
        with storage.fields_of(self._path):
            for key, difference in differences.items():
                if saved[key] != self._identity[key]:
                    raise InputError(f"this is the checkpoint of {difference}: name another file")
            if saved.pop("checksum") != _checksum_of(saved):
                raise ValueError("its checksum is wrong")
            splits = [
                Split(tuple(p["entries"]), tuple(p["mirror"]), tuple(p["reading"]), p["run"])
                for p in saved["parts"]
            ]
            search = Search(lexicon, query, splits)
            if saved["last_task"] is not None:
                part = [tasks.part.placed for tasks in search.parts].index(
                    saved["last_task"]["placed"]
                )
                self._last = part, search.parts[part].number(saved["last_task"]["words"])
            self.count, self.finished = saved["count"], saved["finished"]
            self._written, self._checksum = saved["output_bytes"], saved["output_crc32"]
        return search

    def _save(self, file: BinaryIO | None) -> None:
        if file:  # the output must be on the disk before a checkpoint says so
            file.flush()
            os.fsync(file.fileno())
        last_task = None
        if self._last:
            tasks = self.search.parts[self._last[0]]
            last_task = {"placed": tasks.part.placed, "words": tasks.words(self._last[1])}
        document = {
            "format": f"wordsworth-{KIND}",
            "version": VERSION,
            **self._identity,
            "parts": [{"placed": t.part.placed, **t.split._asdict()} for t in self.search.parts],
            "last_task": last_task,
            "count": self.count,
            "finished": self.finished,
            "output_bytes": self._written,
            "output_crc32": self._checksum,
        }
        document["checksum"] = _checksum_of(document)
        storage.write_text(self._path, json.dumps(document, ensure_ascii=False) + "\n")

    def _remaining(self) -> list[Batch]:
        batches = self.search.shard(self._shard)
        if self._last is None:
            return batches
        part, task = self._last
        tasks = batches[part].tasks
        return [Batch(part, tasks[tasks.index(task) + 1 :]), *batches[part + 1 :]]

    @contextmanager
    def _open_output(self, path: Path) -> Iterator[BinaryIO]:
        """Check that the file starts with what was written, and cut off what came after."""
        if path.exists() and not path.is_file():
            raise InputError(f"`checkpoint` needs `output` to be an ordinary file, not {path}")
        if self._written and _file_checksum(path, self._written) != self._checksum:
            raise InputError(
                f"{path} is not the output that {self._path} was written for:"
                " put it back, or delete the checkpoint to start again"
            )
        if self.finished and path.exists():
            with path.open("rb") as file:
                yield file
            return
        storage.check_writable(path)
        with path.open("ab") as file:
            file.truncate(self._written)
            yield file

    def run(self, pool: Pool) -> SearchEvents:
        """Do what is left, reporting progress only. Afterwards, `count` is the whole count."""
        if not self.finished:
            storage.check_writable(self._path)
        with self._open_output(Path(self._output)) if self._output else nullcontext() as file:
            if self.finished:
                return
            self._save(file)
            try:
                yield from self._search(pool, file)
            except (KeyboardInterrupt, GeneratorExit):
                self._save(file)
                raise
            self.finished = True
            self._save(file)

    def _search(self, pool: Pool, file: BinaryIO | None) -> Iterator[Progress]:
        written, checksum, saved_at = self._written, self._checksum, time.monotonic()
        with closing(self.search.run(pool, self._remaining(), listing=file is not None)) as events:
            for event in events:
                if isinstance(event, str):
                    assert file and self._format
                    data = self._format(event).encode()
                    file.write(data)
                    written, checksum = written + len(data), zlib.crc32(data, checksum)
                    continue
                if event.batch:
                    # One statement with no call in it, so that Ctrl-C cannot come in between.
                    self._last, self.count, self._written, self._checksum = (
                        (event.batch.part, event.batch.tasks[-1]),
                        self.count + event.found,
                        written,
                        checksum,
                    )
                if time.monotonic() > saved_at + SAVE_SECONDS:
                    self._save(file)
                    saved_at = time.monotonic()
                yield event


def _checksum_of(document: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(document, sort_keys=True).encode())


def _file_checksum(path: Path, size: int) -> int | None:
    if not path.exists() or path.stat().st_size < size:
        return None
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(min(size - file.tell(), 1 << 20)):
            checksum = zlib.crc32(block, checksum)
    return checksum
