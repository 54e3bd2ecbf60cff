// Tells the user why a request failed, and offers the mend: trying again, or giving a key.
import { ApiError, hasKey, useKey } from "../api/client.js";
import { button, iconButton } from "./controls.js";
import { fill, h } from "./dom.js";

/** @type {Record<string, string>} */
const HEADLINES = {
  unreachable: "The server can't be reached",
  overloaded: "The server is busy",
  shutting_down: "The server is shutting down",
  unauthorized: "This server wants an API key",
};

const notice = document.body.appendChild(h("div", { class: "notice", role: "alert" }));

/** @type {(() => Promise<unknown>) | undefined} the action that the notice is about */
let failed;

/**
 * Runs an action that calls the server, and reports its failure.
 * @param {() => Promise<unknown>} action
 */
export async function attempt(action) {
  const earlier = failed;
  try {
    await action();
    if (failed === earlier) dismiss();
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    if (!(error instanceof ApiError)) throw error;
    failed = action;
    show(error, () => attempt(action));
  }
}

function dismiss() {
  failed = undefined;
  fill(notice);
}

/** @param {ApiError} error @param {() => void} retry */
function show(error, retry) {
  const wantsKey = error.code === "unauthorized";
  const mayPass = error.status === 0 || error.status >= 500;
  const keyDetail = hasKey() ? "It refused the one you gave." : "The key stays in this tab.";
  fill(
    notice,
    h(
      "div",
      {},
      h("strong", {}, HEADLINES[error.code] ?? "That didn't work"),
      h("p", {}, wantsKey ? keyDetail : error.message),
      wantsKey ? keyForm(retry) : mayPass && button("Try again", retry),
    ),
    iconButton("Dismiss", dismiss, "close"),
  );
  if (!document.activeElement?.matches("textarea")) notice.querySelector("input")?.focus();
}

/** @param {() => void} retry */
function keyForm(retry) {
  // A header can't hold other characters, and fetch would throw.
  const input = h("input", {
    type: "password",
    "aria-label": "API key",
    required: true,
    autocomplete: "off",
    pattern: "[ -~]+",
    title: "Only ASCII characters",
  });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    useKey(input.value.trim());
    retry();
  }
  return h("form", { class: "row", onsubmit }, input, h("button", { class: "primary" }, "Use key"));
}
