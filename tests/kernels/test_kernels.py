"""The choice between the builds, and the kernels that other tests reach only through slow paths."""

import itertools
import math
import os
import platform
import random
import shutil
import subprocess
import sys
import sysconfig
from array import array

import pytest
import reference
from helpers import ON_ARM
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import GREEK, small_games

from wordsworth import Grid, Lexicon, _core, count_squares, find_squares
from wordsworth.engine.graph import line_graph, no_phases, solve
from wordsworth.game.lines import lines_of
from wordsworth.kernels import engine

CHANCES = [0.2, 0.5, 0.3]
THREE_LETTERS = list(map("".join, itertools.product(GREEK[:3], repeat=3)))
REPORT_BUILD = """
import sys
from wordsworth.kernels import engine, enumeration
print(enumeration.instruction_set(), "avx2" in engine.__file__.split("kernels")[-1])
"""


def output_of(code, emulator=(), **environment):
    command = [*emulator, sys.executable, "-c", code]
    return subprocess.check_output(command, text=True, env=os.environ | environment).split()


@pytest.mark.skipif(ON_ARM, reason="Arm has one build")
def test_the_portable_build_of_every_module_can_be_forced():
    assert output_of(REPORT_BUILD, WORDSWORTH_PORTABLE="1") == ["portable", "False"]


@pytest.mark.skipif(not ON_ARM, reason="needs Arm")
@pytest.mark.parametrize("portable", "01")
def test_arm_always_uses_neon(portable):
    assert output_of(REPORT_BUILD, WORDSWORTH_PORTABLE=portable) == ["neon", "False"]


@pytest.mark.skipif(
    platform.machine() != "x86_64" or not shutil.which("qemu-x86_64") or "LD_PRELOAD" in os.environ,
    reason="needs qemu-user on x86-64, and no sanitizer",
)
@pytest.mark.parametrize(
    "missing", ["", "avx", "avx2", "bmi1", "bmi2", "popcnt", "fma", "abm", "movbe", "xsave"]
)
def test_avx2_is_chosen_only_on_a_processor_with_all_that_it_needs(missing):
    emulator = ["qemu-x86_64", "-cpu", f"max,-{missing}" if missing else "max"]
    # The C library is kept off the instructions that it takes for granted beside AVX2.
    tunables = "glibc.cpu.hwcaps=-AVX2,-BMI2,-FMA"
    found = output_of(REPORT_BUILD, emulator, WORDSWORTH_PORTABLE="0", GLIBC_TUNABLES=tunables)
    assert found == (["portable", "False"] if missing else ["avx2", "True"])


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs free threading")
def test_importing_the_kernels_leaves_the_gil_off():
    assert output_of(REPORT_BUILD + "print(sys._is_gil_enabled())")[-1] == "False"


def test_enumeration_loads_without_the_engine():
    code = "import sys, wordsworth as w; w.count_squares('common', size=3); print(*sys.modules)"
    loaded = output_of(code)
    assert "wordsworth.kernels.enumeration" in loaded
    assert "wordsworth.kernels.engine" not in loaded


@given(st.sets(st.tuples(*[st.sampled_from([0, 1, 40, 63])] * 3), min_size=1), st.integers(0, 3))
def test_neighbourhoods_match_comparing_every_pair(words, edits):
    words = sorted(words)
    trie = _core.Trie(bytes(itertools.chain(*words)), 3, range(3))
    found = _core.neighbourhoods(trie, edits, array("d", range(len(words))))
    for word, totals in zip(words, found, strict=True):
        changes = [sum(a != b for a, b in zip(word, other, strict=True)) for other in words]
        near = [rank for rank, count in enumerate(changes) if 0 < count <= edits]
        assert totals == (len(near), sum(near))


@pytest.mark.parametrize(
    "letters", [GREEK, "".join(map(chr, range(0x4E00, 0x4E40)))], ids=["4", "64"]
)
@pytest.mark.parametrize("symmetric", [False, True])
def test_enumeration_with_full_frontiers_matches_brute_force(letters, symmetric):
    """Enough partial grids to be walked in batches, in a narrow alphabet and in the widest."""
    possible = list(map("".join, itertools.product(letters[:2] + letters[-2:], repeat=3)))
    words = {*random.Random(1).sample(possible, 50), *(letter * 3 for letter in letters)}
    starts = {word[:2] for word in words}
    tops = [
        top
        for top in itertools.product(words, repeat=2)
        if starts.issuperset(map("".join, zip(*top, strict=True)))
    ]
    expected = {
        rows
        for rows in ((*top, word) for top in tops for word in words)
        if words.issuperset(columns := tuple(map("".join, zip(*rows, strict=True))))
        and (columns == rows or not symmetric)
    }
    options = {"size": 3, "symmetric": symmetric, "threads": 1}
    assert count_squares(Lexicon(words), **options) == len(expected)
    assert {grid.rows for grid in find_squares(Lexicon(words), **options)} == expected


