// The game in progress. A call takes a letter and a cell, in either order; a placing takes a cell.

import { askRoom } from "./api.js";
import { Banner, whoIsAwaited } from "./banner.js";
import { Board, cellName, wordList } from "./board.js";
import { Company } from "./company.js";
import { find, onPress, setAvailable, setText } from "./dom.js";
import { heatmap, hintItems } from "./hints.js";
import { Keys } from "./keys.js";
import { announce, complain, showScreen } from "./page.js";

/** @import { Connection } from "./connection.js" */
/** @import { Screen } from "./main.js" */
/** @import { Cell, Game, Hint, Move } from "./types.js" */
/** @typedef {{letter?: string, cell?: Cell}} Picked */

const HINT_PATIENCE_SECONDS = 90;

/** @type {Screen} */
export function showPlay(game, connection) {
  const play = new Play(showScreen("play"), game, connection);
  return (game) => play.update(game);
}

class Play {
  /** @type {Picked} */
  #picked = {};
  /** @type {Hint[]} */
  #hints = [];
  #isThinking = false;
  #undosWanted = 0;

  /**
   * @param {HTMLElement} screen
   * @param {Game} game
   * @param {Connection} connection
   */
  constructor(screen, game, connection) {
    this.screen = screen;
    this.game = game;
    this.connection = connection;
    this.board = new Board(game, "Your grid", (cell) => this.#pickCell(cell));
    this.capital = this.board.capital.bind(this.board);
    this.banner = new Banner(find(screen, ".banner"), this.capital);
    this.keys = new Keys(find(screen, ".keys"), game.capitals, (each) => this.#pickLetter(each));
    this.company = new Company(screen, connection, this.capital);
    find(screen, ".sheet").append(this.board.table);
    setText(find(screen, ".rules"), game.rules);
    setText(find(screen, ".variant"), game.variant);
    onPress(find(screen, ".hint"), () => this.#askForHints());
    onPress(find(screen, ".undo"), () => this.#undo());
    addEventListener("keydown", (event) => this.#onKey(event), { signal: connection.leaving });
  }

  /** @param {Game} game */
  update(game) {
    if (situationIn(game) !== situationIn(this.game)) {
      this.#picked = {};
      this.#setHints([]);
    }
    this.game = game;
    this.#draw();
    this.#sendUndo();
  }

  get #mayMove() {
    return this.game.turn.legalCells.length > 0 && !this.connection.unsent;
  }

  /** Once a letter is picked, a cell takes that, and so must not show another. */
  get #hintsOnGrid() {
    return this.#picked.letter ? [] : this.#hints;
  }

  /** Whether it is our move. If not, it says why. */
  #checkTurn() {
    const { state } = this.game.players[this.game.seat ?? 0];
    if (this.#mayMove) complain("");
    else if (this.connection.unsent) complain("Your last move is still on its way.");
    else if (state === "left") complain("The computer is playing for you.");
    else if (state === "resigned") complain("You have resigned.");
    else complain(`It is not your turn: wait for ${whoIsAwaited(this.game)}.`);
    return this.#mayMove;
  }

  /** @param {string} letter */
  #pickLetter(letter) {
    const { pending } = this.game.turn;
    if (!this.#checkTurn()) return;
    if (pending) complain(`It is not your call. Pick a cell for ${this.capital(pending)}.`);
    else this.#pick({ letter });
  }

  /** @param {Cell} cell */
  #pickCell(cell) {
    if (!this.#checkTurn()) return;
    const hint = this.#hintsOnGrid.find((each) => cellName(each) === cellName(cell));
    if (this.game.turn.grid.cells[cell.row][cell.column]) {
      complain(`${cellName(cell)} is full, and a letter cannot be moved. Pick an empty cell.`);
    } else {
      this.#pick(hint ? { cell, letter: hint.letter } : { cell });
    }
  }

  /** @param {Picked} more */
  #pick(more) {
    const { letter = this.game.turn.pending, cell } = (this.#picked = { ...this.#picked, ...more });
    if (letter && cell) this.#play({ letter, ...cell });
    else this.#draw();
  }

  /** @param {Move} move */
  #play(move) {
    if (!this.#checkTurn()) return;
    this.#picked = {};
    this.connection.send("/moves", this.game, move);
  }

  #undo() {
    const { unsent, isDelayed } = this.connection;
    if (isDelayed) complain("Nothing more can be undone until the server answers.");
    else if (!unsent && !this.game.turn.canUndo) complain("There is no move to undo.");
    this.#undosWanted += 1;
    this.#sendUndo();
  }

  /** Every press counts, even before the last is answered; but none pile up during an outage. */
  #sendUndo() {
    if (this.connection.isDelayed) this.#undosWanted = 0;
    if (this.connection.unsent || !this.#undosWanted) return;
    const { canUndo } = this.game.turn;
    this.#undosWanted = canUndo ? this.#undosWanted - 1 : 0;
    if (canUndo) this.connection.send("/undo", this.game);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isShortcut = event.metaKey || event.ctrlKey !== event.altKey; // AltGr sets both
    const isElsewhere = event.target instanceof Element && event.target.closest("dialog, input");
    if (!this.screen.isConnected || event.defaultPrevented || isShortcut || isElsewhere) return;
    const letter = this.keys.letterFor(event.key);
    if (event.key.startsWith("Arrow")) {
      this.board.focus();
    } else if (event.key === "Escape" || event.key === "Backspace") {
      this.#picked = {};
      this.#setHints([]);
      this.#draw();
    } else if (event.repeat && event.key !== "Tab") {
      // A key that is held down must not make move after move.
    } else if (letter) {
      this.#pickLetter(letter);
      this.board.focus();
    } else if (/^\S$/u.test(event.key)) {
      complain(`${event.key} is not a letter of this game. The arrows and Enter pick a cell.`);
    } else {
      return;
    }
    event.preventDefault();
  }

  async #askForHints() {
    if (this.#isThinking || !this.#checkTurn()) return;
    const situation = situationIn(this.game);
    const isStillWanted = () => situation === situationIn(this.game);
    this.#isThinking = true;
    this.#picked = {};
    this.#draw();
    announce("Thinking about a hint.");
    try {
      const seconds = HINT_PATIENCE_SECONDS;
      const { hints } = await askRoom(this.connection.room, "/hints", { seconds });
      if (isStillWanted()) this.#setHints(hints);
    } catch (error) {
      if (isStillWanted()) complain(error);
    }
    this.#isThinking = false;
    if (!this.screen.isConnected) return;
    this.#draw();
    const [best] = this.#hints;
    if (best) announce(`Hint: ${this.capital(best.letter)} in ${cellName(best)}.`);
  }

  /** @param {Hint[]} hints */
  #setHints(hints) {
    const advice = find(this.screen, ".advice");
    if (advice.contains(document.activeElement)) this.board.focus();
    this.#hints = hints;
    find(advice, "ol").replaceChildren(...hintItems(hints, this.capital, (m) => this.#play(m)));
  }

  #draw() {
    const { screen, game } = this;
    const { turn } = game;
    this.banner.show(game, this.#picked, this.#hintsOnGrid.length > 0);
    this.company.show(game);
    this.board.show(turn.grid, this.#notes()).offer(this.#mayMove ? turn.legalCells : []);
    this.keys.show({ isCalling: this.#mayMove && !turn.pending, picked: this.#picked.letter });

    // It takes its room at the press, so that nothing moves under a finger when the hints come.
    find(screen, ".advice").hidden = !(this.#isThinking || this.#hints.length);
    const heading = this.#isThinking ? "Thinking…" : "Hints, by the final score to expect";
    setText(find(screen, ".advice h2"), heading);
    const hint = find(screen, ".hint");
    find(screen, ".help").hidden = !turn.allowsHelp;
    setAvailable(hint, this.#mayMove && !this.#isThinking);
    setAvailable(find(screen, ".undo"), turn.canUndo);

    const number = turn.calls.length + (turn.pending ? 0 : 1);
    setText(find(screen, ".progress"), `Letter ${number} of ${game.size ** 2}`);
    find(screen, ".words").replaceChildren(...wordList(turn.grid));
  }

  #notes() {
    const notes = heatmap(this.#hintsOnGrid, this.capital);
    const { cell } = this.#picked;
    if (cell) notes.set(cellName(cell), { kind: "picked", spoken: "picked" });
    const { letter, row, column } = this.connection.unsent?.body ?? {};
    if (row !== undefined && column !== undefined) {
      notes.set(cellName({ row, column }), { kind: "unsent", letter, spoken: "being sent" });
    }
    return notes;
  }
}

/**
 * What a pick or a hint is for. It does not change when others place their letters.
 * @param {Game} game
 */
function situationIn({ turn }) {
  return JSON.stringify([turn.grid.cells, turn.pending, turn.legalCells]);
}
