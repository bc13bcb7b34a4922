"""Checkpoints: what a long search has finished, so that the same command can go on.

The format is in docs/formats.md.
"""

import json
import sys
import time
import warnings
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from wordsworth import storage
from wordsworth.errors import InputError, WorkerError
from wordsworth.lexicon import Lexicon
from wordsworth.lexicon.lexicon import digest, with_digest
from wordsworth.parallel.pool import Pool
from wordsworth.squares.entries import ACROSS
from wordsworth.squares.events import Batch, Progress, SearchEvents
from wordsworth.squares.output.listings import formatter
from wordsworth.squares.query import Query
from wordsworth.squares.search import Search
from wordsworth.squares.shards import WHOLE, Shard
from wordsworth.squares.tasks import MIRROR_RULE, Split, Tasks
from wordsworth.storage.growing import GrowingFile
from wordsworth.validation import instance_of, whole_number

KIND, VERSION = "checkpoint", 2
SAVE_SECONDS = 1.0


class Bookmark(NamedTuple):
    """How far a search has got."""

    search: Search
    last: tuple[int, int] | None = None  # the last finished task, and its part

    @classmethod
    def load(
        cls, saved: dict[str, Any], lexicon: Lexicon, query: Query, shards: int = 1
    ) -> "Bookmark":
        """The way back from `describe`."""
        splits = [_split_of(part) for part in saved["parts"]]
        search = Search(lexicon, query).prepared(splits, shards=shards)
        for tasks in search.parts:
            _check_split(tasks)
        if saved["last_task"] is None:
            return cls(search)
        part = [tasks.part.placed for tasks in search.parts].index(saved["last_task"]["placed"])
        return cls(search, (part, search.parts[part].number(saved["last_task"]["words"])))

    def describe(self) -> dict[str, Any]:
        last_task = None
        if self.last:
            tasks = self.search.parts[self.last[0]]
            last_task = {"placed": tasks.part.placed, "words": tasks.words(self.last[1])}
        return {
            "parts": [{"placed": t.part.placed, **t.split._asdict()} for t in self.search.parts],
            "last_task": last_task,
        }

    def remaining(self, shard: Shard = WHOLE) -> list[Batch]:
        batches = self.search.shard(shard)
        if self.last is None:
            return batches
        part, task = self.last
        tasks = batches[part].tasks
        return [Batch(part, tasks[tasks.index(task) + 1 :]), *batches[part + 1 :]]


