import pickle
import shutil
from pathlib import Path

import pytest
from helpers import DATA, in_terminal, plain

import wordsworth
from wordsworth import Grid, Lexicon, Rules, census, find_squares, hint, load_games, review, score
from wordsworth.analysis.decency import shows_offence
from wordsworth.game.records import GameRecord
from wordsworth.game.view import Move
from wordsworth.lexicon import bundled

CRUDE = "shit shits shitting fucked whores sluttier raped dildos kikes wops arses tits pissed"
INNOCENT = (
    "class grape raccoon assess cocktail cockpit title spice spiced therapist analyst testing"
    " cunning pudding abiding hoes jigs welfare spade murder swanky button scrap japes lesbian"
)


def test_crude_words_go_and_innocent_ones_stay():
    whole, clean = Lexicon.load("large"), Lexicon.load("large", clean=True)
    assert [word for word in CRUDE.split() if word in clean or word not in whole] == []
    assert [word for word in INNOCENT.split() if word not in clean] == []
    assert 0.99 * len(whole) < len(clean) < len(whole)
    assert bundled.offensive_by_root(clean) == set()


def test_a_clean_bundled_list_reads_only_the_lengths_in_use(monkeypatch):
    lengths, tiers = set(), bundled.tiers
    monkeypatch.setattr(bundled, "tiers", lambda name, n: lengths.add(n) or tiers(name, n))
    clean = Lexicon.load("common", clean=True, fold_accents=True)
    assert "damn" not in clean.words(4)
    assert "darn" in pickle.loads(pickle.dumps(clean)).words(4)
    assert lengths <= {4}


def test_a_users_list_is_cleaned_in_its_own_spelling(run):
    Path("list").write_text("CLASS ACT;50\nFUCK THAT;60\nSHIT;50\nSHIP;40\n")
    assert list(Lexicon.load("list", clean=True)) == ["classact", "ship"]
    assert list(Lexicon.load("list", clean=True, spell="sh=š")) == ["classact", "šip"]
    report = run("words list --clean").out
    assert "2 offensive words\n" in report
    assert "shit" not in report.lower()


def test_squares_and_stable_words(run):
    query = {"pattern": "shit/..../..../....", "symmetric": True}
    assert wordsworth.count_squares(**query) > wordsworth.count_squares(**query, clean=True) == 0
    assert next(wordsworth.find_squares(**query, clean=True, include="shit")).rows[0] == "shit"
    assert wordsworth.estimate_squares(size=3, clean=True).grids.value < wordsworth.count_squares(
        size=3
    )
    assert run("squares --clean --count --pattern shit/..../..../....").out == "0\n"
    assert "shit" in set(wordsworth.neighbours("ship")) - set(
        wordsworth.neighbours("ship", clean=True)
    )
    assert "ass" not in [each.word for each in wordsworth.stable_words(length=3, clean=True)]


TEMPTING = "a.s/.../..."  # most of its grids start with one of two words, and one is crude
WAYS = [{"limit": 9999}, {"best": 9999}, {"random": 9999}, {"varied": True}]


def crude_words(grids):
    return bundled.offensive().intersection(word for grid in grids for word in grid.entries)


@pytest.mark.parametrize("way", WAYS, ids=min)
@pytest.mark.parametrize("query", [{"pattern": TEMPTING}, {"pattern": "#..s/..../..../...#"}])
def test_chosen_grids_are_clean_unless_told_otherwise(way, query):
    query = query | way | {"min_score": 80 if "#" in query["pattern"] else None}
    grids = list(find_squares("common", **query))
    assert grids and not crude_words(grids)
    assert "varied" in way or set(grids) == set(find_squares("common", **query, clean=True))
    assert crude_words(find_squares("common", **query | {"pattern": TEMPTING}, clean=False))


def test_counts_and_complete_listings_keep_the_whole_list(run):
    grids = list(find_squares(pattern=TEMPTING))
    assert "ass" in crude_words(grids)
    assert run(f"squares --pattern {TEMPTING} --count").out == f"{len(grids)}\n"
    assert len(run(f"squares --pattern {TEMPTING} --format line").out.split()) == len(grids)


def test_only_a_bundled_lists_words_are_left_out_unasked():
    def crude(*sources, **options):
        lexicon = pickle.loads(pickle.dumps(Lexicon.load(*sources, **options)))
        return crude_words(find_squares(lexicon, pattern=TEMPTING, limit=99999))

    Path("mine").write_text("ass\nsee\n")
    Path("scores").write_text("ass;99\n")
    assert crude("mine") == crude("common", "mine") == {"ass"}
    assert crude("mine", clean=True) == crude("common", rescore="scores") == set()
    assert crude("common", "knuth") == crude("common", spell="q=q") == set()
    allowing = Rules(allow="ass").lexicon
    assert crude_words(find_squares(allowing, pattern=TEMPTING, limit=99999)) == {"ass"}


