"""`wordsworth serve` over HTTP: lobbies, rematches, and friends who come and go."""

import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import DATA, wait_until
from serving import Seat, Server, refusal, table_of

AWAY_SECONDS = 2


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    """A client of a server that soon counts a silent seat as away."""
    folder = tmp_path_factory.mktemp("served")
    with Server(folder, away_seconds=AWAY_SECONDS) as server, server.client() as opened:
        yield opened


def names(seat):
    return [player["name"] for player in seat.look()["players"]]


def play_out(*seats):
    with ThreadPoolExecutor(len(seats)) as pool:
        return list(pool.map(Seat.play_to_the_end, seats))


def rematch(seat, **level):
    return Seat(seat.client, seat.do("/rematch", **level)["room"], seat.token)


def test_a_seat_is_handed_over_only_while_its_player_is_away(client, impatient):
    ann, _ = table_of(client, "Ann", "Bo")
    assert refusal(ann.ask("/hand-over", seat=1)) == (409, "That player is here.")
    assert "only once somebody else has gone" in ann.ask("/end").text

    ann, bo = table_of(impatient, "Ann", "Bo")
    game = ann.move(ann.look(), "q").json()
    started = time.monotonic()
    while game["players"][1]["state"] != "away":  # a waiting page is told unasked
        game = ann.do(f"?after={game['revision']}")
    assert time.monotonic() - started < 15  # and not by its poll running out
    ann.do("/hand-over", seat=1)
    for _ in range(3):
        ann.move(ann.await_turn()).raise_for_status()
    assert ann.states() == ["here", "left"]
    move = {"revision": bo.look()["revision"], "letter": "e", "row": 2, "column": 2}
    assert bo.ask("/moves", **move).status_code == 409

    ann.await_turn()
    bo.do("/return")
    play_out(ann, bo)
    review = bo.do("/review")
    assert review["steps"] == 9 - 4 + 1
    assert all(move["turn"] >= 4 for move in review["moves"])


def test_a_game_that_is_ended_early_is_scored_as_it_stands(server, client, run):
    ann, bo = table_of(client, "Ann", "Bo")
    for letter, seats in zip("dogs", [(ann, bo), (bo, ann)] * 2, strict=True):
        for seat in seats:
            seat.move(seat.look(), letter, which=0 if seat is ann else 1).raise_for_status()
    bo.do("/leave")
    assert bo.ask("/end").status_code == 409
    result = ann.do("/end")["result"]
    assert (result["verdict"], result["grids"][0]["total"]) == ("You win!", 3)
    assert ann.ask("/moves", revision=ann.look()["revision"], letter="e", row=2, column=2).is_error
    assert ann.do("/review")["bestGrid"] is None

    shutil.copy(server.file_of(ann.room), "copy.jsonl")
    assert "ended early, and scored as it stood. Ann wins." in run("play --save copy.jsonl").out


def test_a_game_that_everyone_has_left_waits_for_them(server, client, run):
    ann, bo = table_of(client, "Ann", "Bo")
    bo.do("/leave")
    revision = ann.do("/leave")["revision"]
    time.sleep(0.5)
    assert (ann.look()["revision"], server.saved(ann.room).moves) == (revision, ())
    shutil.copy(server.file_of(ann.room), "copy.jsonl")
    assert "Bo: Where?" in run("play --save copy.jsonl", stdin=b"e a1\n").out
    bo.do("/return")
    assert bo.await_turn()["turn"]["pending"]


def test_whoever_resigns_cannot_win(client):
    ann, bo = table_of(client, "Ann", "Bo")
    result = ann.do("/resign")["result"]
    assert (result["ending"], result["verdict"], result["winners"]) == (
        "You resigned.",
        "Bo wins.",
        [1],
    )
    assert bo.ask("/resign").status_code == 409
    assert Seat.start(client).do("/resign")["result"]["verdict"] == "Computer (casual) wins."

    ann, bo, cy = table_of(client, "Ann", "Bo", "Cy")
    assert cy.do("/resign")["stage"] == "playing"
    assert ann.ask("/end").status_code == 409
    assert refusal(cy.ask("/return")) == (409, "You have resigned.")
    result = play_out(ann, bo)[0]["result"]
    assert (result["ending"], 2 in result["winners"]) == ("Cy resigned.", False)


