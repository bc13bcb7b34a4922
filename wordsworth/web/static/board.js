// A grid as it would be on paper: letters, highlighted words, and each line's points in the margin.

import { linkByArrows } from "./arrows.js";
import { element, onPress, setAvailable, setText } from "./dom.js";
import { pencilled } from "./pencil.js";

/** @import { Cell, Game, Grid, Line } from "./types.js" */
/**
 * What an empty cell shows.
 * @typedef {object} Note
 * @property {string} kind A class, for board.css.
 * @property {string} [letter]
 * @property {string} [figure]
 * @property {string} spoken
 */

/** @param {number} column */
function columnName(column) {
  return String.fromCharCode("A".charCodeAt(0) + column);
}

/** @param {Cell} cell */
export function cellName({ row, column }) {
  return columnName(column) + (row + 1);
}

/** @param {Line[]} lines */
export function wordsIn(lines) {
  return lines.flatMap((line) => line.words);
}

/**
 * @param {Line} line
 * @param {number} at
 */
function wordsThrough(line, at) {
  return line.words.filter(({ start, text }) => start <= at && at < start + [...text].length);
}

/**
 * How the highlighter runs through a place in a line.
 * @param {Line} line
 * @param {number} at
 */
function strokeAt(line, at) {
  const words = wordsThrough(line, at);
  const goesBack = words.some(({ start }) => start < at);
  const goesOn = words.some(({ start, text }) => at + 1 < start + [...text].length);
  if (goesBack) return goesOn ? "middle" : "end";
  return goesOn ? "start" : "";
}

export class Board {
  /**
   * @param {Game} game
   * @param {string} label
   * @param {(cell: Cell) => void} [onPick] With this, the cells are buttons.
   */
  constructor(game, label, onPick) {
    const side = [...Array(game.size).keys()];
    this.capitals = new Map(game.capitals);
    this.cells = side.map((row) => side.map((column) => makeCell({ row, column }, onPick)));
    this.rowPoints = side.map(() => element("td", { class: "points" }));
    this.columnPoints = side.map(() => element("td", { class: "points" }));
    this.total = element("td", { class: "points total" });

    const heading = (/** @type {string} */ scope, /** @type {string | Node} */ text) =>
      element("th", { scope }, text);
    const points = () => element("span", { class: "unseen" }, "Points");
    const letters = side.map((column) => heading("col", columnName(column)));
    const rows = side.map((row) => {
      const boxes = this.cells[row].map((cell) => element("td", { class: "box" }, cell));
      return element("tr", {}, heading("row", String(row + 1)), ...boxes, this.rowPoints[row]);
    });
    this.table = element(
      "table",
      { class: "board", "aria-label": label, ...(onPick && { role: "grid" }) },
      element("tr", {}, element("td"), ...letters, heading("col", points())),
      ...rows,
      element("tr", {}, heading("row", points()), ...this.columnPoints, this.total),
    );
    this.table.style.setProperty("--size", String(game.size));
    const middle = Math.floor(game.size / 2) * (game.size + 1);
    this.focus = onPick ? linkByArrows(this.cells.flat(), game.size, middle) : () => {};
  }

  /** @param {string} letter */
  capital(letter) {
    return this.capitals.get(letter) ?? letter;
  }

  /**
   * @param {Grid} grid
   * @param {Map<string, Note>} notes By the cell's name.
   */
  show(grid, notes = new Map()) {
    this.cells.forEach((cells, row) =>
      cells.forEach((cell, column) => {
        const name = cellName({ row, column });
        const letter = grid.cells[row][column];
        const note = letter ? undefined : notes.get(name);
        const [across, down] = [grid.rows[row], grid.columns[column]];
        cell.className = `cell ${letter ? "written" : (note?.kind ?? "")}`;
        cell.dataset.across = strokeAt(across, column);
        cell.dataset.down = strokeAt(down, row);
        draw(cell, this.capital(letter ?? note?.letter ?? ""), note?.figure ?? "");
        const words = [...wordsThrough(across, column), ...wordsThrough(down, row)];
        const content = letter ? this.capital(letter) : "empty";
        const details = [...words.map((word) => `in ${word.text}`), note?.spoken ?? ""];
        cell.setAttribute("aria-label", [name, content, ...details.filter(Boolean)].join(", "));
      }),
    );
    grid.rows.forEach((line, row) => showPoints(this.rowPoints[row], line.points));
    grid.columns.forEach((line, column) => showPoints(this.columnPoints[column], line.points));
    setText(this.total, String(grid.total));
    return this;
  }

  /**
   * Draw attention to a row or a column.
   * @param {string} direction
   * @param {number} line
   */
  outline(direction, line) {
    const cells = direction === "across" ? this.cells[line] : this.cells.map((row) => row[line]);
    for (const cell of cells) cell.parentElement?.classList.add(direction);
  }

  /** @param {[number, number][]} available The cells that may be picked. */
  offer(available) {
    for (const cell of this.cells.flat()) setAvailable(cell, false);
    for (const [row, column] of available) setAvailable(this.cells[row][column], true);
  }
}

/**
 * @param {Cell} cell
 * @param {(cell: Cell) => void} [onPick]
 */
function makeCell(cell, onPick) {
  if (!onPick) return element("div", { role: "img" });
  const button = element("button");
  onPress(button, () => onPick(cell));
  return button;
}

/**
 * Leaves a cell alone that is right already, or its letter would be written again.
 * @param {HTMLElement} cell
 * @param {string} capital
 * @param {string} figure
 */
function draw(cell, capital, figure) {
  if (cell.dataset.shows === capital + figure) return;
  cell.dataset.shows = capital + figure;
  cell.replaceChildren(capital && pencilled(capital), figure && element("small", {}, figure));
}

/**
 * @param {HTMLElement} margin
 * @param {number} points
 */
function showPoints(margin, points) {
  setText(margin, String(points));
  margin.classList.toggle("none", points === 0);
}

/**
 * @param {Game} game
 * @param {string} title
 * @param {Grid} grid
 */
export function gridCard(game, title, grid) {
  return element(
    "section",
    { class: "card" },
    element("h2", {}, element("bdi", {}, title), " ", element("b", {}, String(grid.total))),
    new Board(game, title).show(grid).table,
    element("dl", { class: "words" }, ...wordList(grid)),
  );
}

/**
 * The terms and definitions of a list of a grid's words.
 * @param {Grid} grid
 */
export function wordList(grid) {
  return Object.entries({ across: grid.rows, down: grid.columns }).flatMap(([way, lines]) => {
    const words = wordsIn(lines).map((word) => word.text);
    return [element("dt", { class: way }, way), element("dd", {}, words.join(", ") || "none")];
  });
}
