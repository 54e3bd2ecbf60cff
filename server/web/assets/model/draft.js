// A draft is a puzzle as the user has it at one moment. This module says what a draft holds, and which request it
// makes.
import { boardKey } from "../board/cells.js";

/** @import { Fault, Outcome } from "../api/client.js" */
/** @import { Cells } from "../board/cells.js" */
/** @import { Game, Puzzle, Setting } from "../puzzles/descriptor.js" */
/** @import { Pack } from "./pack.js" */

/** @typedef {Record<string, string>} Options by their names in the API, with values as in a query string */

/** @typedef {any} Move as the API writes one for the puzzle: a letter, a number or a cell */

/** @typedef {{name: string, bytes: Uint8Array}} NamedFile */

/**
 * What the user typed, pasted or dropped. The page never parses it: the server does.
 * @typedef {object} Source
 * @property {string} [text]
 * @property {Uint8Array} [bytes] the content of a file
 * @property {string} [name] of that file
 * @property {NamedFile & {field: string}} [companion] a second file, which is sent as that field of the request
 * @property {Options} [options] how the server is to read it
 */

/** @typedef {{errors: Fault[], warnings: Fault[], notation?: string}} Validation what the server found in a board */

/**
 * A game that the user's text defines, with its rules and its levels.
 * @typedef {object} Definition
 * @property {string} id is the same only for texts with the same rules
 * @property {string} text
 * @property {number} levelCount
 * @property {any} summary the `game` that `validate` gave
 */

/**
 * A draft is never changed. Every edit and every move of a game makes a new one.
 * @typedef {object} Draft
 * @property {string} title
 * @property {Source} [source] where the board came from, until it is edited
 * @property {Cells} cells while `source` is waiting to be read, these are still the previous draft's
 * @property {Validation} [validation] absent until the server has seen this source or these cells
 * @property {Options} options
 * @property {Move[]} played the moves of the user's game
 * @property {number} [par] the least cost of a game, if that came with the board
 * @property {string} [solution] the best that came with the board
 * @property {Options} [implied] the options that its source gave when it was last read
 * @property {Cells} [uncut] the board with the cells that resizing has cut off
 * @property {string} [remark] what the user should know of how it was opened
 * @property {Definition} [definition] the game that the board is a level of. The option `index` says which
 * @property {Pack} [pack] the file of many puzzles that the board is from
 * @property {number} [place] the board's in that pack
 */

/** The `stopped_by` of a stored solution. */
export const NOT_SEARCHED = /** @type {any} */ ("not_searched");

/**
 * Whether `cells` is this draft's own board.
 * @param {Draft} draft
 */
export function isRead({ source, validation }) {
  return !source || validation !== undefined;
}

/**
 * Whether the server has found the board valid.
 * @param {Draft} draft
 */
export function isValid({ validation }) {
  return validation?.errors.length === 0;
}

/** @param {Setting} setting */
export function defaultOf({ usual, choices }) {
  return usual ?? choices?.[0][0] ?? "";
}

/** @param {string} value @param {Setting["type"]} type */
function typed(value, type) {
  if (type === "number" && Number.isFinite(Number(value))) return Number(value);
  return /^([1-9]\d*|true|false)$/.test(value) ? JSON.parse(value) : value;
}

/**
 * The settings of a solve request that differ from their defaults, with the types that JSON needs.
 * @param {Puzzle} puzzle
 * @param {Options} options
 * @returns {Record<string, any>}
 */
export function settingsOf(puzzle, options) {
  const applying = puzzle.settings.filter(({ appliesTo }) => appliesTo?.(options) ?? true);
  const changed = applying.filter(
    (setting) => !setting.isSeparate && setting.name in options && options[setting.name] !== defaultOf(setting),
  );
  return {
    ...Object.fromEntries(changed.map(({ name, type }) => [name, typed(options[name], type)])),
    include_path: true,
  };
}

/**
 * The body of a draft's solve request.
 * @param {Puzzle} puzzle
 * @param {Draft} draft
 */
export function requestOf(puzzle, draft) {
  return { ...puzzle.request(draft), ...settingsOf(puzzle, draft.options) };
}

