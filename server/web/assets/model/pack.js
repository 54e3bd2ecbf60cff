// A pack is a text or a file with many puzzles. It is solved in rounds, each of one or more streamed batches.
import { streamBatch } from "../api/client.js";
import { withRetries } from "../api/failures.js";
import { boardKey } from "../board/cells.js";
import { bestOf, isFinal, isValid, requestKey, settingsOf, storedOutcome } from "./draft.js";

/** @import { Fault, ItemResult, Outcome } from "../api/client.js" */
/** @import { Cells } from "../board/cells.js" */
/** @import { Puzzle } from "../puzzles/descriptor.js" */
/** @import { Definition, Draft, Move, Options, Source } from "./draft.js" */
/** @import { ReadBoard } from "./reading.js" */

/**
 * @typedef {object} PackItem
 * @property {string} title
 * @property {Cells} cells
 * @property {Options} options
 * @property {Definition} [definition]
 * @property {string} [solution] the best that was known before this pack's searches
 * @property {string[]} [otherSolutions] those that were found with other settings
 * @property {Move[]} [played] the user's game
 * @property {boolean} [isEdited] `cells` is what the user has made of it
 * @property {string} [error] why it can't be solved
 * @property {string} [warning] what the server had to assume when it read this item
 * @property {number} [duplicateOf] the place of an earlier item that is the same puzzle
 */

/**
 * All of a pack that is saved for a reload.
 * @typedef {object} PackData
 * @property {string} title
 * @property {Source} [source]
 * @property {Options} options
 * @property {PackItem[]} items
 * @property {Draft["validation"]} [validation] of a game's text
 * @property {number} [itemMs]
 * @property {boolean[]} [tried] for each item. By default, those with an outcome
 * @property {(Outcome | undefined | null)[]} [outcomes] for each item
 */

const BATCH_MS = 30_000;
/** An item's time limit in the first round. It grows by the factor each time that every item has been tried. */
const FIRST_ITEM_MS = 1000;
const ITEM_TIME_FACTOR = 5;
/** Less than the factor, so that on a server with one worker each round still gives an item more time. */
const ASSUMED_WORKERS = 4;

export class Pack {
  /** @type {Map<string, Outcome>} by `requestKey` */
  answers = new Map();
  /** False until the first round, which starts by itself. */
  wasStarted;
  #puzzle;
  /** @type {Set<string>} the items whose search has started, by `requestKey` */
  #tried = new Set();
  /** @type {Set<string>} */
  #allKeys = new Set();
  /** @type {Map<PackItem, string>} */
  #keys = new Map();

  /** @param {Puzzle} puzzle @param {PackData} data */
  constructor(puzzle, { title, source, validation, options, items, itemMs = FIRST_ITEM_MS, outcomes, tried }) {
    this.#puzzle = puzzle;
    this.title = title;
    this.source = source;
    this.validation = validation;
    this.options = options;
    this.items = items;
    this.itemMs = itemMs;
    this.wasStarted = outcomes !== undefined;
    items.forEach((item, place) => {
      const key = this.#register(item);
      const outcome = outcomes?.[place] ?? storedOutcome(puzzle, item);
      if (outcome) this.answers.set(key, outcome);
      if (tried?.[place] ?? outcomes?.[place]) this.#tried.add(key);
    });
  }

  /** @param {PackItem} item */
  #register(item) {
    const key = requestKey(this.#puzzle, item);
    this.#keys.set(item, key);
    this.#allKeys.add(key);
    return key;
  }

  /** @param {Puzzle} puzzle @param {Draft} draft @param {ReadBoard[]} boards @param {Fault[]} faults errors first */
  static fromReading(puzzle, { title, source, validation, options }, boards, faults) {
    const firstFaults = new Map(faults.toReversed().map(({ item, detail }) => [item, detail]));
    const items = boards.map((board, place) => ({
      title: board.title || `${title}, no. ${place + 1}`,
      options,
      ...(board.board ? puzzle.fromServer(board, { options }) : { cells: [] }),
      ...(board.valid
        ? { warning: firstFaults.get(place) }
        : { warning: undefined, error: firstFaults.get(place) ?? "It is not valid." }),
    }));
    return new Pack(puzzle, { title, source, validation, options, items });
  }

