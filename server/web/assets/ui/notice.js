// The notice at the bottom of the page. It shows why a request failed, and asks for the API key when one is needed.
import { useKey } from "../api/client.js";
import { dismissFailures, failureEvents, failures, isTemporary, retryNow } from "../api/failures.js";
import { button, iconButton } from "./controls.js";
import { fill, h } from "./dom.js";

/** @import { ApiError } from "../api/client.js" */

/** @type {Record<string, string>} */
const HEADLINES = {
  unreachable: "The server can't be reached",
  timeout: "The server is not answering",
  overloaded: "The server is busy",
  too_many_requests: "The server is busy with other requests of this key",
  shutting_down: "The server is shutting down",
  unauthorized: "This server wants an API key",
};

export const notice = h("div", { class: "notice", role: "alert" });

// An HTTP header can hold only ASCII, and fetch would throw at any other character.
const keyField = h("input", {
  type: "password",
  "aria-label": "API key",
  required: true,
  autocomplete: "off",
  pattern: "[ -~]+",
  title: "Only ASCII characters",
});
const keyForm = h(
  "form",
  { class: "row", onsubmit: submitKey },
  keyField,
  h("button", { class: "primary" }, "Use key"),
);

/** @type {ApiError | undefined} */
let shownError;

/** @param {Event} event */
function submitKey(event) {
  event.preventDefault();
  useKey(keyField.value.trim());
  keyField.value = "";
  retryNow();
}

/**
 * While the page asks for a key, one line of pasted text is taken to be that key, wherever the focus is. Returns
 * whether the text was taken.
 * @param {string} text
 */
export function takeAsKey(text) {
  if (!keyField.isConnected || !/^\S+$/.test(text.trim())) return false;
  keyField.value = text.trim();
  keyField.focus();
  return true;
}

/** @param {ApiError} error */
function remedyFor(error) {
  if (error.code === "unauthorized") return keyForm;
  const waiting = h("span", { class: "quiet" }, "Your work is kept, and the page keeps trying.");
  return isTemporary(error) && h("div", { class: "row" }, button("Try again", retryNow), waiting);
}

function showFailures() {
  const errors = [...failures].filter((each) => !each.isDismissed).map((each) => each.error);
  const error = errors.find((each) => each.code === "unauthorized") ?? errors.at(-1);
  // Building the same notice again would take the focus from its controls.
  if (error?.code === shownError?.code && error?.message === shownError?.message) return;
  shownError = error;
  if (!error) return fill(notice);
  const headline = h("strong", {}, HEADLINES[error.code] ?? "That didn't work");
  fill(
    notice,
    h("div", {}, headline, h("p", {}, error.message), remedyFor(error)),
    iconButton("Dismiss", dismissFailures, "close"),
  );
  if (keyField.isConnected && !document.activeElement?.matches("textarea")) keyField.focus();
}

failureEvents.addEventListener("change", showFailures);
