"""The parts of the server that need no socket: its lanes and its rooms."""

import asyncio
import os
import signal
import time
from functools import partial

import pytest

from wordsworth import IllegalMoveError, Lexicon, WorkerError
from wordsworth.engine.search import SearchLimits
from wordsworth.parallel.lanes import BusyError, Lane
from wordsworth.session.guests import Menu, Order, take_seat
from wordsworth.session.rooms import Rooms
from wordsworth.session.thinker import Thinker


async def open_game(rooms, **order):
    session = Menu(Lexicon.load()).new_session(Order(size=3, **order))
    take_seat(session, "")
    return await rooms.create(session)


def in_rooms(scenario):
    async def main():
        rooms = Rooms()
        try:
            await asyncio.wait_for(scenario(rooms), 90)
        finally:
            rooms.close()

    asyncio.run(main())


async def answered(room):
    while not room.is_turn_of(0):
        await room.wait_for_change(room.revision, 1)


def test_a_lane_refuses_a_backlog_and_stops_a_job_that_overruns():
    async def scenario():
        lane = Lane("naps", workers=1, most_jobs=1, seconds=0.5)
        nap = asyncio.create_task(lane.run(partial(time.sleep, 600)))
        await asyncio.sleep(0)
        with pytest.raises(BusyError, match="naps are waiting"):
            await lane.run(os.getpid)
        with pytest.raises(WorkerError, match=r"gave up after 0\.5 seconds"):
            await nap
        lane = Lane("jobs", workers=1, most_jobs=1, seconds=60)
        with pytest.raises(WorkerError, match="stopped"):
            await lane.run(partial(os._exit, 1))
        with pytest.raises(WorkerError, match="stopped"):  # as by Ctrl-C
            await lane.run(partial(signal.raise_signal, signal.SIGINT))
        assert await lane.run(os.getpid) != os.getpid()

    asyncio.run(scenario())


def test_endless_thinking_stalls_no_other_game():
    """Searches, hints and reviews never end here, and there are more than there are workers."""

    async def scenario(rooms):
        thinker = rooms._thinker
        endless = (thinker._searches, thinker._hints, thinker._reviews)
        naps = [
            asyncio.create_task(lane.run(partial(time.sleep, 600)))
            for lane in endless
            for _ in range(2)
        ]
        stuck, *others = [await open_game(rooms, level=n) for n in ("rival", "casual", "hard")]
        for room in (stuck, *others):
            await room.move(0, room.revision, "e", (0, 0))
        await asyncio.gather(*map(answered, others))
        assert not stuck.is_turn_of(0)
        await stuck.undo(0, stuck.revision)
        assert stuck.is_turn_of(0)
        for nap in naps:
            nap.cancel()
        await asyncio.wait(naps)
        await asyncio.wait(naps)

    in_rooms(scenario)


def test_hints_and_searches_are_given_their_time_limit(monkeypatch):
    limits, effort_of = [], SearchLimits.of

    def noting(seconds, *arguments, **keywords):
        limits.append(seconds)
        return effort_of(seconds, *arguments, **keywords)

    async def in_this_process(lane, job):
        return job()

    async def scenario(rooms):
        room = await open_game(rooms, level="expert")
        with pytest.raises(IllegalMoveError, match="not your turn"):
            await room.hints(1)
        await room.hints(0)
        assert limits == [2]
        await room.move(0, room.revision, "e", (0, 0))
        await answered(room)
        assert set(limits[1:]) == {2}

    monkeypatch.setattr(SearchLimits, "of", noting)
    monkeypatch.setattr(Lane, "run", in_this_process)
    in_rooms(scenario)


def test_the_computer_tries_again_and_drops_an_answer_to_an_undone_move(monkeypatch):
    think, go_on, asked = Thinker.moves, asyncio.Event(), []

    async def unreliably(thinker, session):
        asked.append(session.game.moves[0].letter)
        if len(asked) == 1:
            raise WorkerError("it broke")
        await go_on.wait()
        return await think(thinker, session)

    async def scenario(rooms):
        async with rooms.visit((await open_game(rooms)).name) as room:
            await room.move(0, room.revision, "q", (0, 0))
            assert room.trouble == "it broke"
            await room.undo(0, room.revision)
            await room.move(0, room.revision, "e", (1, 1))
            go_on.set()
            await answered(room)
            assert (asked[:3], room.trouble) == (["q", "q", "e"], None)
            assert room.session.game.moves[0] == (0, "e", (1, 1))

    monkeypatch.setattr(Thinker, "moves", unreliably)
    monkeypatch.setattr("wordsworth.session.rooms.RETRY_SECONDS", 0)
    in_rooms(scenario)


def test_an_idle_game_makes_way_and_comes_back(monkeypatch):
    async def scenario(rooms):
        first = await open_game(rooms, people=2)
        async with rooms.visit(first.name):
            with pytest.raises(BusyError):
                await open_game(rooms)
        await open_game(rooms)
        async with rooms.visit(first.name) as again:
            assert again is not first
            assert again.session.seating == first.session.seating

    monkeypatch.setattr("wordsworth.session.rooms.MOST_ROOMS", 1)
    monkeypatch.setattr("wordsworth.session.rooms.IDLE_SECONDS", -1)
    in_rooms(scenario)


def test_plain_play_leaves_a_browsers_game_alone(run):
    in_rooms(partial(open_game, people=2))
    assert "Letter 1 of 25" in run("play").out
