// The start, the goal and the stops between them, which a grid's draft holds among its options, and the brushes that
// place them.
import { distance, isSame, sizeOf } from "../../board/cells.js";
import { drawGoal, drawStart, drawStop } from "./grid-art.js";

/** @import { Cell } from "../../board/cells.js" */
/** @import { Draft, Options } from "../../model/draft.js" */
/** @import { Brush } from "../descriptor.js" */
/** @typedef {Pick<Draft, "cells" | "options">} Board */

/**
 * The cells in an option such as "1,2;3,4" that are on the board.
 * @param {Board} draft
 * @param {string} name
 */
function cellsIn({ cells, options }, name) {
  const [rows, cols] = sizeOf(cells);
  const listed = (options[name] ?? "").split(";").filter((each) => /^\d+,\d+$/.test(each));
  return listed.map((each) => each.split(",").map(Number)).filter(([row, col]) => row < rows && col < cols);
}

/** @param {string} cost */
function isOpen(cost) {
  return Number(cost) > 0;
}

/**
 * A start or goal that is not given, or is off the board, is the first or the last open cell.
 * @param {Board} draft
 */
export function markersOf(draft) {
  const { cells } = draft;
  const firstRow = Math.max(
    0,
    cells.findIndex((row) => row.some(isOpen)),
  );
  const lastRow = Math.max(
    0,
    cells.findLastIndex((row) => row.some(isOpen)),
  );
  return {
    start: cellsIn(draft, "start")[0] ?? [firstRow, Math.max(0, cells[firstRow].findIndex(isOpen))],
    goal: cellsIn(draft, "goal")[0] ?? [lastRow, Math.max(0, cells[lastRow].findLastIndex(isOpen))],
    via: cellsIn(draft, "via"),
  };
}

/**
 * The options with a start and a goal, so that neither moves when the board is edited.
 * @param {Board} draft
 */
export function withEnds(draft) {
  const { start, goal } = markersOf(draft);
  return { start: String(start), goal: String(goal), ...draft.options };
}

/** @param {string} label @param {"start" | "goal"} name @param {Brush["icon"]} icon @returns {Brush} */
function endBrush(label, name, icon) {
  return {
    label,
    icon,
    movesPiece: true,
    paint: ({ options }, cell) => ({ options: { ...options, [name]: String(cell) } }),
  };
}

const START = endBrush("Start", "start", drawStart);
const GOAL = endBrush("Goal", "goal", drawGoal);

/** @param {Options} options @param {Cell[]} stops */
function withStops(options, stops) {
  /** @type {Options} */
  const changed = { ...options, via: stops.join(";") };
  if (!stops.length) delete changed.via;
  return changed;
}

/** @type {Brush} */
const VIA = {
  label: "Via",
  icon: (pen) => drawStop(pen),
  help: "Click to add a stop that the path must pass. Drag a stop to move it, or click it to remove it.",
  movesPiece: true,
  paint(draft, cell, from) {
    const { via } = markersOf(draft);
    const held = via.findIndex((stop) => isSame(stop, from));
    if (held < 0) return { options: withStops(draft.options, [...via, cell]) };
    return { options: withStops(draft.options, isSame(cell, from) ? via.toSpliced(held, 1) : via.with(held, cell)) };
  },
};

export const MARKER_BRUSHES = [START, GOAL, VIA];

/**
 * The brush of the start or the goal, whichever is nearer, if that is within reach. A marker's own brush
 * places that marker, whatever is near.
 * @param {Draft} draft
 * @param {Cell} cell
 * @param {number} reach
 * @param {Brush} [brush]
 */
export function grabMarker(draft, cell, reach, brush) {
  if (brush && MARKER_BRUSHES.includes(brush)) return undefined;
  const { start, goal } = markersOf(draft);
  const [toStart, toGoal] = [distance(cell, start), distance(cell, goal)];
  if (Math.min(toStart, toGoal) > reach) return undefined;
  return toStart < toGoal ? START : GOAL;
}
