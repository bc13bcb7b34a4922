"""The games of a run that was not asked to save them, kept until the next if there is room."""

import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import BinaryIO

from wordsworth import storage
from wordsworth.errors import InputError
from wordsworth.storage.paths import data_folder
from wordsworth.tournament.game_log import GameLog, header_of, sources_of
from wordsworth.tournament.schedule import Schedule


class SpareCopy:
    """No failure to write it stops the games. Afterwards, `kept` says whether they are there."""

    def __init__(self) -> None:
        self.path, self.kept = data_folder() / "last-tournament.jsonl", False
        self._file: BinaryIO | None = None
        self._writing = ExitStack()

    def open_log(self, schedule: Schedule) -> AbstractContextManager[GameLog]:
        return self._opened(schedule, header_of(schedule, sources_of(schedule)))

    @contextmanager
    def _opened(self, schedule: Schedule, header: bytes) -> Iterator[GameLog]:
        with self._giving_up():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._file = self._writing.enter_context(storage.atomic_write(self.path))
            self._file.write(header)
        try:
            yield GameLog(schedule.rules, keep=self._keep)
        finally:  # the games of an interrupted run are worth keeping too
            with self._giving_up():
                self._writing.close()
                self.kept = self._file is not None

    def _keep(self, lines: bytes) -> None:
        if self._file:
            with self._giving_up():
                self._file.write(lines)
                self._file.flush()

    @contextmanager
    def _giving_up(self) -> Iterator[None]:
        try:
            yield
        except (OSError, InputError) as error:
            with suppress(OSError):  # passing the error on removes what was written
                self._writing.__exit__(type(error), error, error.__traceback__)
            self._file = None
            reason = error.strerror if isinstance(error, OSError) else error
            warnings.warn(
                f"the games are not kept in {self.path.parent} ({reason}): use `save` to keep them",
                stacklevel=1,
            )
