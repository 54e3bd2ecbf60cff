// The Hint button, and the hint for the position on the screen: in words, on the board, and as a button that takes it.
import { Query } from "../api/query.js";
import { gameRequestOf, isValid, parOf, settingsOf } from "../model/draft.js";
import { button } from "../ui/controls.js";
import { fill, h, whenChanged } from "../ui/dom.js";
import { counted } from "../ui/numbers.js";

/** @import { Outcome } from "../api/client.js" */
/** @import { Pen } from "../board/pen.js" */
/** @import { Move } from "../model/draft.js" */
/** @import { Model } from "../model/model.js" */
/** @import { GameControls } from "./game-controls.js" */
/** @import { Stage } from "./stage.js" */

const HINT_MS = 1000;

/**
 * A hint's `next` is one move or a string of them.
 * @param {Outcome | undefined} hint
 * @returns {Move[]}
 */
function nextOf(hint) {
  const next = /** @type {Move | null | undefined} */ (hint?.next) ?? "";
  return typeof next === "string" ? [...next] : [next];
}

export class HintPanel {
  #model;
  #stage;
  #game;
  #query;
  /** @type {string | undefined} the position for which the user pressed Hint */
  #position;
  #message = h("div", { class: "advice", role: "status" });

  /** @param {Model} model @param {Stage} stage @param {GameControls} game @param {() => void} onLost */
  constructor(model, stage, game, onLost) {
    this.#model = model;
    this.#stage = stage;
    this.#game = game;
    this.#query = new Query(`v1/${model.puzzle.name}/hint`, HINT_MS, () => {
      if (stage.showsGame && this.#query.reply?.status === "unsolvable") onLost();
      stage.draw();
    });
    game.buttons.append(button("Hint", () => game.inTurn(() => this.#ask()), "hint"));
    game.element.append(this.#message);
    stage.overlays.push(() => this.#overlay());
  }

  #ask() {
    const { puzzle, draft } = this.#model;
    if (!isValid(draft)) return;
    this.#stage.playback.pause();
    if (!this.#query.isWaiting) this.#query.forget();
    this.#position = this.#stage.positionKey;
    const { objective } = settingsOf(puzzle, draft.options);
    const played = this.#stage.movesShown;
    this.#query.ask(this.#position, () => ({ ...gameRequestOf(puzzle, draft), played, objective }));
    this.#stage.draw();
  }

  #overlay() {
    if (this.#position && this.#position !== this.#stage.positionKey) {
      this.#position = undefined;
      this.#query.forget();
    }
    /** @type {Outcome | undefined} */
    const hint = this.#query.reply;
    this.#showMessage(hint, this.#query.isWaiting);
    const [next, reason] = [nextOf(hint), hint?.reason];
    const { puzzle, draft } = this.#model;
    return {
      marks: reason?.cells?.map((cell) => ({ cell, detail: reason.detail })),
      draw: (/** @type {Pen} */ pen) => next.length && puzzle.game.drawHint?.(pen, draft, this.#stage.movesShown, next),
    };
  }

  /** @type {(hint: Outcome | undefined, isWaiting: boolean) => void} */
  #showMessage = whenChanged((hint, isWaiting) => {
    if (this.#message.contains(document.activeElement)) this.#stage.view.surface.focus();
    if (hint) fill(this.#message, ...this.#inWords(hint));
    else fill(this.#message, isWaiting && "Thinking…");
  });

  /** @param {Outcome} hint */
  #inWords(hint) {
    const { status, undo, reason } = hint;
    const { game } = this.#model.puzzle;
    const next = nextOf(hint);
    if (next.length) {
      const rest = game.amount(hint.moves ?? Number(hint.cost));
      const text = `${game.hintInWords(next)}: ${parOf(game, hint) === undefined ? "at most " : ""}${rest} to go.`;
      return [h("span", {}, text), button("Do it", () => this.#game.play(() => next))];
    }
    if (undo) {
      const text = `You are stuck: take back ${counted(undo, "move")}.`;
      return [h("span", {}, text), button("Do it", () => this.#game.takeBack(undo))];
    }
    if (status === "unsolvable") return [h("span", {}, `There is no way from here. ${reason?.detail ?? ""}`)];
    if (status === "solved") return [h("span", {}, "It is solved.")];
    return [h("span", {}, "No hint was found in time. Solve searches for longer.")];
  }
}
