"""wordsworth match"""

import dataclasses
from functools import partial
from typing import Any

import click
from rich.columns import Columns
from rich.text import Text

from wordsworth.cli.contest import contest_options, hold
from wordsworth.cli.terminal import console
from wordsworth.game import drawing
from wordsworth.game.records import GameRecord, make_move
from wordsworth.game.scoring import score
from wordsworth.grid import cell_name
from wordsworth.lexicon.alphabet import capital
from wordsworth.text import printable
from wordsworth.tournament.running import MATCH_GAMES, run_match


@click.command("match")
@click.argument("strategies", nargs=-1, required=True, metavar="STRATEGY...")
@click.option("--games", type=int, help=f"Default: {MATCH_GAMES}, or 1 with --show.")
@click.option("--show", is_flag=True, help="Show the first game, move by move.")
@contest_options
def command(strategies: tuple[str, ...], games: int | None, show: bool, **given: Any) -> None:
    """Play games between strategies, such as: wordsworth match expert sleepy"""
    if show and given["style"] != "table" and not given["output"]:
        raise click.UsageError(f"--show with --format {given['style']} needs --output")
    if games is None:
        games = 1 if show else MATCH_GAMES
    if len(strategies) > 2 and given["rules"].players == 2:
        given["rules"] = dataclasses.replace(given["rules"], players=len(strategies))
    hold(partial(run_match, *strategies, games=games), given, _show if show else None)


def _show(record: GameRecord) -> None:
    screen, rules = console(), record.rules
    names = [printable(name) for name in record.players]
    for number, (game, move) in enumerate(record.positions(), 1):
        make_move(game, move)
        if number % rules.players and number < len(record.moves):
            continue
        caller, letter = game.calls[-1]
        who = "the die" if caller is None else names[caller]
        screen.print(f"{len(game.calls)}. {who} calls {capital(letter)}", style="bold")
        turn = {
            move.seat: move.cell for move in game.moves[(len(game.calls) - 1) * rules.players :]
        }
        panels = [
            Text(f"{names[seat]}: {cell_name(turn[seat]) if seat in turn else '-'}\n")
            + drawing.for_terminal(grid, score(grid, rules=rules))
            for seat, grid in enumerate(game.grids)
        ]
        screen.print(Columns(panels, padding=(1, 3)), "")
