// Builds and sends a grid's requests. A large grid is stored as a prepared map when it is opened, and each later
// solve carries only the cells that differ from that map, as `changes`.
import { ApiError, fetchJson } from "../../api/client.js";
import { cached, eachChange, isLarge, rowText, sizeOf } from "../../board/cells.js";
import { markersOf } from "./grid-markers.js";
import { drawnFields } from "./grid-movement.js";

/** @import { Outcome } from "../../api/client.js" */
/** @import { Cell, Cells } from "../../board/cells.js" */
/** @import { Draft } from "../../model/draft.js" */

/** @typedef {Outcome & {range?: Cell[]}} GridOutcome `range` holds the cells within the cost that the user chose */
/** @typedef {{diagonal?: string, hex?: string}} Steps the settings for which a map is prepared */
/**
 * @typedef {{cells: Cells, steps: Steps, id?: string}} PreparedMap `id` is absent until the server has answered
 */

const SOLVE_MS = 10_000;
const PREPARE_MS = 55_000;
/** With more changes than this, they are stored as a new map. */
const MOST_CHANGES = 2000;

const numbersOf = cached((/** @type {string[]} */ row) => row.map(Number));

/**
 * Whether every cost is one digit, so that a row can be written without separators.
 * @param {Cells} cells
 */
export function isDigits(cells) {
  return cells.every((row) => rowText(row).length === row.length);
}

/** @param {Cells} cells */
function gridField(cells) {
  return { grid: isDigits(cells) ? cells.map(rowText) : cells.map(numbersOf) };
}

const rowJson = cached((/** @type {object} */ row) => JSON.stringify(row));

/**
 * The JSON of a request with at least one field besides `grid`. Writing a large matrix takes a tenth of a second, so
 * the text of each row is kept from one request to the next.
 * @param {{grid?: (string | number[])[], [field: string]: unknown}} body
 */
function jsonOf({ grid, ...fields }) {
  if (!grid) return JSON.stringify(fields);
  const rows = grid.map((row) => (typeof row === "string" ? `"${row}"` : rowJson(row)));
  return `{"grid":[${rows.join(",")}],${JSON.stringify(fields).slice(1)}`;
}

/** @param {Draft} draft */
function markerFields(draft) {
  const { start, goal, via } = markersOf(draft);
  return { start, goal, via: via.length ? via : undefined };
}

/** @param {Draft} draft */
export function requestFields(draft) {
  return { ...gridField(draft.cells), ...markerFields(draft), ...drawnFields(draft) };
}

/**
 * Whether one board came from the other by painting. They then have one size, and nearly always share some row.
 * @param {Cells} a
 * @param {Cells} b
 */
function areRelated(a, b) {
  return String(sizeOf(a)) === String(sizeOf(b)) && a.some((row, i) => row === b[i]);
}

/** @param {PreparedMap | undefined} map @param {Steps} steps */
function isPreparedFor(map, { diagonal, hex }) {
  return map !== undefined && map.steps.diagonal === diagonal && map.steps.hex === hex;
}

/** Gives the fields that name a grid in a request, and keeps the prepared map that makes them short. */
class GridSender {
  /** @type {PreparedMap | undefined} */
  #map;
  /** @type {PreparedMap | undefined} the one that is being prepared, or that the server refused to prepare */
  #next;
  /** @type {Cells} */
  #lastSent = [];

  /** @param {Cells} cells @param {Steps} steps */
  fieldsFor(cells, steps) {
    if (!areRelated(cells, this.#lastSent)) this.forgetMap();
    this.#lastSent = cells;
    if (!isLarge(cells)) return gridField(cells);
    const fields = this.#asChanges(cells, steps);
    const wantsMap = !fields || fields.changes.length > MOST_CHANGES;
    if (wantsMap && !isPreparedFor(this.#next, steps)) this.#prepare({ cells, steps }, fields ?? gridField(cells));
    return fields ?? gridField(cells);
  }

  forgetMap() {
    this.#map = this.#next = undefined;
  }

  /** @param {Cells} cells @param {Steps} steps */
  #asChanges(cells, steps) {
    const map = this.#map;
    if (!map || !isPreparedFor(map, steps)) return undefined;
    /** @type {{at: Cell, cost: number}[]} */
    const changes = [];
    eachChange(map.cells, cells, (cost, at) => changes.push({ at, cost: Number(cost ?? 0) }));
    return { map_id: map.id, changes };
  }

  /** @param {PreparedMap} map @param {object} fields */
  async #prepare(map, fields) {
    this.#next = map;
    try {
      const body = jsonOf({ ...fields, diagonal: map.steps.diagonal ?? "never", hex: map.steps.hex });
      map.id = (await fetchJson("v1/grid/maps", { body, workMs: PREPARE_MS })).map_id;
      if (this.#next === map) [this.#map, this.#next] = [map, undefined];
    } catch (error) {
      // The map only saves time. Without it, each solve sends the whole grid, and reports any failure itself.
      if (!(error instanceof ApiError)) throw error;
    }
  }
}

const sender = new GridSender();

/**
 * Solves a draft and, if the user has chosen a range, finds the cells within it.
 * @param {Draft} draft
 * @param {Record<string, any>} settings
 * @param {AbortSignal} signal
 * @returns {Promise<GridOutcome>}
 */
export async function solveGrid(draft, settings, signal) {
  const { diagonal, hex, turn_cost: turnCost } = settings;
  const grid = { ...sender.fieldsFor(draft.cells, { diagonal, hex }), ...drawnFields(draft) };
  const markers = markerFields(draft);
  const { max_cost: maxCost } = draft.options;
  /** @param {string} route @param {object} fields */
  const ask = (route, fields) =>
    fetchJson(`v1/grid/${route}`, { body: jsonOf({ ...grid, ...fields }), signal, workMs: SOLVE_MS });
  try {
    const [outcome, range] = await Promise.all([
      ask("solve", { ...markers, ...settings }),
      maxCost && ask("range", { start: markers.start, max_cost: Number(maxCost), diagonal, hex, turn_cost: turnCost }),
    ]);
    return { ...outcome, range: range?.cells };
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "map_not_found")) throw error;
    // The server drops a prepared map when it needs the room.
    sender.forgetMap();
    return solveGrid(draft, settings, signal);
  }
}
