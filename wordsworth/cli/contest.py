"""What match, tournament and compare share: their options, keeping the games, and reports."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TypeVar

import click

from wordsworth import storage
from wordsworth.cli.models import show_notices, skip_training_option
from wordsworth.cli.options import option_group, scheduler_option, seed_option
from wordsworth.cli.terminal import ProgressBar, console, note
from wordsworth.errors import WorkerError
from wordsworth.game.records import GameRecord
from wordsworth.parallel.output import printing_to_stderr
from wordsworth.storage import figures
from wordsworth.tournament.comparison import Comparison
from wordsworth.tournament.game_log import GameLog, game_log
from wordsworth.tournament.hosting import Conditions
from wordsworth.tournament.recent import RecentLog
from wordsworth.tournament.referee import ForfeitError
from wordsworth.tournament.results import MOST_FORFEIT_REASONS, Results
from wordsworth.tournament.running import results_of
from wordsworth.tournament.schedule import Schedule

T = TypeVar("T")


@dataclass(frozen=True)
class Contest:
    seed: int
    workers: int | None
    executor: str | None
    move_seconds: float | None
    raise_errors: bool
    skip_training: bool
    save: str | None
    style: str
    output: str | None

    @cached_property
    def _log(self) -> GameLog:
        return game_log(self.save) if self.save else RecentLog()

    def hold(
        self,
        schedule: Schedule,
        heatmap: str | None,
        show: Callable[[GameRecord], None] | None = None,
    ) -> None:
        """Play a match or a tournament, pass the first game to `show`, and report."""
        if heatmap:
            figures.check(heatmap)
        results = self.play(partial(results_of, schedule))
        if show:
            show(results.first_game)
        self.report(results)
        if heatmap:
            results.save_heatmap(heatmap)

    def play(self, run: Callable[[GameLog, Conditions], T]) -> T:
        """Under a progress bar, and with standard output kept for the report."""
        if self.output:
            storage.check_writable(self.output)
        bar = ProgressBar("Playing")
        conditions = Conditions(
            progress=bar.count,
            workers=self.workers,
            executor=self.executor,
            move_seconds=self.move_seconds,
            raise_errors=self.raise_errors,
            skip_training=self.skip_training,
            training_progress=show_notices(),
            for_command=True,
        )
        sys.path.append("")  # as python -m does, so that package.module:MyBot is found here
        try:
            with printing_to_stderr(), bar:
                return run(self._log, conditions)
        except BrokenPipeError:  # no report is being written, so no reader of one has left
            raise WorkerError("a pipe broke while the games were played") from None
        except KeyboardInterrupt:
            if self._log.outcomes:
                self._say_where()
            raise
        except ForfeitError as error:
            for line in error.traceback.splitlines():
                note(line)
            raise WorkerError(error.summary) from None

    def report(self, results: Results | Comparison) -> None:
        if self.style == "table" and not self.output:
            console().print(str(results) if isinstance(results, Comparison) else results)
        else:
            if self.output:
                storage.write_text(self.output, self._text_of(results))
            else:
                print(self._text_of(results), end="")
            for name, reason, games in results.forfeits[:MOST_FORFEIT_REASONS]:
                note(f"{name} forfeited {games} of its games: {reason}")
        if any(forfeit.traceback for forfeit in results.forfeits):
            note("--raise-errors stops at the first forfeit, and shows its traceback.")
        self._say_where()

    def _say_where(self) -> None:
        if self._log.path:
            note(f"The games are in {self.save or self._log.path}")

    def _text_of(self, results: Results | Comparison) -> str:
        if self.style != "table":
            return results.to_json() if self.style == "json" else results.to_csv()
        if isinstance(results, Comparison):
            return f"{results}\n"
        return "".join(segment.text for segment in console().render(results))


def _file_or_none(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    return None if name == "-" else name


contest_options = option_group(
    "contest",
    Contest,
    seed_option,
    click.option("--workers", "--threads", type=int, metavar="N", help="Default: all cores."),
    scheduler_option,
    click.option(
        "--move-seconds", type=float, metavar="S", help="A longer move forfeits the game."
    ),
    click.option(
        "--raise-errors", is_flag=True, help="Stop at the first forfeit, with its traceback."
    ),
    click.option(
        "--save", "--checkpoint", metavar="FILE", help="Keep the games here, and go on from them."
    ),
    click.option("--format", "style", type=click.Choice(["table", "json", "csv"]), default="table"),
    click.option("--output", metavar="FILE", callback=_file_or_none, help="Write the report here."),
    skip_training_option,
)
heatmap_option = click.option(
    "--heatmap", metavar="FILE", help="Draw the results, as .png or .svg."
)
