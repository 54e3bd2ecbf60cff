// The card from which another puzzle is opened: a new board, a file, or an example.
import { button, field, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { Source } from "../model/draft.js" */
/** @import { Model } from "../model/model.js" */
/** @import { Example } from "../puzzles/descriptor.js" */

const UNREADABLE = "The browser could not read it. Is it a folder?";
const NOT_UTF_8 = "It is not text in UTF-8. Save it in that encoding, or paste its text.";

/**
 * A text field holds every line break as \n, and a source must equal what the field holds.
 * @param {string} text
 */
function asInField(text) {
  return text.replace(/\r\n?/g, "\n");
}

/**
 * Opens a puzzle that is given as text.
 * @param {Model} model
 * @param {Example} example
 * @param {boolean} [hasAllOptions] as for `Model.open`
 */
export function openExample(model, { title, text, options, par }, hasAllOptions) {
  model.open({ title, options, par, source: { text: asInField(text) } }, hasAllOptions);
}

/** @param {File} file */
async function readFile(file) {
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** @param {File[]} files @param {Source} source */
function remarkOnUnused(files, source) {
  const unused = files
    .map(({ name }) => name)
    .filter((name) => name !== source.name && name !== source.companion?.name);
  return unused.length ? `One file is opened at a time. Not opened: ${unused.join(", ")}.` : undefined;
}

/**
 * Opens the first of some files, or those that belong together. They may have any format and encoding that the server
 * reads, but an editor needs text.
 * @param {Model} model
 * @param {FileList} files
 */
export async function openFile(model, [...files]) {
  const { sourceOfFiles } = model.puzzle;
  try {
    const read = await Promise.all((sourceOfFiles ? files : [files[0]]).map(readFile));
    const picked = sourceOfFiles?.(read, model.draft.source);
    const source = picked?.source ?? read[0];
    const remark = picked?.remark ?? remarkOnUnused(files, source);
    const text = model.puzzle.editor && asInField(new TextDecoder("utf-8", { fatal: true }).decode(source.bytes));
    model.open({ title: source.name ?? "", remark, source: text === undefined ? source : { text } });
  } catch (error) {
    if (!(error instanceof DOMException || error instanceof TypeError)) throw error;
    const errors = [{ code: "unreadable", detail: error instanceof TypeError ? NOT_UTF_8 : UNREADABLE }];
    model.open({ title: files[0].name, cells: [], validation: { errors, warnings: [] } });
  }
}

/** @param {Model} model */
function openNewBoard(model) {
  const { newBoard, adaptNewBoard } = model.puzzle;
  model.open({ title: "Untitled", cells: newBoard, ...adaptNewBoard?.(newBoard, model.keptOptions) });
}

/** @param {Model} model */
function examplePicker(model) {
  const { examples } = model.puzzle;
  const picker = select("Example", [["", "Pick an example…"]], (place) => openExample(model, examples[Number(place)]));
  picker.options[0].disabled = true;
  examples.forEach(({ title }, place) => picker.add(new Option(title, String(place))));
  model.watch(() => {
    picker.selectedIndex = 1 + examples.findIndex(({ text }) => text === model.draft.source?.text);
  });
  return field("Example", picker);
}

/** @param {Model} model @param {HTMLElement} ownSources the puzzle's own ways to get a board */
export function openPanel(model, ownSources) {
  const chooser = h("input", { type: "file", hidden: true, multiple: model.puzzle.sourceOfFiles !== undefined });
  chooser.addEventListener("change", async () => {
    if (chooser.files?.length) await openFile(model, chooser.files);
    chooser.value = "";
  });
  return h(
    "section",
    { class: "card opening", "aria-label": "Open a puzzle" },
    h(
      "div",
      { class: "row even" },
      model.puzzle.newBoard.length > 0 && button("New", () => openNewBoard(model), "new"),
      button("Open a file", () => chooser.click(), "file"),
      chooser,
    ),
    examplePicker(model),
    ownSources,
  );
}
