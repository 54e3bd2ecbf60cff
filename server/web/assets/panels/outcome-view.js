// Builds the elements that show a search's progress and its outcome.
import { NOT_SEARCHED } from "../model/draft.js";
import { h } from "../ui/dom.js";
import { counted, duration, figure } from "../ui/numbers.js";

/** @import { Outcome } from "../api/client.js" */
/** @import { Progress } from "../model/search.js" */
/** @import { Puzzle } from "../puzzles/descriptor.js" */

const MOST_COSTS_SHOWN = 5;

/** @type {Record<string, string>} by an outcome's `stopped_by` */
const STOP_MESSAGES = {
  time: "The time ran out.",
  memory: "The memory ran out.",
  cancelled: "The search was cancelled.",
  shutdown: "The server shut down.",
  [NOT_SEARCHED]: "This solution came with the board. Solve looks for a better one.",
};

/** @param {"good" | "bad" | "open" | "quiet"} kind @param {string} text */
export function badge(kind, text) {
  return h("span", { class: `badge ${kind}` }, text);
}

/** @param {Outcome} outcome */
export function verdictBadge({ status, optimal }) {
  if (status === "unsolvable") return badge("bad", "Unsolvable");
  if (status === "unknown") return badge("open", "No answer yet");
  return optimal ? badge("good", "Proven optimal") : badge("open", "Not proven optimal");
}

/** @param {Puzzle} puzzle @param {Outcome} outcome */
function headlineOf(puzzle, outcome) {
  if (outcome.status === "solved") return puzzle.costInWords(Number(outcome.cost), outcome);
  return outcome.status === "unsolvable" ? "No solution" : "Unknown";
}

/** @param {Puzzle} puzzle @param {Outcome} outcome */
export function outcomeView(puzzle, outcome) {
  const { optimal, reason, stopped_by: stoppedBy, solution, stats } = outcome;
  /** @type {[string, string][]} */
  const facts = [
    ...(puzzle.facts?.(outcome) ?? []),
    ["Expanded", figure(stats.expanded)],
    ["Time", duration(stats.solve_ms)],
  ];
  return h(
    "div",
    { class: "outcome" },
    h("div", { class: "spread" }, h("strong", { class: "cost" }, headlineOf(puzzle, outcome)), verdictBadge(outcome)),
    reason && h("p", {}, reason.detail),
    !optimal && !reason && boundsView(outcome),
    !!stoppedBy && !optimal && h("p", {}, STOP_MESSAGES[stoppedBy] ?? "The search was stopped."),
    h("dl", { class: "facts" }, ...facts.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)))),
    !!solution && h("code", { class: "solution", tabindex: 0 }, solution),
  );
}

/**
 * @param {Progress | undefined} progress
 * @param {number[]} costs of the solutions found so far, each cheaper than the one before
 * @param {boolean} isCancelled
 */
export function progressView(progress, costs, isCancelled) {
  return h(
    "div",
    { class: "outcome searching" },
    h(
      "div",
      { class: "spread" },
      h("strong", {}, isCancelled ? "Cancelling…" : "Searching…"),
      progress && h("span", { class: "quiet" }, counted(progress.expanded ?? 0, "position")),
    ),
    progress && boundsView(progress),
    progress &&
      h("p", { class: "quiet costs" }, costs.length > 1 && costs.slice(-MOST_COSTS_SHOWN).map(figure).join(" → ")),
  );
}

/**
 * A bar that shows the lower bound as a share of the best cost. The optimum lies in its unfilled part.
 * @param {Progress} progress
 */
function boundsView({ cost, lower_bound: bound = 0 }) {
  const isFound = typeof cost === "number";
  return h(
    "div",
    { class: "bounds" },
    h("progress", {
      max: isFound ? cost : 1,
      value: isFound ? bound : 0,
      "aria-label": "Lower bound, of the best cost",
    }),
    h(
      "div",
      { class: "spread" },
      h("span", {}, "Lower bound ", h("b", {}, figure(bound))),
      isFound ? h("span", {}, "Best so far ", h("b", {}, figure(cost))) : h("span", {}, "No solution yet"),
    ),
  );
}
