// Sokoban in the playground. Its boards are held in xsb notation.
import { fetchJson } from "../../api/client.js";
import { TIME_LIMIT, findAll, parseCharacters, valueAt, withValue } from "../descriptor.js";
import { ICONS, drawGround, drawPosition } from "./sokoban-art.js";
import { EXAMPLES } from "./sokoban-examples.js";
import { Game } from "./sokoban-game.js";
import { generatorPanel, mapPicker } from "./sokoban-levels.js";
import { startOf } from "./sokoban-rules.js";
import { runOf } from "./sokoban-run.js";
import { counted, figure } from "../../ui/numbers.js";

/** @import { Brush, Cell, Cells, Puzzle } from "../descriptor.js" */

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

/** @param {string} text */
function parse(text) {
  return parseCharacters(text.replace(/[-_]/g, " "));
}

/**
 * Floor at a row's end becomes `-`, and so does a margin that all rows have: blanks would be lost.
 * @param {Cells} cells
 */
function format(cells) {
  const loose = cells.every((row) => row[0] === " ") ? /^ +| +$/g : / +$/;
  return cells.map((row) => row.join("").replace(loose, (blanks) => "-".repeat(blanks.length))).join("\n");
}

/**
 * @param {Cells} cells
 * @param {Cell} cell
 * @param {string} onFloor
 * @param {string} onGoal
 */
function withPiece(cells, cell, onFloor, onGoal) {
  return withValue(cells, cell, ".*+".includes(valueAt(cells, cell) ?? "#") ? onGoal : onFloor, "#");
}

/** @param {Cells} cells @param {Cell} cell */
function withGoal(cells, cell) {
  /** @type {Record<string, string>} */
  const onGoal = { $: "*", "*": "*", "@": "+", "+": "+" };
  return withValue(cells, cell, onGoal[valueAt(cells, cell) ?? "#"] ?? ".", "#");
}

/** @param {Cells} cells @param {Cell} cell */
function withPlayer(cells, cell) {
  const empty = findAll(cells, "@+").reduce((board, old) => withPiece(board, old, " ", "."), cells);
  return withPiece(empty, cell, "@", "+");
}

/** @type {Brush[]} */
const BRUSHES = [
  { label: "Play", icon: ICONS.play, help: "Play with the arrow keys, or swipe. Z takes a move back." },
  { label: "Wall", icon: ICONS.wall, paint: ({ cells }, cell) => ({ cells: withValue(cells, cell, "#", "#") }) },
  { label: "Floor", icon: ICONS.floor, paint: ({ cells }, cell) => ({ cells: withValue(cells, cell, " ", "#") }) },
  { label: "Box", icon: ICONS.box, paint: ({ cells }, cell) => ({ cells: withPiece(cells, cell, "$", "*") }) },
  { label: "Goal", icon: ICONS.goal, paint: ({ cells }, cell) => ({ cells: withGoal(cells, cell) }) },
  { label: "Player", icon: ICONS.player, paint: ({ cells }, cell) => ({ cells: withPlayer(cells, cell) }) },
];

/** @type {Puzzle} */
export const sokoban = {
  name: "sokoban",
  label: "Sokoban",
  rules: "Push every box onto a goal. The player moves one box at a time, and can't pull.",
  legend: "# is a wall, $ a box, . a goal, @ the player; * and + are on a goal.",
  examples: EXAMPLES,
  settings: [
    {
      name: "objective",
      label: "Fewest",
      choices: [
        ["moves", "Moves"],
        ["pushes", "Pushes"],
        ["any", "Any"],
      ],
    },
    TIME_LIMIT,
  ],
  brushes: BRUSHES,
  blank: " ",
  sides: ["Rows", "Columns"],
  parse,
  format,

  /** A picture keeps the level's own notation. */
  async parsePicture(picture) {
    if (/[@+]/.test(picture)) return parse(picture);
    const { level } = await fetchJson("v1/sokoban/convert", { body: { level: picture, to: "xsb" } });
    return parse(level.join("\n"));
  },

  request: ({ text, cells, isRead }) => ({ level: isRead ? format(cells).split("\n") : text }),
  describe: ({ cells }, cell) => NAMES[valueAt(cells, cell) ?? "#"] ?? "unknown",
  drawGround,
  drawPieces: (pen, { cells }) => drawPosition(pen, cells, startOf(cells)),
  replay: ({ cells }, { solution }) => (solution === undefined ? undefined : runOf(cells, solution)),
  costInWords: (cost, { objective }) => counted(cost, objective === "pushes" ? "push" : "move"),

  facts({ objective, moves, pushes }) {
    if (moves === undefined || pushes === undefined) return [];
    return [objective === "pushes" ? ["Moves", figure(moves)] : ["Pushes", figure(pushes)]];
  },

  extend(workspace) {
    workspace.sources.append(mapPicker(workspace.editor), generatorPanel(workspace.editor));
    workspace.underBoard.append(new Game(workspace).element);
  },
};
