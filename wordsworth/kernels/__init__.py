"""The compiled modules other than _core, on x86-64 each built in plain C and again for AVX2.

Importing one from here gives the build that suits the processor. Both give the same results.
WORDSWORTH_PORTABLE=1 forces the first. On 64-bit Arm there is only one build, for NEON.
`enumeration` also has a build for AVX-512, which only `widest` gives.

A local build, as `make build` makes, has only those that its own processor uses.
"""

import functools
import importlib
import os
from importlib.machinery import PathFinder
from types import ModuleType

from wordsworth import _core
from wordsworth.errors import MissingBuildError

_FOLDER = __path__[0]


def _has_build(subfolder: str) -> bool:
    found = PathFinder.find_spec("enumeration", [_FOLDER + os.sep + subfolder])
    return found is not None and found.origin is not None  # the folder of sources has no origin


if _core.uses_avx2() and _has_build("avx2"):
    __path__.insert(0, f"{_FOLDER}{os.sep}avx2")
elif not _has_build(""):
    raise MissingBuildError(
        "this processor, or WORDSWORTH_PORTABLE, needs the portable kernels, which a local build"
        " leaves out: in the wordsworth folder, run make build-all"
    )


@functools.cache
def widest() -> ModuleType:
    """The quickest build of `enumeration`. It may find the grids in another order."""
    has_wider = _core.uses_avx512() and _has_build("avx512")
    return importlib.import_module(".avx512.enumeration" if has_wider else ".enumeration", __name__)
