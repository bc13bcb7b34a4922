"""Crosswords as constructors keep them: the Puzzle, and a module for each format of file."""
