"""What a person does on a page, for the tests that drive a headless Chromium."""

import re
import time

from playwright.sync_api import expect
from serving import Seat

PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1200, "height": 800}
CELLS = [f"{column}{row}" for row in "123" for column in "ABC"]
expect.set_options(timeout=60_000)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def cell(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name},"))


def heading(page):
    return page.get_by_role("heading", level=1)


def complaint(page):
    return page.locator("#complaint")


def room_of(page):
    return page.url.partition("#")[2]


def choose_size(page, size):
    page.get_by_text("Options").click()
    page.get_by_label("Size").select_option(str(size))


def fits_the_window(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def press(control):
    """As somebody who has looked first. A key in between says that it is no double tap."""
    control.page.keyboard.press("Shift")
    control.click()


def confirm(page, first, then):
    press(button(page, first))
    press(button(page, then))


def write(page, name, letter="E"):
    """Wait for our turn, and fill a cell: with the letter, if the call is ours."""
    expect(cell(page, name)).to_be_enabled()
    if "call" in heading(page).inner_text():
        press(button(page, letter))
    press(cell(page, name))
    expect(page.locator(f".written[aria-label^={name}]").first).to_be_visible()


def sit_at(page, seat):
    """Open a game by the own link of a seat that was taken over HTTP."""
    page.goto(f"{page.url.partition('#')[0]}#{seat.room}/{seat.token}")
    page.wait_for_function("room => location.hash == room", arg=f"#{seat.room}")
    expect(page.locator("body")).not_to_have_attribute("data-screen", "home")
    return page


def one_move_from_the_end(client, **order):
    seat = Seat.start(client, size=3, **order)
    for _ in range(8):
        seat.move(seat.await_turn()).raise_for_status()
    seat.await_turn()
    return seat


class Finger:
    """Taps a place, whatever is there by then. Each tap is stamped with the time that it is meant
    to have, so that a slow machine does not turn a double tap into two single ones."""

    def __init__(self, control):
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        self.page, self.time = control.page, time.time() + 1
        self.place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.tools = self.page.context.new_cdp_session(self.page)

    def tap(self, *, after_ms=0):
        self.time += after_ms / 1000
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": self.time}
            self.tools.send("Input.dispatchMouseEvent", event | self.place)

    def enter(self, *, after_ms=0):
        self.time += after_ms / 1000
        key = {"key": "Enter", "windowsVirtualKeyCode": 13, "timestamp": self.time}
        self.tools.send("Input.dispatchKeyEvent", key | {"type": "keyDown", "text": "\r"})
        self.tools.send("Input.dispatchKeyEvent", key | {"type": "keyUp"})

    def cover_with(self, control):
        """Move a control under the finger, as some size of screen would."""
        script = """(control, {x, y}) => {
            const box = control.getBoundingClientRect();
            const [right, down] = [x - box.x - box.width / 2, y - box.y - box.height / 2];
            Object.assign(control.style, {position: "relative", zIndex: 9});
            control.style.translate = `${right}px ${down}px`;
        }"""
        control.evaluate(script, self.place)
