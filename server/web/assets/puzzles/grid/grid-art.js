// Draws a grid's costs, the cells that a search explored, the path, its markers, links and one-way cells.
import { along, between, cached, distance, sizeOf } from "../../board/cells.js";

/** @import { Colour, Pen } from "../../board/pen.js" */
/** @import { Cell, Cells } from "../../board/cells.js" */

/** @type {Colour} */
const WALL = ["#4d5773", "#59648a"];
/** @type {Colour} */
const PATH = ["#3444d6", "#c3ccff"];
/** @type {Colour} */
const SMOOTH_PATH = ["#d6336c", "#ff8fb8"];
/** @type {Colour} */
const LINK = ["#b4400a", "#ffb366"];
/** @type {Colour} */
const INK = ["#1c2033", "#ffffff"];
/** @type {Colour} */
const HALO = ["#fff", "#141826"];
/** @type {Colour} */
const RANGE = ["#2f6bff66", "#6f9bff73"];
/**
 * Covers what the search has not explored.
 * @type {Colour}
 */
const FOG = ["#e2e5efc4", "#161a27b8"];
/** Cells narrower than these, in pixels, have no room for their cost, or for a line between them. */
const LABELLED_SIZE = 19;
const RULED_SIZE = 9;

/**
 * Green for the cheapest cells, through yellow, to red for the dearest.
 * @param {number} share of the dearest cost
 * @returns {Colour}
 */
function shadeOf(share) {
  const hue = 150 - 130 * share ** 0.6;
  return [`hsl(${hue} ${55 + 30 * share}% ${85 - 17 * share}%)`, `hsl(${hue} ${32 + 28 * share}% ${29 + 15 * share}%)`];
}

const SHADES = Array.from({ length: 65 }, (_, i) => shadeOf(i / 64));

const dearestIn = cached((/** @type {string[]} */ row) => row.reduce((most, cost) => Math.max(most, Number(cost)), 0));

/** @param {number} dearest the cost that gets the last shade */
function scaleUpTo(dearest) {
  /** @param {string} [value] */
  const colourOf = (value = "0") =>
    value === "0" ? WALL : SHADES[Math.round((Math.max(0, Number(value) - 1) / (dearest - 1)) * (SHADES.length - 1))];
  return { dearest, colourOf };
}

let lastScale = scaleUpTo(9);

/**
 * Gives the function from a cost to its colour. That stays the same while the dearest cost does.
 * @param {Cells} cells
 */
export function coloursOf(cells) {
  const dearest = cells.reduce((most, row) => Math.max(most, dearestIn(row)), 9);
  if (dearest !== lastScale.dearest) lastScale = scaleUpTo(dearest);
  return lastScale.colourOf;
}

/**
 * A brush's icon.
 * @param {Pen} pen
 * @param {number} cost
 */
export function drawSwatch(pen, cost) {
  pen.box("#8888", 0, 0, 0.96, 0.96, 0.2);
  pen.box(cost ? shadeOf((cost - 1) / 8) : WALL, 0, 0, 0.86, 0.86, 0.16);
}

/** @param {Pen} pen @param {Cells} cells @param {(value: string, cell: Cell) => void} visit */
function eachVisibleCell({ visible: { top, left, bottom, right } }, cells, visit) {
  cells.slice(top, bottom).forEach((values, row) => {
    values.slice(left, right).forEach((value, col) => visit(value, [top + row, left + col]));
  });
}

/** @param {Pen} pen @param {Cells} cells */
export function drawGround(pen, cells) {
  const colourOf = coloursOf(cells);
  const { hexagon } = pen.layout;
  const isRuled = pen.cellSize >= RULED_SIZE;
  eachVisibleCell(pen, cells, (value, cell) => {
    pen.tile(cell, colourOf(value));
    if (hexagon && isRuled) pen.at(cell, () => pen.shape("#80808059", hexagon, 1 / pen.cellSize));
    if (value !== "0" && pen.cellSize >= LABELLED_SIZE) {
      pen.at(cell, () => pen.label(["#1c203399", "#ffffffa6"], value, 0.4, 0, 0.03));
    }
  });
  if (hexagon || !isRuled) return;
  const [rows, cols] = sizeOf(cells);
  const across = Array.from({ length: rows }, (_, row) => `M0 ${row}h${cols}`);
  const down = Array.from({ length: cols }, (_, col) => `M${col} 0v${rows}`);
  pen.shape("#80808026", [...across, ...down].join(""), 1 / pen.cellSize);
}

/**
 * Fades every open cell that is not among `clear`.
 * @param {Pen} pen
 * @param {Cells} cells
 * @param {Cell[]} clear
 */
export function drawFog(pen, cells, clear) {
  const [rows, cols] = sizeOf(cells);
  const isClear = new Uint8Array(rows * cols);
  for (const [row, col] of clear) isClear[row * cols + col] = 1;
  // Where several cells share a pixel, one of them stands for all, and walls fade too.
  const stride = Math.max(1, Math.floor(1 / pen.cellSize));
  const { top, left, bottom, right } = pen.visible;
  const end = Math.min(right, cols);
  for (let row = top; row < Math.min(bottom, rows); row += stride) {
    for (let col = left, run = 0; col < end + stride; col += stride) {
      const goesOn = col < end && !isClear[row * cols + col] && (stride > 1 || cells[row][col] !== "0");
      if (run && !goesOn) pen.tile([row, col - run], FOG, run, stride);
      run = goesOn ? run + stride : 0;
    }
  }
}

