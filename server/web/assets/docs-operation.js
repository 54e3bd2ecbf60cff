// Shows one operation: what it takes and gives, and an example that can be sent.
import { hasKey, send, urlOf } from "./api.js";
import { button, copyButton } from "./controls.js";
import { fill, h } from "./dom.js";
import { markdown } from "./markdown.js";
import { attempt } from "./notice.js";
import { asCurl, prettyJson } from "./snippets.js";

/** @import { Part, Schemas } from "./docs-schema.js" */
/** @import { Child } from "./dom.js" */

const LONGEST_REPLY = 20_000;

/** @param {string} method */
export function methodBadge(method) {
  return h("span", { class: `method ${method}` }, method.toUpperCase());
}

/** @param {Schemas} schemas @param {Part} operation with its `path` and `method` */
export function operationView(schemas, operation) {
  const { operationId, method, path, summary, description, parameters, requestBody, responses } = operation;
  const content = requestBody ? schemas.resolve(requestBody).content : {};
  const json = content["application/json"];
  return h(
    "section",
    { class: "card operation", id: operationId },
    h("h3", {}, methodBadge(method), h("code", {}, path)),
    h(
      "div",
      { class: "halves" },
      h(
        "div",
        { class: "stack" },
        h("p", { class: "summary" }, summary),
        ...markdown(description),
        json &&
          fold(
            `Body${content["text/plain"] ? ": JSON, or the puzzle as text" : ""}`,
            () => schemas.view(json.schema),
            path.endsWith("solve"),
          ),
        parameters.length > 0 &&
          fold("Parameters", () => [
            schemas.fieldList(parameters.map((/** @type {Part} */ each) => schemas.resolve(each))),
          ]),
        ...Object.entries(responses).map(([status, response]) =>
          fold(`Reply ${status}`, () => responseView(schemas, response)),
        ),
      ),
      exampleView(operation, json?.example),
    ),
  );
}

/**
 * Its content is built when it is first opened.
 * @param {string} title
 * @param {() => Child[]} content
 */
function fold(title, content, open = false) {
  const inside = h("div", { class: "stack" });
  const ontoggle = () => inside.hasChildNodes() || fill(inside, ...content());
  return h("details", { open, ontoggle }, h("summary", {}, title), inside);
}

/** @param {Schemas} schemas @param {Part} response */
function responseView(schemas, response) {
  const { description, headers = {}, content = {} } = schemas.resolve(response);
  return [
    ...markdown(description),
    schemas.fieldList(
      Object.entries(headers).map(([name, header]) => ({ name, in: "header", ...schemas.resolve(header) })),
    ),
    ...Object.entries(content).flatMap(([type, { schema = {}, example }]) => [
      h("h4", {}, type),
      ...markdown(schema.description),
      ...schemas.view(schema),
      example !== undefined && h("pre", {}, typeof example === "string" ? example : prettyJson(example)),
    ]),
  ];
}

/** @param {Part} operation @param {object} [body] */
function exampleView({ method, path }, body) {
  const relative = `.${path}`;
  const command = () =>
    asCurl({ url: decodeURI(urlOf(relative).href), method: method.toUpperCase(), body, needsKey: hasKey() });
  const reply = h("div", { class: "stack", role: "status" });
  async function sendExample() {
    const response = await send(relative, { method: method.toUpperCase(), body });
    fill(
      reply,
      h("div", {}, h("span", { class: "badge good" }, `HTTP ${response.status}`)),
      h("pre", { tabindex: 0 }, (await readableText(response)).slice(0, LONGEST_REPLY)),
    );
  }
  return h(
    "div",
    { class: "stack example" },
    h("pre", { tabindex: 0 }, command()),
    h(
      "div",
      { class: "row" },
      !path.includes("{") && button("Send", () => attempt(sendExample), "play", { class: "primary" }),
      copyButton("Copy", command),
    ),
    reply,
  );
}

/** @param {Response} response */
async function readableText(response) {
  return response.headers.get("Content-Type")?.includes("json") ? prettyJson(await response.json()) : response.text();
}
