// The buttons that have the server generate a puzzle: a random one with the chosen options, or the one of the day.
import { request } from "../api/failures.js";
import { defaultOf, isValid, parOf } from "../model/draft.js";
import { button, field, select, setAvailable } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { Workspace } from "./workspace.js" */

const GENERATING_MS = 10_000;

/** The date where the user is, as 2027-01-31. */
function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((each) => String(each).padStart(2, "0")).join("-");
}

/** @param {Workspace} workspace */
export function generatorPanel({ model, stage, fetchingBoard }) {
  const { name, game, generator, settings } = model.puzzle;
  const pickers = generator.choices.map((choice) => {
    const picker = select(choice.label, choice.choices ?? []);
    picker.value = defaultOf(choice);
    return picker;
  });

  /** @param {string} label @param {() => object} fields @param {string} titleStart */
  function generateButton(label, fields, titleStart) {
    /** @param {AbortSignal} signal */
    async function generate(signal) {
      const { draft, answer } = model;
      const body = { ...generator.template?.(draft, answer && parOf(game, answer)), ...fields() };
      element.ariaBusy = "true";
      try {
        const reply = await request(`v1/${name}/generate`, { body, signal, workMs: GENERATING_MS });
        const made = generator.fromServer(reply, draft);
        // Its par holds under the usual rules.
        const changed = settings.filter((setting) => setting.isRule && setting.name in model.keptOptions);
        const options = { ...Object.fromEntries(changed.map((each) => [each.name, defaultOf(each)])), ...made.options };
        model.open({ title: `${titleStart} ${reply.seed}`, par: reply.cost, ...made, options });
        stage.startPlaying();
      } finally {
        element.ariaBusy = null;
      }
    }
    const isReady = () => !generator.template || isValid(model.draft);
    const element = button(label, () => isReady() && !element.ariaBusy && fetchingBoard.run(Symbol(), generate));
    model.watch(() => setAvailable(element, isReady()));
    return element;
  }

  function chosenFields() {
    const chosen = generator.choices.map(({ name }, i) => [name, Number(pickers[i].value) || pickers[i].value]);
    const { side, ...others } = Object.fromEntries(chosen);
    return { rows: side, cols: side, ...others };
  }

  const fields = pickers.map((picker, i) => field(generator.choices[i].label, picker));
  return h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "row even" },
      generateButton("Generate", chosenFields, "Seed"),
      generateButton("Today's puzzle", () => ({ seed: today() }), "Puzzle of"),
    ),
    fields.length > 0 &&
      h("details", {}, h("summary", {}, "Options for Generate"), h("div", { class: "stack" }, ...fields)),
  );
}
