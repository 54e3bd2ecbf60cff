// Pac-Man in the playground.
import { ICONS, drawGround, drawScene } from "./pacman-art.js";
import {
  along,
  between,
  distance,
  findAll,
  formatCharacters,
  isSame,
  parseCharacters,
  valueAt,
  withValue,
} from "../descriptor.js";

/** @import { Outcome } from "../../api/client.js" */
/** @import { Brush, Cell, Cells, Draft, Puzzle, Run } from "../descriptor.js" */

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
  { title: "A blank map", text: `\nP..........\n${"...........\n".repeat(5)}..........B` },
].map(({ title, text }) => ({ title, text: text.slice(1) }));

/**
 * A map has one of each piece, so painting one moves it.
 * @param {string} symbol
 * @returns {Brush}
 */
function brushOf(symbol) {
  return {
    label: NAMES[symbol],
    icon: ICONS[symbol],
    paint({ cells }, cell) {
      const others = "PBS".includes(symbol) ? findAll(cells, symbol).filter((old) => !isSame(old, cell)) : [];
      return {
        cells: withValue(
          others.reduce((map, old) => withValue(map, old, ".", "X"), cells),
          cell,
          symbol,
          "X",
        ),
      };
    },
  };
}

/** @param {Cells} cells */
function piecesOf(cells) {
  return { pacmen: findAll(cells, "P"), beans: findAll(cells, "B"), props: findAll(cells, "S") };
}

/**
 * His steps, and then two more: the tongue out, and back.
 * @param {Draft} draft
 * @param {Outcome} outcome
 * @returns {Run | undefined}
 */
function replay({ cells }, { solution, path }) {
  if (!solution) return undefined;
  const way = /** @type {Cell[]} */ (path);
  const {
    beans: [bean],
    props,
  } = piecesOf(cells);
  const walk = way.length - 1;
  const stand = way[walk];
  const reach = distance(stand, bean);
  const onProp = way.findIndex((cell) => valueAt(cells, cell) === "S");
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
        pacmen: [along(way, at)],
        beans: at === steps ? [] : [at > walk + 1 ? tip : bean],
        props: at >= quickFrom ? [] : props,
        facing: solution[Math.min(Math.floor(at), solution.length - 1)],
        gape: at < walk ? Math.abs(Math.cos(at * Math.PI)) : 1,
        trail: [...way.slice(0, Math.floor(at) + 1), along(way, at)],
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
  legend: "X is an obstacle, . ground, P Pac-Man, B the bean, S the speed prop.",
  examples: EXAMPLES,
  settings: [],
  brushes: [..."X.PBS"].map(brushOf),
  blank: ".",
  sides: ["Rows", "Columns"],
  parse: parseCharacters,
  format: formatCharacters,
  request: ({ text, cells, isRead }) => ({ map: isRead ? formatCharacters(cells).split("\n") : text }),
  describe: ({ cells }, cell) => NAMES[valueAt(cells, cell) ?? "X"] ?? "unknown",
  drawGround,
  drawPieces: (pen, { cells }) => drawScene(pen, piecesOf(cells)),
  replay,
  costInWords: inSeconds,
};