def test_words_that_are_asked_for_stay_and_none_is_crude_backwards():
    assert next(find_squares(pattern="ass/.../...", limit=1)).rows[0] == "ass"
    assert "ass" in next(find_squares(size=3, include="ass", best=1)).entries
    turned = [Grid.parse(str(g)[::-1]) for g in find_squares(size=3, reversible=True, limit=99999)]
    assert turned and not crude_words(turned)


def test_a_screenful_and_a_puzzle_are_chosen_too(run):
    assert "fuck" not in plain(in_terminal("squares --pattern fuc./..../..../....").read())
    assert run("squares --pattern fuc./..../..../.... --format svg").status == 1


@pytest.mark.parametrize("flags", ["--limit 1", "--best 2", "--random 1", "--varied", "--clean"])
def test_it_says_when_only_offensive_words_would_make_a_grid(run, flags):
    ran = run(f"squares --pattern fuc./..../..../.... {flags}")
    assert ran == (1, "", "every grid needs offensive words, which --no-clean allows\n")
    assert run(f"squares --pattern fuc./..../..../.... {flags} --no-clean").status == 0
    assert run(f"squares --pattern fuq./..../..../.... {flags}").err.startswith("no grid exists")


@pytest.mark.parametrize("flags", ["--count", "--output out --checkpoint saved"])
def test_a_reason_says_if_it_holds_only_for_a_clean_list(run, flags):
    assert "with --clean" in run(f"squares --pattern fuc./..../..../.... --clean {flags}").err


def test_too_few_grids_are_not_called_all_when_offensive_words_make_more(run, monkeypatch):
    line = f"squares --words common --pattern {TEMPTING} --best 9999"
    assert "the others need offensive words" in run(line).err
    assert "in all" in run(line, "--no-clean").err
    assert "in all" in run("squares --words common --size 2 --best 9999").err
    monkeypatch.setattr("wordsworth.squares.finding.SECOND_LOOK_SECONDS", 0)
    monkeypatch.setattr("wordsworth.squares.finding.SECOND_LOOK_SHARE", 0)
    assert "--no-clean searches with them too" in run(line).err


def test_a_census_counts_every_grid_but_shows_a_clean_one():
    shutil.copy(DATA / "census-checkpoint-v1-offensive.json", "saved")  # from release 0.2.0
    unclean = census(sizes="4x6", checkpoint="saved", clean=False)[4, 6]
    usual = census(sizes="4x6", checkpoint="saved")[4, 6]
    assert usual.count == unclean.count
    assert crude_words([unclean.best]) and not crude_words([usual.best])
    assert usual.best == next(find_squares(size=(4, 6), best=1))
    assert census(sizes="4x6", checkpoint="saved", clean=False)[4, 6] == unclean


@pytest.mark.parametrize("few", [0, 2000])
def test_a_census_says_when_a_shape_has_only_offensive_grids(run, monkeypatch, few):
    monkeypatch.setattr("wordsworth.squares.census.running.FEW", few)
    Path("others").write_text("\n".join(set(Lexicon.load().words(3)) - {"ass", "see"}))
    line = "census --sizes 3 --exclude-file others --format csv --checkpoint saved"
    for _ in range(2):
        ran = run(line)
        assert ran.out.endswith("3,3,1,\n")
        assert "every grid of 3x3 needs offensive words" in ran.err
    assert run(line, "--no-clean")[1:] == ("rows,columns,count,best\n3,3,1,ass/see/see\n", "")


def test_new_games_are_clean_unless_told_otherwise(run):
    for name, flags in {"usual": "", "small": "--size 3", "unclean": "--no-clean"}.items():
        run(f"play --save {name} {flags}")
        assert load_games(name)[0].rules.clean == (name != "unclean")
    assert run("play --save unclean --size 5").status == 0
    assert run("play --save unclean --clean").refused("other options")
    assert run("play --save usual --no-clean").refused("other options")
    assert run("play --save small --size 3").status == 0


@pytest.mark.parametrize("flags", ["", "--size 5 --level casual"])
def test_a_released_game_resumes_as_it_was(run, flags):
    Path("data/games").mkdir(parents=True)
    shutil.copy(DATA / "play-v1.jsonl", "data/games/old.jsonl")
    assert "You: E S" in run(f"play {flags}").out
    assert load_games("data/games/old.jsonl") == load_games(DATA / "play-v1.jsonl")