def test_people_place_at_once_and_no_placing_is_lost(server, client):
    ann, bo, cy = table_of(client, "Ann", "Bo", "Cy")
    ann.move(ann.look(), "q").raise_for_status()
    seen_by_bo, seen_by_cy = bo.look(), cy.look()
    placed = cy.move(seen_by_cy, which=4).raise_for_status().json()["turn"]
    assert (placed["grid"]["cells"][1][1], placed["legalCells"], placed["movers"]) == ("q", [], [1])
    assert cy.move(seen_by_cy, which=5).status_code == 409
    assert bo.look()["turn"] == seen_by_bo["turn"] | {"movers": [1]}

    shutil.copy(server.file_of(ann.room), server.file_of("e" * 20))  # as after a restart
    for room in (ann.room, "e" * 20):
        Seat(client, room, bo.token).move(seen_by_bo, which=8).raise_for_status()
        assert [move.cell for move in server.saved(room).moves] == [(0, 0), (2, 2), (1, 1)]
    full = {"revision": bo.move(bo.look(), "z").json()["revision"], "row": 1, "column": 1}
    assert refusal(cy.ask("/moves", letter="z", **full)) == (409, "The letter cannot go in B2.")


def test_a_room_of_this_release_goes_on_in_a_browser_and_at_the_terminal(server, client, run):
    """Cy has placed Q ahead of Bo, and Di has resigned."""
    shutil.copy(DATA / "room-v3.jsonl", server.file_of("f" * 20))
    cy = Seat(client, "f" * 20, "the-token-of-cy-" * 2)
    assert cy.states() == ["here", "here", "here", "resigned"]
    assert cy.look()["turn"]["grid"]["cells"][1][1] == "q"
    shutil.copy(DATA / "room-v3.jsonl", "room.jsonl")
    out = run("play --save room.jsonl", stdin=b"a1\n").out
    assert ("Bo: Your call" in out, "Cy: Where" in out, "Di: Where" in out) == (True, False, False)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"early": {"1": [0, 0]}}, "no letter to place ahead"),
        ({"early": {"2": [3, 0]}}, "cannot go in A4"),
        ({"early": [1]}, "damaged"),
        ({"departures": {"absences": [[7, 0, None]], "resigned": [], "ended": False}}, "seat 7"),
        ({"departures": {"absences": [[1, 2, 1]], "resigned": [], "ended": False}}, "stop"),
        ({"departures": {"absences": [], "resigned": [0, 1, 2, 3], "ended": True}}, "everyone"),
    ],
)
def test_a_damaged_room_is_refused(run, tmp_path, damage, cause):
    header, game = (DATA / "room-v3.jsonl").read_text().splitlines()
    (tmp_path / "room.jsonl").write_text(f"{json.dumps(json.loads(header) | damage)}\n{game}\n")
    assert run("play --save room.jsonl").refused(cause)


def test_joining_is_safe_to_repeat(client):
    ann = Seat.start(client, people=3, name="Ann")
    bo = Seat(client, ann.room, "b" * 32)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: bo.do("/seats", name="Bo"), range(4)))
    assert (bo.look()["seat"], ann.states()) == (1, ["here", "here", "free"])
    assert "32 to 64" in Seat(client, ann.room, "guessable").ask("/seats").text


def test_only_a_seat_gets_its_own_link(client):
    ann, _ = table_of(client, "Ann", "Bo")
    assert ann.do("/own-link")["link"].endswith(f"#{ann.room}/{ann.token}")
    assert ann.do("/invitation")["link"].endswith(f"#{ann.room}")
    for path in ("/own-link", "/summary", "/leave", "/resign", "/end", "/return"):
        assert Seat(client, ann.room, "s" * 32).ask(path).status_code == 403


