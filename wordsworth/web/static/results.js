// After the game: the scores, every grid, and the way to a rematch.

import { gridCard } from "./board.js";
import { element, find, setText } from "./dom.js";
import { announce, setTitle, showScreen } from "./page.js";
import { offerRematch } from "./rematch.js";
import { showReview } from "./review.js";

/** @import { Screen } from "./main.js" */
/** @import { Game } from "./types.js" */

/** @type {Screen} */
export function showResults(game, connection) {
  const screen = showScreen("results");
  const { verdict, ending } = game.result;
  setText(find(screen, "h1"), verdict);
  setText(find(screen, ".ending"), ending);
  setText(find(screen, ".variant"), game.variant);
  setTitle(verdict);
  announce(`${ending} ${verdict}`);
  for (const { place, name, grid, note, isWinner } of standings(game)) {
    const row = element(
      "tr",
      {},
      element("td", {}, place),
      element("th", { scope: "row" }, element("bdi", {}, name), element("em", {}, note)),
      element("td", {}, String(grid.total)),
    );
    const card = gridCard(game, name, grid);
    for (const each of [row, card]) each.classList.toggle("winner", isWinner);
    find(screen, ".scores tbody").append(row);
    find(screen, ".grids").append(card);
  }
  showReview(find(screen, ".review"), game, connection);
  return offerRematch(screen, game, connection);
}

/**
 * The best first, and those who resigned last. Equal totals share a place.
 * @param {Game} game
 */
function standings({ players, result, seat: ours }) {
  const merits = players.map(({ state }, seat) =>
    state === "resigned" ? -1 : result.grids[seat].total,
  );
  const seats = [...players.keys()].sort((a, b) => merits[b] - merits[a]);
  return seats.map((seat) => {
    const { name, state } = players[seat];
    const ahead = merits.filter((merit) => merit > merits[seat]).length;
    return {
      place: state === "resigned" ? "–" : String(ahead + 1),
      name: seat === ours ? "You" : name,
      note: state === "resigned" ? " (resigned)" : state === "left" ? " (left)" : "",
      grid: result.grids[seat],
      isWinner: result.winners.includes(seat),
    };
  });
}