def test_a_saved_game_outlasts_a_change_to_the_offensive_list(run, monkeypatch):
    run("play --save game")
    assert Path("game").stat().st_size < 10_000
    monkeypatch.setitem(vars(Lexicon.load()), "_offensive", frozenset({"cat"}))
    assert "cat" not in Rules(clean=True).lexicon
    assert "cat: yes" in run("play --save game", stdin=b"check cat\ne a1\n").out
    rules = load_games("game")[0].rules
    assert (rules.clean, "cat" in rules.lexicon, "shit" in rules.lexicon) == (True, True, False)


def test_hints_do_not_name_offensive_words_unless_they_are_allowed():
    def aims(rules):
        return {word for each in hint("shi./hide/idea/tear", rules=rules) for word in each.words}

    assert "shit" in aims(Rules(size=4, allow="shit", clean=True))
    assert "shit" not in aims(Rules(size=4))
    assert "ship" in aims(Rules(size=4))


@pytest.mark.parametrize(
    ("line", "letter", "clean", "turned"),
    [("fuc..", "k", False, False), ("bit.h", "c", True, False), ("q.ssq", "a", False, True)],
)
def test_no_hint_completes_an_offensive_word(line, letter, clean, turned):
    grid, cell = Grid.parse(line + "/....." * 4), (0, line.index("."))
    grid, cell = (grid.transposed(), cell[::-1]) if turned else (grid, cell)
    for given in (None, letter):
        moves = [
            each[:3] for each in hint(grid, letter=given, rules=Rules(clean=clean), rollouts=1)
        ]
        assert (letter, *cell) not in moves
    assert len(moves) == len(grid.empty_cells) - 1


def test_a_hint_may_complete_one_that_is_allowed_forced_or_inside_another():
    def cells(grid, letter, **house):
        return [each[1:3] for each in hint(grid, letter=letter, rules=Rules(size=4, **house))]

    assert cells("shi./hide/idea/tea.", "t") == [(3, 3)]
    assert (0, 3) in cells("shi./hide/idea/tea.", "t", allow="shit")
    assert cells("shi./hide/idea/tear", "t") == [(0, 3)]
    assert cells("pas./hide/idea/tea.", "s")[0] == (0, 3)


def test_no_review_advises_completing_an_offensive_word():
    cells = [0, 1, 3, 4, 5, 6, 7, 8, 2]  # the second seat's last call leaves C1 to the other
    moves = [
        Move(seat, letter, divmod(cells[turn], 3))
        for turn, letter in enumerate("tiqqqqqqq")
        for seat in (turn % 2, 1 - turn % 2)
    ]

    def advice(**house):
        rules = Rules(size=3, lexicon=Lexicon(["tit"]), **house)
        reviewed = review(GameRecord(rules, ("a", "b"), tuple(moves)), seat=1, rollouts=50).moves
        return {
            each.grid.with_letter(each.best.cell, each.best.letter).rows[0] for each in reviewed
        }

    assert "tit" in advice(allow="tit")
    assert "tit" not in advice()


@pytest.mark.parametrize(
    ("line", "rules", "shown"),
    [
        ("shitq", {}, True),
        ("qshit", {"clean": True}, True),
        ("qassq", {}, True),
        ("class", {}, False),
        ("class", {"scoring": "all"}, True),
        ("shitq", {"allow": "shit"}, False),
        ("qwnqq", {"lexicon": Lexicon(["wn", "cat"]), "points": {2: 1, 3: 3}}, True),
        ("qwnqq", {"lexicon": Lexicon(["wn", "cat"])}, False),
    ],
)
def test_what_a_grid_shows(line, rules, shown):
    grid = Grid.parse(line + "/qqqqq" * 4)
    assert shows_offence(grid, Rules(**rules)) == shown
    assert shows_offence(grid.transposed(), Rules(**rules)) == shown


def test_a_review_suggests_no_offensive_grid():
    def best(**house):
        rules = Rules(size=3, players=2, lexicon=Lexicon(["tit", "its"]), **house)
        moves = [
            Move(seat, letter, divmod(turn, 3))
            for turn, letter in enumerate("tttiiqqqs")
            for seat in (turn % 2, 1 - turn % 2)
        ]
        found = review(GameRecord(rules, ("a", "b"), tuple(moves)), rollouts=1).best_grid
        return {line.word for line in score(found, rules=rules).lines} - {None}

    assert "tit" in best(allow="tit")
    assert best() == {"its"}
