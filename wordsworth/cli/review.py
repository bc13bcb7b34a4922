"""wordsworth review"""

import json
import os
from pathlib import Path
from typing import Any

import click
from rich.console import Group, RenderableType
from rich.text import Text

from wordsworth.analysis.reviews import (
    Review,
    ReviewedMove,
    costly_moves,
    move_as_json,
    review,
    review_grid,
)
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
from wordsworth.errors import InputError
from wordsworth.game import display
from wordsworth.game.records import GameRecord, read_games_file
from wordsworth.game.rules import Rules
from wordsworth.game.scoring import game_size, refuse_blocks
from wordsworth.game.view import Move
from wordsworth.grid import Grid, cell_name
from wordsworth.parallel.pool import worker_count
from wordsworth.session import wording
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
        if not session.is_over:
            raise InputError("a game on paper has no moves to go over: review it once it is over")
        grid = session.paper_grids.get(seat, session.game.grids[seat])
        _review_paper(grid, record.rules, seat, style, is_as_played=seat in session.paper_grids)
    else:
        threads = worker_count("threads", threads)
        model = shown_models(skip_training=skip_training).get(record.rules)
        with ProgressBar("Reviewing") as bar:
            result = review(record, seat=seat, threads=threads, model=model, progress=bar.count)
        if session:  # the computer's moves for somebody who was away are not theirs
            own = [m for m in result.moves if not session.departures.was_absent(seat, m.turn)]
            result = result._replace(moves=tuple(own))
        _show_moves(result, record, top, style)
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


def _show_moves(result: Review, record: GameRecord, top: int, style: str) -> None:
    if style == "json":
        print(json.dumps(_as_json(result), ensure_ascii=False))
        return
    moves = _costly_moves_view(result, printable(record.players[result.seat]), top)
    if result.grid.empty_cells:
        ending = grids_in_columns([(f"Unfinished, at {result.score}", result.grid)], record.rules)
    else:
        ending = _best_grid_view(result, record.rules, with_played=True)
    console().print(moves, "", ending)


def _as_json(result: Review) -> dict[str, Any]:
    grids = {"grid": str(result.grid), "best_grid": str(result.best_grid)}
    return result._asdict() | grids | {"moves": [*map(move_as_json, result.moves)]}


def _costly_moves_view(result: Review, name: str, top: int) -> RenderableType:
    if not (costly := costly_moves(result)):
        return Text(f"Moves by {name} were all as good as the best.", "bold")
    terms = [f"  {term:12}{meaning}" for term, meaning in wording.RELATIONS.items()]
    parts: list[RenderableType] = [
        Text(f"Moves by {name} that cost the most", "bold"),
        Text("\n".join([wording.COST, *terms]), "dim"),
    ]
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
        Text.assemble(f"{verb:12}", played, _outlook(move.played, move.expected - move.cost)),
        Text.assemble(f"{'better':12}", better, _outlook(move.best, move.expected)),
    ]
    for each in wording.words_by_line(move_as_json(move)):
        lines.append(Text(f"{each.relation:12}{each.name}: {' '.join(each.words)}"))
    # Where both have one cell, it shows the better.
    notes = {move.played.cell: played, move.best.cell: better}
    grid = display.as_text(move.grid, None, notes, width=3, centred=True)
    return side_by_side(grid, Text("\n").join(lines))


def _outlook(move: Move, expected: float) -> str:
    return f" in {cell_name(move.cell)}, expects {expected:.1f}"


def _best_grid_view(result: Review, rules: Rules, *, with_played: bool) -> RenderableType:
    played = f"As played: {result.score}", result.grid
    best = f"The best found from these letters: {result.best_score}", result.best_grid
    return grids_in_columns([played, best] if with_played else [best], rules)
