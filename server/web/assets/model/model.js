// Holds a puzzle's draft with its history, and keeps the server's opinion of it up to date.
import { attempt } from "../ui/notice.js";
import { inspect, sketch, textOf } from "./reading.js";

/** @import { Cells, Draft, Example, Puzzle } from "../puzzles/descriptor.js" */
/** @import { Reading } from "./reading.js" */

const MOST_UNDOS = 200;

/** Sends `change` when the draft is replaced, `open` when by another puzzle, and `reading` once it is checked. */
export class Editor extends EventTarget {
  /** @type {Draft} */
  draft = { title: "", text: "", cells: [], options: {}, isRead: false };
  /** @type {Reading | undefined} the last, which may be of an earlier draft */
  reading;
  /** @type {Draft[]} */
  #past = [];
  /** @type {unknown} */
  #gesture;
  /** @type {Promise<void> | undefined} */
  #checking;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    super();
    this.puzzle = puzzle;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  /**
   * @param {Partial<Draft>} changes
   * @param {unknown} [gesture] changes in a row that share one are undone together
   */
  change(changes, gesture) {
    const continues = gesture !== undefined && gesture === this.#gesture;
    if (!continues && this.draft.text) this.#past = [...this.#past.slice(-MOST_UNDOS), this.draft];
    this.#gesture = gesture;
    this.#replace({ ...this.draft, ...changes });
  }

  /** @param {Cells} cells @param {unknown} [gesture] */
  setCells(cells, gesture) {
    if (cells === this.draft.cells) return;
    this.change({ cells, text: this.puzzle.format(cells), isRead: true, file: undefined }, gesture);
  }

  /**
   * Begins another puzzle, under the same settings.
   * @param {Example} example
   * @param {Blob} [file]
   */
  open({ title, text, options }, file) {
    const kept = Object.entries(this.draft.options).filter(([key]) =>
      this.puzzle.settings.some(({ name }) => name === key),
    );
    const lines = text.replace(/\r\n?/g, "\n");
    this.change({ title, text: lines, file, isRead: false, options: { ...Object.fromEntries(kept), ...options } });
    this.dispatchEvent(new Event("open"));
  }

  /** @param {File} file */
  async openFile(file) {
    this.open({ title: file.name, text: await textOf(file) }, file);
  }

  undo() {
    const draft = this.#past.pop();
    this.#gesture = undefined;
    if (draft) this.#replace(draft);
  }

  /** Waits for the draft's check. One request is under way at most, however fast the edits come. */
  async isValid() {
    this.#checking ??= this.#catchUp().finally(() => (this.#checking = undefined));
    await this.#checking;
    return this.reading?.errors.length === 0;
  }

  /** @param {Draft} draft */
  #replace(draft) {
    this.draft = draft;
    this.dispatchEvent(new Event("change"));
    attempt(() => this.isValid());
  }

  async #catchUp() {
    while (this.reading?.draft !== this.draft) {
      const { draft } = this;
      const reading = await this.#read(draft);
      if (reading && draft === this.draft) this.#accept(reading.draft, reading);
    }
  }

  /** @param {Draft} draft @param {Reading | undefined} reading */
  #accept(draft, reading) {
    this.draft = draft;
    this.reading = reading;
    this.dispatchEvent(new Event("reading"));
  }

  /** @param {Draft} draft @returns {Promise<Reading | undefined>} nothing if it failed, but no longer matters */
  async #read(draft) {
    const last = this.reading;
    if (last?.draft.isRead && draft.isRead && last.draft.cells === draft.cells) {
      return { ...last, draft, collection: undefined };
    }
    try {
      return await inspect(this.puzzle, draft);
    } catch (error) {
      if (draft !== this.draft) return;
      // Or the last board and its answer would stay on show, as if they were the new text's.
      if (!draft.isRead) this.#accept(sketch(this.puzzle, draft), undefined);
      throw error;
    }
  }
}
