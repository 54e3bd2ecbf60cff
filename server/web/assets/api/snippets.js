// Writes a request as code that the user can paste into a shell or a script.

/** @typedef {{url: string, body: object, needsKey?: boolean}} Snippet */

/** An array whose JSON is shorter than this stays on one line. */
const WIDTH = 44;

/**
 * JSON with a board's rows one under another, and a position on one line.
 * @param {unknown} value
 * @returns {string}
 */
function prettyJson(value, indent = "") {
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
 * The body is read from a here-document, because Linux limits one argument to 128 KiB. Snippets get shared, so they
 * take the API key from the environment.
 * @param {Snippet} request
 */
export function asCurl({ url, body, needsKey }) {
  const key = needsKey ? `  -H "Authorization: Bearer $API_KEY" \\\n` : "";
  return `curl -s ${shellWord(url)} \\\n${key}  --data-binary @- <<'JSON'\n${prettyJson(body)}\nJSON\n`;
}

/**
 * Runs in Node.js, which takes the API key from the environment, and in a browser's console, which asks for it.
 * @param {Snippet} request
 */
export function asFetch({ url, body, needsKey }) {
  const keyDefinition = needsKey ? 'const key = globalThis.process ? process.env.API_KEY : prompt("API key");\n' : "";
  const keyHeader = needsKey ? ", Authorization: `Bearer ${key}`" : "";
  return `${keyDefinition}const response = await fetch(${JSON.stringify(url)}, {
  method: "POST",
  headers: { "Content-Type": "application/json"${keyHeader} },
  body: JSON.stringify(${prettyJson(body, "  ")}),
});
const reply = await response.json();
if (!response.ok) throw new Error(reply.detail);
console.log(reply);`;
}
