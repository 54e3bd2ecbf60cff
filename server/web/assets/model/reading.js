// Has the server read and validate every new draft. The page has no parser of its own, so it shows exactly the board
// that the API would solve.
import { ApiError, fetchJson, formOf } from "../api/client.js";
import { isTemporary, withRetries } from "../api/failures.js";
import { LatestTask } from "../api/latest-task.js";
import { settingsOf } from "./draft.js";
import { Pack } from "./pack.js";

/** @import { components } from "#openapi" */
/** @import { Fault } from "../api/client.js" */
/** @import { Puzzle } from "../puzzles/descriptor.js" */
/** @import { Draft, Source } from "./draft.js" */
/** @import { Model } from "./model.js" */

/** @typedef {Omit<components["schemas"]["BoardAsRead"], "board"> & {board?: any}} ReadBoard */
/** @typedef {{errors: Fault[], warnings: Fault[], boards?: ReadBoard[], game?: object}} Reply */

const READING_MS = 10_000;
const TOO_LARGE = 413;

/**
 * From now on, each draft of the model that has no validation gets one.
 * @param {Model} model
 */
export function validateDrafts(model) {
  const task = new LatestTask();
  model.watch(() => {
    const { draft, puzzle, isPainting } = model;
    const subject = draft.validation || isPainting ? undefined : (draft.source ?? draft.cells);
    task.run(subject, async (signal) => {
      const reply = await validate(puzzle, draft, signal);
      // The settings may have changed meanwhile, so the reply is applied to the model's draft of now.
      if (!signal.aborted) model.complete(findingsOf(model, reply));
    });
  });
}

/** @param {string} code @param {string} detail @returns {Reply} */
function refusal(code, detail) {
  return { errors: [{ code, detail }], warnings: [] };
}

/** @param {Source} source */
function isBlank({ text, bytes }) {
  return text?.trim() === "" || bytes?.length === 0;
}

/** @param {Puzzle} puzzle @param {Draft} draft @param {AbortSignal} signal @returns {Promise<Reply>} */
async function validate(puzzle, draft, signal) {
  const { source } = draft;
  const remedy = puzzle.editor ? "Paste a game." : "Paint on the board, or paste a puzzle.";
  if (source && isBlank(source)) return refusal("empty_body", `The text is empty. ${remedy}`);
  const body = source ? (source.bytes ?? source.text) : puzzle.request(draft);
  // Which of a level's stored solutions is the best depends on the objective.
  const { objective } = settingsOf(puzzle, draft.options);
  const query = source && { ...source.options, objective, include_board: true };
  const { bytes, companion } = source ?? {};
  const form = bytes && companion && (await formOf({ file: bytes, [companion.field]: companion.bytes }));
  const call = { body, ...form, query, signal, workMs: READING_MS };
  return withRetries(signal, () => fetchJson(`v1/${puzzle.name}/validate`, call).catch(refusalOf));
}

/**
 * Only the API's refusal of a request says something of the board. Any other failure is thrown as a temporary one.
 * @param {unknown} error
 */
function refusalOf(error) {
  if (!(error instanceof ApiError) || isTemporary(error)) throw error;
  const { code, message, status } = error;
  if (status === TOO_LARGE || (status < 500 && code !== "unknown")) return refusal(code, message);
  throw new ApiError(code, message);
}

/**
 * What a reply from `validate` adds to its draft. Of a text with many puzzles, the one that the option `index`
 * names is shown, or else the first valid one.
 * @param {Model} model
 * @param {Reply} reply
 * @returns {Partial<Draft>}
 */
function findingsOf({ puzzle, draft, history, position }, reply) {
  const { errors, warnings } = reply;
  const boards = puzzle.levelsOf?.(reply, draft) ?? reply.boards ?? [];
  const { source } = draft;
  if (!source) return { validation: { errors, warnings } };
  if (!boards.some(({ board }) => board)) {
    return { cells: isBlank(source) ? puzzle.newBoard : [], validation: { errors, warnings } };
  }
  const chosen = boards[Number(draft.options.index) - 1] ?? boards.find(({ valid }) => valid);
  const place = boards.indexOf(chosen ?? boards.filter(({ board }) => board)[0]);
  const { warning, ...read } = puzzle.fromServer(boards[place], draft);
  /** @param {Fault} fault */
  const isAboutBoard = ({ item = place }) => item === place;
  const { notation, title } = boards[place];
  const validation = { errors: errors.filter(isAboutBoard), warnings: warnings.filter(isAboutBoard), notation };
  if (warning) validation.warnings.push(warning);
  if (boards.length === 1 && !read.definition) return { ...read, title: title || draft.title, validation };
  const pack = Pack.fromReading(puzzle, { ...draft, validation }, boards, [...errors, ...warnings]);
  const earlier = history.slice(0, position).findLast((each) => each.pack)?.pack;
  if (earlier) pack.inherit(earlier);
  const { title: itemTitle, played = draft.played } = pack.items[place];
  return { ...read, title: itemTitle, played, validation, pack, place };
}
