// The entry of /docs, which shows the server's own openapi.yaml.
import { fetchText } from "./api.js";
import { methodBadge, operationView } from "./docs-operation.js";
import { Schemas } from "./docs-schema.js";
import { fill, h, part } from "./dom.js";
import { markdown } from "./markdown.js";
import { attempt } from "./notice.js";
import { themeButton } from "./theme.js";
import { parseYaml } from "./yaml.js";

/** @import { Part } from "./docs-schema.js" */
/** @typedef {{name: string, title: string, description?: string, operations: Part[]}} Group */

const METHODS = ["get", "post", "put", "patch", "delete"];
const isWide = matchMedia("(width >= 60rem)");

/** @param {Part} spec @returns {Group[]} */
function groupsOf(spec) {
  const operations = Object.entries(spec.paths).flatMap(([path, item]) =>
    METHODS.filter((method) => item[method]).map((method) => ({
      ...item[method],
      path,
      method,
      parameters: [...(item.parameters ?? []), ...(item[method].parameters ?? [])],
    })),
  );
  return spec.tags.map((/** @type {Part} */ tag) => ({
    ...tag,
    title: tag["x-displayName"] ?? tag.name,
    operations: operations.filter(({ tags }) => tags[0] === tag.name),
  }));
}

/** @param {Group[]} groups */
function contentsView(groups) {
  return h(
    "details",
    { class: "contents", open: isWide.matches },
    h("summary", {}, "Contents"),
    h(
      "nav",
      { "aria-label": "Operations" },
      ...groups.flatMap(({ name, title, operations }) => [
        h("a", { class: "group", href: `#tag-${name}` }, title),
        ...operations.map(({ operationId, method, path }) =>
          h("a", { href: `#${operationId}` }, methodBadge(method), path),
        ),
      ]),
      h("a", { class: "group", href: "#schemas" }, "schemas"),
    ),
  );
}

/** @param {Part} spec */
function introductionView({ info, components }) {
  return h(
    "section",
    { class: "card" },
    h(
      "div",
      { class: "spread" },
      h("h1", {}, `${info.title} ${info.version}`),
      h("a", { href: "openapi.yaml" }, "openapi.yaml"),
    ),
    h("p", { class: "summary" }, info.summary),
    ...markdown(info.description),
    ...Object.values(components.securitySchemes ?? {}).flatMap(({ scheme, description = "" }) =>
      markdown(`Authorization: a ${scheme} key. ${description}`),
    ),
  );
}

/** @param {string} id @param {string} title @param {string} [description] */
function groupHeading(id, title, description) {
  return h("header", { id }, h("h2", {}, title), ...markdown(description));
}

/** @param {Part} spec */
function show(spec) {
  const schemas = new Schemas(spec);
  const groups = groupsOf(spec);
  fill(
    part("main"),
    contentsView(groups),
    h(
      "article",
      { class: "stack" },
      introductionView(spec),
      ...groups.flatMap(({ name, title, description, operations }) => [
        groupHeading(`tag-${name}`, title, description),
        ...operations.map((each) => operationView(schemas, each)),
      ]),
      groupHeading("schemas", "schemas"),
      ...Object.entries(spec.components.schemas).map(([name, schema]) =>
        h(
          "section",
          { class: "card", id: `schema-${name}` },
          h("h3", {}, name),
          ...markdown(schema.description),
          ...schemas.view(schema),
        ),
      ),
    ),
  );
  // The browser looked for the anchor before it was there.
  if (location.hash) document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

part(".masthead").append(themeButton());
attempt(async () => show(parseYaml(await fetchText("openapi.yaml"))));
