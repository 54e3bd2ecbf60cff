// The script of the API reference at /docs. It shows openapi.yaml in the RapiDoc viewer, which the build takes from
// npm. A server that was built without the viewer gets a plain page: example requests, and the document as text.
import { currentKey, fetchJson, fetchText, urlOf, useKey } from "./api/client.js";
import { asCurl } from "./api/snippets.js";
import { routeList } from "./panels/route-list.js";
import { h, part } from "./ui/dom.js";
import { themeButton } from "./ui/theme.js";

/** @import { components } from "#openapi" */
/** @typedef {components["schemas"]["PuzzleList"]["puzzles"][number]} ListedPuzzle */

const VIEWER_SCRIPT = urlOf("assets/rapidoc/dist/rapidoc-min.js").href;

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
  // The viewer's own side bar is missing on a narrow screen, and it would print its own key in the curl command.
  "render-style": "focused",
  "show-header": "false",
  "show-side-nav": "false",
  "allow-advanced-search": "false",
  "allow-authentication": "false",
  "update-route": "false",
  "schema-description-expanded": "true",
  "schema-expand-level": "2",
  "color-scheme": "auto",
  theme: "indigo",
};

/** @type {WeakSet<ShadowRoot>} */
const namedRoots = new WeakSet();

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

/**
 * A text body's example may need fields in the query string. They are filled in while that type of body is chosen.
 * @param {Event} event an input in the viewer
 */
function fillExampleQuery(event) {
  const [list] = event.composedPath();
  if (!(list instanceof HTMLSelectElement)) return;
  const form = /** @type {ShadowRoot & {host: {request_body?: any}}} */ (list.getRootNode());
  const content = form.host.request_body?.content;
  if (!content?.[list.value]) return;
  for (const [name, value] of Object.entries(content["text/plain"]?.["x-example-query"] ?? {})) {
    const field = form.querySelector(`[data-pname="${name}"]`);
    if (field) Object.assign(field, { value: list.value === "text/plain" ? value : "" });
  }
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
 * The viewer leaves the fields of a request without names for screen readers. This names them whenever it draws.
 * @param {Element} host the viewer, or a request's form in it
 */
function keepFieldsNamed({ shadowRoot: root }) {
  if (!root || namedRoots.has(root)) return;
  namedRoots.add(root);
  const nameFields = () => {
    for (const field of root.querySelectorAll("input[data-pname], textarea")) {
      field.ariaLabel = field.getAttribute("data-pname") ?? "Request body";
    }
    root.querySelectorAll("api-request").forEach(keepFieldsNamed);
  };
  new MutationObserver(nameFields).observe(root, { subtree: true, childList: true, attributeFilter: ["data-pname"] });
  nameFields();
}

/** The key is the playground's. It is added to a request after the viewer has written that as a curl command. */
function keyField() {
  const input = h("input", {
    type: "password",
    autocomplete: "off",
    pattern: "[ -~]*",
    placeholder: "If one is needed",
  });
  input.value = currentKey();
  input.addEventListener("input", () => input.reportValidity() && useKey(input.value.trim()));
  return h("label", { class: "key" }, h("span", {}, "API key"), input);
}

/** A viewer that is waiting for a reply is replaced when another route is chosen, or it would show the reply there. */
function viewer() {
  const element = document.createElement("rapi-doc");
  for (const [name, value] of Object.entries(VIEWER_ATTRIBUTES)) element.setAttribute(name, value);
  element.addEventListener("before-render", (event) => chooseExamples(/** @type {CustomEvent} */ (event).detail.spec));
  element.addEventListener("spec-loaded", () => keepFieldsNamed(element));
  element.addEventListener("input", fillExampleQuery);
  element.addEventListener("before-try", (event) => {
    const { request, controller } = /** @type {CustomEvent} */ (event).detail;
    if (currentKey()) request.headers.set("Authorization", `Bearer ${currentKey()}`);
    const replace = () => {
      controller.abort();
      element.replaceWith(viewer());
    };
    addEventListener("hashchange", replace, { once: true });
    element.addEventListener("after-try", () => removeEventListener("hashchange", replace), { once: true });
  });
  return element;
}

function interactiveReference() {
  const side = h("nav", { "aria-label": "Routes" }, h("h1", { class: "unseen" }, "API reference"), keyField());
  const element = viewer();
  element.addEventListener(
    "spec-loaded",
    (event) => side.append(routeList(/** @type {CustomEvent} */ (event).detail.tags)),
    { once: true },
  );
  return h("div", { class: "reference" }, side, element);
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
    "main",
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
// The viewer has a main element of its own.
part("main").replaceWith(await import(VIEWER_SCRIPT).then(interactiveReference, plainReference));
