// The card with the board: its title and size, the brushes, the canvas, the caption and the playback bar. It shows the
// model's answer or the user's game.
import { BoardView } from "../board/board-view.js";
import { sizeOf } from "../board/cells.js";
import { Painter } from "../board/painter.js";
import { Playback } from "../board/playback.js";
import { isRead, parOf } from "../model/draft.js";
import { Referee } from "../model/referee.js";
import { iconButton, setAvailable } from "../ui/controls.js";
import { fill, h, isFromField, whenChanged } from "../ui/dom.js";
import { keepsArrowKeys } from "../ui/focus.js";

/** @import { Mark } from "../board/board-view.js" */
/** @import { Pen } from "../board/pen.js" */
/** @import { Draft, Move } from "../model/draft.js" */
/** @import { Model } from "../model/model.js" */
/** @import { Solver } from "../model/solver.js" */

/** @typedef {{marks?: Mark[], draw?: (pen: Pen) => void}} Overlay something that is pointed out on the board */

const USUAL_SIDE_LIMITS = [1, 1024];

/** Sends `draw` after it has drawn the board. */
export class Stage extends EventTarget {
  playback = new Playback();
  /** Takes a puzzle's controls that belong under the board. */
  underBoard = h("div", { class: "under-board" });
  /** @type {(() => Overlay | undefined)[]} each is asked whenever the board is drawn */
  overlays = [];
  /** Whether the user's game is shown, though there may be an answer too. */
  showsGame = false;
  #model;
  #solver;
  #title = h("h2");
  #par = h("span", { class: "badge quiet par" });
  #caption = h("p", { class: "caption" });
  /** @type {Draft} the draft that was shown last */
  #shownDraft;
  /** @type {unknown} identifies what is on the playback bar */
  #loaded;
  /** The user's game when Solve was pressed. */
  #playedBeforeSolve = "";

