// Repeats requests that may succeed later, and keeps the list of failures that ui/notice.js shows. A failure is in the
// list only while its cause lasts: it leaves when its request succeeds, or when nobody wants the answer any more.
import { ApiError, fetchJson } from "./client.js";

/** @import { Call } from "./client.js" */
/** @typedef {{error: ApiError, isDismissed?: boolean}} Failure */

const FIRST_RETRY_MS = 500;
const SLOWEST_RETRY_MS = 4000;

/** @type {Set<Failure>} */
export const failures = new Set();

/** Sends `change` when `failures` has changed, and `retry` to wake the requests that wait for their next try. */
export const failureEvents = new EventTarget();

function announce() {
  failureEvents.dispatchEvent(new Event("change"));
}

/**
 * Whether the same request may succeed later: the server is away or busy, or it wants a key.
 * @param {unknown} error
 * @returns {error is ApiError}
 */
export function isTemporary(error) {
  return error instanceof ApiError && ([0, 401, 429].includes(error.status) || error.status >= 502);
}

/** Repeats every waiting request at once, and shows the failures again that the user had dismissed. */
export function retryNow() {
  for (const failure of failures) {
    if (isTemporary(failure.error)) failure.isDismissed = false;
  }
  failureEvents.dispatchEvent(new Event("retry"));
  announce();
}

export function dismissFailures() {
  for (const failure of failures) failure.isDismissed = true;
  announce();
}

/**
 * Waits for `retryNow`, for the signal, or for the delay if there is one.
 * @param {AbortSignal} signal
 * @param {number} [delayMs]
 */
async function waitForRetry(signal, delayMs) {
  const listening = new AbortController();
  let timer;
  await new Promise((resolve) => {
    failureEvents.addEventListener("retry", resolve, { signal: listening.signal });
    signal.addEventListener("abort", resolve, { signal: listening.signal });
    if (delayMs !== undefined) timer = setTimeout(resolve, delayMs);
  });
  listening.abort();
  clearTimeout(timer);
}

/**
 * Calls `action` until it succeeds, fails for good, or the signal is aborted.
 * @template Result
 * @param {AbortSignal} signal
 * @param {(onRecovery: () => void) => Promise<Result>} action a long one calls `onRecovery` once the server answers
 */
export async function withRetries(signal, action) {
  /** @type {Failure | undefined} */
  let failure;
  const forgetFailure = () => {
    if (failure && failures.delete(failure)) announce();
  };
  try {
    for (let delayMs = FIRST_RETRY_MS; ; delayMs = Math.min(2 * delayMs, SLOWEST_RETRY_MS)) {
      signal.throwIfAborted();
      try {
        return await action(forgetFailure);
      } catch (error) {
        if (!isTemporary(error) || signal.aborted) throw error;
        failure = Object.assign(failure ?? {}, { error });
        failures.add(failure);
        announce();
        await waitForRetry(signal, error.code === "unauthorized" ? undefined : delayMs);
      }
    }
  } finally {
    forgetFailure();
  }
}

/**
 * `fetchJson`, repeated while its failure is temporary.
 * @param {string} path
 * @param {Call & {signal: AbortSignal}} call
 */
export function request(path, call) {
  return withRetries(call.signal, () => fetchJson(path, call));
}

/**
 * Runs an action that calls the server. If it fails for good, the failure is listed until the signal is aborted.
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} action
 */
export async function reportingFailure(signal, action) {
  try {
    await action();
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ApiError)) throw error;
    const failure = { error };
    failures.add(failure);
    signal.addEventListener("abort", () => failures.delete(failure) && announce());
    announce();
  }
}
