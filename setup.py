"""Compile the kernels: once for any processor of this kind and, on x86-64, once more with AVX2.

There, the enumeration has a third build, for counting with AVX-512.
Every 64-bit Arm processor has NEON, so there the one build uses it.

The Makefile sets WORDSWORTH_BUILDS to "local" for only the builds that this processor uses, or to
"none" while it installs the package beside a compilation. Neither can make a wheel.
"""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import Cython
from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

WANTED = os.environ.get("WORDSWORTH_BUILDS", "all")

# Each is wordsworth/kernels/NAME.pyx, and is built for each instruction set.
KERNELS = [
    "engine",
    "enumeration",
    "fill",
    "solver",
]

# Cython's own code for memory views, which would otherwise be compiled again into every module.
CYTHON_RUNTIME = "wordsworth._cython_runtime"

# Cython sees that a module needs simd.h, but not what that includes.
SIMD_HEADERS = sorted(path.as_posix() for path in Path("wordsworth/kernels/simd").glob("*.h"))

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "initializedcheck": False,
    "auto_pickle": False,
    "autotestdict": False,
    "freethreading_compatible": True,  # each .pxd says which objects threads may share
}

# kernels/core/processor.h must check for all that AVX2_FLAGS and AVX512_FLAGS let a compiler use.
if sys.platform == "win32":
    FLAGS, AVX2_FLAGS, AVX512_FLAGS = ["/O2"], ["/arch:AVX2"], ["/arch:AVX512"]
else:
    # -O3 is here because a user's CFLAGS replaces Python's own. Fused multiply-adds would
    # make the builds round differently, and so play differently.
    FLAGS = ["-O3", "-g0", "-fno-strict-aliasing", "-ffp-contract=off"]
    AVX2_FLAGS = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
    AVX512_FLAGS = [*AVX2_FLAGS, "-mavx512f", "-mavx512vl", "-mavx512bw", "-funroll-loops"]
if sys.platform == "darwin":  # one command may compile for Arm too
    AVX2_FLAGS = [word for flag in AVX2_FLAGS for word in ("-Xarch_x86_64", flag)]
    AVX512_FLAGS = [word for flag in AVX512_FLAGS for word in ("-Xarch_x86_64", flag)]

LINK_FLAGS = []
if os.environ.get("WORDSWORTH_SANITIZE"):  # set by `make sanitize`
    LINK_FLAGS = ["-fsanitize=address,undefined,float-cast-overflow"]
    FLAGS += [*LINK_FLAGS, "-fno-sanitize-recover=all", "-fno-wrapv", "-O1", "-g1"]
    FLAGS += ["-fno-sanitize-address-use-after-scope"]  # which makes portable vectors crawl

IS_64_BIT = sys.maxsize > 2**32
TARGETS_X86_64 = IS_64_BIT and sysconfig.get_platform().endswith(("x86_64", "amd64", "universal2"))


# The builds beside the baseline, by their folder in wordsworth/kernels: the flags and the kernels.
OTHER_BUILDS = {
    "avx2": (AVX2_FLAGS, KERNELS),
    "avx512": ([*AVX512_FLAGS, "-DWORDSWORTH_AVX512"], ["enumeration"]),
}

PROCESSOR_PROBE = """\
#include <stdio.h>
#include "core/processor.h"
int main(void) {
    puts(has_avx512_level() ? "avx2 avx512" : has_avx2_level() ? "avx2" : "baseline");
    return 0;
}
"""


def baseline_build(name: str) -> Extension:
    return Extension(
        name,
        [name.replace(".", "/") + ".pyx"],
        include_dirs=["wordsworth/kernels"],
        depends=SIMD_HEADERS,
        extra_compile_args=FLAGS,
        extra_link_args=LINK_FLAGS,
    )


