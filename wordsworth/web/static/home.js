// The home page: the rules, and the ways to start a game.

import { ask, pause, RETRY_SECONDS } from "./api.js";
import { element, fill, find, findAs, onPress, select } from "./dom.js";
import { listGames } from "./games.js";
import { offerOptions } from "./options.js";
import { oneAtATime, showConnection, showScreen, textOf } from "./page.js";
import { pencilled } from "./pencil.js";
import { keepName, keepSeat, lastName, roomsWithSeats } from "./seats.js";

/** @import { Menu } from "./types.js" */

/** @param {AbortSignal} leaving */
export async function showHome(leaving) {
  const menu = await awaitMenu(leaving);
  if (!menu) return;
  const screen = showScreen("home");
  const letters = [..."WORDSWORTH"].map((letter) => element("span", {}, pencilled(letter)));
  find(screen, ".logo").append(...letters);
  listGames(find(screen, ".games"), leaving);
  // Somebody who has played before has more use for their games than for the rules.
  if (roomsWithSeats().length) screen.append(find(screen, ".rules"));

  const chosenOptions = offerOptions(screen, menu);
  const start = oneAtATime(async (/** @type {object} */ order) => {
    const { room, token } = await ask("games", { body: { ...order, ...chosenOptions() } });
    keepSeat(room, { token });
    location.hash = room;
  });
  offerLevels(find(screen, ".levels"), menu, start);
  offerFriends(find(screen, ".friends"), menu, start);
}

/**
 * @param {AbortSignal} leaving
 * @returns {Promise<Menu | null>} Null if we left first.
 */
async function awaitMenu(leaving) {
  while (!leaving.aborted) {
    try {
      const menu = await ask("menu", { signal: leaving });
      showConnection("");
      return menu;
    } catch (error) {
      if (!leaving.aborted) showConnection(`${textOf(error)} Trying again…`);
      await pause(RETRY_SECONDS, leaving);
    }
  }
  return null;
}

/**
 * @param {HTMLElement} parent
 * @param {Menu} menu
 * @param {(order: object) => unknown} start
 */
function offerLevels(parent, menu, start) {
  menu.levels.forEach((level, index) => {
    const tally = element("span", { class: "tally", "aria-hidden": "true" }, "•".repeat(index + 1));
    const button = element("button", {}, level, tally);
    button.classList.toggle("primary", level === menu.usual.level);
    onPress(button, () => start({ level }));
    parent.append(button);
  });
}

/**
 * @param {HTMLElement} form
 * @param {Menu} menu
 * @param {(order: object) => unknown} start
 */
function offerFriends(form, menu, start) {
  const name = findAs(HTMLInputElement, form, "[name=name]");
  const [people, computers, level] = ["people", "computers", "level"].map((n) => select(form, n));
  const upTo = (/** @type {number} */ most) => [...Array(most + 1).keys()];
  function fitComputers() {
    const free = menu.mostPlayers - Number(people.value);
    fill(computers, upTo(free), Math.min(Number(computers.value), free));
    find(form, "label:has([name=level])").hidden = computers.value === "0";
  }
  name.value = lastName();
  fill(people, upTo(menu.mostPlayers).slice(2), 2);
  fill(level, menu.levels, menu.usual.level);
  fitComputers();
  form.addEventListener("change", fitComputers);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    keepName(name.value);
    const seats = { people: Number(people.value), computers: Number(computers.value) };
    start({ name: name.value, level: level.value, ...seats });
  });
}
