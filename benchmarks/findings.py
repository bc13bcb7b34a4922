"""The experiments behind docs/findings.md. Name the ones to run; each prints its figures."""

import argparse
import itertools
import math
import random
import statistics
import string
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy
from puzzles import rubbed_out

from wordsworth import (
    Call,
    Die,
    Grid,
    Lexicon,
    Rules,
    ShapeCount,
    hint,
    make_strategy,
    move_values,
    play_game,
    prepare,
    run_match,
    score,
    solve,
)
from wordsworth import census as take_census
from wordsworth.game.letters import letter_chances
from wordsworth.grid import MAX_SIDE, cell_name
from wordsworth.intervals import Interval, mean_interval
from wordsworth.session.state import LEVELS
from wordsworth.tournament.summary import Tally

SEED = 2026  # no training or tuning used it
SCRIPTED = f"{Path(__file__).with_name('scripted.py')}:Scripted"
CALLERS: dict[Die, str] = {"uniform": "random", "english": "english-random"}
VARIANTS: dict[str, dict[str, Any]] = {
    "usual": {},
    "--size 3": {"size": 3},
    "--size 4": {"size": 4},
    "--size 6": {"size": 6},
    "--players 3": {"players": 3},
    "--players 6": {"players": 6},
    "--points 3:1,4:5,5:10": {"points": {3: 1, 4: 5, 5: 10}},
    "--points 2:2,3:3,4:4,5:10": {"points": {2: 2, 3: 3, 4: 4, 5: 10}},
    "the same, --scoring disjoint": {"points": {2: 2, 3: 3, 4: 4, 5: 10}, "scoring": "disjoint"},
    "--scoring maximal": {"scoring": "maximal"},
    "--scoring all": {"scoring": "all"},
    "--random-first": {"random_first": True},
    "--open-grids": {"open_grids": True},
    "--follow-row": {"follow_row": True},
    "--follow-row --open-grids": {"follow_row": True, "open_grids": True},
}
GERMAN = "/usr/share/dict/ngerman"  # Debian's wngerman
SHORTLY_TRAINED: dict[str, dict[str, Any]] = {
    "--words common": {"lexicon": "common"},
    "--words ngerman": {"lexicon": GERMAN},
    "standard, spelled backwards": {"lexicon": Lexicon(word[::-1] for word in Lexicon.load())},
    "--points 3:1,4:5,5:10": {"points": {3: 1, 4: 5, 5: 10}},
    "--follow-row": {"follow_row": True},
    "--players 3": {"players": 3},
    "--size 3": {"size": 3},
    "--size 4": {"size": 4},
    "--size 6": {"size": 6},
}

experiments: dict[str, Callable[[], None]] = {}
settings = argparse.Namespace(workers=None)


def experiment(function: Callable[[], None]) -> None:
    experiments[function.__name__] = function


def shown(interval: Interval | None, scale: float = 1, digits: int = 1) -> str:
    assert interval
    margin = (interval.high - interval.low) / 2
    return f"{scale * interval.value:.{digits}f} ± {scale * margin:.{digits}f}"


def match(spec: str, opponent: str, games: int, rules: Rules | None = None) -> tuple[Tally, Tally]:
    results = run_match(
        spec, opponent, games=games, seed=SEED, rules=rules, workers=settings.workers
    )
    return results.pairing(spec, opponent), results.pairing(opponent, spec)


@experiment
def strength() -> None:
    simple = dict.fromkeys(("random", "english-random", "sleepy", "think-right"), 4000)
    for spec, games in (simple | {"expectimax": 400, "mcts": 400}).items():
        scores = [shown(match(spec, caller, games)[0].score) for caller in CALLERS.values()]
        print(f"| `{spec}` | {' | '.join(scores)} | {games:,} |", flush=True)


