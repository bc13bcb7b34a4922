"""Where wordsworth keeps files for the user. Neither folder need exist or be writable."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """For tables that can be made again."""
    return Path(os.environ.get("WORDSWORTH_CACHE") or platformdirs.user_cache_dir("wordsworth"))


def data_folder() -> Path:
    """For saved games and trained models."""
    return Path(os.environ.get("WORDSWORTH_DATA") or platformdirs.user_data_dir("wordsworth"))
