// Draws a level in its game's own sprites. A cell's value is the names of its objects, with blanks between.
import { cached, eachCell } from "../../board/cells.js";

/** @import { components } from "#openapi" */
/** @import { Cells } from "../../board/cells.js" */
/** @import { Pen } from "../../board/pen.js" */

/** @typedef {components["schemas"]["PuzzlescriptGame"]} Summary */

const SPRITE_SIDE = 5;

/** @param {Summary} summary @param {string} value */
function pictureOf({ background, objects }, value) {
  const picture = new OffscreenCanvas(SPRITE_SIDE, SPRITE_SIDE);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (picture.getContext("2d"));
  context.fillStyle = background;
  context.fillRect(0, 0, SPRITE_SIDE, SPRITE_SIDE);
  const names = value.split(" ");
  for (const { sprite } of objects.filter(({ name }) => names.includes(name))) {
    sprite.forEach((colours, y) =>
      colours.forEach((colour, x) => {
        context.fillStyle = colour ?? "transparent";
        context.fillRect(x, y, 1, 1);
      }),
    );
  }
  return picture;
}

/** @type {(summary: Summary) => Map<string, OffscreenCanvas>} by a cell's value */
const picturesOf = cached(() => new Map());

/** @param {Pen} pen @param {Summary} summary @param {Cells} cells */
export function drawLevel({ context }, summary, cells) {
  const pictures = picturesOf(summary);
  context.imageSmoothingEnabled = false;
  eachCell(cells, (value, [row, col]) => {
    const picture = pictures.get(value) ?? pictureOf(summary, value);
    pictures.set(value, picture);
    context.drawImage(picture, col, row, 1, 1);
  });
}
