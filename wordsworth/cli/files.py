"""Checking, before any command runs, that it will not write over a file that it needs.

Parameters are known by name, so a new command that uses the same names is covered too.
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from wordsworth import storage
from wordsworth.errors import InputError
from wordsworth.lexicon.lexicon import files_of_list
from wordsworth.storage.paths import identity

WORD_LISTS = ("words", "across", "down", "exclude_file", "prefer", "rescore", "sources")
STRATEGIES = ("strategies", "against", "level")
OTHER_INPUTS = ("pattern", "puzzle", "file")
OUTPUTS = ("checkpoint", "save", "output", "key", "heatmap")
STDIN, STDOUT = 0, 1


def check_files(*more_outputs: storage.StrPath, role: str = "--output") -> None:
    """Check the current command's files, with any others that it is about to write."""
    context = click.get_current_context()
    outputs: dict[str, list[storage.StrPath | int]] = {
        role: [*paths] for role, paths in _given(context, OUTPUTS)
    }
    output = context.params.get("output")
    if output in (None, "-"):
        outputs.pop("--output", None)
        if sys.stdout is None:
            raise InputError("standard output is closed")
    elif sys.stdout is None:
        storage.check_writable(output)
        sys.stdout = Path(os.devnull).open("w")  # noqa: SIM115 (it lasts as long as the process)
    if more_outputs:
        outputs[role] = [*more_outputs]
    if output in (None, "-") or identity(output) != identity(STDOUT):
        outputs["standard output"] = [STDOUT]
    storage.refuse_overlap(outputs=outputs, inputs=dict(_inputs(context)))


def _given(context: click.Context, names: tuple[str, ...]) -> Iterator[tuple[str, list[Any]]]:
    """What people call each of these parameters, and its values."""
    for parameter in context.command.params:
        if parameter.name in names and (value := context.params.get(parameter.name)):
            is_flag = isinstance(parameter, click.Option)
            role = parameter.opts[0] if is_flag else f"the {parameter.name} given"
            yield role, [*value] if isinstance(value, tuple) else [value]


def _inputs(context: click.Context) -> Iterator[tuple[str, list[storage.StrPath | int]]]:
    yield from _given(context, OTHER_INPUTS)
    for role, sources in _given(context, WORD_LISTS):
        if "-" in sources:
            if sys.stdin is None:
                raise InputError(f"standard input is closed, so {role} cannot be -")
            yield "standard input", [STDIN]
        yield role, [file for source in sources for file in files_of_list(source)]
    for _, specs in _given(context, STRATEGIES):
        from wordsworth.strategies.registry import files_of_strategy  # squares starts without

        for spec in specs:
            yield f"the strategy {spec}", [*files_of_strategy(spec)]
