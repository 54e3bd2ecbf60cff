// Turns Sokoban moves, a solution's or the user's, into a replay for the playback bar.
import { beside, between } from "../../board/cells.js";
import { drawPosition } from "./sokoban-art.js";
import { positionAfter, startOf } from "./sokoban-board.js";
import { counted, figure } from "../../ui/numbers.js";

/** @import { Cells } from "../../board/cells.js" */
/** @import { Replay } from "../descriptor.js" */

const STEP_SECONDS = 0.13;

/** @param {Cells} cells @param {string[]} moves @param {() => unknown} isWon by the last move @returns {Replay} */
export function replayOf(cells, moves, isWon) {
  const start = startOf(cells);
  return {
    moves,
    steps: moves.length,
    secondsOf: () => STEP_SECONDS,

    caption(at) {
      const step = Math.floor(at);
      const position = positionAfter(start, moves.slice(0, step));
      const pushes = counted(position.pushes, "push");
      return step === moves.length && isWon()
        ? ["Solved", `in ${counted(step, "move")} and ${pushes}`]
        : [`Move ${figure(step)}`, `of ${figure(moves.length)}, with ${pushes}`];
    },

    draw(pen, at) {
      const step = Math.floor(at);
      const position = positionAfter(start, moves.slice(0, step));
      const letter = moves[Math.ceil(at) - 1];
      if (at > step) {
        const [player] = position.players;
        const next = beside(player, letter);
        position.players = [between(player, next, at - step)];
        if (position.boxes.has(String(next)))
          position.boxes.set(String(next), between(next, beside(next, letter), at - step));
      }
      drawPosition(pen, cells, position, letter);
    },
  };
}
