"""What match and tournament share: their options, keeping the games, and reports."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import click

from wordsworth import storage
from wordsworth.cli.options import option_group, scheduler_option, seed_option
from wordsworth.cli.terminal import ProgressBar, console, note
from wordsworth.errors import InputError
from wordsworth.folders import data_folder
from wordsworth.game.records import GameRecord
from wordsworth.progress import OnProgress
from wordsworth.tournament import heatmaps
from wordsworth.tournament.results import Results
from wordsworth.tournament.tables import MOST_FORFEIT_REASONS

Play = Callable[[Path | None, OnProgress], Results]  # takes the file to save games in


@dataclass(frozen=True)
class Contest:
    seed: int
    workers: int | None
    executor: str | None
    save: str | None
    style: str
    output: str | None
    heatmap: str | None

    def hold(self, play: Play, show: Callable[[GameRecord], None] | None = None) -> None:
        """Play under a progress bar, pass the first game to `show`, and report."""
        self._check_files()
        sys.path.append("")  # as python -m does, so that package.module:MyBot is found here
        games_file = Path(self.save) if self.save else _scratch_file()
        try:
            with ProgressBar("Playing") as bar:
                results = play(games_file, bar.count)
        finally:
            if games_file and not self.save and games_file.exists():
                games_file = games_file.replace(games_file.with_name("last-tournament.jsonl"))
        if show:
            show(results.first_game)
        self._report(results)
        if self.heatmap:
            results.save_heatmap(self.heatmap)
        if games_file:
            note(f"The games are in {games_file}")

    def _check_files(self) -> None:
        """Refuse now what could not be written after the games."""
        if self.heatmap:
            heatmaps.check(self.heatmap)
        if self.output:
            storage.check_writable(self.output)

    def _report(self, results: Results) -> None:
        screen = console()
        if self.style == "table" and not self.output:
            screen.print(results)
            return
        if self.style == "table":
            text = "".join(segment.text for segment in screen.render(results))
        else:
            text = results.to_json() if self.style == "json" else results.to_csv()
        if self.output:
            storage.write_text(self.output, text)
        else:
            print(text, end="")
        for name, reason, games in results.forfeits[:MOST_FORFEIT_REASONS]:
            note(f"{name} forfeited {games} of its games: {reason}")


contest_options = option_group(
    "contest",
    Contest,
    seed_option,
    click.option("--workers", "--threads", type=int, metavar="N", help="Default: all cores."),
    scheduler_option,
    click.option(
        "--save", "--checkpoint", metavar="FILE", help="Keep the games here, and go on from them."
    ),
    click.option("--format", "style", type=click.Choice(["table", "json", "csv"]), default="table"),
    click.option("--output", metavar="FILE", help="Write the report here."),
    click.option("--heatmap", metavar="FILE", help="Draw the results, as .png or .svg."),
)


def _scratch_file() -> Path | None:
    """Without --save the games are still kept, until the next run, if there is room for them."""
    try:
        data_folder().mkdir(parents=True, exist_ok=True)
        path = data_folder() / f"tournament-{os.urandom(4).hex()}.jsonl"
        storage.check_writable(path)
    except (OSError, InputError):
        return None
    return path
