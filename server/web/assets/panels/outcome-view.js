// What the server said of a puzzle: its faults, a search's progress, or the outcome.
import { h } from "../ui/dom.js";
import { counted, duration, figure } from "../ui/numbers.js";

/** @import { Fault, Outcome } from "../api/client.js" */
/** @import { Progress } from "../api/jobs.js" */
/** @import { Puzzle } from "../puzzles/descriptor.js" */

const MOST_FAULTS = 5;

/** @type {Record<string, string>} */
const STOPS = {
  time: "The time ran out",
  memory: "The memory ran out",
  cancelled: "You cancelled the search",
  shutdown: "The server shut down",
};

/** @param {Fault[]} faults @param {"errors" | "warnings"} kind */
export function faultList(faults, kind) {
  const more = faults.length - MOST_FAULTS;
  return (
    faults.length > 0 &&
    h(
      "ul",
      { class: `faults ${kind}` },
      ...faults.slice(0, MOST_FAULTS).map(({ detail }) => h("li", {}, detail)),
      more > 0 && h("li", {}, `And ${figure(more)} more.`),
    )
  );
}

/** @param {Outcome} outcome */
export function verdictBadge({ status, optimal }) {
  const [kind, text] =
    status === "unsolvable"
      ? ["bad", "Unsolvable"]
      : status === "unknown"
        ? ["open", "No answer yet"]
        : optimal
          ? ["good", "Proven optimal"]
          : ["open", "Not proven optimal"];
  return h("span", { class: `badge ${kind}` }, text);
}

/** @param {Puzzle} puzzle @param {Outcome} outcome */
export function outcomeView(puzzle, outcome) {
  const { status, cost, optimal, reason, stopped_by: stop, solution, stats } = outcome;
  const headline = status === "solved" ? puzzle.costInWords(Number(cost), outcome) : reason ? "No solution" : "Unknown";
  /** @type {[string, string][]} */
  const facts = [
    ...(puzzle.facts?.(outcome) ?? []),
    ["Expanded", figure(stats.expanded)],
    ["Time", duration(stats.solve_ms)],
  ];
  return h(
    "div",
    { class: "outcome" },
    h("div", { class: "spread" }, h("strong", { class: "cost" }, headline), verdictBadge(outcome)),
    reason && h("p", {}, reason.detail),
    !optimal && !reason && boundsView(outcome),
    !!stop && !optimal && h("p", {}, `${STOPS[stop] ?? "The search was stopped"}.`),
    h("dl", { class: "facts" }, ...facts.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)))),
    !!solution && h("code", { class: "solution", tabindex: 0 }, solution),
  );
}

/** @param {Progress} progress */
export function progressView(progress) {
  return h(
    "div",
    { class: "outcome searching" },
    h(
      "div",
      { class: "spread" },
      h("strong", {}, "Searching…"),
      h("span", { class: "quiet" }, counted(progress.expanded ?? 0, "position")),
    ),
    boundsView(progress),
  );
}

/**
 * The optimum lies in the gap at the bar's right end.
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
