"""wordsworth review"""

import json
import os
from pathlib import Path
from typing import Any

import click
from rich.console import Group, RenderableType
from rich.text import Text

from wordsworth.analysis.reviews import Review, ReviewedMove, costly_moves, review, review_grid
from wordsworth.cli.models import shown_models, skip_training_option
from wordsworth.cli.options import (
    from_one,
    optional_from_one,
    text_or_json,
    threads_option,
    was_given,
)
from wordsworth.cli.rule_options import Variant, any_rule_was_given, rule_options
from wordsworth.cli.screens import grids_in_columns, side_by_side
from wordsworth.cli.terminal import ProgressBar, console, thinking
from wordsworth.engine.model import Model
from wordsworth.errors import InputError
from wordsworth.game import display
from wordsworth.game.records import GameRecord, read_games_file
from wordsworth.game.rules import Rules
from wordsworth.game.scoring import game_size, refuse_blocks
from wordsworth.game.view import Move
from wordsworth.grid import Grid, cell_name
from wordsworth.parallel.pool import worker_count
from wordsworth.session.saves import holds_session, latest_game, session_from
from wordsworth.session.state import PERSON
from wordsworth.text import capital, printable

PLAYED, BETTER = "bold red", "bold green"


@click.command("review")
@click.argument("file", metavar="[FILE|GRID]", required=False)
@click.option("--game", type=int, default=1, metavar="N", help="Which of the file's; default 1.")
@click.option("--seat", type=int, metavar="N", help="Whose moves, from 1; default yours, or 1.")
@click.option("--top", type=click.IntRange(min=1), default=5, metavar="N", help="Default: 5.")
@threads_option
@text_or_json
@rule_options
@skip_training_option
def command(
    file: str | None,
    game: int,
    seat: int | None,
    top: int,
    threads: int | None,
    style: str,
    variant: Variant,
    skip_training: bool,
) -> None:
    """Go over a saved game, by default your last: the costliest moves, and the best grid.

    Given a grid from a game on paper, it finds the best grid from the same letters. The options
    that choose rules go with a grid; a saved game has its own.
    """
    if file and not os.path.lexists(file):
        grid = _typed_grid(file, variant)
        if was_given("game", "seat"):
            raise InputError("`game` and `seat` go with a saved game, not with a grid")
        _review_paper(grid, variant.rules(size=game_size(grid)), 0, style, is_as_played=True)
        return
    if not (path := file or latest_game(in_rooms_too=True)):
        raise InputError("there is no saved game yet: play one, or name a file or a grid")
    if any_rule_was_given():
        raise InputError("a saved game is reviewed by its own rules: leave out those options")
    saved = read_games_file(path)
    if not saved.records:
        raise InputError(f"{path} holds no game")
    record = saved.records[from_one("--game", game, len(saved.records))]
    session = session_from(saved, Path(path)) if holds_session(saved) else None
    people = session.people if session else _named_as_people(record)
    seat = optional_from_one("--seat", seat, record.rules.players)
    seat = min(people, default=0) if seat is None else seat
    if session and session.paper and seat in people:
        grid = session.paper_grids.get(seat, session.game.grids[seat])
        _review_paper(grid, record.rules, seat, style, is_as_played=seat in session.paper_grids)
    else:
        threads = worker_count("threads", threads)
        model = shown_models(skip_training=skip_training).get(record.rules)
        _review_moves(record, model, seat, top, threads, style)
    if style == "text" and len(people) > 1:
        others = (f"--seat {n + 1} for {record.players[n]}" for n in people if n != seat)
        console().print(printable(f"Give {', or '.join(others)}."), style="dim")


def _named_as_people(record: GameRecord) -> tuple[int, ...]:
    return (record.players.index(PERSON),) if PERSON in record.players else ()


def _typed_grid(text: str, variant: Variant) -> Grid:
    try:
        grid = Grid.parse(variant.lexicon.spell(text))
        game_size(grid)
        refuse_blocks(grid)
    except InputError as error:
        raise InputError(
            f"cannot read {text}: there is no such file, and it is no grid, since {error}"
        ) from None
    return grid


def _review_paper(grid: Grid, rules: Rules, seat: int, style: str, *, is_as_played: bool) -> None:
    """A grid that is not as played has the right letters, in any order."""
    with thinking():
        result = review_grid(grid, rules)._replace(seat=seat)
    if style == "json":
        unknown = {} if is_as_played else {"grid": None, "score": None}
        print(json.dumps(_as_json(result) | unknown, ensure_ascii=False))
    else:
        console().print(_best_grid_view(result, rules, with_played=is_as_played))


def _review_moves(
    record: GameRecord, model: Model, seat: int, top: int, threads: int, style: str
) -> None:
    with ProgressBar("Reviewing") as bar:
        result = review(record, seat=seat, threads=threads, model=model, progress=bar.count)
    if style == "json":
        print(json.dumps(_as_json(result), ensure_ascii=False))
    else:
        moves = _costly_moves_view(result, printable(record.players[seat]), top)
        console().print(moves, "", _best_grid_view(result, record.rules, with_played=True))


def _as_json(result: Review) -> dict[str, Any]:
    def move(each: Move) -> dict[str, Any]:
        return {"letter": each.letter, "row": each.cell[0], "column": each.cell[1]}

    moves = [
        m._asdict()
        | {"played": move(m.played), "best": move(m.best), "cost": round(m.cost, 3)}
        | {"grid": str(m.grid), "kept_open": m.kept_open, "aims": m.aims}
        for m in result.moves
    ]
    grids = {"grid": str(result.grid), "best_grid": str(result.best_grid)}
    return result._asdict() | grids | {"moves": moves}


def _costly_moves_view(result: Review, name: str, top: int) -> RenderableType:
    total, costly = sum(move.cost for move in result.moves), costly_moves(result)
    heading = Text(f"Moves by {name} cost {total:.1f} expected points in all.", "bold")
    parts: list[RenderableType] = [heading]
    for move in costly[:top]:
        parts += ["", _costly_move(move)]
    if costly[top:]:
        parts += [
            "",
            Text(f"and {len(costly) - top} smaller: --top {len(costly)} shows them", "dim"),
        ]
    return Group(*parts)


def _costly_move(move: ReviewedMove) -> RenderableType:
    assert move.grid
    played = f"({capital(move.played.letter)})", PLAYED
    better = f"[{capital(move.best.letter)}]", BETTER
    verb = "called" if move.called else "placed"
    lines = [
        Text(f"Turn {move.turn + 1} cost {move.cost:.1f}", "bold"),
        Text.assemble(f"{verb:12}", played, f" in {cell_name(move.played.cell)}"),
        Text.assemble(f"{'better':12}", better, f" in {cell_name(move.best.cell)}"),
    ]
    for label, words in (("keeps open", move.kept_open), ("aims at", move.aims)):
        if words:
            lines.append(Text(f"{label:12}{' '.join(words)}"))
    # Where both have one cell, it shows the better.
    notes = {move.played.cell: played, move.best.cell: better}
    grid = display.as_text(move.grid, None, notes, width=3, centred=True)
    return side_by_side(grid, Text("\n").join(lines))


def _best_grid_view(result: Review, rules: Rules, *, with_played: bool) -> RenderableType:
    played = f"As played: {result.score}", result.grid
    best = f"The best found from these letters: {result.best_score}", result.best_grid
    return grids_in_columns([played, best] if with_played else [best], rules)
