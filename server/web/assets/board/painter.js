// The row of brushes, and painting with them by mouse, touch or keyboard. Each stroke is one step to undo.
import { isRead } from "../model/draft.js";
import { segments } from "../ui/controls.js";
import { h, isShortcut } from "../ui/dom.js";
import { theme } from "../ui/theme.js";
import { ARROW_KEYS, beside, between, distance, isSame } from "./cells.js";
import { Pen } from "./pen.js";

/** @import { Draft } from "../model/draft.js" */
/** @import { Model } from "../model/model.js" */
/** @import { Brush } from "../puzzles/descriptor.js" */
/** @import { BoardView } from "./board-view.js" */
/** @import { Cell } from "./cells.js" */

/** @typedef {{brush: Brush, draftBefore: Draft, first: Cell, last: Cell}} Stroke */

const ICON_PIXELS = 48;
/** How near a piece the pointer must be to drag it, in CSS pixels. Small cells can't be hit exactly. */
const FINGER_REACH = 24;
const MOUSE_REACH = 10;
/** In CSS pixels. A pointer that has moved less has only clicked. */
const SHORTEST_DRAG = 4;
const HELP = "Click or drag to paint, or use the arrow keys and Space.";

/** Sends `change` when another brush is chosen. */
export class Painter extends EventTarget {
  #model;
  #view;
  #homeOf;
  #choices;
  #cursor = [0, 0];
  /** @type {Stroke | undefined} */
  #stroke;
  /** @type {PointerEvent | undefined} a press beside a piece, until it turns out to be a click or to drag the piece */
  #undecided;
  #speech = h("span", { class: "unseen", "aria-live": "polite" });