def other_build(baseline: Extension, folder: str, flags: list[str]) -> Extension:
    """The same C again, by way of a second file so that the two objects have different names."""
    source = Path(baseline.sources[0])
    wrapper = source.with_stem(f"{source.stem}_{folder}")
    if not wrapper.exists():
        wrapper.write_text(f'#include "{source.name}"\n')
    return Extension(
        f"wordsworth.kernels.{folder}.{source.stem}",
        [wrapper.as_posix()],
        include_dirs=baseline.include_dirs,
        depends=[*baseline.sources, *baseline.depends],
        extra_compile_args=FLAGS + flags,
        extra_link_args=LINK_FLAGS,
    )


def extensions() -> list[Extension]:
    """Every build of every module, the longest first so that the cores finish together."""
    if WANTED == "none":
        return []
    names = ["wordsworth._core", *(f"wordsworth.kernels.{name}" for name in KERNELS)]
    runtime = Extension(CYTHON_RUNTIME, [], extra_compile_args=FLAGS, extra_link_args=LINK_FLAGS)
    baselines = cythonize(
        [*map(baseline_build, names), runtime],
        build_dir=f"build/cython-{Cython.__version__}",
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=CYTHON_RUNTIME,
        nthreads=os.cpu_count(),
    )
    baselines.sort(key=lambda module: Path(module.sources[0]).stat().st_size, reverse=True)
    modules = []
    for baseline in baselines:
        modules.append(baseline)
        for folder, (flags, kernels) in OTHER_BUILDS.items():
            if TARGETS_X86_64 and Path(baseline.sources[0]).stem in kernels:
                modules.append(other_build(baseline, folder, flags))
    return modules


def is_used(module: Extension, builds: list[str]) -> bool:
    """Whether a processor that uses these builds would ever import the module."""
    folder = module.name.split(".")[-2]
    if folder == "kernels":
        return "baseline" in builds
    return folder in builds or folder == "wordsworth"


class BuildKernels(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def run(self) -> None:
        if self.inplace:
            # pip would use a new folder each time, and so find nothing up to date.
            self.build_lib = f"build/inplace.{self.plat_name}"
        super().run()

    def build_extensions(self) -> None:
        if WANTED == "local":
            builds = self.builds_for_this_processor()
            for module in self.extensions:
                if not is_used(module, builds):  # what an earlier build left would go stale
                    Path(self.get_ext_filename(module.name)).unlink(missing_ok=True)
            self.extensions = [module for module in self.extensions if is_used(module, builds)]
        super().build_extensions()

    def copy_extensions_to_source(self) -> None:
        for module in self.extensions:
            Path(self.get_ext_filename(module.name)).parent.mkdir(exist_ok=True)
        super().copy_extensions_to_source()

    def builds_for_this_processor(self) -> list[str]:
        """Asks the code that will choose among them at run time."""
        self.mkpath(self.build_temp)
        probe = Path(self.build_temp, "processor")
        command = [*self.compiler.compiler, "-Iwordsworth/kernels", "-o", probe, "-x", "c", "-"]
        subprocess.run(command, input=PROCESSOR_PROBE, text=True, check=True)
        return subprocess.check_output([probe], text=True).split()


class BuildWithWordLists(build_py):
    """Copies wordlists/ into the package.

    Mapping it there with `package_dir` would make an editable install use an import hook, which
    type checkers cannot follow.
    """

    def run(self) -> None:
        if WANTED != "all" and not self.editable_mode:
            raise SystemExit("WORDSWORTH_BUILDS is only for a build in place: unset it")
        super().run()
        target = Path(self.build_lib, "wordsworth", "wordlists")
        self.mkpath(str(target))
        for source in Path("wordlists").iterdir():
            if source.is_file() and source.suffix != ".py":
                self.copy_file(str(source), str(target / source.name))


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(
        packages=find_packages(include=["wordsworth*"]),
        package_dir={"": "."},  # so that an editable install is a plain .pth file
        # The kernels' sources tell whether two machines of a cluster have the same build.
        package_data={
            "": ["py.typed", "*.pyi", "*.npz", "*.pyx", "*.pxd"],
            "wordsworth.kernels": ["**/*.pxi", "**/*.h"],
            "wordsworth.web": ["static/*"],
        },
        include_package_data=False,
        ext_modules=extensions(),
        cmdclass={"build_ext": BuildKernels, "build_py": BuildWithWordLists},
    )
