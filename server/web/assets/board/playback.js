// The playback bar. It plays a solution or a game, with pause, single steps, a choice of speed and a slider.
import { icon, iconButton, select } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

/** @import { Replay } from "../puzzles/descriptor.js" */

const SPEEDS = ["0.25", "0.5", "1", "2", "4", "16"];
/** Longer gaps between frames are cut to this, so that a tab that was hidden goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.1;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Sends `frame` whenever `replay` or `at` has changed. */
export class Playback extends EventTarget {
  /** @type {Replay | undefined} */
  replay;
  /** Steps so far, with a fraction while one is under way. */
  at = 0;
  /** The step that `at` is moving to. */
  #target = 0;
  #isPlaying = false;
  #frame = 0;

  #toggle = iconButton("Play", () => (this.#isPlaying ? this.pause() : this.play()), "play");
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

  get isPlaying() {
    return this.#isPlaying;
  }

  /** The whole step that the user has come to, though its animation may not have ended. */
  get step() {
    return this.#isPlaying ? Math.floor(this.at) : this.#target;
  }

  /** @param {Replay | undefined} replay */
  load(replay, step = 0) {
    this.replay = replay;
    this.element.disabled = !replay?.steps;
    this.#scrubber.max = String(replay?.steps ?? 0);
    this.seek(step);
  }

  /** @param {number} stillStep is shown instead, if the user's system asks for reduced motion */
  playFromStart(stillStep) {
    if (reducedMotion.matches) return this.seek(stillStep);
    this.seek(0);
    this.play();
  }

  /** @param {number} step */
  seek(step) {
    this.at = this.#within(step);
    this.#moveTo(this.at, false);
  }

  /**
   * Goes forward to a step. The last `animatedSteps` of the way are animated, and the others skipped.
   * @param {number} step
   */
  advanceTo(step, animatedSteps = 1) {
    const target = this.#within(step);
    this.at = reducedMotion.matches ? target : Math.min(target, Math.max(this.at, target - animatedSteps));
    this.#moveTo(target, false);
  }

  pause() {
    this.seek(this.step);
  }

  play() {
    const end = this.#within(Infinity);
    if (this.at === end) this.at = 0;
    this.#moveTo(end, end > 0);
  }

  /** @param {number} step */
  #within(step) {
    return Math.max(0, Math.min(step, this.replay?.steps ?? 0));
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
    this.#scrubber.style.setProperty("--done", `${(100 * this.step) / (this.replay?.steps || 1)}%`);
    this.dispatchEvent(new Event("frame"));
    if (this.at === this.#target) return;
    this.#frame = requestAnimationFrame((now) => {
      const seconds = Math.max(0, Math.min((now - shownAt) / 1000, LONGEST_FRAME_SECONDS));
      this.#advanceBy(seconds * Number(this.#speed.value));
      if (this.at === this.#target) this.#moveTo(this.at, false);
      else this.#showFrame(now);
    });
  }

  /**
   * Steps may differ in length, and many may fit into one frame.
   * @param {number} seconds
   */
  #advanceBy(seconds) {
    while (this.replay && seconds > 0 && this.at < this.#target) {
      const step = Math.floor(this.at);
      const length = this.replay.secondsOf(step);
      const left = (step + 1 - this.at) * length;
      this.at = seconds >= left ? step + 1 : this.at + seconds / length;
      seconds -= left;
    }
  }
}
