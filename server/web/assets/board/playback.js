// Plays a run: pause, step, speed and a scrubber.
import { icon, iconButton, select } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

/** @import { Run } from "../puzzles/descriptor.js" */

const SPEEDS = ["0.25", "0.5", "1", "2", "4", "16"];
/** A tab that was hidden goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.1;
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Sends `frame` whenever `run` or `at` has changed. */
export class Playback extends EventTarget {
  /** @type {Run | undefined} */
  run;
  /** Steps so far, with a fraction while one is under way. */
  at = 0;
  /** The step that `at` is moving to. */
  #target = 0;
  #isPlaying = false;
  #frame = 0;

  #toggle = iconButton("Play", () => (this.#isPlaying ? this.seek(this.step) : this.play()), "play");
  #speed = select(
    "Speed",
    SPEEDS.map((each) => [each, `${each}×`]),
  );
  #scrubber = h("input", { type: "range", min: 0, "aria-label": "Step" });
  element = h(
    "fieldset",
    { class: "playback", "aria-label": "Playback" },
    iconButton("To the start", () => this.seek(0), "rewind"),
    iconButton("Step back", () => this.seek(this.step - 1), "back"),
    this.#toggle,
    iconButton("Step forward", () => this.advanceTo(this.step + 1), "forward"),
    this.#scrubber,
    this.#speed,
  );

  constructor() {
    super();
    this.#scrubber.addEventListener("input", () => this.seek(this.#scrubber.valueAsNumber));
    this.#speed.value = "1";
    this.#toggle.classList.add("primary");
    this.load(undefined);
  }

  /** The whole step that the user has come to, though its animation may not have ended. */
  get step() {
    return this.#isPlaying ? Math.floor(this.at) : this.#target;
  }

  /** @param {Run | undefined} run */
  load(run, step = 0) {
    this.run = run;
    this.element.disabled = !run?.steps;
    this.#scrubber.max = String(run?.steps ?? 0);
    this.seek(step);
  }

  /**
   * Plays a new run, unless the user wants no motion.
   * @param {Run | undefined} run
   */
  present(run) {
    this.load(run);
    if (run && !prefersStillness.matches) this.play();
  }

  /** @param {number} step */
  seek(step) {
    this.at = this.#within(step);
    this.#moveTo(this.at, false);
  }

  /**
   * Animates the way there, or its last steps.
   * @param {number} step
   */
  advanceTo(step, animatedSteps = 1) {
    const target = this.#within(step);
    this.at = prefersStillness.matches ? target : Math.min(target, Math.max(this.at, target - animatedSteps));
    this.#moveTo(target, false);
  }

  play() {
    const end = this.#within(Infinity);
    if (this.at === end) this.at = 0;
    this.#moveTo(end, end > 0);
  }

  /** @param {number} step */
  #within(step) {
    return Math.max(0, Math.min(step, this.run?.steps ?? 0));
  }

  /** @param {number} target @param {boolean} isPlaying */
  #moveTo(target, isPlaying) {
    this.#target = target;
    if (isPlaying !== this.#isPlaying) {
      this.#isPlaying = isPlaying;
      this.#toggle.ariaLabel = this.#toggle.title = isPlaying ? "Pause" : "Play";
      fill(this.#toggle, icon(isPlaying ? "pause" : "play"));
    }
    cancelAnimationFrame(this.#frame);
    this.#showFrame(performance.now());
  }

  /** @param {number} shownAt */
  #showFrame(shownAt) {
    this.#scrubber.value = String(this.step);
    this.#scrubber.style.setProperty("--done", `${(100 * this.step) / (this.run?.steps || 1)}%`);
    this.dispatchEvent(new Event("frame"));
    if (this.at === this.#target) return;
    this.#frame = requestAnimationFrame((now) => {
      const seconds = Math.max(0, Math.min((now - shownAt) / 1000, LONGEST_FRAME_SECONDS));
      this.#pass(seconds * Number(this.#speed.value));
      if (this.at === this.#target) this.#moveTo(this.at, false);
      else this.#showFrame(now);
    });
  }

  /**
   * Steps may differ in length, and many may fit into one frame.
   * @param {number} seconds
   */
  #pass(seconds) {
    while (this.run && seconds > 0 && this.at < this.#target) {
      const step = Math.floor(this.at);
      const length = this.run.secondsOf(step);
      const left = (step + 1 - this.at) * length;
      this.at = seconds >= left ? step + 1 : this.at + seconds / length;
      seconds -= left;
    }
  }
}
