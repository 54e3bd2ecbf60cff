// The controls that get a Sokoban level from the server: one of its numbered maps, or a generated one.
import { request } from "../../api/failures.js";
import { LatestTask } from "../../api/latest-task.js";
import { cellsOfRows } from "../../board/cells.js";
import { button, field, iconButton, select } from "../../ui/controls.js";
import { h, whenChanged } from "../../ui/dom.js";
import { counted } from "../../ui/numbers.js";

/** @import { Model } from "../../model/model.js" */

const LAST_MAP = 150;
const GENERATING_MS = 10_000;

/**
 * Both controls share one task, which ends when the board changes. So a slow reply can't replace a later choice.
 * @param {Model} model
 */
export function levelSources(model) {
  const task = new LatestTask();
  const stopAtChange = whenChanged((/** @type {unknown} */ board) => board && task.stop());
  model.watch(() => stopAtChange(model.draft.source ?? model.draft.cells));
  return [mapPicker(model, task), generator(model, task)];
}

/** @param {Model} model @param {LatestTask} task */
function mapPicker(model, task) {
  const picker = select("Map", [["", "Pick…"]], (value) => open(Number(value)));
  picker.options[0].disabled = true;
  for (let number = 0; number <= LAST_MAP; number++) picker.add(new Option(`Map ${number}`, String(number)));
  const showTitle = whenChanged((/** @type {string} */ title) => (picker.value = /^Map (\d+)$/.exec(title)?.[1] ?? ""));
  model.watch(() => showTitle(model.draft.title));

  /** @param {number} wanted */
  function open(wanted) {
    const number = Math.max(0, Math.min(wanted, LAST_MAP));
    picker.value = String(number);
    task.run(Symbol(), async (signal) => {
      const { level, error } = await request(`v1/sokoban/levels/${number}`, { query: { show_faults: true }, signal });
      // A faulty map may lack the letters by which its notation is recognised.
      const options = error && { notation: "hbdw" };
      model.open({ title: `Map ${number}`, source: { text: level.join("\n"), options } });
    });
  }
  return h(
    "div",
    { class: "field" },
    h("span", {}, "Maps"),
    h(
      "div",
      { class: "row tight" },
      picker,
      iconButton("Previous map", () => open(Number(picker.value) - 1), "back"),
      iconButton("Next map", () => open(Number(picker.value) + 1), "forward"),
    ),
  );
}

/** @param {Model} model @param {LatestTask} task */
function generator(model, task) {
  const sizes = select("Size", [
    ["7", "7 × 7"],
    ["9", "9 × 9"],
    ["11", "11 × 11"],
  ]);
  const boxes = select(
    "Boxes",
    [1, 2, 3, 4, 5].map((count) => [String(count), counted(count, "box")]),
  );
  const difficulty = select("Difficulty", [
    ["easy", "Easy"],
    ["medium", "Medium"],
    ["hard", "Hard"],
  ]);
  [sizes.value, boxes.value, difficulty.value] = ["9", "3", "medium"];

  /** @param {AbortSignal} signal */
  async function generate(signal) {
    const side = Number(sizes.value);
    const body = { rows: side, cols: side, boxes: Number(boxes.value), difficulty: difficulty.value };
    start.ariaBusy = "true";
    try {
      const { level, seed, moves } = await request("v1/sokoban/generate", { body, signal, workMs: GENERATING_MS });
      model.open({ title: `Seed ${seed}`, cells: cellsOfRows(level), par: moves });
    } finally {
      start.ariaBusy = null;
    }
  }
  const start = button("Generate", () => start.ariaBusy || task.run(Symbol(), generate));
  const options = h(
    "details",
    { class: "generator" },
    h("summary", {}, "Options"),
    h("div", { class: "stack" }, field("Size", sizes), field("Boxes", boxes), field("Difficulty", difficulty)),
  );
  return h("div", { class: "field generate" }, h("span", {}, "Random"), start, options);
}
