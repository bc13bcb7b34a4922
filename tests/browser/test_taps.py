"""No move is lost, and none is made that was not meant."""

import re

import pytest
from browsing import (
    Finger,
    button,
    cell,
    complaint,
    heading,
    one_move_from_the_end,
    press,
    room_of,
    sit_at,
    write,
)
from playwright.sync_api import expect
from serving import Seat, table_of

pytestmark = pytest.mark.slow
DOUBLE_TAP_MS = 180


def cells_written(server, page):
    return [move.cell for move in server.saved(room_of(page)).moves if move.seat == 0]


def with_a_letter_to_place(client):
    seat = Seat.start(client)
    seat.await_turn(seat.move(seat.look()).json())
    return seat


def test_a_double_tap_on_a_games_link_writes_nothing(server, client, device):
    page = sit_at(device(), with_a_letter_to_place(client))
    press(page.get_by_role("link", name="Wordsworth"))
    finger = Finger(page.get_by_role("link", name="Against Computer"))
    finger.tap()
    finger.cover_with(cell(page, "C3"))
    finger.tap(after_ms=DOUBLE_TAP_MS)
    expect(page.locator(".cell.unsent, .cell.written")).to_have_count(1)
    assert cells_written(server, page) == [(0, 0)]
    finger.tap(after_ms=600)  # and this one is meant
    expect(cell(page, "C3")).to_contain_class("written")


@pytest.mark.parametrize("again", [Finger.tap, Finger.enter])
def test_a_double_press_on_a_level_starts_one_game_and_picks_nothing(server, device, again):
    page, before = device(), len([*server.data.rglob("*.jsonl")])
    finger = Finger(button(page, "casual"))
    button(page, "casual").focus()
    again(finger)
    finger.cover_with(cell(page, "C3"))
    cell(page, "C3").focus()
    again(finger, after_ms=DOUBLE_TAP_MS)
    expect(page.locator(".guidance")).to_have_text("Pick a letter, and a cell for it.")
    assert len([*server.data.rglob("*.jsonl")]) == before + 1


def test_a_level_takes_no_tap_while_its_game_is_loading(server, device):
    page, before, held = device(), len([*server.data.rglob("*.jsonl")]), []
    page.route(re.compile("/api/games/[0-9a-f]+$"), lambda route: held.append(route), times=1)
    finger = Finger(button(page, "casual"))
    with page.expect_request(re.compile("/api/games/")):
        finger.tap()
    finger.tap(after_ms=700)
    page.wait_for_timeout(300)
    held[0].continue_()
    expect(heading(page)).to_contain_text("Your turn")
    assert len([*server.data.rglob("*.jsonl")]) == before + 1


def test_a_double_tap_on_the_last_cell_does_not_skip_the_results(client, device):
    page = sit_at(device(), seat := one_move_from_the_end(client))
    press(button(page, "S"))
    finger = Finger(cell(page, "C3"))
    finger.tap()
    finger.cover_with(button(page, "Rematch"))
    finger.tap(after_ms=DOUBLE_TAP_MS)
    expect(page.get_by_text("The best found from these letters")).to_be_visible()
    assert seat.look()["result"]["rematch"] is None


@pytest.mark.parametrize("again", [Finger.tap, Finger.enter])
def test_a_double_press_on_a_listed_hint_plays_it_alone(server, client, device, again):
    page = sit_at(device(), Seat.start(client, size=3))
    press(button(page, "Hint"))
    listed = page.locator(".advice button").first
    expect(listed).to_be_in_viewport(ratio=1)
    finger = Finger(listed)
    listed.focus()
    page.keyboard.press("Shift")
    again(finger)
    expect(heading(page)).to_contain_text("Your turn: place")
    empty = page.locator(".cell:not(.written)").first
    finger.cover_with(empty)
    empty.focus()
    again(finger, after_ms=DOUBLE_TAP_MS)
    expect(page.locator(".cell.unsent, .cell.written")).to_have_count(1)
    assert len(cells_written(server, page)) == 1


