"""Matches and tournaments: playing the games, their statistics, and reports."""
