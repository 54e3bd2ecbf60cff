// Advice for the Sokoban position on the screen: a hint on request, and the dead squares and best moves while their
// boxes are ticked. Each reply is kept with the position that it was asked for, and is shown for no other.
import { request } from "../../api/failures.js";
import { LatestTask } from "../../api/latest-task.js";
import { isValid } from "../../model/draft.js";
import { button, checkbox } from "../../ui/controls.js";
import { fill, h, whenChanged } from "../../ui/dom.js";
import { counted } from "../../ui/numbers.js";
import { drawBestMoves, drawDeadSquares, drawHint } from "./sokoban-art.js";
import { positionAfter, startOf } from "./sokoban-rules.js";

/** @import { Outcome } from "../../api/client.js" */
/** @import { Pen } from "../../board/pen.js" */
/** @import { Model } from "../../model/model.js" */
/** @import { GameControls } from "../../panels/game-controls.js" */
/** @import { Stage } from "../../panels/stage.js" */

const ADVICE_MS = 1000;
/** The dead squares need no search, so the one that `analyze` also runs is cut short. */
const DEAD_SQUARES_MS = 100;

/** @type {Record<string, string>} */
const DIRECTIONS = { l: "left", u: "up", r: "right", d: "down" };

/** One route's reply for the latest request that was made of it. */
class Query {
  /** @type {any} undefined until it has come */
  reply;
  isWaiting = false;
  #task = new LatestTask();

  /** @param {string} route @param {() => void} onChange */
  constructor(route, onChange) {
    this.route = route;
    this.onChange = onChange;
  }

  /**
   * Sends the request unless it is the one sent last. Without a body, it forgets the reply.
   * @param {object} [body]
   */
  ask(body) {
    const key = JSON.stringify(body);
    if (key === this.#task.key) return;
    this.reply = undefined;
    this.isWaiting = body !== undefined;
    this.#task.run(key, async (signal) => {
      const sent = request(`v1/sokoban/${this.route}`, { body, signal, workMs: ADVICE_MS });
      const reply = await sent.catch(() => undefined);
      if (signal.aborted) return;
      this.reply = reply;
      this.isWaiting = false;
      this.onChange();
      await sent;
    });
  }
}

export class Advice {
  #model;
  #stage;
  #game;
  #hint = new Query("hint", () => this.#stage.draw());
  #deadSquares = new Query("analyze", () => this.#stage.draw());
  #bestMoves = new Query("analyze", () => this.#stage.draw());
  /** @type {string | undefined} the position for which the user pressed Hint */
  #hintedPosition;
  #wantsDeadSquares = checkbox("Dead squares", () => this.#stage.draw());
  #wantsBestMoves = checkbox("Best moves", () => this.#stage.draw());
  #message = h("div", { class: "advice", role: "status" });

  /** @param {Model} model @param {Stage} stage @param {GameControls} game */
  constructor(model, stage, game) {
    this.#model = model;
    this.#stage = stage;
    this.#game = game;
    const hint = button("Hint", () => this.#askForHint(), "hint");
    game.buttons.append(hint, this.#wantsDeadSquares.element, this.#wantsBestMoves.element);
    game.element.append(this.#message);
    stage.overlays.push(() => this.#overlay());
  }

  get #position() {
    return `${this.#stage.movesShown} ${this.#model.key}`;
  }

  #askForHint() {
    this.#stage.playback.pause();
    if (!this.#hint.isWaiting) this.#hint.ask(undefined);
    this.#hintedPosition = this.#position;
    this.#stage.draw();
  }

  /** Sends the requests that the position on the screen needs, and drops the replies for any other. */
  #updateQueries() {
    const { draft, puzzle } = this.#model;
    const { movesShown: played, playback } = this.#stage;
    if (this.#hintedPosition !== this.#position) this.#hintedPosition = undefined;
    const level = isValid(draft) ? puzzle.request(draft) : undefined;
    const position = level && !playback.isPlaying ? { ...level, played, time_limit_ms: ADVICE_MS } : undefined;
    const wantsHint = position && this.#hintedPosition;
    const wantsDeadSquares = level && this.#wantsDeadSquares.input.checked;
    this.#hint.ask(wantsHint ? { ...position, objective: draft.options.objective } : undefined);
    this.#deadSquares.ask(wantsDeadSquares ? { ...level, time_limit_ms: DEAD_SQUARES_MS } : undefined);
    this.#bestMoves.ask(this.#wantsBestMoves.input.checked ? position : undefined);
  }

  #overlay() {
    this.#updateQueries();
    const [hint, analysis] = [this.#hint.reply, this.#bestMoves.reply];
    this.#showMessage(hint, analysis, this.#hint.isWaiting);
    /** @type {Outcome["reason"]} */
    const reason = hint?.reason;
    const player = () => positionAfter(startOf(this.#model.draft.cells), this.#stage.movesShown).players[0];
    return {
      marks: reason?.cells?.map((cell) => ({ cell, detail: reason.detail })),
      draw: (/** @type {Pen} */ pen) => {
        drawDeadSquares(pen, this.#deadSquares.reply?.dead_squares ?? []);
        if (analysis?.best_moves) drawBestMoves(pen, player(), analysis.best_moves);
        if (hint?.next) drawHint(pen, player(), hint.next);
      },
    };
  }

  /** @type {(hint: Outcome | undefined, analysis: any, isWaiting: boolean) => void} */
  #showMessage = whenChanged((hint, analysis, isWaiting) => {
    if (this.#message.contains(document.activeElement)) this.#stage.view.surface.focus();
    if (hint) fill(this.#message, ...this.#hintInWords(hint));
    else if (isWaiting) fill(this.#message, "Thinking…");
    else fill(this.#message, analysis && h("span", {}, bestMovesInWords(analysis)));
  });

  /** @param {Outcome} hint */
  #hintInWords({ status, next, undo, moves = 0, optimal, objective, reason }) {
    if (next) {
      const rest = `${optimal && objective?.startsWith("moves") ? "" : "at most "}${counted(moves, "move")} to go`;
      const text = `Push the marked box ${DIRECTIONS[next.slice(-1).toLowerCase()]}: ${rest}.`;
      return [h("span", {}, text), button("Do it", () => this.#game.play(next))];
    }
    if (undo) {
      const text = `You are stuck: take back ${counted(undo, "move")}.`;
      return [h("span", {}, text), button("Do it", () => this.#game.takeBack(undo))];
    }
    if (reason) return [h("span", {}, `There is no way from here. ${reason.detail}`)];
    if (status === "solved") return [h("span", {}, "Every box is on a goal.")];
    return [h("span", {}, "No hint was found in time. Solve searches for longer.")];
  }
}

/** @param {{status: string, cost: number, best_moves?: string[]}} analysis */
function bestMovesInWords({ status, cost, best_moves: moves }) {
  if (status === "unsolvable") return "There is no solution from here.";
  if (!moves) return "The best moves could not be proven in a second.";
  if (!moves.length) return "Every box is on a goal.";
  const directions = moves.map((move) => DIRECTIONS[move.toLowerCase()]);
  return `Best: ${directions.join(" or ")}, with ${counted(cost, "move")} to go.`;
}
