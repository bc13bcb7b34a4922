"""Which files a word list is read from, so that nothing is written over them."""

import os
from pathlib import Path

from wordsworth.lexicon.bundled import NAMES
from wordsworth.lexicon.lexicon import Lexicon


def files_of_list(source: object) -> list[Path]:
    """None for a bundled list or standard input, and two for a hunspell dictionary."""
    if isinstance(source, Lexicon):  # it is named after the paths that it was loaded from
        return [file for name in source.name.split(" + ") for file in files_of_list(name)]
    if not isinstance(source, str | os.PathLike) or source in (*NAMES, "-"):
        return []
    path = Path(source)
    return [path, path.with_suffix(".aff")] if path.suffix.lower() == ".dic" else [path]
