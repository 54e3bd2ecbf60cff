// Sokoban's descriptor for the playground. A board's cells are the characters of the xsb notation.
import { DIRECTION_NAMES, cellsOfRows, findAll, valueAt, withValue } from "../../board/cells.js";
import { counted, figure } from "../../ui/numbers.js";
import { TIME_LIMIT, playBrush, resizeWith } from "../descriptor.js";
import { addAdvice } from "./sokoban-advice.js";
import { ICONS, drawGround, drawHint, drawPosition, flatColourOf } from "./sokoban-art.js";
import { EXAMPLES } from "./sokoban-examples.js";
import { GENERATOR, mapPicker } from "./sokoban-levels.js";
import { PACK_TOOLS } from "./sokoban-packs.js";
import { replayOf } from "./sokoban-replay.js";
import { isGoal, positionAfter, rowsOf, startOf } from "./sokoban-board.js";

/** @import { Outcome } from "../../api/client.js" */
/** @import { Cell, Cells } from "../../board/cells.js" */
/** @import { Options } from "../../model/draft.js" */
/** @import { Brush, Puzzle, Setting } from "../descriptor.js" */

/** @type {Record<string, string>} */
const NAMES = {
  "#": "wall",
  " ": "floor",
  $: "box",
  ".": "goal",
  "*": "box on a goal",
  "@": "player",
  "+": "player on a goal",
};

/** @type {Record<string, string>} by notation */
const LEGENDS = {
  xsb: "# is a wall, $ a box, . a goal, @ the player; * and + are on a goal.",
  pbf: "# is a wall, . floor, B the box, F or T its goal, P or S the player.",
  hbdw: "H is a wall, B a box, D a goal, C a box on a goal, W the player.",
};

/** @type {Setting[]} */
const SETTINGS = [
  {
    name: "objective",
    label: "Fewest",
    choices: [
      ["moves", "Moves"],
      ["pushes", "Pushes"],
      ["moves_then_pushes", "Moves, then pushes"],
      ["pushes_then_moves", "Pushes, then moves"],
      ["any", "Any solution"],
    ],
    isKept: true,
  },
  TIME_LIMIT,
  {
    name: "threads",
    label: "Workers",
    choices: [
      ["", "Default"],
      ["16", "All idle"],
    ],
    isEffort: true,
    isKept: true,
  },
];

/** @param {Cells} cells @param {Cell} cell @param {string} onFloor @param {string} onGoal */
function withPiece(cells, cell, onFloor, onGoal) {
  return withValue(cells, cell, isGoal(cells, cell) ? onGoal : onFloor, "#");
}

/** @param {Cells} cells @param {Cell} cell */
function withGoal(cells, cell) {
  /** @type {Record<string, string>} */
  const onGoal = { $: "*", "*": "*", "@": "+", "+": "+" };
  return withValue(cells, cell, onGoal[valueAt(cells, cell) ?? "#"] ?? ".", "#");
}

/**
 * Moves the player, unless a wall or a box is on the cell.
 * @param {Cells} cells
 * @param {Cell} cell
 */
function movePlayer(cells, cell) {
  const players = findAll(cells, "@+");
  const value = valueAt(cells, cell) ?? "#";
  if ("#$*".includes(value)) return undefined;
  if ("@+".includes(value) && players.length === 1) return { cells };
  const without = players.reduce((board, old) => withPiece(board, old, " ", "."), cells);
  return { cells: withPiece(without, cell, "@", "+") };
}

/** @type {Brush[]} */
const BRUSHES = [
  playBrush("Play with the arrow keys, or swipe."),
  { label: "Wall", icon: ICONS.wall, paint: ({ cells }, cell) => ({ cells: withValue(cells, cell, "#", "#") }) },
  { label: "Floor", icon: ICONS.floor, paint: ({ cells }, cell) => ({ cells: withValue(cells, cell, " ", "#") }) },
  { label: "Box", icon: ICONS.box, paint: ({ cells }, cell) => ({ cells: withPiece(cells, cell, "$", "*") }) },
  { label: "Goal", icon: ICONS.goal, paint: ({ cells }, cell) => ({ cells: withGoal(cells, cell) }) },
  { label: "Player", icon: ICONS.player, paint: ({ cells }, cell) => movePlayer(cells, cell), movesPiece: true },
];

