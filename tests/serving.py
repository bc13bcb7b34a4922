"""A real `wordsworth serve` in a process of its own, and players that speak to it over HTTP."""

import os
import re
import subprocess
import sys
from pathlib import Path

import httpx

from wordsworth import load_games

IMPATIENT = """
from wordsworth.__main__ import main
from wordsworth.session import presence
presence.AWAY_SECONDS = presence.GONE_SECONDS = {}
main()
"""
READ = ("", "/hints", "/review", "/summary", "/invitation", "/own-link")


class Server:
    def __init__(self, data, *flags, away_seconds=None):
        """`away_seconds` spares a test the wait for somebody to count as away."""
        self.data, self.flags, self.port = Path(data), flags, 0
        self.program = [sys.executable, "-m", "wordsworth"]
        if away_seconds:
            self.program[1:] = "-c", IMPATIENT.format(away_seconds)
        self.start()

    def start(self):
        """Again on the same port, if it has run before."""
        command = [*self.program, "serve", "--no-browser"]
        self.process = subprocess.Popen(
            [*command, "--port", str(self.port), *self.flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"WORDSWORTH_DATA": str(self.data)},
        )
        printed = re.search(r"http://[\d.]+:(\d+)/", self.process.stdout.readline())
        assert printed, self.process.communicate()[1]
        self.url, self.port = printed[0], int(printed[1])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stop(self):
        """Returns what it printed as errors."""
        self.process.terminate()
        return self.process.communicate(timeout=30)[1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            assert self.stop() == ""

    def client(self):
        return httpx.Client(base_url=f"{self.url}api/", timeout=90, trust_env=False, verify=False)

    def file_of(self, room):
        return self.data / "games" / f"room-{room}.jsonl"

    def saved(self, room):
        return load_games(self.file_of(room))[0].replay()


class Seat:
    """Someone with a token, or a stranger with none. It keeps every reply that it gets."""

    def __init__(self, client, room, token=None):
        self.client, self.room, self.token, self.replies = client, room, token, []

    @classmethod
    def start(cls, client, **order):
        return cls(client, **client.post("games", json=order).raise_for_status().json())

    def invite(self, name):
        joined = Seat(self.client, self.room).ask("/seats", name=name).raise_for_status()
        return Seat(self.client, **joined.json())

    def ask(self, path, **body):
        method = "GET" if path.partition("?")[0] in READ else "POST"
        reply = self.client.request(
            method,
            f"games/{self.room}{path}",
            json=body if method == "POST" else None,
            headers={"Authorization": f"Bearer {self.token}"} if self.token else {},
        )
        self.replies.append(reply)
        return reply

    def look(self):
        return self.ask("").raise_for_status().json()

    def do(self, path, **body):
        return self.ask(path, **body).raise_for_status().json()

    def arrange(self, change, **more):
        return self.ask("/lobby", revision=self.look()["revision"], change=change, **more)

    def states(self):
        return [player["state"] for player in self.look()["players"]]

    def await_turn(self, game=None):
        """The game, once it is this seat's turn or the end."""
        game = game or self.look()
        while game["stage"] != "over" and not game.get("turn", {}).get("legalCells"):
            game = self.ask(f"?after={game['revision']}").raise_for_status().json()
        return game

    def move(self, game, letter="e", which=0):
        """Into one of the legal cells, by default the first."""
        row, column = game["turn"]["legalCells"][which]
        letter = game["turn"]["pending"] or letter
        return self.ask("/moves", revision=game["revision"], letter=letter, row=row, column=column)

    def play_to_the_end(self):
        game = self.await_turn()
        while game["stage"] != "over":
            game = self.await_turn(self.move(game).raise_for_status().json())
        return game


def table_of(client, *names, **order):
    """The seats of a game of 3x3 between people, which the first has opened."""
    host = Seat.start(client, **{"people": len(names), "name": names[0], "size": 3} | order)
    return [host, *map(host.invite, names[1:])]


def refusal(reply):
    return reply.status_code, reply.json()["error"]