/**
 * The fields that describe a draft's board and rules to `verify`, `hint` and `grade`.
 * @param {Puzzle} puzzle
 * @param {Draft} draft
 */
export function gameRequestOf(puzzle, draft) {
  const rules = Object.entries(settingsOf(puzzle, draft.options)).filter(([name]) =>
    puzzle.settings.some((each) => each.name === name && each.isRule),
  );
  return { ...puzzle.request(draft), ...Object.fromEntries(rules) };
}

/**
 * Identifies the options that are no settings, such as a start cell, and the changed settings that matter.
 * @param {Puzzle} puzzle
 * @param {Options} options
 * @param {(setting: Setting) => unknown} matters
 */
function optionsKey(puzzle, options, matters) {
  const relevant = Object.entries(options).filter(([name, value]) => {
    const setting = puzzle.settings.find((each) => each.name === name);
    return !setting || (matters(setting) && value !== defaultOf(setting));
  });
  return JSON.stringify(relevant.sort());
}

/**
 * Identifies what a solve request asks: the board, and every option on which the answer depends. Answers are stored
 * under this key, so none can be shown for another request.
 * @param {Puzzle} puzzle
 * @param {Pick<Draft, "cells" | "options" | "definition">} draft
 */
export function requestKey(puzzle, { cells, options, definition }) {
  return `${optionsKey(puzzle, options, ({ isEffort }) => !isEffort)}${definition?.id ?? ""}\n${boardKey(cells)}`;
}

/**
 * Identifies the options on which a game and its par depend.
 * @param {Puzzle} puzzle
 * @param {Options} options
 */
export function rulesKey(puzzle, options) {
  return optionsKey(puzzle, options, ({ isRule }) => isRule);
}

/**
 * The least cost of a game, if the outcome proves it.
 * @param {Game} game
 * @param {Outcome} outcome
 */
export function parOf(game, outcome) {
  const isProven = outcome.status === "solved" && outcome.optimal && (game.measuresPar?.(outcome) ?? true);
  return isProven ? Number(outcome.cost) : undefined;
}

/**
 * Whether a longer search could add nothing to an outcome.
 * @param {Outcome} outcome
 */
export function isFinal({ status, optimal, stopped_by: stoppedBy, tie_break: tieBreak }) {
  if (status !== "solved") return status === "unsolvable";
  return !stoppedBy || (optimal && (tieBreak?.optimal ?? true));
}

/**
 * The outcome of a solution that no search has tried to improve, if there is one.
 * @param {Puzzle} puzzle
 * @param {{solution?: string, options: Options}} draft
 * @returns {Outcome | undefined}
 */
export function storedOutcome(puzzle, { solution, options }) {
  const counts = solution === undefined ? undefined : puzzle.measure?.(solution, options);
  const stats = { expanded: 0, solve_ms: 0 };
  return (
    counts && {
      puzzle: puzzle.name,
      status: "solved",
      optimal: false,
      stopped_by: NOT_SEARCHED,
      solution,
      stats,
      ...counts,
    }
  );
}

/**
 * Combines two outcomes of one request. Each search starts afresh, so the earlier may have the cheaper solution or the
 * higher bound.
 * @param {Outcome | undefined} earlier
 * @param {Outcome} later
 * @returns {Outcome}
 */
export function bestOf(earlier, later) {
  if (!earlier) return later;
  // A search for any solution is finished even if it finds a dearer one.
  if (isFinal(later))
    return (earlier.cost ?? Infinity) < (later.cost ?? 0) ? { ...earlier, stopped_by: undefined } : later;
  if (isFinal(earlier)) return earlier;
  const saving = (earlier.cost ?? Infinity) - (later.cost ?? Infinity);
  const losesTie = saving === 0 && Number(later.tie_break?.cost) > Number(earlier.tie_break?.cost);
  const cheapest = saving < 0 || losesTie ? earlier : later;
  return {
    ...cheapest,
    optimal: earlier.optimal || later.optimal,
    lower_bound: Math.max(earlier.lower_bound ?? 0, later.lower_bound ?? 0),
    stopped_by: later.stopped_by,
    stats: later.stats,
  };
}
