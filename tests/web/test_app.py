"""`wordsworth serve` over HTTP: secrets, seats, saves and refusals."""

import hashlib
import json
import random
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import DATA, wait_until
from serving import Seat, Server, refusal, table_of

from wordsworth.session.room import MOST_VISITORS
from wordsworth.session.rooms import MOST_ROOMS


def friends(client, **order):
    return table_of(client, "Ann", "Bo", **order)


@pytest.mark.parametrize("watcher", [0, 1])
def test_no_reply_depends_on_a_hidden_grid(client, watcher):
    """Two games differ only in where the other player writes. All replies must be the same."""

    def everything_seen(seed):
        seats, rng = friends(client, size=4), random.Random(seed)
        ours, stranger = seats[watcher], Seat(client, seats[0].room)
        ours.replies.clear()
        for number in range(31):  # all but the last move
            mover = seats[seats[0].look()["turn"]["toMove"]]
            game = mover.look()
            which = 0 if mover is ours else rng.randrange(len(game["turn"]["legalCells"]))
            mover.move(game, "staeropn"[number // 2 % 8], which).raise_for_status()
            if number % 5 == 0:
                for asker in (ours, stranger):
                    for path in ("", "?after=0", "/hints", "/review", "/rematch", "/seats"):
                        asker.ask(path)
                    asker.ask("/undo", revision=game["revision"] + 1)
                    asker.ask("/moves", revision=game["revision"] + 1, letter="7", row=0, column=0)
        replies = [
            (reply.status_code, reply.text.replace(ours.room, "").replace(ours.token, ""))
            for reply in ours.replies + stranger.replies
        ]
        return replies, seats[1 - watcher].look()["turn"]["grid"]

    (first, hidden), (second, other_hidden) = everything_seen(1), everything_seen(2)
    assert hidden != other_hidden
    assert first == second


def test_no_reply_depends_on_the_computers_grid(server, client):
    """Two saved games differ only in where the computer has written."""
    seat = Seat.start(client, size=3)
    seat.await_turn(seat.move(seat.look(), "e").json())
    header, game = server.file_of(seat.room).read_text().splitlines()

    def everything_seen(room, cells):
        moves = [[0, "e", 0, 0], [1, "e", *cells[0]], [1, "s", *cells[1]]]
        changed = json.dumps(json.loads(game) | {"moves": moves})
        server.file_of(room).write_text(f"{header}\n{changed}\n")
        ours = Seat(client, room, seat.token)
        assert ours.look()["turn"]["pending"] == "s"
        return [ours.ask(path).text for path in ("", "/hints", "/review")]

    in_a_row, apart = [(0, 0), (0, 1)], [(2, 2), (1, 0)]
    assert everything_seen("a" * 20, in_a_row) == everything_seen("b" * 20, apart)


def test_no_reply_holds_the_computers_grid_or_its_seed(server, client):
    seat = Seat.start(client, size=4)
    seat.ask("/hints").raise_for_status()
    end = seat.play_to_the_end()
    cells = end["result"]["grids"][1]["cells"]
    assert "/".join(map("".join, cells)) == str(server.saved(seat.room).grids[1])
    seed = json.loads(server.file_of(seat.room).read_text().splitlines()[1])["seed"]
    during = [reply.text for reply in seat.replies if '"stage":"over"' not in reply.text]
    assert len(during) > 15
    assert all(text.count('"cells"') <= 1 and str(seed) not in text for text in during)
    assert "cells" not in Seat(client, seat.room).ask("").text


def test_one_seat_cannot_move_for_another(server, client):
    (ann, bo), (elsewhere, _) = friends(client), friends(client)
    move = {"revision": ann.look()["revision"], "letter": "e", "row": 0, "column": 0}
    assert refusal(bo.ask("/moves", **move)) == (409, "It is not your turn.")
    assert refusal(bo.ask("/moves", **move, seat=0))[0] == 400
    digest = json.loads(server.file_of(ann.room).read_text().partition("\n")[0])["seating"][
        "digests"
    ][0]
    for token in (None, "x", ann.token[:-1], elsewhere.token, digest):
        assert refusal(Seat(client, ann.room, token).ask("/moves", **move))[0] == 403
    assert server.saved(ann.room).moves == ()
    revision = ann.ask("/moves", **move).json()["revision"]
    assert refusal(ann.ask("/moves", **move | {"revision": revision, "row": 1}))[0] == 409
    assert refusal(ann.ask("/undo", revision=revision))[0] == 409
    assert (
        "letter to write is E"
        in bo.ask("/moves", **move | {"revision": revision, "letter": "s"}).text
    )
    assert len(server.saved(ann.room).moves) == 1
    assert ann.token not in server.file_of(ann.room).read_text()


def test_a_game_waits_for_its_seats_and_takes_no_more(client):
    ann = Seat.start(client, people=3, computers=1, name="Ann")
    move = {"revision": ann.look()["revision"], "letter": "e", "row": 0, "column": 0}
    assert refusal(ann.ask("/moves", **move))[0] == 409
    with ThreadPoolExecutor(6) as pool:
        joins = list(pool.map(lambda n: Seat(client, ann.room).ask("/seats"), range(6)))
    assert sorted(reply.status_code for reply in joins) == [201, 201, 409, 409, 409, 409]
    names = [player["name"] for player in ann.look()["players"]]
    assert names == ["Ann", "Player 2", "Player 3", "Computer (casual)"]


def test_a_double_tap_or_a_stale_tab_moves_once(server, client):
    seat = Seat.start(client)
    game = seat.look()
    with ThreadPoolExecutor(8) as pool:
        taps = list(pool.map(lambda cell: seat.move(game, "e", cell).status_code, range(8)))
    assert sorted(taps) == [200] + [409] * 7
    undone = seat.ask("/undo", revision=seat.await_turn()["revision"]).json()
    assert undone["turn"] == game["turn"]
    assert refusal(seat.move(game)) == (409, "The game has moved on since then.")
    assert server.saved(seat.room).moves == ()


def test_a_strong_level_hints_and_a_review(server, client, run, monkeypatch):
    seat = Seat.start(client, level="expert", size=3)
    hints = seat.ask("/hints").json()["hints"]
    assert len({(hint["row"], hint["column"]) for hint in hints}) == 9
    end = seat.play_to_the_end()
    assert end["result"]["verdict"] == "Computer (expert) wins."
    assert seat.ask("/undo", revision=end["revision"]).status_code == 409
    worst = seat.ask("/review").json()["moves"][0]
    assert worst["played"] != worst["best"]
    assert worst["lines"]
    monkeypatch.setenv("WORDSWORTH_DATA", str(server.data))
    assert "Moves by you" in run("review --top 1").out
    assert run("play --save", server.file_of(seat.room)).refused("in use")


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"level": "bot.py:Bot"}, "Level must be one of beginner"),
        ({"level": "greedy:model=x"}, "Level must be"),
        ({"words": "words.txt"}, "Words must be one of standard"),
        ({"words": ["standard"]}, "Words must be"),
        ({"exclude_file": "words.txt"}, "unknown field"),
        ({"size": 7}, "from 3 to 6"),
        ({"size": True}, "from 3 to 6"),
        ({"size": 3, "words": "knuth"}, "no word of 3"),
        ({"people": 4, "computers": 3}, "2 to 6 players"),
        ({"computers": 0}, "2 to 6 players"),
        ({"scoring": {}}, "Scoring must be"),
        ({"people": 2, "name": "x" * 21}, "at most 20"),
        ({"people": 2, "name": "a\x1b[2J"}, "control characters"),
        ({"people": 2, "name": "\ud800"}, "control characters"),
        ({"people": 2, "name": "  "}, "blank"),
        ({"people": 2, "name": "\u3164\u2800"}, "blank"),
        ({"people": 2, "name": "\u200d\ufe0f\u202e"}, "blank"),
        ({"people": 2, "name": "you"}, "another name"),
        ({"people": 2, "name": 5}, "must be text"),
        ({"\ud800": 1}, "unknown field"),
        ([], "a JSON object"),
    ],
)
def test_bad_orders_are_refused(server, client, order, cause):
    before = set(server.data.rglob("*.jsonl"))
    headers = {"Content-Type": "application/json"}
    status, message = refusal(client.post("games", content=json.dumps(order), headers=headers))
    assert (status, cause in message) == (400, True), message
    assert set(server.data.rglob("*.jsonl")) == before


