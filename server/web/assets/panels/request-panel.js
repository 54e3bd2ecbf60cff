// The card that shows the board's solve request as code, with buttons that copy the code or a link.
import { currentKey, urlOf } from "../api/client.js";
import { asCurl, asFetch } from "../api/snippets.js";
import { isLarge } from "../board/cells.js";
import { isRead, requestOf } from "../model/draft.js";
import { linkTo } from "../model/link.js";
import { copyButton, segments } from "../ui/controls.js";
import { h, whenChanged } from "../ui/dom.js";

/** @import { Draft } from "../model/draft.js" */
/** @import { Model } from "../model/model.js" */

const TOO_LARGE = "The request is too long to show here. The buttons below copy all of it.";

/** @param {Model} model */
export function requestPanel(model) {
  const { puzzle } = model;
  const code = h("pre", { tabindex: 0 });
  let write = asCurl;
  const request = () => ({
    url: urlOf(`v1/${puzzle.name}/solve`).href,
    body: requestOf(puzzle, model.draft),
    needsKey: currentKey() !== "",
  });
  const copyButtons = [
    copyButton("Copy as curl", () => asCurl(request())),
    copyButton("Copy as fetch", () => asFetch(request())),
    copyButton("Copy link", () => linkTo(puzzle, model.draft), "link"),
  ];

  const showCode = whenChanged((/** @type {Draft} */ draft, /** @type {typeof asCurl} */ language) => {
    const hasBoard = isRead(draft) && draft.cells.length > 0;
    for (const each of copyButtons) each.disabled = !hasBoard;
    if (!hasBoard) code.textContent = "";
    else code.textContent = isLarge(draft.cells) ? TOO_LARGE : language(request());
  });
  const languages = segments(
    "Language",
    [
      ["curl", "curl"],
      ["fetch", "fetch"],
    ],
    (choice) => {
      write = choice === "curl" ? asCurl : asFetch;
      showCode(model.draft, write);
    },
  );
  model.watch(() => model.isPainting || showCode(model.draft, write));
  return h(
    "section",
    { class: "card request" },
    h("div", { class: "spread" }, h("h2", {}, "The request"), languages.element),
    code,
    h("div", { class: "row" }, ...copyButtons),
  );
}
