// Writes and reads links that hold a puzzle. The puzzle is in the fragment, which the browser sends to no server.
import { currentKey } from "../api/client.js";
import { isRead } from "./draft.js";

/** @import { Example, Puzzle } from "../puzzles/descriptor.js" */
/** @import { Draft } from "./draft.js" */

/**
 * The link to a puzzle's page, without a board.
 * @param {Puzzle} puzzle
 */
export function pageLink(puzzle) {
  return new URL(`#${puzzle.name}`, location.href).href;
}

/**
 * The link to a draft. If the API key has found its way into the draft, the link holds nothing of it.
 * @param {Puzzle} puzzle
 * @param {Draft} draft
 */
export function linkTo(puzzle, draft) {
  const { title, source, cells, options, par, definition } = draft;
  const text = isRead(draft) ? (definition?.text ?? puzzle.format(cells)) : (source?.text ?? "");
  const fields = { title, ...options, ...(par !== undefined && { par: String(par) }), text };
  const key = currentKey().toLowerCase();
  const holdsKey = key && Object.values(fields).some((value) => value.toLowerCase().includes(key));
  return holdsKey ? pageLink(puzzle) : `${pageLink(puzzle)}?${new URLSearchParams(fields)}`;
}

/** @param {string} link @returns {{name: string, example?: Example}} */
export function readLink(link) {
  const [, name, fields] = /#([^?]*)\??(.*)/.exec(link) ?? ["", "", ""];
  const { title, text, par, ...options } = Object.fromEntries(new URLSearchParams(fields));
  const example = {
    title: title || "Untitled",
    text,
    options,
    par: /^\d+(\.\d+)?$/.test(par) ? Number(par) : undefined,
  };
  return { name, example: text ? example : undefined };
}
