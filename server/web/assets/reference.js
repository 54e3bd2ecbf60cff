// The script of the API reference at /docs. It shows openapi.yaml in the RapiDoc viewer, which the build takes from
// npm. A server that was built without the viewer gets a plain page: example requests, and the document as text.
import { currentKey, fetchJson, fetchText, urlOf } from "./api/client.js";
import { asCurl } from "./api/snippets.js";
import { fill, h, part } from "./ui/dom.js";
import { themeButton } from "./ui/theme.js";

/** @import { components } from "#openapi" */
/** @typedef {components["schemas"]["PuzzleList"]["puzzles"][number]} ListedPuzzle */

const VIEWER_SCRIPT = urlOf("assets/rapidoc/dist/rapidoc-min.js").href;
/** The viewer hides its side bar on a narrow screen, so there it lists the routes folded, under a search field. */
const NARROW_SCREEN = matchMedia("(width < 800px)");

const VIEWER_ATTRIBUTES = {
  "spec-url": "openapi.yaml",
  // The server may be behind a proxy that adds a prefix to its paths.
  "server-url": urlOf(".").href.replace(/\/$/, ""),
  "default-api-server": urlOf(".").href.replace(/\/$/, ""),
  "allow-server-selection": "false",
  "allow-spec-url-load": "false",
  "allow-spec-file-load": "false",
  "allow-spec-file-download": "true",
  "sort-endpoints-by": "none",
  "show-method-in-nav-bar": "as-colored-text",
  "schema-description-expanded": "true",
  "schema-expand-level": "2",
  "color-scheme": "auto",
  theme: "indigo",
};

/**
 * Leaves a request or reply with the one example that suits its route. A reply that several puzzles share has an
 * example for each, under the name of that puzzle's tag. A lone `example` is moved into `examples`, because the
 * viewer ignores one that is an object.
 * @param {{content?: Record<string, any>}} message
 * @param {string} tag
 */
function withOwnExamples(message, tag) {
  const types = Object.entries(message.content ?? {}).map(([type, { example, examples, ...media }]) => {
    const value = examples?.[tag]?.value ?? example;
    return [type, value === undefined ? media : { ...media, examples: { example: { value } } }];
  });
  return { ...message, content: Object.fromEntries(types) };
}

/**
 * The viewer fills each parameter's field with its example, which would contradict the example in the body.
 * @param {{example?: unknown, description?: string}} parameter
 */
function withExampleAsText({ example, ...parameter }) {
  if (example === undefined) return parameter;
  return { ...parameter, description: `${parameter.description ?? ""} For example \`${example}\`.` };
}

/** @param {any} specification openapi.yaml as the viewer parsed it, with every `$ref` resolved */
function chooseExamples(specification) {
  const operations = Object.values(specification.paths).flatMap((path) => Object.values(path));
  for (const operation of operations.filter((each) => each.responses)) {
    const [tag] = operation.tags;
    if (operation.requestBody) operation.parameters = operation.parameters?.map(withExampleAsText);
    operation.requestBody &&= withOwnExamples(operation.requestBody, tag);
    for (const [status, response] of Object.entries(operation.responses)) {
      operation.responses[status] = withOwnExamples(response, tag);
    }
  }
}

/**
 * On a narrow screen the routes that a filter has found are far below the introduction, so this scrolls to the first.
 * @param {HTMLElement} element the viewer
 */
function revealFilteredRoutes({ shadowRoot }) {
  shadowRoot?.addEventListener("change", ({ target }) => {
    if (!(target instanceof Element) || !target.part.contains("textbox-header-filter")) return;
    requestAnimationFrame(() => shadowRoot.querySelector(".m-endpoint")?.scrollIntoView({ block: "center" }));
  });
}

function viewer() {
  const element = document.createElement("rapi-doc");
  element.addEventListener("before-render", (event) => chooseExamples(/** @type {CustomEvent} */ (event).detail.spec));
  for (const [name, value] of Object.entries(VIEWER_ATTRIBUTES)) element.setAttribute(name, value);
  const fitScreen = () => {
    element.setAttribute("render-style", NARROW_SCREEN.matches ? "view" : "focused");
    element.setAttribute("show-header", String(NARROW_SCREEN.matches));
  };
  NARROW_SCREEN.addEventListener("change", fitScreen);
  fitScreen();
  element.addEventListener("spec-loaded", () => revealFilteredRoutes(element), { once: true });
  element.append(h("span", { slot: "logo" }));
  return element;
}

/** @param {ListedPuzzle} puzzle */
function puzzleSummary({ name, summary, operations, example }) {
  const request = { url: urlOf(`v1/${name}/solve`).href, body: example, needsKey: currentKey() !== "" };
  return h(
    "section",
    { class: "card" },
    h("h2", {}, `/v1/${name}/`),
    h("p", {}, summary),
    h("p", { class: "quiet" }, `Routes: ${operations.join(", ")}.`),
    h("pre", { tabindex: 0 }, asCurl(request)),
  );
}

async function plainReference() {
  const text = await fetchText("openapi.yaml");
  // The list of puzzles may need an API key. The document is useful without it.
  const { puzzles } = await fetchJson("v1/puzzles").catch(() => ({ puzzles: [] }));
  return h(
    "div",
    { class: "plain stack" },
    h("h1", {}, "API reference"),
    h(
      "p",
      {},
      "This server was built without the interactive viewer. Any OpenAPI tool can open ",
      h("a", { href: "openapi.yaml" }, "openapi.yaml"),
      ", whose text is below.",
    ),
    ...puzzles.map(puzzleSummary),
    h("section", { class: "card" }, h("h2", {}, "openapi.yaml"), h("pre", { class: "document", tabindex: 0 }, text)),
  );
}

part(".masthead").append(themeButton());
fill(part("main"), await import(VIEWER_SCRIPT).then(viewer, plainReference));
