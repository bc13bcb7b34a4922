"""Find word squares, and play Wordsworth, the game whose perfect score is one.

Example:
    >>> import wordsworth
    >>> square = next(wordsworth.find_squares("common", distinct=True, limit=1))
    >>> wordsworth.score(square).total
    100

`dir(wordsworth)` lists the public names. Each is imported when it is first used.
"""

import functools
import importlib

import lazy_loader

from wordsworth.grid import Grid

__version__ = "0.3.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

# A Grid shows itself with its score, yet knows nothing of the game: the two meet only here.
Grid._load_display = functools.partial(importlib.import_module, "wordsworth.game.display")
