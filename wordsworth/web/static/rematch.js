// Offering a rematch, and answering somebody else's offer.

import { ask, askRoom } from "./api.js";
import { pause } from "./connection.js";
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
    const body = hasComputers ? { level: level.value } : {};
    goTo((await askRoom(room, "/rematch", { body })).room);
  });
  const accept = oneAtATime(async () => {
    goTo((await ask(`games/${offered}/seats`, { token, body: {} })).room);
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
    if (!result.rematch || result.rematch === lastHeard) return;
    watch((offered = lastHeard = result.rematch));
  };
}

/**
 * Returns whether the offer stands.
 * @param {HTMLElement} notice
 * @param {Game} rematch
 */
function showOffer(notice, { stage, seat, players, lobby }) {
  const stands = stage === "waiting" && seat !== null && players[seat].state === "invited";
  notice.hidden = !stands;
  if (stands) setText(find(notice, "p"), `${players[lobby.host].name} offers a rematch.`);
  return stands;
}
