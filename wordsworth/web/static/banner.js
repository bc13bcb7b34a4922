// Saying whose turn it is, and what to do.

import { cellName, wordsIn } from "./board.js";
import { find, setText } from "./dom.js";
import { announce, setTitle } from "./page.js";
import { pencilled } from "./pencil.js";

/** @import { Picked } from "./play.js" */
/** @import { Game, Grid } from "./types.js" */

export class Banner {
  /** @type {{game: Game, said: string} | null} */
  #last = null;

  /**
   * @param {HTMLElement} root
   * @param {(letter: string) => string} capital
   */
  constructor(root, capital) {
    this.root = root;
    this.capital = capital;
  }

  /**
   * @param {Game} game
   * @param {Picked} picked
   * @param {boolean} showsHints
   */
  show(game, picked, showsHints) {
    const { turn } = game;
    const isOurs = turn.legalCells.length > 0;
    const [heading, usual] = isOurs ? this.#ourTurn(game, picked) : this.#theirTurn(game);
    const guidance = showsHints ? "Tap a cell to play its hint." : usual;
    this.root.classList.toggle("ours", isOurs);
    this.root.classList.toggle("troubled", Boolean(turn.trouble));
    setText(find(this.root, "h1"), heading);
    setText(find(this.root, ".guidance"), guidance);
    setTitle(isOurs ? "Your turn" : "");

    const tile = find(this.root, ".tile");
    const letter = this.capital((isOurs && (turn.pending ?? picked.letter)) || "");
    if (tile.dataset.shows !== letter) tile.replaceChildren(letter && pencilled(letter));
    tile.dataset.shows = letter;

    const last = this.#last;
    this.#last = { game, said: heading + guidance };
    const gains = last ? newWords(last.game.turn.grid, turn.grid) : [];
    if (last?.said === heading + guidance && !gains.length) return;
    announce([...gains, `${heading}.`, guidance].join(" "));
  }

  /**
   * @param {Game} game
   * @param {Picked} picked
   */
  #ourTurn({ turn, players }, picked) {
    if (turn.pending) {
      const caller = players[turn.calls[turn.calls.length - 1].seat].name;
      return [`Your turn: place ${this.capital(turn.pending)}`, `${caller} called it.`];
    }
    let guidance = "Pick a letter, and a cell for it.";
    if (picked.letter) guidance = `Now pick a cell for ${this.capital(picked.letter)}.`;
    else if (picked.cell) guidance = `Now pick a letter for ${cellName(picked.cell)}.`;
    return ["Your turn: call a letter", guidance];
  }

  /** @param {Game} game */
  #theirTurn(game) {
    const { turn, players } = game;
    const task = turn.pending ? `place ${this.capital(turn.pending)}` : "call a letter";
    const guidance = peopleAwaited(game).length ? `They are to ${task}.` : "It is thinking…";
    const { state } = players[game.seat ?? 0];
    if (state === "resigned") return ["You have resigned", "The others may play on."];
    if (state === "left") return ["You have left your seat", "You can take it back."];
    const heading = `Waiting for ${whoIsAwaited(game)}`;
    return [heading, turn.trouble ? `${turn.trouble} Trying again…` : guidance];
  }
}

/** @param {Game} game */
function peopleAwaited({ turn, players }) {
  const movers = turn.movers.map((seat) => players[seat]);
  return movers.filter(({ state }) => ["here", "away", "slow"].includes(state));
}

/** @param {Game} game */
export function whoIsAwaited(game) {
  const names = peopleAwaited(game).map((player) => player.name);
  if (names.length) return new Intl.ListFormat("en-GB").format(names);
  const { name, state } = game.players[game.turn.toMove];
  return state === "computer" ? name : "the computer";
}

/**
 * A sentence for each word that has just formed.
 * @param {Grid} before
 * @param {Grid} after
 */
function newWords(before, after) {
  const linesBefore = [...before.rows, ...before.columns];
  const gainers = [...after.rows, ...after.columns].filter(
    (line, index) => line.points > linesBefore[index].points,
  );
  return wordsIn(gainers).map((word) => `You made ${word.text}, for ${word.points} points.`);
}
