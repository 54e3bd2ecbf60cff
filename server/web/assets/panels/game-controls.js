// Lets the user play a puzzle by keys, swipes and clicks. Every move is a change of the model, so it can be undone and
// outlasts a reload. A solution can be taken over anywhere, but only a button makes it replace a game.
// A move counts once the server has found it legal, so what the user does meanwhile waits for its turn.
import { reportingFailure } from "../api/failures.js";
import { ARROW_KEYS, directionTo, distance } from "../board/cells.js";
import { isValid } from "../model/draft.js";
import { button, segments, setAvailable } from "../ui/controls.js";
import { h, isShortcut, whenChanged } from "../ui/dom.js";
import { keepsArrowKeys } from "../ui/focus.js";

/** @import { Draft, Move } from "../model/draft.js" */
/** @import { Model } from "../model/model.js" */
/** @import { Stage } from "./stage.js" */

/** In CSS pixels. A shorter movement is a click. */
const SHORTEST_SWIPE = 20;
const PLAYED_FROM = "body, a, button, summary, select, [type=checkbox], [type=radio], [type=range], .surface";
const TAKE_BACK_KEYS = ["z", "Z", "Backspace"];
/** @type {Record<string, number[] | undefined>} the corners of a keypad, with their ways down and right */
const SLANT_KEYS = { Home: [-1, -1], PageUp: [-1, 1], End: [1, -1], PageDown: [1, 1] };

export class GameControls {
  #model;
  #stage;
  /** @type {{act: (signal: AbortSignal) => unknown, controller: AbortController}[]} the first is under way */
  #turns = [];
  /** @type {AbortController | undefined} aborting it removes the notice of its failure */
  #lastTurn;
  /** The digit that was typed for the next arrow key. */
  #count = 1;
  /** @type {PointerEvent | undefined} */
  #swipeStart;
  #takeBack = button("Take back", () => this.takeBack(1), "undo");
  #restart = button("Restart", () => this.takeBack(Infinity), "restart");
  #action;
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

  /** @param {Model} model @param {Stage} stage */
  constructor(model, stage) {
    this.#model = model;
    this.#stage = stage;
    this.#action = button(model.puzzle.game.action?.label ?? "", () => this.#act());
    this.#takeBack.before(this.#action);
    /** @type {(key?: string) => void} */
    const dropTurns = whenChanged(() => {
      for (const { controller } of this.#turns) controller.abort();
    });
    model.watch(() => dropTurns(model.key));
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
   * Does something once the moves that were made before it have been judged, unless the board has changed by then.
   * @param {(signal: AbortSignal) => unknown} act
   */
  async inTurn(act) {
    if (this.#turns.push({ act, controller: new AbortController() }) > 1) return;
    for (; this.#turns.length; this.#turns.shift()) {
      const [{ act, controller }] = this.#turns;
      const { signal } = controller;
      if (signal.aborted) continue;
      this.#lastTurn?.abort();
      this.#lastTurn = controller;
      await reportingFailure(signal, async () => act(signal));
    }
  }

  /**
   * Adds moves to those on the screen if they are legal, and makes that the user's game.
   * @param {(draft: Draft, played: Move[]) => Move[] | undefined} choose
   */
  play(choose) {
    this.inTurn(async (signal) => {
      const [{ draft }, before] = [this.#model, this.#stage.movesShown];
      const moves = before.concat(choose(draft, before) ?? []);
      if (moves.length === before.length) return;
      const { legal } = await this.#stage.referee.verify(moves, signal);
      if (legal && !signal.aborted && this.#model.draft.played === draft.played) this.#setGame(moves);
    });
  }

  /** @param {number} count */
  takeBack(count) {
    this.inTurn(() => {
      const { movesShown, showsGame, playback } = this.#stage;
      const length = Math.max(0, movesShown.length - count);
      if (!showsGame && this.#model.answer) playback.seek(length);
      else if (movesShown.length) this.#setGame(movesShown.slice(0, length));
    });
  }

  /** Withdraws the last move that is still waiting, or else undoes the model's last change. */
  undo() {
    const waiting = this.#turns.findLast(({ controller }) => !controller.signal.aborted);
    if (waiting) waiting.controller.abort();
    else this.#model.undo();
  }

  /** @param {Move[]} played */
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
    const [direction, way] = [ARROW_KEYS[event.key], SLANT_KEYS[event.key]];
    const { slant } = this.#model.puzzle.game;
    if (direction) this.#move(direction);
    else if (way && slant) this.#try((draft, played) => slant(draft, played, way));
    else if (TAKE_BACK_KEYS.includes(event.key)) this.takeBack(1);
    else if (event.key.toLowerCase() === "x" && !this.#action.hidden) this.#act();
    else if (/^[1-9]$/.test(event.key) && !target.matches("select")) this.#count = Number(event.key);
    else return;
    event.preventDefault();
    if (target.matches("select, input")) this.#stage.view.surface.focus({ preventScroll: true });
  }

  /** @param {PointerEvent} event */
  #onRelease(event) {
    const start = this.#swipeStart;
    this.#swipeStart = undefined;
    if (!start || !this.#canPlay) return;
    const [from, to] = [start, event].map(({ clientX, clientY }) => [clientY, clientX]);
    if (distance(from, to) >= SHORTEST_SWIPE) return this.#move(directionTo(from, to));
    const cell = this.#stage.view.cellAt(event);
    this.#try((draft, played) => this.#model.puzzle.game.tap?.(draft, played, cell));
  }

  /** @param {string} direction */
  #move(direction) {
    const count = this.#count;
    this.#count = 1;
    this.#try((draft, played) => this.#model.puzzle.game.move(draft, played, direction, count));
  }

  #act() {
    if (this.#canPlay) this.#try((draft, played) => this.#model.puzzle.game.action?.move(draft, played));
  }

  /** @param {(draft: Draft, played: Move[]) => Move[] | undefined} choose */
  #try(choose) {
    if (this.#isGameHidden) this.#stage.switchTo(true);
    else this.play(choose);
  }

  /** Whether the solution is shown in place of a game. A move then only brings the game back. */
  get #isGameHidden() {
    const { draft, answer } = this.#model;
    return !this.#stage.showsGame && answer !== undefined && draft.played.length > 0;
  }

  #show() {
    const { movesShown, showsGame, painter } = this.#stage;
    const { draft, answer, puzzle } = this.#model;
    const { action } = puzzle.game;
    this.#action.hidden = !action || action.isOffered?.(draft) === false;
    this.element.classList.toggle("unused", painter.brush.paint !== undefined);
    setAvailable(this.#takeBack, movesShown.length > 0);
    setAvailable(this.#restart, movesShown.length > 0);
    this.#switch.element.hidden = !answer || !(showsGame || draft.played.length);
    this.#takeOver.hidden = !this.#isGameHidden || !movesShown.length;
    this.#switch.show(showsGame ? "game" : "answer");
  }
}
