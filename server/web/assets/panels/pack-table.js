// Solves a text of many puzzles as one streamed batch, into a table.
import { fetchResults } from "../api/client.js";
import { button, iconButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { attempt } from "../ui/notice.js";
import { verdictBadge } from "./outcome-view.js";
import { settingsOf } from "../model/reading.js";
import { duration, figure } from "../ui/numbers.js";

/** @import { ItemResult } from "../api/client.js" */
/** @import { Puzzle } from "../puzzles/descriptor.js" */
/** @import { Collection } from "../model/reading.js" */

/** A batch has 55 s in all. Each item gets a share, so that the last is reached too. */
const BATCH_MS = 50_000;
const LONGEST_ITEM_MS = 5000;
const SHORTEST_ITEM_MS = 50;
const COLUMNS = ["No.", "Title", "Cost", "Verdict", "Time"];

export class CollectionTable {
  #puzzle;
  #onPick;
  #batch = new AbortController();
  #title = h("h2");
  #tally = h("span", { class: "quiet" });
  #progress = h("progress", { "aria-label": "Puzzles done" });
  #stop = button("Stop", () => this.#batch.abort());
  #rows = h("tbody");
  element = h(
    "section",
    { class: "card collection", hidden: true },
    h(
      "div",
      { class: "spread" },
      this.#title,
      h(
        "div",
        { class: "row" },
        this.#tally,
        this.#stop,
        iconButton("Close the table", () => this.#close(), "close"),
      ),
    ),
    this.#progress,
    h(
      "div",
      { class: "scroller" },
      h("table", {}, h("thead", {}, h("tr", {}, ...COLUMNS.map((name) => h("th", {}, name)))), this.#rows),
    ),
  );

  /** @param {Puzzle} puzzle @param {(collection: Collection, item: number) => void} onPick */
  constructor(puzzle, onPick) {
    this.#puzzle = puzzle;
    this.#onPick = onPick;
  }

  /** @param {Collection} collection */
  solve(collection) {
    return attempt(async () => {
      this.#batch.abort();
      const batch = (this.#batch = new AbortController());
      this.#title.textContent = collection.source.title;
      this.element.hidden = this.#stop.hidden = false;
      try {
        await this.#stream(collection, batch.signal);
      } finally {
        if (batch === this.#batch) this.#stop.hidden = true;
      }
    });
  }

  /** Not while the user types, though: that would scroll the text away. */
  #reveal() {
    if (!document.activeElement?.matches("textarea")) this.element.scrollIntoView({ block: "nearest" });
  }

  #close() {
    this.#batch.abort();
    this.element.hidden = true;
  }

  /** @param {Collection} collection @param {AbortSignal} signal */
  async #stream(collection, signal) {
    const { source, count } = collection;
    const rows = Array.from({ length: count }, (_, item) => h("tr", {}, ...this.#cellsOf(collection, item)));
    fill(this.#rows);
    for (const row of rows) this.#rows.append(row);
    this.#reveal();
    const share = Math.max(SHORTEST_ITEM_MS, Math.min(Math.floor(BATCH_MS / count), LONGEST_ITEM_MS));
    const query = { ...settingsOf(this.#puzzle, source), time_limit_ms: share };
    let [done, solved] = [0, 0];
    this.#showTally(count, done, solved);
    for await (const result of fetchResults(`v1/${this.#puzzle.name}/batch`, {
      body: source.file ?? source.text,
      query,
      signal,
    })) {
      if (signal.aborted) return;
      const item = Number(result.item);
      fill(rows[item], ...this.#cellsOf(collection, item, result));
      if ("status" in result && result.status === "solved") solved++;
      this.#showTally(count, ++done, solved);
    }
  }

  /** @param {number} count @param {number} done @param {number} solved */
  #showTally(count, done, solved) {
    this.#progress.max = count;
    this.#progress.value = done;
    this.#tally.textContent = `${figure(done)} of ${figure(count)} done, ${figure(solved)} solved`;
  }

  /** @param {Collection} collection @param {number} item @param {ItemResult} [result] */
  #cellsOf(collection, item, result) {
    const number = h("td", {}, String(item + 1));
    const title = result?.title ?? `No. ${item + 1}`;
    if (result && "error" in result) {
      return [number, h("td", {}, title), h("td", { colspan: 3, class: "invalid" }, result.error.detail)];
    }
    const link = h(
      "td",
      {},
      button(title, () => this.#onPick(collection, item), undefined, { class: "link" }),
    );
    if (!result) return [number, link, h("td", { colspan: 3, class: "quiet" }, "…")];
    const cost = result.status === "solved" ? this.#puzzle.costInWords(Number(result.cost), result) : "";
    return [
      number,
      link,
      h("td", {}, cost),
      h("td", {}, verdictBadge(result)),
      h("td", {}, duration(result.stats.solve_ms)),
    ];
  }
}
