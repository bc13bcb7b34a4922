"""The home page, the review, and links and screens of every kind."""

import re

import pytest
from browsing import (
    button,
    cell,
    confirm,
    fits_the_window,
    heading,
    one_move_from_the_end,
    press,
    sit_at,
    write,
)
from playwright.sync_api import expect
from serving import Seat, table_of

pytestmark = pytest.mark.slow


def test_your_games_lists_every_game_as_it_stands_now(client, device):
    ann, bo = table_of(client, "Ann", "Bo")
    finished = Seat.start(client)
    finished.do("/resign")
    lobbies = [Seat.start(client, people=2) for _ in range(5)]
    page = device()
    for seat in (ann, finished, *lobbies):  # as the last release kept them
        kept = f'{{"token": "{seat.token}", "visited": 1, "about": "Waiting for friends"}}'
        page.evaluate("pair => localStorage.setItem(...pair)", [f"seat:{seat.room}", kept])
    page.reload()
    live = page.locator(".games .live a")
    expect(live).to_have_text([re.compile(r"Against BoYour turn\. 0 of 9.*3 × 3.* 20\d\d")])
    press(page.get_by_text("Finished (1)"))
    expect(page.get_by_role("link", name="Computer (casual) wins.")).to_be_visible()
    press(page.get_by_text("Not yet begun (5)"))
    press(page.locator(".waiting button").first)
    press(button(page, "Remove it"))
    expect(page.get_by_text("Not yet begun (4)")).to_be_visible()
    assert [seat.look()["stage"] for seat in lobbies].count("cancelled") == 1
    assert fits_the_window(page)

    bo.do("/resign")
    bo.do("/rematch")
    page.reload()
    expect(live).to_have_text([re.compile("You are invited to a rematch")])
    expect(page.get_by_text("Finished (2)")).to_be_visible()


def test_options_are_in_sight_fit_together_and_are_remembered(device):
    page, variant = device(), "6 × 6 · knuth list · every word"
    expect(page.get_by_text("Options")).to_be_in_viewport()
    press(page.get_by_text("Options"))
    size, words = page.get_by_label("Size"), page.get_by_label("Word list")
    size.select_option("3")
    expect(words.get_by_text("knuth: five-letter words only")).to_have_attribute("disabled", "")
    size.select_option("6")
    words.select_option("knuth")
    page.get_by_label("Each line scores").select_option("all")
    expect(page.locator(".rules")).to_contain_text("every word in it: 10 for 5 letters. ")
    press(button(page, "easy"))
    expect(page.locator(".play .variant")).to_have_text(variant)

    confirm(page, "Resign", "Yes, resign")
    expect(page.locator(".scores")).to_contain_text(variant)
    page.get_by_label("Level of the rematch").select_option("beginner")
    press(button(page, "Rematch"))
    expect(page.locator(".callers bdi")).to_have_text(["Computer (beginner)", "You"])
    press(page.get_by_role("link", name="Wordsworth"))
    expect(page.locator(".options summary")).to_contain_text(variant)


def test_a_review_shows_its_progress_its_terms_and_its_lines(client, device):
    page, held = sit_at(device(), one_move_from_the_end(client)), []
    page.route(re.compile(r"/review\?after=[1-9]"), lambda route: held.append(route), times=1)
    write(page, "C3")
    card = page.locator(".review .cards .card").first
    expect(card).to_contain_text(re.compile(r"cost \d.*expects \d.*(row \d|column \w) [a-z]{3}"))
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_text("words that it leaves room for")).to_be_visible()
    named = {line.inner_text() for line in card.locator(".line").all()}
    marked = card.locator(".box:is(.across, .down) .cell").all()
    assert {each.get_attribute("aria-label")[:2] for each in marked} == {
        column + row
        for column in "ABC"
        for row in "123"
        if {f"row {row}", f"column {column}"} & named
    }
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(page.get_by_text("These moves cost you the most.")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_hidden()


def test_a_mangled_link_opens_its_game(server, client, device):
    room, page = Seat.start(client, people=2).room, device()
    for ending in (f"#{room}.", f"#{room})", f"#{room}/", room, f"{room}/"):
        page.goto("about:blank")
        page.goto(server.url + ending)
        expect(heading(page)).to_have_text("You are invited")
        assert page.url == f"{server.url}#{room}"
    page.goto(f"{server.url}no/such/page")
    press(page.get_by_role("link", name="Go to the home page"))
    expect(button(page, "casual")).to_be_visible()


@pytest.mark.parametrize("forced_colors", ["none", "active"])
def test_the_focus_a_pick_and_a_word_can_each_be_seen(client, device, forced_colors):
    def looks(name):
        return cell(page, name).screenshot(animations="disabled")

    seat = Seat.start(client, size=3)
    for letter, which in zip("c.a.t.", [0, -1] * 3, strict=True):
        seat.move(seat.await_turn(), letter, which).raise_for_status()
    page = sit_at(device(forced_colors=forced_colors), seat)
    expect(heading(page)).to_contain_text("call a letter")
    plain = looks("B2")
    page.keyboard.press("ArrowUp")
    focused = looks("B2")
    page.keyboard.press("Enter")
    both = looks("B2")
    page.keyboard.press("ArrowLeft")
    assert len({plain, focused, both, looks("B2")}) == 4

    in_a_word = looks("B1")
    cell(page, "B1").evaluate("cell => cell.dataset.across = ''")
    assert looks("B1") != in_a_word
