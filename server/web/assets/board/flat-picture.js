// A large board as a picture with one pixel for each cell, which is scaled to the screen.
import { h } from "../ui/dom.js";
import { eachChange, isSame, sizeOf } from "./cells.js";
import { Pen } from "./pen.js";

/** @import { Cells } from "./cells.js" */
/** @import { Colour } from "./pen.js" */
/** @typedef {(value?: string) => Colour} Palette */

export class FlatPicture {
  #canvas = h("canvas");
  /** @type {{cells: Cells, palette?: Palette, themeIndex?: number}} what the picture shows */
  #shown = { cells: [] };

  /** @param {Pen} pen @param {Cells} cells @param {Palette} palette */
  draw(pen, cells, palette) {
    const before = this.#shown;
    const { themeIndex } = pen;
    const isAlike = palette === before.palette && themeIndex === before.themeIndex;
    if (isAlike && isSame(sizeOf(cells), sizeOf(before.cells)) && cells.some((row, i) => row === before.cells[i])) {
      const own = new Pen(this.#canvas, 1);
      eachChange(before.cells, cells, (value, cell) => own.tile(cell, palette(value)));
    } else {
      this.#drawAll(cells, palette);
    }
    this.#shown = { cells, palette, themeIndex };
    pen.context.imageSmoothingEnabled = pen.cellSize * devicePixelRatio < 2;
    pen.context.imageSmoothingQuality = "medium";
    const [height, width] = pen.layout.extentOf(sizeOf(cells));
    pen.context.drawImage(this.#canvas, 0, 0, width, height);
  }

  /** @param {Cells} cells @param {Palette} palette */
  #drawAll(cells, palette) {
    const [rows, cols] = sizeOf(cells);
    const image = new ImageData(cols, rows);
    const pixels = new Uint32Array(image.data.buffer);
    const pixelOf = pixelsIn(palette);
    cells.forEach((values, row) => {
      for (let col = 0; col < values.length; col++) pixels[row * cols + col] = pixelOf(values[col]);
    });
    Object.assign(this.#canvas, { width: cols, height: rows });
    this.#canvas.getContext("2d")?.putImageData(image, 0, 0);
  }
}

/**
 * Gives the function from a cell's value to the four bytes of its pixel. A canvas works out each colour once.
 * @param {Palette} palette
 */
function pixelsIn(palette) {
  const sample = h("canvas", { width: 1, height: 1 });
  sample.getContext("2d", { willReadFrequently: true });
  const pen = new Pen(sample, 1);
  /** @type {Map<Colour, number>} */
  const known = new Map();
  return (/** @type {string} */ value) => {
    const colour = palette(value);
    let pixel = known.get(colour);
    if (pixel === undefined) {
      pen.clear().tile([0, 0], colour);
      known.set(colour, (pixel = new Uint32Array(pen.context.getImageData(0, 0, 1, 1).data.buffer)[0]));
    }
    return pixel;
  };
}
