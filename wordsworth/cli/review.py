"""wordsworth review"""

import json
from typing import Any

import click
from rich.columns import Columns

from wordsworth.analysis.reviews import Review, review
from wordsworth.cli.first_use import first_use_option
from wordsworth.cli.options import from_one, optional_from_one, text_or_json, threads_option
from wordsworth.cli.screens import titled_grid
from wordsworth.cli.terminal import ProgressBar, console
from wordsworth.errors import InputError
from wordsworth.game.records import GameRecord, read_games_file
from wordsworth.game.state import Move
from wordsworth.grid import cell_name
from wordsworth.parallel.pool import worker_count
from wordsworth.session.saves import latest_game
from wordsworth.session.state import PERSON
from wordsworth.text import capital, printable

WORTH_A_MENTION = 0.05


@click.command("review")
@click.argument("file", required=False)
@click.option("--game", type=int, default=1, metavar="N", help="Which of the file's; default 1.")
@click.option("--seat", type=int, metavar="N", help="Whose moves, from 1; default yours, or 1.")
@click.option("--top", type=click.IntRange(min=1), default=5, metavar="N", help="Default: 5.")
@threads_option
@text_or_json
@first_use_option
def command(
    file: str | None, game: int, seat: int | None, top: int, threads: int | None, style: str
) -> None:
    """Go over a saved game, by default your last: the costliest moves, and the best grid.

    The rules are those stored with the game.
    """
    if not (path := file or latest_game()):
        raise InputError("there is no saved game yet: play one, or name a file")
    saved = read_games_file(path)
    if not saved.records:
        raise InputError(f"{path} holds no game")
    record = saved.records[from_one("--game", game, len(saved.records))]
    seat = optional_from_one("--seat", seat, record.rules.players)
    if seat is None:
        seat = record.players.index(PERSON) if PERSON in record.players else 0
    if saved.header.get("paper") and record.players[seat] == PERSON:
        raise InputError("your grid in that game was on paper, so its moves are not known")
    with ProgressBar("Reviewing") as bar:
        result = review(
            record, seat=seat, threads=worker_count("threads", threads), progress=bar.count
        )
    if style == "json":
        print(json.dumps(_as_json(result), ensure_ascii=False))
    else:
        _show(result, record, top)


def _as_json(result: Review) -> dict[str, Any]:
    def move(each: Move) -> dict[str, Any]:
        return {"letter": each.letter, "row": each.cell[0], "column": each.cell[1]}

    moves = [
        m._asdict() | {"played": move(m.played), "best": move(m.best), "cost": round(m.cost, 3)}
        for m in result.moves
    ]
    grids = {"grid": str(result.grid), "best_grid": str(result.best_grid)}
    return result._asdict() | grids | {"moves": moves}


def _show(result: Review, record: GameRecord, top: int) -> None:
    screen, name = console(), printable(record.players[result.seat])
    total = sum(move.cost for move in result.moves)
    screen.print(f"Moves by {name} cost {total:.1f} expected points in all.\n", style="bold")
    costly = [move for move in result.moves if move.cost >= WORTH_A_MENTION]
    if costly:
        screen.print("turn  played         better    cost", style="dim")
    for move in costly[:top]:
        played, best = (
            f"{capital(m.letter)} in {cell_name(m.cell)}" for m in (move.played, move.best)
        )
        verb = "called" if move.called else "placed"
        screen.print(f"{move.turn + 1:4}  {verb} {played} {best} {move.cost:6.1f}")
    if costly[top:]:
        screen.print(
            f"and {len(costly) - top} smaller: --top {len(costly)} shows them", style="dim"
        )
    grids = (("As played", result.grid), ("The best found from these letters", result.best_grid))
    panels = [titled_grid(title, grid, record.rules) for title, grid in grids]
    screen.print("", Columns(panels, padding=(1, 3)))
