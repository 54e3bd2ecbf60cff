// A solve that may take long: as a job, it tells how far it is, and keeps its best when cancelled.
import { ApiError, fetchJson, urlOf } from "./client.js";

/** @import { components } from "#openapi" */
/** @import { Outcome } from "./client.js" */
/** @typedef {components["schemas"]["Job"]} Job */
/** @typedef {{cost: number | null, lower_bound?: number, expanded?: number}} Progress */
/** @typedef {{signal: AbortSignal, onProgress: (progress: Progress) => void}} Watcher */

/** Most puzzles are done within this, and need no job. */
const FIRST_TRY_MS = 300;
const RECONNECT_MS = 1000;

/**
 * Aborting the signal cancels the search, which then gives the best that it had.
 * @param {string} path
 * @param {object} body
 * @param {Watcher} watcher
 * @returns {Promise<Outcome>}
 */
export async function solveWithProgress(path, body, { signal, onProgress }) {
  /** @type {Outcome} */
  const first = await fetchJson(path, { body: { ...body, time_limit_ms: FIRST_TRY_MS }, signal });
  if (first.stopped_by !== "time") return first;
  onProgress({ ...first, expanded: first.stats.expanded });
  try {
    const job = await startJob(path, body);
    /** @type {Outcome} */
    const last = job
      ? await resultOf(job, { signal, onProgress: (progress) => onProgress(bestOf(first, progress)) })
      : await fetchJson(path, { body, signal });
    return last.optimal || last.status === "unsolvable"
      ? last
      : { ...bestOf(first, last), stopped_by: last.stopped_by };
  } catch (error) {
    if (!signal.aborted) throw error;
    return { ...first, stopped_by: "cancelled" };
  }
}

/**
 * The second search begins afresh, so for a while the first may have the better cost or bound.
 * @template {Progress} Later
 * @param {Outcome} first
 * @param {Later} later
 * @returns {Later}
 */
function bestOf(first, later) {
  const cheaper = (first.cost ?? Infinity) < (later.cost ?? Infinity) ? first : {};
  return { ...later, ...cheaper, lower_bound: Math.max(first.lower_bound ?? 0, later.lower_bound ?? 0) };
}

/**
 * Gives nothing if the server can't keep a job now.
 * @param {string} path
 * @param {object} body
 * @returns {Promise<Job | undefined>}
 */
async function startJob(path, body) {
  try {
    return await fetchJson(path, { body, query: { async: true } });
  } catch (error) {
    if (error instanceof ApiError && ["store_unavailable", "store_full"].includes(error.code)) return;
    throw error;
  }
}

/** @param {Job} job @param {Watcher} watcher */
async function resultOf(job, { signal, onProgress }) {
  const path = `v1/jobs/${job.id}`;
  // With keepalive it is sent even while the page is closing. If it fails, the time limit ends the job.
  const cancel = () => fetchJson(path, { method: "DELETE", keepalive: true }).catch(() => {});
  if (signal.aborted) cancel();
  signal.addEventListener("abort", cancel);
  try {
    do {
      job = (await followEvents(path, onProgress)) ?? (await fetchJson(path));
    } while (job.state === "queued" || job.state === "running");
  } finally {
    signal.removeEventListener("abort", cancel);
  }
  if (job.error) throw new ApiError(job.error.code, job.error.detail, job.error.status);
  if (!job.result) throw new ApiError("no_result", `The job is ${job.state}, and left no result.`);
  return /** @type {Outcome} */ (job.result);
}

/**
 * Gives the finished job, or nothing if the stream broke first.
 * @param {string} path
 * @param {Watcher["onProgress"]} onProgress
 * @returns {Promise<Job | undefined>}
 */
function followEvents(path, onProgress) {
  const events = new EventSource(urlOf(`${path}/events`));
  return new Promise((resolve) => {
    events.addEventListener("progress", (event) => onProgress(JSON.parse(event.data)));
    events.addEventListener("done", (event) => {
      events.close();
      resolve(JSON.parse(event.data));
    });
    events.addEventListener("error", () => {
      events.close();
      setTimeout(resolve, RECONNECT_MS);
    });
  });
}
