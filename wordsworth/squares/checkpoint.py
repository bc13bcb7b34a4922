"""Checkpoints: what a long search has finished, so that the same command can go on.

The format is in docs/formats.md.
"""

import json
import sys
import time
import warnings
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from wordsworth import storage
from wordsworth.errors import InputError, WorkerError
from wordsworth.lexicon import Lexicon
from wordsworth.lexicon.lexicon import as_scored_before, digest, files_of_list
from wordsworth.parallel.pool import Pool
from wordsworth.puzzles.entries import ACROSS
from wordsworth.squares.enumerator.tasks import MIRROR_RULE, Split, Tasks
from wordsworth.squares.enumerator.workload import Workload
from wordsworth.squares.listings import formatter
from wordsworth.squares.query import Query
from wordsworth.squares.request import Request
from wordsworth.squares.search import WHOLE, Batch, SearchEvents, Shard
from wordsworth.storage.growing import GrowingFile
from wordsworth.validation import file_path, instance_of, whole_number

T = TypeVar("T")
Fields = dict[str, Any]
VERSIONS = {"checkpoint": 3, "census-checkpoint": 2}
SAVE_SECONDS = 1.0


class Envelope:
    """The file of a search or a census: whose run it is, the run's own fields, and a checksum.

    Attributes:
        saved: Its fields, or None if there is no file yet. A damaged file is refused, and so is
            that of another `lexicon` or `identity`.
        lexicon: The list to go on with.
    """

    def __init__(
        self, path: storage.StrPath, kind: str, lexicon: Lexicon, identity: Fields
    ) -> None:
        self.path, self.lexicon, self._kind = Path(path), lexicon, kind
        self._identity = identity | {"words": digest(lexicon)}
        self.saved: Fields | None = None
        if self.path.exists():
            self.saved = storage.read_document(path, kind, VERSIONS[kind])
            with storage.fields_of(path):
                self._check(self.saved)

    def _check(self, saved: Fields) -> None:
        if saved.pop("checksum") != _checksum_of(saved):
            raise ValueError("its checksum is wrong")
        words = saved["words"]
        if words != digest(self.lexicon) and words == digest(
            before := as_scored_before(self.lexicon)
        ):
            self.lexicon, self._identity["words"] = before, words
            warnings.warn(
                f"{self.path} goes on with the scores that it began with, by which any word of an"
                " unscored list has at least 50: delete it to start again",
                stacklevel=1,
            )
        differences = {
            "query": "another query",
            "words": "another word list",
            "shard": "another shard",
            "listing": "a listing in another `format`" if saved.get("listing") else "a count",
        }
        for key, difference in differences.items():
            if key in self._identity and saved[key] != self._identity[key]:
                raise InputError(f"this is the checkpoint of {difference}: name another file")

    def save(self, fields: Fields) -> None:
        header = {"format": f"wordsworth-{self._kind}", "version": VERSIONS[self._kind]}
        document = header | self._identity | fields
        document["checksum"] = _checksum_of(document)
        storage.write_text(self.path, json.dumps(document, ensure_ascii=False) + "\n")

    def saving(
        self, work: Generator[T, None, None], fields: Callable[[], Fields]
    ) -> Generator[T, None, None]:
        """Pass on some work's reports. Save first, now and then, and when it ends or is stopped."""
        self.save(fields())
        saved_at = time.monotonic()
        try:
            with closing(work):
                for report in work:
                    if time.monotonic() > saved_at + SAVE_SECONDS:
                        self.save(fields())
                        saved_at = time.monotonic()
                    yield report
        except (KeyboardInterrupt, GeneratorExit, WorkerError):
            self.save(fields())
            raise
        self.save(fields())


def _checksum_of(document: Fields) -> int:
    return zlib.crc32(json.dumps(document, sort_keys=True).encode())


def checked_path(checkpoint: storage.StrPath, lexicon: Lexicon) -> str:
    path = file_path("checkpoint", checkpoint)
    storage.refuse_overlap(
        outputs={"`checkpoint`": [path]}, inputs={"`lexicon`": files_of_list(lexicon)}
    )
    return path


class Bookmark(NamedTuple):
    """How far a search has got."""

    workload: Workload
    last: tuple[int, int] | None = None  # the last finished task, and its part

    @classmethod
    def load(cls, saved: Fields, lexicon: Lexicon, query: Query, shards: int = 1) -> "Bookmark":
        """The way back from `describe`."""
        splits = [_split_of(part) for part in saved["parts"]]
        workload = Workload(lexicon, query).prepared(splits, shards=shards)
        for tasks, part in zip(workload.parts, saved["parts"], strict=True):
            _check_split(tasks)
            if _name_of(tasks) != _name_in(part):
                raise ValueError("its parts do not fit the query")
        if saved["last_task"] is None:
            return cls(workload)
        last = saved["last_task"]
        part = [*map(_name_of, workload.parts)].index(_name_in(last))
        return cls(workload, (part, workload.parts[part].number(last["words"])))

    def describe(self) -> Fields:
        last_task = None
        if self.last:
            tasks = self.workload.parts[self.last[0]]
            last_task = _name_of(tasks) | {"words": tasks.words(self.last[1])}
        return {
            "parts": [_name_of(tasks) | tasks.split._asdict() for tasks in self.workload.parts],
            "last_task": last_task,
        }

    def after(self, batch: Batch) -> "Bookmark":
        return Bookmark(self.workload, (batch.part, batch.tasks[-1]))

    def remaining(self, shard: Shard = WHOLE) -> list[Batch]:
        batches = self.workload.shard(shard)
        if self.last is None:
            return batches
        part, task = self.last
        tasks = batches[part].tasks
        return [Batch(part, tasks[tasks.index(task) + 1 :]), *batches[part + 1 :]]


