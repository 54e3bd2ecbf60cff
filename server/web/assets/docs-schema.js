// Shows JSON schemas: a type in a line, and an object as a list of its fields.
import { h } from "./dom.js";
import { markdown } from "./markdown.js";
import { figure } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @typedef {Record<string, any>} Part any object of the OpenAPI document */

export class Schemas {
  #document;

  /** @param {Part} document */
  constructor(document) {
    this.#document = document;
  }

  /**
   * Follows a `$ref`. What stands beside it wins.
   * @param {Part} part
   * @returns {Part}
   */
  resolve({ $ref, ...beside }) {
    if (!$ref) return beside;
    const target = $ref
      .split("/")
      .slice(1)
      .reduce((/** @type {Part} */ parent, /** @type {string} */ key) => parent[key], this.#document);
    return { ...this.resolve(target), ...beside };
  }

  /**
   * A named schema is a link to its own entry.
   * @param {Part} schema
   * @returns {Child[]}
   */
  typeOf(schema) {
    const name = schema.$ref?.split("/").pop();
    if (name) return [h("a", { href: `#schema-${name}` }, name)];
    const choices =
      schema.oneOf ?? schema.anyOf ?? schema.enum?.map((/** @type {unknown} */ each) => ({ const: each }));
    if (choices)
      return choices.flatMap((/** @type {Part} */ each, /** @type {number} */ i) => [
        i > 0 && " | ",
        ...this.typeOf(each),
      ]);
    if ("const" in schema) return [JSON.stringify(schema.const)];
    if (schema.items) return ["array of ", ...this.typeOf(schema.items)];
    const fields = this.#fieldsOf(schema);
    if (fields.length) return [fields.length > 3 ? "object" : `{${fields.map((field) => field.name).join(", ")}}`];
    return [[schema.type ?? "any"].flat().join(" | ") + rangeOf(schema)];
  }

  /**
   * A schema in full: its fields, or else its type.
   * @param {Part} schema
   */
  view(schema) {
    const resolved = this.resolve(schema);
    const fields = this.#fieldsOf(resolved);
    const hasType = !fields.length || resolved.oneOf || resolved.anyOf;
    return [
      hasType && h("p", { class: "type" }, ...this.typeOf(fields.length ? resolved : schema)),
      this.fieldList(fields),
    ];
  }

  /** @param {Part[]} fields each with a `name` and a `schema`, as a parameter has @returns {Child} */
  fieldList(fields) {
    return (
      fields.length > 0 &&
      h(
        "dl",
        { class: "fields" },
        ...fields.map(({ name, schema = {}, required, description, in: place }) =>
          h(
            "div",
            {},
            h(
              "dt",
              {},
              h("code", {}, name),
              place && h("small", {}, place),
              !!required && h("small", { class: "open" }, "required"),
            ),
            h(
              "dd",
              {},
              h("p", { class: "type" }, ...this.typeOf(schema)),
              ...markdown(description ?? this.resolve(schema).description),
              !schema.$ref && !schema.items?.$ref && this.fieldList(this.#fieldsOf(schema.items ?? schema)),
            ),
          ),
        ),
      )
    );
  }

  /**
   * Its own and those of its `allOf`, the required first.
   * @param {Part} schema
   * @returns {Part[]}
   */
  #fieldsOf(schema) {
    const { allOf = [], properties = {}, required = [] } = this.resolve(schema);
    const own = Object.entries(properties).map(([name, each]) => ({ name, schema: each }));
    return [...own, ...allOf.flatMap((/** @type {Part} */ each) => this.#fieldsOf(each))]
      .filter((field, i, all) => all.findIndex(({ name }) => name === field.name) === i)
      .map((field) => ({ ...field, required: field.required || required.includes(field.name) }))
      .sort((a, b) => b.required - a.required);
  }
}

/** @param {Part} schema */
function rangeOf({ minimum, maximum }) {
  return (
    (minimum === undefined ? "" : `, from ${figure(minimum)}`) + (maximum === undefined ? "" : ` to ${figure(maximum)}`)
  );
}
