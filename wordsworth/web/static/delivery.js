// Getting a kept move to the server.
//
// A move carries the revision that it was made at. The server refuses it once our grid has changed
// since then, so it is safe to send again until an answer comes.

import { askRoom, Refusal } from "./api.js";
import { cellName } from "./board.js";
import { complain } from "./page.js";
import { keepUnsent } from "./seats.js";

/** @import { Game, Move } from "./types.js" */
/** @typedef {{path: string, body: {revision: number} & Partial<Move>}} Change */

const BUSY = 429; // from here up, a refusal is for the server's own trouble, which may pass

/**
 * One try. If it throws, the change is still kept. Otherwise it was made, or we have said why not.
 * @param {string} room
 * @param {Change} change
 * @param {{mayHaveArrived: boolean}} history If so, a refusal may be for that very reason.
 * @returns {Promise<Game>}
 */
export async function deliver(room, change, { mayHaveArrived }) {
  let game;
  try {
    game = await askRoom(room, change.path, { body: change.body });
  } catch (error) {
    if (!(error instanceof Refusal) || error.status >= BUSY) throw error;
    game = await askRoom(room, "");
    if (!mayHaveArrived) complain(error);
    else if (!wasMade(change, game)) complain(`${describe(change, game)} ${error.message}`);
  }
  keepUnsent(room, null);
  return game;
}

/**
 * @param {Change} change
 * @param {Game} game
 */
function wasMade({ body: { revision, letter, row, column } }, game) {
  if (row === undefined || column === undefined) return game.revision > revision; // an undo
  const grid = game.turn?.grid ?? game.result?.grids[game.seat ?? 0];
  return grid?.cells[row][column] === letter;
}

/**
 * @param {Change} change
 * @param {Game} game
 */
function describe({ body: { letter = "", row, column } }, game) {
  if (row === undefined || column === undefined) return "Your undo was not made.";
  const capital = new Map(game.capitals).get(letter) ?? letter;
  return `Your move, ${capital} in ${cellName({ row, column })}, was not made.`;
}
