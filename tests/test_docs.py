"""The examples in the README and the docs run, and say what they claim."""

import doctest
import re
import runpy
import shlex
import subprocess
import sys
import typing
from pathlib import Path

import pytest

import wordsworth
from wordsworth import cli
from wordsworth.cli import COMMANDS
from wordsworth.strategies.registry import BUILT_IN

ROOT = Path(__file__).parent.parent
PAGES = [
    ROOT / "README.md",
    ROOT / "CONTRIBUTING.md",
    ROOT / "CHANGELOG.md",
    *sorted((ROOT / "docs").glob("*.md")),
]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page):
    source = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_command_examples(page, run):
    """What an example shows must be all that it prints, but where it has a line of three dots."""
    for example in "".join(blocks(page, "console")).split("$ wordsworth ")[1:]:
        line, _, shown = example.partition("\n")
        ran = run("", *shlex.split(line.replace("examples/", f"{ROOT}/examples/"), comments=True))
        found_none = shown.startswith("no grid exists") or ": no, " in shown
        assert ran.status == (1 if found_none else 0), line
        printed = "".join(
            f"{each.rstrip()}\n" for each in (ran.out + ran.err).strip("\n").split("\n")
        )
        assert printed.strip(), line
        if shown.strip():
            pieces = re.split(r"^\.\.\.\n", shown.strip("\n") + "\n", flags=re.MULTILINE)
            assert re.fullmatch("(?s:.+)".join(map(re.escape, pieces)), printed), (line, printed)


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_commands_that_are_too_long_to_run_at_least_parse(page):
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("wordsworth "):
            _, name, *arguments = shlex.split(line, comments=True)
            assert name in COMMANDS, line
            cli.wordsworth.get_command(None, name).make_context(name, arguments)


@pytest.mark.slow
def test_the_themed_crossword_from_start_to_finish(run):
    text = (ROOT / "docs" / "crosswords.md").read_text()
    steps = text.partition("## A themed")[2].partition("\n## ")[0]
    grid = (ROOT / "examples" / "autumn.txt").read_text()
    assert "".join(grid.split()) in "".join(steps.split())
    for line in re.findall(r"^ +wordsworth (.*)", steps, re.MULTILINE):
        arguments = shlex.split(line.replace("examples/", f"{ROOT}/examples/"))
        assert run("", *arguments).status == 0, line
    answers = {entry.answer for entry in wordsworth.Puzzle.load("autumn-key.svg").entries}
    assert {"pumpkinseed", "harvestmoon"} <= answers


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https:)([^)]+)\)", page.read_text()):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def as_code(pages):
    """All that some pages set in backticks."""
    return " ".join(
        re.findall(r"(?s)```.*?```|`[^`]+`", "".join(page.read_text() for page in pages))
    )


def test_the_docs_name_every_command_and_flag_and_no_other():
    commands = [cli.wordsworth.get_command(None, name) for name in COMMANDS]
    options = [option for each in [cli.wordsworth, *commands] for option in each.params]
    flags = {flag for each in options for flag in each.opts + each.secondary_opts if flag[0] == "-"}
    about_other_tools = ("CONTRIBUTING.md", "performance.md", "benchmarks.md")
    manual = [page for page in PAGES if page.name not in about_other_tools]
    code = re.sub(r"dask (scheduler|worker) .*", "", as_code(manual))
    assert set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", code)) == flags | {"--help"}
    assert set(re.findall(r"(?<!import )wordsworth ([a-z]+)\b", code)) >= set(COMMANDS)


def test_the_reference_explains_the_names_that_have_no_docstring():
    public = {name: getattr(wordsworth, name) for name in wordsworth.__all__}
    aliases = {name for name, thing in public.items() if typing.get_origin(thing)}
    page = (ROOT / "docs" / "reference.md").read_text()
    assert set(re.findall(r"^\| `(\w+)` \|", page, re.MULTILINE)) == aliases


def test_the_paths_that_the_docs_name_exist():
    pattern = r"`([\w/]+\.(?:py|pyi|pyx|pxd|pxi|h|c))`"
    named = {name for page in PAGES for name in re.findall(pattern, page.read_text())}
    folders = [
        ROOT / name for name in ("wordsworth", "wordlists", "tests", "benchmarks", "examples")
    ]
    files = [ROOT / "setup.py", *(path for folder in folders for path in folder.rglob("*.*"))]
    paths = [path.as_posix() for path in files]
    assert {name for name in named if not any(p.endswith(f"/{name}") for p in paths)} == set()


def test_the_example_strategy():
    bot = ROOT / "examples" / "my_bot.py"
    assert bot.read_text() in (ROOT / "docs" / "strategies.md").read_text()
    assert wordsworth.play_game(f"{bot}:MyBot", "random", seed=1).replay().winners == (0,)


def test_the_example_that_improves_a_bot():
    command = [sys.executable, ROOT / "examples" / "better_bot.py"]
    printed = subprocess.check_output(command, text=True)
    assert printed.startswith("Learned is better than Trusting")


def test_the_example_that_learns_values():
    command = [sys.executable, ROOT / "examples" / "learn_values.py", "11"]
    printed = subprocess.check_output(command, text=True)
    before, after = map(float, re.findall(r"a mean score of (\S+)", printed))
    assert before < 20 and after > 65
    assert "is better than expectimax" in printed


@pytest.mark.parametrize(
    ("name", "needs", "printed"),
    [
        ("openspiel_game", "pyspiel", r"returns \[1.0, -1.0\] scores \(\d\d, \d+\)\n"),
        ("gymnasium_games", "gymnasium", r"random moves: [4-9]\.\d\nthe teacher's: [78]\d\.\d\n"),
        ("pettingzoo_game", "pettingzoo", r"(player_\d reward -?[01].0 score \d+\n){2}"),
        ("pettingzoo_opponent", "pettingzoo", r"(episode \d reward -1.0 score \d+\n){3}"),
    ],
)
def test_the_adapter_examples(name, needs, printed, capsys):
    pytest.importorskip(needs)
    runpy.run_path(str(ROOT / "examples" / f"{name}.py"))
    assert re.fullmatch(printed, capsys.readouterr().out)


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_strategy_is_in_the_table(name):
    assert f"\n| `{name}` | " in (ROOT / "docs/strategies.md").read_text()
