// The reference's list of routes, with its search field. Each route is a plain link, so the keyboard reaches it.
import { h } from "../ui/dom.js";

/** @typedef {{elementId: string, method: string, path: string, summary: string}} Route */
/** @typedef {{displayName: string, paths: Route[]}} Tag as the viewer gives it */

/** Here the list is above the route, and is folded when one is chosen. */
const NARROW_SCREEN = matchMedia("(width < 800px)");

/**
 * A search ignores case and hyphens, so that "Pac-Man" and "pacman" are one word.
 * @param {string} text
 */
function simplified(text) {
  return text.toLowerCase().replaceAll("-", "");
}

/** @param {Tag} tag */
function groupOf({ displayName, paths }) {
  const routes = paths.map(({ elementId, method, path, summary }) => ({
    link: h("a", { href: `#${elementId}` }, h("code", {}, `${method.toUpperCase()} ${path}`), h("span", {}, summary)),
    name: simplified(`${displayName} ${method} ${path}`),
    summary: simplified(summary),
  }));
  return { routes, element: h("div", {}, h("h2", {}, displayName), ...routes.map(({ link }) => link)) };
}

/** @param {Tag[]} tags */
export function routeList(tags) {
  const groups = tags.map(groupOf);
  const routes = groups.flatMap((group) => group.routes);
  const overview = h("a", { href: "#overview" }, "Overview");
  const list = h("details", { open: !NARROW_SCREEN.matches }, h("summary", {}, "Routes"), overview);
  list.append(...groups.map(({ element }) => element));
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search the routes" });
  const status = h("p", { class: "quiet", role: "status" });
  const words = () => simplified(search.value).split(/\s+/);

  search.addEventListener("input", () => {
    for (const { link, name, summary } of routes)
      link.hidden = !words().every((word) => `${name} ${summary}`.includes(word));
    for (const group of groups) group.element.hidden = group.routes.every(({ link }) => link.hidden);
    status.textContent = routes.every(({ link }) => link.hidden) ? "No route has these words." : "";
    list.open = true;
  });
  // Enter opens the first match, and prefers one in a route's name to one in its summary.
  search.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter") return;
    const found = routes.filter(({ link }) => !link.hidden);
    (found.find(({ name }) => words().every((word) => name.includes(word))) ?? found[0])?.link.click();
  });
  list.addEventListener("click", ({ target }) => {
    if (!NARROW_SCREEN.matches || !(/** @type {Element} */ (target).closest("a"))) return;
    list.open = false;
    list.querySelector("summary")?.focus();
  });
  NARROW_SCREEN.addEventListener("change", () => (list.open = !NARROW_SCREEN.matches));
  const markCurrent = () => {
    for (const link of list.querySelectorAll("a")) link.ariaCurrent = link.hash === location.hash ? "page" : null;
  };
  addEventListener("hashchange", markCurrent);
  markCurrent();
  return h("div", { class: "routes" }, search, status, list);
}
