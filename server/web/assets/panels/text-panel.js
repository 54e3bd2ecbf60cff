// The card that shows the puzzle as text, and lets the user edit that text and say how it is to be read.
import { isLarge } from "../board/cells.js";
import { isRead } from "../model/draft.js";
import { h } from "../ui/dom.js";
import { readingOptionField } from "./fault-panel.js";

/** @import { Model } from "../model/model.js" */

/** A browser takes seconds to lay out a much longer text. */
const LONGEST_SHOWN_TEXT = 100_000;
const TOO_LARGE = "The board is too large to show as text. What you type or paste here replaces it.";

/**
 * The user's own text if the board came from one, and otherwise the board as the server read it.
 * @param {Model} model
 * @param {string} shown what the field holds now
 */
function textOf({ draft, puzzle }, shown) {
  const { source, cells, definition } = draft;
  if (puzzle.editor) return source?.text ?? definition?.text ?? "";
  if (source?.text !== undefined)
    return source.text.length < LONGEST_SHOWN_TEXT || source.text === shown ? source.text : "";
  return isRead(draft) && !isLarge(cells) ? puzzle.format(cells) : "";
}

/** @param {Model} model */
export function textField(model) {
  const area = h("textarea", {
    rows: 9,
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": "The puzzle as text",
  });
  /** Typing is undone in one step for each visit to the field. */
  let gesture = {};
  let isAllSelected = false;
  area.addEventListener("focus", () => (gesture = {}));
  area.addEventListener(
    "beforeinput",
    () => (isAllSelected = area.selectionEnd - area.selectionStart === area.value.length),
  );
  area.addEventListener("input", (event) => {
    const text = area.value;
    // A paste over the whole text is another puzzle, so nothing of the old one applies to it, such as a start cell.
    if (isAllSelected && /** @type {InputEvent} */ (event).inputType === "insertFromPaste") {
      model.open({ title: "Pasted", source: { text } });
    } else {
      const { source } = model.draft;
      model.editSource({ source: { text, options: source?.text === undefined ? undefined : source.options } }, gesture);
    }
  });
  model.watch(() => {
    if (model.isPainting) return;
    const text = textOf(model, area.value);
    if (area.value !== text) area.value = text;
    area.placeholder = isLarge(model.draft.cells) ? TOO_LARGE : "";
  });
  return area;
}

/** @param {Model} model */
export function textPanel(model) {
  const { legend, readingOptions = [] } = model.puzzle;
  const help = h("p", { class: "quiet legend" });
  const options = h(
    "details",
    {},
    h("summary", {}, "How to read it"),
    h("div", { class: "stack" }, ...readingOptions.map((setting) => readingOptionField(model, setting))),
  );
  model.watch(() => {
    const { source, validation } = model.draft;
    const notation = source?.text === undefined ? undefined : validation?.notation;
    help.textContent = `${legend(notation)} You can also paste, or drop a file, anywhere.`;
    options.hidden = !source || !readingOptions.length;
  });
  return h("section", { class: "card text" }, h("h2", {}, "As text"), textField(model), help, options);
}