def test_bad_requests_are_refused(client):
    seat, as_json = Seat.start(client), {"Content-Type": "application/json"}
    move = {"revision": seat.look()["revision"], "letter": "e", "row": 0, "column": 0}
    for change in ({"row": 5}, {"row": -1}, {"letter": "ee"}, {"letter": None}, {"revision": None}):
        assert seat.ask("/moves", **move | change).status_code == 400
    assert seat.ask("/moves", **move | {"letter": "é"}).status_code == 409
    assert seat.ask("?after=x").status_code == 400
    assert client.post("games", content="{", headers=as_json).status_code == 400
    assert client.post("games", content=" " * 5000, headers=as_json).status_code == 413
    assert client.post("games", data={"size": 3}).status_code == 415
    for path in (
        "games/" + "0" * 20,
        "games/..%2Fgames",
        "games/%00",
        "../app.py",
        "../%2E%2E/app.py",
    ):
        assert client.get(path).status_code == 404


def test_a_name_is_never_taken_for_a_strategy(server, client):
    ann = Seat.start(client, people=2, name="casual")
    ann.invite(" bot.py:Bot ")
    game = ann.move(ann.look()).json()
    assert (game["players"][1]["name"], game["turn"]["toMove"]) == ("bot.py:Bot", 1)


def test_a_name_may_hold_any_emoji_but_no_hidden_mark(client):
    unassigned, wales = "\U0001faff", "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e007f"
    ann, _ = table_of(client, f"Ann {unassigned}", f"\u202eB\u200bo {wales}")
    names = [player["name"] for player in ann.look()["players"]]
    assert names == [f"Ann {unassigned}", f"Bo {wales}"]


