"""A whole game between two people in Firefox, and in WebKit, each through its own driver."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import httpx
import pytest
from browsing import CELLS
from helpers import wait_until

pytestmark = pytest.mark.slow
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's key for one
FIND = """
const [selector, text] = arguments;
const isIt = (each) => each.textContent.includes(text) && !each.closest("[hidden], [inert]");
return [...document.querySelectorAll(selector)].find(isIt) ?? null;
"""


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if not found and not os.environ.get("CI"):
        pytest.skip(f"install {names[0]}")
    assert found, f"there is no {names[0]}"
    return found


@contextmanager
def running(*command, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **quiet, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, 9)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def connect(port):
    with suppress(OSError):
        return socket.create_connection(("127.0.0.1", port))
    return None


class Driver:
    """Its kinds have `goto`, `run`, `click_on` and `type_in`."""

    def find(self, selector, text=""):
        found = []
        wait_until(lambda: found.append(self.run(FIND, selector, text)) or found[-1])
        return found[-1][ELEMENT]

    def click(self, selector, text=""):
        self.click_on(self.find(selector, text))


class Firefox(Driver):
    """By its own protocol, Marionette: JSON, after its length and a colon."""

    def __init__(self, stack, folder):
        port = free_port()
        (folder / "user.js").write_text(f'user_pref("marionette.port", {port});')
        flags = "--headless", "--marionette", "--no-remote", "--profile", folder
        environment = os.environ | {"HOME": str(folder)}
        stack.enter_context(running(program("firefox-esr", "firefox"), *flags, env=environment))
        while not (connection := connect(port)):
            time.sleep(0.1)
        self.stream = stack.enter_context(stack.enter_context(connection).makefile("rwb"))
        self.read()
        self.command("NewSession")

    def read(self):
        length = int(b"".join(iter(lambda: self.stream.read(1) or b":", b":")))
        return json.loads(self.stream.read(length))

    def command(self, name, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
        self.stream.write(b"%d:%b" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.read()
        assert not error, error
        return result.get("value")

    def goto(self, url):
        self.command("Navigate", url=url)

    def run(self, script, *arguments):
        return self.command("ExecuteScript", script=script, args=arguments)

    def click_on(self, element):
        self.command("ElementClick", id=element)

    def type_in(self, element, text):
        self.command("ElementSendKeys", id=element, text=text)


class WebKit(Driver):
    def __init__(self, stack, folder):
        port = free_port()
        command = program("xvfb-run"), "-a", program("WebKitWebDriver"), f"--port={port}"
        settings = {"HOME": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        stack.enter_context(running(*command, env=os.environ | settings))
        while not (connection := connect(port)):
            time.sleep(0.1)
        connection.close()
        self.client = stack.enter_context(httpx.Client(timeout=90, trust_env=False))
        self.url = f"http://127.0.0.1:{port}/session"
        self.url += "/" + self.command("", capabilities={})["sessionId"]

    def command(self, path, **parameters):
        reply = self.client.post(self.url + path, json=parameters)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def goto(self, url):
        self.command("/url", url=url)

    def run(self, script, *arguments):
        return self.command("/execute/sync", script=script, args=arguments)

    def click_on(self, element):
        self.command(f"/element/{element}/click")

    def type_in(self, element, text):
        self.command(f"/element/{element}/value", text=text)


@pytest.fixture
def players(tmp_path):
    with ExitStack() as stack:
        yield [kind(stack, tmp_path) for kind in (Firefox, WebKit)]


def test_a_whole_game_between_firefox_and_webkit(server, players):
    """Firefox opens the game, and WebKit opens the rematch."""
    ann, bo = players
    ann.goto(server.url)
    ann.click(".options summary")
    ann.click("[name=size] option", "3")
    ann.type_in(ann.find(".friends [name=name]"), "Ann")
    ann.click("button", "Invite friends")
    ann.find(".link .loaded .qr-code")
    link = ann.run("return document.querySelector('.link input').value")
    bo.goto(link)
    bo.type_in(bo.find("[name=name]"), "Bo")
    bo.click("button", "Join the game")

    for turn, letter in enumerate("CATOREWED"):
        moves = [(ann, CELLS[turn]), (bo, CELLS[-1 - turn])]
        for order, (player, name) in enumerate(reversed(moves) if turn % 2 else moves):
            player.find("h1", f"place {letter}" if order else "call a letter")
            if not order:
                player.click(".keys button", letter)
            player.click(f".cell[aria-label^={name}][aria-disabled=false]")
            player.find(f".written[aria-label^={name}]")

    assert server.saved(link.partition("#")[2]).scores[0] == 18
    for player, verdict in ((ann, "You win!"), (bo, "Ann wins.")):
        player.find("h1", verdict)
        player.find(".review h2", "The best found from these letters")
    bo.click("button", "Rematch")
    ann.click("button", "Accept")
    bo.find("h1", "call a letter")
    ann.find("h1", "Waiting for Bo")
