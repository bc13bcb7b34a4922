"""wordsworth match"""

import dataclasses

import click
from rich.columns import Columns
from rich.text import Text

from wordsworth.cli.contest import Contest, contest_options, heatmap_option
from wordsworth.cli.rule_options import Variant, rule_options
from wordsworth.cli.terminal import console
from wordsworth.game import display
from wordsworth.game.records import GameRecord, make_move
from wordsworth.game.scoring import score
from wordsworth.grid import cell_name
from wordsworth.text import capital, printable
from wordsworth.tournament.running import MATCH_GAMES
from wordsworth.tournament.schedule import match_schedule


@click.command("match")
@click.argument("strategies", nargs=-1, required=True, metavar="STRATEGY...")
@click.option("--games", type=int, help=f"Default: {MATCH_GAMES}, or 1 with --show.")
@click.option("--show", is_flag=True, help="Show the first game, move by move.")
@contest_options
@heatmap_option
@rule_options
def command(
    strategies: tuple[str, ...],
    games: int | None,
    show: bool,
    heatmap: str | None,
    contest: Contest,
    variant: Variant,
) -> None:
    """Play games between strategies, such as: wordsworth match expert sleepy"""
    if show and contest.style != "table" and not contest.output:
        raise click.UsageError(f"--show with --format {contest.style} needs --output")
    usual_games, rules = 1 if show else MATCH_GAMES, variant.rules()
    if len(strategies) > 2 and rules.players == 2:
        rules = dataclasses.replace(rules, players=len(strategies))
    schedule = match_schedule(
        strategies, usual_games if games is None else games, contest.seed, rules
    )
    contest.hold(schedule, heatmap, _show if show else None)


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
            + display.as_text(grid, score(grid, rules=rules))
            for seat, grid in enumerate(game.grids)
        ]
        screen.print(Columns(panels, padding=(1, 3)), "")
