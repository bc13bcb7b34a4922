"""Each instruction set's primitives give what the portable ones give, to the last bit."""

import re
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import ON_ARM

from wordsworth import _core

ROOT = Path(__file__).parents[2]
KERNELS = ROOT / "wordsworth" / "kernels"
SETUP = runpy.run_path(ROOT / "setup.py")  # for the flags that the kernels are built with


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"needs {program}")


def digests(folder, compiler, instruction_set, emulator=()):
    """By call in primitives.c, the digest of its results."""
    need(compiler[0], *emulator)
    program, source = folder / "primitives", ROOT / "tests" / "primitives.c"
    subprocess.run([*compiler, *SETUP["FLAGS"], "-I", KERNELS, source, "-o", program], check=True)
    chosen, *lines = subprocess.check_output([*emulator, program], text=True).splitlines()
    assert chosen == instruction_set
    return dict(line.split("\t") for line in lines)


@pytest.fixture(scope="module")
def portable(tmp_path_factory):
    return digests(tmp_path_factory.mktemp("portable"), ["cc", "-DWORDSWORTH_PORTABLE"], "portable")


def test_every_primitive_is_compared(portable):
    declared = re.findall(r"^    \w+ (\w+)\(", (KERNELS / "simd.pxd").read_text(), re.MULTILINE)
    assert set(declared) == set(re.findall(r"(\w+)\(", " ".join(portable)))


@pytest.mark.skipif(not _core.uses_avx2(), reason="needs AVX2")
def test_avx2(portable, tmp_path):
    assert digests(tmp_path, ["cc", *SETUP["AVX2_FLAGS"]], "avx2") == portable


@pytest.mark.skipif(not ON_ARM, reason="needs Arm")
def test_neon(portable, tmp_path):
    assert digests(tmp_path, ["cc"], "neon") == portable


@pytest.mark.parametrize(
    "compiler",
    [["aarch64-linux-gnu-gcc"], ["clang", "--target=aarch64-linux-gnu"]],
    ids=["gcc", "clang"],
)
def test_neon_under_qemu(portable, tmp_path, compiler):
    need("aarch64-linux-gnu-gcc")  # clang links with its libraries
    assert digests(tmp_path, [*compiler, "-static"], "neon", ["qemu-aarch64"]) == portable
