// Draws Pac-Man's map and pieces. The map is dark in both themes.
import { STEPS, eachCell, sizeOf } from "../../board/cells.js";

/** @import { Pen } from "../../board/pen.js" */
/** @import { Cell, Cells } from "../../board/cells.js" */

/**
 * @typedef {object} Scene
 * @property {Cell[]} pacmen
 * @property {Cell[]} beans
 * @property {Cell[]} props
 * @property {string} [facing]
 * @property {number} [gape] from 0, shut, to 1
 * @property {Cell[]} [trail]
 * @property {Cell[]} [tongue] its root and its tip
 */

const NIGHT = "#10142b";
const WALL_EDGE = "#5468ff";
const WALL_FACE = "#1d2766";
const YELLOW = "#ffd23f";

/** @param {Pen} pen @param {Cells} cells */
export function drawGround(pen, cells) {
  const [rows, cols] = sizeOf(cells);
  pen.box(NIGHT, cols / 2, rows / 2, cols, rows, 0.2);
  // A thin stroke over a thick one leaves the outline of each wall.
  const { lines, blocks } = wallsOf(cells);
  pen.shape(WALL_EDGE, lines, 0.74);
  pen.shape(WALL_FACE, lines, 0.62);
  pen.shape(WALL_FACE, blocks);
  eachCell(cells, (value, cell) => {
    if (value === ".") pen.at(cell, () => pen.oval("#ffffff24", 0, 0, 0.04));
    else if (!"XPBS".includes(value)) pen.unknownValue(cell, value);
  });
}

/** The ground of a large map. */
export function flatColourOf(value = "X") {
  return value === "X" ? WALL_EDGE : NIGHT;
}

/**
 * Two SVG paths: the lines between neighbouring obstacles, and the holes that those leave in a block.
 * @param {Cells} cells
 */
function wallsOf(cells) {
  const [rows, cols] = sizeOf(cells);
  /** @param {number} row @param {number} col */
  const isObstacle = (row, col) => row < rows && col < cols && (cells[row][col] ?? "X") === "X";
  let [lines, blocks] = ["", ""];
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      if (!isObstacle(row, col)) continue;
      const [centre, right, down] = [`M${col + 0.5} ${row + 0.5}`, isObstacle(row, col + 1), isObstacle(row + 1, col)];
      lines += `${centre}h${right ? 1 : 0.001}${down ? `${centre}v1` : ""}`;
      if (right && down && isObstacle(row + 1, col + 1)) blocks += `${centre}h1v1h-1z`;
    }
  }
  return { lines, blocks };
}

/** @param {Pen} pen */
function drawPacman(pen, facing = "r", gape = 1) {
  const [down, right] = STEPS[facing.toLowerCase()];
  const angle = 0.08 + 0.55 * gape;
  const [x, y] = [0.4 * Math.cos(angle), 0.4 * Math.sin(angle)];
  if (right < 0) pen.context.scale(-1, 1);
  pen.context.rotate((down * Math.PI) / 2);
  pen.shape(YELLOW, `M-.08 0L${x} ${y}A.4.4 0 1 1 ${x} ${-y}z`);
  pen.oval(NIGHT, 0, -0.22, 0.055);
}

/** @param {Pen} pen */
function drawBean(pen) {
  pen.oval("#ffb38a40", 0, 0, 0.28);
  pen.oval("#ffb38a", 0, 0, 0.17);
}

/** @param {Pen} pen */
function drawProp(pen) {
  pen.shape("#3fd0f5", "M.1-.38L-.24.07h.2l-.06.31L.24-.07h-.2z");
}

/** @param {Pen} pen @param {Scene} scene */
export function drawScene(pen, { pacmen, beans, props, facing, gape, trail = [], tongue = [] }) {
  pen.trail(`${YELLOW}59`, trail, 0.1 * pen.zoom);
  for (const cell of props) pen.piece(cell, () => drawProp(pen));
  pen.trail("#ff5d87", tongue, 0.16 * pen.zoom);
  for (const cell of beans) pen.piece(cell, () => drawBean(pen));
  for (const cell of pacmen) pen.piece(cell, () => drawPacman(pen, facing, gape));
}

/** @param {(pen: Pen) => void} draw @returns {(pen: Pen) => void} */
function onDarkTile(draw) {
  return (pen) => {
    pen.box(NIGHT, 0, 0, 1, 1, 0.22);
    draw(pen);
  };
}

/** @type {Record<string, (pen: Pen) => void>} */
export const ICONS = {
  X: onDarkTile((pen) => pen.shape(WALL_EDGE, "M-.25-.25h.5v.5h-.5z", 0.12)),
  ".": onDarkTile((pen) => pen.oval("#ffffff55", 0, 0, 0.08)),
  P: onDarkTile(drawPacman),
  B: onDarkTile(drawBean),
  S: onDarkTile(drawProp),
};
