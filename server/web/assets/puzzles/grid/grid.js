// The weighted grid's descriptor for the playground. A board's cells are its costs, written as numbers.
import { distance, formatCharacters, resized, valueAt, withValue } from "../../board/cells.js";
import { counted, figure } from "../../ui/numbers.js";
import { playBrush, resizeWith } from "../descriptor.js";
import {
  coloursOf,
  drawFog,
  drawGround,
  drawMarkers,
  drawOutdatedPath,
  drawPath,
  drawRange,
  drawSwatch,
  drawWaypoints,
} from "./grid-art.js";
import { EXAMPLES } from "./grid-examples.js";
import { boardFields } from "./grid-fields.js";
import { sourceOfFiles } from "./grid-files.js";
import { GAME, GENERATOR } from "./grid-game.js";
import { MARKER_BRUSHES, grabMarker, markersOf, withEnds } from "./grid-markers.js";
import { MOVEMENT_BRUSHES, describeMovement, drawMovement, drawnFields, layoutOf } from "./grid-movement.js";
import { fromServer } from "./grid-reading.js";
import { isDigits, requestFields, solveGrid } from "./grid-requests.js";

/** @import { Cell, Cells } from "../../board/cells.js" */
/** @import { Draft } from "../../model/draft.js" */
/** @import { Brush, Puzzle, Replay, Setting } from "../descriptor.js" */
/** @import { GridOutcome } from "./grid-requests.js" */

/** The replay shows the search in this many steps at most, however many cells it explored. */
const MOST_SEARCH_STEPS = 60;
const SEARCH_STEP_SECONDS = 0.04;
const WALK_STEP_SECONDS = 0.08;
const LONGEST_WALK_SECONDS = 3;

/** @param {string} name @param {string} label @param {string} off @param {string} on @returns {Setting} */
function switchSetting(name, label, off, on) {
  return {
    name,
    label,
    choices: [
      ["false", off],
      ["true", on],
    ],
  };
}

/** @param {Draft["options"]} options */
function hasSquares(options) {
  return !layoutOf(options).hexagon;
}

/** @type {Setting[]} */
const SETTINGS = [
  {
    name: "algorithm",
    label: "Algorithm",
    choices: [
      ["auto", "auto"],
      ["astar", "astar"],
    ],
    isKept: true,
  },
  { ...switchSetting("include_explored", "Explored", "Hide", "Show"), isKept: true },
  {
    name: "hex",
    label: "Cells",
    choices: [
      ["none", "Squares"],
      ["odd_r", "Hex, odd rows"],
      ["even_r", "Hex, even rows"],
      ["odd_q", "Hex, odd columns"],
      ["even_q", "Hex, even columns"],
    ],
    isRule: true,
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
    isRule: true,
    isKept: true,
    appliesTo: hasSquares,
  },
  { name: "turn_cost", label: "Turn cost", type: "number", placeholder: "For each 90°", isRule: true },
  {
    name: "via_order",
    label: "Stops",
    choices: [
      ["given", "As placed"],
      ["best", "Best order"],
    ],
    isRule: true,
    appliesTo: ({ via }) => Boolean(via),
  },
  { ...switchSetting("smooth", "Path", "By cells", "Smoothed"), appliesTo: hasSquares },
  { name: "max_cost", label: "Range", type: "number", placeholder: "Cost from the start", isSeparate: true },
];

/** @type {Setting[]} */
const READING_OPTIONS = [
  {
    name: "header",
    label: "Header",
    choices: [
      ["auto", "Detect it"],
      ["none", "None"],
      ["row", "The first row"],
      ["column", "The first column"],
      ["both", "The first row and column"],
    ],
  },
  {
    name: "decimal",
    label: "Decimal",
    choices: [
      ["", "Detect"],
      ["point", "Point"],
      ["comma", "Comma"],
    ],
  },
  { name: "legend", label: "Legend", placeholder: "0:1,1:wall" },
  { name: "legend_default", label: "Other symbols", placeholder: "wall" },
  { name: "threshold", label: "Threshold", type: "number", placeholder: "128: darker pixels are walls" },
  { name: "layer", label: "Layer", placeholder: "Tiled: its name or number" },
  { name: "cost_property", label: "Cost property", placeholder: "Tiled: its name" },
  { name: "robot_radius_m", label: "Robot radius", type: "number", placeholder: "ROS: in metres" },
  { name: "max_occupancy", label: "Most occupancy", type: "number", placeholder: "ROS: 0 to 99" },
];

/**
 * With only one column, a comma after each number keeps it from being read as a row of digits.
 * @param {Cells} cells
 */
