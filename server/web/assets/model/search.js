// One search that the user asked for with the Solve button. It starts as a short direct request, which is enough for
// most puzzles, and goes on as a job, which reports its progress and survives a lost connection or a reload.
import { request, retryNow } from "../api/failures.js";
import { followJob, startJob } from "../api/jobs.js";
import { bestOf, isFinal } from "./draft.js";

/** @import { Outcome } from "../api/client.js" */
/** @import { Job } from "../api/jobs.js" */
/** @import { Model } from "./model.js" */

/** @typedef {{cost: number | null, lower_bound?: number, expanded?: number}} Progress */

/**
 * The job of a search, as it is saved for a reload.
 * @typedef {object} RunningJob
 * @property {string} id
 * @property {number} endMs the search's whole time, in ms, when this job ends
 */

const FIRST_TRY_MS = 300;
const DEFAULT_TIME_LIMIT_MS = 10_000;

export class Search {
  /** @type {RunningJob | undefined} */
  job;
  /** @type {Progress | undefined} absent until the first reply */
  progress;
  isCancelled = false;
  /** @type {number[]} the cost of each solution that was the best for a while, in order */
  costs = [];
  #model;
  #path;
  #body;
  /** @type {Outcome | undefined} */
  #best;
  /** Aborts a direct request. A job is cancelled by a request instead, which answers with its best solution. */
  #directRequest = new AbortController();

  /**
   * @param {Model} model its current draft is the one to solve
   * @param {object} body the solve request
   * @param {RunningJob} [job] the job to pick up, after a reload
   */
  constructor(model, body, job) {
    this.#model = model;
    this.#path = `v1/${model.puzzle.name}/solve`;
    this.#body = body;
    this.#best = model.answer;
    this.key = String(model.key);
    this.job = job;
  }

  cancel() {
    this.isCancelled = true;
    this.#directRequest.abort();
    retryNow();
  }

  /**
   * Searches until the answer is final, the time is up or the user cancels. The model gets every better outcome.
   * @param {AbortSignal} signal
   */
  async run(signal) {
    if (!this.job) await this.#solveDirectly(FIRST_TRY_MS);
    // If the user raises the time limit meanwhile, one more job uses the time that was added.
    for (let spentMs = 0; this.job || (this.#wantsMoreTime && spentMs < this.#timeLimitMs);) {
      spentMs = await this.#continueFrom(spentMs, signal);
    }
    if (this.isCancelled && this.#best) this.#keep({ ...this.#best, stopped_by: "cancelled" });
  }

  get #timeLimitMs() {
    return Number(this.#model.draft.options.time_limit_ms) || DEFAULT_TIME_LIMIT_MS;
  }

  get #wantsMoreTime() {
    const best = this.#best;
    return !this.isCancelled && (!best || (!isFinal(best) && best.stopped_by !== "memory"));
  }

  /**
   * Uses the rest of the time limit, and gives the time that the search has had after that.
   * @param {number} spentMs
   * @param {AbortSignal} signal
   */
  async #continueFrom(spentMs, signal) {
    const endMs = this.job?.endMs ?? this.#timeLimitMs;
    const id = this.job?.id ?? (await startJob(this.#path, { ...this.#body, time_limit_ms: endMs - spentMs }, signal));
    if (id === undefined) {
      await this.#solveDirectly(endMs - spentMs);
      return endMs;
    }
    this.job = { id, endMs };
    const shouldCancel = () => this.isCancelled;
    const job = await followJob(id, { signal, shouldCancel, onProgress: (running) => this.#showProgress(running) });
    this.job = undefined;
    if (job?.result) this.#keep(/** @type {Outcome} */ (job.result));
    // A server that has lost the job, as one with a new store has, gets it again.
    return job ? endMs : spentMs;
  }

  /** @param {number} timeLimitMs */
  async #solveDirectly(timeLimitMs) {
    const { signal } = this.#directRequest;
    const body = { ...this.#body, time_limit_ms: timeLimitMs };
    try {
      this.#keep(await request(this.#path, { body, signal, workMs: timeLimitMs }));
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  /** @param {Outcome} outcome */
  #keep(outcome) {
    this.#best = bestOf(this.#best, outcome);
    this.#addProgress({ ...this.#best, expanded: this.#best.stats.expanded });
    this.#model.addAnswer(this.key, this.#best);
  }

  /** @param {Job} job */
  #showProgress({ progress, best }) {
    if (best && best.cost < (this.#best?.cost ?? Infinity)) {
      const { puzzle } = this.#model;
      const stats = { expanded: progress.expanded, solve_ms: 0 };
      const { objective } = this.#best ?? {};
      this.#keep({
        puzzle: puzzle.name,
        status: "solved",
        optimal: false,
        stopped_by: "time",
        objective,
        stats,
        ...best,
      });
    }
    this.#addProgress(progress);
    this.#model.notify();
  }

  /**
   * A job's figures start again when it moves to another server, so the best of each is kept.
   * @param {Progress} next
   */
  #addProgress(next) {
    const cost = Math.min(next.cost ?? Infinity, this.#best?.cost ?? Infinity, this.costs.at(-1) ?? Infinity);
    if (cost < (this.costs.at(-1) ?? Infinity)) this.costs.push(cost);
    this.progress = {
      cost: this.costs.at(-1) ?? null,
      lower_bound: Math.max(next.lower_bound ?? 0, this.progress?.lower_bound ?? 0, this.#best?.lower_bound ?? 0),
      expanded: next.expanded,
    };
  }
}
