// The light and the dark theme. The pages follow the system's setting until the user presses the theme button.
import { iconButton } from "./controls.js";
import { recall, remember } from "./storage.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

/** Sends `change`, for what is drawn on a canvas and so can't follow the style sheet. */
export const theme = new EventTarget();

export function isDark() {
  return root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches;
}

/** @param {string} name empty for the system's */
function apply(name) {
  root.dataset.theme = name;
  theme.dispatchEvent(new Event("change"));
}

export function themeButton() {
  return iconButton(
    "Switch between light and dark",
    () => {
      const name = isDark() ? "light" : "dark";
      remember("localStorage", "theme", name);
      apply(name);
    },
    "theme",
  );
}

apply(recall("localStorage", "theme"));
systemIsDark.addEventListener("change", () => theme.dispatchEvent(new Event("change")));
