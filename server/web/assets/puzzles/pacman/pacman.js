// Pac-Man's descriptor for the playground: his examples, his brushes, his game and its replay.
import {
  DIRECTION_NAMES,
  along,
  beside,
  between,
  cellsOfRows,
  directionTo,
  distance,
  findAll,
  formatCharacters,
  isSame,
  rowText,
  valueAt,
  withValue,
} from "../../board/cells.js";
import { drawArrow } from "../../board/symbols.js";
import { playBrush, resizeWith, sideChoice } from "../descriptor.js";
import { ICONS, drawGround, drawScene, flatColourOf } from "./pacman-art.js";

/** @import { Cell, Cells } from "../../board/cells.js" */
/** @import { Draft } from "../../model/draft.js" */
/** @import { Brush, Game, Puzzle, Replay } from "../descriptor.js" */

/** The clock counts tenths of a second, which add up without rounding. */
const TENTHS = { step: 10, quickStep: 5, tongueCell: 1 };
/** At speed 1, a second on the clock passes in this time. */
const CLOCK_SECONDS = 0.4;

/** @type {Record<string, string>} */
const NAMES = { X: "Obstacle", ".": "Ground", P: "Pac-Man", B: "Bean", S: "Speed prop" };

const EXAMPLES = [
  {
    title: "Worth the detour",
    text: `
.....X........B
.XXX.X.XXXXXXXX
...X...X.......
.X.XXX.X.XXXXX.
.X.........X...
.XXX.XXXXX.X.X.
..SX.X.......X.
.XXX.X.XX.XXXX.
P..............`,
  },
  { title: "A small one", text: "\nXP\n.S\nB." },
  { title: "Over the prop", text: "\nXXXXXXXXX\nP...S...B\nXXXXXXXXX" },
  { title: "Shut in", text: "\nP....XXX\n..S..XBX\n.....XXX" },
].map(({ title, text }) => ({ title, text: text.slice(1) }));

/** @param {string} symbol @returns {Brush} */
function groundBrush(symbol) {
  return {
    label: NAMES[symbol],
    icon: ICONS[symbol],
    paint: ({ cells }, cell) => ({ cells: withValue(cells, cell, symbol, "X") }),
  };
}

/**
 * A map has one of each piece, so painting one moves it. It goes only onto free ground.
 * @param {string} symbol
 * @returns {Brush}
 */
function pieceBrush(symbol) {
  return {
    label: NAMES[symbol],
    icon: ICONS[symbol],
    help: "Click or drag to put it on free ground.",
    movesPiece: true,
    paint({ cells }, cell) {
      const value = valueAt(cells, cell);
      if (value === symbol) return { cells };
      if (value !== ".") return undefined;
      const without = findAll(cells, symbol).reduce((map, old) => withValue(map, old, ".", "X"), cells);
      return { cells: withValue(without, cell, symbol, "X") };
    },
  };
}

/** @type {Record<string, Brush>} */
const PIECE_BRUSHES = { P: pieceBrush("P"), B: pieceBrush("B"), S: pieceBrush("S") };

/** @param {Cells} cells */
function piecesOf(cells) {
  return { pacmen: findAll(cells, "P"), beans: findAll(cells, "B"), props: findAll(cells, "S") };
}

/** @param {string} move */
function isShot(move) {
  return move !== move.toLowerCase();
}

/**
 * The cells that he stands on, from the start.
 * @param {Cells} cells
 * @param {string[]} moves
 */
function pathOf(cells, moves) {
  const path = findAll(cells, "P");
  for (const move of moves) if (!isShot(move)) path.push(beside(path[path.length - 1], move));
  return path;
}

/**
 * The replay has a step for each of his steps, and two for a shot: the tongue going out, and coming back.
 * @param {Draft} draft
 * @param {string[]} moves
 * @returns {Replay}
 */
