// A request, written as code to paste elsewhere.

/** @typedef {{url: string, method?: string, body?: unknown, needsKey?: boolean}} Snippet */

const WIDTH = 44;

/**
 * JSON with a board's rows one under another, and a position on one line.
 * @param {unknown} value
 * @returns {string}
 */
export function prettyJson(value, indent = "") {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  if (Array.isArray(value)) {
    const flat = JSON.stringify(value);
    const isRows = value.length > 2 && value.every((each) => typeof each === "string");
    if (!isRows && (flat.length < WIDTH || value.every((each) => typeof each === "number"))) return flat;
    return `[\n${value.map((each) => inner + prettyJson(each, inner)).join(",\n")}\n${indent}]`;
  }
  const members = Object.entries(value)
    .filter(([, each]) => each !== undefined)
    .map(([name, each]) => `${inner}${JSON.stringify(name)}: ${prettyJson(each, inner)}`);
  return members.length ? `{\n${members.join(",\n")}\n${indent}}` : "{}";
}

/** @param {string} text */
function shellWord(text) {
  return /^[\w:/.-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * The key itself is never written, as snippets get shared.
 * @param {Snippet} request
 */
export function asCurl({ url, method, body, needsKey }) {
  return [
    `curl -s ${method === "DELETE" ? "-X DELETE " : ""}${shellWord(url)}`,
    needsKey && '-H "Authorization: Bearer $API_KEY"',
    body !== undefined && `-d ${shellWord(prettyJson(body, "  "))}`,
  ]
    .filter(Boolean)
    .join(" \\\n  ");
}

/** @param {Snippet} request */
export function asFetch({ url, body, needsKey }) {
  const key = needsKey ? ", Authorization: `Bearer ${API_KEY}`" : "";
  return `const response = await fetch(${JSON.stringify(url)}, {
  method: "POST",
  headers: { "Content-Type": "application/json"${key} },
  body: JSON.stringify(${prettyJson(body, "  ")}),
});
const reply = await response.json();
if (!response.ok) throw new Error(reply.detail);
console.log(reply);`;
}
