// Draws shapes on a canvas, in units of one cell's width and in the colours of the current theme.
import { isDark } from "../ui/theme.js";
import { SMALLEST_HEXAGON, SQUARES } from "./layout.js";

/** @import { Cell } from "./cells.js" */
/** @import { Layout } from "./layout.js" */
/** @typedef {string | [light: string, dark: string]} Colour */

/** Browsers round or refuse tiny fonts, so text is set large and scaled down. */
const TEXT_SCALE = 100;
/** In CSS pixels. */
const SMALLEST_PIECE = 18;
const SHORTEST_LINE = 1.5;

export class Pen {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} pixels device pixels to a cell's width
   * @param {number} [cellHeight]
   * @param {number[]} [corner] the device pixels of the board that lie left of the canvas, and above it
   * @param {Layout} [layout]
   */
  constructor(canvas, pixels, cellHeight = 1, [x, y] = [0, 0], layout = SQUARES) {
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.context.setTransform(pixels, 0, 0, pixels, -x, -y);
    this.layout = layout;
    const [rowPixels, colPixels] = [pixels * cellHeight * layout.pitch[0], pixels * layout.pitch[1]];
    // A hexagon reaches into the next row and column.
    const overlap = layout.hexagon ? 1 : 0;
    /** The cells that the canvas shows lie from the top and the left up to, but not at, the bottom and the right. */
    this.visible = {
      top: Math.max(0, Math.floor(y / rowPixels) - overlap),
      left: Math.max(0, Math.floor(x / colPixels) - overlap),
      bottom: Math.ceil((y + canvas.height) / rowPixels),
      right: Math.ceil((x + canvas.width) / colPixels),
    };
    this.context.lineCap = this.context.lineJoin = "round";
    /** A cell's width on the screen, in CSS pixels. */
    this.cellSize = pixels / devicePixelRatio;
    /** How much a piece has to grow to be seen on a large board. */
    this.zoom = Math.max(1, SMALLEST_PIECE / this.cellSize);
    this.cellHeight = cellHeight;
    this.themeIndex = isDark() ? 1 : 0;
  }

  clear() {
    this.#inPixels(() => this.context.clearRect(0, 0, this.context.canvas.width, this.context.canvas.height));
    return this;
  }

  /** @param {HTMLCanvasElement} canvas one of the same size */
  copy(canvas) {
    this.#inPixels(() => this.context.drawImage(canvas, 0, 0));
  }

  /** @param {() => void} draw */
  #inPixels(draw) {
    this.context.save();
    this.context.resetTransform();
    draw();
    this.context.restore();
  }

  /** @param {Colour} colour */
  #pick(colour) {
    return typeof colour === "string" ? colour : colour[this.themeIndex];
  }

  /**
   * Draws with the origin at the centre of a cell, which may have fractions.
   * @param {Cell} cell
   * @param {() => void} draw
   */
  at(cell, draw) {
    const [row, col] = this.layout.placeOf(cell);
    this.context.save();
    this.context.translate(col + 0.5, (row + 0.5) * this.cellHeight);
    draw();
    this.context.restore();
  }

  /**
   * Like `at`, but never too small to be seen.
   * @param {Cell} cell
   * @param {() => void} draw
   */
  piece(cell, draw) {
    this.at(cell, () => {
      this.context.scale(this.zoom, this.zoom);
      draw();
    });
  }

  /**
   * Fills whole cells, rightwards and down.
   * @param {Cell} cell
   * @param {Colour} colour
   */
  tile([row, col], colour, cols = 1, rows = 1) {
    this.context.fillStyle = this.#pick(colour);
    const { hexagon, pitch } = this.layout;
    if (hexagon && this.cellSize >= SMALLEST_HEXAGON) {
      for (let i = 0; i < rows * cols; i++) {
        this.at([row + Math.floor(i / cols), col + (i % cols)], () => this.shape(colour, hexagon));
      }
    } else {
      this.context.fillRect(col * pitch[1], row * pitch[0], cols * pitch[1], rows * pitch[0]);
    }
  }

  /**
   * @param {Colour} colour
   * @param {number} x of the centre
   * @param {number} y
   * @param {number} width
   * @param {number} height
   * @param {number | number[]} radius
   */
  box(colour, x, y, width, height, radius = 0) {
    this.context.fillStyle = this.#pick(colour);
    this.context.beginPath();
    this.context.roundRect(x - width / 2, y - height / 2, width, height, radius);
    this.context.fill();
  }

  /**
   * @param {Colour} colour
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   */
  oval(colour, x, y, radius, upwards = radius) {
    this.context.fillStyle = this.#pick(colour);
    this.context.beginPath();
    this.context.ellipse(x, y, radius, upwards, 0, 0, 2 * Math.PI);
    this.context.fill();
  }

  /**
   * Fills an SVG path, or with a width strokes it.
   * @param {Colour} colour
   * @param {string} path
   * @param {number} [width]
   */
  shape(colour, path, width) {
    this.context.fillStyle = this.context.strokeStyle = this.#pick(colour);
    this.context.lineWidth = width ?? 1;
    if (width) this.context.stroke(new Path2D(path));
    else this.context.fill(new Path2D(path));
  }

  /**
   * A line through the centres of cells. It may have a million, so steps that can't be seen are left out.
   * @param {Colour} colour
   * @param {Cell[]} cells
   * @param {number} width
   */
  trail(colour, cells, width) {
    if (cells.length < 2) return;
    const { context } = this;
    context.strokeStyle = this.#pick(colour);
    context.lineWidth = width;
    context.beginPath();
    const { top, left, bottom, right } = this.visible;
    const shortest = SHORTEST_LINE / this.cellSize;
    let [fromRow, fromCol] = cells[0];
    let isJoined = false;
    cells.forEach(([row, col], i) => {
      if (i < cells.length - 1 && Math.abs(row - fromRow) + Math.abs(col - fromCol) < shortest) return;
      const isSeen =
        Math.max(row, fromRow) >= top - 1 &&
        Math.min(row, fromRow) <= bottom &&
        Math.max(col, fromCol) >= left - 1 &&
        Math.min(col, fromCol) <= right;
      if (isSeen && !isJoined) context.moveTo(...this.#centreOf([fromRow, fromCol]));
      if (isSeen) context.lineTo(...this.#centreOf([row, col]));
      [fromRow, fromCol, isJoined] = [row, col, isSeen];
    });
    context.stroke();
  }

  /** @param {Cell} cell @returns {[x: number, y: number]} */
  #centreOf(cell) {
    const [y, x] = this.layout.placeOf(cell);
    return [x + 0.5, y + 0.5];
  }

  /** @param {Colour} colour @param {string} text @param {number} size */
  label(colour, text, size, x = 0, y = 0) {
    const { context } = this;
    context.save();
    context.scale(1 / TEXT_SCALE, 1 / TEXT_SCALE);
    context.font = `600 ${size * TEXT_SCALE}px Inter, system-ui, sans-serif`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillStyle = this.#pick(colour);
    context.fillText(text, x * TEXT_SCALE, y * TEXT_SCALE, 0.9 * TEXT_SCALE);
    context.restore();
  }

  /**
   * Writes a value in red that the puzzle does not allow in a cell.
   * @param {Cell} cell
   * @param {string} value
   */
  unknownValue(cell, value) {
    this.at(cell, () => this.label("#e5484d", value, 0.55));
  }
}
