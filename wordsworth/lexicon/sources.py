"""Which files a word list is read from, so that nothing is written over them."""

import os
from pathlib import Path

from wordsworth.lexicon.bundled import NAMES


def files_of_list(source: object) -> list[Path]:
    """None for a bundled list, standard input or a Lexicon; two for a hunspell dictionary."""
    if not isinstance(source, str | os.PathLike) or source in (*NAMES, "-"):
        return []
    path = Path(source)
    return [path, path.with_suffix(".aff")] if path.suffix.lower() == ".dic" else [path]
