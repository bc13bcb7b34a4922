// Hints: a heatmap on the grid, and the best few moves in a list.

import { cellName } from "./board.js";
import { button, element } from "./dom.js";

/** @import { Note } from "./board.js" */
/** @import { Hint, Move } from "./types.js" */

const LISTED = 3;
const WORDS_LISTED = 2;
const HEAT_STEPS = [0.25, 1, 3]; // points behind the best move

/**
 * Each cell's best move, by the cell's name.
 * @param {Hint[]} hints The best first.
 * @param {(letter: string) => string} capital
 */
export function heatmap(hints, capital) {
  /** @type {Map<string, Note>} */
  const notes = new Map();
  for (const hint of [...hints].reverse()) {
    const behind = hints[0].expected - hint.expected;
    const figure = hint.expected.toFixed(1);
    notes.set(cellName(hint), {
      kind: `heat heat-${HEAT_STEPS.filter((step) => behind < step).length}`,
      letter: hint.letter,
      figure,
      spoken: `${capital(hint.letter)} here expects ${figure}`,
    });
  }
  return notes;
}

/**
 * @param {Hint[]} hints
 * @param {(letter: string) => string} capital
 * @param {(move: Move) => void} play
 */
export function hintItems(hints, capital, play) {
  return hints.slice(0, LISTED).map(({ letter, row, column, expected, words }) => {
    const move = `${capital(letter)} in ${cellName({ row, column })}`;
    const choice = button(move, () => play({ letter, row, column }));
    const aims = words.length ? ` for ${words.slice(0, WORDS_LISTED).join(", ")}` : "";
    return element(
      "li",
      {},
      choice,
      element("span", {}, element("b", {}, expected.toFixed(1)), aims),
    );
  });
}
