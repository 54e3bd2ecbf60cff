// Shows a board: a canvas that fits its place, with marks over the cells that need attention.
import { fill, h } from "../ui/dom.js";
import { Pen } from "./pen.js";
import { sizeOf } from "../puzzles/descriptor.js";
import { theme } from "../ui/theme.js";

/** @import { Cell, Cells, Puzzle } from "../puzzles/descriptor.js" */
/** @typedef {{cell: Cell, detail: string}} Mark */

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
    if (cells !== this.#cells) {
      const [rows, cols] = sizeOf(cells);
      this.element.style.setProperty("--rows", String(rows || 1));
      this.element.style.setProperty("--cols", String(cols || 1));
      this.element.style.setProperty("--cell-height", String(this.#puzzle.cellHeight ?? 1));
      this.#pixels = 0;
    }
    this.#cells = cells;
    this.#drawPieces = drawPieces;
    this.#draw();
  }

  /** A cell's width on the screen. */
  get cellSize() {
    return this.surface.clientWidth / sizeOf(this.#cells)[1];
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    const [rows, cols] = sizeOf(this.#cells);
    const shown = marks.filter(({ cell }) => cell[0] < rows && cell[1] < cols).slice(0, MOST_MARKS);
    fill(this.#marks, ...shown.map(({ cell, detail }) => place(h("div", { class: "mark", title: detail }), cell)));
  }

  /** @param {Cell | undefined} cell */
  pointAt(cell) {
    this.#cursor.hidden = !cell;
    if (cell) place(this.#cursor, cell);
  }

  /**
   * The cell under a pointer, or the nearest.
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
    const pen = new Pen(this.#canvas, this.#pixels, this.#puzzle.cellHeight);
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
    this.#puzzle.drawGround(new Pen(this.#ground, this.#pixels, this.#puzzle.cellHeight), this.#cells);
  }
}

/** @param {HTMLElement} element @param {Cell} cell */
function place(element, [row, col]) {
  element.style.setProperty("--row", String(row));
  element.style.setProperty("--col", String(col));
  return element;
}