def test_each_deliberate_undo_counts_and_a_double_tap_is_one(server, client, device):
    seat, held = Seat.start(client), []
    for _ in range(5):
        seat.move(seat.await_turn()).raise_for_status()
    seat.await_turn()
    page = sit_at(device(), seat)
    finger = Finger(button(page, "Undo"))
    finger.tap()
    expect(page.locator(".cell.written")).to_have_count(4)
    finger.tap(after_ms=DOUBLE_TAP_MS)

    page.route("**/undo", lambda route: held.append(route), times=1)  # a slow network
    for _ in range(3):
        finger.tap(after_ms=350)
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(page.locator(".cell.written")).to_have_count(1)
    write(page, "E5")
    assert cells_written(server, page) == [(0, 0), (4, 4)]


def test_a_cell_plays_the_hint_that_it_shows(client, device):
    page = sit_at(device(), Seat.start(client, size=3))
    press(button(page, "Z"))
    press(button(page, "Hint"))
    expect(page.get_by_text("Tap a cell to play its hint.")).to_be_attached()
    expect(button(page, "Z")).to_have_attribute("aria-pressed", "false")
    shown = re.search(r"(\w) here expects", cell(page, "B2").get_attribute("aria-label"))[1]

    press(button(page, "Z"))  # now a cell would take Z, so it shows no other letter
    expect(page.locator(".cell.heat")).to_have_count(0)
    press(button(page, "Hint"))
    expect(page.locator(".cell.heat")).to_have_count(9)
    press(cell(page, "B2"))
    expect(cell(page, "B2")).to_have_accessible_name(f"B2, {shown}")
    assert shown != "Z"


def test_nothing_moves_under_a_finger_when_hints_come(client, device):
    def places():
        return [each.bounding_box() for each in (cell(page, "C2"), button(page, "Z"))]

    page, held = sit_at(device(), Seat.start(client)), []
    page.route("**/hints", lambda route: held.append(route))
    press(button(page, "Hint"))
    while not held:
        page.wait_for_timeout(20)
    before = places()
    held[0].continue_()
    expect(page.locator(".advice li").last).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Tap a cell to play its hint.").first).to_be_in_viewport()
    assert places() == before


def test_a_server_in_trouble_gets_the_move_later_and_no_pile_of_undos(server, client, device):
    page = sit_at(device(), with_a_letter_to_place(client))
    page.route("**/moves", lambda route: route.fulfill(status=503, json={"error": "Disk full."}))
    press(cell(page, "C3"))
    expect(page.get_by_text("Disk full. Your move is kept")).to_be_visible()
    press(button(page, "Undo"))
    expect(complaint(page)).to_contain_text("until the server answers")
    page.unroute("**/moves")
    write(page, "E5")
    assert cells_written(server, page) == [(0, 0), (2, 2), (4, 4)]


def test_a_press_that_does_nothing_says_why(client, device):
    ann, bo = table_of(client, "Ann", "Bo")
    page = sit_at(device(), bo)
    cell(page, "A1").click(force=True)
    expect(complaint(page)).to_have_text("It is not your turn: wait for Ann.")
    ann.move(ann.look(), "q")
    expect(heading(page)).to_contain_text("place Q")
    page.keyboard.press("e")
    expect(complaint(page)).to_have_text("It is not your call. Pick a cell for Q.")
    page.keyboard.press("7")
    expect(complaint(page)).to_contain_text("7 is not a letter")
    write(page, "B1")
    expect(complaint(page)).to_be_empty()
    page.keyboard.press("e")
    cell(page, "B1").click(force=True)
    expect(complaint(page)).to_contain_text("B1 is full")


def test_a_kept_move_outlasts_its_tab(server, client, device):
    def move_offline_and_close(page, name):
        expect(cell(page, name)).to_be_enabled()
        page.route("**/api/**", lambda route: route.abort())
        page.keyboard.press("t")
        press(cell(page, name))
        expect(page.get_by_text("Your move is kept")).to_be_visible()
        other = page.context.new_page()
        page.close()
        return other

    page = move_offline_and_close(sit_at(device(), seat := Seat.start(client)), "C3")
    page.goto(server.url)  # the home page sends it too
    expect(page.get_by_role("link", name="1 of 25 letters")).to_be_visible()
    page.goto(f"{server.url}#{seat.room}")
    expect(cell(page, "C3")).to_have_accessible_name("C3, T")

    page = move_offline_and_close(page, "E5")
    seat.move(seat.look()).raise_for_status()  # from another device
    page.goto(f"{server.url}#{seat.room}")
    expect(complaint(page)).to_contain_text(re.compile(r"Your move, \w in E5, was not made"))