def test_a_wrong_path_leads_to_its_game_or_to_a_page(server, client):
    room = Seat.start(client).room
    for path in (room, f"{room}/", f"{room}).", f"%23{room}/Token"):
        location = client.get(server.url + path).headers["location"]
        assert location == f"/#{path.removeprefix('%23')}"
    assert client.get(f"{server.url}).").headers["location"] == "/"
    missing = client.get(f"{server.url}some/where")
    assert (missing.status_code, "<h1>There is no such page" in missing.text) == (404, True)
    assert refusal(client.get("nothing")) == (404, "There is no such route.")


def test_a_closed_poll_is_no_visitor(server, client):
    seat = Seat.start(client)
    poll = f"GET /api/games/{seat.room}?after={seat.look()['revision']} HTTP/1.1"
    for _ in range(MOST_VISITORS + 5):
        with socket.create_connection(("127.0.0.1", server.port)) as browser:
            browser.sendall(f"{poll}\r\nHost: localhost\r\n\r\n".encode())
            seat.look()  # by now the poll is waiting
    assert seat.ask("?after=0").status_code == 200


def test_the_menu_promises_only_what_a_list_has(client):
    menu = client.get("menu", params={"words": "knuth"}).json()
    assert "its best word: 10 for 5 letters. " in menu["rules"]
    assert menu["lists"]["knuth"] == {"about": "five-letter words only", "sizes": [5, 6]}
    assert menu["lists"]["common"]["sizes"] == [3, 4, 5, 6]
    assert all(rule in menu["rules"] for rule in ("adjacent", "cannot be moved", "grids are full"))


def test_workers_import_nothing_from_the_current_folder(tmp_path):
    with Server(tmp_path) as server, server.client() as client:
        for module in ("select", "selectors", "random", "numpy"):
            (tmp_path / f"{module}.py").write_text("raise SystemExit('imported')")
        assert Seat.start(client, size=3).ask("/hints").status_code == 200


@pytest.mark.slow
def test_rules_with_no_model_are_trained_in_the_background(tmp_path, monkeypatch):
    monkeypatch.delenv("WORDSWORTH_SKIP_TRAINING")
    monkeypatch.setenv("WORDSWORTH_CACHE", str(cache := tmp_path / "cache"))
    (tmp_path / "words.txt").write_text(
        "ate\neat\ntea\ntat\ntee\neta\nsea\nset\nsat\nass\nsee\ntease"
    )

    def first_hints():
        return Seat.start(client, size=3, level="hard").do("/hints")

    with Server(tmp_path, "--words", "words.txt") as server, server.client() as client:
        untrained = first_hints()
        wait_until(lambda: any(cache.glob("quick*.tables")))
        assert first_hints() != untrained


@pytest.mark.slow
def test_a_review_comes_card_by_card_and_outlasts_a_restart(tmp_path):
    with Server(tmp_path) as server, server.client() as client:
        seat = Seat.start(client, size=4)
        seat.play_to_the_end()
        first = seat.do("/review?after=0")
        assert 0 < first["stepsDone"] < first["steps"] == 17
        whole = seat.do("/review")
        assert whole["stepsDone"] == 17
        assert first["moves"][0]["cost"] >= whole["moves"][0]["cost"] / 2
        server.kill()
        server.start()
        assert seat.do("/review?after=0") == whole


