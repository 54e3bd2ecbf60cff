// A link that holds a puzzle. It is all in the fragment, which no server or log ever sees.

/** @import { Draft, Example, Puzzle } from "../puzzles/descriptor.js" */

/** @param {Puzzle} puzzle @param {Draft} draft */
export function linkTo(puzzle, { title, text, cells, options, isRead }) {
  const fields = new URLSearchParams({ title, ...options, text: isRead ? puzzle.format(cells) : text });
  return new URL(`#${puzzle.name}?${fields}`, location.href).href;
}

/** @param {string} link @returns {{name: string, example?: Example}} */
export function readLink(link) {
  const [, name, fields] = /#([^?]*)\??(.*)/.exec(link) ?? ["", "", ""];
  const { title, text, ...options } = Object.fromEntries(new URLSearchParams(fields));
  return { name, example: text ? { title: title || "Untitled", text, options } : undefined };
}
