// Before a game with friends: inviting them, joining, and the host's changes to the seats.

import { askRoom } from "./api.js";
import { button, element, fill, find, findAs, onPress, select, setText } from "./dom.js";
import { offerOwnLink, showLink } from "./link.js";
import { announce, confirmed, oneAtATime, showScreen } from "./page.js";
import { forgetSeat, freshToken, keepName, keepSeat, lastName, seatIn } from "./seats.js";

/** @import { Screen } from "./main.js" */
/** @import { Game, Player } from "./types.js" */

/** @param {Player} player */
function isSeated({ state }) {
  return state !== "free" && state !== "invited";
}

/** @type {Screen} */
export function showLobby(game, connection) {
  const screen = showScreen("lobby");
  const { room } = connection;
  describeGame(screen, game);
  showLink(find(screen, ".link"), "Let them scan the code, or send this link", room, "/invitation");
  offerOwnLink(find(screen, ".own-link"), room);
  if (game.follows) {
    setText(find(screen, "h1"), "Your rematch is on offer");
    find(screen, ".variant").after(find(screen, ".seats")); // those invited need no link
  }
  const level = select(screen, "level");
  fill(level, game.levels, game.level);

  const arrange = oneAtATime((/** @type {string} */ change, /** @type {number=} */ seat) =>
    connection.request("/lobby", { revision: game.revision, change, seat, level: level.value }),
  );
  onPress(find(screen, ".add"), () => arrange("computer", undefined));
  onPress(find(screen, ".start"), () => arrange("start", undefined));
  onPress(find(screen, ".cancel"), async () => {
    const isSure = await confirmed("The game will be cancelled for everyone.", "Cancel it");
    if (isSure) arrange("cancel", undefined);
  });
  onPress(
    find(screen, ".leave"),
    oneAtATime(() => giveUpSeat(room)),
  );

  /**
   * @param {Player} player
   * @param {number} seat
   */
  function controlFor(player, seat) {
    if (!game.lobby.mayArrange || seat === game.seat) return "";
    if (!isSeated(player)) return button("Seat a computer", () => arrange("computer", seat));
    if (player.state === "computer") return button("Remove", () => arrange("free", seat));
    return button("Free the seat", async () => {
      const isSure = await confirmed(`${player.name} will lose their seat.`, "Free it");
      const now = game.players.findIndex(({ name }) => name === player.name);
      if (isSure && now >= 0) arrange("free", now);
    });
  }

  return (latest) => {
    tellWhoHasGone(find(screen, ".news"), game, latest);
    game = latest;
    callRoll(screen, game, controlFor);
    const { mayArrange, isFull } = game.lobby;
    const seated = game.players.filter(isSeated).length;
    const people = game.players.filter((each) => isSeated(each) && each.state !== "computer");
    find(screen, ".arranging").hidden = !mayArrange;
    find(screen, ".leave").hidden = people.length < 2; // alone, one would cancel
    find(screen, ".add").hidden = isFull;
    find(screen, ".start").hidden = seated < 2;
    setText(find(screen, ".start"), `Start with these ${seated}`);
    announce(`${seated} of ${game.players.length} players are here.`);
  };
}

/**
 * For a stranger with the invitation, and for someone who is invited to a rematch.
 * @type {Screen}
 */
export function showJoin(game, connection) {
  const screen = showScreen("join");
  const { room } = connection;
  describeGame(screen, game);
  const name = findAs(HTMLInputElement, screen, "[name=name]");
  name.value = lastName();
  const join = oneAtATime(async () => {
    // It is kept before it is sent, so that the seat is ours even if no reply comes.
    if (!seatIn(room)) keepSeat(room, { token: freshToken() });
    await askRoom(room, "/seats", { body: { name: name.value } });
    keepName(name.value);
    connection.refresh();
  });
  find(screen, "form").addEventListener("submit", (event) => {
    event.preventDefault();
    join();
  });
  onPress(
    find(screen, ".decline"),
    oneAtATime(() => giveUpSeat(room)),
  );
  return (game) => {
    const isInvited = game.seat !== null;
    setText(find(screen, "h1"), isInvited ? "You are invited to a rematch" : "You are invited");
    find(screen, "label").hidden = isInvited;
    find(screen, ".decline").hidden = !isInvited;
    callRoll(screen, game, () => "");
  };
}

/**
 * @param {HTMLElement} news
 * @param {Game} before
 * @param {Game} after
 */
function tellWhoHasGone(news, before, after) {
  if (before.players.length !== after.players.length) return;
  before.players.forEach(({ name, state }, seat) => {
    if (state === "free" || after.players[seat].state !== "free") return;
    setText(news, state === "invited" ? `${name} has declined.` : `${name} has gone.`);
    news.hidden = false;
  });
}

/** @param {string} room */
async function giveUpSeat(room) {
  await askRoom(room, "/leave", { body: {} });
  forgetSeat(room);
  location.hash = "";
}

/**
 * @param {HTMLElement} screen
 * @param {Game} game
 */
function describeGame(screen, game) {
  setText(find(screen, ".variant"), game.variant);
  setText(find(screen, ".rules"), game.rules);
}

/**
 * @param {HTMLElement} screen
 * @param {Game} game
 * @param {(player: Player, seat: number) => Node | string} controlFor
 */
function callRoll(screen, game, controlFor) {
  const roll = find(screen, ".roll");
  const shows = JSON.stringify([game.players, game.seat, game.lobby]);
  if (roll.dataset.shows === shows) return; // or a button would lose the focus
  roll.dataset.shows = shows;
  const items = game.players.map((player, seat) => {
    const notes = [
      seat === game.seat && "you",
      seat === game.lobby?.host && "host",
      player.state === "away" && "away",
      player.state === "invited" && "has yet to accept",
    ].filter(Boolean);
    const name = element("bdi", {}, player.state === "free" ? "A free seat" : player.name);
    const who = element("span", {}, name, notes.length ? ` (${notes.join(", ")})` : "");
    who.classList.toggle("absent", !isSeated(player));
    return element("li", {}, who, controlFor(player, seat));
  });
  roll.replaceChildren(...items);
}
