"""Compile the kernels: once for any processor and, on x86-64, once more with AVX2."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

KERNELS = Path("wordsworth/kernels")

if sys.platform == "win32":
    FLAGS, AVX2_FLAGS = ["/O2"], ["/arch:AVX2"]
else:
    # -O3 is here because a user's CFLAGS replaces Python's own. Fused multiply-adds would
    # make the two builds round differently, and so play differently.
    FLAGS = ["-O3", "-g0", "-fno-strict-aliasing", "-ffp-contract=off"]
    AVX2_FLAGS = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]


def kernels(name: str, flags: list[str]) -> Extension:
    return Extension(
        f"wordsworth.{name}",
        [f"wordsworth/{name}.pyx"],
        include_dirs=[str(KERNELS)],
        depends=[str(header) for header in KERNELS.glob("*.h")],
        extra_compile_args=flags,
    )


extensions = [kernels("_core", FLAGS)]

setup(
    packages=[*find_packages(include=["wordsworth*"]), "wordsworth.wordlists"],
    package_dir={"wordsworth": "wordsworth", "wordsworth.wordlists": "wordlists"},
    package_data={
        "wordsworth": ["py.typed", "*.pyi"],
        "wordsworth.engine": ["*.npz"],
        "wordsworth.wordlists": ["*.txt", "README.md", "SCOWL-COPYRIGHT"],
    },
    include_package_data=False,
    ext_modules=cythonize(
        extensions,
        build_dir="build/cython",
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "cdivision": True,
            "initializedcheck": False,
            "auto_pickle": False,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
