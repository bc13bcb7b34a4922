"""Results: what a match or a tournament returns."""

from dataclasses import dataclass, field
from typing import Any

from wordsworth.storage import StrPath
from wordsworth.tournament import reports
from wordsworth.tournament.summary import Summary, Tally
from wordsworth.validation import file_path, instance_of


@dataclass(frozen=True)
class Results(Summary):
    """The figures of a match or a tournament. Notebooks and `rich.print` show them as tables.

    Attributes:
        rules: The rules of its games.
        seed: The seed of its games.
        standings: Each strategy against all the others, best first. Self-play is left out,
            unless there is nothing else.
        pairings: Each strategy against each opponent.
        by_seat: Each seat, whoever sat in it.
        forfeits: Who forfeited games, and why.
        first_game: The first game that was played.
        games_from_file: How many of the games were read from `save`.
    """

    games_from_file: int = field(default=0, compare=False)

    def pairing(self, strategy: str, opponent: str) -> Tally:
        """One strategy's games against another.

        Args:
            strategy: Its name, as it was entered.
            opponent: The other's name; several are joined by " + ", and "the die" is one too.

        Raises:
            KeyError: If they did not meet.
        """
        names = instance_of("strategy", strategy, str), instance_of("opponent", opponent, str)
        return {(tally.strategy, tally.opponent): tally for tally in self.pairings}[names]

    def to_json(self) -> str:
        """All the figures, in the format wordsworth-results."""
        return reports.as_json(self)

    def to_csv(self) -> str:
        """A row for each of the standings, then for each pairing."""
        return reports.as_csv(self)

    def save_heatmap(self, path: StrPath) -> None:
        """Draw mean scores and win rates side by side. This needs the plot extra.

        Args:
            path: The file to write, ending in .png or .svg.
        """
        reports.save_heatmap(self, file_path("path", path))

    def _repr_html_(self) -> str:
        tables = (reports.html_table(*table) for table in reports.tables_of(self))
        return reports.html_page(*tables, reports.html_forfeits(self.forfeits))

    def __rich__(self) -> Any:
        return reports.for_terminal(self)