def score_without_luck(spec: str, frequencies: Die, number: int) -> float:
    """Less what each of the other's letters was worth beyond the mean letter, which averages 0."""
    seat, specs = number % 2, [spec, CALLERS[frequencies]]
    record = play_game(*(reversed(specs) if seat else specs), seed=SEED + number)
    chances, luck = letter_chances(frequencies, record.rules.lexicon), 0.0
    for game, move in record.positions():
        if move.seat == seat and game.pending_letter:
            view, worths = game.view(seat), {}
            for letter in record.rules.alphabet:
                calls = (*view.calls[:-1], Call(1 - seat, letter))
                values = move_values(replace(view, calls=calls), frequencies=frequencies)
                worths[letter] = numpy.nanmax(values)
            luck += worths[move.letter] - numpy.dot(chances, [*worths.values()])
    return record.replay().scores[seat] - luck


def mean_without_luck(spec: str, frequencies: Die, games: int) -> str:
    """Each pair of games has both seats."""
    with ProcessPoolExecutor(settings.workers) as pool:
        play = partial(score_without_luck, spec, frequencies)
        scores = list(pool.map(play, range(games), chunksize=10))
    return shown(mean_interval(numpy.reshape(scores, (-1, 2)).mean(axis=1).tolist()), digits=2)


@experiment
def strongest() -> None:
    for spec, games in {"greedy": 1000, "expert": 300}.items():
        scores = [mean_without_luck(spec, frequencies, games) for frequencies in CALLERS]
        print(f"| `{spec}` | {' | '.join(scores)} | {games:,} |", flush=True)


@experiment
def openings() -> None:
    for caller in CALLERS:
        values: dict[str, list[float]] = {}
        for seed in range(8):
            for each in hint(Grid.empty(), frequencies=caller, seed=seed):
                move = f"{each.letter} {cell_name((each.row, each.column))}"
                values.setdefault(move, []).append(each.expected)
        best = sorted(values, key=lambda move: -sum(values[move]))[:8]
        print(caller, {move: shown(mean_interval(values[move])) for move in best})
    for letter in "aeiorstq":
        first = hint(Grid.empty(), letter=letter, frequencies="english")[0]
        print("placing", letter, cell_name((first.row, first.column)), f"{first.expected:.1f}")


@experiment
def layout() -> None:
    games = [play_game("greedy", "random", seed=SEED + n).replay() for n in range(300)]
    scores = [score(game.grids[0]) for game in games]
    for index in range(5):
        points = [(each.rows[index].points + each.columns[index].points) / 2 for each in scores]
        print("row and column", index + 1, shown(mean_interval(points)))


@experiment
def first() -> None:
    for spec, games in (
        ("expert:rollouts=100", 300),
        ("rival:rollouts=100", 300),
    ):
        seats = run_match(spec, spec, games=games, seed=SEED, workers=settings.workers).by_seat
        print(spec, games, [shown(seat.score) for seat in seats], shown(seats[0].share, 100))


@experiment
def hurting() -> None:
    for spite in (0, 1, 2):
        ours, theirs = match(f"rival:rollouts=100,spite={spite}", "expert:rollouts=100", 200)
        print(spite, shown(ours.score), shown(theirs.score), shown(ours.share, 100))


@experiment
def variety() -> None:
    for spec, games in (("greedy", 200), ("rival:rollouts=20", 100)):
        grids = [play_game(spec, spec, seed=SEED + n).replay().grids[0] for n in range(games)]
        print(spec, games, len({min(str(grid), str(grid.transposed())) for grid in grids}))
    for opponent in ("greedy", "english-random", "rival:rollouts=20"):
        records = [play_game("rival:rollouts=20", opponent, seed=SEED + n) for n in range(100)]
        scores = [score(record.replay().grids[0]) for record in records]
        held = [{word.text for line in each.lines for word in line.words} for each in scores]
        print("against", opponent, Counter(itertools.chain(*held)).most_common(6), flush=True)