function replayOf({ cells }, moves) {
  const path = pathOf(cells, moves);
  const {
    beans: [bean],
    props,
  } = piecesOf(cells);
  const walk = path.length - 1;
  const stand = path[walk];
  const reach = distance(stand, bean);
  const onProp = path.findIndex((cell) => valueAt(cells, cell) === "S");
  const quickFrom = onProp < 0 ? Infinity : onProp;
  /** @param {number} step */
  const tenthsOf = (step) =>
    step >= walk ? reach * TENTHS.tongueCell : step >= quickFrom ? TENTHS.quickStep : TENTHS.step;
  const eats = moves.length > walk;
  const steps = eats && reach ? walk + 2 : moves.length;
  const clock = [0];
  for (let step = 0; step < steps; step++) clock.push(clock[step] + tenthsOf(step));
  return {
    moves,
    steps,
    secondsOf: (step) => (tenthsOf(step) / 10) * CLOCK_SECONDS,
    homeOf: (cell, at) => (isSame(cell, along(path, at).map(Math.round)) ? path[0] : undefined),

    caption(at) {
      const tenths = clock[Math.floor(at)] + (at % 1) * tenthsOf(Math.floor(at));
      const walking = at >= quickFrom ? "running, at 0.5 s a step" : "walking, at 1 s a step";
      return [
        inSeconds(tenths / 10),
        eats && at === steps ? "and he has the bean" : eats && at >= walk ? "shooting, at 0.1 s a cell" : walking,
      ];
    },

    draw(pen, at) {
      const tip = between(stand, bean, Math.max(0, 1 - Math.abs(at - walk - 1)));
      drawScene(pen, {
        pacmen: [along(path, at)],
        beans: eats && at === steps ? [] : [at > walk + 1 ? tip : bean],
        props: at >= quickFrom ? [] : props,
        facing: moves[Math.min(Math.floor(at), moves.length - 1)],
        gape: at < walk ? Math.abs(Math.cos(at * Math.PI)) : 1,
        trail: [...path.slice(0, Math.floor(at) + 1), along(path, at)],
        tongue: at > walk && at < steps ? [stand, tip] : [],
      });
    },
  };
}

/** @param {number} seconds */
function inSeconds(seconds) {
  return `${seconds.toFixed(1)} s`;
}

/** @param {Draft} draft @param {string[]} played */
function placeAfter({ cells }, played) {
  return /** @type {Cell} */ (pathOf(cells, played).at(-1));
}

/** @param {Draft} draft @param {string[]} played */
function shootAtBean(draft, played) {
  return [directionTo(placeAfter(draft, played), findAll(draft.cells, "B")[0]).toUpperCase()];
}

/** @type {Game} */
const GAME = {
  move: (draft, played, direction) => [direction],
  tap: (draft, played, cell) => (valueAt(draft.cells, cell) === "B" ? shootAtBean(draft, played) : []),
  action: { label: "Shoot", move: shootAtBean },
  replay: replayOf,
  amount: inSeconds,
  hintInWords: ([move]) => `${isShot(move) ? "Shoot" : "Go"} ${DIRECTION_NAMES[move.toLowerCase()]}`,
  drawHint: (pen, draft, played, [move]) => drawArrow(pen, beside(placeAfter(draft, played), move), move),
};

/** @type {Puzzle} */
export const pacman = {
  name: "pacman",
  label: "Pac-Man",
  rules:
    "Get the bean in the least time. A step takes a second, or half after the speed prop. " +
    "His tongue shoots in a straight line, at a tenth a cell out and the same back.",
  legend: () => "X is an obstacle, . ground, P Pac-Man, B the bean, S the speed prop.",
  examples: EXAMPLES,
  settings: [],
  readingOptions: [
    { name: "legend", label: "Legend", placeholder: "%:wall,o:bean" },
    { name: "legend_default", label: "Other symbols", placeholder: "floor" },
  ],
  brushes: [
    playBrush("Walk with the arrow keys, or swipe. X, or a click on the bean, shoots."),
    groundBrush("X"),
    groundBrush("."),
    ...Object.values(PIECE_BRUSHES),
  ],
  newBoard: cellsOfRows(["P..........", ...Array(5).fill("..........."), "..........B"]),
  sides: ["Rows", "Columns"],
  resize: resizeWith("."),
  fromServer: ({ board }) => ({ cells: cellsOfRows(board) }),
  format: formatCharacters,
  request: ({ cells }) => ({ map: cells.map(rowText) }),
  // The Ground brush does not grab, so that it can erase a piece.
  grab: ({ cells }, cell, reach, brush) =>
    brush.label === NAMES["."] ? undefined : PIECE_BRUSHES[valueAt(cells, cell) ?? ""],
  flatColours: () => flatColourOf,
  describe: ({ cells }, cell) => NAMES[valueAt(cells, cell) ?? "X"] ?? "unknown",
  drawGround,
  drawPieces: (pen, { cells }) => drawScene(pen, piecesOf(cells)),
  replay: (draft, { solution }) => (solution ? replayOf(draft, [...solution]) : undefined),
  costInWords: inSeconds,
  game: GAME,
  generator: { choices: [sideChoice([7, 10, 15], 10)], fromServer: ({ map }) => ({ cells: cellsOfRows(map) }) },
};
