"""What match and tournament share: their options, running under a progress bar, and reports."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from wordsworth import storage
from wordsworth.cli.rule_options import rule_options
from wordsworth.cli.terminal import ProgressBar, console, note
from wordsworth.cli.word_options import Command, with_options
from wordsworth.errors import InputError
from wordsworth.folders import data_folder
from wordsworth.game.records import GameRecord
from wordsworth.tournament import heatmaps
from wordsworth.tournament.results import Results


def contest_options(command: Command) -> Command:
    options = [
        click.option("--seed", type=int, default=0, metavar="N", help="Default: 0."),
        click.option("--workers", "--threads", type=int, metavar="N", help="Default: all cores."),
        click.option("--scheduler", metavar="ADDRESS", help="Run on a Dask cluster."),
        click.option(
            "--save",
            "--checkpoint",
            metavar="FILE",
            help="Keep the games here, and go on from them.",
        ),
        click.option(
            "--format", "style", type=click.Choice(["table", "json", "csv"]), default="table"
        ),
        click.option("--output", metavar="FILE", help="Write the report here."),
        click.option("--heatmap", metavar="FILE", help="Draw the results, as .png or .svg."),
        rule_options,
    ]
    return with_options(command, options)


def hold(
    run: Callable[..., Results],
    given: dict[str, Any],
    show: Callable[[GameRecord], None] | None = None,
) -> None:
    """Play, pass the first game to `show`, and report."""
    files = [Path(given[name]).resolve() for name in ("save", "output", "heatmap") if given[name]]
    if len(set(files)) < len(files):
        raise click.UsageError("--save, --output and --heatmap must be different files")
    if given["heatmap"]:
        heatmaps.check(given["heatmap"])
    if given["output"]:
        storage.check_writable(given["output"])
    sys.path.append("")  # as python -m does, so that package.module:MyBot is found here
    save = Path(given["save"]) if given["save"] else _scratch_file()
    try:
        with ProgressBar("Playing") as bar:
            results = run(
                seed=given["seed"],
                rules=given["rules"],
                workers=given["workers"],
                executor=given["scheduler"],
                save=save,
                progress=bar.count,
            )
    finally:
        if save and not given["save"] and save.exists():
            save = save.replace(save.with_name("last-tournament.jsonl"))
    if show:
        show(results.first_game)
    _report(results, given["style"], given["output"])
    if given["heatmap"]:
        results.save_heatmap(given["heatmap"])
    if save:
        note(f"The games are in {save}")


def _scratch_file() -> Path | None:
    """Without --save the games are still kept, until the next run, if there is room for them."""
    try:
        data_folder().mkdir(parents=True, exist_ok=True)
        path = data_folder() / f"tournament-{os.urandom(4).hex()}.jsonl"
        storage.check_writable(path)
    except (OSError, InputError):
        return None
    return path


def _report(results: Results, style: str, output: str | None) -> None:
    screen = console()
    if style == "table" and not output:
        screen.print(results)
        return
    if style == "table":
        text = "".join(segment.text for segment in screen.render(results))
    else:
        text = results.to_json() if style == "json" else results.to_csv()
    if output:
        storage.write_text(output, text)
    else:
        print(text, end="")
    for name, reason, games in results.forfeits[:10]:
        note(f"{name} forfeited {games} of its games: {reason}")
