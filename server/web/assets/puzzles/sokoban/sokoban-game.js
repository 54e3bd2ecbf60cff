// Playing Sokoban. The game is a run on the playback bar, so the user can scrub through it, or take
// over a solution at any move.
import { fetchJson } from "../../api/client.js";
import { button } from "../../ui/controls.js";
import { fill, h, isShortcut } from "../../ui/dom.js";
import { attempt } from "../../ui/notice.js";
import { ARROWS, beside } from "../descriptor.js";
import { drawHint } from "./sokoban-art.js";
import { moveTowards, positionAfter, startOf } from "./sokoban-rules.js";
import { runOf } from "./sokoban-run.js";
import { counted } from "../../ui/numbers.js";

/** @import { Outcome } from "../../api/client.js" */
/** @import { Workspace } from "../../panels/workspace.js" */

const SHORTEST_SWIPE = 20;

/** @type {Record<string, string>} */
const PUSHES = { L: "left", U: "up", R: "right", D: "down" };

export class Game {
  #workspace;
  /** @type {{played: string, cells: unknown} | undefined} the position that the advice is for */
  #advised;
  /** @type {PointerEvent | undefined} */
  #swipeStart;
  #advice = h("div", { class: "advice", role: "status" });
  #undo = button("Take back", () => this.#takeBack(1), "undo");
  #restart = button("Restart", () => this.#takeBack(Infinity), "restart");
  element = h(
    "div",
    { class: "game" },
    h(
      "div",
      { class: "row" },
      this.#undo,
      this.#restart,
      button("Hint", () => this.#askForHint(), "hint"),
    ),
    this.#advice,
  );

  /** @param {Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
    const { view, painter, playback } = workspace;
    addEventListener("keydown", (event) => this.#onKey(event));
    view.surface.addEventListener("pointerdown", (event) => {
      this.#swipeStart = event;
      view.surface.setPointerCapture(event.pointerId);
    });
    view.surface.addEventListener("pointerup", (event) => this.#onRelease(event));
    painter.addEventListener("change", () => this.element.classList.toggle("resting", !this.#isOn));
    playback.addEventListener("frame", () => this.#onFrame());
  }

  get #isOn() {
    return this.element.isConnected && !this.#workspace.painter.brush.paint;
  }

  get #cells() {
    return this.#workspace.editor.draft.cells;
  }

  get #played() {
    const { run, step } = this.#workspace.playback;
    return run?.moves?.slice(0, step) ?? "";
  }

  /**
   * Keys count wherever the focus is, unless that has its own use for them.
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    const target = /** @type {Element} */ (event.target);
    if (!this.#isOn || !target.matches("body, a, button, .surface") || isShortcut(event)) return;
    const direction = ARROWS[event.key];
    if (direction) this.#move(direction);
    else if (["z", "Z", "Backspace"].includes(event.key)) this.#takeBack(1);
    else return;
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #onRelease(event) {
    const start = this.#swipeStart ?? event;
    const [right, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    this.#swipeStart = undefined;
    if (!this.#isOn || Math.hypot(right, down) < SHORTEST_SWIPE) return;
    if (Math.abs(right) > Math.abs(down)) this.#move(right > 0 ? "r" : "l");
    else this.#move(down > 0 ? "d" : "u");
  }

  /** @param {string} direction */
  #move(direction) {
    const { draft, reading } = this.#workspace.editor;
    if (!draft.isRead || reading?.draft.cells !== draft.cells || reading.errors.length) return;
    this.#play(moveTowards(this.#cells, positionAfter(startOf(this.#cells), this.#played), direction));
  }

  /** @param {string} moves */
  #play(moves) {
    if (!moves) return;
    const { playback } = this.#workspace;
    const played = this.#played;
    playback.load(runOf(this.#cells, played + moves), played.length);
    playback.advanceTo(Infinity, moves.length);
  }

  /**
   * The moves stay on the bar, where a step forward plays them again.
   * @param {number} count
   */
  #takeBack(count) {
    this.#workspace.playback.seek(this.#workspace.playback.step - count);
  }

  #onFrame() {
    // A disabled button would lose the focus, and with it the keyboard.
    this.#undo.ariaDisabled = this.#restart.ariaDisabled = String(this.#played === "");
    if (this.#advised && !this.#isAdvisedPosition) {
      this.#advised = undefined;
      if (this.#advice.contains(document.activeElement)) this.#workspace.view.surface.focus();
      fill(this.#advice);
      this.#workspace.annotate([]);
    }
  }

  get #isAdvisedPosition() {
    return this.#advised?.played === this.#played && this.#advised.cells === this.#cells;
  }

  #askForHint() {
    const { editor, playback } = this.#workspace;
    attempt(async () => {
      if (!(await editor.isValid())) return;
      playback.seek(playback.step);
      const asked = (this.#advised = { played: this.#played, cells: this.#cells });
      const body = {
        ...editor.puzzle.request(editor.draft),
        played: asked.played,
        objective: editor.draft.options.objective,
      };
      fill(this.#advice, "Thinking…");
      try {
        const hint = await fetchJson("v1/sokoban/hint", { body });
        if (asked === this.#advised) this.#showHint(hint);
      } catch (error) {
        fill(this.#advice);
        throw error;
      }
    });
  }

  /** @param {Outcome} hint */
  #showHint({ status, next, undo, moves = 0, optimal, objective, reason }) {
    if (next) {
      const rest = `${optimal && objective === "moves" ? "" : "at most "}${counted(moves, "move")} to go`;
      this.#advise(
        `Push the marked box ${PUSHES[next.slice(-1)]}: ${rest}.`,
        button("Do it", () => this.#play(next)),
      );
      const way = positionAfter(startOf(this.#cells), this.#played).players;
      for (const letter of next) way.push(beside(way[way.length - 1], letter));
      this.#workspace.annotate([], (pen) => drawHint(pen, way, next.slice(-1)));
    } else if (undo) {
      this.#advise(
        `You are stuck: take back ${counted(undo, "move")}.`,
        button("Do it", () => this.#takeBack(undo)),
      );
    } else if (reason) {
      this.#advise(`There is no way from here. ${reason.detail}`);
    } else {
      this.#advise(
        status === "solved" ? "Every box is home." : "No hint was found in time. Solve searches for longer.",
      );
    }
    if (reason?.cells) this.#workspace.annotate(reason.cells.map((cell) => ({ cell, detail: reason.detail })));
  }

  /** @param {string} text @param {HTMLElement} [action] */
  #advise(text, action) {
    fill(this.#advice, h("span", {}, text), action);
  }
}
