// Decides when a page's puzzle is solved: when the user asks for it, and for a live puzzle after every edit.
import { reportingFailure, retryNow, withRetries } from "../api/failures.js";
import { isValid, requestOf, settingsOf } from "./draft.js";
import { Search } from "./search.js";

/** @import { Outcome } from "../api/client.js" */
/** @import { Model } from "./model.js" */
/** @import { RunningJob } from "./search.js" */

/** Sends `asked` when the user asks for an answer, and `solved` when that is in the model. */
export class Solver extends EventTarget {
  /** @type {Search | undefined} the search for the current draft's request */
  search;
  /** @type {Outcome | undefined} a live puzzle's last answer, while a newer one is on its way */
  outdated;
  #model;
  /** @type {unknown} the source or the cells that Solve was pressed for, until the server has validated them */
  #requested;
  #isSolvingLive = false;
  /** The last solve. If it failed, its notice stays until the request changes or is sent again. */
  #attempt = { key: "", notice: new AbortController() };

  /** @param {Model} model */
  constructor(model) {
    super();
    this.#model = model;
    model.watch(() => this.#followModel());
  }

  /** Solves the current draft as soon as it is known to be valid. A search that is under way goes on. */
  solve() {
    const { source, cells } = this.#model.draft;
    this.#requested = source ?? cells;
    if (!this.search) this.#attempt.key = "";
    retryNow();
    this.dispatchEvent(new Event("asked"));
    this.#model.notify();
  }

  /**
   * Picks up the job that was solving the current draft before a reload.
   * @param {RunningJob} job
   */
  resume(job) {
    this.#startSearch(job);
  }

  #followModel() {
    const { draft, key, answer, puzzle } = this.#model;
    if (this.search && this.search.key !== key) {
      // What it has found stays in the model, and comes back if the edit is undone.
      this.search.cancel();
      this.search = undefined;
    }
    if (this.#attempt.key !== key && !this.#isSolvingLive) this.#beginAttempt("");
    if (this.#requested !== (draft.source ?? draft.cells) || draft.validation?.errors.length) {
      this.#requested = undefined;
    }
    if (!isValid(draft)) {
      this.outdated = undefined;
    } else if (puzzle.solveLive) {
      if ((!answer || this.#requested) && this.#attempt.key !== key && !this.#isSolvingLive) this.#solveLive();
    } else if (this.#requested) {
      this.#requested = undefined;
      if (!this.search) this.#startSearch();
    }
  }

  /**
   * Removes the notice of the last solve's failure, and gives the signal for the next.
   * @param {string} key
   */
  #beginAttempt(key) {
    this.#attempt.notice.abort();
    this.#attempt = { key, notice: new AbortController() };
    return this.#attempt.notice.signal;
  }

  /** @param {RunningJob} [job] */
  #startSearch(job) {
    const model = this.#model;
    const search = (this.search = new Search(model, requestOf(model.puzzle, model.draft), job));
    const signal = this.#beginAttempt(search.key);
    // The search holds the earlier answer, and gives it back unless it fails.
    if (!job) model.dropAnswer(search.key);
    reportingFailure(signal, async () => {
      try {
        // An edit does not abort the search, because it still has to cancel its job.
        await search.run(new AbortController().signal);
      } finally {
        const isCurrent = this.search === search;
        if (isCurrent) this.search = undefined;
        model.notify();
        if (isCurrent && model.answer) this.dispatchEvent(new Event("solved"));
      }
    });
  }

  /** One request is under way at most. When it ends, the newest draft is solved, and those between are skipped. */
  #solveLive() {
    const model = this.#model;
    const signal = this.#beginAttempt(String(model.key));
    this.#isSolvingLive = true;
    if (this.#requested) model.dropAnswer(String(model.key));
    reportingFailure(signal, async () => {
      try {
        await withRetries(signal, () => this.#solveNewestDraft(signal));
      } finally {
        this.#isSolvingLive = false;
        model.notify();
      }
    });
  }

  /** @param {AbortSignal} signal */
  async #solveNewestDraft(signal) {
    const model = this.#model;
    const { draft, key, puzzle } = model;
    if (!isValid(draft) || key === undefined) return;
    this.#attempt.key = key;
    const wasRequested = this.#requested !== undefined;
    try {
      this.outdated = await puzzle.solveLive?.(draft, settingsOf(puzzle, draft.options), signal);
    } catch (error) {
      this.outdated = undefined;
      model.notify();
      throw error;
    }
    if (wasRequested) this.#requested = undefined;
    model.addAnswer(key, /** @type {Outcome} */ (this.outdated));
    if (wasRequested && key === model.key) this.dispatchEvent(new Event("solved"));
  }
}
