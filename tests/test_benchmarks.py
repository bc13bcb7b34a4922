"""The benchmark suite runs, and its methods hold. Nothing here depends on how fast anything is."""

import subprocess
import sys
from pathlib import Path

import pytest
from figures import Figure, table
from races import Runner, Side, race
from timing import Alternation, Reference

ROOT = Path(__file__).parent.parent


@pytest.mark.slow
def test_a_slice_of_the_suite_runs_untimed():
    chosen = "test_trie or test_annealing or test_six_theme_words or (test_evaluate and exact-50)"
    command = [sys.executable, "-m", "pytest", "benchmarks", "--benchmark-disable", "-k", chosen]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "5 passed" in ran.stdout
    assert "figures and targets" not in ran.stdout


def test_a_cost_ignores_a_slowing_machine_and_a_cold_start():
    now, reference_times, workload_times = [0], iter([1, 1, 3, 3]), iter([50, 10, 15])
    reference = Reference("units", lambda: now.append(next(reference_times)), lambda: sum(now))
    alternation = Alternation(lambda: now.append(next(workload_times)), reference)
    alternation.run(rounds=3)
    assert alternation.cost == 5


def test_the_table_shows_rates_misses_and_changes():
    figures = [
        Figure("a group", "slow", 3, "units", at_most=2, per_second=2_500_000, work="grids"),
        Figure("a group", "strong", 80, "points", at_least=79),
        Figure("a group", "weak", 78, "points", at_least=79),
    ]
    _, *lines = table(figures, saved={"slow": 1.5})
    assert [" ".join(line.split()) for line in lines] == [
        "a group",
        "slow 2.5M grids/s <= 2 3.00 units, +100% since saved MISSED",
        "strong >= 79 80.00 points",
        "weak >= 79 78.00 points MISSED",
    ]


def test_a_race_goes_on_until_all_have_finished_and_reports_a_crash():
    quick, slow = Runner(["echo", "quick"]), Runner(["sh", "-c", "sleep 0.1; echo slow"])
    race(Side([quick], 0.01), Side([slow], 0.01))
    assert {lap.output for lap in quick.laps} == {"quick\n"}
    assert {lap.output for lap in slow.laps} == {"slow\n"}
    with pytest.raises(subprocess.CalledProcessError):
        race(Side([Runner(["false"])], 0.01))
