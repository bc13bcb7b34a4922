"""Text: the one spelling in which letters are kept, and how they and other words are shown."""

import unicodedata
from collections.abc import Sequence

# The shapes that Greek and Hebrew letters take at the end of a word, and the ordinary ones.
_FINAL_FORMS = tuple(zip("ςךםןףץ", "σכמנפצ", strict=True))


def lower(text: str, *, turkish: bool = False) -> str:
    """Spell text the way that words are stored: composed, in lower case, with no final forms."""
    if text.isascii() and not turkish:
        return text.lower()
    text = unicodedata.normalize("NFC", text).replace("İ", "i")
    if turkish:
        text = text.replace("I", "ı")
    text = text.lower()
    for final, ordinary in _FINAL_FORMS:
        text = text.replace(final, ordinary)
    return unicodedata.normalize("NFC", text)


def capital(letter: str) -> str:
    """A letter for display: in upper case, unless that would widen it or lose which it is."""
    upper = letter.upper()
    return upper if upper.lower() == letter else letter


def printable(text: str) -> str:
    """Spell out control characters, so that text from a file cannot steer the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def counted(count: int, noun: str) -> str:
    """Such as "1 grid" or "2,500 grids"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(names: Sequence[str], most: int = 12) -> str:
    """Such as "a, b and c", or "a, b and 5 more"."""
    shown = [*names[:most], f"{len(names) - most} more"] if len(names) > most else names
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else shown[0]
