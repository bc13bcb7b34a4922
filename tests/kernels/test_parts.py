"""Each .pxi says what it takes from elsewhere, which `include` alone would not show."""

import re
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[2] / "wordsworth"
MODULES = [PACKAGE / "_core.pyx", *sorted(PACKAGE.glob("kernels/*.pyx"))]

STRINGS_AND_COMMENTS = re.compile(r'""".*?"""|"[^"\n]*"|#[^\n]*', re.DOTALL)
CIMPORT = re.compile(r"^(?:from \S+ )?cimport (\([^)]*\)|.*)$", re.MULTILINE)
FROM_PART = re.compile(r"^# From (\w+\.pxi):(.*(?:\n#    .*)*)", re.MULTILINE)
TOP_LEVEL = re.compile(r"^(?:cp?def|def|ctypedef) (?!extern)[^(=:\n]*?(\w+) ?(?:[(=:]|$)", re.M)
MEMBERS = re.compile(r"^cp?def (?:enum|extern).*\n((?:    .*\n)+)", re.MULTILINE)
MEMBER = re.compile(r"^    (?:[\w*]+ )*?([A-Za-z]\w*)(?:\(| =| *$)", re.MULTILINE)
NOT_AN_ATTRIBUTE = re.compile(r"(?<![.\w])\w+")


def code_of(path):
    return STRINGS_AND_COMMENTS.sub("", path.read_text(encoding="utf-8"))


def cimported(path):
    return set(re.findall(r"\w+", " ".join(CIMPORT.findall(code_of(path)))))


def defined(path):
    code = code_of(path)
    return {*TOP_LEVEL.findall(code), *MEMBER.findall("".join(MEMBERS.findall(code)))} - {"enum"}


def used(path):
    code = re.sub(r"(?m)^    c?def [^(=\n]*?\w+(?=\(\s*self\b)", "", code_of(path))  # a method
    return set(NOT_AN_ATTRIBUTE.findall(CIMPORT.sub("", code)))


def parts_of(module):
    return [module.parent / name for name in re.findall(r'include "(.*)"', module.read_text())]


def shared(module):
    """What a part may use without saying: the declarations of the .pxd, and C's integer types."""
    contract = module.with_suffix(".pxd")
    return defined(contract) | {name for name in cimported(contract) if name.endswith("_t")}


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.stem)
def test_a_part_names_what_it_takes_from_other_parts_and_those_come_earlier(module):
    parts = parts_of(module)
    offered = {part.name: defined(part) - shared(module) for part in parts}
    for index, part in enumerate(parts):
        needed = used(part) - defined(part)
        taken = {name: names & needed for name, names in offered.items() if names & needed}
        lines = FROM_PART.findall(part.read_text(encoding="utf-8"))
        assert {name: set(re.findall(r"\w+", names)) for name, names in lines} == taken, part.name
        assert set(taken) <= {earlier.name for earlier in parts[:index]}, part.name


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.stem)
def test_a_part_does_not_lean_on_what_another_cimports(module):
    files = [module, module.with_suffix(".pxd"), *parts_of(module)]
    in_scope = set().union(*map(cimported, files)) - shared(module)
    for part in parts_of(module):
        assert cimported(part) == used(part) & in_scope, part.name
