// A solve that may take long: as a job, it tells how far it is, and keeps its best when cancelled.
import { ApiError, fetchJson, urlOf } from "./api.js";

/** @import { Outcome } from "./api.js" */
/** @typedef {{cost?: number | null, lower_bound?: number, expanded?: number}} Progress */
/** @typedef {{id: string, state: string, result?: any}} Job */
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
export async function solveWithProgress(path, body, watcher) {
  const { signal, onProgress } = watcher;
  /** @type {Outcome} */
  const first = await fetchJson(path, { body: { ...body, time_limit_ms: FIRST_TRY_MS }, signal });
  if (first.stopped_by !== "time") return first;
  onProgress({ ...first, expanded: first.stats.expanded });
  try {
    const job = await startJob(path, body);
    const last = job ? await resultOf(job, watcher) : await fetchJson(path, { body, signal });
    if (last && !(last.cost === null && first.cost !== null)) return last;
    return { ...first, stopped_by: last?.stopped_by ?? "cancelled" };
  } catch (error) {
    if (!signal.aborted) throw error;
    return { ...first, stopped_by: "cancelled" };
  }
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

/**
 * Gives nothing if it was cancelled before it began.
 * @param {Job} job
 * @param {Watcher} watcher
 * @returns {Promise<Outcome | undefined>}
 */
async function resultOf(job, { signal, onProgress }) {
  const path = `v1/jobs/${job.id}`;
  // With keepalive it is sent even while the page is closing. If it fails, the time limit ends the job.
  const cancel = () => fetchJson(path, { method: "DELETE", keepalive: true }).catch(() => {});
  if (signal.aborted) cancel();
  signal.addEventListener("abort", cancel);
  try {
    while (["queued", "running"].includes(job.state)) {
      job = (await followEvents(path, onProgress)) ?? (await fetchJson(path));
    }
  } finally {
    signal.removeEventListener("abort", cancel);
  }
  if (job.state === "failed") {
    throw new ApiError(job.result?.code ?? "job_failed", job.result?.detail ?? "The job failed.", 500);
  }
  return job.result;
}

/**
 * Gives the finished job, or nothing if the stream broke first.
 * @param {string} path @param {Watcher["onProgress"]} onProgress @returns {Promise<Job | undefined>}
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