class Checkpoint:
    """A count, or with a `style` a listing to `output`, that survives being killed."""

    def __init__(
        self,
        request: Request,
        path: storage.StrPath,
        output: storage.StrPath | None,
        style: str | None,
    ) -> None:
        query, self._shard, self._open_pool = request.query, request.shard, request.open_pool
        identity = {"query": query.describe(), "shard": list(self._shard), "listing": style}
        self._file = file = Envelope(path, "checkpoint", request.lexicon, identity)
        self._output = GrowingFile(output) if output else None
        self._format = formatter(style, file.lexicon, query) if style else None
        self.count, self.finished = 0, False
        self._written, self._checksum = 0, 0
        if file.saved:
            with storage.fields_of(path):
                self._bookmark = Bookmark.load(file.saved, file.lexicon, query, self._shard[1])
                self._load(file.saved)
        else:
            self._bookmark = Bookmark(Workload(file.lexicon, query).prepared(shards=self._shard[1]))

    def _load(self, saved: Fields) -> None:
        workload, last = self._bookmark
        if last and last[1] not in workload.shard(self._shard)[last[0]].tasks:
            raise ValueError("its last task is another shard's")
        self.finished = instance_of("the field finished", saved["finished"], bool)
        most = None if last else 0  # nothing is found before a task is done
        self.count = whole_number("its count", saved["count"], 0, most)
        self._written = whole_number("its output's size", saved["output_bytes"], 0, most)
        self._checksum = whole_number("its output's CRC", saved["output_crc32"], 0, most)
        if self.finished and any(batch.tasks for batch in self._bookmark.remaining(self._shard)):
            raise ValueError("it is marked finished, but has tasks left")
        if self._shard != WHOLE and any(t.split != t.usual_split for t in workload.parts):
            warnings.warn(
                f"{self._file.path} is from a release whose shards held other grids: add it up"
                " only with shards of that release, or delete it to start this one again",
                stacklevel=1,
            )

    @property
    def share_done(self) -> float:
        """Of the tasks."""
        every, left = (
            self._bookmark.workload.shard(self._shard),
            self._bookmark.remaining(self._shard),
        )
        return 1 - sum(len(b.tasks) for b in left) / max(1, sum(len(b.tasks) for b in every))

    def _synced_fields(self) -> Fields:
        if self._output:  # it must be on the disk before a checkpoint says so
            self._output.sync()
        return self._bookmark.describe() | {
            "count": self.count,
            "finished": self.finished,
            "output_bytes": self._written,
            "output_crc32": self._checksum,
        }

    def events(self) -> SearchEvents:
        """Do what is left, reporting progress only. Afterwards, `count` is the whole count."""
        if self._output and not self._output.starts_with(self._written, self._checksum):
            raise InputError(
                f"{self._output.path} is not the output that {self._file.path} was written for:"
                " put it back, or delete the checkpoint to start again"
            )
        if self.finished:
            return
        storage.check_writable(self._file.path)
        output = self._output.continuing(self._written) if self._output else nullcontext()
        with self._open_pool(self._bookmark.workload) as pool, output:
            yield from self._file.saving(self._search(pool), self._synced_fields)

    def _search(self, pool: Pool) -> SearchEvents:
        written, checksum = self._written, self._checksum
        workload, todo = self._bookmark.workload, self._bookmark.remaining(self._shard)
        with closing(workload.run(pool, todo, listing=self._output is not None)) as events:
            for event in events:
                if isinstance(event, str):
                    assert self._output and self._format
                    header = self._format.header if written == 0 else ""
                    data = (header + self._format.render(event)).encode()
                    self._output.write(data)
                    written, checksum = written + len(data), zlib.crc32(data, checksum)
                    continue
                if event.batch:
                    bookmark, count = self._bookmark.after(event.batch), self.count + event.found
                    # No call comes between these, so that Ctrl-C cannot either.
                    self._bookmark, self.count = bookmark, count
                    self._written, self._checksum = written, checksum
                yield event
        if self._output and self._shard != WHOLE:
            self._output.write(b"")  # shards' files get joined, so an empty one is a result
        self.finished = True


@contextmanager
def open_checkpoint(
    request: Request,
    path: storage.StrPath,
    output: storage.StrPath | None = None,
    style: str | None = None,
) -> Iterator[Checkpoint]:
    """No other run may use the checkpoint, or its output, until the block ends."""
    request.refuse_unless_it_has_tasks("`checkpoint`")
    with storage.exclusive(path), storage.exclusive(output) if output else nullcontext():
        yield Checkpoint(request, path, output, style)


def _name_of(tasks: Tasks) -> Fields:
    """What tells a part from the others."""
    loose = [slot.entry.name for slot in tasks.part.loose]
    return {"placed": tasks.part.placed} | ({"loose": loose} if loose else {})


def _name_in(saved: Fields) -> Fields:
    return {key: saved[key] for key in ("placed", "loose") if key in saved}


def _split_of(part: Fields) -> Split:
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
        or (tasks.order.steps and not split.entries)
        or (split.mirror and split.mirror_rule == MIRROR_RULE and len(tasks.order.steps) < 4)
        or tasks.count > sys.maxsize
    ):
        raise ValueError("its split does not fit the query")
