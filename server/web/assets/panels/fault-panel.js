// Lists the errors and warnings that the server found in the board. Where one of them names an option that says how
// to read the text, the control for that option is shown with it, so the user can settle the matter on the spot.
import { fill, h, whenChanged } from "../ui/dom.js";
import { figure } from "../ui/numbers.js";
import { settingField, withOption } from "./setting-field.js";

/** @import { Validation } from "../model/draft.js" */
/** @import { Model } from "../model/model.js" */
/** @import { Setting } from "../puzzles/descriptor.js" */

const MOST_FAULTS = 5;

/** @param {{detail: string}[]} faults @param {"errors" | "warnings"} kind */
function faultList(faults, kind) {
  if (!faults.length) return undefined;
  const more = faults.length - MOST_FAULTS;
  return h(
    "ul",
    { class: `faults ${kind}` },
    ...faults.slice(0, MOST_FAULTS).map(({ detail }) => h("li", {}, detail)),
    more > 0 && h("li", {}, `And ${figure(more)} more.`),
  );
}

/**
 * The control for an option that says how to read the draft's source. A new value has the source read again.
 * @param {Model} model
 * @param {Setting} setting
 */
export function readingOptionField(model, setting) {
  const control = settingField(setting, (value) => {
    const { source, title, pack } = model.draft;
    const options = withOption(source?.options, setting, value);
    if (source) model.editSource({ title: pack?.title ?? title, source: { ...source, options } });
  });
  model.watch(() => control.show(model.draft.source?.options));
  return control.element;
}

/** @param {Model} model @param {Setting} setting */
function mendField(model, setting) {
  const element = readingOptionField(model, setting);
  const name = new RegExp(`\\b${setting.name}\\b`);
  model.watch(() => {
    const { source, validation } = model.draft;
    const messages = [...(validation?.errors ?? []), ...(validation?.warnings ?? []), model.answer?.reason];
    const isNamed = messages.some((message) => name.test(message?.detail ?? ""));
    element.hidden = !source || !(isNamed || source.options?.[setting.name]);
  });
  return element;
}

/** @param {Model} model */
export function faultPanel(model) {
  const lists = h("div", { "aria-live": "polite" });
  /** @type {(validation?: Validation, remark?: string) => void} */
  const show = whenChanged((validation, remark) => {
    const warnings = [...(remark ? [{ detail: remark }] : []), ...(validation?.warnings ?? [])];
    fill(lists, faultList(validation?.errors ?? [], "errors"), faultList(warnings, "warnings"));
  });
  model.watch(() => show(model.draft.validation, model.draft.remark));
  const mends = (model.puzzle.readingOptions ?? []).map((setting) => mendField(model, setting));
  return h("div", { class: "mends" }, lists, ...mends);
}
