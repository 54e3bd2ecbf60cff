// Enlarges a board whose cells are small, and moves it. The board scrolls as any element does, and can also be dragged.
import { button, checkbox, iconButton, setAvailable } from "../ui/controls.js";
import { h } from "../ui/dom.js";

const STEP = 2;
/** A cell's width in CSS pixels: below the first a board can be zoomed, and up to the second. */
const SMALL_CELL = 16;
const LARGEST_ZOOMED_CELL = 32;
const WHEEL_PIXELS_PER_STEP = 200;
const MIDDLE_BUTTON = 1;

export class Zoom {
  /** 1 while the whole board is shown. */
  factor = 1;
  #most = 1;
  #scroller;
  #surface;
  #onChange;
  #in = iconButton("Zoom in", () => this.#zoomBy(STEP), "new");
  #out = iconButton("Zoom out", () => this.#zoomBy(1 / STEP), "less");
  #pans = checkbox("Drag to pan", () => {});
  element = h(
    "div",
    { class: "row zoom", hidden: true },
    this.#out,
    this.#in,
    button("Fit", () => this.#zoomBy(0)),
    this.#pans.element,
  );

  /** @param {HTMLElement} scroller @param {HTMLElement} surface @param {() => void} onChange sizes the surface */
  constructor(scroller, surface, onChange) {
    this.#scroller = scroller;
    this.#surface = surface;
    this.#onChange = onChange;
    scroller.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    scroller.addEventListener("pointerdown", (event) => this.#startPan(event), { capture: true });
  }

  /** @param {number} cellSize a cell's width when the whole board is shown */
  limitFor(cellSize) {
    this.#most = cellSize < SMALL_CELL ? LARGEST_ZOOMED_CELL / cellSize : 1;
    this.factor = Math.min(this.factor, this.#most);
    this.element.hidden = this.#most === 1;
    this.#scroller.classList.toggle("zoomed", this.factor > 1);
    setAvailable(this.#in, this.factor < this.#most);
    setAvailable(this.#out, this.factor > 1);
  }

  /**
   * @param {number} ratio
   * @param {{clientX: number, clientY: number}} [point] stays over its cell. By default it is the middle
   */
  #zoomBy(ratio, point) {
    const frame = this.#scroller.getBoundingClientRect();
    const { clientX, clientY } = point ?? { clientX: frame.x + frame.width / 2, clientY: frame.y + frame.height / 2 };
    const before = this.#surface.getBoundingClientRect();
    this.factor = Math.max(1, Math.min(this.factor * ratio, this.#most));
    this.#onChange();
    const after = this.#surface.getBoundingClientRect();
    this.#scroller.scrollBy(
      after.x + ((clientX - before.x) * after.width) / before.width - clientX,
      after.y + ((clientY - before.y) * after.height) / before.height - clientY,
    );
  }

  /**
   * A pinch on a touchpad comes as the wheel with Ctrl.
   * @param {WheelEvent} event
   */
  #onWheel(event) {
    if (!event.ctrlKey || this.element.hidden) return;
    event.preventDefault();
    this.#zoomBy(STEP ** (-event.deltaY / WHEEL_PIXELS_PER_STEP), event);
  }

  /** @param {PointerEvent} press */
  #startPan(press) {
    const scroller = this.#scroller;
    const wantsPan = this.#pans.input.checked || press.button === MIDDLE_BUTTON;
    if (this.element.hidden || !wantsPan || press.target === scroller) return;
    press.stopPropagation();
    press.preventDefault();
    const [left, top] = [scroller.scrollLeft + press.clientX, scroller.scrollTop + press.clientY];
    /** @param {PointerEvent} move */
    const pan = (move) => scroller.scrollTo(left - move.clientX, top - move.clientY);
    scroller.setPointerCapture(press.pointerId);
    scroller.addEventListener("pointermove", pan);
    scroller.addEventListener("lostpointercapture", () => scroller.removeEventListener("pointermove", pan), {
      once: true,
    });
  }
}
