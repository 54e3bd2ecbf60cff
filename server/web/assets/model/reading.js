// Has the server read and check a draft, so that the playground accepts just what the API does.
import { fetchJson, fetchText } from "../api/client.js";

/** @import { Fault, Validation } from "../api/client.js" */
/** @import { Draft, Puzzle } from "../puzzles/descriptor.js" */
/** @typedef {{source: Draft, count: number}} Collection */
/** @typedef {{draft: Draft, errors: Fault[], warnings: Fault[], collection?: Collection}} Reading */

/** Beyond this, an invalid text is more likely a wrong file than a board worth drawing. */
const LONGEST_FAULTY_SIDE = 1024;
const NO_TEXT = { code: "empty_body", detail: "The text is empty. Paste a puzzle, or pick an example." };

/**
 * The body of a solve request.
 * @param {Puzzle} puzzle
 * @param {Draft} draft
 */
export function requestOf(puzzle, draft) {
  return { ...puzzle.request(draft), ...settingsOf(puzzle, draft), include_path: true };
}

/**
 * The settings that differ from their defaults, typed for JSON.
 * @param {Puzzle} puzzle
 * @param {Draft} draft
 */
export function settingsOf(puzzle, { options }) {
  const changed = puzzle.settings.filter(
    ({ name, choices, usual = choices[0][0] }) => (options[name] ?? usual) !== usual,
  );
  return Object.fromEntries(
    changed.map(({ name }) => [
      name,
      /^([1-9]\d*|true|false)$/.test(options[name]) ? JSON.parse(options[name]) : options[name],
    ]),
  );
}

/** @param {Puzzle} puzzle @param {Draft} draft @returns {Promise<Reading>} */
export async function inspect(puzzle, draft) {
  if (!draft.text.trim()) return { draft: { ...draft, cells: [] }, errors: [NO_TEXT], warnings: [] };
  const body = draft.isRead ? puzzle.request(draft) : (draft.file ?? draft.text);
  /** @type {Validation} */
  const { valid, count, valid_count, errors, warnings } = await fetchJson(`v1/${puzzle.name}/validate`, { body });
  if (draft.isRead) return { draft, errors, warnings };
  if (count > 1 && valid_count > 0) {
    const invalid = new Set(errors.map(({ item }) => item));
    let item = 0;
    while (invalid.has(item)) item++;
    return { draft: await read(puzzle, draft, item), errors: [], warnings: [], collection: { source: draft, count } };
  }
  if (valid) return { draft: await read(puzzle, draft), errors, warnings };
  return { draft: sketch(puzzle, draft, errors[0]), errors, warnings };
}

/**
 * The best that the page can draw of a text which the server did not read.
 * @param {Puzzle} puzzle
 * @param {Draft} draft
 * @param {Partial<Fault>} [fault]
 * @returns {Draft}
 */
export function sketch(puzzle, draft, fault = {}) {
  return { ...draft, cells: puzzle.parse(faultyBoard(draft.text, fault)) };
}

/**
 * Gets the cells of a valid text, or of one item of it. Whatever its encoding and notation, the
 * server draws it in one plain form.
 * @param {Puzzle} puzzle @param {Draft} draft @param {number} [item] from 0
 * @returns {Promise<Draft>}
 */
export async function read(puzzle, draft, item) {
  const picked = item === undefined ? undefined : puzzle.pick?.(draft.text, item);
  const index = item === undefined || picked ? undefined : item + 1;
  const body = picked ?? draft.file ?? draft.text;
  const picture = await fetchText(`v1/${puzzle.name}/render`, { body, query: { format: "text", index } });
  const [heading, ownTitle] = /^; (.*)\n/.exec(picture) ?? ["", ""];
  const cells = await (puzzle.parsePicture ?? puzzle.parse)(picture.slice(heading.length), draft.text);
  const title = ownTitle || (item === undefined ? draft.title : `${draft.title}, no. ${item + 1}`);
  return { ...draft, title, cells, isRead: true, file: undefined };
}

/**
 * The server draws no invalid board, but the fault's line leads to its rows. They lose their
 * indent, as they did when the fault's column was counted.
 * @param {string} text
 * @param {Partial<Fault>} fault
 */
function faultyBoard(text, { line, row = 0 }) {
  const lines = text.trimStart().startsWith("<") ? [] : text.split("\n").slice(line ? line - row - 1 : 0);
  const first = lines.findIndex((each) => each.trim());
  const end = lines.findIndex((each, i) => i > first && /^\s*($|;|\w+:)/.test(each));
  const rows = lines.slice(first, end < 0 ? undefined : end);
  if (rows.length > LONGEST_FAULTY_SIDE || rows.some((each) => each.length > LONGEST_FAULTY_SIDE)) return "";
  const indent = rows.reduce((least, each) => Math.min(least, each.search(/\S/)), Infinity);
  return rows.map((each) => each.slice(indent)).join("\n");
}

/**
 * A file's text, to show and to edit. The server gets its bytes.
 * @param {Blob} file
 */
export async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const [first, second] = bytes;
  const encoding = first === 0xff || second === 0 ? "utf-16le" : first === 0xfe || first === 0 ? "utf-16be" : "utf-8";
  const text = new TextDecoder(encoding).decode(bytes);
  const isLatin1 = encoding === "utf-8" && text.includes("\ufffd");
  return isLatin1 ? new TextDecoder("latin1").decode(bytes) : text;
}
