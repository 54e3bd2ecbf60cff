// Lets the user play a puzzle by keys, swipes and clicks. Every move is a change of the model, so it can be undone and
// outlasts a reload. A solution can be taken over anywhere, but only a button makes it replace a game.
import { ARROW_KEYS } from "../board/cells.js";
import { isValid } from "../model/draft.js";
import { button, segments, setAvailable } from "../ui/controls.js";
import { h, isShortcut } from "../ui/dom.js";
import { keepsArrowKeys } from "../ui/focus.js";

/** @import { Model } from "../model/model.js" */
/** @import { Game } from "../puzzles/descriptor.js" */
/** @import { Stage } from "./stage.js" */

/** In CSS pixels. A shorter movement is a click. */
const SHORTEST_SWIPE = 20;
const PLAYED_FROM = "body, a, button, summary, select, [type=checkbox], [type=radio], [type=range], .surface";
const TAKE_BACK_KEYS = ["z", "Z", "Backspace"];

export class GameControls {
  #model;
  #stage;
  #rules;
  /** @type {PointerEvent | undefined} */
  #swipeStart;
  #takeBack = button("Take back", () => this.takeBack(1), "undo");
  #restart = button("Restart", () => this.takeBack(Infinity), "restart");
  #takeOver = button("Play from here", () => this.#setGame(this.#stage.movesShown));
  #switch = segments(
    "Show",
    [
      ["game", "My game"],
      ["answer", "Solution"],
    ],
    (choice) => this.#stage.switchTo(choice === "game"),
  );
  /** Takes further buttons of the puzzle's own. */
  buttons = h("div", { class: "row" }, this.#switch.element, this.#takeOver, this.#takeBack, this.#restart);
  element = h("div", { class: "game" }, this.buttons);

  /** @param {Model} model @param {Stage} stage @param {Game} rules */
  constructor(model, stage, rules) {
    this.#model = model;
    this.#stage = stage;
    this.#rules = rules;
    const { surface } = stage.view;
    addEventListener("keydown", (event) => this.#onKey(event));
    surface.addEventListener("pointerdown", (event) => {
      this.#swipeStart = event;
      surface.setPointerCapture(event.pointerId);
    });
    surface.addEventListener("pointerup", (event) => this.#onRelease(event));
    stage.addEventListener("draw", () => this.#show());
    this.#switch.element.addEventListener("click", (event) => event.detail && surface.focus({ preventScroll: true }));
    stage.underBoard.append(this.element);
  }

  /**
   * Adds moves to those on the screen, and makes that the user's game.
   * @param {string} moves
   */
  play(moves) {
    if (moves) this.#setGame(this.#stage.movesShown + moves);
  }

  /** @param {number} count */
  takeBack(count) {
    const { movesShown, showsGame, playback } = this.#stage;
    const length = Math.max(0, movesShown.length - count);
    if (!showsGame && this.#model.answer) playback.seek(length);
    else if (movesShown) this.#setGame(movesShown.slice(0, length));
  }

  /** @param {string} played */
  #setGame(played) {
    this.#stage.showsGame = true;
    this.#model.change({ played });
    // The moves may be the same as before, if the user had gone back on the playback bar.
    this.#stage.playback.advanceTo(Infinity, Infinity);
  }

  get #canPlay() {
    return this.element.isConnected && !this.#stage.painter.brush.paint && isValid(this.#model.draft);
  }

  /**
   * The keys work wherever the focus is, except in controls that use them.
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    const target = /** @type {Element} */ (event.target);
    if (!this.#canPlay || !target.matches(PLAYED_FROM) || keepsArrowKeys(target) || isShortcut(event)) return;
    const direction = ARROW_KEYS[event.key];
    if (direction) this.#move(direction);
    else if (TAKE_BACK_KEYS.includes(event.key)) this.takeBack(1);
    else return;
    event.preventDefault();
    if (target.matches("select, input")) this.#stage.view.surface.focus({ preventScroll: true });
  }

  /** @param {PointerEvent} event */
  #onRelease(event) {
    const start = this.#swipeStart;
    this.#swipeStart = undefined;
    if (!start || !this.#canPlay) return;
    if (this.#isGameHidden) return this.#stage.switchTo(true);
    const [right, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(right, down) < SHORTEST_SWIPE) {
      this.play(this.#rules.tap?.(this.#model.draft, this.#stage.movesShown, this.#stage.view.cellAt(event)) ?? "");
    } else if (Math.abs(right) > Math.abs(down)) {
      this.#move(right > 0 ? "r" : "l");
    } else {
      this.#move(down > 0 ? "d" : "u");
    }
  }

  /** @param {string} direction */
  #move(direction) {
    if (this.#isGameHidden) this.#stage.switchTo(true);
    else this.play(this.#rules.move(this.#model.draft, this.#stage.movesShown, direction));
  }

  /** Whether the solution is shown in place of a game. A move then only brings the game back. */
  get #isGameHidden() {
    const { draft, answer } = this.#model;
    return !this.#stage.showsGame && answer !== undefined && draft.played !== "";
  }

  #show() {
    const { movesShown, showsGame, painter } = this.#stage;
    const { draft, answer } = this.#model;
    this.element.classList.toggle("unused", painter.brush.paint !== undefined);
    setAvailable(this.#takeBack, movesShown !== "");
    setAvailable(this.#restart, movesShown !== "");
    this.#switch.element.hidden = !answer || !(showsGame || draft.played);
    this.#takeOver.hidden = !this.#isGameHidden || movesShown === "";
    this.#switch.show(showsGame ? "game" : "answer");
  }
}
