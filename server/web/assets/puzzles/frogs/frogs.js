// The frogs' descriptor for the playground. Their board has two rows: the start, and the goal.
import { cellsOfRows, formatCharacters, rowText, valueAt, withValue } from "../../board/cells.js";
import { counted } from "../../ui/numbers.js";
import { TIME_LIMIT, resizeWith } from "../descriptor.js";
import { CELL_HEIGHT, COLOURS, drawCupIcon, drawFrogIcon, drawGround, drawRow } from "./frogs-art.js";

/** @import { Outcome } from "../../api/client.js" */
/** @import { Draft } from "../../model/draft.js" */
/** @import { Brush, Puzzle, Replay } from "../descriptor.js" */

const JUMP_SECONDS = 0.6;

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
  movesPiece: true,
  paint({ cells }, [row, cup]) {
    const [gap, frog] = [cells[row].indexOf("*"), cells[row][cup]];
    const moved = gap >= 0 && frog ? withValue(cells, [row, gap], frog, "G") : cells;
    return { cells: withValue(moved, [row, cup], "*", "G") };
  },
};

/** @param {Draft} draft @param {Outcome} outcome @returns {Replay | undefined} */
function replay({ cells }, { path, solution }) {
  // The best solution of a running job is one string, with a blank between the rows.
  const rows = /** @type {string[] | undefined} */ (path) ?? solution?.split(" ");
  if (!rows) return undefined;
  const steps = rows.length - 1;
  return {
    steps,
    secondsOf: () => JUMP_SECONDS,
    caption: (at) => [`Jump ${Math.floor(at)}`, `of ${steps}: ${rows[Math.floor(at)]}`],
    draw(pen, at) {
      const step = Math.floor(at);
      const jump =
        at > step ? { from: rows[step + 1].indexOf("*"), to: rows[step].indexOf("*"), fraction: at - step } : undefined;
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
  legend: () => "The start, then the goal. * is the empty cup, and each letter a colour.",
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
      isKept: true,
    },
    TIME_LIMIT,
  ],
  brushes: [...Object.keys(COLOURS).map(frogBrush), EMPTY_CUP],
  newBoard: cellsOfRows(["GGG*GGG", "GGG*GGG"]),
  sides: [undefined, "Cups"],
  resize: resizeWith("G"),
  cellHeight: CELL_HEIGHT,
  fromServer: ({ board: [start = "", goal = ""] }) => ({ cells: cellsOfRows([start, goal]) }),
  format: formatCharacters,
  request: ({ cells }) => ({ start: rowText(cells[0]), goal: rowText(cells[1]) }),

  describe({ cells }, cell) {
    const letter = valueAt(cells, cell) ?? "*";
    return letter === "*" ? "the empty cup" : `frog ${COLOURS[letter]?.name ?? letter}`;
  },

  drawGround,
  drawPieces: (pen, { cells }) => cells.forEach((frogsInRow, row) => drawRow(pen, row, frogsInRow)),
  replay,
  costInWords: (cost) => counted(cost, "jump"),
};