  /** @param {Model} model @param {Solver} solver */
  constructor(model, solver) {
    super();
    this.#model = model;
    this.#solver = solver;
    this.#shownDraft = model.draft;
    this.referee = new Referee(model);
    this.view = new BoardView(model.puzzle);
    this.painter = new Painter(
      model,
      this.view,
      (cell) => this.playback.replay?.homeOf?.(cell, this.playback.at) ?? cell,
    );
    this.element = h(
      "section",
      { class: "card stage" },
      h("div", { class: "spread" }, h("div", { class: "row title" }, this.#title, this.#par), editControls(model)),
      this.painter.element,
      h("div", { class: "well" }, this.view.element, this.view.zoomControls, this.#caption, this.underBoard),
      this.playback.element,
    );
    model.watch(() => this.#followModel());
    model.addEventListener("open", () => this.#onOpen());
    solver.addEventListener("asked", () => (this.#playedBeforeSolve = String(model.draft.played)));
    solver.addEventListener("solved", () => this.#playAnswer());
    this.playback.addEventListener("frame", () => this.draw());
    this.painter.addEventListener("change", () => this.#onBrushChange());
  }

  /** The moves that lead to the position on the screen, whether they are the user's or the solution's. */
  get movesShown() {
    const { replay, step } = this.playback;
    return replay?.moves?.slice(0, step) ?? [];
  }

  /** Identifies the position on the screen. */
  get positionKey() {
    return `${this.movesShown} ${this.#model.key}`;
  }

  /** The Play tool hides a live puzzle's answer, which would give the game away. */
  get #hidesLiveAnswer() {
    return this.#model.puzzle.solveLive !== undefined && !this.painter.brush.paint;
  }

  startPlaying() {
    this.painter.choose(this.#model.puzzle.brushes.filter(({ paint }) => !paint)[0]);
  }

  /** A live puzzle's answer is shown whole, and any other from its starting position. */
  get #firstStepShown() {
    return this.#model.puzzle.solveLive ? Infinity : 0;
  }

  /** @param {boolean} showsGame */
  switchTo(showsGame) {
    this.showsGame = showsGame;
    this.#model.notify();
  }

  #followModel() {
    const { draft, answer, puzzle } = this.#model;
    const before = this.#shownDraft;
    this.#shownDraft = draft;
    if (draft.cells !== before.cells) this.showsGame = draft.played.length > 0 || this.#hidesLiveAnswer;
    else if (String(draft.played) !== String(before.played))
      this.showsGame = !puzzle.solveLive || this.#hidesLiveAnswer;

    this.#title.textContent = draft.title;
    const par = (answer && parOf(puzzle.game, answer)) ?? draft.par;
    this.#par.textContent = par === undefined ? "" : `Par: ${puzzle.game.amount(par)}`;
    this.view.element.ariaBusy = String(!isRead(draft));
    if (draft.cells === puzzle.newBoard && draft.validation?.errors.length && !this.painter.brush.paint) {
      const brush = puzzle.brushes.find(({ paint }) => paint);
      if (brush) this.painter.choose(brush);
    }
    if (!this.#loadReplay(draft.cells === before.cells)) this.draw();
  }

  /**
   * Puts the game or the answer on the playback bar. Returns false if it is there already.
   * @param {boolean} isSameBoard
   */
  #loadReplay(isSameBoard) {
    const { draft, answer, puzzle } = this.#model;
    const showsAnswer = answer && !this.showsGame;
    // An outcome is replaced whenever its bound rises, but its solution stays the same.
    const subject = showsAnswer ? (answer.solution ?? answer.path ?? answer) : `game ${draft.played}`;
    if (isSameBoard && subject === this.#loaded) return false;
    this.#loaded = subject;
    const judge = (/** @type {Move[]} */ moves) => this.referee.verdictOn(moves);
    if (showsAnswer) {
      const wasPlaying = isSameBoard && this.playback.isPlaying;
      this.playback.load(puzzle.replay(draft, answer, judge), this.#firstStepShown);
      if (wasPlaying) this.playback.play();
    } else {
      const { played } = draft;
      const shown = this.movesShown;
      const goesOn = isSameBoard && String(played.slice(0, shown.length)) === String(shown);
      this.playback.load(
        played.length ? puzzle.game.replay(draft, played, judge) : undefined,
        goesOn ? shown.length : Infinity,
      );
      this.playback.advanceTo(Infinity, Infinity);
    }
    return true;
  }

  /** A user who has played on during the search stays in the game, and finds the solution under its button. */
  #playAnswer() {
    if (String(this.#model.draft.played) !== this.#playedBeforeSolve) return;
    this.switchTo(false);
    this.playback.playFromStart(this.#firstStepShown);
    if (this.playback.replay?.steps) this.#reveal();
  }

  /** The arrow keys are for the new board now, and not for the list that it was clicked in. */
  #onOpen() {
    const target = document.activeElement;
    if (isFromField({ target }) || keepsArrowKeys(target)) return;
    this.#reveal();
    if (!this.painter.brush.paint && target !== document.body) this.view.surface.focus({ preventScroll: true });
  }

  /** On a phone, the button that changed the board may be far below it. */
  #reveal() {
    this.view.element.scrollIntoView({ block: "nearest" });
  }

  /** A brush paints on the starting position, so that has to be on the screen. The Play tool goes on with the game. */
  #onBrushChange() {
    if (this.#model.puzzle.solveLive) this.switchTo(this.#hidesLiveAnswer);
    else if (!this.painter.brush.paint && this.showsGame) this.playback.seek(Infinity);
    else if (this.painter.brush.paint) this.playback.seek(0);
    else this.draw();
  }

  draw() {
    const { draft, puzzle, answer, isPainting } = this.#model;
    const { replay, at } = this.playback;
    const overlays = this.overlays.map((overlay) => overlay() ?? {});
    this.view.show(draft.cells, (pen) => {
      if (replay) replay.draw(pen, at);
      else puzzle.drawPieces(pen, draft, isPainting ? this.#solver.outdated : undefined);
      for (const overlay of overlays) overlay.draw?.(pen);
    });
    // The cells that make a board unsolvable are those of its starting position.
    const { cells: blamed = [], detail: reason = "" } = (this.movesShown.length ? undefined : answer?.reason) ?? {};
    const { errors = [], warnings = [] } = draft.validation ?? {};
    const faults = [...errors, ...warnings.filter(({ code }) => code === "not_enclosed")].flatMap(
      ({ row, col, detail }) => (row === undefined || col === undefined ? [] : [{ cell: [row, col], detail }]),
    );
    this.view.mark([
      ...faults,
      ...blamed.map((cell) => ({ cell, detail: reason })),
      ...overlays.flatMap(({ marks = [] }) => marks),
    ]);
    const [headline, detail] = replay?.caption(at) ?? ["", draft.cells.length ? this.painter.help : ""];
    fill(this.#caption, headline && h("strong", {}, headline), " ", h("span", {}, detail));
    this.dispatchEvent(new Event("draw"));
  }
}

/**
 * The fields for the board's size, and the buttons for undo and redo.
 * @param {Model} model
 */
function editControls(model) {
  const fields = model.puzzle.sides.map((label, axis) => label !== undefined && sideField(model, label, axis));
  const undo = iconButton("Undo", () => model.undo(), "undo");
  const redo = iconButton("Redo", () => model.redo(), "redo");
  model.watch(() => {
    setAvailable(undo, model.canUndo);
    setAvailable(redo, model.canRedo);
  });
  return h("div", { class: "row sides" }, ...fields, undo, redo);
}

/** @param {Model} model @param {string} label @param {number} axis */
function sideField(model, label, axis) {
  const [least, most] = model.puzzle.sideLimits ?? USUAL_SIDE_LIMITS;
  const input = h("input", { type: "number", min: least, required: true });
  input.addEventListener("change", () => {
    const { draft, puzzle } = model;
    const size = sizeOf(draft.cells.length ? draft.cells : puzzle.newBoard).with(axis, input.valueAsNumber);
    if (input.reportValidity() && isRead(draft) && puzzle.resize) model.edit(puzzle.resize(draft, size), input);
  });
  // The field is set only when the size changes, so that a late reply does not undo what is being typed.
  const show = whenChanged((/** @type {number} */ side) => {
    input.value = String(side);
    input.max = String(Math.max(side, most));
  });
  model.watch(() => show(sizeOf(model.draft.cells)[axis]));
  return h("label", {}, label, input);
}
