// "Your games": every seat that this browser holds, as the server says that it stands now.

import { askRoom, pause, Refusal } from "./api.js";
import { deliver } from "./delivery.js";
import { button, element, find, setText } from "./dom.js";
import { confirmed, oneAtATime } from "./page.js";
import { forgetSeat, keepSeat, roomsWithSeats, seatIn, unsentIn } from "./seats.js";

/** @import { Summary } from "./types.js" */

const REFRESH_SECONDS = 4;
const RECENT_SECONDS = 6 * 3600; // an older game is asked about once, or never if it is over
const NO_SEAT = 403;
const NOT_FOUND = 404;
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * What was last heard is shown at once, and then kept up to date.
 * @param {HTMLElement} section
 * @param {AbortSignal} leaving
 */
export async function listGames(section, leaving) {
  draw(section);
  let rooms = roomsWithSeats().filter((room) => seatIn(room)?.summary?.stage !== "over");
  while (!leaving.aborted) {
    if (!document.hidden) {
      await Promise.all(
        [...new Set([...rooms, ...roomsWithSeats().filter(isRecent)])].map(refresh),
      );
      rooms = [];
      draw(section);
    }
    await pause(REFRESH_SECONDS, leaving);
  }
}

/** @param {string} room */
function isRecent(room) {
  return (seatIn(room)?.summary?.savedAt ?? 0) > Date.now() / 1000 - RECENT_SECONDS;
}

/** @param {string} room */
async function refresh(room) {
  const seat = seatIn(room);
  try {
    const unsent = unsentIn(room);
    if (unsent) await deliver(room, unsent, { mayHaveArrived: true });
    /** @type {Summary} */
    const summary = await askRoom(room, "/summary");
    if (!seatIn(room)) return; // it was removed meanwhile
    keepSeat(room, { summary, listedRematch: summary.rematch });
    if (summary.rematch && summary.rematch !== seat?.listedRematch && !seatIn(summary.rematch)) {
      keepSeat(summary.rematch, { token: seat?.token });
      await refresh(summary.rematch);
    }
  } catch (error) {
    if (!(error instanceof Refusal && seatIn(room))) return;
    // The token is kept: a join may be on its way, or the server may have another folder today.
    if (error.status === NO_SEAT) keepSeat(room, { summary: null });
    if (error.status === NOT_FOUND && seat?.summary) {
      const lost = { stage: "cancelled", status: "It is not on this server.", needsUs: false };
      keepSeat(room, { summary: /** @type {Summary} */ ({ ...seat.summary, ...lost }) });
    }
  }
}

/** @param {HTMLElement} section */
function draw(section) {
  const games = roomsWithSeats()
    .flatMap((room) => {
      const summary = seatIn(room)?.summary;
      return summary ? [{ room, summary }] : [];
    })
    .sort((a, b) => b.summary.savedAt - a.summary.savedAt);
  const shows = JSON.stringify(games);
  if (section.dataset.shows === shows) return; // or a link would lose the focus
  section.dataset.shows = shows;
  for (const name of ["live", "waiting", "finished"]) {
    const group = find(section, `.${name}`);
    const members = games.filter(({ summary }) => groupOf(summary) === name);
    const entries = members.map(({ room, summary }) => entry(section, room, summary));
    find(group, "ul").replaceChildren(...entries);
    group.hidden = members.length === 0;
    if (name !== "live") setText(find(group, ".count"), String(members.length));
  }
  section.hidden = games.length === 0;
}

/** @param {Summary} summary */
function groupOf({ stage, needsUs }) {
  if (stage === "playing" || needsUs) return "live";
  return stage === "waiting" ? "waiting" : "finished";
}

/**
 * @param {HTMLElement} section
 * @param {string} room
 * @param {Summary} summary
 */
function entry(section, room, summary) {
  const saved = new Date(1000 * summary.savedAt);
  const link = element(
    "a",
    { href: `#${room}` },
    element("bdi", {}, summary.title),
    element(summary.needsUs ? "b" : "span", {}, summary.status),
    element("small", {}, summary.variant),
    element("time", { datetime: saved.toISOString() }, DATE.format(saved)),
  );
  const remove = button(
    "Remove",
    oneAtATime(async () => {
      if (await removeGame(room, summary)) draw(section);
    }),
  );
  return element("li", {}, link, remove);
}

/**
 * Others are not left waiting for a seat that nobody holds any more.
 * @param {string} room
 * @param {Summary} summary
 */
async function removeGame(room, { stage }) {
  const warnings = {
    playing: "You will leave this game for good. If friends are in it, the computer plays for you.",
    waiting: "You will give up your seat in this game.",
    over: "This browser will forget the game, with its grids and your review.",
  };
  if (stage !== "cancelled" && !(await confirmed(warnings[stage], "Remove it"))) return false;
  if (stage === "playing" || stage === "waiting") await askRoom(room, "/leave", { body: {} });
  forgetSeat(room);
  return true;
}
