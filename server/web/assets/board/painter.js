// The brushes, and painting with them by mouse, touch or keyboard.
import { segments } from "../ui/controls.js";
import { h, isShortcut } from "../ui/dom.js";
import { Pen } from "./pen.js";
import { ARROWS, beside, between, isSame } from "../puzzles/descriptor.js";
import { theme } from "../ui/theme.js";

/** @import { BoardView } from "./board-view.js" */
/** @import { Editor } from "../model/model.js" */
/** @import { Brush, Cell } from "../puzzles/descriptor.js" */

const ICON_PIXELS = 48;
/** In pixels. Where cells are small, no one can hit the very cell that a marker is on. */
const FINGER_REACH = 24;
const MOUSE_REACH = 10;
const HELP = "Click or drag to paint, or use the arrow keys and Space.";

/** Sends `change` when another brush is chosen. */
export class Painter extends EventTarget {
  #editor;
  #view;
  #cursor = [0, 0];
  /** @type {{brush: Brush, cell: Cell} | undefined} */
  #stroke;
  #speech = h("span", { class: "unseen", "aria-live": "polite" });

  /** @param {Editor} editor @param {BoardView} view */
  constructor(editor, view) {
    super();
    this.#editor = editor;
    this.#view = view;
    const { brushes } = editor.puzzle;
    this.brush = brushes[0];
    const choices = segments(
      "Tool",
      brushes.map((brush, i) => [String(i), iconOf(brush), brush.label]),
      (i) => {
        this.brush = brushes[Number(i)];
        view.pointAt(undefined);
        this.dispatchEvent(new Event("change"));
      },
    );
    this.element = h("div", { class: "brushes" }, choices.element, this.#speech);
    // After a click the arrow keys belong to the board, not to the radio buttons.
    choices.element.addEventListener("click", (event) => event.detail && view.surface.focus({ preventScroll: true }));
    view.surface.addEventListener("pointerdown", (event) => this.#press(event));
    view.surface.addEventListener("pointermove", (event) => this.#drag(event));
    view.surface.addEventListener("lostpointercapture", () => (this.#stroke = undefined));
    view.surface.addEventListener("keydown", (event) => this.#type(event));
    view.surface.addEventListener(
      "focus",
      () => view.surface.matches(":focus-visible") && this.#moveCursor(this.#cursor),
    );
    view.surface.addEventListener("blur", () => view.pointAt(undefined));
  }

  get help() {
    return this.brush.help ?? HELP;
  }

  get #canPaint() {
    return this.brush.paint !== undefined && this.#editor.draft.cells.length > 0;
  }

  /** @param {PointerEvent} event */
  #grabbedBy(event) {
    const { puzzle, draft } = this.#editor;
    const reach = event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH;
    return puzzle.grab?.(draft, this.#view.cellAt(event), reach / this.#view.cellSize);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!this.#canPaint || event.button !== 0 || !event.isPrimary) return;
    const cell = (this.#cursor = this.#view.cellAt(event));
    this.#view.pointAt(undefined);
    this.#view.surface.setPointerCapture(event.pointerId);
    this.#stroke = { brush: this.#grabbedBy(event) ?? this.brush, cell };
    this.#paint(this.#stroke.brush, cell);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const stroke = this.#stroke;
    const cell = this.#view.cellAt(event);
    if (!stroke) {
      this.#view.surface.style.cursor = this.#grabbedBy(event) ? "grab" : this.#canPaint ? "crosshair" : "";
    } else if (event.isPrimary && !isSame(cell, stroke.cell)) {
      // A fast pointer skips cells, which would leave gaps in a wall.
      const steps = Math.max(...cell.map((each, axis) => Math.abs(each - stroke.cell[axis])));
      for (let i = 1; i <= steps; i++) this.#paint(stroke.brush, between(stroke.cell, cell, i / steps).map(Math.round));
      stroke.cell = cell;
    }
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const letter = ARROWS[event.key];
    const paints = event.key === " " || event.key === "Enter";
    if (!this.#canPaint || !(letter || paints) || isShortcut(event)) return;
    event.preventDefault();
    const cell = this.#view.nearest(letter ? beside(this.#cursor, letter) : this.#cursor);
    if (paints || event.shiftKey) this.#paint(this.brush, cell);
    this.#moveCursor(cell);
  }

  /** @param {Cell} cell */
  #moveCursor(cell) {
    if (!this.#canPaint) return;
    const { puzzle, draft } = this.#editor;
    const [row, col] = (this.#cursor = this.#view.nearest(cell));
    this.#view.pointAt(this.#cursor);
    this.#speech.textContent = `Row ${row}, column ${col}: ${puzzle.describe(draft, this.#cursor)}`;
  }

  /** @param {Brush} brush @param {Cell} cell */
  #paint(brush, cell) {
    const { cells, options } = brush.paint?.(this.#editor.draft, cell) ?? {};
    if (cells) this.#editor.setCells(cells, this.#stroke);
    if (options) this.#editor.change({ options }, this.#stroke);
  }
}

/** @param {Brush} brush */
function iconOf(brush) {
  const canvas = h("canvas", { width: ICON_PIXELS, height: ICON_PIXELS, "aria-hidden": "true" });
  const draw = () => {
    const pen = new Pen(canvas, ICON_PIXELS);
    pen.at([0, 0], () => brush.icon(pen));
  };
  theme.addEventListener("change", draw);
  draw();
  return canvas;
}
