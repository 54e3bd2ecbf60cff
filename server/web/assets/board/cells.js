// Positions, and boards as arrays of rows. A board is never changed: an edit makes a new board that shares the
// untouched rows with the old one. That keeps undo cheap, and lets what is computed from a row be cached.

/** @typedef {number[]} Cell `[row, col]` */
/** @typedef {string[][]} Cells a board, with each cell as it is written. Rows may differ in length */

/** @type {Record<string, Cell>} */
export const STEPS = { l: [0, -1], u: [-1, 0], r: [0, 1], d: [1, 0] };

/** @type {Record<string, string>} */
export const DIRECTION_NAMES = { l: "left", u: "up", r: "right", d: "down" };

/** @type {Record<string, string | undefined>} */
export const ARROW_KEYS = { ArrowLeft: "l", ArrowUp: "u", ArrowRight: "r", ArrowDown: "d" };

/** A board with more cells is drawn in flat colours, and is not shown as text. */
const MOST_CELLS_OF_SMALL_BOARD = 10_000;

/**
 * Wraps a function of one unchanging object, such as a row or a board, so that it runs once for each.
 * @template {object} Argument
 * @template Result
 * @param {(argument: Argument) => Result} compute
 * @returns {(argument: Argument) => Result}
 */
export function cached(compute) {
  const results = new WeakMap();
  return (argument) => {
    if (!results.has(argument)) results.set(argument, compute(argument));
    return results.get(argument);
  };
}

/**
 * The neighbour of a cell.
 * @param {Cell} cell
 * @param {string} direction a letter of `lurd`, in either case
 */
export function beside([row, col], direction) {
  const [down, right] = STEPS[direction.toLowerCase()];
  return [row + down, col + right];
}

/**
 * The letter of `lurd` that leads most directly from one cell to another.
 * @param {Cell} from
 * @param {Cell} to
 */
export function directionTo(from, to) {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  if (Math.abs(right) > Math.abs(down)) return right > 0 ? "r" : "l";
  return down > 0 ? "d" : "u";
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
 * The point that lies a fraction of the way from one cell to another.
 * @param {Cell} from
 * @param {Cell} to
 * @param {number} fraction
 */
export function between(from, to, fraction) {
  return from.map((each, axis) => each + (to[axis] - each) * fraction);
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

/** The number of rows, and the length of the longest. */
export const sizeOf = cached((/** @type {Cells} */ cells) => [
  cells.length,
  cells.reduce((widest, row) => Math.max(widest, row.length), 0),
]);

/** @param {Cells} cells */
export function areaOf(cells) {
  const [rows, cols] = sizeOf(cells);
  return rows * cols;
}

/** @param {Cells} cells */
export function isLarge(cells) {
  return areaOf(cells) > MOST_CELLS_OF_SMALL_BOARD;
}

/** @param {Cells} cells @param {Cell} cell @returns {string | undefined} */
export function valueAt(cells, [row, col]) {
  return cells[row]?.[col];
}

/** @param {Cells} cells @param {(value: string, cell: Cell) => void} visit */
export function eachCell(cells, visit) {
  cells.forEach((values, row) => values.forEach((value, col) => visit(value, [row, col])));
}

/**
 * Visits the cells whose value differs between two boards of one size.
 * @param {Cells} before
 * @param {Cells} after
 * @param {(value: string | undefined, cell: Cell) => void} visit gets the value in `after`
 */
export function eachChange(before, after, visit) {
  after.forEach((values, row) => {
    if (values === before[row]) return;
    for (let col = 0; col < Math.max(values.length, before[row].length); col++) {
      if (values[col] !== before[row][col]) visit(values[col], [row, col]);
    }
  });
}

/**
 * The cells that hold one of the characters in `symbols`.
 * @param {Cells} cells
 * @param {string} symbols
 */
export function findAll(cells, symbols) {
  /** @type {Cell[]} */
  const found = [];
  cells.forEach((values, row) => {
    if (![...symbols].some((symbol) => rowText(values).includes(symbol))) return;
    values.forEach((value, col) => symbols.includes(value) && found.push([row, col]));
  });
  return found;
}

/**
 * The board with one cell set, or the same board if the cell has that value. A row that is too short is padded.
 * @param {Cells} cells
 * @param {Cell} cell
 * @param {string} value
 * @param {string} padding
 */
export function withValue(cells, [row, col], value, padding) {
  if (cells[row][col] === value) return cells;
  const values = [...cells[row]];
  while (values.length < col) values.push(padding);
  values[col] = value;
  return cells.with(row, values);
}

/** @param {Cells} cells @param {Cell} size @param {string} blank the value of the new cells */
export function resized(cells, [rows, cols], blank) {
  return Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => cells[row]?.[col] ?? blank));
}

/**
 * One board laid over the top left corner of another.
 * @param {Cells} below
 * @param {Cells} above
 */
export function overlaid(below, above) {
  return Array.from({ length: Math.max(below.length, above.length) }, (_, row) => {
    const top = above[row] ?? [];
    return top.concat(below[row]?.slice(top.length) ?? []);
  });
}

/** The values of a row, with nothing between them. */
export const rowText = cached((/** @type {string[]} */ values) => values.join(""));

/**
 * A board with a cell for each character.
 * @param {string[]} rows
 */
export function cellsOfRows(rows) {
  return rows.map((row) => [...row]);
}

/**
 * The text of a board whose cells are single characters.
 * @param {Cells} cells
 */
export function formatCharacters(cells) {
  return cells.map(rowText).join("\n");
}

const rowKey = cached((/** @type {string[]} */ values) => values.join("\t"));

let rowCount = 0;
/** @type {(values: string[]) => number} */
const rowNumber = cached(() => ++rowCount);

/**
 * A string that only equal boards share. Small ones always do. Large ones do if they have the very same rows, since
 * their text would take megabytes for each edit.
 */
export const boardKey = cached((/** @type {Cells} */ cells) =>
  isLarge(cells) ? `rows ${cells.map(rowNumber)}` : cells.map(rowKey).join("\n"),
);
