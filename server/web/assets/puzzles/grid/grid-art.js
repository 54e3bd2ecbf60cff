// How a grid, its search and its path look.
import { along, eachCell, sizeOf } from "../descriptor.js";

/** @import { Colour, Pen } from "../../board/pen.js" */
/** @import { Cell, Cells } from "../descriptor.js" */

/** @type {Colour} */
const WALL = ["#4d5773", "#59648a"];
/** @type {Colour} */
const PATH = ["#3444d6", "#c3ccff"];
/**
 * Over what the search has not explored.
 * @type {Colour}
 */
const FOG = ["#e2e5efc4", "#161a27b8"];
/** Cells narrower than these, in pixels, have no room for their cost, or for a line between them. */
const LABELLED_SIZE = 19;
const RULED_SIZE = 9;

/**
 * From meadow to rust.
 * @param {number} share of the dearest cost
 * @returns {Colour}
 */
function shadeOf(share) {
  const hue = 150 - 130 * share ** 0.6;
  return [`hsl(${hue} ${55 + 30 * share}% ${85 - 17 * share}%)`, `hsl(${hue} ${32 + 28 * share}% ${29 + 15 * share}%)`];
}

/** @param {Pen} pen @param {number} cost */
export function drawSwatch(pen, cost) {
  pen.box("#8888", 0, 0, 0.96, 0.96, 0.2);
  pen.box(cost ? shadeOf((cost - 1) / 8) : WALL, 0, 0, 0.86, 0.86, 0.16);
}

/** @param {Pen} pen @param {Cells} cells */
export function drawGround(pen, cells) {
  let dearest = 9;
  eachCell(cells, (value) => (dearest = Math.max(dearest, Number(value) || 0)));
  eachCell(cells, (value, cell) => {
    const cost = Number(value || NaN);
    pen.tile(cell, cost === 0 ? WALL : shadeOf(Math.max(0, (cost || 0) - 1) / (dearest - 1)));
    if (Number.isNaN(cost)) pen.stranger(cell, value);
    if (cost && pen.cellSize >= RULED_SIZE) pen.at(cell, () => pen.shape("#80808026", "M.5-.5v1h-1", 1 / pen.cellSize));
    if (cost && pen.cellSize >= LABELLED_SIZE)
      pen.at(cell, () => pen.label(["#1c203399", "#ffffffa6"], value, 0.4, 0, 0.03));
  });
}

/** @param {Pen} pen @param {Cells} cells @param {Cell[]} settled */
export function drawFog(pen, cells, settled) {
  const [rows, cols] = sizeOf(cells);
  const isCovered = new Uint8Array(rows * cols).map((_, i) => Number(cells[Math.floor(i / cols)][i % cols] !== "0"));
  for (const [row, col] of settled) isCovered[row * cols + col] = 0;
  for (let row = 0; row < rows; row++) {
    for (let col = 0, run = 0; col <= cols; col++) {
      const goesOn = col < cols && isCovered[row * cols + col];
      if (run && !goesOn) pen.tile([row, col - run], FOG, run);
      run = goesOn ? run + 1 : 0;
    }
  }
}

/** @param {Pen} pen @param {Cell[]} way @param {number} walked steps */
export function drawPath(pen, way, walked) {
  if (walked <= 0) return;
  const behind = [...way.slice(0, Math.floor(walked) + 1), along(way, walked)];
  pen.trail(["#fff", "#141826"], behind, 0.34 * pen.zoom);
  pen.trail(PATH, behind, 0.2 * pen.zoom);
}

/** @param {Pen} pen */
export function drawStart(pen) {
  pen.oval("#fff", 0, 0, 0.5);
  pen.oval("#4f63f0", 0, 0, 0.42);
  pen.oval("#fff", 0, 0, 0.15);
}

/** @param {Pen} pen */
export function drawGoal(pen) {
  pen.oval("#fff", 0, 0, 0.5);
  pen.oval("#1e9e63", 0, 0, 0.42);
  pen.shape("#fff", "M-.16-.24h.4l-.1.13l.1.13h-.32v.24h-.08z");
}

/** @param {Pen} pen @param {{start: Cell, goal: Cell}} ends */
export function drawEnds(pen, { start, goal }) {
  pen.piece(start, () => drawStart(pen));
  pen.piece(goal, () => drawGoal(pen));
}
