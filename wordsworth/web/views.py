"""What a browser is sent. static/types.js describes each shape.

Until the end, a game is shown from its seat's `View`, which has no other grid in it.
"""

from collections.abc import Sequence
from typing import Any

from wordsworth.analysis.reviews import Review, costly_moves
from wordsworth.game.rules import Rules
from wordsworth.game.scoring import LineScore, score
from wordsworth.game.view import Move
from wordsworth.grid import Grid
from wordsworth.kernels.engine import MAX_PLAYERS
from wordsworth.session import wording
from wordsworth.session.guests import SIZES, Menu, Order, free_seats, seating_of
from wordsworth.session.rooms import Room
from wordsworth.session.state import LEVELS, Session
from wordsworth.text import capital

Json = dict[str, Any]
MOVES_REVIEWED = 5


def menu_view(menu: Menu, order: Order) -> Json:
    return {
        "levels": [*LEVELS],
        "sizes": [*SIZES],
        "lists": [*menu.lists],
        "scorings": wording.SCORING,
        "mostPlayers": MAX_PLAYERS,
        "usual": Order(words=menu.usual_list)._asdict(),
        "rules": wording.rules_in_brief(menu.rules(order)),
    }


def room_view(room: Room, seat: int | None) -> Json:
    """Someone with no seat is shown who is playing, and no more."""
    session, rules = room.session, room.session.rules
    free = free_seats(session)
    names = [wording.name_of(session, each) for each in range(rules.players)]
    shown: Json = {
        "revision": room.revision,
        "stage": "waiting" if free else "over" if session.game.is_over else "playing",
        "rules": wording.rules_in_brief(rules),
        "size": rules.size,
        "seat": seat,
        "players": [
            {"name": name, "isComputer": each not in session.people, "isHere": each not in free}
            for each, name in enumerate(names)
        ],
    }
    if seat is None:
        return shown
    names[seat] = wording.YOU
    shown["capitals"] = [[letter, capital(letter)] for letter in rules.alphabet]
    if session.game.is_over:
        return shown | {"result": _result(session, names)}
    return shown | {"turn": _turn(room, seat)}


def _turn(room: Room, seat: int) -> Json:
    session = room.session
    view, pending = session.game.view(seat), session.game.pending_letter
    return {
        "toMove": session.game.to_move,
        "pending": pending,
        "calls": [call._asdict() for call in view.calls],
        "grid": _grid(view.grid, view.rules),
        "legalCells": view.legal_cells if room.is_turn_of(seat) else [],
        "allowsHelp": room.allows_help,
        "canUndo": room.allows_help and session.last_choice(seat) is not None,
        "trouble": room.trouble and wording.as_sentence(room.trouble),
    }


def _result(session: Session, names: Sequence[str]) -> Json:
    return {
        "grids": [_grid(grid, session.rules) for grid in session.game.grids],
        "winners": session.game.winners,
        "verdict": wording.verdict(names, session.game.scores),
        "rematch": seating_of(session).rematch,
    }


def _grid(grid: Grid, rules: Rules) -> Json:
    def line(each: LineScore) -> Json:
        return {"points": each.points, "words": [word._asdict() for word in each.words]}

    scored = score(grid, rules=rules)
    return {
        "cells": [[letter if letter.isalpha() else None for letter in row] for row in grid.rows],
        "rows": [*map(line, scored.rows)],
        "columns": [*map(line, scored.columns)],
        "total": scored.total,
    }


def review_view(review: Review, rules: Rules) -> Json:
    def move(each: Move) -> Json:
        return {"letter": each.letter, "row": each.cell[0], "column": each.cell[1]}

    return {
        "cost": sum(each.cost for each in review.moves),
        "moves": [
            {
                "turn": each.turn,
                "called": each.called,
                "cost": each.cost,
                "played": move(each.played),
                "best": move(each.best),
                "grid": each.grid and _grid(each.grid, rules),
                "keptOpen": each.kept_open,
                "aims": each.aims,
            }
            for each in costly_moves(review)[:MOVES_REVIEWED]
        ],
        "bestGrid": _grid(review.best_grid, rules),
    }
