"""Whole games in a real headless Chromium."""

import re

import pytest
from browsing import (
    CELLS,
    DESKTOP,
    button,
    cell,
    choose_size,
    complaint,
    fits_the_window,
    heading,
    press,
    room_of,
    write,
)
from playwright.sync_api import expect
from serving import Server

pytestmark = pytest.mark.slow


def test_a_game_against_the_computer_with_a_reload_and_a_restart(server, device):
    page = device(has_touch=True)
    expect(page.get_by_text("10 for 5 letters")).to_be_visible()
    button(page, "casual").tap()
    button(page, "Hint").tap()
    expect(page.locator(".cell.heat")).to_have_count(25)
    write(page, "A1", "Q")
    expect(page.locator(".cell.heat")).to_have_count(0)
    button(page, "Undo").tap()
    expect(cell(page, "A1")).to_have_accessible_name("A1, empty")

    # Our calls spell HEART in the top row, and all else goes below it.
    below = iter(f"{column}{row}" for row in "2345" for column in "ABCDE")
    for column, letter in zip("ABCDE", "HEART", strict=True):
        write(page, f"{column}1", letter)
        write(page, next(below))
    expect(cell(page, "C1")).to_have_accessible_name(re.compile("C1, A, in heart"))
    expect(cell(page, "C1")).to_have_attribute("data-across", "middle")
    expect(page.locator(".points").first).to_have_text("10")
    assert fits_the_window(page)

    page.reload()
    write(page, next(below))
    expect(heading(page)).to_contain_text("Your turn: place")
    server.kill()
    press(cell(page, unsent := next(below)))
    expect(page.get_by_text("Your move is kept")).to_be_visible()
    server.start()
    expect(cell(page, unsent)).to_contain_class("written")
    expect(page.get_by_text("cannot be reached")).to_be_hidden()
    for name in below:
        write(page, name)

    game = server.saved(room_of(page))
    assert (game.is_over, game.grids[0].rows[0]) == (True, "heart")
    expect(page.get_by_role("heading", name=f"Computer (casual) {game.scores[1]}")).to_be_visible()
    expect(page.get_by_text("The best found from these letters")).to_be_visible()
    expect(page.locator(".cell.better")).to_have_count(5)
    assert fits_the_window(page)
    press(button(page, "Rematch"))
    expect(heading(page)).to_contain_text("Your turn: place")


@pytest.fixture
def shared_server(tmp_path):
    with Server(tmp_path, "--host", "0.0.0.0") as running:
        yield running


def test_a_game_between_two_browsers_at_two_addresses(shared_server, device):
    server, name = shared_server, "<img src=x> & Bo"
    ann = device(server.url, viewport=DESKTOP)
    choose_size(ann, 3)
    ann.get_by_label("Your name").fill("Ann")
    button(ann, "Invite friends").click()
    link = ann.get_by_label("send this link")
    expect(link).to_have_value(re.compile("#"))
    expect(ann.get_by_role("img", name="QR code").locator("path")).to_be_visible()

    bo = device(f"http://127.0.0.2:{server.port}/#{room_of(ann)}", color_scheme="dark")
    bo.get_by_label("Your name").fill("ann")
    button(bo, "Join the game").click()
    expect(complaint(bo)).to_contain_text("another name")
    bo.get_by_label("Your name").fill(name)
    button(bo, "Join the game").dblclick()
    expect(heading(bo)).to_have_text("Waiting for Ann")
    expect(button(bo, "Hint")).to_be_hidden()
    expect(heading(device(bo.url))).to_have_text("Every seat is taken")

    for turn, letter in enumerate("CATOREWED"):
        moves = [(ann, CELLS[turn]), (bo, CELLS[-1 - turn])]
        for page, where in reversed(moves) if turn % 2 else moves:
            write(page, where, letter)
        if turn == 0:
            expect(heading(ann)).to_have_text(f"Waiting for {name}")
            bo.reload()
        if turn == 4:
            server.kill()
            server.start()

    expect(heading(ann)).to_have_text("You win!")
    expect(heading(bo)).to_have_text("Ann wins.")
    expect(bo.get_by_text("cat, ore, wed")).to_have_count(1)
    press(button(bo, "Rematch"))
    press(button(ann, "Accept"))
    expect(heading(bo)).to_have_text("Your turn: call a letter")
    expect(heading(ann)).to_have_text(f"Waiting for {name}")
    assert ann.locator("img").count() == 0


def test_a_game_by_keyboard_alone(server, device):
    page = device(viewport=DESKTOP)
    choose_size(page, 3)
    page.get_by_label("Each line scores").focus()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    said = page.locator("#announcement")
    expect(said).to_have_text("Your turn: call a letter. Pick a letter, and a cell for it.")
    page.keyboard.press("x")
    page.keyboard.press("Escape")
    expect(button(page, "X")).to_have_attribute("aria-pressed", "false")
    # From the middle, to the top row for each call, and below it for each other letter.
    steps = [
        "c Up Left",
        "Down",
        "a Up Right",
        "Down",
        "t Up Right",
        "Down",
        "s Down",
        "Left",
        "s Left",
    ]
    for number, keys in enumerate(steps):
        expect(page.locator(".cell.written")).to_have_count(number)
        expect(heading(page)).to_contain_text("Your turn")
        for key in keys.split():
            page.keyboard.press(key if len(key) == 1 else f"Arrow{key}")
        page.keyboard.press("Enter")
    expect(button(page, "Rematch")).to_be_visible()
    expect(heading(page)).to_be_focused()
    assert server.saved(room_of(page)).grids[0].rows[0] == "cat"


def test_a_lost_reply_a_double_tap_and_a_stale_tab_each_move_once(server, device):
    def our_moves():
        return [move.cell for move in server.saved(room_of(page)).moves if move.seat == 0]

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page = device()
    button(page, "casual").click()
    expect(heading(page)).to_contain_text("Your turn")
    stale = page.context.new_page()
    stale.route("**/api/games/*?after=*", lambda route: None)  # it hears of no move
    stale.goto(page.url)
    button(stale, "S").click()

    page.bring_to_front()  # a tab behind another draws once a second, and clicks wait for that
    page.route("**/moves", lose_the_reply, times=1)
    write(page, "A1")
    cell(page, "B1").dblclick()
    expect(heading(page)).to_contain_text("call a letter")
    stale.bring_to_front()
    cell(stale, "E5").click()
    expect(complaint(stale)).to_have_text("The game has moved on since then.")
    expect(stale.locator(".cell.written")).to_have_count(2)
    assert our_moves() == [(0, 0), (0, 1)]
    stale.close()

    page.route("**/moves", lambda route: route.abort())
    button(page, "T").click()
    cell(page, "C1").click()
    expect(page.locator(".cell.unsent")).to_be_visible()
    page.goto("about:blank")
    page.unroute("**/moves")
    page.route(
        "**/moves", lambda route: route.fulfill(status=429, json={"error": "Busy."}), times=1
    )
    page.go_back()
    expect(cell(page, "C1")).to_contain_class("written")
    assert our_moves() == [(0, 0), (0, 1), (0, 2)]

    page.route("**/menu", lambda route: route.abort(), times=1)
    page.get_by_role("link", name="Wordsworth").click()
    expect(page.get_by_role("link", name="Against Computer (casual)")).to_be_visible()
