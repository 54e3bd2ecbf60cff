// What the playground does with a Sokoban pack besides solving it: it finds duplicates, and saves it with solutions.
import { fetchBytes, streamBatch } from "../../api/client.js";
import { request, withRetries } from "../../api/failures.js";
import { formatCharacters, rowText } from "../../board/cells.js";
import { bytesOfPack, stringOfPack } from "./pack-bytes.js";
import { rowsOf } from "./sokoban-board.js";

/** @import { Pack } from "../../model/pack.js" */
/** @import { PackTools } from "../descriptor.js" */

const BATCH = "v1/sokoban/batch";
const BATCH_MS = 30_000;

/**
 * The pack as a .sok file. The server copies the user's own file, so its notation, notes and encoding are kept.
 * A file that was too large to keep through a reload is rebuilt from the titles and boards.
 * @param {Pack} pack
 * @param {AbortSignal} signal
 */
async function sokOf({ source, items }, signal) {
  if (!source) {
    const text = items.map(({ title, cells }) => `${formatCharacters(cells)}\nTitle: ${title}\n`).join("\n");
    return { text, charset: "utf-8" };
  }
  const query = { ...source.options, operation: "validate" };
  return fetchSok({ body: source.bytes ?? source.text, query }, signal);
}

/** @param {import("../../api/client.js").Call} call @param {AbortSignal} signal */
async function fetchSok(call, signal) {
  const headers = { Accept: "text/x-sok" };
  const sent = { ...call, headers, signal, workMs: BATCH_MS };
  const { bytes, charset } = await withRetries(signal, () => fetchBytes(BATCH, sent));
  return { text: stringOfPack(bytes, charset), charset };
}

/**
 * Puts the rows of the edited levels in place of the file's. The text around them stays. They are in xsb, so
 * a pack that needed options to be read has all its rows replaced, and needs none afterwards.
 * @param {string} text the pack's
 * @param {Pack} pack
 * @param {AbortSignal} signal
 */
async function withEditedLevels(text, { source, items }, signal) {
  const query = { ...source?.options, include_board: true };
  const replacesAll = Object.values(source?.options ?? {}).some((value) => value && value !== "auto");
  const { boards } = await request("v1/sokoban/validate", { body: text, query, signal, workMs: BATCH_MS });
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const [lineEnd] = /\r\n?|\n/.exec(text) ?? ["\n"];
  for (const [place, { isEdited, cells }] of [...items.entries()].reverse()) {
    const { line, line_count: count, valid } = boards[place];
    const isReplaced = isEdited || (replacesAll && valid);
    if (isReplaced) lines.splice(line - 1, count, ...rowsOf(cells).map((row) => row + lineEnd));
  }
  return lines.join("");
}

/** @type {PackTools} */
export const PACK_TOOLS = {
  async findDuplicates({ items }, signal) {
    // Only `duplicate_of` is wanted of each analysis, and it needs no search.
    const levels = items.map(({ cells }) => ({ level: cells.map(rowText) }));
    const body = { operation: "analyze", time_limit_ms: 1, items: levels };
    /** @type {(number | undefined)[]} */
    const earlier = [];
    await withRetries(signal, () =>
      streamBatch(BATCH, { body, signal, workMs: BATCH_MS }, (result) => {
        earlier[result.item] = /** @type {{duplicate_of?: number}} */ (result).duplicate_of;
      }),
    );
    return earlier;
  },

  async withSolutions(pack, signal) {
    const { text, charset } = await sokOf(pack, signal);
    const hasEdited = pack.items.some((item) => item.isEdited);
    let level = hasEdited ? await withEditedLevels(text, pack, signal) : text;
    const query = hasEdited ? {} : pack.source?.options;
    // A request adds one solution to each level, and a level may have one for each objective.
    const solutions = pack.items.map((item) => pack.solutionsOf(item));
    while (solutions.some((each) => each.length)) {
      const items = solutions.map((each, place) => ({ index: place + 1, solution: each.pop() }));
      level = (await fetchSok({ body: { operation: "verify", level, items }, query }, signal)).text;
    }
    return new File([bytesOfPack(level, charset)], `${pack.title.replace(/\.\w+$/, "")} (solved).sok`);
  },

  requestFrom: (cells, solution) => ({ level: `${rowsOf(cells).join("\n")}\n\nSolution\n${solution}\n` }),
};