@experiment
def scripts() -> None:
    """Random scripts, and the best of them again on fresh seeds, as luck flatters a winner."""
    for player, options, count, trial, games in (
        ("greedy", "", 60, 60, 600),
        ("rival", "rollouts=20", 16, 40, 300),
    ):
        defender = f"{player}:{options}".rstrip(":")
        attackers = [
            f"{SCRIPTED}:player={player},script={script},{options}".rstrip(",")
            for script in random_scripts(count)
        ]
        shares = {each: share_of(each, defender, trial, SEED + 1) for each in attackers}
        print(defender, "gives", shown(mean_interval(list(shares.values())), 100), "on average")
        for attacker in sorted(shares, key=shares.__getitem__)[-2:]:
            share = match(attacker, defender, games)[0].share
            print(attacker.rpartition(":")[2], shown(share, 100), flush=True)


def random_scripts(count: int) -> list[str]:
    rng, scripts = random.Random(SEED), []
    for _ in range(count):
        letters = rng.choice((string.ascii_lowercase, "qxzjvkwy", "aeiouy", "bcdfghlmnp"))
        wait = rng.choice((0, 0, 0, 0, 1, 2, 3, 5, 8))
        scripts.append("." * wait + "".join(rng.choices(letters, k=rng.randint(1, 4))))
    return scripts


def share_of(spec: str, opponent: str, games: int, seed: int) -> float:
    results = run_match(spec, opponent, games=games, seed=seed, workers=settings.workers)
    share = results.pairing(spec, opponent).share
    assert share
    return share.value


@experiment
def spites() -> None:
    for spite in (0.3, 0.6, 1.4, 2.5):
        ours, _ = match(f"rival:rollouts=100,spite={spite}", "rival:rollouts=100", 200)
        print(spite, shown(ours.score), shown(ours.share, 100), flush=True)


@experiment
def effort() -> None:
    for rollouts, games in ((30, 400), (3000, 80)):
        print(rollouts, games, mean_without_luck(f"expert:rollouts={rollouts}", "uniform", games))


@experiment
def foresight() -> None:
    for caller, opponent in CALLERS.items():
        rearranged, foreseen = [], []
        for number in range(20):
            seat, specs = number % 2, ["expert:rollouts=300", opponent]
            game = play_game(
                *(reversed(specs) if seat == 1 else specs), seed=SEED + number
            ).replay()
            calls = game.view(seat).calls
            all_letters = "".join(call.letter for call in calls)
            theirs = "".join("." if call.seat == seat else call.letter for call in calls)
            rearranged.append(solve(Grid.empty(), all_letters, seconds=3).total)
            foreseen.append(solve(Grid.empty(), theirs, seconds=3).total)
        print(caller, shown(mean_interval(rearranged)), shown(mean_interval(foreseen)))


@experiment
def proofs() -> None:
    """Grids from real games, with some cells rubbed out."""
    games = [play_game("greedy", [*CALLERS.values()][n % 2], seed=SEED + n) for n in range(20)]
    for empty, is_given in itertools.product((10, 15, 20, 25), (False, True)):
        times, proven = [], 0
        for number, game in enumerate(games):
            grid, letters = rubbed_out(game.replay().grids[0], empty, seed=number)
            start = time.process_time()
            proven += solve(grid, letters if is_given else None, seconds=60).proven
            times.append(time.process_time() - start)
        spread = f"median {statistics.median(times):.3f} s, most {max(times):.3f} s"
        print(empty, "given" if is_given else "free", f"{proven} of 20,", spread, flush=True)


@experiment
def pruning() -> None:
    record = play_game("greedy", "random", seed=SEED)
    views = [(game.view(0), game.pending_letter) for game, m in record.positions() if m.seat == 0]
    for depth, first_turn, last_turn in ((2, 0, 25), (3, 0, 13), (3, 13, 25), (4, 18, 25)):
        nodes = []
        for prune in (False, True):
            player: Any = make_strategy("expectimax", seed=0, depth=depth, prune=prune)
            for view, letter in views[first_turn:last_turn]:
                _ = player.place(view, letter) if letter else player.call(view)
            nodes.append(player.nodes)
        print(
            f"depth {depth}, turns {first_turn + 1}-{last_turn}",
            nodes,
            f"{1 - nodes[1] / nodes[0]:.0%} saved",
        )


