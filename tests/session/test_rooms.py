"""The parts of the server that need no socket: its lanes and its rooms."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from wordsworth import IllegalMoveError, Lexicon, WorkerError
from wordsworth.engine.search import SearchLimits
from wordsworth.parallel.lanes import BusyError, Lane
from wordsworth.session.lobby import add_computer, join
from wordsworth.session.menu import Menu, Order
from wordsworth.session.room import is_turn_of
from wordsworth.session.rooms import Rooms
from wordsworth.session.thinker import Thinker

ANN, BO = "a" * 32, "b" * 32


async def open_game(rooms, **order):
    session = Menu(Lexicon.load()).new_session(Order(size=3, **order))
    join(session, "", ANN)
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
    while not is_turn_of(room.session, 0):
        await room.wait_for_change(ANN, room.revision, 1)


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
        worker = await lane.run(os.getpid)
        os.kill(worker, signal.SIGINT)  # as Ctrl-C does
        assert await lane.run(partial(os.getsid, 0)) == os.getsid(0)
        with pytest.raises(ValueError, match="invalid literal"):
            await lane.run(partial(int, "x"))
        assert await lane.run(os.getpid) == worker != os.getpid()
        lane.close()
        with pytest.raises(ProcessLookupError):
            os.kill(worker, 0)

    asyncio.run(scenario())


def test_a_busy_worker_ends_with_its_server():
    script = """
import asyncio, functools, os
from wordsworth.parallel.lanes import Lane
job = functools.partial(exec, f"import os, time; os.kill({os.getpid()}, 9); time.sleep(600)")
asyncio.run(Lane("jobs", workers=1, most_jobs=1, seconds=600).run(job))
"""
    # The worker shares the pipe for errors, which closes only when both have gone.
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=90)
    assert (ran.returncode, ran.stderr) == (-9, b"")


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
            await room.move(ANN, room.revision, "e", (0, 0))
        await asyncio.gather(*map(answered, others))
        with pytest.raises(IllegalMoveError, match="not your turn"):
            await stuck.hints(ANN)
        await stuck.undo(ANN, stuck.revision)
        assert is_turn_of(stuck.session, 0)
        for nap in naps:
            nap.cancel()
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
        await room.hints(ANN)
        assert limits == [2]
        await room.move(ANN, room.revision, "e", (0, 0))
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
            await room.move(ANN, room.revision, "q", (0, 0))
            assert room.trouble == "it broke"
            await room.undo(ANN, room.revision)
            await room.move(ANN, room.revision, "e", (1, 1))
            go_on.set()
            await answered(room)
            assert (asked[:3], room.trouble) == (["q", "q", "e"], None)
            assert room.session.game.moves[0] == (0, "e", (1, 1))

    monkeypatch.setattr(Thinker, "moves", unreliably)
    monkeypatch.setattr("wordsworth.session.room.RETRY_SECONDS", 0)
    in_rooms(scenario)


def test_somebody_whose_page_is_open_can_still_be_too_slow(monkeypatch):
    async def scenario(rooms):
        room = await open_game(rooms, people=2)
        await room.join(BO, "Bo")
        with pytest.raises(IllegalMoveError, match="is here"):
            await room.hand_over(BO, 0)
        monkeypatch.setattr("wordsworth.session.presence.SLOW_SECONDS", 0)
        assert room.presence.missing() == {0: "slow"}
        assert (room.may_end(0), room.may_end(1)) == (False, True)
        await room.hand_over(BO, 0)
        while not is_turn_of(room.session, 1):
            await room.wait_for_change(BO, room.revision, 1)
        assert room.presence.missing() == {1: "slow"}

    in_rooms(scenario)


def test_a_computers_answer_keeps_what_was_placed_meanwhile(monkeypatch):
    think, go_on = Thinker.moves, asyncio.Event()

    async def slowly(thinker, session):
        moves = await think(thinker, session)
        await go_on.wait()
        return moves

    async def scenario(rooms):
        room = await open_game(rooms, people=3)
        await room.arrange(ANN, room.revision, partial(add_computer, level="easy", seat=1))
        await room.join(BO, "Bo")
        await room.move(ANN, room.revision, "e", (0, 0))
        await room.move(BO, room.revision, "e", (2, 1))
        assert room.session.early == {2: (2, 1)}
        go_on.set()
        await answered(room)
        assert (room.session.game.moves[2], room.session.early) == ((2, "e", (2, 1)), {})

    monkeypatch.setattr(Thinker, "moves", slowly)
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
