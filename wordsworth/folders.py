"""Where wordsworth keeps files for the user. Neither folder need exist or be writable."""

import os
import time
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """For tables that can be made again."""
    return Path(os.environ.get("WORDSWORTH_CACHE") or platformdirs.user_cache_dir("wordsworth"))


def data_folder() -> Path:
    """For saved games and trained models."""
    return Path(os.environ.get("WORDSWORTH_DATA") or platformdirs.user_data_dir("wordsworth"))


def fresh_name() -> str:
    """For a new file: it sorts by time, and two programs that start together get different ones."""
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
