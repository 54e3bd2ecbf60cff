// Builds elements. Strings only ever become text nodes, so no title or message can turn into markup.

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * An attribute such as `onclick` takes a listener. One that is false or undefined is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/**
 * Gives a function that calls `draw` only when one of its arguments differs from the last call's. Elements that are
 * left alone keep their focus and selection, and screen readers don't announce them again.
 * @template {any[]} Inputs
 * @param {(...inputs: Inputs) => void} draw
 * @returns {(...inputs: Inputs) => void}
 */
export function whenChanged(draw) {
  /** @type {Inputs | undefined} */
  let last;
  return (...inputs) => {
    if (last?.every((each, i) => each === inputs[i])) return;
    last = inputs;
    draw(...inputs);
  };
}

/**
 * An element that the page's HTML is known to have.
 * @param {string} selector
 */
export function part(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * Whether Ctrl, Command or Alt is held.
 * @param {KeyboardEvent | MouseEvent} event
 */
export function isShortcut({ ctrlKey, metaKey, altKey }) {
  return ctrlKey || metaKey || altKey;
}

/**
 * Whether the event comes from a text field, which pastes and undoes by itself.
 * @param {{target: EventTarget | null}} event
 */
export function isFromField({ target }) {
  return (
    target instanceof Element && target.matches("textarea, input:not([type=radio], [type=range], [type=checkbox])")
  );
}
