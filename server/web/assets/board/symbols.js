// Draws what the games of all puzzles share: the icon of the Play tool, and the marks of a hint.
import { STEPS } from "./cells.js";

/** @import { Cell } from "./cells.js" */
/** @import { Pen } from "./pen.js" */

export const HINT_COLOUR = "#4f63f0";

/** @param {Pen} pen */
export function drawPlayIcon(pen) {
  pen.shape(HINT_COLOUR, "M-.25-.35l.6.35l-.6.35z");
}

/** @param {Pen} pen @param {Cell} cell @param {string} direction a letter of `lurd`, in either case */
export function drawArrow(pen, cell, direction, colour = HINT_COLOUR) {
  const [down, right] = STEPS[direction.toLowerCase()];
  pen.piece(cell, () => {
    pen.context.rotate(Math.atan2(down, right));
    pen.oval(colour, 0, 0, 0.25);
    pen.shape("#fff", "M-.12 0h.24m-.1-.11l.11.11l-.11.11", 0.055);
  });
}

/** @param {Pen} pen @param {Cell} cell */
export function drawRing(pen, cell) {
  const circle = "M-.4 0a.4.4 0 0 0 .8 0a.4.4 0 0 0-.8 0";
  pen.piece(cell, () => {
    pen.shape("#fff", circle, 0.16);
    pen.shape(HINT_COLOUR, circle, 0.09);
  });
}
