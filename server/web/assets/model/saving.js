// Saves a page's state in the browser's tab, and restores it after a reload or a visit to another page: the drafts
// with their games, the answer, the pack, and the job that is running.
import { areaOf, isLarge } from "../board/cells.js";
import { recall, remember } from "../ui/storage.js";
import { Pack } from "./pack.js";

/** @import { Draft } from "./draft.js" */
/** @import { Model } from "./model.js" */
/** @import { Solver } from "./solver.js" */

/** Raise it when the saved form changes. What an older release saved is then ignored. */
const FORMAT = 1;
const MOST_SAVED_UNDOS = 200;
/** More cells, or bytes of a file, than this never fit. */
const LARGEST_SAVED = 1_300_000;
/** The members that many drafts share. Each distinct value is saved once, and the drafts hold its place in a list. */
const SHARED_MEMBERS = /** @type {const} */ (["cells", "uncut", "source", "validation", "definition", "pack"]);

/**
 * JSON has no bytes, so a file is saved as a string with a character for each.
 * @param {string} name
 * @param {any} value
 */
function encodeBytes(name, value) {
  return name === "bytes" && value ? Array.from(value, (byte) => String.fromCharCode(byte)).join("") : value;
}

/** @param {string} name @param {any} value */
function decodeBytes(name, value) {
  return name === "bytes" ? Uint8Array.from(value, (/** @type {string} */ each) => each.charCodeAt(0)) : value;
}

/**
 * The choices of drafts to save, from the most complete to the smallest. The storage holds about 5 MB.
 * @param {Model} model
 * @returns {Draft[][]}
 */
function choicesOf({ history, position, draft }) {
  const recent = history.slice(Math.max(0, position - MOST_SAVED_UNDOS), position + 1);
  const { source, cells, validation } = draft;
  const alone = { ...draft, uncut: undefined, pack: undefined };
  if (areaOf(cells) > LARGEST_SAVED) {
    const fits = source && (source.bytes ?? source.text ?? "").length <= LARGEST_SAVED;
    return fits ? [[{ ...alone, cells: [], validation: undefined }]] : [];
  }
  const boardAlone = [{ ...alone, source: validation ? undefined : source }];
  if (isLarge(cells)) return [boardAlone];
  return [recent.filter(({ cells, uncut = cells }) => !isLarge(cells) && !isLarge(uncut)), [draft], boardAlone];
}

/**
 * Returns false if not even the current board fits into the storage.
 * @param {Model} model
 * @param {Solver} solver
 * @param {string} address the page's address, by which a reload is told from a new link
 */
export function save(model, solver, address) {
  const { name, solveLive } = model.puzzle;
  const answer = solveLive ? undefined : model.answer;
  const isSaved = choicesOf(model).some((drafts) => {
    const shared = [...new Set(drafts.flatMap((draft) => SHARED_MEMBERS.map((member) => draft[member])))];
    const saved = drafts.map((draft) => ({
      ...draft,
      ...Object.fromEntries(SHARED_MEMBERS.map((member) => [member, shared.indexOf(draft[member])])),
    }));
    const state = { format: FORMAT, address, shared, drafts: saved, answer, job: solver.search?.job };
    return remember("sessionStorage", `state-${name}`, JSON.stringify(state, encodeBytes));
  });
  if (!isSaved) remember("sessionStorage", `state-${name}`, "");
  return isSaved;
}

/**
 * Restores what `save` stored, and gives the address that was saved with it. Gives undefined if nothing was saved.
 * @param {Model} model
 * @param {Solver} solver
 * @returns {string | undefined}
 */
export function restore(model, solver) {
  const state = JSON.parse(recall("sessionStorage", `state-${model.puzzle.name}`) || "{}", decodeBytes);
  if (state.format !== FORMAT) return undefined;
  const shared = state.shared.map((/** @type {any} */ value) =>
    value?.items ? new Pack(model.puzzle, value) : (value ?? undefined),
  );
  model.history = state.drafts.map((/** @type {any} */ draft) => ({
    ...draft,
    ...Object.fromEntries(SHARED_MEMBERS.map((member) => [member, shared[draft[member]]])),
    played: [...draft.played],
  }));
  model.position = model.history.length - 1;
  if (state.answer) model.addAnswer(String(model.key), state.answer);
  if (state.job) solver.resume(state.job);
  model.notify();
  return state.address;
}
