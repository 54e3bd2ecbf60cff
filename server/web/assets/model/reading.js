// Has the server read and validate every new draft. The page has no parser of its own, so it shows exactly the board
// that the API would solve.
import { ApiError } from "../api/client.js";
import { request } from "../api/failures.js";
import { LatestTask } from "../api/latest-task.js";
import { sizeOf } from "../board/cells.js";
import { figure } from "../ui/numbers.js";
import { Pack } from "./pack.js";

/** @import { components } from "#openapi" */
/** @import { Fault } from "../api/client.js" */
/** @import { Puzzle } from "../puzzles/descriptor.js" */
/** @import { Draft, Source } from "./draft.js" */
/** @import { Model } from "./model.js" */

/** @typedef {Omit<components["schemas"]["BoardAsRead"], "board"> & {board?: any}} ReadBoard */
/** @typedef {{errors: Fault[], warnings: Fault[], boards?: ReadBoard[]}} Reply */

const MOST_CELLS = 2048 * 1024;
const READING_MS = 2000;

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
      if (!signal.aborted) model.complete(findingsOf(puzzle, model.draft, reply));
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
  if (source && isBlank(source))
    return refusal("empty_body", "The text is empty. Paint on the board, or paste a puzzle.");
  const body = source ? (source.bytes ?? source.text) : puzzle.request(draft);
  const query = source && { ...source.options, include_board: true };
  try {
    return await request(`v1/${puzzle.name}/validate`, { body, query, signal, workMs: READING_MS });
  } catch (error) {
    if (error instanceof ApiError) return refusal(error.code, error.message);
    throw error;
  }
}

/**
 * What a reply from `validate` adds to its draft. Of a text with many puzzles, the first valid one is shown.
 * @param {Puzzle} puzzle
 * @param {Draft} draft
 * @param {Reply} reply
 * @returns {Partial<Draft>}
 */
function findingsOf(puzzle, draft, { errors, warnings, boards = [] }) {
  const { source } = draft;
  if (!source) return { validation: { errors, warnings } };
  if (!boards.some(({ board }) => board)) {
    return { cells: isBlank(source) ? puzzle.newBoard : [], validation: { errors, warnings } };
  }
  const place = boards.indexOf(boards.find(({ valid }) => valid) ?? boards.filter(({ board }) => board)[0]);
  const { cells, options = draft.options } = puzzle.fromServer(boards[place], draft.options);
  const [rows, cols] = sizeOf(cells);
  if (rows * cols > MOST_CELLS) {
    const detail = `The board has ${figure(rows * cols)} cells, and this page shows at most ${figure(MOST_CELLS)}.`;
    return { cells: [], validation: refusal("limit_exceeded", `${detail} Send it to the API instead.`) };
  }
  /** @param {Fault} fault */
  const isAboutBoard = ({ item = place }) => item === place;
  const { notation, title } = boards[place];
  const validation = { errors: errors.filter(isAboutBoard), warnings: warnings.filter(isAboutBoard), notation };
  if (boards.length === 1) return { title: title || draft.title, cells, options, validation };
  const pack = Pack.fromReading(puzzle, draft, boards, [...errors, ...warnings]);
  return { title: pack.items[place].title, cells, options, validation, pack };
}
