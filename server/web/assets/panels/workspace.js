// One puzzle's page: it lays out the parts, and connects them.
import { BoardView } from "../board/board-view.js";
import { CollectionTable } from "./pack-table.js";
import { fill, h } from "../ui/dom.js";
import { Editor } from "../model/model.js";
import { attempt } from "../ui/notice.js";
import { Painter } from "../board/painter.js";
import { examplePicker, requestPanel, settingField, sizeFields, textPanel, watch } from "./text-panel.js";
import { Playback } from "../board/playback.js";
import { sizeOf } from "../puzzles/descriptor.js";
import { read } from "../model/reading.js";
import { Solver } from "./solve-panel.js";

/** @import { Fault, Outcome } from "../api/client.js" */
/** @import { Mark } from "../board/board-view.js" */
/** @import { Pen } from "../board/pen.js" */
/** @import { Cells, Draft, Puzzle } from "../puzzles/descriptor.js" */
/** @import { Collection } from "../model/reading.js" */

/**
 * Of a text with many boards, the first is on show.
 * @param {Fault[]} faults
 * @returns {Mark[]}
 */
function marksOf(faults) {
  return faults.flatMap(({ row, col, item, detail }) =>
    row === undefined || col === undefined || item !== faults[0].item ? [] : [{ cell: [row, col], detail }],
  );
}

export class Workspace {
  playback = new Playback();
  /** Places for a puzzle's own panels: under the board, and beside the examples. */
  underBoard = h("div", { class: "under-board" });
  sources = h("div", { class: "stack" });
  #title = h("h2");
  #caption = h("p", { class: "caption" });
  /** @type {Cells} */
  #cells = [];
  /** @type {((pen: Pen) => void) | undefined} */
  #overlay;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.editor = new Editor(puzzle);
    this.view = new BoardView(puzzle);
    this.painter = new Painter(this.editor, this.view);
    this.solver = new Solver(this.editor, (...result) => this.#showOutcome(...result));
    this.table = new CollectionTable(puzzle, (...choice) => this.#openItem(...choice));
    const stage = h(
      "section",
      { class: "card stage" },
      h("div", { class: "spread" }, this.#title, sizeFields(this.editor)),
      this.painter.element,
      h("div", { class: "well" }, this.view.element, this.#caption, this.underBoard),
      this.playback.element,
    );
    this.element = this.#layOut(stage);

    watch(this.editor, (draft) => this.#showDraft(draft));
    this.editor.addEventListener("reading", () => this.#showReading());
    this.editor.addEventListener("open", () => this.#reveal());
    this.playback.addEventListener("frame", () => this.#draw());
    this.painter.addEventListener("change", () => this.#rewind());
    puzzle.extend?.(this);
  }

  /** @param {HTMLElement} stage */
  #layOut(stage) {
    const { puzzle, editor, solver } = this;
    this.sources.append(examplePicker(editor));
    return h(
      "div",
      { class: `workspace ${puzzle.name}` },
      h(
        "div",
        { class: "stack" },
        stage,
        this.table.element,
        h("div", { class: "pair" }, textPanel(editor), requestPanel(editor, solver.path)),
      ),
      h(
        "div",
        { class: "stack" },
        h(
          "section",
          { class: "card intro" },
          h("h1", {}, puzzle.label),
          h("p", { class: "quiet" }, puzzle.rules),
          this.sources,
        ),
        h(
          "section",
          { class: "card solving" },
          ...puzzle.settings.map((each) => settingField(editor, each)),
          solver.element,
        ),
      ),
    );
  }

  /**
   * Points something out on the board, until the next call.
   * @param {Mark[]} marks
   * @param {(pen: Pen) => void} [overlay]
   */
  annotate(marks, overlay) {
    this.#overlay = overlay;
    this.#draw();
    this.view.mark(marks);
  }

  /** A brush paints on the start, so that is what has to be on show. */
  #rewind() {
    if (this.painter.brush.paint && !this.puzzle.isLive) this.playback.seek(0);
    this.#draw();
  }

  /** @param {Draft} draft */
  #showDraft({ title, cells, isRead }) {
    this.#title.textContent = title;
    if (cells === this.#cells) return;
    const keepsRun = this.puzzle.isLive && isRead && String(sizeOf(cells)) === String(sizeOf(this.#cells));
    this.#cells = cells;
    if (keepsRun) this.#draw();
    else this.playback.load(undefined);
  }

  #showReading() {
    const { errors = [], collection } = this.editor.reading ?? {};
    // A live puzzle's outcome may have come first, with marks of its own.
    if (errors.length || !this.puzzle.isLive || !this.editor.draft.isRead) this.annotate(marksOf(errors));
    if (collection) this.table.solve(collection);
  }

  /** @param {Draft} draft @param {Outcome} outcome @param {boolean} wasAsked */
  #showOutcome(draft, outcome, wasAsked) {
    const { cells = [], detail = "" } = outcome.reason ?? {};
    this.annotate(cells.map((cell) => ({ cell, detail })));
    const run = this.puzzle.replay(draft, outcome);
    if (!wasAsked) return this.playback.load(run, Infinity);
    this.playback.present(run);
    if (run?.steps) this.#reveal();
  }

  /** @param {Collection} collection @param {number} item */
  #openItem({ source }, item) {
    attempt(async () => {
      const { title, cells } = await read(this.puzzle, source, item);
      this.editor.open({ title, text: this.puzzle.format(cells) });
    });
  }

  /** On a phone, the button that changed the board may be far below it. */
  #reveal() {
    this.view.element.scrollIntoView({ block: "nearest" });
  }

  #draw() {
    const { draft } = this.editor;
    const { run, at } = this.playback;
    this.view.show(draft.cells, (pen) => {
      if (run) run.draw(pen, at, draft);
      else this.puzzle.drawPieces(pen, draft);
      this.#overlay?.(pen);
    });
    const [headline, detail] = run?.caption(at) ?? ["", this.painter.help];
    fill(this.#caption, headline && h("strong", {}, headline), " ", h("span", {}, detail));
  }
}
