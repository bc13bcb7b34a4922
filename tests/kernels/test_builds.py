"""The choice between the builds of the kernels."""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from helpers import ON_ARM

import wordsworth
from wordsworth import _core, kernels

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


@pytest.fixture
def local_build(tmp_path):
    """Runs the command from a copy of the package that has the kernels only for AVX2."""
    if not _core.uses_avx2():
        pytest.skip("needs AVX2")
    package = tmp_path / "local" / "wordsworth"
    left_out = shutil.ignore_patterns("__pycache__", "avx512")
    shutil.copytree(Path(wordsworth.__file__).parent, package, ignore=left_out)
    for portable in package.glob("kernels/*" + sysconfig.get_config_var("EXT_SUFFIX")):
        portable.unlink()

    def run(*arguments, **environment):
        environment = os.environ | {"PYTHONPATH": str(package.parent)} | environment
        return subprocess.run(
            [sys.executable, *arguments], env=environment, capture_output=True, text=True
        )

    return run


def test_a_local_build_that_is_asked_for_the_portable_kernels_says_what_to_do(local_build):
    ran = local_build("-m", "wordsworth", "--version", WORDSWORTH_PORTABLE="1")
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1)
    assert ran.stderr.endswith("run make build-all\n")


def test_a_local_build_moved_to_a_processor_with_avx512_counts_with_avx2(local_build):
    code = """
from wordsworth import _core, kernels
_core.uses_avx512 = lambda: True
print(kernels.widest().__file__)
"""
    found = Path(local_build("-c", code).stdout.strip())
    assert found.parts[-5:-1] == ("local", "wordsworth", "kernels", "avx2")


@pytest.mark.skipif(not _core.uses_avx512(), reason="needs AVX-512")
def test_counting_uses_avx512_where_it_can():
    assert kernels.widest().__name__ == "wordsworth.kernels.avx512.enumeration"
