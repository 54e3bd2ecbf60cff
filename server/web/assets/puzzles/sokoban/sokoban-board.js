// Where a Sokoban board has its floor and its pieces, also after moves that the server has found legal.
import { STEPS, beside, findAll, rowText, valueAt } from "../../board/cells.js";

/** @import { Cell, Cells } from "../../board/cells.js" */

/**
 * @typedef {object} Position
 * @property {Cell[]} players a board that is being edited may have none, or several
 * @property {Map<string, Cell>} boxes by `String(cell)`
 * @property {number} pushes made so far
 */

/** @param {Cells} cells @param {Cell} cell */
function isWall(cells, cell) {
  return (valueAt(cells, cell) ?? "#") === "#";
}

/** @param {Cells} cells @param {Cell} cell */
export function isGoal(cells, cell) {
  return ".*+".includes(valueAt(cells, cell) ?? "#");
}

/**
 * A reader trims the blanks at a row's end, and a margin that all rows have. Floor in those places is written as `-`.
 * @param {Cells} cells
 */
export function rowsOf(cells) {
  const trimmed = cells.every((row) => row[0] === " ") ? /^ +| +$/g : / +$/;
  return cells.map((row) => rowText(row).replace(trimmed, (blanks) => "-".repeat(blanks.length)));
}

/** @param {Cells} cells @returns {Position} */
export function startOf(cells) {
  return {
    players: findAll(cells, "@+"),
    boxes: new Map(findAll(cells, "$*").map((box) => [String(box), box])),
    pushes: 0,
  };
}

/** @param {Position} start @param {string[]} moves @returns {Position} */
export function positionAfter(start, moves) {
  let [player] = start.players;
  let { pushes } = start;
  const boxes = new Map(start.boxes);
  for (const letter of moves) {
    player = beside(player, letter);
    if (boxes.delete(String(player))) {
      boxes.set(String(beside(player, letter)), beside(player, letter));
      pushes++;
    }
  }
  return { players: [player], boxes, pushes };
}

/**
 * The cells that are drawn as floor: those connected to a piece or a goal, or all but the walls if there is none yet.
 * @param {Cells} cells
 */
export function interiorOf(cells) {
  const pieces = findAll(cells, "@+$*.");
  const interior = new Map((pieces.length ? pieces : findAll(cells, " ")).map((cell) => [String(cell), cell]));
  for (const cell of interior.values()) {
    for (const next of Object.keys(STEPS).map((letter) => beside(cell, letter))) {
      if (!isWall(cells, next)) interior.set(String(next), next);
    }
  }
  return interior;
}
