"""wordsworth strategies"""

import inspect

import click

from wordsworth.cli.terminal import note
from wordsworth.errors import InputError
from wordsworth.strategies.registry import BUILT_IN, find_class, options_of, registered
from wordsworth.text import printable


@click.command("strategies")
def command() -> None:
    """List the strategies, with their options."""
    for name in dict.fromkeys([*BUILT_IN, *registered()]):
        try:
            cls = find_class(name)
        except InputError as error:
            note(f"warning: {error}")
            continue
        print(printable(name))
        lines = [line for line in (inspect.getdoc(cls) or "").splitlines() if line]
        defaults = [f"{k}={str(v).lower()}" for k, v in options_of(cls).items() if v is not None]
        if defaults:
            lines.append(f"Defaults: {', '.join(defaults)}")
        for line in lines:
            print(f"    {printable(line)}")
    print("\nGive options as expert:seconds=0.1,threads=2. Your own strategy is my_bot.py:MyBot.")
