// The grid as a game, where the user walks from the start to the goal, and its generator. A move is the cell entered.
import { along, beside, isSame, valueAt } from "../../board/cells.js";
import { drawRing } from "../../board/symbols.js";
import { counted, figure } from "../../ui/numbers.js";
import { sideChoice } from "../descriptor.js";
import { drawMarkers, drawPath } from "./grid-art.js";
import { markersOf } from "./grid-markers.js";
import { drawMovement, drawnFields, slantwiseOf } from "./grid-movement.js";

/** @import { Cell } from "../../board/cells.js" */
/** @import { Pen } from "../../board/pen.js" */
/** @import { Draft } from "../../model/draft.js" */
/** @import { Game, Generator } from "../descriptor.js" */

const STEP_SECONDS = 0.08;

/** @param {Pen} pen */
function drawWalker(pen) {
  pen.oval("#fff", 0, 0, 0.36);
  pen.oval("#1c2033", 0, 0, 0.28);
}

/** @param {Draft} draft @param {Cell[]} played */
function walkerAfter(draft, played) {
  return played.at(-1) ?? markersOf(draft).start;
}

/** @param {Draft} draft @param {Cell} cell */
function stepTo({ cells }, cell) {
  return valueAt(cells, cell) === undefined ? [] : [cell];
}

/** Of several links from one cell, the first. @param {Draft} draft @param {Cell[]} played */
function takeLink(draft, played) {
  const link = drawnFields(draft).links?.find(({ from }) => isSame(from, walkerAfter(draft, played)));
  return link ? [link.to] : [];
}

/** @type {Game} */
export const GAME = {
  move: (draft, played, direction) => stepTo(draft, beside(walkerAfter(draft, played), direction)),
  slant: (draft, played, way) => stepTo(draft, slantwiseOf(draft.options, walkerAfter(draft, played), way)),
  action: { label: "Take the link", move: takeLink, isOffered: (draft) => drawnFields(draft).links !== undefined },
  tap: (draft, played, cell) => [cell],

  replay(draft, moves, judge) {
    const markers = markersOf(draft);
    /** @type {Cell[]} */
    const path = [markers.start, ...moves];
    return {
      moves,
      steps: moves.length,
      secondsOf: () => STEP_SECONDS,
      caption(at) {
        const verdict = at === moves.length && judge(moves);
        if (!verdict) return [`Step ${figure(Math.floor(at))}`, `of ${figure(moves.length)}`];
        const [cost, steps] = [figure(verdict.cost), counted(moves.length, "step")];
        if (verdict.solved) return ["Solved", `in ${steps}, at a cost of ${cost}`];
        const isAtGoal = isSame(walkerAfter(draft, moves), markers.goal);
        return [`Cost ${cost}`, `after ${steps}${isAtGoal ? ", but a stop is still to be passed" : ""}`];
      },
      draw(pen, at) {
        drawPath(pen, path, at);
        drawMovement(pen, draft);
        drawMarkers(pen, draft.cells, markers);
        pen.piece(along(path, at), () => drawWalker(pen));
      },
    };
  },

  amount: (cost) => `a cost of ${figure(cost)}`,
  hintInWords: ([[row, col]]) => `Go to row ${row}, column ${col}`,
  drawHint: (pen, draft, played, [cell]) => drawRing(pen, cell),
};

/** @type {Generator} */
export const GENERATOR = {
  choices: [sideChoice([10, 20, 30], 20)],
  fromServer: ({ grid, start, goal }) => ({
    cells: grid.map((/** @type {number[]} */ row) => row.map(String)),
    options: { start: String(start), goal: String(goal) },
  }),
};