  /**
   * @param {Model} model
   * @param {BoardView} view
   * @param {(cell: Cell) => Cell} homeOf where the piece that is drawn on a cell is in the draft
   */
  constructor(model, view, homeOf) {
    super();
    this.#model = model;
    this.#view = view;
    this.#homeOf = homeOf;
    const { brushes } = model.puzzle;
    this.brush = brushes[0];
    this.#choices = segments(
      "Tool",
      brushes.map((brush, i) => [String(i), iconOf(brush), h("span", { title: brush.help }, brush.label)]),
      (i) => this.choose(brushes[Number(i)]),
    );
    this.element = h("div", { class: "brushes" }, this.#choices.element, this.#speech);
    const { surface } = view;
    // After a click, the arrow keys belong to the board and not to the radio buttons.
    this.element.addEventListener("click", (event) => event.detail && surface.focus({ preventScroll: true }));
    surface.addEventListener("pointerdown", (event) => this.#press(event));
    surface.addEventListener("pointermove", (event) => this.#drag(event));
    surface.addEventListener("lostpointercapture", () => this.#endStroke());
    surface.addEventListener("keydown", (event) => this.#type(event));
    surface.addEventListener("focus", () => surface.matches(":focus-visible") && this.#moveCursor(this.#cursor));
    surface.addEventListener("blur", () => view.pointAt(undefined));
  }

  get help() {
    return this.brush.help ?? HELP;
  }

  /** @param {Brush} brush */
  choose(brush) {
    this.brush = brush;
    this.#choices.show(String(this.#model.puzzle.brushes.indexOf(brush)));
    this.#view.pointAt(undefined);
    this.dispatchEvent(new Event("change"));
  }

  get #canPaint() {
    const { draft } = this.#model;
    return this.brush.paint !== undefined && isRead(draft) && draft.cells.length > 0;
  }

  /**
   * The tool that drags the piece under the pointer, if there is one.
   * @param {PointerEvent} event
   */
  #grabbedBy(event, reach = event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH) {
    const { puzzle, draft } = this.#model;
    return puzzle.grab?.(draft, this.#homeOf(this.#view.cellAt(event)), reach / this.#view.cellSize, this.brush);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!this.#canPaint || event.button !== 0 || !event.isPrimary) return;
    const cell = (this.#cursor = this.#view.cellAt(event));
    this.#view.pointAt(undefined);
    this.#view.surface.setPointerCapture(event.pointerId);
    const brush = this.#grabbedBy(event) ?? this.brush;
    this.#stroke = { brush, draftBefore: this.#model.draft, first: cell, last: cell };
    this.#model.isPainting = true;
    this.#undecided = brush !== this.brush && !this.#grabbedBy(event, 0) ? event : undefined;
    if (!this.#undecided) this.#paint(this.#stroke, [cell]);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const stroke = this.#stroke;
    if (!stroke) {
      const pointer = this.#canPaint && (this.#grabbedBy(event) ? "grab" : "crosshair");
      this.#view.surface.style.cursor = pointer || "";
      return;
    }
    const cell = this.#view.cellAt(event);
    if (!event.isPrimary || !this.#canPaint || isSame(cell, stroke.last)) return;
    const press = this.#undecided;
    if (press && distance([press.y, press.x], [event.y, event.x]) < SHORTEST_DRAG) return;
    this.#undecided = undefined;
    this.#paint(stroke, stroke.brush.movesPiece ? [cell] : lineOfCells(stroke.last, cell));
    stroke.last = cell;
  }

  #endStroke() {
    if (!this.#stroke) return;
    if (this.#undecided) this.#paint({ ...this.#stroke, brush: this.brush }, [this.#stroke.first]);
    this.#stroke = undefined;
    this.#model.isPainting = false;
    this.#model.notify();
  }

  /**
   * Paints the cells as one change of the model.
   * @param {Stroke} stroke
   * @param {Cell[]} cells
   */
  #paint(stroke, cells) {
    const { brush, draftBefore, first } = stroke;
    const start = brush.movesPiece ? draftBefore : this.#model.draft;
    let draft = start;
    for (const cell of cells) {
      const edit = brush.paint?.(draft, cell, first);
      if (edit) draft = { ...draft, ...edit };
    }
    if (draft !== start) this.#model.edit(draft, stroke);
  }

  /**
   * Space paints a cell. Shift and an arrow key is a stroke of one step.
   * @param {KeyboardEvent} event
   */
  #type(event) {
    const direction = ARROW_KEYS[event.key];
    const paints = event.key === " " || event.key === "Enter";
    if (!this.#canPaint || !(direction || paints) || isShortcut(event)) return;
    event.preventDefault();
    const first = this.#view.nearest(this.#cursor);
    const last = direction ? this.#view.nearest(beside(first, direction)) : first;
    if (paints || event.shiftKey)
      this.#paint({ brush: this.brush, draftBefore: this.#model.draft, first, last }, [last]);
    this.#moveCursor(last);
  }

  /** @param {Cell} cell */
  #moveCursor(cell) {
    if (!this.#canPaint) return;
    const { puzzle, draft } = this.#model;
    const [row, col] = (this.#cursor = this.#view.nearest(cell));
    this.#view.pointAt(this.#cursor);
    this.#speech.textContent = `Row ${row}, column ${col}: ${puzzle.describe(draft, this.#cursor)}`;
  }
}

/**
 * The cells after `from`, up to `to`. A fast pointer skips cells, which would leave gaps in a wall.
 * @param {Cell} from
 * @param {Cell} to
 */
function lineOfCells(from, to) {
  const steps = Math.max(...to.map((each, axis) => Math.abs(each - from[axis])));
  return Array.from({ length: steps }, (_, i) => between(from, to, (i + 1) / steps).map(Math.round));
}

/** @param {Brush} brush */
function iconOf(brush) {
  const canvas = h("canvas", { width: ICON_PIXELS, height: ICON_PIXELS, "aria-hidden": "true" });
  const draw = () => {
    const pen = new Pen(canvas, ICON_PIXELS).clear();
    pen.at([0, 0], () => brush.icon(pen));
  };
  theme.addEventListener("change", draw);
  draw();
  return canvas;
}
