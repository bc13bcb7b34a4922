"""Programs written against the release keep working, and seeds give what they gave."""

import json

import pytest
import released
from helpers import DATA

RELEASED = json.loads((DATA / "released.json").read_text())
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
DELIBERATE = {"strategy.rival": ["spite has another default"]}  # 0.6 lost to higher settings


def breaks(old, new):
    """The ways in which calls that suited the `old` parameters could fail with the `new`."""
    for name, before in old.items():
        if name not in new:
            yield f"{name} is gone"
        elif new[name]["kind"] != before["kind"]:
            yield f"{name} is passed another way"
        elif "default" in before and "default" not in new[name]:
            yield f"{name} has lost its default"
        elif before.get("default", "any") not in ("any", new[name].get("default")):
            yield f"{name} has another default"
    for name in new.keys() - old.keys():
        if "default" not in new[name] and not new[name]["kind"].startswith("VAR"):
            yield f"{name} is new and required"
    order, new_order = ([n for n in each if each[n]["kind"] in POSITIONAL] for each in (old, new))
    if new_order[: len(order)] != order:
        yield "the order has changed"


def test_every_released_name_and_signature_still_works():
    now = released.interface()
    assert RELEASED["interface"].keys() - now.keys() == set()
    signatures = {name: old for name, old in RELEASED["interface"].items() if old is not None}
    broken = {name: list(breaks(old, now[name])) for name, old in signatures.items()}
    assert {name: ways for name, ways in broken.items() if ways} == DELIBERATE


def test_every_released_flag_still_works():
    now = released.flags()
    assert RELEASED["flags"].keys() - now.keys() == set()
    for flag, before in RELEASED["flags"].items():
        takes = dict(now[flag])
        assert set(takes.pop("choices", ())) >= set(before.get("choices", ())), flag
        assert takes.items() <= before.items(), flag


@pytest.mark.parametrize("game", released.GAMES, ids=lambda game: " against ".join(game[0]))
def test_games_are_the_same_move_for_move(game):
    """A deliberate change in play changes these: accept it by a match, then record them anew."""
    assert released.moves_of(*game) == RELEASED["games"][" against ".join(game[0])]


def test_other_seeded_results_are_the_same():
    assert released.other_results() == RELEASED["results"]
