// The review of the user's game, from `grade`: where moves were wasted, and where the game was lost. It appears when
// the game is won, when a hint finds it lost, or on request.
import { Query } from "../api/query.js";
import { gameRequestOf, isValid } from "../model/draft.js";
import { button, setAvailable } from "../ui/controls.js";
import { fill, h, whenChanged } from "../ui/dom.js";
import { figure } from "../ui/numbers.js";

/** @import { Model } from "../model/model.js" */
/** @import { GameControls } from "./game-controls.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @typedef {object} Grade the members of the reply that are shown. A figure that is not proven is null
 * @property {boolean} solved
 * @property {number} cost
 * @property {number | null} optimal_cost
 * @property {number | null} excess
 * @property {number | null} lost_at
 * @property {{regret: number | null}[]} steps
 * @property {string} [stopped_by]
 */
/** @typedef {{first: number, last: number, waste: number}} Detour wasteful moves in a row, counted from 0 */

const GRADING_MS = 5000;
const MOST_DETOURS = 6;

/** @param {Grade} grade */
function detoursOf({ steps }) {
  /** @type {Detour[]} */
  const detours = [];
  steps.forEach(({ regret }, place) => {
    if (!regret) return;
    const previous = detours.at(-1);
    if (previous?.last === place - 1) Object.assign(previous, { last: place, waste: previous.waste + regret });
    else detours.push({ first: place, last: place, waste: regret });
  });
  return detours;
}

/** @param {Grade} grade @param {(cost: number) => string} amount */
function summaryOf({ solved, cost, optimal_cost: least, excess, lost_at: lostAt, stopped_by: stoppedBy }, amount) {
  if (excess === 0) return `Perfect: no solution takes less than ${amount(cost)}.`;
  if (solved) return `You took ${amount(cost)}${excess ? `, and the best is ${amount(Number(least))}` : ""}.`;
  if (lostAt !== null) return "This game can no longer be won.";
  if (stoppedBy) return "This game is not finished.";
  return least === null || least < 0 ? "This puzzle has no solution." : "This game can still be won.";
}

export class ReviewPanel {
  #model;
  #stage;
  #query;
  /** @type {string | undefined} the game whose review was asked for */
  #requested;
  #button;
  #element = h("div", { class: "review", role: "status" });

  /** @param {Model} model @param {Stage} stage @param {GameControls} game */
  constructor(model, stage, game) {
    this.#model = model;
    this.#stage = stage;
    this.#query = new Query(`v1/${model.puzzle.name}/grade`, GRADING_MS, () => this.#update());
    this.#button = button("Review", () => game.inTurn(() => this.open()), "check");
    game.buttons.append(this.#button);
    game.element.append(this.#element);
    model.watch(() => this.#update());
  }

  get #gameKey() {
    const { draft, key } = this.#model;
    return draft.played.length && isValid(draft) ? `${draft.played} ${key}` : undefined;
  }

  open() {
    if (!this.#gameKey) return;
    this.#requested = this.#gameKey;
    if (!this.#query.reply && !this.#query.isWaiting) this.#query.forget();
    this.#stage.switchTo(true);
  }

  #update() {
    const { puzzle, draft } = this.#model;
    const { showsGame, referee } = this.#stage;
    const key = this.#gameKey;
    setAvailable(this.#button, key !== undefined);
    const isWanted = key && showsGame && (key === this.#requested || referee.verdictOn(draft.played)?.solved);
    this.#query.ask(isWanted ? key : undefined, () => ({ ...gameRequestOf(puzzle, draft), solution: draft.played }));
    this.#show(this.#query.reply, this.#query.isWaiting);
  }

  /** @type {(grade: Grade | undefined, isWaiting: boolean) => void} */
  #show = whenChanged((grade, isWaiting) => {
    if (this.#element.contains(document.activeElement)) this.#stage.view.surface.focus();
    if (!grade) return fill(this.#element, isWaiting && "Reviewing…");
    const { amount } = this.#model.puzzle.game;
    const detours = detoursOf(grade).sort((a, b) => b.waste - a.waste);
    const others = detours.splice(MOST_DETOURS).reduce((sum, { waste }) => sum + waste, 0);
    const remarks = detours
      .sort((a, b) => a.first - b.first)
      .map(({ first, last, waste }) => this.#remark(first, last, `wasted ${amount(waste)}`, "open"));
    if (others) remarks.push(h("li", { class: "quiet" }, `Smaller detours wasted ${amount(others)}`));
    if (grade.lost_at !== null) remarks.push(this.#remark(grade.lost_at, grade.lost_at, "lost the game", "bad"));
    fill(
      this.#element,
      h("p", {}, summaryOf(grade, amount), !!grade.stopped_by && " Not every move could be judged in time."),
      remarks.length > 0 && h("ul", {}, ...remarks),
    );
  });

  /**
   * A remark on some moves, which shows the position before them when it is clicked.
   * @param {number} first
   * @param {number} last
   * @param {string} text
   * @param {"open" | "bad"} kind
   */
  #remark(first, last, text, kind) {
    const moves = first === last ? `Move ${figure(first + 1)}` : `Moves ${figure(first + 1)} to ${figure(last + 1)}`;
    const show = () => this.#stage.playback.seek(first);
    return h("li", {}, button(`${moves} ${text}`, show, undefined, { class: kind }));
  }
}
