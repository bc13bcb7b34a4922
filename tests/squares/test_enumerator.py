"""The enumerator's shortcuts lose no grid and repeat none, and its tasks hold what they held."""

import itertools
import json
import random
import shutil
from collections import Counter, defaultdict
from pathlib import Path

import pytest
import reference
from helpers import DATA

from wordsworth import Lexicon, count_squares, find_squares
from wordsworth._core import StopFlag
from wordsworth.squares.enumerator.workload import Workload
from wordsworth.squares.options import make_query

LETTERS = "".join(map(chr, range(0x4E00, 0x4E40)))


def random_words(length, letters, count):
    """Mostly of four letters, so that they cross. Each letter is used, so the alphabet is whole."""
    rng = random.Random(f"{length} {letters} {count}")
    alphabet = LETTERS[:letters]
    pool = alphabet + (alphabet[:2] + alphabet[-2:]) * letters
    words = {"".join(rng.choices(pool, k=length)) for _ in range(count)}
    return words | {letter * length for letter in alphabet}


def words_with_variants(side, letters, count):
    """Random words, and some symmetric squares' rows with a choice of letters on the diagonal."""
    rng = random.Random(side)
    words = random_words(side, letters, count)
    for _ in range(4):
        upper = [rng.choices(LETTERS[:letters], k=side) for _ in range(side)]
        with_choice = rng.sample(range(side), min(side, 5))
        for i in range(side):
            row = [upper[min(i, j)][max(i, j)] for j in range(side)]
            for letter in rng.sample(LETTERS[:letters], 2 if i in with_choice else 1):
                words.add("".join([*row[:i], letter, *row[i + 1 :]]))
    return words


def by_start(words):
    starting = defaultdict(list)
    for word in words:
        for length in range(len(word) + 1):
            starting[word[:length]].append(word)
    return dict(starting)


def rectangles(words, rows, columns):
    across = [word for word in words if len(word) == columns]
    down = by_start(word for word in words if len(word) == rows)
    grids = [()]
    for _ in range(rows):
        longer = ((*grid, word) for grid in grids for word in across)
        grids = [grid for grid in longer if all(map(down.get, map("".join, zip(*grid))))]  # noqa: B905
    return grids


def symmetric_squares(words, side):
    starting, grids = by_start(words), [((), [""] * side)]
    for i in range(side):
        grids = [
            ((*rows, word), longer)
            for rows, columns in grids
            for word in starting[columns[i]]
            if all(map(starting.get, longer := list(map(str.__add__, columns, word))))
        ]
    return [rows for rows, _ in grids]


def assert_finds(expected, words, **query):
    """Counting has a build of its own where there is AVX-512, so this compares the builds too."""
    lexicon = Lexicon(words)
    found = [grid.rows for grid in find_squares(lexicon, threads=1, **query)]
    assert sorted(found) == sorted(expected) != []
    assert count_squares(lexicon, threads=1, **query) == len(expected)


def grids_by_task(search):
    for task in range(search.parts[0].count):
        chunks = []
        search.runner(0).run([task], StopFlag(), chunks.append)
        yield task, [tuple(line.split("/")) for line in "".join(chunks).split()]


def search_with(words, query, **changes):
    """With its split changed, as a checkpoint may have it."""
    lexicon = Lexicon(words)
    query = make_query(lexicon, query)
    split = Workload(lexicon, query).prepared().parts[0].split
    return Workload(lexicon, query).prepared([split._replace(**changes)])


# A size has three or four rows fewer than itself to look ahead in, and at most eight are taken.
@pytest.mark.parametrize(
    ("side", "letters", "count"),
    [(2, 5, 12), (3, 4, 30), (3, 64, 60), (4, 26, 100), (5, 4, 100), (5, 40, 200), (6, 26, 300),
     (7, 4, 70), (8, 64, 300), (9, 26, 200), (10, 33, 150), (11, 17, 150), (12, 4, 80),
     (15, 64, 80)],
)  # fmt: skip
def test_symmetric_squares_with_merging_and_lookahead(side, letters, count):
    words = words_with_variants(side, letters, count)
    assert_finds(symmetric_squares(words, side), words, size=side, symmetric=True)


