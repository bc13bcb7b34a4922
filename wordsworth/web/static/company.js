// The players of a game in progress: who is here, what to do about one who is not, and leaving.

import { button, element, find, onPress, setText } from "./dom.js";
import { offerOwnLink } from "./link.js";
import { confirmed, oneAtATime } from "./page.js";

/** @import { Connection } from "./connection.js" */
/** @import { Game, Player } from "./types.js" */

/** @type {Partial<Record<Player["state"], string>>} */
const STATES = { away: "away", slow: "slow", left: "the computer plays", resigned: "resigned" };
const WARNINGS = {
  leave:
    "While others play on, the computer will play for you. You can take your seat back from “Your games”.",
  resign: "You will lose this game.",
  end: "The game will end for everyone, and the grids will be scored as they stand.",
};

export class Company {
  /**
   * @param {HTMLElement} screen
   * @param {Connection} connection
   * @param {(letter: string) => string} capital
   */
  constructor(screen, connection, capital) {
    this.screen = screen;
    this.capital = capital;
    this.handOver = oneAtATime((/** @type {number} */ seat) =>
      connection.request("/hand-over", { seat }),
    );
    this.comeBack = oneAtATime(() => connection.request("/return"));
    this.end = oneAtATime(async () => {
      if (await confirmed(WARNINGS.end, "End it")) await connection.request("/end");
    });
    const resign = oneAtATime(async () => {
      if (await confirmed(WARNINGS.resign, "Yes, resign")) await connection.request("/resign");
    });
    const leave = oneAtATime(async () => {
      if (!(await confirmed(WARNINGS.leave, "Yes, leave"))) return;
      await connection.request("/leave");
      location.hash = "";
    });
    onPress(find(screen, ".resign"), resign);
    onPress(find(screen, ".leave"), leave);
    onPress(find(screen, ".end"), this.end);
    offerOwnLink(find(screen, ".own-link"), connection.room);
  }

  /** @param {Game} game */
  show(game) {
    const { screen } = this;
    const { state } = game.players[game.seat ?? 0];
    const isStalled = this.#showStall(game);
    find(screen, ".keys").hidden = isStalled;
    find(screen, ".end").hidden = isStalled || !game.turn.mayEnd;
    find(screen, ".leave").hidden = game.turn.allowsHelp || ["left", "resigned"].includes(state);
    find(screen, ".resign").hidden = state === "resigned";
    const callers = game.players.map((_, seat) => this.#caller(game, seat));
    find(screen, ".callers").replaceChildren(...callers);
  }

  /**
   * Whether there is a way out to offer, in place of the keys.
   * @param {Game} game
   */
  #showStall(game) {
    const panel = find(this.screen, ".stall");
    const [text, ...buttons] = this.#waysOut(game);
    panel.hidden = !text;
    if (text !== find(panel, "p").textContent) {
      setText(find(panel, "p"), text);
      find(panel, ".buttons").replaceChildren(...buttons);
    }
    return !panel.hidden;
  }

  /**
   * @param {Game} game
   * @returns {[string, ...HTMLElement[]]}
   */
  #waysOut({ players, seat, turn }) {
    const { state } = players[seat ?? 0];
    if (state === "left") {
      return [
        "While others are here, the computer plays for you.",
        button("Take my seat back", this.comeBack),
      ];
    }
    const missing = turn.movers.filter((each) => each !== seat && isMissing(players[each]));
    if (state === "resigned" || turn.legalCells.length || !missing.length) return [""];
    const sentences = missing.map((each) => whyMissing(players[each]));
    const handOvers = missing.map((each) =>
      button(`Let the computer play for ${players[each].name}`, () => this.handOver(each)),
    );
    return [sentences.join(" "), ...handOvers, button("End the game and score it", this.end)];
  }

  /**
   * @param {Game} game
   * @param {number} seat
   */
  #caller({ players, turn, seat: ours }, seat) {
    const letters = turn.calls.filter((call) => call.seat === seat).map((call) => call.letter);
    const name = element("bdi", {}, seat === ours ? "You" : players[seat].name);
    const state = STATES[players[seat].state];
    return element(
      "li",
      { "aria-current": String(turn.movers.includes(seat)) },
      element("span", {}, name, state ? element("em", {}, ` (${state})`) : ""),
      element("span", {}, letters.map(this.capital).join(" ")),
    );
  }
}

/** @param {Player} player */
function isMissing({ state }) {
  return state === "away" || state === "slow";
}

/** @param {Player} player */
function whyMissing({ name, state }) {
  return state === "away" ? `${name} is away.` : `${name} has not moved for some minutes.`;
}
