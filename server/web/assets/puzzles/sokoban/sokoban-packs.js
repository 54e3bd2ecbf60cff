// What the playground does with a Sokoban pack besides solving it: it finds duplicates, and saves it with solutions.
import { fetchBytes, streamBatch } from "../../api/client.js";
import { withRetries } from "../../api/failures.js";
import { formatCharacters, rowText } from "../../board/cells.js";
import { bytesOfPack, stringOfPack } from "./pack-bytes.js";

/** @import { Pack } from "../../model/pack.js" */
/** @import { PackTools } from "../descriptor.js" */

const BATCH = "v1/sokoban/batch";
const BATCH_MS = 30_000;

/**
 * The pack as a .sok file. The server converts the user's own file, so its authors, comments and encoding are kept.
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
  const request = { ...call, headers, signal, workMs: BATCH_MS };
  const { bytes, charset } = await withRetries(signal, () => fetchBytes(BATCH, request));
  return { text: stringOfPack(bytes, charset), charset };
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
    const items = pack.items.map((item, place) => ({ index: place + 1, solution: pack.answerOf(item)?.solution }));
    const { text, charset } = await sokOf(pack, signal);
    const solved = await fetchSok({ body: { operation: "verify", level: text, items } }, signal);
    return new File([bytesOfPack(solved.text, charset)], `${pack.title.replace(/\.\w+$/, "")} (solved).sok`);
  },
};
