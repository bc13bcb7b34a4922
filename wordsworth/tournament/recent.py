"""The games of commands that were not asked to save them, of which the latest are kept."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from wordsworth import storage
from wordsworth.errors import InputError
from wordsworth.storage.growing import GrowingFile
from wordsworth.storage.locks import clear_leftovers
from wordsworth.storage.paths import data_folder, fresh_name
from wordsworth.storage.reading import GB
from wordsworth.tournament.game_log import GameLog, header_of
from wordsworth.tournament.summary import Outcome

MOST_RUNS, MOST_BYTES = 100, GB  # the latest is kept whatever its size


class RecentLog(GameLog):
    """No failure to write stops the games. There is a `path` only if they are in it."""

    def _open(self) -> None:
        self._folder, self._writing = data_folder() / "runs", ExitStack()
        self._header = header_of(self._entrants, self._schedule.games)  # before any `prepare`
        self._closing.callback(self._finish)  # the games of an interrupted run are kept too

    def add(self, line: bytes, outcome: Outcome) -> None:
        with self._giving_up():
            if not self.outcomes:
                self._create()
            if self.path:
                self._file.write(self._with_new_models(line))
                self._file.flush()
        super().add(line, outcome)

    def _create(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        self.path = self._folder / f"{fresh_name()}.jsonl"
        self._file = GrowingFile(self.path)
        self._writing.enter_context(storage.exclusive(self.path))
        self._writing.enter_context(self._file.continuing(0))
        self._file.write(self._header)

    @contextmanager
    def _giving_up(self) -> Iterator[None]:
        try:
            yield
        except (OSError, InputError) as error:
            with suppress(OSError):  # closing flushes again
                self._writing.close()
            if self.path:
                with suppress(OSError):
                    self.path.unlink()
            self.path = None
            reason = error.strerror if isinstance(error, OSError) else error
            warnings.warn(
                f"the games are not kept in {self._folder} ({reason}): use `save` to keep them",
                stacklevel=1,
            )

    def _finish(self) -> None:
        with self._writing:
            if self.path:
                self._drop_oldest()

    def _drop_oldest(self) -> None:
        clear_leftovers(self._folder)
        size = 0
        with suppress(OSError):  # another run is doing the same
            runs = sorted(self._folder.glob("*.jsonl"), key=lambda run: -run.stat().st_mtime_ns)
            for count, run in enumerate(runs, 1):
                size += run.stat().st_size
                if count > MOST_RUNS or size > MOST_BYTES:
                    with suppress(InputError), storage.exclusive(run):  # as this run's is in use
                        run.unlink()