function format(cells) {
  if (isDigits(cells)) return formatCharacters(cells);
  return cells.map((row) => row.join(",") + (row.length > 1 ? "" : ",")).join("\n");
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

/** @param {Cells} cells @param {Cell[]} path */
function costOf(cells, path) {
  return path.slice(1).reduce((sum, cell, i) => sum + Number(valueAt(cells, cell)) * distance(cell, path[i]), 0);
}

/**
 * The replay first shows the search spreading, if the outcome has `explored`, and then walks the path.
 * @param {Draft} draft
 * @param {GridOutcome} outcome
 * @returns {Replay}
 */
function replay(draft, outcome) {
  const { explored = [], waypoints = [], range = [], cost } = outcome;
  // With anything more to pay for than cells, only the server knows the cost of a part of the path.
  const paysOnlyForCells = hasSquares(draft.options) && !draft.options.turn_cost && !drawnFields(draft).links;
  const path = /** @type {Cell[]} */ (outcome.path ?? []);
  const searchSteps = Math.min(explored.length, MOST_SEARCH_STEPS);
  const walkSteps = Math.max(0, path.length - 1);
  /** @param {number} at */
  const exploredAt = (at) => Math.round(explored.length * Math.min(1, at / (searchSteps || 1)));
  return {
    steps: searchSteps + walkSteps,
    secondsOf: (step) =>
      step < searchSteps ? SEARCH_STEP_SECONDS : Math.min(WALK_STEP_SECONDS, LONGEST_WALK_SECONDS / walkSteps),

    caption(at) {
      const search = searchSteps ? `${counted(exploredAt(at), "cell")} explored` : "";
      if (at < searchSteps) return ["Searching", search];
      if (!path.length) return ["No path", search];
      const step = Math.floor(at) - searchSteps;
      if (step < walkSteps && !paysOnlyForCells) return [`Step ${figure(step)}`, `of ${figure(walkSteps)}`];
      const paid = step === walkSteps ? Number(cost) : costOf(draft.cells, path.slice(0, step + 1));
      return [`Cost ${figure(paid)}`, `after ${counted(step, "step")}${search && `, with ${search}`}`];
    },

    draw(pen, at) {
      if (searchSteps) drawFog(pen, draft.cells, explored.slice(0, exploredAt(at)));
      drawRange(pen, range);
      drawPath(pen, path, at - searchSteps);
      if (at === searchSteps + walkSteps) drawWaypoints(pen, waypoints);
      drawMovement(pen, draft);
      drawMarkers(pen, draft.cells, markersOf(draft));
    },
  };
}

/** @param {GridOutcome} outcome */
function facts({ path, legs, order, waypoints, range }) {
  const all = {
    Steps: path && figure(path.length - 1),
    Legs: legs?.map(figure).join(" + "),
    Order: order?.map((place) => place + 1).join(", "),
    Waypoints: waypoints && figure(waypoints.length),
    "In range": range && counted(range.length, "cell"),
  };
  return /** @type {[string, string][]} */ (Object.entries(all).filter(([, value]) => value));
}

/** @type {Puzzle} */
export const grid = {
  name: "grid",
  label: "Grid",
  rules: "Find the cheapest path. Entering a cell costs its value, and 0 is a wall.",
  legend: () =>
    "Rows of digits, CSV, spreadsheet cells, a drawn maze or a Moving AI map; " +
    "as files, also PNG, PGM, .npy, .asc, a Tiled map, or a ROS map with its YAML.",
  examples: EXAMPLES,
  settings: SETTINGS,
  readingOptions: READING_OPTIONS,
  sourceOfFiles,
  brushes: [
    costBrush("Wall", "0"),
    ...["1", "3", "6", "9"].map((cost) => costBrush(`Cost ${cost}`, cost)),
    ...MARKER_BRUSHES,
    ...MOVEMENT_BRUSHES,
    playBrush(
      "Walk to the goal with the arrow keys, or click the next cell. Home, End, Page Up and Page Down go slantwise.",
    ),
  ],
  newBoard: resized([], [13, 21], "1"),
  adaptNewBoard: (cells, options) => ({ options: withEnds({ cells, options }) }),
  sides: ["Rows", "Columns"],
  resize: resizeWith("1"),
  fromServer,
  format,
  request: requestFields,
  solveLive: solveGrid,
  grab: grabMarker,

  describe(draft, cell) {
    const cost = valueAt(draft.cells, cell);
    return [grabMarker(draft, cell, 0)?.label, cost === "0" ? "wall" : `cost ${cost}`, ...describeMovement(draft, cell)]
      .filter(Boolean)
      .join(", ");
  },

  drawGround,
  flatColours: coloursOf,

  drawPieces(pen, draft, outdated) {
    drawOutdatedPath(pen, /** @type {Cell[]} */ (outdated?.path ?? []));
    drawMovement(pen, draft);
    drawMarkers(pen, draft.cells, markersOf(draft));
  },

  replay,
  costInWords: (cost) => `Cost ${figure(cost)}`,
  facts,
  game: GAME,
  generator: GENERATOR,

  extend({ model, stage }) {
    stage.underBoard.append(boardFields(model, stage.painter));
    model.watch(() => stage.view.arrange(layoutOf(model.draft.options)));
  },
};
