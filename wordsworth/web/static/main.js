// Choosing the screen. The address is the home page, or # and a game's room. A person's own link
// has a slash and their token after that.

import { ask } from "./api.js";
import { Connection } from "./connection.js";
import { showHome } from "./home.js";
import { showJoin, showLobby } from "./lobby.js";
import { complain, confirmed, leaveScreen, showDeadEnd, textOf } from "./page.js";
import { showPlay } from "./play.js";
import { showResults } from "./results.js";
import { keepSeat, seatIn } from "./seats.js";
import { guardTaps } from "./taps.js";

/** @import { Game } from "./types.js" */
/**
 * Shows a screen, and returns what brings it up to date.
 * @typedef {(game: Game, connection: Connection) => (game: Game) => void} Screen
 */

// It need not match it all: a link often gains a full stop or a bracket on its way.
const ADDRESS = /([0-9a-f]{20})(?:\/([\w-]{32,64}))?/i;

/**
 * @param {string} heading
 * @param {string} reason
 * @returns {Screen}
 */
function deadEnd(heading, reason) {
  return () => {
    showDeadEnd(heading, reason);
    return () => {};
  };
}

const showCancelled = deadEnd("This game was cancelled", "It never began, so nothing is lost.");
const showFull = deadEnd(
  "Every seat is taken",
  "If one is yours, open the game where you joined it. " +
    "Under “Play on another device” you will find a link that brings your seat here.",
);

/** @param {Game} game */
function screenFor(game) {
  if (game.stage === "cancelled") return showCancelled;
  if (game.seat === null) return game.players.some((p) => p.state === "free") ? showJoin : showFull;
  if (game.players[game.seat].state === "invited") return showJoin;
  return { waiting: showLobby, playing: showPlay, over: showResults }[game.stage];
}

/**
 * @param {string} room
 * @param {AbortSignal} leaving
 */
function showRoom(room, leaving) {
  /** @type {{screen: Screen, update: (game: Game) => void} | undefined} */
  let shown;
  const connection = new Connection(room, leaving, (game) => {
    const former = game.follows && !seatIn(room) && seatIn(game.follows);
    if (former) {
      keepSeat(room, { token: former.token }); // which holds our seat in the rematch too
      connection.refresh();
      return;
    }
    const screen = screenFor(game);
    if (shown?.screen === showLobby && game.seat === null) complain("Your seat has been freed.");
    if (shown?.screen !== screen) shown = { screen, update: screen(game, connection) };
    shown.update(game);
  });
  return connection.follow();
}

/**
 * Take the seat that a person's own link brings.
 * @param {string} room
 * @param {string} token
 */
async function adoptSeat(room, token) {
  const seatOf = async (/** @type {string} */ token) =>
    (await ask(`games/${room}`, { token })).seat;
  if ((await seatOf(token)) === null) {
    throw new Error("This link holds no seat in the game. Some of it may be missing.");
  }
  const held = seatIn(room)?.token;
  const hasAnother = held && held !== token && (await seatOf(held)) !== null;
  const warning = "This browser has another seat in the game, and would give that one up.";
  if (hasAnother && !(await confirmed(warning, "Change seats"))) return;
  keepSeat(room, { token });
}

let visit = new AbortController();

async function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const [, name = location.hash.slice(1), token] = ADDRESS.exec(location.hash) ?? [];
  const room = name.toLowerCase();
  // Whoever then copies the address gets the invitation, and not the seat.
  if (room) history.replaceState(null, "", `#${room}`);
  leaveScreen();
  try {
    if (token) await adoptSeat(room, token);
    await (room ? showRoom(room, signal) : showHome(signal));
  } catch (error) {
    if (!signal.aborted) showDeadEnd("That cannot be opened", textOf(error));
  }
}

guardTaps();
addEventListener("hashchange", route);
route();