class Checkpoint:
    """A count, or with a `style` a listing to `output`, that survives being killed."""

    def __init__(
        self,
        path: storage.StrPath,
        lexicon: Lexicon,
        query: Query,
        shard: Shard,
        output: storage.StrPath | None,
        style: str | None,
    ) -> None:
        self._path, self._shard = Path(path), shard
        self._output = GrowingFile(output) if output else None
        saved = storage.read_document(path, KIND, VERSION) if self._path.exists() else None
        lexicon = list_of(saved, lexicon, path) if saved else lexicon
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
        if saved:
            self.search = self._load(saved, lexicon, query)
            if self.finished and any(batch.tasks for batch in self._remaining()):
                raise InputError(f"{path} is damaged: it is marked finished, but has tasks left")
            if shard != WHOLE and any(t.split != t.usual_split for t in self.search.parts):
                warnings.warn(
                    f"{path} is from a release whose shards held other grids: add it up only with"
                    " shards of that release, or delete it to start this one again",
                    stacklevel=1,
                )
        else:
            self.search = Search(lexicon, query).prepared(shards=shard[1])

    def _load(self, saved: dict[str, Any], lexicon: Lexicon, query: Query) -> Search:
        was_a_count = saved.get("listing") is None
        differences = {
            "query": "another query",
            "words": "another word list",
            "shard": "another shard",
            "listing": "a count" if was_a_count else "a listing in another `format`",
        }
        with storage.fields_of(self._path):
            if saved.pop("checksum") != checksum_of(saved):
                raise ValueError("its checksum is wrong")
            for key, difference in differences.items():
                if saved[key] != self._identity[key]:
                    raise InputError(f"this is the checkpoint of {difference}: name another file")
            search, self._last = Bookmark.load(saved, lexicon, query, self._shard[1])
            if self._last and self._last[1] not in search.shard(self._shard)[self._last[0]].tasks:
                raise ValueError("its last task is another shard's")
            self.finished = instance_of("the field finished", saved["finished"], bool)
            most = None if self._last else 0  # nothing is found before a task is done
            self.count = whole_number("its count", saved["count"], 0, most)
            self._written = whole_number("its output's size", saved["output_bytes"], 0, most)
            self._checksum = whole_number("its output's CRC", saved["output_crc32"], 0, most)
        return search

    def _save(self) -> None:
        if self._output:  # it must be on the disk before a checkpoint says so
            self._output.sync()
        document = {
            "format": f"wordsworth-{KIND}",
            "version": VERSION,
            **self._identity,
            **Bookmark(self.search, self._last).describe(),
            "count": self.count,
            "finished": self.finished,
            "output_bytes": self._written,
            "output_crc32": self._checksum,
        }
        document["checksum"] = checksum_of(document)
        storage.write_text(self._path, json.dumps(document, ensure_ascii=False) + "\n")

    def _remaining(self) -> list[Batch]:
        return Bookmark(self.search, self._last).remaining(self._shard)

    def run(self, pool: Pool) -> SearchEvents:
        """Do what is left, reporting progress only. Afterwards, `count` is the whole count."""
        if self._output and not self._output.starts_with(self._written, self._checksum):
            raise InputError(
                f"{self._output.path} is not the output that {self._path} was written for:"
                " put it back, or delete the checkpoint to start again"
            )
        if self.finished:
            return
        storage.check_writable(self._path)
        with self._output.continuing(self._written) if self._output else nullcontext():
            self._save()
            try:
                yield from self._search(pool)
            except (KeyboardInterrupt, GeneratorExit, WorkerError):
                self._save()
                raise
            if self._output and self._shard != WHOLE:
                self._output.write(b"")  # shards' files get joined, so an empty one is a result
            self.finished = True
            self._save()

    def _search(self, pool: Pool) -> Iterator[Progress]:
        written, checksum, saved_at = self._written, self._checksum, time.monotonic()
        listing = self._output is not None
        with closing(self.search.run(pool, self._remaining(), listing=listing)) as events:
            for event in events:
                if isinstance(event, str):
                    assert self._output and self._format
                    header = self._format.header if written == 0 else ""
                    data = (header + self._format.render(event)).encode()
                    self._output.write(data)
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
                    self._save()
                    saved_at = time.monotonic()
                yield event


@contextmanager
def open_checkpoint(
    path: storage.StrPath,
    lexicon: Lexicon,
    query: Query,
    shard: Shard,
    output: storage.StrPath | None = None,
    style: str | None = None,
) -> Iterator[Checkpoint]:
    """No other run may use the checkpoint, or its output, until the block ends."""
    with storage.exclusive(path), storage.exclusive(output) if output else nullcontext():
        yield Checkpoint(path, lexicon, query, shard, output, style)


def list_of(saved: dict[str, Any], lexicon: Lexicon, path: storage.StrPath) -> Lexicon:
    """The one to go on with. Where a checkpoint is another list's, its digest will not match."""
    its_own = with_digest(lexicon, saved.get("words"))
    if its_own is None or its_own is lexicon:
        return lexicon
    warnings.warn(
        f"{path} goes on with the scores that it began with, by which any word of an unscored list"
        " has at least 50: delete it to start again",
        stacklevel=1,
    )
    return its_own


def _split_of(part: dict[str, Any]) -> Split:
    reading = tuple(whole_number("a position", each, 0) for each in part["reading"])
    run = whole_number("a run's length", part["run"], 1, sys.maxsize)
    rule = whole_number("its mirror's rule", part.get("mirror_rule", 1), 1, MIRROR_RULE)
    return Split(tuple(part["entries"]), tuple(part["mirror"]), reading, run, rule)


def _check_split(tasks: Tasks) -> None:
    """What kernels take on trust. A checksum does not vouch for a file that a program wrote."""
    slots, split = {slot.entry.name: slot for slot in tasks.part.slots}, tasks.split
    positions = slots[split.entries[-1]].open_cells.values() if split.entries else ()
    if (
        sorted(split.reading) != sorted(positions)
        or any(slots[name].entry.direction != ACROSS for name in split.mirror)
        or (slots and not split.entries)
        or tasks.count > sys.maxsize
    ):
        raise ValueError("its split does not fit the query")


def checksum_of(document: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(document, sort_keys=True).encode())
