"""Nobody is left stuck by a friend, or locked out of their own seat."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from browsing import button, cell, complaint, confirm, heading, press, room_of, sit_at, write
from playwright.sync_api import expect
from serving import Seat, Server, table_of

pytestmark = pytest.mark.slow


def roll(page):
    return page.locator(".roll li > span")


def test_the_others_go_on_without_a_friend_who_has_gone(tmp_path, device):
    with Server(tmp_path, away_seconds=3) as server, server.client() as client:
        ann, bo = table_of(client, "Ann", "Bo")
        page, bos = sit_at(device(server.url), ann), sit_at(device(server.url), bo)
        write(page, "A1")
        browser_of_bo = bos.context
        bos.close()
        expect(page.get_by_text("Bo is away.")).to_be_in_viewport()
        press(button(page, "Let the computer play for Bo"))
        write(page, "B1")
        expect(page.get_by_text("(the computer plays)")).to_be_visible()

        bos = browser_of_bo.new_page()
        bos.goto(page.url)
        press(button(bos, "Take my seat back"))
        expect(heading(bos)).to_have_text("Waiting for Ann")
        write(page, "C1")
        expect(heading(bos)).to_contain_text("Your turn: place")
        confirm(bos, "Leave", "Yes, leave")
        expect(bos.get_by_role("link", name="Against Ann")).to_be_visible()
        confirm(page, "End the game and score it", "End it")
        expect(page.locator(".ending")).to_contain_text("scored as it stood")


def test_resigning_asks_first(client, device):
    page = sit_at(device(), seat := Seat.start(client))
    confirm(page, "Resign", "Go back")
    write(page, "A1")
    assert seat.look()["stage"] == "playing"
    confirm(page, "Resign", "Yes, resign")
    expect(heading(page)).to_have_text("Computer (casual) wins.")


def test_a_seat_moves_to_another_device_by_its_own_link_alone(client, device):
    ann, bo = table_of(client, "Ann", "Bo")
    page = sit_at(device(), ann)
    other = device(page.url)
    expect(heading(other)).to_have_text("Every seat is taken")
    press(page.get_by_text("Play on another device"))
    expect(page.get_by_label("Your own link")).to_be_visible()
    link = page.get_by_label("Your own link").input_value()
    other.goto(link[:-1])
    expect(other.get_by_text("This link holds no seat")).to_be_visible()
    other.goto(f"{link}).")
    write(other, "A1")
    assert other.url == page.url
    expect(cell(page, "A1")).to_contain_class("written")

    other.goto(f"{other.url}/{bo.token}")
    press(button(other, "Go back"))
    expect(heading(other)).to_have_text("Waiting for Bo")


def test_a_join_whose_reply_is_lost_keeps_the_seat(server, client, device):
    ann = Seat.start(client, people=3, name="Ann")
    page, held = device(f"{server.url}#{ann.room}"), []
    expect(heading(page)).to_have_text("You are invited")
    page.route("**/api/**", lambda route: held.append(route))
    page.get_by_label("Your name").fill("Bo")
    with page.expect_request("**/seats"):
        press(button(page, "Join the game"))
    while not (joins := [route for route in held if route.request.method == "POST"]):
        page.wait_for_timeout(20)
    joins[0].fetch()
    again = page.context.new_page()
    page.close()
    again.goto(f"{server.url}#{ann.room}")
    expect(roll(again)).to_have_text(["Ann (host)", "Bo (you)", "A free seat"])


def test_the_hosts_controls_and_an_invitation_that_fails_to_load(server, client, device):
    ann, bo = table_of(client, "Ann", "Bo", people=4)
    page, bos = device(), sit_at(device(), bo)
    page.route("**/invitation", lambda route: route.abort(), times=1)
    sit_at(page, ann)
    expect(page.get_by_text("The link could not be loaded")).to_be_visible()
    expect(button(page, "Copy the link")).to_be_hidden()
    press(button(page, "Try again"))
    expect(page.get_by_label("send this link")).to_have_value(f"{server.url}#{ann.room}")
    expect(page.get_by_text("works only on this computer")).to_be_visible()

    expect(button(bos, "Cancel the game")).to_be_hidden()
    confirm(page, "Free the seat", "Free it")
    expect(complaint(bos)).to_have_text("Your seat has been freed.")
    expect(button(page, "Seat a computer")).to_have_count(3)
    page.get_by_label("Level of a new computer").select_option("easy")
    press(button(page, "Add a computer"))
    press(button(page, "Start with these 2"))
    expect(page.locator(".callers bdi")).to_have_text(["You", "Computer (easy)"])

    ann, bo = table_of(client, "Ann", "Bo", people=3)
    sit_at(bos, bo)
    confirm(sit_at(page, ann), "Cancel the game", "Cancel it")
    expect(heading(bos)).to_have_text("This game was cancelled")


def test_a_table_of_scores_and_a_rematch_that_each_may_accept(server, client, device):
    seats = table_of(client, "Ann", "Bo", "Cy", "Di", computers=1, level="hard")
    with ThreadPoolExecutor(4) as pool:
        end, *_ = pool.map(Seat.play_to_the_end, seats)
    totals = [grid["total"] for grid in end["result"]["grids"]]
    ann, bo, cy, di = (sit_at(device(), seat) for seat in seats)
    scores = ann.locator(".scores tbody tr")
    expect(scores.locator("td:last-child")).to_have_text([*map(str, sorted(totals, reverse=True))])
    expect(scores.last).to_be_in_viewport(ratio=1)

    di.goto("about:blank")
    bo.mouse.wheel(0, 1500)
    press(button(ann, "Rematch"))
    expect(bo.get_by_text("Ann offers a rematch.")).to_be_in_viewport()
    press(button(bo, "Accept"))
    press(button(cy, "No thanks"))
    expect(cy.get_by_text("offers a rematch")).to_be_hidden()
    expect(roll(ann)).to_have_text(
        ["Bo", "A free seat", "Di (has yet to accept)", "Computer (hard)", "Ann (you, host)"]
    )
    expect(ann.get_by_text("Cy has declined.")).to_be_visible()
    press(bo.get_by_role("link", name="Wordsworth"))  # and those who wander off are told too
    di.goto(f"{server.url}#{room_of(ann)}")  # sent by Ann, since Di saw no notice
    expect(heading(di)).to_have_text("You are invited to a rematch")
    press(button(di, "Join the game"))
    press(button(ann, "Start with these 4"))

    press(bo.get_by_role("link", name="Your turn. 0 of 9"))
    di.goto(f"{server.url}#{seats[0].room}")
    expect(di.get_by_text("The rematch has begun.")).to_be_in_viewport()
    write(bo, "A1")
    expect(heading(bo)).to_have_text("Waiting for Di and Ann")
    write(ann, "B2")  # ahead of Di
    expect(heading(bo)).to_have_text("Waiting for Di")
