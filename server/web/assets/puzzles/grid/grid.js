// Weighted grids in the playground.
import { EXAMPLES } from "./grid-examples.js";
import { drawEnds, drawFog, drawGoal, drawGround, drawPath, drawStart, drawSwatch } from "./grid-art.js";
import { distance, formatCharacters, sizeOf, valueAt, withValue } from "../descriptor.js";
import { counted, figure } from "../../ui/numbers.js";

/** @import { Outcome } from "../../api/client.js" */
/** @import { Brush, Cell, Cells, Draft, Puzzle, Run } from "../descriptor.js" */

/** The search is shown in this many steps at most, however many cells it settled. */
const MOST_WAVES = 60;
const WAVE_SECONDS = 0.04;
const LONGEST_WALK_SECONDS = 3;

/** @param {string} text @returns {Cells} */
function parse(text) {
  const lines = text
    .replaceAll('"', "")
    .split("\n")
    .filter((line) => /\d/.test(line) && !line.startsWith("# "));
  const body = lines.map((line) => line.trim()).join("\n");
  const separator = [";", ",", /[ \t]+/].find((each) => body.match(each)) ?? "";
  return lines.map((line) =>
    line
      .trim()
      .split(separator)
      .map((cost) => cost.trim().replace(",", ".")),
  );
}

/** @param {Cells} cells */
function isDigits(cells) {
  return cells.every((row) => row.every((cost) => cost.length === 1));
}

/**
 * With one column, a comma after it tells a number from a row of digits.
 * @param {Cells} cells
 */
function format(cells) {
  return isDigits(cells)
    ? formatCharacters(cells)
    : cells.map((row) => row.join(",") + (row.length > 1 ? "" : ",")).join("\n");
}

/**
 * A picture rounds to four digits, so the text's own number counts wherever the two agree.
 * @param {string} picture
 * @param {string} text
 */
