// Calls to the server. Paths are relative to the page, so a proxy may serve it under any prefix.
import { recall, remember } from "../ui/storage.js";

/** @import { components } from "#openapi" */
/** @typedef {components["schemas"]["Outcome"]} Outcome */
/** @typedef {components["schemas"]["ItemResult"]} ItemResult */
/** @typedef {components["schemas"]["Fault"]} Fault */
/** @typedef {components["responses"]["Validation"]["content"]["application/json"]} Validation */

/**
 * @typedef {object} Call
 * @property {string} [method] POST if there is a body, and else GET
 * @property {object | string | Blob} [body] an object goes as JSON; a text or a file as it is
 * @property {Record<string, unknown>} [query]
 * @property {string} [accept]
 * @property {AbortSignal} [signal]
 * @property {boolean} [keepalive]
 */

/** A request that was refused, or that got no answer. */
export class ApiError extends Error {
  /** @param {string} code the problem's, or `unreachable` @param {string} detail @param {number} [status] */
  constructor(code, detail, status = 0) {
    super(detail);
    this.code = code;
    this.status = status;
  }
}

let apiKey = recall("sessionStorage", "key");

export function currentKey() {
  return apiKey;
}

export function hasKey() {
  return apiKey !== "";
}

/**
 * Keeps the key until the tab is closed.
 * @param {string} key
 */
export function useKey(key) {
  apiKey = key;
  remember("sessionStorage", "key", key);
}

/** @param {string} path @param {Record<string, unknown>} [query] */
export function urlOf(path, query = {}) {
  const url = new URL(path, location.href);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  return url;
}

/**
 * A fetch rejects with a TypeError when the network fails, even midway.
 * @param {unknown} error
 * @returns {never}
 */
function failAsUnreachable(error) {
  if (!(error instanceof TypeError)) throw error;
  throw new ApiError("unreachable", "Check that it is running, and that you are online.");
}

/**
 * A proxy answers for a server that is away with a page of its own.
 * @param {Response} response
 */
async function errorOf(response) {
  const { status } = response;
  const problem = await response.json().catch(() => null);
  if (problem?.code) return new ApiError(problem.code, problem.detail, status);
  return new ApiError(status >= 502 ? "unreachable" : "unknown", `The reply was HTTP ${status}.`, status);
}

/**
 * Gives the response, unless that is an error.
 * @param {string} path
 * @param {Call} [call]
 */
export async function send(path, { body, query, accept, ...options } = {}) {
  const isRaw = typeof body === "string" || body instanceof Blob;
  const headers = new Headers();
  if (body !== undefined) headers.set("Content-Type", isRaw ? "text/plain" : "application/json");
  if (accept) headers.set("Accept", accept);
  if (apiKey) headers.set("Authorization", `Bearer ${apiKey}`);
  const method = body === undefined ? "GET" : "POST";
  const request = { method, headers, body: isRaw ? body : JSON.stringify(body), ...options };
  const response = await fetch(urlOf(path, query), request).catch(failAsUnreachable);
  if (!response.ok) throw await errorOf(response);
  return response;
}

/** @param {string} path @param {Call} [call] @returns {Promise<any>} */
export async function fetchJson(path, call) {
  return (await send(path, call)).json().catch(failAsUnreachable);
}

/** @param {string} path @param {Call} [call] */
export async function fetchText(path, call) {
  return (await send(path, call)).text().catch(failAsUnreachable);
}

/**
 * Yields a batch's results as they finish.
 * @param {string} path
 * @param {Call} call
 * @returns {AsyncGenerator<ItemResult>}
 */
export async function* fetchResults(path, call) {
  const { body } = await send(path, { ...call, accept: "application/x-ndjson" });
  const reader = /** @type {ReadableStream} */ (body).pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { done, value } = await reader.read().catch(failAsUnreachable);
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}
