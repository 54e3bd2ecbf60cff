// The sliding tiles' descriptor for the playground. A board's cells are the tiles' numbers, and "0" is the blank.
import { DIRECTION_NAMES, beside, between, isSame, sizeOf, valueAt } from "../../board/cells.js";
import { drawArrow } from "../../board/symbols.js";
import { counted, figure } from "../../ui/numbers.js";
import { TIME_LIMIT, playBrush, sideChoice } from "../descriptor.js";
import { ICONS, drawGround, drawTiles } from "./tiles-art.js";
import { BLANK, blankOf, boardAfter, goalOf, movesToSlide, orderedBoard, swapped } from "./tiles-board.js";

/** @import { Cells } from "../../board/cells.js" */
/** @import { Draft } from "../../model/draft.js" */
/** @import { Puzzle, Replay } from "../descriptor.js" */

const SLIDE_SECONDS = 0.16;

/** An arrow key pushes a tile, so the blank goes the other way. @type {Record<string, string>} */
const OPPOSITES = { l: "r", r: "l", u: "d", d: "u" };

/** @param {Draft} draft @param {string[]} moves @param {() => unknown} isWon by the last move @returns {Replay} */
function replayOf(draft, moves, isWon) {
  const goal = goalOf(draft);
  /** @param {number} at */
  const boardAt = (at) => boardAfter(draft.cells, moves.slice(0, Math.floor(at)));
  return {
    moves,
    steps: moves.length,
    secondsOf: () => SLIDE_SECONDS,

    caption(at) {
      if (at === moves.length && isWon()) return ["Solved", `in ${counted(Math.floor(at), "move")}`];
      return [`Move ${figure(Math.floor(at))}`, `of ${figure(moves.length)}`];
    },

    draw(pen, at) {
      const board = boardAt(at);
      const blank = blankOf(board);
      const slide = at % 1 ? { from: beside(blank, moves[Math.floor(at)]), to: blank, fraction: at % 1 } : undefined;
      drawTiles(pen, board, goal, slide);
    },
  };
}

/** @param {Cells} cells */
function matrixOf(cells) {
  return cells.map((row) => row.map(Number));
}

/** @param {{board?: any}} reply */
function fromServer({ board }) {
  return { cells: board.map((/** @type {unknown[]} */ row) => row.map(String)) };
}

/** @param {Cells} cells */
function format(cells) {
  const width = Math.max(...cells.flat().map((tile) => tile.length));
  return cells.map((row) => row.map((tile) => tile.padStart(width)).join(" ")).join("\n");
}

const EXAMPLES = [
  { title: "The 15-puzzle", text: " 5  1  7  3\n 9  2 11  4\n13  6  0 12\n14 10 15  8" },
  { title: "The hardest 8-puzzle", text: "8 6 7\n2 5 4\n3 0 1" },
  { title: "Unsolvable: 14 and 15 swapped", text: " 1  2  3  4\n 5  6  7  8\n 9 10 11 12\n13 15 14  0" },
  {
    title: "A long search",
    text: format(
      orderedBoard([5, 5], false)
        .map((row) => row.toReversed())
        .toReversed(),
    ),
  },
];

/** @type {Puzzle} */
export const tiles = {
  name: "tiles",
  label: "Tiles",
  rules: "Slide the tiles into order in the fewest moves. A tile next to the blank can slide into it.",
  legend: () => "Rows of numbers, or one line for a square. 0 or _ is the blank.",
  examples: EXAMPLES.map((example) => ({ ...example, options: { blank: "last" } })),
  settings: [
    {
      name: "blank",
      label: "Goal",
      choices: [
        ["last", "Blank last"],
        ["first", "Blank first"],
        ["spiral", "Spiral"],
      ],
      isRule: true,
      isSeparate: true,
      isKept: true,
    },
    TIME_LIMIT,
  ],
  brushes: [
    playBrush("Click a tile to slide it, swipe, or use the arrow keys."),
    {
      label: "Swap",
      icon: ICONS.swap,
      help: "Drag a tile onto another to swap them. By keyboard: Shift and an arrow key.",
      movesPiece: true,
      paint: ({ cells }, cell, from) => ({ cells: isSame(cell, from) ? cells : swapped(cells, from, cell) }),
    },
  ],
  newBoard: orderedBoard([4, 4], false),
  adaptNewBoard: (cells, options) => ({ cells: goalOf({ cells, options }) }),
  sides: ["Rows", "Columns"],
  sideLimits: [2, 10],
  resize({ cells, options, uncut = cells }, size) {
    return { cells: isSame(sizeOf(uncut), size) ? uncut : goalOf({ cells, options }, size), uncut };
  },
  fromServer,
  format,
  request: (draft) => ({
    board: matrixOf(draft.cells),
    goal: ["first", "spiral"].includes(String(draft.options.blank)) ? matrixOf(goalOf(draft)) : undefined,
  }),
  describe: ({ cells }, cell) => (valueAt(cells, cell) === BLANK ? "the blank" : `tile ${valueAt(cells, cell)}`),
  drawGround,
  drawPieces: (pen, draft) => drawTiles(pen, draft.cells, goalOf(draft)),
  replay: (draft, { solution }) => (solution === undefined ? undefined : replayOf(draft, [...solution], () => true)),
  costInWords: (cost) => counted(cost, "move"),

  game: {
    move: (draft, played, direction) => [OPPOSITES[direction]],
    tap: ({ cells }, played, cell) => [...movesToSlide(boardAfter(cells, played), cell)],
    replay: (draft, moves, judge) => replayOf(draft, moves, () => judge(moves)?.solved),
    amount: (cost) => counted(cost, "move"),
    hintInWords: ([move]) => `Slide the marked tile ${DIRECTION_NAMES[OPPOSITES[move]]}`,
    drawHint(pen, { cells }, played, [move]) {
      const blank = blankOf(boardAfter(cells, played));
      drawArrow(pen, between(blank, beside(blank, move), 0.5), OPPOSITES[move]);
    },
  },
  generator: { choices: [sideChoice([3, 4], 4)], fromServer },
};
