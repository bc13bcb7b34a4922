"""What a browser is sent. static/types.js describes each shape.

Until the end, a seat is shown its own grid and what its `View` holds, which is no other grid.
"""

from typing import Any

import segno

from wordsworth.analysis.reviews import WORTH_A_MENTION
from wordsworth.game.rules import Rules
from wordsworth.game.scoring import LineScore, score
from wordsworth.grid import Grid
from wordsworth.kernels.engine import MAX_PLAYERS
from wordsworth.session import wording
from wordsworth.session.lobby import free_seats, host_of, seating_of
from wordsworth.session.menu import SIZES, Menu, Order
from wordsworth.session.reviewing import Reviewing
from wordsworth.session.room import Room, is_turn_of, stage_of
from wordsworth.session.state import LEVELS, Session
from wordsworth.text import capital

Json = dict[str, Any]
MOVES_REVIEWED = 5


def menu_view(menu: Menu, order: Order) -> Json:
    rules = menu.rules(order)
    return {
        "levels": [*LEVELS],
        "sizes": [*SIZES],
        "lists": {
            name: {"about": wording.LISTS[name], "sizes": menu.sizes_for(name)}
            for name in menu.lists
        },
        "scorings": wording.SCORING,
        "mostPlayers": MAX_PLAYERS,
        "usual": Order(words=menu.usual_list)._asdict(),
        "rules": wording.rules_in_brief(rules),
        "variant": wording.variant_of(rules),
    }


def link_view(link: str, *, reaches_others: bool) -> Json:
    rows = ["".join(map(str, row)) for row in segno.make_qr(link).matrix_iter()]
    return {"link": link, "qrCode": rows, "reachesOthers": reaches_others}


def summary_view(session: Session, seat: int, saved_at: float) -> Json:
    """An entry in a list of games."""
    stage, seating, names = stage_of(session), seating_of(session), _names(session, seat)
    others = [name for each, name in enumerate(names) if each not in [seat, *free_seats(session)]]
    needs_us = seating.is_invited(seat) if stage == "waiting" else is_turn_of(session, seat)
    if stage == "over":
        totals = _totals(session)
        verdict = wording.verdict(names, totals, session.departures.resigned)
        status = f"{verdict} You scored {totals[seat]}."
    elif stage == "playing":
        progress = f"{session.turn_of(seat)} of {session.rules.size**2} letters."
        status = f"Your turn. {progress}" if needs_us else progress
    elif stage == "waiting":
        status = "You are invited to a rematch." if needs_us else "Waiting for friends."
    else:
        status = "Cancelled."
    return {
        "stage": stage,
        "title": f"Against {wording.in_a_list(others)}" if others else "With friends",
        "status": status,
        "variant": wording.variant_of(session.rules),
        "needsUs": needs_us,
        "savedAt": saved_at,
        "rematch": seating.rematch,
    }


def room_view(room: Room, token: str) -> Json:
    """Someone with no seat is shown who is playing, and no more."""
    session, rules, seating = room.session, room.session.rules, seating_of(room.session)
    seat, stage = seating.seat_of(token), stage_of(session)
    shown: Json = {
        "revision": room.revision,
        "stage": stage,
        "rules": wording.rules_in_brief(rules),
        "variant": wording.variant_of(rules),
        "size": rules.size,
        "seat": seat,
        "players": _players(room),
        "follows": seating.follows,
    }
    if seat is None:
        return shown
    shown["capitals"] = [[letter, capital(letter)] for letter in rules.alphabet]
    shown |= {"levels": [*LEVELS], "level": session.substitute}
    if stage == "over":
        return shown | {"result": _result(session, seat)}
    if stage == "playing":
        return shown | {"turn": _turn(room, seat)}
    is_full = rules.players == MAX_PLAYERS
    lobby = {"host": host_of(session), "mayArrange": room.may_arrange(seat), "isFull": is_full}
    return shown | {"lobby": lobby}


def _names(session: Session, seat: int) -> list[str]:
    seats = range(session.rules.players)
    return [wording.YOU if each == seat else wording.name_of(session, each) for each in seats]


def _players(room: Room) -> list[Json]:
    session, seats = room.session, range(room.session.rules.players)
    states = (  # the later ones prevail
        {seat: "here" if seat in session.people else "computer" for seat in seats}
        | room.presence.missing()
        | dict.fromkeys(session.departures.absent, "left")
        | dict.fromkeys(session.departures.resigned, "resigned")
        | dict.fromkeys(filter(seating_of(session).is_invited, seats), "invited")
        | dict.fromkeys(free_seats(session), "free")
    )
    return [{"name": wording.name_of(session, seat), "state": states[seat]} for seat in seats]


def _turn(room: Room, seat: int) -> Json:
    session = room.session
    view = session.game.view(seat)
    return {
        "toMove": session.to_move,
        "movers": session.movers,
        "pending": session.game.pending_letter,
        "calls": [call._asdict() for call in view.calls],
        "grid": _grid(session.grids[seat], view.rules),
        "legalCells": view.legal_cells if is_turn_of(session, seat) else [],
        "allowsHelp": room.allows_help,
        "canUndo": room.allows_help and session.last_choice(seat) is not None,
        "mayEnd": room.may_end(seat),
        "trouble": room.trouble and wording.as_sentence(room.trouble),
    }


def _result(session: Session, seat: int) -> Json:
    names, totals, departures = _names(session, seat), _totals(session), session.departures
    return {
        "grids": [_grid(grid, session.rules) for grid in session.grids],
        "winners": wording.winners_of(totals, departures.resigned),
        "verdict": wording.verdict(names, totals, departures.resigned),
        "ending": wording.how_it_ended(names, departures),
        "rematch": seating_of(session).rematch,
    }


def _totals(session: Session) -> list[int]:
    return [score(grid, rules=session.rules).total for grid in session.grids]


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


def review_view(reviewing: Reviewing, rules: Rules) -> Json:
    def card(move: Json) -> Json:
        facts = {key: move[key] for key in ("turn", "called", "played", "best", "cost", "expected")}
        lines = [line._asdict() for line in wording.words_by_line(move)]
        return facts | {"grid": _grid(Grid.parse(move["grid"]), rules), "lines": lines}

    costly = [move for move in reviewing.moves if move["cost"] >= WORTH_A_MENTION]
    costly.sort(key=lambda move: -move["cost"])
    return {
        "steps": reviewing.steps,
        "stepsDone": reviewing.steps_done,
        "moves": [*map(card, costly[:MOVES_REVIEWED])],
        "bestGrid": reviewing.best_grid and _grid(Grid.parse(reviewing.best_grid), rules),
        "aboutCost": wording.COST,
        "relations": wording.RELATIONS,
    }
