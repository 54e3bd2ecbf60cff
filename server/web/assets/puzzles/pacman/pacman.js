// Pac-Man's descriptor for the playground: his examples, his brushes, and the replay of a solution.
import {
  along,
  between,
  cellsOfRows,
  distance,
  findAll,
  formatCharacters,
  isSame,
  rowText,
  valueAt,
  withValue,
} from "../../board/cells.js";
import { resizeWith } from "../descriptor.js";
import { ICONS, drawGround, drawScene, flatColourOf } from "./pacman-art.js";

/** @import { Outcome } from "../../api/client.js" */
/** @import { Cell, Cells } from "../../board/cells.js" */
/** @import { Draft } from "../../model/draft.js" */
/** @import { Brush, Puzzle, Replay } from "../descriptor.js" */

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

/**
 * The replay has a step for each of his moves, and then two more: the tongue going out, and coming back.
 * @param {Draft} draft
 * @param {Outcome} outcome
 * @returns {Replay | undefined}
 */
function replay({ cells }, outcome) {
  const { solution } = outcome;
  if (!solution) return undefined;
  const path = /** @type {Cell[]} */ (outcome.path);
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
  const steps = walk + (reach ? 2 : 0);
  const clock = [0];
  for (let step = 0; step < steps; step++) clock.push(clock[step] + tenthsOf(step));
  return {
    steps,
    secondsOf: (step) => (tenthsOf(step) / 10) * CLOCK_SECONDS,
    homeOf: (cell, at) => (isSame(cell, along(path, at).map(Math.round)) ? path[0] : undefined),

    caption(at) {
      const tenths = clock[Math.floor(at)] + (at % 1) * tenthsOf(Math.floor(at));
      const walking = at >= quickFrom ? "running, at 0.5 s a step" : "walking, at 1 s a step";
      return [
        inSeconds(tenths / 10),
        at === steps ? "and he has the bean" : at >= walk ? "shooting, at 0.1 s a cell" : walking,
      ];
    },

    draw(pen, at) {
      const tip = between(stand, bean, Math.max(0, 1 - Math.abs(at - walk - 1)));
      drawScene(pen, {
        pacmen: [along(path, at)],
        beans: at === steps ? [] : [at > walk + 1 ? tip : bean],
        props: at >= quickFrom ? [] : props,
        facing: solution[Math.min(Math.floor(at), solution.length - 1)],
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
  brushes: [groundBrush("X"), groundBrush("."), ...Object.values(PIECE_BRUSHES)],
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
  replay,
  costInWords: inSeconds,
};
