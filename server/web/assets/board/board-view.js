// Shows a board on a canvas that fits the space it has, with marks over faulty cells and a keyboard cursor. What never
// moves is drawn once on a second canvas, and copied for each frame.
import { fill, h } from "../ui/dom.js";
import { Pen } from "./pen.js";
import { eachCell, eachChange, isLarge, sizeOf } from "./cells.js";
import { theme } from "../ui/theme.js";

/** @import { Puzzle } from "../puzzles/descriptor.js" */
/** @import { Cell, Cells } from "./cells.js" */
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

  #puzzle;
  /** @type {Cells} */
  #cells = [];
  /** @type {(pen: Pen) => void} */
  #drawPieces = () => {};
  /** Device pixels to a cell; 0 while the ground has to be drawn anew. */
  #pixels = 0;
  /** @type {unknown} the function that coloured the ground, if the board is large */
  #flatColours;
  #isFrameRequested = false;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.#puzzle = puzzle;
    this.surface.ariaLabel = `${puzzle.label} board`;
    const redraw = () => {
      this.#pixels = 0;
      this.#draw();
    };
    new ResizeObserver(redraw).observe(this.element);
    theme.addEventListener("change", redraw);
  }

  /** @param {Cells} cells @param {(pen: Pen) => void} drawPieces */
  show(cells, drawPieces) {
    if (cells !== this.#cells && !this.#updateGround(cells)) {
      const [rows, cols] = sizeOf(cells);
      this.element.style.setProperty("--rows", String(rows || 1));
      this.element.style.setProperty("--cols", String(cols || 1));
      this.element.style.setProperty("--cell-height", String(this.#puzzle.cellHeight ?? 1));
      this.#pixels = 0;
    }
    this.#cells = cells;
    this.#drawPieces = drawPieces;
    // A large board takes long enough to draw that the changes within one frame are drawn together.
    if (isLarge(cells)) this.#drawAtNextFrame();
    else this.#draw();
  }

  #drawAtNextFrame() {
    if (this.#isFrameRequested) return;
    this.#isFrameRequested = true;
    requestAnimationFrame(() => {
      this.#isFrameRequested = false;
      this.#draw();
    });
  }

  /**
   * Draws only the cells of a large board that differ from those on show. Returns false if that is not enough.
   * @param {Cells} cells
   */
  #updateGround(cells) {
    const colourOf = isLarge(cells) && this.#puzzle.flatColours?.(cells);
    const isSameSize = String(sizeOf(cells)) === String(sizeOf(this.#cells));
    if (!colourOf || !this.#pixels || !isSameSize || colourOf !== this.#flatColours) return false;
    const pen = new Pen(this.#ground, this.#pixels);
    eachChange(this.#cells, cells, (value, cell) => pen.tile(cell, colourOf(value)));
    return true;
  }

  /** A cell's width on the screen, in CSS pixels. */
  get cellSize() {
    return this.surface.clientWidth / sizeOf(this.#cells)[1];
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    const [rows, cols] = sizeOf(this.#cells);
    const shown = marks.filter(({ cell }) => cell[0] < rows && cell[1] < cols).slice(0, MOST_MARKS);
    fill(this.#marks, ...shown.map(({ cell, detail }) => place(h("div", { class: "mark", title: detail }), cell)));
  }

  /**
   * Shows the keyboard cursor on a cell, or hides it.
   * @param {Cell | undefined} cell
   */
  pointAt(cell) {
    this.#cursor.hidden = !cell;
    if (cell) place(this.#cursor, cell);
  }

  /**
   * The cell under a pointer, or the nearest one if the pointer is outside the board.
   * @param {PointerEvent} event
   */
  cellAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const [rows, cols] = sizeOf(this.#cells);
    return this.nearest([Math.floor(((clientY - top) / height) * rows), Math.floor(((clientX - left) / width) * cols)]);
  }

  /** @param {Cell} cell */
  nearest(cell) {
    return sizeOf(this.#cells).map((side, axis) => Math.max(0, Math.min(cell[axis], side - 1)));
  }

  #draw() {
    if (!this.element.clientWidth) return;
    if (!this.#pixels) this.#drawGround();
    const pen = new Pen(this.#canvas, this.#pixels, this.#puzzle.cellHeight).clear();
    pen.context.drawImage(this.#ground, 0, 0, this.#ground.width / this.#pixels, this.#ground.height / this.#pixels);
    if (this.#cells.length) this.#drawPieces(pen);
  }

  #drawGround() {
    const [rows, cols] = sizeOf(this.#cells).map((side) => side || 1);
    const height = rows * (this.#puzzle.cellHeight ?? 1);
    const { clientWidth, clientHeight } = this.element;
    const fitting = Math.min(clientWidth / cols, clientHeight / height, LARGEST_CELL) * devicePixelRatio;
    // Whole pixels leave no seams between tiles. The style sheet scales a board that has too few.
    this.#pixels = Math.max(1, Math.floor(fitting));
    const shown = (fitting < 8 ? fitting : this.#pixels) / devicePixelRatio;
    for (const canvas of [this.#canvas, this.#ground]) {
      canvas.width = cols * this.#pixels;
      canvas.height = Math.ceil(height * this.#pixels);
    }
    this.surface.style.width = `${cols * shown}px`;
    this.surface.style.height = `${height * shown}px`;
    const pen = new Pen(this.#ground, this.#pixels, this.#puzzle.cellHeight);
    const colourOf = isLarge(this.#cells) && this.#puzzle.flatColours?.(this.#cells);
    this.#flatColours = colourOf;
    if (colourOf) eachCell(this.#cells, (value, cell) => pen.tile(cell, colourOf(value)));
    else this.#puzzle.drawGround(pen, this.#cells);
  }
}

/** @param {HTMLElement} element @param {Cell} cell */
function place(element, [row, col]) {
  element.style.setProperty("--row", String(row));
  element.style.setProperty("--col", String(col));
  return element;
}
