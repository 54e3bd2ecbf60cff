// The one owner of a puzzle page's state: the drafts, which can be undone, and the answers to their requests. The
// panels keep no puzzle of their own. They call the methods here, and redraw at the `change` event.
import { bestOf, isRead, isValid, requestKey, rulesKey, storedOutcome } from "./draft.js";

/** @import { Outcome } from "../api/client.js" */
/** @import { Edit, Puzzle } from "../puzzles/descriptor.js" */
/** @import { Draft } from "./draft.js" */

const MOST_UNDOS = 2000;
const MOST_ANSWERS = 20;
const EDITED = " (edited)";

/** @type {Draft} */
const NO_DRAFT = { title: "", cells: [], options: {}, played: [], validation: { errors: [], warnings: [] } };

/** What belongs to one board, and goes when the board is replaced or edited. */
const BOARD_RESET = {
  source: undefined,
  validation: undefined,
  played: [],
  par: undefined,
  solution: undefined,
  uncut: undefined,
  remark: undefined,
};
/** What stays through edits, and goes when another puzzle is opened. */
const ORIGIN_RESET = { implied: undefined, definition: undefined, pack: undefined, place: undefined };

/** Sends `change` after every change of state, and then `open` if another puzzle was opened. */
export class Model extends EventTarget {
  /** @type {Draft[]} oldest first. Those after `position` have been undone */
  history = [];
  position = -1;
  /** While the pointer is held down on the board, slow work such as validation waits. */
  isPainting = false;
  /** @type {Map<string, Outcome>} by `requestKey`, oldest first */
  #answers = new Map();
  /** @type {unknown} */
  #gesture;
  /** @type {{draft?: Draft, key?: string, answer?: Outcome}} */
  #lastLookUp = {};

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    super();
    this.puzzle = puzzle;
  }

  get draft() {
    return this.history[this.position] ?? NO_DRAFT;
  }

  /** The `requestKey` of the current draft, or undefined while its source is waiting to be read. */
  get key() {
    return this.#lookUp().key;
  }

  /** The best known outcome of the current draft's request. */
  get answer() {
    const { key, answer } = this.#lookUp();
    const { validation, pack } = this.draft;
    if (key === undefined || validation?.errors.length) return undefined;
    return pack?.answers.get(key) ?? answer;
  }

  /** A large board's key is a long string, so it is built and looked up once for each draft. */
  #lookUp() {
    const { draft } = this;
    if (draft !== this.#lastLookUp.draft) {
      const key = isRead(draft) ? requestKey(this.puzzle, draft) : undefined;
      const [stored, found] = [storedOutcome(this.puzzle, draft), this.#answers.get(key ?? "")];
      this.#lastLookUp = { draft, key, answer: found ? bestOf(stored, found) : stored };
    }
    return this.#lastLookUp;
  }

  get canUndo() {
    return this.position > 0;
  }

  get canRedo() {
    return this.position < this.history.length - 1;
  }

  /** @param {() => void} listener is called after every change */
  watch(listener) {
    this.addEventListener("change", listener);
  }

  notify() {
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Makes a new draft, as a step that can be undone. Options that change the rules end the game, and take the par away.
   * @param {Partial<Draft>} changes
   * @param {unknown} [gesture] changes in a row with the same gesture, such as one stroke, are one step
   */
  change(changes, gesture) {
    const { options = this.draft.options } = changes;
    const isSameGame = rulesKey(this.puzzle, options) === rulesKey(this.puzzle, this.draft.options);
    const draft = { ...this.draft, ...(!isSameGame && { played: [], par: undefined }), ...changes };
    const continues = gesture !== undefined && gesture === this.#gesture;
    const end = continues ? this.position : this.position + 1;
    this.history = [...this.history.slice(Math.max(0, end - MOST_UNDOS), end), draft];
    this.position = this.history.length - 1;
    this.#gesture = gesture;
    this.notify();
  }

  /**
   * Adds what the server has said of the current draft. That is not a step to undo.
   * @param {Partial<Draft>} findings
   */
  complete(findings) {
    this.history[this.position] = { ...this.draft, ...findings };
    this.notify();
  }

  /** The settings that the user has made, and that stay when another puzzle is opened. */
  get keptOptions() {
    const { options, implied } = this.draft;
    /** @param {[string, string]} option */
    const isKept = ([name, value]) =>
      value !== implied?.[name] && this.puzzle.settings.some((each) => each.name === name && each.isKept);
    return Object.fromEntries(Object.entries(options).filter(isKept));
  }

  /**
   * Opens another puzzle. Give it either a `source` or `cells`.
   * @param {Partial<Draft> & {title: string}} puzzle
   * @param {boolean} [hasAllOptions] as a link or a pack's row has. Only the settings of effort are then kept
   */
  open(puzzle, hasAllOptions = false) {
    const kept = this.keptOptions;
    for (const { name, isEffort } of this.puzzle.settings) {
      if (hasAllOptions && !isEffort) delete kept[name];
    }
    this.change({ ...BOARD_RESET, ...ORIGIN_RESET, ...puzzle, options: { ...kept, ...puzzle.options } });
    this.dispatchEvent(new Event("open"));
  }

  /**
   * Applies an edit that was made on the board.
   * @param {Edit} edit
   * @param {unknown} [gesture]
   */
  edit({ cells = this.draft.cells, options = this.draft.options, uncut = this.draft.uncut }, gesture) {
    if (cells !== this.draft.cells) {
      const staysValid = this.puzzle.solveLive && isValid(this.draft);
      const validation = staysValid ? NO_DRAFT.validation : undefined;
      this.change({ ...BOARD_RESET, title: this.#editedTitle, cells, options, uncut, validation }, gesture);
    } else if (options !== this.draft.options) {
      this.change({ options }, gesture);
    }
  }

  /**
   * Applies an edit of the text, or of how it is read. If that text was a whole pack, the pack is read anew.
   * @param {Partial<Draft> & Pick<Draft, "source">} changes
   * @param {unknown} [gesture]
   */
  editSource(changes, gesture) {
    const { pack, source } = this.draft;
    // Of a file, the text shows only the one board.
    const isWholePack = pack && pack.source === source && source?.bytes === changes.source?.bytes;
    const reset = isWholePack ? { title: pack.title, pack: undefined, place: undefined } : {};
    this.change({ ...BOARD_RESET, title: this.#editedTitle, ...reset, ...changes }, gesture);
  }

  get #editedTitle() {
    const { title } = this.draft;
    return title.endsWith(EDITED) ? title : title + EDITED;
  }

  undo() {
    if (this.canUndo) this.#goTo(this.position - 1);
  }

  redo() {
    if (this.canRedo) this.#goTo(this.position + 1);
  }

  /** @param {number} position */
  #goTo(position) {
    this.position = position;
    this.#gesture = undefined;
    this.notify();
  }

  /**
   * Stores an outcome, combined with what is already known of its request.
   * @param {string} key the request's
   * @param {Outcome} outcome
   */
  addAnswer(key, outcome) {
    const best = bestOf(this.#answers.get(key), outcome);
    this.#answers.delete(key);
    this.#answers.set(key, best);
    if (this.#answers.size > MOST_ANSWERS) this.#answers.delete([...this.#answers.keys()][0]);
    this.draft.pack?.addAnswer(key, best);
    this.#lastLookUp = {};
    this.notify();
  }

  /** @param {string} key */
  dropAnswer(key) {
    this.#answers.delete(key);
    this.#lastLookUp = {};
    this.notify();
  }
}
