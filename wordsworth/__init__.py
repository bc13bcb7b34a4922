"""Find word squares, and play Wordsworth, the game whose perfect score is one.

The names here are the public interface. Each is imported when it is first used.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wordsworth.analysis.hints import hint
    from wordsworth.analysis.reviews import review
    from wordsworth.analysis.stability import neighbours, stable_words
    from wordsworth.engine.plans import plan
    from wordsworth.engine.training import train
    from wordsworth.errors import IllegalMoveError, InputError, WordsworthError, WorkerError
    from wordsworth.game.records import GameRecord, load_games, save_games
    from wordsworth.game.rules import Rules
    from wordsworth.game.scoring import evaluate, score, score_many
    from wordsworth.game.state import Game, View
    from wordsworth.grid import Grid
    from wordsworth.lexicon import Lexicon
    from wordsworth.squares.api import count_squares, estimate_squares, find_squares
    from wordsworth.strategies.protocol import Strategy
    from wordsworth.strategies.registry import make_strategy
    from wordsworth.tournament.referee import play_game
    from wordsworth.tournament.running import run_match, run_tournament

__version__ = "0.1.0"

__all__ = [
    "Game",
    "GameRecord",
    "Grid",
    "IllegalMoveError",
    "InputError",
    "Lexicon",
    "Rules",
    "Strategy",
    "View",
    "WordsworthError",
    "WorkerError",
    "count_squares",
    "estimate_squares",
    "evaluate",
    "find_squares",
    "hint",
    "load_games",
    "make_strategy",
    "neighbours",
    "plan",
    "play_game",
    "review",
    "run_match",
    "run_tournament",
    "save_games",
    "score",
    "score_many",
    "stable_words",
    "train",
]

_HOMES = {
    "analysis.hints": ("hint",),
    "analysis.reviews": ("review",),
    "analysis.stability": ("neighbours", "stable_words"),
    "errors": ("IllegalMoveError", "InputError", "WordsworthError", "WorkerError"),
    "grid": ("Grid",),
    "game.records": ("GameRecord", "load_games", "save_games"),
    "game.rules": ("Rules",),
    "game.scoring": ("evaluate", "score", "score_many"),
    "game.state": ("Game", "View"),
    "lexicon": ("Lexicon",),
    "squares.api": ("count_squares", "estimate_squares", "find_squares"),
    "strategies.protocol": ("Strategy",),
    "strategies.registry": ("make_strategy",),
    "tournament.referee": ("play_game",),
    "tournament.running": ("run_match", "run_tournament"),
    "engine.plans": ("plan",),
    "engine.training": ("train",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(importlib.import_module(f"wordsworth.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module 'wordsworth' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
