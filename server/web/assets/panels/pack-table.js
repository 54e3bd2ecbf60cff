// The table of a pack's puzzles. It starts and stops the pack's rounds of solving, opens a row's puzzle, and saves the
// pack with its solutions.
import { LatestTask } from "../api/latest-task.js";
import { button, iconButton } from "../ui/controls.js";
import { fill, h, isFromField, whenChanged } from "../ui/dom.js";
import { duration, figure } from "../ui/numbers.js";
import { badge, verdictBadge } from "./outcome-view.js";

/** @import { Outcome } from "../api/client.js" */
/** @import { Model } from "../model/model.js" */
/** @import { Pack, PackItem } from "../model/pack.js" */

const ROWS_AT_A_TIME = 500;
/** Results can come by the thousand in a second, so the page is redrawn at most this often for them. */
const REDRAW_MS = 50;

export class PackTable {
  #model;
  /** @type {Pack | undefined} */
  #pack;
  #isSolving = false;
  #solving = new LatestTask();
  #findingDuplicates = new LatestTask();
  #saving = new LatestTask();
  /** @type {number | undefined} */
  #redrawTimer;
  /** @type {(() => void)[]} one for each row, which brings it up to date */
  #rowUpdaters = [];

  #title = h("h2");
  #tally = h("span", { class: "quiet tally" });
  #progress = h("progress", { "aria-label": "Puzzles tried" });
  #action = button("", () => (this.#isSolving ? this.#stop() : this.#solve()));
  #again = button("Solve again with these settings", () => this.#solveAgain());
  #takeEdit = button("Replace the row with my edit", () => this.#replaceRow());
  #save = button("Save with solutions", () => this.#download(), "save");
  #close = iconButton("Close the table", () => this.#model.change({ pack: undefined }), "close");
  #head = h("tr");
  #rows = h("tbody");
  #more = button("Show more", () => this.#addRows());
  element = h(
    "section",
    { class: "card pack", hidden: true },
    h(
      "div",
      { class: "spread" },
      this.#title,
      h("div", { class: "row" }, this.#tally, this.#action, this.#again, this.#takeEdit, this.#save, this.#close),
    ),
    this.#progress,
    h("div", { class: "scroller" }, h("table", {}, h("thead", {}, this.#head), this.#rows), this.#more),
  );

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    const columns = ["No.", "Title", model.puzzle.editor ? "Par" : "Cost", "Verdict", "Time"];
    fill(this.#head, ...columns.map((name) => h("th", {}, name)));
    this.#close.hidden = model.puzzle.editor !== undefined;
    this.#save.hidden = !model.puzzle.packTools;
    model.watch(() => {
      if (model.draft.pack !== this.#pack) this.#takeOver(model.draft.pack);
      if (model.isPainting) return;
      this.#pack?.takeWork(model.draft);
      this.#show();
    });
  }

  /** @param {Pack | undefined} pack */
  #takeOver(pack) {
    for (const task of [this.#solving, this.#findingDuplicates, this.#saving]) task.stop();
    this.#pack = pack;
    this.#isSolving = false;
    this.#rowUpdaters = [];
    fill(this.#rows);
    this.element.hidden = !pack;
    if (!pack) return;
    this.#title.textContent = pack.title;
    this.#addRows();
    if (pack.wasStarted) return;
    this.#solve();
    this.#findingDuplicates.run(pack, async (signal) => {
      const earlier = await this.#model.puzzle.packTools?.findDuplicates(pack, signal);
      earlier?.forEach((place, i) => (pack.items[i].duplicateOf = place));
      this.#show();
    });
    // Every game has a table of levels, so that is nothing to point out.
    if (!this.#model.puzzle.editor && !isFromField({ target: document.activeElement }))
      this.element.scrollIntoView({ block: "nearest" });
  }

  #solve() {
    const pack = this.#pack;
    this.#isSolving = true;
    this.#solving.run(Symbol(), async (signal) => {
      try {
        await pack?.solveRound(signal, () => this.#redrawSoon());
      } finally {
        if (!signal.aborted) this.#isSolving = false;
        this.#redrawSoon();
      }
    });
    this.#show();
  }

  #solveAgain() {
    const { pack, options } = this.#model.draft;
    this.#model.change({ pack: pack?.withSettings(options) });
  }

  #replaceRow() {
    const { draft, key = "", answer } = this.#model;
    this.#pack?.takeEdit(draft);
    if (answer) this.#pack?.addAnswer(key, answer);
    this.#model.notify();
  }

  #stop() {
    this.#solving.stop();
    this.#isSolving = false;
    this.#show();
  }

  /** The whole page is redrawn, because a result may be that of the board on show. */
  #redrawSoon() {
    if (this.#redrawTimer !== undefined) return;
    this.#redrawTimer = setTimeout(() => {
      this.#redrawTimer = undefined;
      this.#model.notify();
    }, REDRAW_MS);
  }

  #download() {
    const [pack, tools] = [this.#pack, this.#model.puzzle.packTools];
    if (!pack || !tools) return;
    this.#saving.run(Symbol(), async (signal) => {
      const file = await tools.withSolutions(pack, signal);
      const href = URL.createObjectURL(file);
      h("a", { href, download: file.name }).click();
      signal.addEventListener("abort", () => URL.revokeObjectURL(href));
    });
  }

  #show() {
    const pack = this.#pack;
    if (!pack) return;
    const { items, untried, unfinished } = pack;
    const solved = items.filter((item) => pack.answerOf(item)?.status === "solved").length;
    const tried = items.length - untried.length;
    this.#progress.max = items.length;
    this.#progress.value = tried;
    this.#tally.textContent = `${figure(tried)} of ${figure(items.length)} tried, ${figure(solved)} solved`;
    this.#action.hidden = !this.#isSolving && !untried.length && !unfinished.length;
    this.#again.hidden = !pack.differsIn(this.#model.draft.options);
    this.#takeEdit.hidden = !pack.lacksEdit(this.#model.draft);
    if (this.#isSolving) this.#action.textContent = "Stop";
    else if (untried.length) this.#action.textContent = `Go on with the other ${figure(untried.length)}`;
    else this.#action.textContent = `Search longer for ${figure(unfinished.length)}`;
    for (const update of this.#rowUpdaters) update();
  }

  #addRows() {
    const pack = /** @type {Pack} */ (this.#pack);
    const first = this.#rowUpdaters.length;
    pack.items.slice(first, first + ROWS_AT_A_TIME).forEach((item, i) => this.#addRow(pack, item, first + i));
    this.#more.hidden = this.#rowUpdaters.length === pack.items.length;
    this.#show();
  }

  /** @param {Pack} pack @param {PackItem} item @param {number} place */
  #addRow(pack, item, place) {
    const open = () => {
      const { title, cells, options, played = [], definition } = item;
      const validation = item.error || item.warning ? undefined : { errors: [], warnings: [] };
      // A game's level is shown beside the whole text.
      const game = definition && { definition, source: pack.source, validation: pack.validation };
      this.#model.open({ title, cells, options, played: [...played], validation, pack, place, ...game }, true);
    };
    const link = button(item.title, open, undefined, { class: "link", disabled: !item.cells.length });
    const notes = h("span");
    const heading = [h("td", { class: "quiet" }, figure(place + 1)), h("td", {}, link, notes)];
    const row = this.#rows.appendChild(h("tr", {}, ...heading));
    const showResult = whenChanged(
      (
        /** @type {Outcome | undefined} */ answer,
        /** @type {string | undefined} */ error,
        /** @type {boolean} */ isSolving,
      ) => {
        while (row.cells.length > heading.length) row.deleteCell(-1);
        row.append(...this.#resultCells(answer, error, isSolving));
      },
    );
    const showNotes = whenChanged(
      (/** @type {number | undefined} */ duplicateOf, /** @type {boolean | undefined} */ isEdited) =>
        fill(
          notes,
          isEdited && badge("quiet", "Edited"),
          duplicateOf !== undefined && badge("open", `Same as no. ${figure(duplicateOf + 1)}`),
          item.warning && h("p", { class: "open" }, item.warning),
        ),
    );
    this.#rowUpdaters.push(() => {
      showResult(pack.answerOf(item), item.error, this.#isSolving);
      showNotes(item.duplicateOf, item.isEdited);
    });
  }

  /** @param {Outcome | undefined} answer @param {string | undefined} error @param {boolean} isSolving */
  #resultCells(answer, error, isSolving) {
    if (error) return [h("td", { colspan: 3, class: "bad" }, error)];
    if (!answer) return [h("td"), h("td", { class: "quiet" }, isSolving ? "…" : badge("quiet", "Not tried")), h("td")];
    const cost = answer.status === "solved" && this.#model.puzzle.costInWords(Number(answer.cost), answer);
    return [h("td", {}, cost), h("td", {}, verdictBadge(answer)), h("td", {}, duration(answer.stats.solve_ms))];
  }
}
