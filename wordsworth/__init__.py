"""Find word squares, and play Wordsworth, the game whose perfect score is one."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wordsworth.errors import InputError
