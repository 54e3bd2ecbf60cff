// Where Sokoban's levels come from: the server's numbered maps, and its generator.
import { request } from "../../api/failures.js";
import { cellsOfRows } from "../../board/cells.js";
import { iconButton, select } from "../../ui/controls.js";
import { h, whenChanged } from "../../ui/dom.js";
import { counted } from "../../ui/numbers.js";
import { sideChoice } from "../descriptor.js";

/** @import { LatestTask } from "../../api/latest-task.js" */
/** @import { Model } from "../../model/model.js" */
/** @import { Generator } from "../descriptor.js" */

const LAST_MAP = 150;

/** @param {Model} model @param {LatestTask} task */
export function mapPicker(model, task) {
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

/** @type {Generator} */
export const GENERATOR = {
  choices: [
    sideChoice([7, 9, 11], 9),
    {
      name: "boxes",
      label: "Boxes",
      choices: [1, 2, 3, 4, 5].map((count) => [String(count), counted(count, "box")]),
      usual: "3",
    },
    {
      name: "difficulty",
      label: "Difficulty",
      choices: [
        ["easy", "Easy"],
        ["medium", "Medium"],
        ["hard", "Hard"],
      ],
      usual: "medium",
    },
  ],
  fromServer: ({ level }) => ({ cells: cellsOfRows(level) }),
};
