// Where a board's cells lie in the picture: as squares, or as hexagons in offset coordinates. A place is `[y, x]` in
// cell widths, counted so that a square's place is its row and column.
import { distance } from "./cells.js";

/** @import { Cell } from "./cells.js" */

/**
 * @typedef {object} Layout
 * @property {number[]} pitch the distance from one row to the next, and from one column to the next
 * @property {(cell: Cell) => number[]} placeOf the cell may have fractions
 * @property {(size: Cell) => number[]} extentOf the height and width of a board
 * @property {(place: number[]) => Cell} cellAt may give one that is off the board
 * @property {number[][]} sides the way from a cell's centre out through each side, clockwise, one cell's width long
 * @property {string} [hexagon] a cell's outline round its centre, as an SVG path
 */

/** In CSS pixels. Smaller hexagons are drawn as rectangles. */
export const SMALLEST_HEXAGON = 6;

const HEXAGON_PITCH = Math.sqrt(3) / 2;
/** From a hexagon's centre to a corner. */
const RADIUS = 1 / Math.sqrt(3);
const OVERHANG = RADIUS - 0.5;

/** @param {number} count @param {number} firstDegrees clockwise from the right @param {number} length */
function spokes(count, firstDegrees, length) {
  return Array.from({ length: count }, (_, i) => {
    const angle = 2 * Math.PI * (firstDegrees / 360 + i / count);
    return [length * Math.sin(angle), length * Math.cos(angle)];
  });
}

/** @type {Layout} */
export const SQUARES = {
  pitch: [1, 1],
  placeOf: (cell) => cell,
  extentOf: (size) => size,
  cellAt: (place) => place.map((each) => Math.floor(each + 0.5)),
  sides: spokes(4, 0, 1),
};

/**
 * Hexagons in lines, of which every second one is pushed along by half a cell.
 * @param {"rows" | "columns"} lines
 * @param {number} pushed the first line that is pushed
 * @returns {Layout}
 */
function hexagons(lines, pushed) {
  /** Turns a row and a column into a line and a place along it, and back. @param {number[]} pair */
  const byLine = (pair) => (lines === "rows" ? pair : pair.toReversed());
  /** @param {number} line */
  const pushOf = (line) => Math.abs((Math.abs(line - pushed) % 2) - 1) / 2;
  /** @param {Cell} cell */
  const placeOf = (cell) => {
    const [line, along] = byLine(cell);
    return byLine([line * HEXAGON_PITCH + OVERHANG, along + pushOf(line)]);
  };
  const corners = spokes(6, lines === "rows" ? 30 : 0, RADIUS);
  return {
    pitch: byLine([HEXAGON_PITCH, 1]),
    placeOf,
    extentOf(size) {
      const [count, length] = byLine(size);
      return byLine([(count - 1) * HEXAGON_PITCH + 2 * RADIUS, length + 0.5]);
    },
    cellAt(place) {
      const [across, along] = byLine(place);
      const first = Math.floor((across - OVERHANG) / HEXAGON_PITCH);
      const [a, b] = [first, first + 1].map((line) => byLine([line, Math.floor(along - pushOf(line) + 0.5)]));
      return distance(placeOf(a), place) < distance(placeOf(b), place) ? a : b;
    },
    sides: spokes(6, lines === "rows" ? 0 : 30, 1),
    hexagon: `M${corners.map(([y, x]) => `${x} ${y}`).join("L")}z`,
  };
}

/** @type {Record<string, Layout | undefined>} by the API's `hex` */
export const HEXAGONS = {
  odd_r: hexagons("rows", 1),
  even_r: hexagons("rows", 0),
  odd_q: hexagons("columns", 1),
  even_q: hexagons("columns", 0),
};
