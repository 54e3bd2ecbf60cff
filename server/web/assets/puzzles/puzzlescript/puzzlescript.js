// PuzzleScript's descriptor for the playground. The user's text defines the game, and its levels make a pack. A board's
// cells are the names of their objects, and every position comes from the server.
import { DIRECTION_NAMES, valueAt } from "../../board/cells.js";
import { counted, figure } from "../../ui/numbers.js";
import { TIME_LIMIT, playBrush } from "../descriptor.js";
import { drawLevel } from "./puzzlescript-art.js";
import { editor } from "./puzzlescript-editor.js";

/** @import { components } from "#openapi" */
/** @import { Definition, Draft } from "../../model/draft.js" */
/** @import { ReadBoard, Reply } from "../../model/reading.js" */
/** @import { Example, Judge, Puzzle, Replay } from "../descriptor.js" */

/** @typedef {components["schemas"]["PuzzlescriptBoard"]} Board */
/** @typedef {ReadBoard & {position: Board, definition: Definition, index: number}} Level */

const PRESS_SECONDS = 0.18;
const ACTION = "x";

/** @param {string} title @param {string} file one of examples/puzzlescript @returns {Promise<Example>} */
async function example(title, file) {
  const response = await fetch(new URL(`../../examples/puzzlescript/${file}`, import.meta.url));
  return { title, text: await response.text() };
}

/**
 * The cells of a board or, of a playback, those after some moves.
 * @param {Board} board
 */
function cellsOf({ kinds, cells, changes = [] }, moveCount = 0) {
  const values = kinds.map((names) => names.join(" "));
  const rows = cells.map((row) => row.map((kind) => values[kind]));
  for (const [row, col, kind] of changes.slice(0, moveCount).flat()) rows[row][col] = values[kind];
  return rows;
}

/**
 * A text that only adds levels to the earlier one keeps its id, and so its levels keep their answers and games.
 * @param {Reply} reply
 * @param {Draft} draft
 * @returns {ReadBoard[]}
 */
function levelsOf({ boards = [], game }, { source, definition: earlier }) {
  const onlyAdds = earlier?.text && `${source?.text}\n\n`.startsWith(`${earlier.text.trimEnd()}\n\n`);
  const id = onlyAdds ? earlier.id : String(crypto.getRandomValues(new Uint32Array(2)));
  const definition = { id, text: source?.text, levelCount: boards.length, summary: game };
  return boards.map((board, i) => ({
    ...board,
    title: `Level ${i + 1}`,
    definition,
    index: i + 1,
  }));
}

/** @param {Draft} draft */
function request({ definition, options }) {
  return { game: definition?.text, index: Number(options.index) };
}

/** @param {Draft} draft @param {string[]} moves @param {Judge} judge @returns {Replay} */
function replayOf({ cells, definition }, moves, judge) {
  return {
    moves,
    steps: moves.length,
    secondsOf: () => PRESS_SECONDS,
    caption: (at) =>
      at === moves.length && judge(moves)?.solved
        ? ["Solved", `in ${counted(at, "move")}`]
        : [`Move ${figure(Math.floor(at))}`, `of ${figure(moves.length)}`],
    draw(pen, at) {
      const playback = judge(moves)?.playback;
      drawLevel(pen, definition?.summary, playback ? cellsOf(playback, Math.ceil(at)) : cells);
    },
  };
}

/**
 * A new level is a shuffle of the one on show, and takes at least half as many moves.
 * @param {Draft} draft
 */
function template(draft, par = 0) {
  return { ...request(draft), min_cost: Math.ceil(par / 2) || undefined };
}

/**
 * A generated level is added to the end of the game's text.
 * @param {{level: string[]}} reply
 * @param {Draft} draft
 */
function withNewLevel({ level }, { definition, pack }) {
  const { text, levelCount } = /** @type {Definition} */ (definition);
  const source = { text: `${text.trimEnd()}\n\n${level.join("\n")}\n` };
  return { title: pack?.title, source, definition, options: { index: String(levelCount + 1) } };
}

/** @type {Puzzle} */
export const puzzlescript = {
  name: "puzzlescript",
  label: "PuzzleScript",
  rules: "Win a level of any PuzzleScript game, in the fewest key presses. The game's text gives the rules.",
  legend: () => "",
  examples: await Promise.all([
    example("Keys and doors", "keys.txt"),
    example("Thin ice", "ice.txt"),
    example("Many beans", "beans.txt"),
  ]),
  settings: [TIME_LIMIT],
  brushes: [playBrush("Play with the arrow keys, or swipe. X is the action key.")],
  newBoard: [],
  sides: [undefined, undefined],
  editor,
  levelsOf,
  fromServer(board, { options }) {
    const { position, definition, index } = /** @type {Level} */ (board);
    return { cells: cellsOf(position), definition, options: { ...options, index: String(index) } };
  },
  format: () => "",
  request,
  describe: ({ cells }, cell) => valueAt(cells, cell) ?? "",
  drawGround() {},
  drawPieces: (pen, { cells, definition }) => definition && drawLevel(pen, definition.summary, cells),
  replay: (draft, { solution }, judge) => (solution ? replayOf(draft, [...solution], judge) : undefined),
  costInWords: (cost) => counted(cost, "move"),
  game: {
    move: (draft, played, direction) => [direction],
    action: { label: "Action", move: () => [ACTION], isOffered: ({ definition }) => !!definition?.summary.has_action },
    replay: replayOf,
    verifyFields: { include_playback: true },
    amount: (cost) => counted(cost, "move"),
    hintInWords: ([move]) => `Press ${DIRECTION_NAMES[move] ?? "the action key"}`,
  },
  generator: { choices: [], template, fromServer: withNewLevel },
};