def test_the_host_arranges_the_seats(server, client):
    ann, bo = table_of(client, "Ann", "Bo", people=4)
    assert refusal(bo.arrange("cancel")) == (409, "Only the host can change the seats.")
    before = ann.look()["revision"]
    ann.arrange("free", seat=1).raise_for_status()
    assert (bo.look()["seat"], ann.states()) == (None, ["here", "free", "free", "free"])
    assert "just changed" in ann.ask("/lobby", revision=before, change="start").text
    assert "needs two players" in ann.arrange("start").text

    ann.arrange("computer", seat=1, level="easy").raise_for_status()
    cy = ann.invite("Cy")
    assert "not free" in ann.arrange("computer", seat=2).text
    assert "Level must be" in ann.arrange("computer", level="bot.py:Bot").text
    assert [ann.arrange("computer").status_code for _ in range(3)] == [200, 200, 409]
    for seat in (5, 1):
        ann.arrange("free", seat=seat).raise_for_status()
    assert ann.arrange("start").json()["stage"] == "playing"
    assert names(ann) == ["Ann", "Cy", "Computer (casual)"]
    assert "only before the game" in ann.arrange("cancel").text
    play_out(ann, cy)
    assert len(server.saved(ann.room).grids) == 3


def test_a_lobby_outlives_its_host_and_ends_with_its_last_guest(client, impatient):
    ann, bo = table_of(client, "Ann", "Bo", people=3)
    ann.do("/leave")
    assert bo.look()["lobby"]["mayArrange"]
    assert bo.do("/leave")["stage"] == "cancelled"
    assert refusal(ann.ask("/seats")) == (409, "This game was cancelled.")

    ann, bo = table_of(impatient, "Ann", "Bo", people=3)
    wait_until(lambda: bo.look()["lobby"]["mayArrange"])
    assert bo.arrange("cancel").json()["stage"] == "cancelled"


def test_a_rematch_waits_for_each_to_accept_it(client):
    seats = ann, bo, cy = table_of(client, "Ann", "Bo", "Cy")
    assert ann.ask("/rematch").status_code == 409
    play_out(*seats)
    bo_again = rematch(bo)
    assert (names(bo_again), bo_again.states()) == (
        ["Bo", "Cy", "Ann"],
        ["here", "invited", "invited"],
    )
    assert cy.look()["result"]["rematch"] == cy.do("/summary")["rematch"] == bo_again.room
    assert Seat(client, bo_again.room, cy.token).do("/summary")["needsUs"]
    assert "every seat" in Seat(client, bo_again.room).ask("/seats").text.lower()

    assert rematch(ann).room == bo_again.room
    game = bo_again.arrange("start").json()  # without Cy, who never answers
    assert (names(bo_again), game["turn"]["toMove"]) == (["Bo", "Ann"], 0)


def test_two_offers_make_one_rematch_and_a_cancelled_one_makes_way(client):
    seats = ann, bo = table_of(client, "Ann", "Bo")
    ann.do("/resign")
    first = rematch(ann)
    first.arrange("cancel").raise_for_status()
    with ThreadPoolExecutor(2) as pool:
        ann_again, bo_again = pool.map(rematch, seats)
    assert ann_again.room == bo_again.room != first.room
    assert (bo_again.look()["stage"], bo.look()["result"]["rematch"]) == ("playing", bo_again.room)


def test_a_rematch_against_the_computer_may_be_at_another_level(client):
    seat = Seat.start(client, size=3, scoring="all")
    seat.do("/resign")
    same = rematch(seat)
    assert rematch(seat, level="casual").room == same.room
    easier = rematch(seat, level="easy")
    assert names(easier) == ["Computer (easy)", "You"]
    assert easier.look()["variant"] == "3 × 3 · standard list · every word"
    assert seat.ask("/rematch", level="bot.py:Bot").status_code == 400
