// Sends requests to the server, with the API key if there is one, and turns every failure into an ApiError.
// Paths are relative to the page, so a proxy may serve it under any prefix.
import { recall, remember } from "../ui/storage.js";

/** @import { components } from "#openapi" */
/** @typedef {components["schemas"]["Outcome"] & {solution?: string}} Outcome only a hint may have a list there */
/** @typedef {components["schemas"]["ItemResult"] & {item: number}} ItemResult a line of a streamed batch */
/** @typedef {components["schemas"]["Fault"]} Fault */

/**
 * @typedef {object} Call
 * @property {string} [method] by default POST if there is a body, and GET if not
 * @property {object | string} [body] a string or a Uint8Array is sent as it is, and any other object as JSON
 * @property {Record<string, unknown>} [query]
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 * @property {number} [workMs] how long the request allows the server to work
 */

/** A server is taken to hang once a reply is this much later than its work and its upload explain. */
const GRACE_MS = 8000;
const SLOWEST_UPLOAD_BYTES_PER_MS = 50;

/** A request that was refused, or that got no answer. */
export class ApiError extends Error {
  /**
   * @param {string} code the code of the server's problem, or else `unreachable`, `timeout` or `unknown`
   * @param {string} detail
   * @param {number} [status] the HTTP status, or 0 if there was no reply
   */
  constructor(code, detail, status = 0) {
    super(detail);
    this.code = code;
    this.status = status;
  }
}

let apiKey = recall("sessionStorage", "key");
let keysGiven = 0;

/** The API key that the user gave, or the empty string. */
export function currentKey() {
  return apiKey;
}

/**
 * Sends this key with every request, until the browser's tab is closed.
 * @param {string} key
 */
export function useKey(key) {
  apiKey = key;
  keysGiven++;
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
 * The error for a reply that is not a success. A reply without a problem in it comes from a proxy.
 * @param {Response} response
 */
async function errorOf(response) {
  const { status } = response;
  const problem = await response.json().catch(() => null);
  if (problem?.code === "unauthorized") {
    const refusal = keysGiven > 1 ? `It refused that one too (try ${keysGiven}).` : "It refused the one you gave.";
    return new ApiError(problem.code, apiKey ? refusal : "The key stays in this tab.", status);
  }
  if (problem?.code) return new ApiError(problem.code, problem.detail, status);
  return new ApiError(status >= 502 ? "unreachable" : "unknown", `The reply was HTTP ${status}.`, status);
}

/**
 * Sends a request, and gives what `readBody` makes of a successful reply.
 * @template Result
 * @param {string} path
 * @param {Call} call
 * @param {(response: Response) => Promise<Result>} readBody
 */
async function send(path, { method, body, query, headers = {}, signal, workMs = 0 }, readBody) {
  const isRaw = typeof body === "string" || body instanceof Uint8Array;
  const content = /** @type {string | Uint8Array<ArrayBuffer> | undefined} */ (isRaw ? body : JSON.stringify(body));
  const allHeaders = new Headers(headers);
  // Pasted text is UTF-8 by now, whatever its XML declaration says.
  const rawType = typeof body === "string" ? "text/plain; charset=utf-8" : "text/plain";
  const type = headers["Content-Type"] ?? (isRaw ? rawType : "application/json");
  if (content !== undefined) allHeaders.set("Content-Type", type);
  if (apiKey) allHeaders.set("Authorization", `Bearer ${apiKey}`);

  const timeout = new AbortController();
  const waitMs = GRACE_MS + workMs + (content?.length ?? 0) / SLOWEST_UPLOAD_BYTES_PER_MS;
  const timer = setTimeout(() => timeout.abort(), waitMs);
  try {
    const response = await fetch(urlOf(path, query), {
      method: method ?? (content === undefined ? "GET" : "POST"),
      headers: allHeaders,
      body: content,
      signal: AbortSignal.any(signal ? [signal, timeout.signal] : [timeout.signal]),
    });
    if (!response.ok) throw await errorOf(response);
    return await readBody(response);
  } catch (error) {
    signal?.throwIfAborted();
    if (timeout.signal.aborted) throw new ApiError("timeout", `There was no reply in ${Math.round(waitMs / 1000)} s.`);
    // This is how fetch reports a network failure, also in the middle of a reply.
    if (error instanceof TypeError) throw new ApiError("unreachable", "Check that it runs, and that you are online.");
    if (error instanceof SyntaxError)
      throw new ApiError("unreachable", "The reply was not JSON. Is a proxy in the way?");
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * The body and the headers of a call that sends files as a form.
 * @param {Record<string, Uint8Array>} files by the names of their parts
 */
export async function formOf(files) {
  const form = new FormData();
  for (const [name, bytes] of Object.entries(files)) {
    form.append(name, new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (bytes)]));
  }
  const encoded = new Response(form);
  const headers = { "Content-Type": String(encoded.headers.get("Content-Type")) };
  return { headers, body: new Uint8Array(await encoded.arrayBuffer()) };
}

/** @param {string} path @param {Call} [call] @returns {Promise<any>} */
export function fetchJson(path, call = {}) {
  return send(path, call, (response) => response.json());
}

/** @param {string} path @param {Call} [call] */
export function fetchText(path, call = {}) {
  return send(path, call, (response) => response.text());
}

/** @param {string} path @param {Call} [call] */
export function fetchBytes(path, call = {}) {
  return send(path, call, async (response) => ({
    bytes: new Uint8Array(await response.arrayBuffer()),
    charset: /charset=([\w-]+)/.exec(response.headers.get("Content-Type") ?? "")?.[1] ?? "utf-8",
  }));
}

/**
 * Sends a batch, and calls `onResult` for each of its lines as it comes.
 * @param {string} path
 * @param {Call} call
 * @param {(result: ItemResult) => void} onResult
 */
export function streamBatch(path, call, onResult) {
  return send(path, { ...call, headers: { Accept: "application/x-ndjson" } }, async ({ body }) => {
    const reader = /** @type {ReadableStream} */ (body).pipeThrough(new TextDecoderStream()).getReader();
    let unfinishedLine = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (unfinishedLine + chunk.value).split("\n");
      unfinishedLine = lines.pop() ?? "";
      for (const line of lines) onResult(JSON.parse(line));
    }
    if (unfinishedLine) onResult(JSON.parse(unfinishedLine));
  });
}
