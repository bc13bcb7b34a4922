"""wordsworth census"""

import shlex
from contextlib import closing
from typing import NamedTuple, TypedDict

import click

from wordsworth import storage
from wordsworth.cli.options import (
    GRID_CONSTRAINTS,
    WORD_CONSTRAINTS,
    checkpoint_option,
    clean_as_given,
    option_group,
    output_option,
    scheduler_option,
    threads_option,
    word_options,
)
from wordsworth.cli.squares_output import text_writer
from wordsworth.cli.terminal import ProgressBar, note, warn
from wordsworth.errors import InputError, WorkerError
from wordsworth.lexicon import Lexicon
from wordsworth.squares.census import reports
from wordsworth.squares.census.running import CensusRun
from wordsworth.squares.census.shapes import DEFAULT_SIZES, shape_name
from wordsworth.squares.options import QueryOptions
from wordsworth.storage import figures
from wordsworth.storage.paths import data_folder, fresh_name
from wordsworth.text import counted


class Report(NamedTuple):
    style: str
    output: str | None
    heatmap: str | None

    @property
    def path(self) -> str | None:
        """None for standard output."""
        return None if self.output in ("-", "") else self.output

    def check_files(self) -> None:
        """Refuse now what could not be written after the search."""
        if self.heatmap:
            figures.check(self.heatmap)
        if self.path:
            storage.check_writable(self.path)

    def text_of(self, work: CensusRun) -> str:
        if self.style == "json":
            return reports.as_json(work.counted, work.unfinished)
        return (reports.as_csv if self.style == "csv" else reports.as_table)(work.counted)


report_options = option_group(
    "report",
    Report,
    click.option(
        "--format",
        "style",
        type=click.Choice(["table", "json", "csv"]),
        default="table",
        help="Default: table.",
    ),
    output_option,
    click.option("--heatmap", metavar="FILE", help="Draw the counts, as .png or .svg."),
)


class CensusOptions(TypedDict):
    """The QueryOptions that suit any shape."""

    symmetric: bool
    distinct: bool
    no_transposes: bool
    diagonals: bool
    reversible: bool
    include: tuple[str, ...]
    exclude: tuple[str, ...]
    exclude_file: tuple[str, ...]
    min_score: int | None


@click.command("census")
@click.option(
    "--sizes",
    multiple=True,
    default=[DEFAULT_SIZES],
    metavar="SIZES",
    help=f"A range of sides, or shapes such as 5,4x11,3x2-15. Default: {DEFAULT_SIZES}.",
)
@option_group("query", CensusOptions, *GRID_CONSTRAINTS, *WORD_CONSTRAINTS)
@word_options
@report_options
@threads_option
@checkpoint_option
@scheduler_option
def command(
    sizes: tuple[str, ...],
    query: QueryOptions,
    lexicon: Lexicon,
    report: Report,
    threads: int | None,
    checkpoint: str | None,
    executor: str | None,
) -> None:
    """Count the grids of every shape, and show each shape's most familiar one."""
    work = CensusRun(
        lexicon, sizes, query, threads=threads, executor=executor, clean=clean_as_given()
    )
    report.check_files()
    try:
        _search(work, checkpoint or None)
    except (KeyboardInterrupt, WorkerError):
        _stop_early(work, report, checkpoint)
        raise
    with text_writer(report.path) as write:
        write(report.text_of(work))
    if report.heatmap:
        reports.save_heatmap(work.counted, report.heatmap)


def _search(work: CensusRun, checkpoint: str | None) -> None:
    with ProgressBar("Census") as bar, closing(work.run(checkpoint)) as events:
        for fraction, shape, found in events:
            bar.update(fraction, f"{shape_name(shape)}: {counted(found, 'grid')}" if shape else "")


def _stop_early(work: CensusRun, report: Report, checkpoint: str | None) -> None:
    """Show what is known, and how to go on. Half a census replaces no file."""
    if not work.state.counts:
        return
    checkpoint = checkpoint or _spare_checkpoint(work)
    try:
        if work.counted:
            print(report.text_of(work), end="", flush=True)
    finally:  # Ctrl-C ends a pipe's reader too
        left = counted(len(work.unfinished), "shape")
        note(f"stopped with {left} of {len(work.shapes)} unfinished")
        if checkpoint:
            note(f"to go on, run it again with --checkpoint {shlex.quote(checkpoint)}")


def _spare_checkpoint(work: CensusRun) -> str | None:
    path = data_folder() / f"census-{fresh_name()}.json"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        work.state.envelope(path).save(work.state.fields())
    except (OSError, InputError) as error:
        warn(f"the work so far is not kept: {error}")
        return None
    return str(path)
