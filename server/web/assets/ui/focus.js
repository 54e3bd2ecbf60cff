// Knows how the focus came to where it is. The arrow keys stay with a control that was reached by keyboard, and go to
// the game from one that was clicked.

let isFromPointer = false;
let wasKeyPressedHere = false;

addEventListener("pointerdown", () => (isFromPointer = true), { capture: true });
addEventListener("focusin", () => (wasKeyPressedHere = false));
addEventListener("keydown", ({ key }) => {
  wasKeyPressedHere = true;
  isFromPointer &&= key !== "Tab";
});
// A list's choices open outside the page, which sees no pointer there.
addEventListener("change", () => (isFromPointer ||= !wasKeyPressedHere), { capture: true });

/**
 * Whether an element is a control that the user works with the arrow keys.
 * @param {Element | null} element the one with the focus
 */
export function keepsArrowKeys(element) {
  return !isFromPointer && !!element?.matches("select, [type=radio], [type=range]");
}
