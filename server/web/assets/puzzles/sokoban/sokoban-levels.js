// Sokoban levels from the server: the numbered maps, and new ones.
import { fetchJson } from "../../api/client.js";
import { button, field, iconButton, select } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { attempt } from "../../ui/notice.js";
import { watch } from "../../panels/text-panel.js";
import { counted } from "../../ui/numbers.js";

/** @import { Editor } from "../../model/model.js" */

const LAST_MAP = 150;

/** @param {Editor} editor */
export function mapPicker(editor) {
  let wanted = 0;
  /** @param {number} number */
  function open(number) {
    wanted = Math.max(0, Math.min(number, LAST_MAP));
    attempt(async () => {
      const map = await fetchJson(`v1/sokoban/levels/${wanted}`);
      if (map.number === wanted) editor.open({ title: `Map ${map.number}`, text: map.level.join("\n") });
    });
  }
  const picker = select("Map", [["", "Pick…"]], (value) => open(Number(value)));
  picker.options[0].disabled = true;
  for (let number = 0; number <= LAST_MAP; number++) picker.add(new Option(`Map ${number}`, String(number)));
  watch(editor, ({ title }) => (picker.value = /^Map (\d+)$/.exec(title)?.[1] ?? ""));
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

/** @param {Editor} editor */
export function generatorPanel(editor) {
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

  async function generate() {
    const side = Number(sizes.value);
    const body = { rows: side, cols: side, boxes: Number(boxes.value), difficulty: difficulty.value };
    start.ariaBusy = "true";
    try {
      const { level, seed, moves } = await fetchJson("v1/sokoban/generate", { body });
      editor.open({ title: `Seed ${seed}, par ${counted(moves, "move")}`, text: level.join("\n") });
    } finally {
      start.ariaBusy = null;
    }
  }
  const start = button("Generate", () => start.ariaBusy || attempt(generate));
  const options = h(
    "details",
    { class: "generator" },
    h("summary", {}, "Options"),
    h("div", { class: "stack" }, field("Size", sizes), field("Boxes", boxes), field("Difficulty", difficulty)),
  );
  return h("div", { class: "field generate" }, h("span", {}, "New level"), start, options);
}