@experiment
def levels() -> None:
    everyday = Lexicon.load("common")
    for level in ("beginner", "easy", "casual", "hard"):
        games = [play_game(LEVELS[level], "english-random", seed=SEED + n) for n in range(200)]
        games += [play_game("english-random", LEVELS[level], seed=SEED + n) for n in range(200)]
        scores = [score(game.replay().grids[game.players.index(LEVELS[level])]) for game in games]
        lines = [line for each in scores for line in each.lines if line.words]
        obscure = sum(line.points for line in lines if line.words[0].text not in everyday)
        totals = [each.total for each in scores]
        print(level, shown(mean_interval(totals)), f"{obscure / sum(totals):.0%}", flush=True)


@experiment
def short_training() -> None:
    """Needs an empty cache, for the times to mean anything."""
    for name, options in SHORTLY_TRAINED.items():
        if options.get("lexicon") == GERMAN and not Path(GERMAN).exists():
            continue
        start, rules = time.process_time(), Rules(**options)
        games = 200 if rules.size == 6 else 1000
        prepare(rules, threads=1)
        seconds = time.process_time() - start
        scores = [
            shown(match(spec, "english-random", games, rules)[0].score)
            for spec in ("greedy:model=none", "greedy")
        ]
        print(f"| `{name}` | {seconds:.0f} | {' | '.join(scores)} |", flush=True)


@experiment
def variants() -> None:
    for name, options in VARIANTS.items():
        rules = Rules(**options)
        games, duels = (24, 200) if rules.size == 6 or rules.players == 6 else (100, 100)
        rivals, _ = match("rival:rollouts=50", "expert:rollouts=50", duels, rules)
        both = ["rival:rollouts=50"] * 2
        seats = run_match(
            *both, games=games, seed=SEED, rules=rules, workers=settings.workers
        ).by_seat
        typical = math.fsum(seat.score.value for seat in seats if seat.score) / rules.players
        strong, simple = match("greedy", "think-right", max(games, 60), rules)
        assert strong.score and simple.score
        columns = [
            f"{typical:.0f}",
            shown(seats[0].share, 100),
            shown(rivals.share, 100),
            f"{strong.score.value:.0f} to {simple.score.value:.0f}",
        ]
        print(f"| `{name}` | {' | '.join(columns)} |", flush=True)


def markdown_table(headings: list[str], rows: list[list[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:], ""])


def best_grids_table(shapes: list[ShapeCount]) -> str:
    rows = [[f"{s.rows}×{s.columns}", f"{s.count:,}", f"`{s.best}`"] for s in shapes]
    return markdown_table(["shape", "grids", "most familiar"], rows)


@experiment
def census() -> None:
    """Every shape's count, the best square of each size, and the grids with the most cells."""
    start = time.process_time()
    result = take_census("standard", sizes=f"2-{MAX_SIDE}", threads=settings.workers)
    filled = [shape for shape in result if shape.count and shape.rows <= shape.columns]
    heights = range(2, max(shape.rows for shape in filled) + 1)
    widths = range(2, max(shape.columns for shape in filled) + 1)
    counts = [
        [str(columns), *(f"{result[r, columns].count:,}" if r <= columns else "" for r in heights)]
        for columns in widths
    ]
    print(markdown_table(["columns", *(f"{rows} rows" for rows in heights)], counts))
    print(f"A transpose has the same count. No other shape up to {MAX_SIDE} a side has a grid.\n")
    print(best_grids_table([shape for shape in filled if shape.rows == shape.columns]))
    print(best_grids_table(sorted(filled, key=lambda shape: -shape.rows * shape.columns)[:5]))
    print(f"{time.process_time() - start:.0f} CPU seconds")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=list(experiments))
    parser.add_argument("--workers", type=int)
    parser.parse_args(namespace=settings)
    for name in settings.names:
        print(f"## {name}", flush=True)
        experiments[name]()


if __name__ == "__main__":
    main()
