// Draws Sokoban's walls, pieces and advice.
import { STEPS, beside, eachCell, valueAt } from "../../board/cells.js";
import { drawArrow } from "../../board/symbols.js";
import { interiorOf, isGoal } from "./sokoban-board.js";

/** @import { Colour, Pen } from "../../board/pen.js" */
/** @import { Cell, Cells } from "../../board/cells.js" */
/** @import { Position } from "./sokoban-board.js" */

/** @type {Colour[]} */
const FLOORS = [
  ["#fffdf8", "#262c3d"],
  ["#f8f3e8", "#222838"],
];
/** @type {Colour} */
const WALL = ["#66718f", "#566183"];
/** @type {Colour} */
const WALL_SIDE = ["#4d5773", "#3c4561"];
const GREEN = "#2fae73";
const BLUE = "#4f63f0";

/**
 * Walls join their neighbours, and show a side where none is below.
 * @param {Pen} pen
 * @param {(letter: string) => boolean} joins
 */
function drawWall(pen, joins) {
  const corners = ["lu", "ru", "rd", "ld"].map(([a, b]) => (joins(a) || joins(b) ? 0 : 0.16));
  pen.box(joins("d") ? WALL : WALL_SIDE, 0, 0, 1, 1, corners);
  if (!joins("d")) pen.box(WALL, 0, -0.08, 1, 0.84, corners);
  pen.box("#ffffff14", -0.12, -0.2, 0.42, 0.17, 0.05);
  pen.box("#00000014", 0.14, 0.08, 0.42, 0.17, 0.05);
}

/** @param {Pen} pen */
function drawGoal(pen) {
  pen.oval(`${GREEN}33`, 0, 0, 0.27);
  pen.oval(GREEN, 0, 0, 0.12);
}

/** @param {Pen} pen @param {boolean} isOnGoal */
function drawBox(pen, isOnGoal) {
  const [edge, face] = isOnGoal ? ["#1e8556", "#48c78e"] : ["#c47f1c", "#f6b94f"];
  pen.box(edge, 0, 0.02, 0.8, 0.82, 0.12);
  pen.box(face, 0, -0.02, 0.8, 0.74, 0.12);
  pen.shape(edge, "M-.25-.25h.5v.46h-.5zl.5.46m0-.46l-.5.46", 0.045);
}

/** @param {Pen} pen @param {string} [facing] */
function drawPlayer(pen, facing = "d") {
  const [down, right] = STEPS[facing.toLowerCase()];
  pen.oval("#00000026", 0, 0.33, 0.28, 0.08);
  pen.box("#3444c4", 0, 0, 0.68, 0.72, 0.3);
  pen.box(BLUE, 0, -0.04, 0.68, 0.64, 0.3);
  for (const side of [-0.13, 0.13]) {
    pen.oval("#fff", side + right * 0.06, -0.08 + down * 0.04, 0.1, 0.12);
    pen.oval("#171c33", side + right * 0.1, -0.08 + down * 0.08, 0.05);
  }
}

/** @param {Pen} pen @param {Cells} cells */
export function drawGround(pen, cells) {
  const interior = interiorOf(cells);
  /** @param {Cell} cell */
  const isInside = (cell) => interior.has(String(cell)) || valueAt(cells, cell) === "#";
  eachCell(cells, (value, cell) => {
    // The floor shows through the round corners of an inner wall.
    const hasFloor =
      value === "#" ? Object.keys(STEPS).every((letter) => isInside(beside(cell, letter))) : isInside(cell);
    if (hasFloor) pen.tile(cell, FLOORS[(cell[0] + cell[1]) % 2]);
    if (value === "#") pen.at(cell, () => drawWall(pen, (letter) => valueAt(cells, beside(cell, letter)) === "#"));
    else if (isGoal(cells, cell)) pen.at(cell, () => drawGoal(pen));
    else if (!" $@".includes(value)) pen.unknownValue(cell, value);
  });
}

/**
 * The ground of a large board.
 * @returns {Colour}
 */
export function flatColourOf(value = "#") {
  if (value === "#") return WALL;
  return ".*+".includes(value) ? GREEN : FLOORS[0];
}

/**
 * @param {Pen} pen
 * @param {Cells} cells
 * @param {Position} position
 * @param {string} [facing]
 */
export function drawPosition(pen, cells, { players, boxes }, facing) {
  for (const box of boxes.values()) pen.at(box, () => drawBox(pen, isGoal(cells, box.map(Math.round))));
  for (const player of players) pen.at(player, () => drawPlayer(pen, facing));
}

/** @param {Pen} pen @param {Cell} player @param {string[]} moves the walk to a box, and one push */
export function drawHint(pen, player, moves) {
  const path = [player];
  for (const move of moves) path.push(beside(path[path.length - 1], move));
  pen.trail(`${BLUE}99`, path, 0.1);
  drawArrow(pen, path[path.length - 1], moves[moves.length - 1]);
}

/** @param {Pen} pen @param {Cell} player @param {string[]} moves */
export function drawBestMoves(pen, player, moves) {
  for (const move of moves) drawArrow(pen, beside(player, move), move, "#1e8556");
}

/**
 * Crosses out each cell in a corner, which leaves a piece on it visible.
 * @param {Pen} pen
 * @param {Cell[]} cells
 */
export function drawDeadSquares(pen, cells) {
  for (const cell of cells) {
    pen.tile(cell, "#e5484d26");
    pen.at(cell, () => pen.shape("#e5484d", "M.26-.42l.16.16m0-.16l-.16.16", 0.04));
  }
}

/** @type {Record<string, (pen: Pen) => void>} */
export const ICONS = {
  wall: (pen) => drawWall(pen, () => false),
  floor: (pen) => pen.box(["#e4dcc8", "#39415a"], 0, 0, 0.9, 0.9, 0.16),
  box: (pen) => drawBox(pen, false),
  goal(pen) {
    pen.context.scale(1.6, 1.6);
    drawGoal(pen);
  },
  player: (pen) => drawPlayer(pen),
};
