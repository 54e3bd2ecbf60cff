// The card with the puzzle's rules, the settings and the Solve button. Under the button it shows the board's faults,
// and the progress of a search or its outcome.
import { button, setAvailable } from "../ui/controls.js";
import { fill, h, whenChanged } from "../ui/dom.js";
import { faultPanel } from "./fault-panel.js";
import { outcomeView, progressView } from "./outcome-view.js";
import { settingField, withOption } from "./setting-field.js";

/** @import { Outcome } from "../api/client.js" */
/** @import { Progress, Search } from "../model/search.js" */
/** @import { Model } from "../model/model.js" */
/** @import { Solver } from "../model/solver.js" */

/** @param {Model} model */
function settingFields(model) {
  return model.puzzle.settings.map((setting) => {
    const control = settingField(setting, (value) =>
      model.change({ options: withOption(model.draft.options, setting, value) }),
    );
    model.watch(() => {
      control.show(model.draft.options);
      control.element.hidden = setting.appliesTo?.(model.draft.options) === false;
    });
    return control.element;
  });
}

/** @param {Model} model @param {Solver} solver */
export function solvePanel(model, solver) {
  const { puzzle } = model;
  const faults = faultPanel(model);
  const solve = button("Solve", () => solver.solve(), undefined, { class: "primary solve" });
  // Cancel is a button of its own, below the progress, so that the second click of a double-click can't hit it.
  const cancel = button("Cancel", () => {
    solver.search?.cancel();
    model.notify();
  });
  const progress = h("div");
  const searching = h("div", { class: "stack", hidden: true }, progress, cancel);
  const outcome = h("div", { class: "answer", "aria-live": "polite" });

  /** @type {(search?: Search, figures?: Progress, isCancelled?: boolean) => void} */
  const showProgress = whenChanged((search, figures, isCancelled = false) =>
    fill(progress, search && progressView(figures, search.costs, isCancelled)),
  );
  /** @type {(answer?: Outcome) => void} */
  const showOutcome = whenChanged((answer) => fill(outcome, answer && outcomeView(puzzle, answer)));
  model.watch(() => {
    const { search } = solver;
    if (!search && document.activeElement === cancel) solve.focus();
    searching.hidden = !search;
    setAvailable(solve, !search);
    showProgress(search, search?.progress, search?.isCancelled);
    showOutcome(search ? undefined : model.answer);
  });
  return h(
    "section",
    { class: "card solving" },
    h("h1", {}, puzzle.label),
    h("p", { class: "quiet" }, puzzle.rules),
    ...settingFields(model),
    h("div", { class: "solver" }, solve, faults, searching, outcome),
  );
}
