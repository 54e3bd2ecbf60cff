// The grid as a game, where the user walks from the start to the goal, and its generator. A move is the cell entered.
import { along, beside, valueAt } from "../../board/cells.js";
import { drawRing } from "../../board/symbols.js";
import { counted, figure } from "../../ui/numbers.js";
import { sideChoice } from "../descriptor.js";
import { drawMarkers, drawPath } from "./grid-art.js";
import { markersOf } from "./grid-markers.js";
import { drawMovement } from "./grid-movement.js";

/** @import { Cell } from "../../board/cells.js" */
/** @import { Pen } from "../../board/pen.js" */
/** @import { Game, Generator } from "../descriptor.js" */

const STEP_SECONDS = 0.08;

/** @param {Pen} pen */
function drawWalker(pen) {
  pen.oval("#fff", 0, 0, 0.36);
  pen.oval("#1c2033", 0, 0, 0.28);
}

/** @type {Game} */
export const GAME = {
  move(draft, played, direction) {
    const cell = beside(played.at(-1) ?? markersOf(draft).start, direction);
    return valueAt(draft.cells, cell) === undefined ? [] : [cell];
  },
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
        return verdict.solved ? ["Solved", `in ${steps}, at a cost of ${cost}`] : [`Cost ${cost}`, `after ${steps}`];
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
