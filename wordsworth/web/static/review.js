// The review of our own moves, shown as it is worked out.

import { askRoom, POLL_SECONDS } from "./api.js";
import { Board, cellName, gridCard } from "./board.js";
import { element, find, findAs, onPress, setText } from "./dom.js";
import { textOf } from "./page.js";

/** @import { Note } from "./board.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Game, Move, Review, ReviewedMove } from "./types.js" */

/**
 * @param {HTMLElement} section
 * @param {Game} game
 * @param {Connection} connection
 */
export function showReview(section, game, { room, leaving }) {
  const [summary, retry] = [find(section, ".summary"), find(section, ".retry")];
  const progress = findAs(HTMLProgressElement, section, "progress");

  async function follow() {
    retry.hidden = true;
    progress.hidden = false;
    setText(summary, "Going over your moves…");
    try {
      let stepsDone = 0;
      while (!leaving.aborted) {
        const options = { seconds: POLL_SECONDS, signal: leaving };
        /** @type {Review} */
        const review = await askRoom(room, `/review?after=${stepsDone}`, options);
        draw(section, game, review);
        stepsDone = review.stepsDone;
        progress.value = stepsDone / review.steps;
        if (stepsDone === review.steps) return setText(summary, conclusion(review));
      }
    } catch (error) {
      setText(summary, textOf(error));
      retry.hidden = false;
    } finally {
      progress.hidden = true;
    }
  }

  onPress(retry, follow);
  follow();
}

/** @param {Review} review */
function conclusion({ moves, steps }) {
  if (steps === 1) return "You made no move.";
  return moves.length ? "These moves cost you the most." : "No better move was found.";
}

/**
 * @param {HTMLElement} section
 * @param {Game} game
 * @param {Review} review
 */
function draw(section, game, review) {
  const terms = Object.entries(review.relations).flatMap(([term, meaning]) => [
    element("dt", {}, term),
    element("dd", {}, meaning),
  ]);
  find(section, ".terms").hidden = review.moves.length === 0;
  setText(find(section, ".terms p"), review.aboutCost);
  find(section, ".terms dl").replaceChildren(...terms);
  const cards = review.moves.map((move) => moveCard(game, move));
  const { bestGrid } = review;
  if (bestGrid) cards.push(gridCard(game, "The best found from these letters", bestGrid));
  find(section, ".cards").replaceChildren(...cards);
}

/**
 * @param {Game} game
 * @param {ReviewedMove} move
 */
function moveCard(game, move) {
  const title = `Turn ${move.turn + 1}`;
  const board = new Board(game, `Your grid at turn ${move.turn + 1}`);
  const named = (/** @type {Move} */ each) => `${board.capital(each.letter)} in ${cellName(each)}`;
  /** @type {Map<string, Note>} */
  const notes = new Map();
  // Where both have one cell, it shows the better.
  for (const [kind, each] of Object.entries({ played: move.played, better: move.best })) {
    notes.set(cellName(each), { kind, letter: each.letter, spoken: `${kind}: ${named(each)}` });
  }
  board.show(move.grid, notes);
  for (const line of move.lines) board.outline(line.direction, line.line);

  const [ofPlayed, ofBest] = [move.expected - move.cost, move.expected].map((n) => n.toFixed(1));
  const facts = [
    element("dt", { class: "played" }, move.called ? "you called" : "you placed"),
    element("dd", {}, `${named(move.played)}, expects ${ofPlayed}`),
    element("dt", { class: "better" }, "better"),
    element("dd", {}, `${named(move.best)}, expects ${ofBest}`),
    ...move.lines.flatMap(({ relation, direction, name, words }, index) => [
      element("dt", {}, relation === move.lines[index - 1]?.relation ? "" : relation),
      element(
        "dd",
        {},
        element("span", { class: `line ${direction}` }, name),
        ` ${words.join(", ")}`,
      ),
    ]),
  ];
  // From the rounded figures, so that the three agree.
  const cost = Math.max(Number(ofBest) - Number(ofPlayed), 0.1).toFixed(1);
  return element(
    "section",
    { class: "card" },
    element("h3", {}, title, " ", element("b", {}, `cost ${cost}`)),
    board.table,
    element("dl", { class: "words" }, ...facts),
  );
}