function parsePicture(picture, text) {
  const rows = picture
    .trimEnd()
    .split("\n")
    .map((line) => line.match(/#|\d\S*/g) ?? []);
  const written = parse(text).slice(-rows.length);
  return rows.map((costs, row) =>
    costs.map((cost, col) => {
      const [drawn, exact] = [cost === "#" ? 0 : Number(cost), Number(written[row]?.[col])];
      return String(Math.abs(exact - drawn) <= drawn / 1000 ? exact : drawn);
    }),
  );
}

/**
 * The start and the goal: where the user put them, or else the first and the last open cell.
 * @param {Draft} draft
 */
function endsOf({ cells, options }) {
  const size = sizeOf(cells);
  /** @param {string} cost */
  const isOpen = (cost) => Number(cost) > 0;
  const [first, last] = [cells.findIndex((row) => row.some(isOpen)), cells.findLastIndex((row) => row.some(isOpen))];
  /** @param {string | undefined} option @param {Cell} otherwise */
  const placed = (option = "", otherwise) =>
    (/^\d+,\d+$/.test(option) ? option.split(",").map(Number) : otherwise).map((each, axis) =>
      Math.max(0, Math.min(each, size[axis] - 1)),
    );
  return {
    start: placed(options.start, [first, cells[first]?.findIndex(isOpen) ?? 0]),
    goal: placed(options.goal, [last, cells[last]?.findLastIndex(isOpen) ?? 0]),
  };
}

/** @param {string} label @param {string} cost @returns {Brush} */
function costBrush(label, cost) {
  return {
    label,
    icon: (pen) => drawSwatch(pen, Number(cost)),
    help: "Drag the start or the goal, or paint costs. By keyboard: the arrow keys and Space.",
    paint: ({ cells }, cell) => ({ cells: withValue(cells, cell, cost, "0") }),
  };
}

/**
 * @param {string} label
 * @param {"start" | "goal"} end
 * @param {Brush["icon"]} icon
 * @returns {Brush}
 */
function endBrush(label, end, icon) {
  return { label, icon, paint: ({ options }, cell) => ({ options: { ...options, [end]: String(cell) } }) };
}

const START = endBrush("Start", "start", drawStart);
const GOAL = endBrush("Goal", "goal", drawGoal);

/** @param {Draft} draft @param {Cell} cell @param {number} reach */
function grab(draft, cell, reach) {
  const { start, goal } = endsOf(draft);
  const [toStart, toGoal] = [distance(cell, start), distance(cell, goal)];
  if (Math.min(toStart, toGoal) > reach) return undefined;
  return toStart < toGoal ? START : GOAL;
}

/**
 * First the search spreads, and then the path is walked.
 * @param {Draft} solved
 * @param {Outcome} outcome
 * @returns {Run}
 */
function replay(solved, { explored = [], path = [], cost }) {
  const way = /** @type {Cell[]} */ (path);
  const waves = Math.min(explored.length, MOST_WAVES);
  const walk = Math.max(0, way.length - 1);
  /** @param {number} at */
  const settledAt = (at) => Math.round(explored.length * Math.min(1, at / (waves || 1)));
  return {
    steps: waves + walk,
    secondsOf: (step) => (step < waves ? WAVE_SECONDS : Math.min(0.08, LONGEST_WALK_SECONDS / walk)),

    caption(at) {
      const settled = `${counted(settledAt(at), "cell")} explored`;
      if (at < waves) return ["Searching", settled];
      if (!way.length) return ["No way", waves ? settled : ""];
      const step = Math.floor(at) - waves;
      const paid = step === walk ? Number(cost) : costOf(solved.cells, way.slice(0, step + 1));
      return [`Cost ${figure(paid)}`, `after ${counted(step, "step")}${waves ? `, with ${settled}` : ""}`];
    },

    draw(pen, at, draft) {
      if (waves) drawFog(pen, draft.cells, explored.slice(0, settledAt(at)));
      drawPath(pen, way, at - waves);
      drawEnds(pen, endsOf(draft));
    },
  };
}

/** @param {Cells} cells @param {Cell[]} way */
function costOf(cells, way) {
  return way.slice(1).reduce((sum, cell, i) => sum + Number(valueAt(cells, cell)) * distance(cell, way[i]), 0);
}

/** @type {Puzzle} */
export const grid = {
  name: "grid",
  label: "Grid",
  rules: "Find the cheapest path. Entering a cell costs its value, and 0 is a wall.",
  legend: "Rows of digits, CSV, or a Moving AI map.",
  examples: EXAMPLES,
  settings: [
    {
      name: "algorithm",
      label: "Algorithm",
      choices: [
        ["auto", "auto"],
        ["astar", "astar"],
      ],
    },
    {
      name: "include_explored",
      label: "Explored",
      choices: [
        ["false", "Hide"],
        ["true", "Show"],
      ],
    },
    {
      name: "diagonal",
      label: "Diagonals",
      choices: [
        ["never", "Never"],
        ["both_sides_open", "If both sides are open"],
        ["one_side_open", "If one side is open"],
        ["always", "Always"],
      ],
    },
  ],
  brushes: [
    costBrush("Wall", "0"),
    ...["1", "3", "6", "9"].map((cost) => costBrush(`Cost ${cost}`, cost)),
    START,
    GOAL,
  ],
  blank: "1",
  sides: ["Rows", "Columns"],
  isLive: true,
  parse,
  format,
  parsePicture,

  request(draft) {
    const { text, cells, isRead } = draft;
    const isNumbers = cells.every((row) => row.every((cost) => cost !== "" && Number.isFinite(Number(cost))));
    if (!isRead || !isNumbers) return { grid: text, ...endsOf(draft) };
    const rows = isDigits(cells) ? cells.map((row) => row.join("")) : cells.map((row) => row.map(Number));
    return { grid: rows, ...endsOf(draft) };
  },

  grab,

  describe(draft, cell) {
    const cost = valueAt(draft.cells, cell);
    return [grab(draft, cell, 0)?.label, cost === "0" ? "wall" : `cost ${cost}`].filter(Boolean).join(", ");
  },

  drawGround,
  drawPieces: (pen, draft) => drawEnds(pen, endsOf(draft)),
  replay,
  costInWords: (cost) => `Cost ${figure(cost)}`,
  facts: ({ path }) => (path ? [["Steps", figure(path.length - 1)]] : []),
};
