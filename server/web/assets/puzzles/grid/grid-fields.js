// The fields that show a grid's start and goal as numbers, and move them to a cell that is too small to point at;
// and the field for the cost of a new link.
import { sizeOf } from "../../board/cells.js";
import { isRead } from "../../model/draft.js";
import { h, whenChanged } from "../../ui/dom.js";
import { markersOf } from "./grid-markers.js";
import { LINK } from "./grid-movement.js";

/** @import { Painter } from "../../board/painter.js" */
/** @import { Model } from "../../model/model.js" */

/** @param {Model} model @param {"start" | "goal"} name @param {string} label */
function endField(model, name, label) {
  const input = h("input", {
    type: "text",
    size: 9,
    pattern: " *\\d+ *[, ] *\\d+ *",
    title: "Row, column",
    required: true,
  });
  const note = h("span", { class: "open", role: "status" });
  input.addEventListener("input", () => input.setCustomValidity(""));
  input.addEventListener("change", () => {
    const { cells, options } = model.draft;
    const cell = input.value.match(/\d+/g)?.map(Number) ?? [];
    const last = sizeOf(cells).map((side) => side - 1);
    if (cell.some((each, axis) => each > last[axis])) input.setCustomValidity(`The last cell is ${last}.`);
    if (input.reportValidity()) model.edit({ options: { ...options, [name]: String(cell) } });
  });
  /** @type {(used: string, wanted?: string) => void} */
  const show = whenChanged((used, wanted = used) => {
    input.value = used;
    input.setCustomValidity("");
    note.textContent = wanted === used ? "" : `${wanted} is off the board, so ${used} is used.`;
  });
  model.watch(() => {
    const { draft } = model;
    input.disabled = !draft.cells.length;
    if (!draft.cells.length) show("");
    else if (isRead(draft)) show(String(markersOf(draft)[name]), draft.options[name]);
  });
  return h("div", { class: "row" }, h("label", { class: "check" }, `${label} at`, input), note);
}

/**
 * It is shown while the Link tool is chosen.
 * @param {Model} model
 * @param {Painter} painter
 */
function linkCostField(model, painter) {
  const input = h("input", { type: "number", min: 0, step: "any", required: true });
  input.addEventListener("change", () => {
    if (input.reportValidity()) model.edit({ options: { ...model.draft.options, link_cost: input.value } });
  });
  const show = whenChanged((/** @type {string} */ cost) => (input.value = cost));
  model.watch(() => show(model.draft.options.link_cost ?? "0"));
  const element = h("div", { class: "row", hidden: true }, h("label", { class: "check" }, "New links cost", input));
  painter.addEventListener("change", () => (element.hidden = painter.brush !== LINK));
  return element;
}

/** @param {Model} model @param {Painter} painter */
export function boardFields(model, painter) {
  const ends = [endField(model, "start", "Start"), endField(model, "goal", "Goal")];
  return h("div", { class: "row ends" }, ...ends, linkCostField(model, painter));
}
