// Draws the sliding tiles and their tray.
import { between, eachCell, isSame, sizeOf, valueAt } from "../../board/cells.js";
import { BLANK } from "./tiles-board.js";

/** @import { Cell, Cells } from "../../board/cells.js" */
/** @import { Pen } from "../../board/pen.js" */

/** @param {Pen} pen @param {Cells} cells */
export function drawGround(pen, cells) {
  const [rows, cols] = sizeOf(cells);
  pen.box(["#d5dae8", "#272d40"], cols / 2, rows / 2, cols, rows, 0.14);
}

/**
 * A tile is green where the goal has it.
 * @param {Pen} pen
 * @param {string} number
 * @param {boolean} isPlaced
 */
function drawTile(pen, number, isPlaced) {
  const [edge, face] = isPlaced ? ["#1e8556", "#48c78e"] : ["#c47f1c", "#f6b94f"];
  pen.box(edge, 0, 0.01, 0.9, 0.9, 0.12);
  pen.box(face, 0, -0.02, 0.9, 0.84, 0.12);
  pen.label("#1c2033", number, 0.42);
}

/**
 * @param {Pen} pen
 * @param {Cells} cells
 * @param {Cells} goal
 * @param {{from: Cell, to: Cell, fraction: number}} [slide] the move that is under way
 */
export function drawTiles(pen, cells, goal, slide) {
  eachCell(cells, (number, cell) => {
    if (number === BLANK) return;
    const isSliding = slide && isSame(cell, slide.from);
    const place = isSliding ? between(slide.from, slide.to, slide.fraction) : cell;
    pen.at(place, () => drawTile(pen, number, valueAt(goal, place.map(Math.round)) === number));
  });
}

/** @type {Record<string, (pen: Pen) => void>} */
export const ICONS = {
  swap: (pen) => pen.shape("#c47f1c", "M-.35-.17h.7l-.2-.2M.35.17h-.7l.2.2", 0.11),
};
