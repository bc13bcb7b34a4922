"""wordsworth census"""

import shlex
from contextlib import closing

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
from wordsworth.squares.census.results import Census, as_json
from wordsworth.squares.census.running import CensusRun
from wordsworth.squares.census.shapes import DEFAULT_SIZES, shape_name
from wordsworth.squares.options import QueryOptions
from wordsworth.storage import figures
from wordsworth.storage.paths import data_folder, fresh_name
from wordsworth.text import counted


@click.command("census")
@click.option(
    "--sizes",
    multiple=True,
    default=[DEFAULT_SIZES],
    metavar="SIZES",
    help=f"A range of sides, or shapes such as 5,4x11,3x2-15. Default: {DEFAULT_SIZES}.",
)
@option_group("query", QueryOptions, *GRID_CONSTRAINTS, *WORD_CONSTRAINTS)
@word_options
@click.option(
    "--format",
    "style",
    type=click.Choice(["table", "json", "csv"]),
    default="table",
    help="Default: table.",
)
@output_option
@click.option("--heatmap", metavar="FILE", help="Draw the counts, as .png or .svg.")
@threads_option
@checkpoint_option
@scheduler_option
def command(
    sizes: tuple[str, ...],
    query: QueryOptions,
    lexicon: Lexicon,
    style: str,
    output: str | None,
    heatmap: str | None,
    threads: int | None,
    checkpoint: str | None,
    executor: str | None,
) -> None:
    """Count the grids of every shape, and show each shape's most familiar one."""
    work = CensusRun(
        lexicon, sizes, query, threads=threads, executor=executor, clean=clean_as_given()
    )
    # Refuse now what could not be written after the search.
    if heatmap:
        figures.check(heatmap)
    if output:
        storage.check_writable(output)
    try:
        _search(work, checkpoint or None)
    except (KeyboardInterrupt, WorkerError):
        _stop_early(work, style, checkpoint)
        raise
    with text_writer(output) as write:
        write(_report(work, style))
    if heatmap:
        Census(work.counted).save_heatmap(heatmap)


def _report(work: CensusRun, style: str) -> str:
    if style == "json":
        return as_json(work.counted, work.unfinished)
    census = Census(work.counted)
    return census.to_csv() if style == "csv" else f"{census}\n"


def _search(work: CensusRun, checkpoint: str | None) -> None:
    with ProgressBar("Census") as bar, closing(work.run(checkpoint)) as events:
        for fraction, shape, found in events:
            bar.update(fraction, f"{shape_name(shape)}: {counted(found, 'grid')}" if shape else "")


def _stop_early(work: CensusRun, style: str, checkpoint: str | None) -> None:
    """Show what is known, and how to go on. Half a census replaces no file."""
    if not work.state.counts:
        return
    checkpoint = checkpoint or _spare_checkpoint(work)
    try:
        if work.counted:
            print(_report(work, style), end="", flush=True)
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
