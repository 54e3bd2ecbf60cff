// The frogs' descriptor for the playground. Their board has two rows: the start, and the goal.
import { STEPS, cellsOfRows, formatCharacters, rowText, valueAt, withValue } from "../../board/cells.js";
import { drawArrow } from "../../board/symbols.js";
import { counted } from "../../ui/numbers.js";
import { TIME_LIMIT, playBrush, resizeWith } from "../descriptor.js";
import { CELL_HEIGHT, COLOURS, drawCupIcon, drawFrogIcon, drawGround, drawRow } from "./frogs-art.js";

/** @import { Outcome } from "../../api/client.js" */
/** @import { Cells } from "../../board/cells.js" */
/** @import { Draft } from "../../model/draft.js" */
/** @import { Brush, Game, Puzzle, Replay, Setting } from "../descriptor.js" */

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
  return rows && replayOfRows(cells, rows, () => false);
}

/**
 * The row at the start and after each move, which is the cup that a frog leaves.
 * @param {Cells} cells
 * @param {number[]} moves
 */
function rowsAlong([start], moves) {
  const rows = [start];
  moves.forEach((cup, i) => rows.push(rows[i].with(rows[i].indexOf("*"), rows[i][cup]).with(cup, "*")));
  return rows.map(rowText);
}

/** @param {Cells} cells @param {number[]} played */
function emptyCupAfter([start], played) {
  return played.at(-1) ?? start.indexOf("*");
}

/** @param {Cells} cells @param {string[]} rows @param {() => unknown} isWon by the last jump @returns {Replay} */
function replayOfRows(cells, rows, isWon) {
  const steps = rows.length - 1;
  return {
    moves: rows.slice(1).map((row) => row.indexOf("*")),
    steps,
    secondsOf: () => JUMP_SECONDS,
    caption: (at) =>
      at === steps && isWon()
        ? ["Solved", `in ${counted(steps, "jump")}`]
        : [`Jump ${Math.floor(at)}`, `of ${steps}: ${rows[Math.floor(at)]}`],
    draw(pen, at) {
      const step = Math.floor(at);
      const jump =
        at > step ? { from: rows[step + 1].indexOf("*"), to: rows[step].indexOf("*"), fraction: at - step } : undefined;
      drawRow(pen, 1, cells[1]);
      drawRow(pen, 0, [...rows[step]], jump);
    },
  };
}

/** @type {Game} */
const GAME = {
  move({ cells }, played, direction, count) {
    const cup = emptyCupAfter(cells, played) - count * STEPS[direction][1];
    return cup < 0 ? [] : [cup];
  },
  tap: (draft, played, [row, cup]) => (row === 0 ? [cup] : []),
  replay: ({ cells }, moves, judge) => replayOfRows(cells, rowsAlong(cells, moves), () => judge(moves)?.solved),
  amount: (cost) => counted(cost, "jump"),
  hintInWords: ([cup]) => `Jump with the frog in cup ${cup + 1} from the left`,
  drawHint: (pen, { cells }, played, [cup]) =>
    drawArrow(pen, [-0.15, cup], cup < emptyCupAfter(cells, played) ? "r" : "l"),
};

/** @param {string} name @param {string} label @param {number[]} counts @returns {Setting} */
function countChoice(name, label, counts) {
  return { name, label, choices: counts.map((count) => [String(count), String(count)]) };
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
      isRule: true,
      isKept: true,
    },
    TIME_LIMIT,
  ],
  brushes: [
    playBrush("Click a frog, or press the arrow for its jump, after a digit for a longer one."),
    ...Object.keys(COLOURS).map(frogBrush),
    EMPTY_CUP,
  ],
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
  costInWords: GAME.amount,
  game: GAME,
  generator: {
    choices: [countChoice("cups", "Cups", [7, 9, 11]), countChoice("colours", "Colours", [2, 3, 4])],
    fromServer: ({ start, goal }) => ({ cells: cellsOfRows([start, goal]) }),
  },
};
