"""Choose the build of the kernels that suits this processor."""

import importlib
import os
from contextlib import suppress

from wordsworth import _core as core

if core.processor_has_avx2() and os.environ.get("WORDSWORTH_PORTABLE", "0") in ("", "0"):
    with suppress(ModuleNotFoundError):  # only x86-64 builds it
        core = importlib.import_module("wordsworth._core_avx2")

__all__ = ["core"]
