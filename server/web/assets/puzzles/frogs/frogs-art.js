// Draws the frogs, their cups and a jump.
import { eachCell, sizeOf } from "../../board/cells.js";

/** @import { Colour, Pen } from "../../board/pen.js" */
/** @import { Cells } from "../../board/cells.js" */

/** A frog sits low in a tall cell, which leaves room to jump. */
export const CELL_HEIGHT = 2.1;
const SEAT = 0.42;
const JUMP_HEIGHT = 1.05;
const GOAL_SCALE = 0.8;
const INK = "#1c2033";

/** @type {Record<string, {name: string, skin: string}>} */
export const COLOURS = {
  G: { name: "Green", skin: "#52c47f" },
  R: { name: "Red", skin: "#f47c70" },
  B: { name: "Blue", skin: "#63b0ff" },
  Y: { name: "Yellow", skin: "#ffd04a" },
  W: { name: "White", skin: "#eceff5" },
};

/** @type {Colour} */
const CUP = ["#7f8aa8", "#566183"];
/** @type {Colour} */
const RIM = ["#59637f", "#39415a"];

/**
 * A letter without a named colour gets a hue. Steps of 137 degrees keep the hues of neighbouring letters apart.
 * @param {string} letter
 */
function skinOf(letter) {
  return COLOURS[letter]?.skin ?? `hsl(${(letter.charCodeAt(0) * 137) % 360} 68% 70%)`;
}

/**
 * A frog shows its letter, so that frogs can be told apart without their colours.
 * @param {Pen} pen
 * @param {string} letter
 * @param {number} [stretch] of its legs, up to 1
 */
function drawFrog(pen, letter, stretch = 0) {
  for (const [colour, more] of /** @type {[string, number][]} */ ([
    ["#1c203366", 0.02],
    [skinOf(letter), 0],
  ])) {
    for (const side of [-1, 1]) {
      pen.shape(
        colour,
        `M${0.2 * side} .15L${0.36 * side} ${0.12 + 0.2 * stretch}L${0.3 * side} ${0.26 + 0.3 * stretch}`,
        0.12 + 2 * more,
      );
      pen.oval(colour, 0.17 * side, -0.24, 0.125 + more);
    }
    pen.oval(colour, 0, 0.03, 0.34 + more, 0.29 + more);
  }
  for (const side of [-1, 1]) {
    pen.oval("#fff", 0.17 * side, -0.25, 0.08);
    pen.oval(INK, 0.16 * side, -0.245, 0.042);
  }
  pen.shape(INK, "M-.15-.08Q0 .02.15-.08", 0.025);
  pen.label(`${INK}b3`, letter, 0.2, 0, 0.16);
}

/** @param {Pen} pen */
function drawCup(pen) {
  pen.shape(CUP, "M-.44 0Q-.4.32-.22.32h.44Q.4.32.44 0z");
  pen.oval(RIM, 0, 0, 0.44, 0.09);
}

/**
 * Draws with the origin on a cup's seat.
 * @param {Pen} pen
 * @param {number} row
 * @param {number} cup
 * @param {() => void} draw
 */
function onSeat(pen, row, cup, draw) {
  pen.at([row, cup], () => {
    pen.context.translate(0, row ? 0.1 : SEAT);
    if (row) pen.context.scale(GOAL_SCALE, GOAL_SCALE);
    draw();
  });
}

/** @param {Pen} pen @param {Cells} cells */
export function drawGround(pen, cells) {
  const [, cups] = sizeOf(cells);
  pen.box(["#1c20330d", "#ffffff0a"], cups / 2, 1.5 * CELL_HEIGHT, cups, 0.8 * CELL_HEIGHT, 0.2);
  pen.label(["#5d657c", "#9aa3ba"], "GOAL", 0.17, cups / 2, CELL_HEIGHT + 0.48);
  eachCell(cells, (_, [row, cup]) =>
    onSeat(pen, row, cup, () => {
      pen.context.translate(0, 0.28);
      drawCup(pen);
    }),
  );
}

/**
 * @param {Pen} pen
 * @param {number} row
 * @param {string[]} letters
 * @param {{from: number, to: number, fraction: number}} [jump] the jump that is under way
 */
export function drawRow(pen, row, letters, jump) {
  letters.forEach((letter, cup) => {
    if (!/[a-z*]/i.test(letter)) pen.unknownValue([row, cup], letter);
    else if (letter !== "*" && cup !== jump?.from) onSeat(pen, row, cup, () => drawFrog(pen, letter.toUpperCase()));
  });
  if (!jump) return;
  const { from, to, fraction } = jump;
  const height = 4 * fraction * (1 - fraction);
  onSeat(pen, row, from + (to - from) * fraction, () => {
    pen.context.translate(0, -JUMP_HEIGHT * height);
    pen.context.rotate(0.3 * Math.sign(to - from) * height);
    drawFrog(pen, letters[from], height);
  });
}

/** @param {Pen} pen @param {string} letter */
export function drawFrogIcon(pen, letter) {
  pen.context.scale(1.1, 1.1);
  drawFrog(pen, letter);
}

/** @param {Pen} pen */
export function drawCupIcon(pen) {
  pen.context.translate(0, -0.1);
  drawCup(pen);
}
