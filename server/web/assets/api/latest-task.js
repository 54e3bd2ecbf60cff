// Runs one task that calls the server at a time, so that a late reply can't overwrite a newer one.
import { reportingFailure } from "./failures.js";

export class LatestTask {
  /** @type {unknown} what the current task is about, or undefined if there is none */
  key;
  #controller = new AbortController();

  /**
   * Starts a task in place of the current one, unless that has the same key. An undefined key only stops it.
   * @param {unknown} key
   * @param {(signal: AbortSignal) => Promise<unknown>} task
   */
  run(key, task) {
    if (key === this.key) return;
    this.stop();
    if (key === undefined) return;
    this.key = key;
    const { signal } = this.#controller;
    reportingFailure(signal, () => task(signal));
  }

  /** Aborts the current task, and removes its failure from the notice. */
  stop() {
    this.#controller.abort();
    this.#controller = new AbortController();
    this.key = undefined;
  }
}
