// The forms round the board. Each shows a part of the editor's draft, and changes it.
import { hasKey, urlOf } from "../api/client.js";
import { button, copyButton, field, iconButton, segments, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { linkTo } from "../model/link.js";
import { resized, sizeOf } from "../puzzles/descriptor.js";
import { requestOf } from "../model/reading.js";
import { asCurl, asFetch } from "../api/snippets.js";

/** @import { Editor } from "../model/model.js" */
/** @import { Draft, Setting } from "../puzzles/descriptor.js" */

const MOST_SEGMENTS = 3;
const LONGEST_SIDE = 256;

/**
 * Calls back whenever the draft is replaced.
 * @param {Editor} editor
 * @param {(draft: Draft) => void} show
 */
export function watch(editor, show) {
  for (const event of ["change", "reading"]) editor.addEventListener(event, () => show(editor.draft));
}

/** @param {Editor} editor */
export function examplePicker(editor) {
  const { examples } = editor.puzzle;
  const picker = select(
    "Example",
    [["", "Pick an example…"], ...examples.map(({ title }) => /** @type {[string, string]} */ ([title, title]))],
    (title) => examples.filter((each) => each.title === title).forEach((each) => editor.open(each)),
  );
  picker.options[0].disabled = true;
  watch(editor, ({ title, text }) => {
    picker.value = examples.some((each) => each.title === title && each.text === text) ? title : "";
  });
  return field("Example", picker);
}

/** @param {Editor} editor @param {Setting} setting */
export function settingField(editor, { name, label, choices, usual = choices[0][0] }) {
  /** @param {string} value */
  const choose = (value) => editor.change({ options: { ...editor.draft.options, [name]: value } });
  /** @param {Draft} draft */
  const valueIn = ({ options }) => options[name] ?? usual;
  if (choices.length > MOST_SEGMENTS) {
    const list = select(label, choices, choose);
    watch(editor, (draft) => (list.value = valueIn(draft)));
    return field(label, list);
  }
  const row = segments(label, choices, choose);
  watch(editor, (draft) => row.show(valueIn(draft)));
  return h("div", { class: "field" }, h("span", {}, label), row.element);
}

/** @param {Editor} editor */
export function sizeFields(editor) {
  const fields = editor.puzzle.sides.map((label, axis) => label !== undefined && sideField(editor, label, axis));
  const undo = iconButton("Undo the last edit", () => editor.undo(), "undo");
  watch(editor, () => (undo.disabled = !editor.canUndo));
  return h("div", { class: "row sides" }, ...fields, undo);
}

/** @param {Editor} editor @param {string} label @param {number} axis */
function sideField(editor, label, axis) {
  const input = h("input", { type: "number", min: 1, required: true });
  let shown = -1;
  input.addEventListener("change", () => {
    const { cells } = editor.draft;
    const size = sizeOf(cells)
      .map((side) => side || 2)
      .with(axis, input.valueAsNumber);
    if (input.reportValidity()) editor.setCells(resized(cells, size, editor.puzzle.blank), input);
  });
  watch(editor, ({ cells }) => {
    const side = sizeOf(cells)[axis];
    // A check that comes late must not undo what is being typed.
    if (side !== shown) input.value = String((shown = side));
    input.max = String(Math.max(side, LONGEST_SIDE));
  });
  return h("label", {}, label, input);
}

/** @param {Editor} editor */
export function textPanel(editor) {
  const area = h("textarea", {
    rows: 9,
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": "The puzzle as text",
  });
  area.addEventListener("input", () => editor.change({ text: area.value, isRead: false, file: undefined }, area));
  watch(editor, ({ text }) => {
    if (area.value !== text) area.value = text;
  });
  const chooser = h("input", { type: "file", hidden: true });
  chooser.addEventListener("change", async () => {
    if (chooser.files?.length) await editor.openFile(chooser.files[0]);
    chooser.value = "";
  });
  return h(
    "section",
    { class: "card text" },
    h(
      "div",
      { class: "spread" },
      h("h2", {}, "As text"),
      button("Open a file", () => chooser.click(), "file"),
      chooser,
    ),
    area,
    h("p", { class: "quiet" }, `${editor.puzzle.legend} You can also paste, or drop a file, anywhere.`),
  );
}

/** @param {Editor} editor @param {string} path */
export function requestPanel(editor, path) {
  const request = () => ({ url: urlOf(path).href, body: requestOf(editor.puzzle, editor.draft), needsKey: hasKey() });
  const code = h("pre", { tabindex: 0 });
  const show = () => (code.textContent = (language === "curl" ? asCurl : asFetch)(request()));
  let language = "curl";
  const languages = segments(
    "Language",
    [
      ["curl", "curl"],
      ["fetch", "fetch"],
    ],
    (choice) => {
      language = choice;
      show();
    },
  );
  editor.addEventListener("reading", show);
  return h(
    "section",
    { class: "card request" },
    h("div", { class: "spread" }, h("h2", {}, "The request"), languages.element),
    code,
    h(
      "div",
      { class: "row" },
      copyButton("Copy as curl", () => asCurl(request())),
      copyButton("Copy as fetch", () => asFetch(request())),
      copyButton("Copy link", () => linkTo(editor.puzzle, editor.draft), "link"),
    ),
  );
}
