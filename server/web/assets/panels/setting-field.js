// The control for one option: a row of buttons, a list, or a field to type in.
import { defaultOf } from "../model/draft.js";
import { field, segments, select } from "../ui/controls.js";
import { h, whenChanged } from "../ui/dom.js";

/** @import { Options } from "../model/draft.js" */
/** @import { Setting } from "../puzzles/descriptor.js" */

const MOST_SEGMENTS = 3;

/**
 * The options with one of them set. An option that has its default value is left out.
 * @param {Options | undefined} options
 * @param {Setting} setting
 * @param {string} value
 */
export function withOption(options, setting, value) {
  const changed = { ...options, [setting.name]: value };
  if (value === defaultOf(setting)) delete changed[setting.name];
  return changed;
}

/**
 * Gives the control's element, and a function that makes it show the value in some options.
 * @param {Setting} setting
 * @param {(value: string) => void} onChoice
 */
export function settingField(setting, onChoice) {
  const { element, show } = controlOf(setting, onChoice);
  const showValue = whenChanged(show);
  /** @param {Options} [options] */
  const showOptions = (options) => showValue(options?.[setting.name] ?? defaultOf(setting));
  return { element, show: showOptions };
}

/**
 * @param {Setting} setting
 * @param {(value: string) => void} onChoice
 * @returns {{element: HTMLElement, show: (value: string) => void}}
 */
function controlOf({ label, choices, placeholder, type = "text" }, onChoice) {
  if (choices && choices.length <= MOST_SEGMENTS) {
    const row = segments(label, choices, onChoice);
    return { element: h("div", { class: "field" }, h("span", {}, label), row.element), show: row.show };
  }
  if (choices) {
    const list = select(label, choices, onChoice);
    return { element: field(label, list), show: (value) => (list.value = value) };
  }
  const input = h("input", { type, placeholder, min: 0, step: "any", spellcheck: "false" });
  input.addEventListener("change", () => input.reportValidity() && onChoice(input.value.trim()));
  return { element: field(label, input), show: (value) => (input.value = value) };
}
