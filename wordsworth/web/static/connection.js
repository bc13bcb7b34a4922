// Following one game, and getting our moves to it however the network behaves.

import { askRoom, pause, POLL_SECONDS, Refusal, RETRY_SECONDS } from "./api.js";
import { deliver } from "./delivery.js";
import { complain, showConnection } from "./page.js";
import { keepUnsent, unsentIn } from "./seats.js";

/** @import { Change } from "./delivery.js" */
/** @import { Game, Move } from "./types.js" */

const HIDDEN_SECONDS = 4; // a browser has few connections, so a hidden tab holds none open
const NOT_FOUND = 404;

export class Connection {
  /** @type {Game | null} */
  #game = null;
  /** @type {Change | null} */
  #unsent;
  #isDelayed = false;
  #poll = new AbortController();

  /**
   * @param {string} room
   * @param {AbortSignal} leaving Ends it.
   * @param {(game: Game) => void} onChange
   */
  constructor(room, leaving, onChange) {
    this.room = room;
    this.leaving = leaving;
    this.onChange = onChange;
    this.#unsent = unsentIn(room); // from a tab that was closed or reloaded
    leaving.addEventListener("abort", () => this.refresh());
    for (const event of ["online", "visibilitychange"]) {
      addEventListener(event, () => this.refresh(), { signal: leaving });
    }
  }

  /** The change that the server has yet to confirm. */
  get unsent() {
    return this.#unsent;
  }

  /** Whether a try to send that has failed. */
  get isDelayed() {
    return this.#isDelayed;
  }

  /** Runs until we leave. Throws if there is no such game. */
  async follow() {
    let isCurrent = false;
    while (!this.leaving.aborted) {
      const { signal } = (this.#poll = new AbortController());
      const before = this.#game;
      try {
        const game = await (before && isCurrent && !document.hidden
          ? askRoom(this.room, `?after=${before.revision}`, { signal, seconds: POLL_SECONDS })
          : askRoom(this.room, "", { signal }));
        if (this.#game === before || game.revision > (this.#game?.revision ?? 0)) this.#game = game;
        if (!before && this.#unsent) this.#deliver(this.#unsent, { mayHaveArrived: true });
        if (!this.#unsent) showConnection("");
        if (!before || !this.#unsent) this.#show();
        isCurrent = !signal.aborted;
        if (document.hidden) await pause(HIDDEN_SECONDS, signal);
      } catch (error) {
        isCurrent = false;
        if (error instanceof Refusal && error.status === NOT_FOUND) throw error;
        if (signal.aborted) continue;
        showConnection(this.#troubleText(error));
        await pause(RETRY_SECONDS, signal);
      }
    }
  }

  /** Ask how the game stands now, and do not wait for it to change. */
  refresh() {
    this.#poll.abort();
  }

  /**
   * Make a move, or undo one. It is kept until the server has it.
   * @param {string} path
   * @param {Game} seen The game as the person saw it.
   * @param {Move} [move]
   */
  send(path, seen, move) {
    if (this.#unsent) return;
    this.#unsent = { path, body: { revision: seen.revision, ...move } };
    keepUnsent(this.room, this.#unsent);
    complain("");
    this.#deliver(this.#unsent, { mayHaveArrived: false });
    this.onChange(seen);
  }

  /**
   * Any other change, which is tried once.
   * @param {string} path
   * @param {object} body
   */
  async request(path, body = {}) {
    this.#take(await askRoom(this.room, path, { body }));
  }

  /**
   * @param {Change} change
   * @param {{mayHaveArrived: boolean}} history
   */
  async #deliver(change, history) {
    let game;
    try {
      game = await deliver(this.room, change, history);
    } catch (error) {
      if (this.leaving.aborted) return;
      this.#isDelayed = true;
      showConnection(this.#troubleText(error));
      this.#show();
      setTimeout(() => this.#deliver(change, { mayHaveArrived: true }), 1000 * RETRY_SECONDS);
      return;
    }
    this.#unsent = null;
    this.#isDelayed = false;
    showConnection("");
    this.#take(game);
  }

  /** @param {Game} game An answer, which a later one may have overtaken. */
  #take(game) {
    if (game.revision >= (this.#game?.revision ?? 0)) this.#game = game;
    this.#show();
  }

  #show() {
    if (this.#game && !this.leaving.aborted) this.onChange(this.#game);
  }

  /** @param {unknown} error */
  #troubleText(error) {
    const cause = error instanceof Refusal ? error.message : "The server cannot be reached.";
    const change = this.#unsent?.body.letter ? "move" : "undo";
    const kept = this.#unsent ? `Your ${change} is kept, and will be sent.` : "Your game is safe.";
    return `${cause} ${kept} Trying again…`;
  }
}
