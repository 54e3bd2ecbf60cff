// Asks the server whether moves are legal and whether they win, and remembers its verdicts on the current board. The
// page judges no move itself.
import { request } from "../api/failures.js";
import { LatestTask } from "../api/latest-task.js";
import { gameRequestOf, isValid } from "./draft.js";

/** @import { components } from "#openapi" */
/** @import { Move } from "./draft.js" */
/** @import { Model } from "./model.js" */

/** @typedef {components["schemas"]["Verification"]} Verdict */

const VERIFYING_MS = 10_000;
const MOST_VERDICTS = 100;

export class Referee {
  #model;
  /** @type {Map<string, Verdict>} by `String(moves)`, oldest first */
  #verdicts = new Map();
  /** @type {string | undefined} the model's key, which those are for */
  #key;
  #asking = new LatestTask();

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    model.watch(() => this.#followModel());
  }

  #followModel() {
    const { key, draft } = this.#model;
    if (key !== this.#key) {
      this.#key = key;
      this.#verdicts = new Map();
      this.#asking.stop();
    }
    // A pack's game may have been played under other settings.
    const illegal = draft.played.length && this.#verdicts.get(String(draft.played))?.error;
    if (illegal) this.#model.complete({ played: draft.played.slice(0, illegal.step) });
  }

  /**
   * The verdict on moves from the start, if it is known. If not, it is asked for, and the model notifies once it is.
   * @param {Move[]} moves
   */
  verdictOn(moves) {
    const verdict = this.#verdicts.get(String(moves));
    if (!verdict && isValid(this.#model.draft)) {
      this.#asking.run(String(moves), async (signal) => {
        await this.verify(moves, signal);
        if (signal.aborted) return;
        this.#asking.stop();
        this.#model.notify();
      });
    }
    return verdict;
  }

  /**
   * @param {Move[]} moves from the start
   * @param {AbortSignal} signal
   * @returns {Promise<Verdict>}
   */
  async verify(moves, signal) {
    const { puzzle, draft } = this.#model;
    const verdicts = this.#verdicts;
    const body = { ...gameRequestOf(puzzle, draft), ...puzzle.game.verifyFields, solution: moves };
    const verdict = await request(`v1/${puzzle.name}/verify`, { body, signal, workMs: VERIFYING_MS });
    verdicts.set(String(moves), verdict);
    if (verdicts.size > MOST_VERDICTS) verdicts.delete([...verdicts.keys()][0]);
    return verdict;
  }
}
