"""The examples in the README and the docs run, and say what they claim."""

import doctest
import re
import runpy
import shlex
from pathlib import Path

import pytest

import wordsworth
from wordsworth.cli import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page):
    source = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_command_examples(page, run):
    for example in "".join(blocks(page, "console")).split("$ wordsworth ")[1:]:
        line, _, shown = example.partition("\n")
        ran = run("", *shlex.split(line, comments=True))
        assert ran.status in (0, 1), line
        if shown.strip():
            assert (ran.out + ran.err).split() == shown.split(), line


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_public_name_and_option_is_in_the_docs(run):
    text = "".join(page.read_text() for page in PAGES)
    names = [name for name in wordsworth.__all__ if getattr(wordsworth, name)]
    for command in COMMANDS:
        names += [f"wordsworth {command}", *re.findall(r"--[a-z-]+", run(f"{command} --help").out)]
    assert [name for name in names if name not in text] == []


def test_the_example_strategy():
    bot = ROOT / "examples" / "my_bot.py"
    assert bot.read_text() in (ROOT / "docs" / "strategies.md").read_text()
    assert wordsworth.play_game(f"{bot}:MyBot", "random", seed=1).replay().winners == (0,)


@pytest.mark.parametrize(
    ("name", "needs"), [("openspiel", "pyspiel"), ("pettingzoo", "pettingzoo")]
)
def test_the_adapter_examples(name, needs, capsys):
    pytest.importorskip(needs)
    runpy.run_path(str(ROOT / "examples" / f"{name}_game.py"))
    assert "score" in capsys.readouterr().out