  /** @returns {PackData} */
  toJSON() {
    const { title, source, validation, options, items, itemMs } = this;
    const outcomes = items.map((item) => this.answerOf(item));
    const tried = items.map((item) => this.#wasTried(item));
    return { title, source, validation, options, items, itemMs, outcomes, tried };
  }

  /**
   * Whether other settings would ask something else of the items.
   * @param {Options} options
   */
  differsIn(options) {
    return (
      requestKey(this.#puzzle, { cells: [], options: this.#settingsFrom(options, this.options) }) !==
      requestKey(this.#puzzle, { cells: [], options: this.options })
    );
  }

  /** @param {Options} chosen @param {Options} options gives all that is not a setting, such as a start cell */
  #settingsFrom(chosen, options) {
    /** @param {[string, string]} option */
    const isSetting = ([name]) => this.#puzzle.settings.some((each) => each.name === name);
    const others = Object.entries(options).filter((option) => !isSetting(option));
    return Object.fromEntries([...others, ...Object.entries(chosen).filter(isSetting)]);
  }

  /**
   * The same puzzles, to be solved with other settings. Their games and solutions are kept.
   * @param {Options} chosen
   */
  withSettings(chosen) {
    const items = this.items.map((item) => ({
      ...item,
      options: this.#settingsFrom(chosen, item.options),
      solution: this.answerOf(item)?.solution,
      otherSolutions: this.solutionsOf(item),
    }));
    const { title, source, validation, options } = this;
    return new Pack(this.#puzzle, { title, source, validation, options: this.#settingsFrom(chosen, options), items });
  }

  /**
   * Keeps what the user has done with an item: a game, or the mending of its faults.
   * @param {Draft} draft one that was opened from this pack
   */
  takeWork(draft) {
    const item = this.items[draft.place ?? -1];
    if (!item || !isValid(draft)) return;
    if (item.error || item.isEdited) this.takeEdit(draft);
    if (!this.lacksEdit(draft)) item.played = draft.played;
  }

  /**
   * Whether a draft from this pack is a valid board other than its item's.
   * @param {Draft} draft
   */
  lacksEdit(draft) {
    const item = this.items[draft.place ?? -1];
    return item !== undefined && isValid(draft) && boardKey(draft.cells) !== boardKey(item.cells);
  }

  /**
   * Puts a draft's board in place of its item's.
   * @param {Draft} draft
   */
  takeEdit(draft) {
    if (!this.lacksEdit(draft)) return;
    const { cells, place = -1 } = draft;
    const cleared = { error: undefined, solution: undefined, otherSolutions: undefined, duplicateOf: undefined };
    this.#register(Object.assign(this.items[place], { cells, isEdited: true, ...cleared }));
  }

  /**
   * Takes the games and the answers of the puzzles that an earlier pack has too.
   * @param {Pack} earlier
   */
  inherit(earlier) {
    const games = new Map(earlier.items.map((item) => [earlier.#keys.get(item), item.played]));
    for (const [item, key] of this.#keys) {
      const answer = earlier.answers.get(key);
      item.played = games.get(key);
      if (answer) this.answers.set(key, bestOf(this.answers.get(key), answer));
      if (answer && isFinal(answer)) this.#tried.add(key);
    }
  }

  /** @param {PackItem} item */
  solutionsOf(item) {
    const all = new Set([...(item.otherSolutions ?? []), this.answerOf(item)?.solution]);
    return [...all].filter((solution) => solution !== undefined);
  }

  /** @param {PackItem} item */
  #wasTried(item) {
    return this.#tried.has(this.#keys.get(item) ?? "");
  }

  /** @param {PackItem} item */
  answerOf(item) {
    return this.answers.get(this.#keys.get(item) ?? "");
  }

  /**
   * Stores an outcome if its request is that of an item.
   * @param {string} key
   * @param {Outcome} outcome
   */
  addAnswer(key, outcome) {
    if (!this.#allKeys.has(key)) return;
    this.answers.set(key, bestOf(this.answers.get(key), outcome));
    this.#tried.add(key);
  }

  /** The valid items that no search has started on. */
  get untried() {
    return this.items.filter((item) => !item.error && !this.#wasTried(item));
  }

  /** The items whose search ran out of time. */
  get unfinished() {
    return this.items.filter((item) => {
      const answer = this.answerOf(item);
      return answer && this.#wasTried(item) && !isFinal(answer);
    });
  }

  /**
   * Solves the untried items or, if there are none, gives the unfinished ones more time.
   * @param {AbortSignal} signal
   * @param {() => void} onResult
   */
  async solveRound(signal, onResult) {
    // A file that can hold solutions is itself the first batch, so that the server starts from them. Any other is sent
    // as items, which also carry what the file does not say, such as the tiles' goal.
    const isAsRead = !this.wasStarted && !this.items.some((item) => item.isEdited);
    const source = isAsRead && this.#puzzle.packTools ? this.source : undefined;
    this.wasStarted = true;
    const { untried, unfinished } = this;
    if (untried.length) return this.#solveBatch(untried, source, signal, onResult);

    // A batch shares its time among its items. In one batch, many items would get no more time than they had before.
    this.itemMs = Math.min(this.itemMs * ITEM_TIME_FACTOR, BATCH_MS);
    const count = Math.ceil((ASSUMED_WORKERS * BATCH_MS) / this.itemMs);
    while (unfinished.length) await this.#solveBatch(unfinished.splice(0, count), undefined, signal, onResult);
  }

  /**
   * After a lost connection, it goes on with the items that had no final result yet.
   * @param {PackItem[]} items
   * @param {Source | undefined} source the whole pack, to send in place of the items
   * @param {AbortSignal} signal
   * @param {() => void} onResult
   */
  #solveBatch(items, source, signal, onResult) {
    const waiting = new Set(items);
    const limits = { time_limit_ms: this.itemMs, batch_time_limit_ms: BATCH_MS, include_interim: true };
    const query = { ...settingsOf(this.#puzzle, this.options), ...limits };

    return withRetries(signal, async (onRecovery) => {
      if (!waiting.size) return;
      const sent = source ? this.items : [...waiting];
      // An item may be edited while the batch runs.
      const keys = sent.map((item) => this.#keys.get(item));
      const call = source
        ? { body: source.bytes ?? source.text, query: { ...query, ...source.options } }
        : { body: this.#batchOf(sent), query };
      await streamBatch(`v1/${this.#puzzle.name}/batch`, { ...call, signal, workMs: BATCH_MS }, (result) => {
        const item = sent[result.item];
        source = undefined;
        if (!result.interim) waiting.delete(item);
        if (keys[result.item] === this.#keys.get(item)) this.#addResult(item, result);
        onRecovery();
        onResult();
      });
    });
  }

  /**
   * A game's text is sent once for all its levels.
   * @param {PackItem[]} items
   */
  #batchOf(items) {
    const requests = items.map((item) => ({ ...this.#requestOf(item), game: undefined }));
    return { game: items[0].definition?.text, items: requests };
  }

  /**
   * Where the puzzle allows it, a search starts from the best solution so far.
   * @param {PackItem} item
   */
  #requestOf(item) {
    const { packTools, request } = this.#puzzle;
    const { solution } = this.answerOf(item) ?? {};
    return packTools && solution ? packTools.requestFrom(item.cells, solution) : request({ ...item, played: [] });
  }

  /** @param {PackItem} item @param {ItemResult} result */
  #addResult(item, result) {
    const { error, started } = /** @type {{error?: {detail: string}, started?: boolean}} */ (result);
    if (error) item.error ??= error.detail;
    else if (started !== false) this.addAnswer(this.#keys.get(item) ?? "", /** @type {Outcome} */ (result));
  }
}
