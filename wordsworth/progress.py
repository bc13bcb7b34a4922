"""How a long call tells its caller how far it has got."""

from collections.abc import Callable

from wordsworth.validation import refuse

OnProgress = Callable[[int, int], object]  # takes the work done, and the work in all


def reporter(progress: OnProgress | None) -> OnProgress:
    """The caller's function, or one that does nothing."""
    if not progress:
        return lambda done, total: None
    if not callable(progress):
        refuse("progress", "a function", progress)
    return progress
