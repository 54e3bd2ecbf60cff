// The Markdown of the API's descriptions: paragraphs, lists, tables and code.
import { h } from "./dom.js";

/** @param {string} text */
function inline(text) {
  return text.split(/`([^`]*)`/).map((piece, i) => (i % 2 ? h("code", {}, piece) : piece));
}

/** @param {string} [text] */
export function markdown(text = "") {
  return text
    .trim()
    .split(/\n{2,}/)
    .filter(Boolean)
    .map((block) => {
      if (block.startsWith("- "))
        return h(
          "ul",
          {},
          ...block
            .slice(2)
            .split("\n- ")
            .map((item) => h("li", {}, ...inline(item))),
        );
      return block.startsWith("|") ? tableOf(block) : h("p", {}, ...inline(block));
    });
}

/** @param {string} block */
function tableOf(block) {
  const [head, , ...rows] = block.split("\n").map((line) => line.split("|").slice(1, -1));
  return h(
    "div",
    { class: "scroller" },
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, ...head.map((cell) => h("th", {}, ...inline(cell))))),
      h("tbody", {}, ...rows.map((row) => h("tr", {}, ...row.map((cell) => h("td", {}, ...inline(cell)))))),
    ),
  );
}
