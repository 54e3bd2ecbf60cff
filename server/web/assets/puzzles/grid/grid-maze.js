// Finds the ways in and out of a maze whose file marks no start and no goal, as a picture does not.
import { sizeOf } from "../../board/cells.js";

/** @import { Cell, Cells } from "../../board/cells.js" */
/** @typedef {{top: number, left: number, bottom: number, right: number}} Box its last row and column are included */

const WALL = "0";
const SHORTEST_SIDE = 5;
/** A maze's outline is at least this much wall. */
const LEAST_WALL_SHARE = 0.75;

/** @param {Cells} cells @returns {Box} the smallest that holds every wall */
function boxOfWalls(cells) {
  const walled = cells.filter((row) => row.includes(WALL));
  return {
    top: cells.indexOf(walled[0]),
    bottom: cells.lastIndexOf(walled[walled.length - 1]),
    left: walled.reduce((least, row) => Math.min(least, row.indexOf(WALL)), Infinity),
    right: walled.reduce((most, row) => Math.max(most, row.lastIndexOf(WALL)), 0),
  };
}

/** @param {Box} box @returns {Cell[]} clockwise from the top left corner */
function outlineOf({ top, left, bottom, right }) {
  const across = Array.from({ length: right - left }, (_, step) => step);
  const down = Array.from({ length: bottom - top }, (_, step) => step);
  return [
    ...across.map((step) => [top, left + step]),
    ...down.map((step) => [top + step, right]),
    ...across.map((step) => [bottom, right - step]),
    ...down.map((step) => [bottom - step, left]),
  ];
}

/**
 * The middle of each run of open cells.
 * @param {Cell[]} outline
 * @param {boolean[]} isWall for each of its cells
 */
function openingsIn(outline, isWall) {
  const firstWall = isWall.indexOf(true);
  const openings = [];
  for (let at = firstWall + 1, lastWall = firstWall; at <= firstWall + outline.length; at++) {
    if (!isWall[at % outline.length]) continue;
    if (at > lastWall + 1) openings.push(outline[Math.floor((lastWall + at) / 2) % outline.length]);
    lastWall = at;
  }
  return openings.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

/**
 * The maze that a board shows: a rectangle of walls with few gaps. Gives undefined for any other board.
 * @param {Cells} cells
 */
export function findMaze(cells) {
  const box = boxOfWalls(cells);
  const [height, width] = [box.bottom - box.top + 1, box.right - box.left + 1];
  if (Math.min(height, width) < SHORTEST_SIDE) return undefined;
  const outline = outlineOf(box);
  const isWall = outline.map(([row, col]) => cells[row][col] === WALL);
  if (isWall.filter(Boolean).length < LEAST_WALL_SHARE * outline.length) return undefined;
  const [rows, cols] = sizeOf(cells);
  return { box, openings: openingsIn(outline, isWall), hasMargin: height < rows || width < cols };
}

/** @param {Box} box @param {Cell} cell */
export function isInside({ top, left, bottom, right }, [row, col]) {
  return row >= top && row <= bottom && col >= left && col <= right;
}

/** @param {Cells} cells @param {Box} box */
export function withWallsAround(cells, { top, left, bottom, right }) {
  return cells.map((values, row) =>
    row < top || row > bottom ? values.map(() => WALL) : [...values].fill(WALL, 0, left).fill(WALL, right + 1),
  );
}