def test_host_and_origin_are_checked(server, client):
    def status(**headers):
        return client.post("games", json={}, headers=headers).status_code

    ours = f"localhost:{server.port}"
    assert status(host=ours, origin=f"http://{ours}") == 201
    for host in ("other.test", "localhost.other.test", f"other.test@{ours}", f"{ours}/x", "["):
        assert status(host=host, origin=f"http://{host}") == 403
    for origin in ("http://other.test", "null", f"http://localhost:{server.port + 1}"):
        assert status(host=ours, origin=origin) == 403
    page = client.get(server.url)
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert client.get(server.url, headers={"host": "other.test"}).status_code == 403


@pytest.mark.slow
def test_a_killed_server_loses_nothing(tmp_path):
    with Server(tmp_path) as server, server.client() as client:
        seat = Seat.start(client, size=3, level="hard")
        seat.move(seat.look(), "q").raise_for_status()
        server.kill()
        assert server.saved(seat.room).moves[0] == (0, "q", (0, 0))
        server.start()
        assert seat.play_to_the_end()["result"]["grids"][0]["cells"][0][0] == "q"


def test_files_that_cannot_be_used(server, client):
    text, ann = (DATA / "room-v2.jsonl").read_text(), "the-token-of-ann"
    for number, (changed, status) in enumerate(
        [(text, 200), (text[:99], 404), (text.replace('"people":[0,1]', '"people":[0]'), 404)]
    ):
        server.file_of(str(number) * 20).write_text(changed)
        reply = Seat(client, str(number) * 20, ann).ask("")
        assert (reply.status_code, str(server.data) in reply.text) == (status, False)
    assert Seat(client, "0" * 20, ann).look()["turn"]["grid"]["cells"][1][1] == "e"


def test_the_rooms_of_the_last_release_go_on(server, client):
    header, game = (DATA / "room-v2.jsonl").read_text().splitlines()
    second = json.loads(header)["seating"]["digests"][1]
    lobby = header.replace(f'"{second}"', "null"), game.replace('[[0,"e",1,1]]', "[]")
    server.file_of("c" * 20).write_text("\n".join(lobby) + "\n")
    ann = Seat(client, "c" * 20, "the-token-of-ann")
    assert ann.look()["lobby"] == {"host": 0, "mayArrange": True, "isFull": False}
    ann.arrange("computer", seat=1).raise_for_status()
    ann.play_to_the_end()
    assert server.saved(ann.room).is_over

    bo = hashlib.sha256(b"the-token-of-bo").hexdigest()
    server.file_of("d" * 20).write_text(f"{header.replace(second, bo)}\n{game}\n")
    seats = [Seat(client, "d" * 20, f"the-token-of-{name}") for name in ("ann", "bo")]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(Seat.play_to_the_end, seats))
    played = server.saved("d" * 20)
    assert (played.is_over, played.moves[0]) == (True, (0, "e", (1, 1)))


def test_a_move_that_cannot_be_saved_is_not_made(server, client):
    seat = Seat.start(client)
    game, file = seat.look(), server.file_of(seat.room)
    file.unlink()
    file.mkdir()
    status, message = refusal(seat.move(game))
    assert (status, "could not be saved" in message, str(file) in message) == (503, True, False)
    assert seat.look() == game
    shutil.rmtree(file)
    assert seat.move(game).status_code == 200


def test_the_limit_on_games_and_a_list_of_ones_own(tmp_path):
    (tmp_path / "words.txt").write_text("ñus\nsol\nese\n", encoding="utf-8")
    with (
        Server(tmp_path, "--words", "words.txt", "--allow", "eee") as server,
        server.client() as client,
    ):
        seats = [Seat.start(client, size=3) for _ in range(MOST_ROOMS)]
        assert ["ñ", "Ñ"] in seats[0].look()["capitals"]
        assert refusal(client.post("games", json={})) == (
            429,
            "100 games are going on, which is the limit: try later.",
        )
        seats[0].play_to_the_end()
        rules = server.saved(seats[0].room).rules
        assert (rules.allow, rules.clean, "ñus" in rules.lexicon) == (("eee",), True, True)
        wait_until(lambda: client.post("games", json={}).status_code == 201)
        with ThreadPoolExecutor(1) as pool:  # a browser that is waiting does not hold up a stop
            waiting = pool.submit(seats[1].ask, "?after=1")
            seats[2].look()
            assert server.stop() == ""
            assert waiting.exception() or waiting.result().status_code == 200


def test_serve_names_what_stops_it(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert run("serve --port", taken.getsockname()[1]).refused("try another --port")
    assert run("serve --port 70000").refused("--port")
    assert run("serve --host", "").refused("--host is empty")