/**
 * The parts of a path between its jumps. A jump is shown by its link.
 * @param {Cell[]} path
 */
function walksOf(path) {
  const starts = [];
  for (let i = 0; i < path.length; i++) if (!i || isJump(path[i - 1], path[i])) starts.push(i);
  return starts.map((start, i, all) => path.slice(start, all[i + 1]));
}

/** @param {Cell} from @param {Cell} to */
function isJump(from, to) {
  return Math.abs(from[0] - to[0]) > 1 || Math.abs(from[1] - to[1]) > 1;
}

/**
 * The path from before an edit, faint, while the new one is on its way.
 * @param {Pen} pen
 * @param {Cell[]} path
 */
export function drawOutdatedPath(pen, path) {
  for (const walk of walksOf(path)) pen.trail(["#3444d640", "#c3ccff40"], walk, 0.2 * pen.zoom);
}

/**
 * The straight lines of a smoothed path.
 * @param {Pen} pen
 * @param {Cell[]} waypoints
 */
export function drawWaypoints(pen, waypoints) {
  pen.trail(SMOOTH_PATH, waypoints, 0.12 * pen.zoom);
  for (const cell of waypoints) pen.piece(cell, () => pen.oval(SMOOTH_PATH, 0, 0, 0.18));
}

/** @param {Pen} pen @param {Cell[]} reached */
export function drawRange(pen, reached) {
  for (const cell of reached) pen.tile(cell, RANGE);
}

/** @param {Pen} pen @param {Cell[]} path @param {number} walked how many of its steps to draw */
export function drawPath(pen, path, walked) {
  if (walked <= 0) return;
  const step = Math.floor(walked);
  const behind = path.slice(0, step + 1);
  if (path[step + 1] && !isJump(path[step], path[step + 1])) behind.push(along(path, walked));
  const walks = walksOf(behind);
  // A wide line would hide a maze of tiny cells.
  const zoom = pen.cellSize < 3 ? pen.zoom / 2 : pen.zoom;
  for (const walk of walks) pen.trail(HALO, walk, 0.34 * zoom);
  for (const walk of walks) pen.trail(PATH, walk, 0.2 * zoom);
}

/** @param {Pen} pen @param {string} path an SVG path @param {Colour} colour @param {number} width */
function strokeWithHalo(pen, path, colour, width) {
  pen.shape(HALO, path, 2 * width);
  pen.shape(colour, path, width);
}

/** @param {Pen} pen @param {number[]} way down and right */
export function drawArrow(pen, [down, right]) {
  pen.context.rotate(Math.atan2(down, right));
  strokeWithHalo(pen, "M-.27 0H.27M.05-.22L.27 0L.05 .22", INK, 0.1);
}

/** @param {Pen} pen */
export function drawLinkEnd(pen) {
  pen.oval(LINK, 0, 0, 0.4);
  pen.oval(HALO, 0, 0, 0.29);
}

/**
 * A link is a bowed arrow from a ring that holds its cost. The bow keeps it apart from a link back.
 * @param {Pen} pen
 * @param {{from: Cell, to: Cell, cost: number}[]} links
 */
export function drawLinks(pen, links) {
  for (const { from, to } of links) {
    const [start, end] = [from, to].map(pen.layout.placeOf);
    if (!distance(start, end)) continue;
    const [down, right] = end.map((each, axis) => each - start[axis]);
    const bend = between([down / 2, right / 2], [down / 2 - right, right / 2 + down], 0.15);
    const width = 0.08 * pen.zoom;
    pen.at(from, () => strokeWithHalo(pen, `M0 0Q${bend[1]} ${bend[0]} ${right} ${down}`, LINK, width));
    pen.piece(to, () => {
      pen.context.rotate(Math.atan2(down - bend[0], right - bend[1]));
      strokeWithHalo(pen, "M-.28-.2L0 0L-.28 .2z", LINK, 0.1);
    });
  }
  for (const { from, cost } of links) {
    pen.piece(from, () => {
      drawLinkEnd(pen);
      pen.label(INK, String(cost), 0.36, 0, 0.03);
    });
  }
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

/** @param {Pen} pen @param {number} number its place among the stops, from 1 */
export function drawStop(pen, number = 1) {
  pen.oval("#fff", 0, 0, 0.5);
  pen.oval("#8a3ffc", 0, 0, 0.42);
  pen.label("#fff", String(number), 0.55, 0, 0.04);
}

/**
 * On small cells a marker is larger than its cell. At the board's edge it is then moved inwards, to be seen whole.
 * @param {Pen} pen
 * @param {Cells} cells
 * @param {{start: Cell, goal: Cell, via: Cell[]}} markers
 */
export function drawMarkers(pen, cells, { start, goal, via }) {
  const overhang = (pen.zoom - 1) / 2;
  /** @param {Cell} cell */
  const inside = (cell) =>
    sizeOf(cells).map((side, axis) => {
      const margin = Math.min(overhang, (side - 1) / 2);
      return Math.max(margin, Math.min(cell[axis], side - 1 - margin));
    });
  via.forEach((stop, i) => pen.piece(inside(stop), () => drawStop(pen, i + 1)));
  pen.piece(inside(start), () => drawStart(pen));
  pen.piece(inside(goal), () => drawGoal(pen));
}