@pytest.mark.parametrize("letters", [4, 40])
def test_constraints_see_each_of_the_merged_words(letters):
    words = words_with_variants(4, letters, 80)
    every, query = symmetric_squares(words, 4), {"size": 4, "symmetric": True}
    assert_finds([rows for rows in every if len(set(rows)) == 4], words, distinct=True, **query)
    with_diagonals = [r for r in every if words.issuperset(reference.entries(r, diagonals=True))]
    assert_finds(with_diagonals, words, diagonals=True, **query)
    some = sorted(every)[len(every) // 2]
    assert_finds([rows for rows in every if some[1] in rows], words, include=some[1], **query)
    stock = sorted("".join(some))
    with_stock = [rows for rows in every if sorted("".join(rows)) == stock]
    assert_finds(with_stock, words, letters="".join(stock), **query)


def test_the_best_symmetric_squares_tell_merged_words_apart():
    rng = random.Random(1)
    scores = {word: rng.randrange(100) for word in sorted(words_with_variants(4, 4, 80))}

    def merit(rows):
        return min(map(scores.get, rows)), sum(map(scores.get, rows))

    best = find_squares(Lexicon(scores), size=4, symmetric=True, best=10, threads=1)
    merits = sorted(map(merit, symmetric_squares(scores, 4)), reverse=True)
    assert [merit(grid.rows) for grid in best] == merits[:10]


@pytest.mark.parametrize("entries", [1, 2, 3])
@pytest.mark.parametrize("run", [1, 3, 20])
def test_a_task_holds_its_own_words_though_their_variants_are_anothers(entries, run):
    words = random_words(4, 3, 22)
    names = ("A1 across", "A2 across", "A3 across")[:entries]
    query = {"size": 4, "symmetric": True}
    search = search_with(words, query, entries=names, reading=(0, 1, 2, 3), run=run)
    found = [(task, rows) for task, grids in grids_by_task(search) for rows in grids]
    owner = search.parts[0].number
    assert sorted(found) == sorted((owner(r[:entries]), r) for r in symmetric_squares(words, 4))


@pytest.mark.parametrize("pieces", [3, 7])
def test_the_shares_of_a_symmetric_task_add_up(pieces):
    """An estimate takes these. They cut between variants in a walk as well as in a scan."""
    words = words_with_variants(4, 4, 800)
    query = {"size": 4, "symmetric": True}
    search = search_with(words, query, entries=("A1 across",), reading=(1, 2, 3, 0), run=len(words))
    shares = [search.runner(0).run([0], StopFlag(), share=(i, pieces)) for i in range(pieces)]
    assert sum(each.grids for each in shares) == count_squares(Lexicon(words), **query) > 0


@pytest.mark.parametrize(
    ("rows", "columns", "letters", "count"),
    [(3, 3, 4, 40), (4, 4, 3, 30), (3, 3, 64, 70), (2, 9, 40, 60), (3, 5, 4, 45), (5, 3, 33, 60)],
)
def test_grids_that_need_not_be_symmetric(rows, columns, letters, count):
    words = random_words(rows, letters, count) | random_words(columns, letters, count)
    assert_finds(rectangles(words, rows, columns), words, size=(rows, columns))


def mirror_owner(words, lines, rule):
    """By docs/formats.md: of a grid and its transpose, the one whose task has the grid."""
    readings = (tuple(word[line] for line in lines) for word in words)
    n = Counter(reading[:length] for reading in readings for length in (1, 2, 3))

    def place(rows):
        (a, b, e), (c, d, _), (f, _, _) = ([rows[i][j] for j in lines] for i in lines)
        across, down = n[a, b] * n[c, d], n[a, c] * n[b, d]
        is_close = b == c or (rule == 2 and max(across, down) <= 3 * min(across, down))
        if not is_close:
            return across, b
        if rule == 1:
            return n[f,], f
        return n[a, b, e] * n[c, d] * n[f,], b, f

    return lambda rows: min(rows, tuple(reference.columns(rows)), key=place)


@pytest.mark.parametrize("rule", [1, 2])
@pytest.mark.parametrize(
    ("side", "letters", "count", "lines"),
    [(3, 4, 45, (0, 1, 2)), (3, 64, 70, (2, 0, 1)), (4, 3, 28, (1, 3, 0))],
)
def test_a_mirror_puts_each_grid_in_the_task_that_its_rule_names(rule, side, letters, count, lines):
    words = random_words(side, letters, count)
    names = tuple(f"A{line + 1} across" for line in lines)
    split = {"entries": names[:1], "mirror": names, "reading": tuple(range(side)), "run": 1}
    search = search_with(words, {"size": side}, mirror_rule=rule, **split)
    found = [(task, rows) for task, grids in grids_by_task(search) for rows in grids]
    owner, tops = mirror_owner(words, lines, rule), sorted(words)
    expected = [(tops.index(owner(r)[lines[0]]), r) for r in rectangles(words, side, side)]
    assert sorted(found) == sorted(expected)


@pytest.mark.parametrize(
    ("side", "letters", "count", "lines"),
    [(4, 3, 40, (1, 3, 0)), (4, 64, 90, (0, 1, 2)), (5, 2, 14, (4, 3, 2)), (5, 4, 30, (0, 1, 2))],
)
def test_the_third_mirror_rule_gives_each_grid_once(side, letters, count, lines):
    words = random_words(side, letters, count)
    names = tuple(f"A{line + 1} across" for line in lines)
    split = {"entries": names[:1], "mirror": names, "reading": tuple(range(side)), "run": 1}
    search = search_with(words, {"size": side}, mirror_rule=3, **split)
    found = [rows for _, grids in grids_by_task(search) for rows in grids]
    assert sorted(found) == sorted(rectangles(words, side, side)) != []
    assert search.runner(0).run(range(len(words)), StopFlag()).grids == len(found)


@pytest.mark.parametrize(
    "query",
    [{"size": 5}, {"size": (4, 6)}, {"size": 6, "symmetric": True},
     {"pattern": "#..../...../..a../...../....#"}, {"size": 5, "no_transposes": True}],
    ids=str,
)  # fmt: skip
def test_shards_count_what_they_list_of_a_real_list(query):
    """Here frontiers fill many times over, which the lists for brute force are too short for."""
    query = {"min_score": 65, "threads": 1, **query}
    shards = [list(find_squares(shard=(i, 2), **query)) for i in (1, 2)]
    assert [count_squares(shard=(i, 2), **query) for i in (1, 2)] == list(map(len, shards))
    assert len(set(itertools.chain(*shards))) == sum(map(len, shards)) == count_squares(**query) > 0


# Version 0.1.0 wrote the files in half-done/, and gave these counts. Each stops at a task where
# today's mirror rule or reading order would have got elsewhere.
HALF_DONE = {
    "blank": ("squares --size 4 --distinct --min-score 80", 686),
    "symmetric": ("squares --size 5 --symmetric --min-score 80", 572),
    "rectangle": ("squares --size 4x7 --min-score 60", 246),
}


def copy_half_done(path, total):
    shutil.copy(path, "saved")
    assert 0 < json.loads(Path("saved").read_text())["count"] < total


@pytest.mark.parametrize("name", HALF_DONE)
def test_a_count_that_the_release_began_goes_on(run, name):
    line, total = HALF_DONE[name]
    copy_half_done(DATA / "half-done" / f"v1-{name}-count.json", total)
    assert run(line, "--count", "--checkpoint", "saved").out == f"{total}\n"


@pytest.mark.parametrize("name", HALF_DONE)
def test_a_listing_that_the_release_began_goes_on(run, name):
    line, total = HALF_DONE[name]
    copy_half_done(DATA / "half-done" / f"v1-{name}-listing.json", total)
    Path("out").write_text((DATA / "half-done" / f"v1-{name}.txt").read_text(), newline="\n")
    assert run(f"{line} --format line --output out --checkpoint saved").status == 0
    listed = Path("out").read_text().split()
    assert len(set(listed)) == len(listed) == total
    assert set(listed) == set(run(f"{line} --format line").out.split())


def test_an_old_checkpoint_keeps_its_mirror_rule_when_it_is_saved_again(run):
    line, total = HALF_DONE["blank"]
    copy_half_done(DATA / "half-done" / "v1-blank-count.json", total)
    run(line, "--count", "--checkpoint", "saved")
    saved = json.loads(Path("saved").read_text())
    assert (saved["version"], saved["parts"][0]["mirror_rule"]) == (3, 1)


def test_a_version_3_checkpoint_goes_on():
    """It has mirror rule 3, whose weights must never change."""
    saved = json.loads(Path(shutil.copy(DATA / "checkpoint-v3.json", "saved")).read_text())
    assert saved["parts"][0]["mirror_rule"] == 3 and 0 < saved["count"] < 1_787_056
    assert count_squares(checkpoint="saved") == 1_787_056


def test_a_version_2_checkpoint_goes_on(run):
    line, total = HALF_DONE["blank"]
    copy_half_done(DATA / "checkpoint-v2.json", total)
    assert run(line, "--count", "--checkpoint", "saved").out == f"{total}\n"
