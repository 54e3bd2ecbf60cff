// Keeps a route's reply with the question that it answers, so that it is shown for no other.
import { request } from "./failures.js";
import { LatestTask } from "./latest-task.js";

export class Query {
  /** @type {any} undefined until it has come */
  reply;
  isWaiting = false;
  #task = new LatestTask();
  #path;
  #workMs;
  #onReply;

  /** @param {string} path @param {number} workMs the request's time limit @param {() => void} onReply */
  constructor(path, workMs, onReply) {
    this.#path = path;
    this.#workMs = workMs;
    this.#onReply = onReply;
  }

  /**
   * Sends a request, unless its key is that of the last. Without a key, it only forgets the reply.
   * @param {string | undefined} key
   * @param {() => object} fields
   */
  ask(key, fields) {
    if (key === this.#task.key) return;
    this.reply = undefined;
    this.isWaiting = key !== undefined;
    this.#task.run(key, async (signal) => {
      const body = { ...fields(), time_limit_ms: this.#workMs };
      const sent = request(this.#path, { body, signal, workMs: this.#workMs });
      const reply = await sent.catch(() => undefined);
      if (signal.aborted) return;
      this.reply = reply;
      this.isWaiting = false;
      this.#onReply();
      await sent;
    });
  }

  forget() {
    this.ask(undefined, () => ({}));
  }
}
