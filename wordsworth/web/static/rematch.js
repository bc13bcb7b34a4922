// Offering a rematch, and answering somebody else's offer.

import { ask, askRoom, pause } from "./api.js";
import { fill, find, onPress, select, setText } from "./dom.js";
import { oneAtATime } from "./page.js";
import { forgetSeat, keepSeat, seatIn } from "./seats.js";

/** @import { Connection } from "./connection.js" */
/** @import { Game } from "./types.js" */

const WATCH_SECONDS = 2;

/**
 * Returns what to tell of each change to the finished game.
 * @param {HTMLElement} screen
 * @param {Game} game
 * @param {Connection} connection
 */
export function offerRematch(screen, game, { room, leaving }) {
  const token = seatIn(room)?.token;
  const notice = find(screen, ".offer");
  const level = select(screen, "level");
  const hasComputers = game.players.some((player) => player.state === "computer");
  const hasFriends = game.players.filter((player) => player.state !== "computer").length > 1;
  fill(level, game.levels, game.level);
  find(screen, ".next label").hidden = !hasComputers;

  /** @type {string | null} */
  let offered = null;

  /** @param {string} next */
  function goTo(next) {
    keepSeat(next, { token });
    location.hash = next;
  }

  const propose = oneAtATime(async () => {
    const body = level.value === game.level ? {} : { level: level.value }; // each keeps its own
    goTo((await askRoom(room, "/rematch", { body })).room);
  });
  const accept = oneAtATime(async () => {
    goTo((await ask(`games/${offered}/seats`, { token, body: {} })).room); // safe to repeat
  });
  const decline = oneAtATime(async () => {
    await ask(`games/${offered}/leave`, { token, body: {} });
    forgetSeat(offered ?? "");
    offered = null;
    notice.hidden = true;
  });
  onPress(find(screen, ".rematch"), propose);
  onPress(find(notice, ".accept"), accept);
  onPress(find(notice, ".decline"), decline);

  /** @param {string} next It may be cancelled, or begin without us. */
  async function watch(next) {
    while (next === offered && !leaving.aborted) {
      /** @type {Game | null} */
      const rematch = await ask(`games/${next}`, { token }).catch(() => null);
      if (next !== offered) return;
      if (rematch && !showOffer(notice, rematch)) return;
      await pause(WATCH_SECONDS, leaving);
    }
  }

  /** @type {string | null} */
  let lastHeard = null;
  return (/** @type {Game} */ { result }) => {
    if (!hasFriends || !result.rematch || result.rematch === lastHeard) return;
    watch((offered = lastHeard = result.rematch));
  };
}

/**
 * Returns whether we still have a place in it.
 * @param {HTMLElement} notice
 * @param {Game} rematch
 */
function showOffer(notice, { stage, seat, players, lobby }) {
  notice.hidden = seat === null || stage === "over" || stage === "cancelled";
  if (seat === null || notice.hidden) return false;
  const isInvited = players[seat].state === "invited";
  const news = stage === "playing" ? "The rematch has begun." : "The rematch has yet to begin.";
  setText(find(notice, "p"), isInvited ? `${players[lobby.host].name} offers a rematch.` : news);
  setText(find(notice, ".accept"), isInvited ? "Accept" : "Go to it");
  find(notice, ".decline").hidden = !isInvited;
  return true;
}
