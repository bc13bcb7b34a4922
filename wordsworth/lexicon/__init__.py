"""Word lists: the bundled ones, users' files, and the alphabets that they use."""

from wordsworth.lexicon.lexicon import Lexicon
from wordsworth.lexicon.options import ReadOptions

__all__ = ["Lexicon", "ReadOptions"]
