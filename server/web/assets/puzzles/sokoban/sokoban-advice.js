// Shows the dead squares and the best moves of the Sokoban position on the screen, while their boxes are ticked.
import { Query } from "../../api/query.js";
import { DIRECTION_NAMES } from "../../board/cells.js";
import { isValid } from "../../model/draft.js";
import { checkbox } from "../../ui/controls.js";
import { fill, h, whenChanged } from "../../ui/dom.js";
import { counted } from "../../ui/numbers.js";
import { drawBestMoves, drawDeadSquares } from "./sokoban-art.js";
import { positionAfter, startOf } from "./sokoban-board.js";

/** @import { Model } from "../../model/model.js" */
/** @import { GameControls } from "../../panels/game-controls.js" */
/** @import { Stage } from "../../panels/stage.js" */

const ANALYZE = "v1/sokoban/analyze";
const BEST_MOVES_MS = 1000;
/** The dead squares need no search, so the one that `analyze` also runs is cut short. */
const DEAD_SQUARES_MS = 100;

/** @param {Model} model @param {Stage} stage @param {GameControls} game */
export function addAdvice(model, stage, game) {
  const redraw = () => stage.draw();
  const [deadSquares, bestMoves] = [DEAD_SQUARES_MS, BEST_MOVES_MS].map((ms) => new Query(ANALYZE, ms, redraw));
  const [wantsDeadSquares, wantsBestMoves] = ["Dead squares", "Best moves"].map((label) => checkbox(label, redraw));
  const message = h("div", { class: "advice", role: "status" });
  const showMessage = whenChanged((analysis) => fill(message, analysis && h("span", {}, bestMovesInWords(analysis))));
  game.buttons.append(wantsDeadSquares.element, wantsBestMoves.element);
  game.element.append(message);

  stage.overlays.unshift(() => {
    const { draft, puzzle, key } = model;
    const { movesShown: played, playback } = stage;
    const showsBestMoves = isValid(draft) && wantsBestMoves.input.checked && !playback.isPlaying;
    deadSquares.ask(isValid(draft) && wantsDeadSquares.input.checked ? key : undefined, () => puzzle.request(draft));
    bestMoves.ask(showsBestMoves ? stage.positionKey : undefined, () => ({ ...puzzle.request(draft), played }));
    showMessage(bestMoves.reply);
    const best = bestMoves.reply?.best_moves;
    return {
      draw(pen) {
        drawDeadSquares(pen, deadSquares.reply?.dead_squares ?? []);
        if (best) drawBestMoves(pen, positionAfter(startOf(draft.cells), played).players[0], best);
      },
    };
  });
}

/** @param {{status: string, cost: number, best_moves?: string[]}} analysis */
function bestMovesInWords({ status, cost, best_moves: moves }) {
  if (status === "unsolvable") return "There is no solution from here.";
  if (!moves) return "The best moves could not be proven in a second.";
  if (!moves.length) return "Every box is on a goal.";
  const directions = moves.map((move) => DIRECTION_NAMES[move.toLowerCase()]);
  return `Best: ${directions.join(" or ")}, with ${counted(cost, "move")} to go.`;
}