/** @param {Outcome} outcome */
function costsPushes({ objective }) {
  return objective?.startsWith("pushes");
}

/**
 * The count that is not the cost.
 * @param {Outcome} outcome
 * @returns {[string, string][]}
 */
function facts(outcome) {
  const { moves, pushes, tie_break: tieBreak } = outcome;
  if (moves === undefined || pushes === undefined) return [];
  const [name, count] = costsPushes(outcome) ? ["Moves", moves] : ["Pushes", pushes];
  const proof = tieBreak && (tieBreak.optimal ? ", proven" : ", not proven");
  return [[name, figure(count) + (proof ?? "")]];
}

/** @param {string} solution @param {Options} options */
function measure(solution, { objective = "moves" }) {
  const [moves, pushes] = [solution.length, solution.replace(/[a-z]/g, "").length];
  const [cost, second] = objective.startsWith("pushes") ? [pushes, moves] : [moves, pushes];
  const tieBreak = objective.includes("_then_") ? { cost: second, optimal: false, lower_bound: 0 } : undefined;
  return { objective, cost, moves, pushes, tie_break: tieBreak };
}

/** @type {Puzzle} */
export const sokoban = {
  name: "sokoban",
  label: "Sokoban",
  rules: "Push every box onto a goal. The player moves one box at a time, and can't pull.",
  legend: (notation = "xsb") => LEGENDS[notation] ?? LEGENDS.xsb,
  examples: EXAMPLES,
  settings: SETTINGS,
  readingOptions: [
    { name: "notation", label: "Notation", choices: ["auto", ...Object.keys(LEGENDS)].map((each) => [each, each]) },
    { name: "legend", label: "Legend", placeholder: "0:wall,1:floor,2:goal" },
    { name: "legend_default", label: "Other symbols", placeholder: "floor" },
  ],
  brushes: BRUSHES,
  newBoard: cellsOfRows(["#########", ...Array(5).fill("#       #"), "#########"]),
  sides: ["Rows", "Columns"],
  resize: resizeWith(" "),
  measure,
  fromServer: ({ board, solution }) => ({
    solution,
    cells: cellsOfRows(board.map((/** @type {string} */ row) => row.replace(/[-_]/g, " "))),
  }),
  format: (cells) => rowsOf(cells).join("\n"),
  request: ({ cells }) => ({ level: rowsOf(cells) }),
  describe: ({ cells }, cell) => NAMES[valueAt(cells, cell) ?? "#"] ?? "unknown",
  drawGround,
  flatColours: () => flatColourOf,
  drawPieces: (pen, { cells }) => drawPosition(pen, cells, startOf(cells)),
  replay: ({ cells }, { solution }) =>
    solution === undefined ? undefined : replayOf(cells, [...solution], () => true),
  costInWords: (cost, outcome) => counted(cost, costsPushes(outcome) ? "push" : "move"),
  facts,
  game: {
    move: (draft, played, direction) => [direction],
    replay: ({ cells }, moves, judge) => replayOf(cells, moves, () => judge(moves)?.solved),
    amount: (cost) => counted(cost, "move"),
    measuresPar: ({ objective }) => objective?.startsWith("moves") ?? false,
    hintInWords: (next) => `Push the marked box ${DIRECTION_NAMES[next.at(-1).toLowerCase()]}`,
    drawHint: (pen, { cells }, played, next) => drawHint(pen, positionAfter(startOf(cells), played).players[0], next),
  },
  generator: GENERATOR,
  packTools: PACK_TOOLS,

  extend({ model, stage, game, boardSources, fetchingBoard }) {
    boardSources.append(mapPicker(model, fetchingBoard));
    addAdvice(model, stage, game);
  },
};
