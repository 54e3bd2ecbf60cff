// Turns a grid that the server has read into a draft's cells and options, with a start and a goal that stay put.
import { areaOf } from "../../board/cells.js";
import { markersOf, withEnds } from "./grid-markers.js";
import { findMaze, isInside, withWallsAround } from "./grid-maze.js";
import { oneWayOption } from "./grid-movement.js";

/** @import { Cells } from "../../board/cells.js" */
/** @import { Draft, Options } from "../../model/draft.js" */
/** @import { ReadBoard } from "../../model/reading.js" */
/** @import { Reading } from "../descriptor.js" */
/** @import { Arrow } from "./grid-movement.js" */

/** The API lists no more explored cells than this, so on a larger grid they would mislead. */
const MOST_EXPLORED = 1_000_000;
const MARGIN_WALLED = "The margin round the maze was made a wall, so that the path goes through the maze.";
const ENDS_WANTED =
  "This looks like a maze with a margin, but not with just two openings. Place the start and the goal.";

/**
 * Puts missing markers on the two openings of a maze, and keeps the path from going round its outside.
 * @param {Cells} cells
 * @param {Options} given
 * @returns {Reading}
 */
function asMaze(cells, given) {
  const maze = findMaze(cells);
  const ends = maze?.openings.length === 2 && { start: String(maze.openings[0]), goal: String(maze.openings[1]) };
  const options = withEnds({ cells, options: { ...ends, ...given } });
  if (!maze?.hasMargin) return { cells, options };
  const { start, goal } = markersOf({ cells, options });
  if (ends && isInside(maze.box, start) && isInside(maze.box, goal)) {
    return { cells: withWallsAround(cells, maze.box), options, warning: { code: "margin", detail: MARGIN_WALLED } };
  }
  return { cells, options, warning: given.start && given.goal ? undefined : { code: "ends", detail: ENDS_WANTED } };
}

/**
 * A drawn maze brings its start and goal, a Moving AI map its rule for diagonals, a Tiled map its hexagons, and a
 * legend its one-way cells. When the text is edited, only those that have changed there replace the user's choices.
 * @param {ReadBoard} read
 * @param {Pick<Draft, "options" | "implied" | "source">} draft
 * @returns {Reading}
 */
export function fromServer(
  { board, start, goal, diagonal, hex, one_way: arrows },
  { options, source, implied: before },
) {
  const oneWay = arrows && oneWayOption(/** @type {Arrow[]} */ (arrows));
  const given = Object.entries({ start, goal, diagonal, hex, one_way: oneWay }).filter(
    ([, value]) => value !== undefined,
  );
  const implied = given.map(([name, value]) => [name, String(value)]);
  const changed = implied.filter(([name, value]) => value !== before?.[name]);
  const cells = board.map((/** @type {number[]} */ row) => row.map((cost) => `${cost}`));
  const all = { ...options, ...Object.fromEntries(changed) };
  // Arrows go with the legend that gave them. A text that is read without options has no way to write them.
  if (source?.options && !oneWay && all.one_way === before?.one_way) delete all.one_way;
  if (areaOf(cells) > MOST_EXPLORED) delete all.include_explored;
  const reading = start && goal ? { cells, options: all } : asMaze(cells, all);
  return { ...reading, implied: Object.fromEntries(implied) };
}
