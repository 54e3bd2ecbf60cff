// The frogs in the playground. Their board has two rows: the start, and the goal.
import { CELL_HEIGHT, COLOURS, drawCupIcon, drawFrogIcon, drawGround, drawRow } from "./frogs-art.js";
import { TIME_LIMIT, formatCharacters, valueAt, withValue } from "../descriptor.js";
import { counted } from "../../ui/numbers.js";

/** @import { Outcome } from "../../api/client.js" */
/** @import { Brush, Cells, Draft, Puzzle, Run } from "../descriptor.js" */

const JUMP_SECONDS = 0.6;

/** @param {string} text @returns {Cells} */
function parse(text) {
  const [start = "", ...rest] = text.trim().split(/\s+/);
  return [[...start], [...rest.join(" ")]];
}

/**
 * Rows pair up in order. A title has no empty cup, and is not one word in one case.
 * @param {string} text
 * @param {number} item
 */
function pick(text, item) {
  const lines = text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => /^([^;].*)?\*|^([a-z]+|[A-Z]+)$/.test(line));
  return lines
    .flatMap((line) => line.split(/\s+/))
    .slice(2 * item, 2 * item + 2)
    .join("\n");
}

/** @param {string} letter @returns {Brush} */
function frogBrush(letter) {
  return {
    label: COLOURS[letter].name,
    icon: (pen) => drawFrogIcon(pen, letter),
    paint: ({ cells }, cell) => ({ cells: withValue(cells, cell, letter, letter) }),
  };
}

/**
 * The frog moves to the cup that was empty, so the row keeps its frogs.
 * @type {Brush}
 */
const EMPTY_CUP = {
  label: "Empty cup",
  icon: drawCupIcon,
  paint({ cells }, [row, cup]) {
    const [gap, frog] = [cells[row].indexOf("*"), cells[row][cup]];
    const moved = gap >= 0 && frog ? withValue(cells, [row, gap], frog, "G") : cells;
    return { cells: withValue(moved, [row, cup], "*", "G") };
  },
};

/** @param {Draft} draft @param {Outcome} outcome @returns {Run | undefined} */
function replay({ cells }, { path }) {
  if (!path) return undefined;
  const rows = /** @type {string[]} */ (path);
  const steps = rows.length - 1;
  return {
    steps,
    secondsOf: () => JUMP_SECONDS,
    caption: (at) => [`Jump ${Math.floor(at)}`, `of ${steps}: ${rows[Math.floor(at)]}`],
    draw(pen, at) {
      const step = Math.floor(at);
      const jump =
        at > step ? { from: rows[step + 1].indexOf("*"), to: rows[step].indexOf("*"), part: at - step } : undefined;
      drawRow(pen, 1, cells[1]);
      drawRow(pen, 0, [...rows[step]], jump);
    },
  };
}

/** @type {Puzzle} */
export const frogs = {
  name: "frogs",
  label: "Frogs",
  rules:
    "Bring the upper row into the order of the lower one, in the fewest jumps. " +
    "A frog jumps into the empty cup, if that is near enough.",
  legend: "The start, then the goal. * is the empty cup, and each letter a colour.",
  examples: [
    { title: "Changing sides", text: "GGG*RRR\nRRR*GGG" },
    { title: "Two pairs", text: "*WWBB\nWWBB*" },
    { title: "Sorting four colours", text: "YRGBYRGB*\n*GGBBYYRR" },
    { title: "A long search", text: "ABCDEFGHIJKLMNOP*\n*PONMLKJIHGFEDCBA" },
  ],
  settings: [
    {
      name: "max_jump",
      label: "Longest jump",
      choices: [1, 2, 3, 4, 5, 6].map((cups) => [String(cups), counted(cups, "cup")]),
      usual: "3",
    },
    TIME_LIMIT,
  ],
  brushes: [...Object.keys(COLOURS).map(frogBrush), EMPTY_CUP],
  blank: "G",
  sides: [undefined, "Cups"],
  cellHeight: CELL_HEIGHT,
  parse,
  format: formatCharacters,
  pick,

  request({ text, cells, isRead }) {
    const [start, goal] = (isRead ? cells : parse(text)).map((row) => row.join(""));
    return { start, goal };
  },

  describe({ cells }, cell) {
    const letter = valueAt(cells, cell) ?? "*";
    return letter === "*" ? "the empty cup" : `frog ${COLOURS[letter]?.name ?? letter}`;
  },

  drawGround,
  drawPieces: (pen, { cells }) => cells.forEach((frogsInRow, row) => drawRow(pen, row, frogsInRow)),
  replay,
  costInWords: (cost) => counted(cost, "jump"),
};
