// Starts a job, and follows it to its end. A job outlives the connection and even the server's process, so every
// request here is repeated until it gets through.
import { ApiError, fetchJson } from "./client.js";
import { withRetries } from "./failures.js";

/** @import { components } from "#openapi" */
/** @typedef {components["schemas"]["Job"]} Job */

/** The job is polled. Unlike an EventSource, a poll notices a server that hangs. */
const POLL_MS = 250;

/**
 * Gives the new job's id, or undefined if the server can't store a job now.
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 * @returns {Promise<string | undefined>}
 */
export function startJob(path, body, signal) {
  // If the reply is lost, the same key makes the next try find the job that was stored.
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  return withRetries(signal, async () => {
    try {
      return (await fetchJson(path, { body, query: { async: true }, headers, signal })).id;
    } catch (error) {
      if (error instanceof ApiError && ["store_unavailable", "store_full"].includes(error.code)) return undefined;
      throw error;
    }
  });
}

/**
 * Gives the job once it is done or cancelled, or undefined if the server no longer has it. Throws if the job failed.
 * @param {string} id
 * @param {object} follower
 * @param {AbortSignal} follower.signal stops following, and leaves the job running
 * @param {() => boolean} follower.shouldCancel asked before each poll
 * @param {(job: Job) => void} follower.onProgress
 * @returns {Promise<Job | undefined>}
 */
export async function followJob(id, { signal, shouldCancel, onProgress }) {
  const poll = () => fetchJson(`v1/jobs/${id}`, { method: shouldCancel() ? "DELETE" : "GET", signal });
  for (;;) {
    /** @type {Job | undefined} */
    const job = await withRetries(signal, poll).catch((error) => {
      if (error.code !== "job_not_found") throw error;
    });
    if (job?.error) throw new ApiError(job.error.code, job.error.detail, 500);
    if (job?.state !== "queued" && job?.state !== "running") return job;
    onProgress(job);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
