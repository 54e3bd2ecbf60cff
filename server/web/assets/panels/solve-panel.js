// The Solve button, and the panel under it that shows what came of it.
import { fetchJson } from "../api/client.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { solveWithProgress } from "../api/jobs.js";
import { attempt } from "../ui/notice.js";
import { faultList, outcomeView, progressView } from "./outcome-view.js";
import { requestOf } from "../model/reading.js";

/** @import { Outcome } from "../api/client.js" */
/** @import { Editor } from "../model/model.js" */
/** @import { Progress } from "../api/jobs.js" */
/** @import { Draft } from "../puzzles/descriptor.js" */

export class Solver {
  #editor;
  #onOutcome;
  /** @type {AbortController | undefined} of the search that the button began */
  #search;
  #isFollowing = false;
  /** @type {Draft | undefined} the last that a live puzzle was solved for */
  #followed;

  #button = button("Solve", () => (this.#search ? this.#search.abort() : this.solve()), undefined, {
    class: "primary solve",
  });
  #faults = h("div", { "aria-live": "polite" });
  #progress = h("div");
  #outcome = h("div", { "aria-live": "polite" });
  element = h("div", { class: "solver" }, this.#button, this.#faults, this.#progress, this.#outcome);

  /** @param {Editor} editor @param {(draft: Draft, outcome: Outcome, wasAsked: boolean) => void} onOutcome */
  constructor(editor, onOutcome) {
    this.#editor = editor;
    this.#onOutcome = onOutcome;
    this.path = `v1/${editor.puzzle.name}/solve`;
    editor.addEventListener("change", () => this.#onChange());
    editor.addEventListener("reading", () => this.#onReading());
    addEventListener("pagehide", () => this.#search?.abort());
  }

  solve() {
    return attempt(async () => {
      if (!(await this.#editor.isValid())) return this.#faults.scrollIntoView({ block: "nearest" });
      const { puzzle, draft } = this.#editor;
      const search = new AbortController();
      this.#replaceSearch(search);
      try {
        const outcome = await solveWithProgress(this.path, requestOf(puzzle, draft), {
          signal: search.signal,
          onProgress: (progress) => search === this.#search && this.#showProgress(progress),
        });
        if (search === this.#search) this.#show(draft, outcome, true);
      } finally {
        if (search === this.#search) this.#replaceSearch(undefined);
      }
    });
  }

  /** @param {AbortController | undefined} search */
  #replaceSearch(search) {
    this.#search?.abort();
    this.#search = search;
    this.#button.textContent = search ? "Cancel" : "Solve";
    fill(this.#progress);
  }

  /** @param {Progress} progress */
  #showProgress(progress) {
    fill(this.#outcome);
    fill(this.#progress, progressView(progress));
  }

  /** @param {Draft} draft @param {Outcome} outcome @param {boolean} wasAsked */
  #show(draft, outcome, wasAsked) {
    fill(this.#outcome, outcomeView(this.#editor.puzzle, outcome));
    this.#onOutcome(draft, outcome, wasAsked);
  }

  /** A live puzzle keeps its outcome until the next one comes, so that nothing flickers. */
  #onChange() {
    this.#replaceSearch(undefined);
    if (this.#canFollow) this.#follow();
    else fill(this.#outcome);
  }

  #onReading() {
    const { errors = [], warnings = [] } = this.#editor.reading ?? {};
    fill(this.#faults, faultList(errors, "errors"), faultList(warnings, "warnings"));
    if (this.#canFollow) this.#follow();
  }

  /** Painting can't spoil a valid live puzzle, so there is no need to wait for its check. */
  get #canFollow() {
    const { puzzle, draft, reading } = this.#editor;
    return puzzle.isLive && draft.isRead && reading?.errors.length === 0;
  }

  /** Solves the newest draft until no newer one has come meanwhile. */
  #follow() {
    if (this.#isFollowing || this.#followed === this.#editor.draft) return;
    attempt(async () => {
      this.#isFollowing = true;
      try {
        while (this.#canFollow && this.#followed !== this.#editor.draft) {
          const { puzzle, draft } = this.#editor;
          const outcome = await fetchJson(this.path, { body: requestOf(puzzle, draft) });
          this.#followed = draft;
          if (this.#canFollow) this.#show(draft, outcome, false);
        }
      } catch (error) {
        fill(this.#outcome);
        throw error;
      } finally {
        this.#isFollowing = false;
      }
    });
  }
}
