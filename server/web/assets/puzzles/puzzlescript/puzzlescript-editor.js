// The card with a game's text. Its lines are numbered, and beside them are its errors, its warnings, and the rules that
// the level's solution never uses.
import { Query } from "../../api/query.js";
import { textField } from "../../panels/text-panel.js";
import { button } from "../../ui/controls.js";
import { fill, h, whenChanged } from "../../ui/dom.js";
import { counted } from "../../ui/numbers.js";

/** @import { Validation } from "../../model/draft.js" */
/** @import { Model } from "../../model/model.js" */

/** @typedef {{kind: "error" | "warning" | "unused", line?: number, detail: string}} Note */

const ANALYZING_MS = 5000;
const MOST_NOTES = 200;

/** @param {string[]} lines @param {Validation | undefined} validation @param {number[]} unusedRules */
function notesOn(lines, validation, unusedRules) {
  /** @type {(kind: Note["kind"]) => (fault: {line?: number, detail: string}) => Note} */
  const noteOf = (kind) => (fault) => ({ ...fault, kind });
  const unused = unusedRules.map((line) => ({ line, detail: `Line ${line} is never used: ${lines[line - 1]}` }));
  return [
    ...(validation?.errors ?? []).map(noteOf("error")),
    ...unused.map(noteOf("unused")),
    ...(validation?.warnings ?? []).map(noteOf("warning")),
  ].slice(0, MOST_NOTES);
}

/**
 * A coloured band behind a note's line.
 * @param {Note} note
 */
function bandOf({ kind, line }) {
  if (!line) return undefined;
  const band = h("div", { class: `band ${kind}` });
  band.style.setProperty("--line-number", String(line));
  return band;
}

/** @param {HTMLTextAreaElement} area @param {string[]} lines @param {number} line from 1 */
function selectLine(area, lines, line) {
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  area.focus({ preventScroll: true });
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
}

/** @param {number[] | undefined} unusedRules */
function usageInWords(unusedRules) {
  if (!unusedRules) return "Paste a game, or drop its file, anywhere.";
  if (!unusedRules.length) return "This level's solution uses every rule.";
  return `This level's solution leaves ${counted(unusedRules.length, "rule")} unused.`;
}

/** @param {Model} model */
export function editor(model) {
  const area = textField(model);
  const numbers = h("div", { class: "numbers", "aria-hidden": "true" });
  const bands = h("div");
  const sheet = h("div", { class: "sheet" }, bands, numbers, area);
  const usage = h("p", { class: "quiet usage" });
  const list = h("ul", { class: "faults" });
  const analysis = new Query("v1/puzzlescript/analyze", ANALYZING_MS, update);

  /** @param {HTMLElement} band */
  const scrollTo = (band) => sheet.scrollTo({ top: band.offsetTop - sheet.clientHeight / 2 });

  /** @type {(text: string, validation?: Validation, unusedRules?: number[]) => void} */
  const show = whenChanged((text, validation, unusedRules) => {
    const lines = text.split("\n");
    area.rows = lines.length + 1;
    numbers.textContent = lines.map((_, i) => i + 1).join("\n");
    usage.textContent = usageInWords(unusedRules);
    const notes = notesOn(lines, validation, unusedRules ?? []);
    const marks = notes.map(bandOf);
    const items = notes.map(({ kind, line = 0, detail }, i) => {
      const band = marks[i];
      const goTo = () => {
        selectLine(area, lines, line);
        if (band) scrollTo(band);
      };
      return h("li", { class: kind }, band ? button(detail, goTo, undefined, { class: "link" }) : detail);
    });
    fill(bands, ...marks);
    fill(list, ...items);
    if (marks[0] && document.activeElement !== area) scrollTo(marks[0]);
  });

  function update() {
    const { draft, answer, key, puzzle } = model;
    // The solution goes as `played`, so that the reply is about the very one that the page shows.
    const played = answer?.solution;
    analysis.ask(played === undefined ? undefined : `${played} ${key}`, () => ({ ...puzzle.request(draft), played }));
    show(area.value, draft.validation, analysis.reply?.unused_rules);
  }
  model.watch(update);
  return h(
    "section",
    { class: "card editor" },
    h("h2", {}, "The game's text"),
    h("div", { class: "columns" }, sheet, h("div", { class: "notes" }, usage, list)),
  );
}
