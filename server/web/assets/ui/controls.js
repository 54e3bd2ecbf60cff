// The buttons, icons and fields that the panels are made of.
import { fill, h } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  rewind: "M6 6v12M18 6l-7 6 7 6",
  undo: "M9 14L4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "M15 14l5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  new: "M12 5v14M5 12h14",
  less: "M5 12h14",
  save: "M12 4v11M8 11l4 4 4-4M5 15v5h14v-5",
  restart: "M4 4v5h5M4.6 9A8 8 0 1 1 4 13",
  hint: "M10 21h4M9 17v-2a6.5 6.5 0 1 1 6 0v2z",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  link: "M10 14l4-4M8 11l-2 2a3.5 3.5 0 0 0 5 5l2-2M16 13l2-2a3.5 3.5 0 0 0-5-5l-2 2",
  file: "M12 15V4M8 8l4-4 4 4M5 15v5h14v-5",
  check: "M5 13l4 4L19 7",
  close: "M6 6l12 12M18 6L6 18",
  theme: "M20 14A8.5 8.5 0 1 1 10 4a7 7 0 0 0 10 10z",
};
const COPIED_MS = 1500;

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.toggle("solid", name === "play");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", ICONS[name]);
  return svg;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Icon} [symbol]
 * @param {Attributes} [more]
 */
export function button(label, onclick, symbol, more) {
  return h("button", { type: "button", onclick: () => onclick(), ...more }, symbol && icon(symbol), label);
}

/** @param {string} label @param {() => unknown} onclick @param {Icon} symbol */
export function iconButton(label, onclick, symbol) {
  return button("", onclick, symbol, { class: "icon", title: label, "aria-label": label });
}

/** @param {string} label @param {...Child} control */
export function field(label, ...control) {
  return h("label", { class: "field" }, h("span", {}, label), ...control);
}

/**
 * @param {string} label for screen readers
 * @param {[value: string, label: string][]} choices
 * @param {(value: string) => unknown} [onChoice]
 */
export function select(label, choices, onChoice) {
  const options = choices.map(([value, text]) => h("option", { value }, text));
  const element = h("select", { "aria-label": label }, ...options);
  element.addEventListener("change", () => onChoice?.(element.value));
  return element;
}

/** @param {string} label @param {() => unknown} onChange */
export function checkbox(label, onChange) {
  const input = h("input", { type: "checkbox", onchange: () => onChange() });
  return { input, element: h("label", { class: "check" }, input, label) };
}

/**
 * Marks a button as having no effect now. Unlike `disabled`, this does not take the focus from it.
 * @param {HTMLElement} element
 * @param {boolean} isAvailable
 */
export function setAvailable(element, isAvailable) {
  element.ariaDisabled = String(!isAvailable);
}

let groupCount = 0;

/**
 * Radio buttons that look like a row of buttons, and so keep the browser's keyboard handling.
 * @param {string} label
 * @param {[value: string, ...content: Child[]][]} choices
 * @param {(value: string) => unknown} onChoice
 */
export function segments(label, choices, onChoice) {
  const name = `segments-${++groupCount}`;
  const inputs = choices.map(([value], i) =>
    h("input", { type: "radio", name, value, checked: i === 0, onchange: () => onChoice(value) }),
  );
  const labels = choices.map(([, ...content], i) => h("label", {}, inputs[i], ...content));
  return {
    element: h("div", { class: "segments", role: "radiogroup", "aria-label": label }, ...labels),
    /** @param {string} value */
    show(value) {
      for (const input of inputs) input.checked = input.value === value;
    },
  };
}

/** @param {string} label @param {() => string} text @param {Icon} [symbol] */
export function copyButton(label, text, symbol = "copy") {
  const element = button(
    label,
    async () => {
      await copy(text());
      fill(element, icon("check"), label);
      setTimeout(() => fill(element, icon(symbol), label), COPIED_MS);
    },
    symbol,
  );
  return element;
}

/**
 * The Clipboard API is missing over plain HTTP, unless the host is localhost.
 * @param {string} text
 */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    document.addEventListener(
      "copy",
      (event) => {
        event.clipboardData?.setData("text/plain", text);
        event.preventDefault();
      },
      { once: true },
    );
    document.execCommand("copy");
  }
}