def test_constraints_keep_the_grids_that_meet_them():
    lexicon = Lexicon(random.Random(1).sample(THREE_LETTERS, 20))
    every = [grid.rows for grid in find_squares(lexicon, size=3)]

    def found(**options):
        return {grid.rows for grid in find_squares(lexicon, size=3, threads=1, **options)}

    distinct = {rows for rows in every if len({*rows, *reference.columns(rows)}) == 6}
    assert found(distinct=True) == distinct != set()
    assert found(no_transposes=True) == {min(r, tuple(reference.columns(r))) for r in every}
    letters = sorted("".join(every[len(every) // 2]))
    assert found(letters="".join(letters)) == {r for r in every if sorted("".join(r)) == letters}
    assert len(found(best=3) & set(every)) == 3


def table_values(rules):
    graph = line_graph(lines_of(rules))
    return engine.TableValues(graph, solve(graph, CHANCES, 0), no_phases(rules.size))


def alternating_turns(rules, *, follow_row=False):
    callers = [(engine.US, engine.CHANCE)[turn % 2] for turn in range(rules.size**2)]
    return engine.Turns(callers, CHANCES, follow_row=follow_row)


def score(rules, rows):
    return reference.grid_score(rows, set(rules.lexicon), rules.points, rules.scoring)


@settings(max_examples=20)
@given(small_games(empty=(0, 0)))
def test_annealing_rearranges_the_letters_and_knows_their_score(game):
    rules, rows = game
    lines = lines_of(rules)
    start = lines.cells(Grid.parse("/".join(rows)))
    annealer = engine.Annealer(table_values(rules), start, [False] * len(start), 1)
    total, cells = annealer.cool(2000, 3, 0.1, _core.StopFlag())
    assert sorted(cells) == sorted(start)
    assert total == score(rules, lines.grid(cells).rows) >= score(rules, rows)


@settings(max_examples=20)
@given(small_games(empty=(2, 36)), st.integers(1, 50), st.booleans())
def test_a_full_tree_goes_on_counting_playouts(game, room, follow_row):
    rules, rows = game
    cells = lines_of(rules).cells(Grid.parse("/".join(rows)))
    turns = alternating_turns(rules, follow_row=follow_row)
    tree = engine.Tree(table_values(rules), turns, cells, engine.ANY, engine.ANY, 5, 1, room)
    assert tree.grow(200, math.inf) == 200
    assert sum(visits for _, _, visits in tree.root()) == 200
    assert all(cells[cell] == _core.NO_LETTER for cell, _, _ in tree.root())


@settings(max_examples=10)
@given(small_games())
def test_the_table_trainer_changes_values_only_at_a_positive_rate(game):
    rules, _ = game
    graph = line_graph(lines_of(rules))
    table, phases = solve(graph, CHANCES, 0), no_phases(rules.size)
    start = table[:]
    turns = alternating_turns(rules)
    trainer = engine.TableTrainer(engine.TableValues(graph, table, phases), [turns])
    assert trainer.train(range(50), 1, 0) == trainer.train(range(50), 1, 0)
    assert table == start
    trainer.train(range(50), 1, 1)
    assert table != start
    assert all(map(math.isfinite, table))


@settings(max_examples=5)
@given(small_games())
def test_the_network_trainer_changes_weights_only_at_a_positive_rate(game):
    rules, _ = game
    values, weights = table_values(rules), array("f", [0]) * engine.network_size()
    engine.initialise_network(weights, 1)
    values.add_network(weights)
    start = weights[:]
    trainer = engine.NetworkTrainer(values, [alternating_turns(rules)])
    trainer.train(range(8), 1, 0)
    assert weights == start
    trainer.train(range(8), 1, 1)
    assert weights != start
    assert all(map(math.isfinite, weights))
