// What a puzzle's module gives the playground, which knows no puzzle itself; and helpers for boards.

/** @import { Outcome } from "../api/client.js" */
/** @import { Pen } from "../board/pen.js" */
/** @import { Workspace } from "../panels/workspace.js" */

/** @typedef {number[]} Cell `[row, col]` */
/** @typedef {string[][]} Cells a board, with each cell as it is written. Rows may differ in length */
/** @typedef {Record<string, string>} Options by the API's names, with values as in a query string */

/**
 * A puzzle as the user has it now. It is never changed, only replaced.
 * @typedef {object} Draft
 * @property {string} title
 * @property {string} text
 * @property {Cells} cells
 * @property {Options} options
 * @property {boolean} isRead false while the text counts, and the cells only approach it
 * @property {Blob} [file] the bytes that the text came from
 */

/**
 * Something to play back. `at` counts steps, and has a fraction while one is under way.
 * @typedef {object} Run
 * @property {number} steps
 * @property {(step: number) => number} secondsOf
 * @property {(at: number) => [headline: string, detail: string]} caption
 * @property {(pen: Pen, at: number, draft: Draft) => void} draw in place of `drawPieces`
 * @property {string} [moves] the letters that it plays
 */

/**
 * @typedef {object} Brush
 * @property {string} label
 * @property {(pen: Pen) => void} icon draws a cell round the origin
 * @property {(draft: Draft, cell: Cell) => Partial<Draft>} [paint] gives new cells or options
 * @property {string} [help] how a tool that doesn't paint is used
 */

/**
 * An option of the solve request.
 * @typedef {object} Setting
 * @property {string} name
 * @property {string} label
 * @property {[value: string, label: string][]} choices
 * @property {string} [usual] the API's default, unless that is the first choice
 */

/** @typedef {{title: string, text: string, options?: Options}} Example */

/**
 * @typedef {object} Puzzle
 * @property {string} name as in the API's paths
 * @property {string} label
 * @property {string} rules
 * @property {string} legend what the characters of its text mean
 * @property {Example[]} examples
 * @property {Setting[]} settings
 * @property {Brush[]} brushes
 * @property {string} blank what a board grows by
 * @property {[rows: string | undefined, cols: string]} sides their names, if they can be changed
 * @property {number} [cellHeight] in cell widths; 1 by default
 * @property {boolean} [isLive] it is solved after every edit
 * @property {(text: string) => Cells} parse reads what `format` writes, and makes its best of the rest
 * @property {(cells: Cells) => string} format
 * @property {(picture: string, text: string) => Cells | Promise<Cells>} [parsePicture] for `render`'s text
 * @property {(text: string, index: number) => string} [pick] one of a collection, where the API has no `index`
 * @property {(draft: Draft) => object} request the board's fields of a solve request
 * @property {(draft: Draft, cell: Cell, reach: number) => Brush | undefined} [grab] drags what is within reach
 * @property {(draft: Draft, cell: Cell) => string} describe for screen readers
 * @property {(pen: Pen, cells: Cells) => void} drawGround what never moves; it is drawn once
 * @property {(pen: Pen, draft: Draft) => void} drawPieces
 * @property {(draft: Draft, outcome: Outcome) => Run | undefined} replay
 * @property {(cost: number, outcome: Outcome) => string} costInWords
 * @property {(outcome: Outcome) => [name: string, value: string][]} [facts]
 * @property {(workspace: Workspace) => void} [extend] adds panels of its own
 */

/** @type {Record<string, Cell>} */
export const STEPS = { l: [0, -1], u: [-1, 0], r: [0, 1], d: [1, 0] };

/** @type {Record<string, string | undefined>} */
export const ARROWS = { ArrowLeft: "l", ArrowUp: "u", ArrowRight: "r", ArrowDown: "d" };

/** @type {Setting} */
export const TIME_LIMIT = {
  name: "time_limit_ms",
  label: "Time limit",
  choices: [
    ["10000", "10 s"],
    ["30000", "30 s"],
    ["60000", "60 s"],
  ],
};

/** @param {Cell} cell @param {string} letter of `lurd`, in either case */
export function beside([row, col], letter) {
  const [down, right] = STEPS[letter.toLowerCase()];
  return [row + down, col + right];
}

/** @param {Cell} a @param {Cell} b */
export function isSame(a, b) {
  return a[0] === b[0] && a[1] === b[1];
}

/** @param {Cell} a @param {Cell} b */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * The point that lies a part of the way from one cell to another.
 * @param {Cell} from
 * @param {Cell} to
 * @param {number} part
 */
export function between(from, to, part) {
  return from.map((each, axis) => each + (to[axis] - each) * part);
}

/**
 * The point reached after `at` steps of a path.
 * @param {Cell[]} path
 * @param {number} at
 */
export function along(path, at) {
  const step = Math.min(Math.floor(at), path.length - 1);
  return between(path[step], path[step + 1] ?? path[step], at - step);
}

/** @param {Cells} cells @returns {Cell} */
export function sizeOf(cells) {
  return [cells.length, cells.reduce((widest, row) => Math.max(widest, row.length), 0)];
}

/** @param {Cells} cells @param {Cell} cell @returns {string | undefined} */
export function valueAt(cells, [row, col]) {
  return cells[row]?.[col];
}

/** @param {Cells} cells @param {(value: string, cell: Cell) => void} visit */
export function eachCell(cells, visit) {
  cells.forEach((values, row) => values.forEach((value, col) => visit(value, [row, col])));
}

/** @param {Cells} cells @param {string} symbols @returns {Cell[]} */
export function findAll(cells, symbols) {
  return cells.flatMap((values, row) => values.flatMap((value, col) => (symbols.includes(value) ? [[row, col]] : [])));
}

/**
 * The same board if nothing changes. A short row is padded.
 * @param {Cells} cells
 * @param {Cell} cell
 * @param {string} value
 * @param {string} padding
 */
export function withValue(cells, [row, col], value, padding) {
  if (cells[row][col] === value) return cells;
  const length = Math.max(cells[row].length, col + 1);
  return cells.with(
    row,
    Array.from({ length }, (_, i) => (i === col ? value : (cells[row][i] ?? padding))),
  );
}

/** @param {Cells} cells @param {Cell} size @param {string} blank */
export function resized(cells, [rows, cols], blank) {
  return Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => cells[row]?.[col] ?? blank));
}

/**
 * A cell for each character.
 * @param {string} text
 */
export function parseCharacters(text) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => [...line]);
}

/** @param {Cells} cells */
export function formatCharacters(cells) {
  return cells.map((row) => row.join("")).join("\n");
}
