// Shows a board on a canvas that fits the space it has, with marks over faulty cells and a keyboard cursor. What never
// moves is drawn once on a second canvas, and copied for each frame. Of a zoomed board, the canvas covers only the
// part that is in view.
import { fill, h } from "../ui/dom.js";
import { Pen } from "./pen.js";
import { isLarge, isSame, sizeOf } from "./cells.js";
import { FlatPicture } from "./flat-picture.js";
import { SMALLEST_HEXAGON, SQUARES } from "./layout.js";
import { Zoom } from "./zoom.js";
import { theme } from "../ui/theme.js";

/** @import { Puzzle } from "../puzzles/descriptor.js" */
/** @import { Cell, Cells } from "./cells.js" */
/** @import { Layout } from "./layout.js" */
/** @typedef {{cell: Cell, detail: string}} Mark */

/** In CSS pixels. */
const LARGEST_CELL = 104;
const MOST_MARKS = 200;

export class BoardView {
  #canvas = h("canvas");
  #ground = h("canvas");
  #marks = h("div");
  #cursor = h("div", { class: "cursor", hidden: true });
  /** The part that takes keys and pointers. */
  surface = h("div", { class: "surface", tabindex: 0, role: "application" }, this.#canvas, this.#marks, this.#cursor);
  element = h("div", { class: "board" }, this.surface);
  #zoom = new Zoom(this.element, this.surface, () => this.#layOut());
  zoomControls = this.#zoom.element;

  #puzzle;
  /** @type {Cells} */
  #cells = [];
  /** @type {(pen: Pen) => void} */
  #drawPieces = () => {};
  #layout = SQUARES;
  #picture = new FlatPicture();
  /** Device pixels to a cell. */
  #pixels = 1;
  /** The device pixels of the board that lie left of the canvas, and above it. */
  #corner = [0, 0];
  #isGroundDrawn = false;
  #isFrameRequested = false;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.#puzzle = puzzle;
    this.surface.ariaLabel = `${puzzle.label} board`;
    new ResizeObserver(() => this.#layOut()).observe(this.element);
    theme.addEventListener("change", () => this.#layOut());
    this.element.addEventListener("scroll", () => {
      this.#isGroundDrawn = false;
      this.#draw();
    });
  }

  /** @param {Cells} cells @param {(pen: Pen) => void} drawPieces */
  show(cells, drawPieces) {
    const isResized = !isSame(sizeOf(cells), sizeOf(this.#cells));
    this.#isGroundDrawn &&= cells === this.#cells;
    this.#cells = cells;
    this.#drawPieces = drawPieces;
    if (isResized) {
      this.#zoom.factor = 1;
      this.#layOut();
    } else {
      this.#requestDraw();
    }
  }

  /** @param {Layout} layout */
  arrange(layout) {
    if (layout === this.#layout) return;
    this.#layout = layout;
    this.#layOut();
  }

  /** The board's height and width, in cells. */
  get #extent() {
    return this.#layout.extentOf(sizeOf(this.#cells).map((side) => side || 1));
  }

  /** A large board takes long enough to draw that the changes within one frame are drawn together. */
  #requestDraw() {
    if (!isLarge(this.#cells)) return this.#draw();
    if (this.#isFrameRequested) return;
    this.#isFrameRequested = true;
    requestAnimationFrame(() => {
      this.#isFrameRequested = false;
      this.#draw();
    });
  }

  /** A cell's width on the screen, in CSS pixels. */
  get cellSize() {
    return this.surface.clientWidth / this.#extent[1];
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    const [rows, cols] = sizeOf(this.#cells);
    const shown = marks.filter(({ cell }) => cell[0] < rows && cell[1] < cols).slice(0, MOST_MARKS);
    fill(
      this.#marks,
      ...shown.map(({ cell, detail }) => this.#place(h("div", { class: "mark", title: detail }), cell)),
    );
  }

  /**
   * Shows the keyboard cursor on a cell, or hides it.
   * @param {Cell | undefined} cell
   */
  pointAt(cell) {
    this.#cursor.hidden = !cell;
    if (!cell) return;
    this.#place(this.#cursor, cell);
    if (this.#zoom.factor > 1) this.#cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * The cell under a pointer, or the nearest one if the pointer is outside the board.
   * @param {PointerEvent} event
   */
  cellAt({ clientX, clientY }) {
    const { left, top, width, height } = this.surface.getBoundingClientRect();
    const shares = [(clientY - top) / height, (clientX - left) / width];
    return this.nearest(this.#layout.cellAt(this.#extent.map((side, axis) => shares[axis] * side - 0.5)));
  }

  /** @param {Cell} cell */
  nearest(cell) {
    return sizeOf(this.#cells).map((side, axis) => Math.max(0, Math.min(cell[axis], side - 1)));
  }

  /** Sizes the surface for the board, the zoom and the space that there is. */
  #layOut() {
    const [rows, cols] = this.#extent;
    const { cellHeight = 1 } = this.#puzzle;
    const { style, offsetWidth, offsetHeight } = this.element;
    style.setProperty("--rows", String(rows));
    style.setProperty("--cols", String(cols));
    style.setProperty("--cell-height", String(cellHeight));
    if (!offsetWidth) return;
    const fitting = Math.min(offsetWidth / cols, offsetHeight / rows / cellHeight, LARGEST_CELL);
    this.#zoom.limitFor(fitting);
    // Whole pixels leave no seams between tiles.
    const pixels = fitting * this.#zoom.factor * devicePixelRatio;
    this.#pixels = pixels < 8 && isLarge(this.#cells) ? pixels : Math.max(1, Math.floor(pixels));
    const shown = (pixels < 8 ? pixels : this.#pixels) / devicePixelRatio;
    this.surface.style.width = `${cols * shown}px`;
    this.surface.style.height = `${rows * cellHeight * shown}px`;
    this.#isGroundDrawn = false;
    this.#requestDraw();
  }

  /** Puts the canvas over the part of the surface that is in view. */
  #placeCanvas() {
    const { scrollLeft, scrollTop, offsetWidth, offsetHeight } = this.element;
    const whole = this.surface.getBoundingClientRect();
    const [width, height] = [Math.min(whole.width, offsetWidth), Math.min(whole.height, offsetHeight)];
    const [left, top] = [Math.min(scrollLeft, whole.width - width), Math.min(scrollTop, whole.height - height)];
    const scale = (this.#pixels * this.#extent[1]) / whole.width;
    Object.assign(this.#canvas.style, {
      left: `${left}px`,
      top: `${top}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    this.#corner = [Math.round(left * scale), Math.round(top * scale)];
    for (const canvas of [this.#canvas, this.#ground]) {
      canvas.width = Math.max(1, Math.round(width * scale));
      canvas.height = Math.max(1, Math.round(height * scale));
    }
  }

  /** @param {HTMLCanvasElement} canvas */
  #penOn(canvas) {
    return new Pen(canvas, this.#pixels, this.#puzzle.cellHeight, this.#corner, this.#layout);
  }

  #draw() {
    if (!this.surface.offsetWidth) return;
    if (!this.#isGroundDrawn) this.#drawGround();
    const pen = this.#penOn(this.#canvas).clear();
    pen.copy(this.#ground);
    if (this.#cells.length) this.#drawPieces(pen);
  }

  #drawGround() {
    this.#placeCanvas();
    this.#isGroundDrawn = true;
    const pen = this.#penOn(this.#ground);
    const showsHexagons = this.#layout.hexagon && pen.cellSize >= SMALLEST_HEXAGON;
    const palette = isLarge(this.#cells) && !showsHexagons && this.#puzzle.flatColours?.(this.#cells);
    if (palette) this.#picture.draw(pen, this.#cells, palette);
    else this.#puzzle.drawGround(pen, this.#cells);
  }

  /** @param {HTMLElement} element @param {Cell} cell */
  #place(element, cell) {
    const [row, col] = this.#layout.placeOf(cell);
    element.style.setProperty("--row", String(row));
    element.style.setProperty("--col", String(col));
    return element;
  }
}
