"""An opponent who has learned an opening, to attack the strong players with."""

from wordsworth import View, make_strategy


class Scripted:
    """Calls the letters of `script`, and otherwise plays as `player` does. A dot leaves it a call.

    player: a strategy's name. Any other options are passed on to it.
    """

    def __init__(self, *, seed: int, script: str, player: str = "greedy", **options: float) -> None:
        self.script, self.player = script, make_strategy(player, seed=seed, **options)

    def call(self, view: View) -> tuple[str, tuple[int, int]]:
        made = sum(call.seat == view.seat for call in view.calls)
        letter = self.script[made : made + 1].strip(".")
        return (letter, self.place(view, letter)) if letter else self.player.call(view)

    def place(self, view: View, letter: str) -> tuple[int, int]:
        return self.player.place(view, letter)
