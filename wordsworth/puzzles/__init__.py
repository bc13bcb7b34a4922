"""Crossword files, which serve both as patterns and as lists of answers."""
