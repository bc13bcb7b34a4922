"""Bots in files, which tests edit."""

import os
from pathlib import Path

from wordsworth import Rules

SMALL = Rules(size=3)
BOT = """{top}
class Bot:
    def call(self, view):
        {first}
        return {letter}, view.legal_cells[0]

    def place(self, view, letter):
        return view.legal_cells[0]
"""


def bot(letter, top="", first="pass"):
    """The text of a bot that calls the value of the expression `letter`."""
    return BOT.format(top=top, first=first, letter=letter)


def write(name, text):
    """Always at the same time, so that to Python's cache an edit of the same size is no edit."""
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    os.utime(name, (10**9, 10**9))


def first_letter(results):
    assert results.forfeits == ()
    return results.first_game.moves[0].letter
