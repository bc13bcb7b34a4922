"""Which search a request gets, and that the two keep the same promises."""

import pytest
from samples import FIFTEEN, SEVEN

from wordsworth import Lexicon
from wordsworth.squares.enumerator.search import EnumeratorSearch
from wordsworth.squares.filler.search import FillerSearch
from wordsworth.squares.merit import ranked_anywhere
from wordsworth.squares.request import Request
from wordsworth.squares.search import WHOLE, Progress
from wordsworth.squares.vocabulary import Vocabulary

GOALS = ("count", "all", "best", "some")


def request_for(query, shard=None):
    return Request(Lexicon.load("common"), query, threads=1, executor=None, shard=shard)


@pytest.mark.parametrize(
    ("query", "for_the_filler"),
    [
        ({"size": 5}, ""),
        ({"pattern": "#......./" + "......../" * 7}, ""),
        ({"pattern": "#..../...../...../...../....#"}, "some"),
        ({"pattern": SEVEN}, "best some"),
        ({"pattern": FIFTEEN}, "all best some"),
        ({"pattern": f"qx{FIFTEEN[2:]}"}, "count all best some"),  # it soon finds that none fits
        ({"size": 5, "blocks": 2}, "all best some"),
    ],
)
def test_the_filler_gets_the_goals_that_it_is_quicker_at(query, for_the_filler):
    whole, shard = request_for(query), request_for(query, (1, 2))
    chosen = [goal for goal in GOALS if isinstance(whole.search(goal), FillerSearch)]
    assert chosen == for_the_filler.split()
    assert all(isinstance(shard.search(goal), EnumeratorSearch) for goal in GOALS)


def test_both_searches_give_the_same_grids():
    request = request_for({"pattern": "#ca./..../...#"})
    lexicon, query = request.lexicon, request.query
    searches = (
        EnumeratorSearch(lexicon, query, request.open_pool, WHOLE),
        FillerSearch(lexicon, query, request.open_pool),
    )

    def lines(events):
        return sorted("".join(event for event in events if isinstance(event, str)).split())

    expected, merits = lines(searches[0].grids()), []
    first = ranked_anywhere(expected[0], query, Vocabulary(lexicon, query))
    for search in searches:
        assert lines(search.grids()) == lines(search.likeliest_first()) == expected
        assert sum(progress.found for progress in search.count()) == len(expected) > 100
        *_, last = search.best(5, [first], seed=0)
        assert isinstance(last, Progress)
        merits.append([leader.merit for leader in last.leaders])
    assert merits[0] == merits[1] and len(merits[0]) == 5
