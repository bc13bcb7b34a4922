"""Find word squares, and play Wordsworth, the game whose perfect score is one.

Example:
    >>> import wordsworth
    >>> square = next(wordsworth.find_squares("common", distinct=True, limit=1))
    >>> wordsworth.score(square).total
    100

`dir(wordsworth)` lists the public names. Each is imported when it is first used.
"""

import time

import lazy_loader

__version__ = "0.3.0"
_imported_at = time.time()  # a file that is newer may not be the one that runs

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
