// Reads the part of YAML that openapi.yaml uses, and refuses the rest. The pages take no library,
// and a test holds this to what a full parser makes of the document.

const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'/.source;
const KEY = new RegExp(`^(${QUOTED}|[^\\s"'[{#](?:(?! #).)*?):(?: +|$)`);
const FLOW_TOKEN = new RegExp(`\\s*(${QUOTED}|[[\\]{},:]|(?:[^[\\]{},:]|:(?=\\S))+)`, "y");

/** @param {string} text @returns {any} */
export function parseYaml(text) {
  const lines = new Lines(text);
  const value = readBlock(lines, 0);
  if (lines.peek() !== undefined) throw lines.error("is indented wrongly");
  return value;
}

class Lines {
  next = 0;

  /** @param {string} text */
  constructor(text) {
    this.all = text.split(/\r?\n/);
  }

  /**
   * The next line that is neither blank nor a comment.
   * @returns {string | undefined}
   */
  peek() {
    while (this.next < this.all.length && /^\s*(#|$)/.test(this.all[this.next])) this.next++;
    return this.all[this.next];
  }

  /** Of the next line; -1 at the end. */
  indent() {
    return this.peek()?.search(/\S/) ?? -1;
  }

  /**
   * Takes the lines that are blank, or indented by more than `indent`.
   * @param {number} indent
   */
  takeDeeper(indent) {
    const first = this.next;
    while (this.next < this.all.length && !/\S/.test(this.all[this.next].slice(0, indent + 1))) this.next++;
    return this.all.slice(first, this.next);
  }

  /** @param {string} problem */
  error(problem) {
    return new SyntaxError(`Line ${this.next + 1} of the YAML ${problem}.`);
  }
}

/** @param {Lines} lines @param {number} leastIndent @returns {any} */
function readBlock(lines, leastIndent) {
  const indent = lines.indent();
  if (indent < leastIndent) return null;
  const start = lines.all[lines.next].slice(indent);
  if (start.startsWith("- ")) return readList(lines, indent);
  if (KEY.test(start)) return readMap(lines, indent);
  lines.next++;
  return readValue(lines, start, leastIndent - 1);
}

/**
 * With its dash blanked out, an item is a block like any other.
 * @param {Lines} lines
 * @param {number} indent
 */
function readList(lines, indent) {
  const items = [];
  while (lines.indent() === indent && lines.all[lines.next].startsWith("- ", indent)) {
    lines.all[lines.next] = lines.all[lines.next].replace("-", " ");
    items.push(readBlock(lines, indent + 1));
  }
  return items;
}

/** @param {Lines} lines @param {number} indent */
function readMap(lines, indent) {
  const entries = [];
  while (lines.indent() === indent) {
    const line = lines.all[lines.next].slice(indent);
    const key = KEY.exec(line);
    if (!key) throw lines.error("has no key");
    lines.next++;
    const rest = line.slice(key[0].length);
    entries.push([
      scalarOf(key[1]),
      /^(#|$)/.test(rest) ? readBlock(lines, indent + 1) : readValue(lines, rest, indent),
    ]);
  }
  return Object.fromEntries(entries);
}

/**
 * A value that starts on the line just taken.
 * @param {Lines} lines
 * @param {string} start
 * @param {number} indent of its key
 */
function readValue(lines, start, indent) {
  if (/^[&*!]/.test(start)) {
    lines.next--;
    throw lines.error("has an anchor, an alias or a tag, which this viewer can't read");
  }
  const more = lines.takeDeeper(indent);
  if (/^[|>]-?$/.test(start)) return blockTextOf(start, more);
  const text = [start, ...more].map(withoutComment).filter(Boolean).join(" ");
  return /^[[{]/.test(text) ? readFlow(tokensOf(text)) : scalarOf(text);
}

/** @param {string} line */
function withoutComment(line) {
  const quotedOrComment = new RegExp(`(?<=^|[\\s[{,])(${QUOTED})|(^| )#.*`, "g");
  return line.replace(quotedOrComment, "$1").trim();
}

/** @param {string} style @param {string[]} rows */
function blockTextOf(style, rows) {
  const text = rows
    .map((row) => row.slice(rows[0].search(/\S/)))
    .join("\n")
    .trimEnd();
  const folded = style.startsWith(">") ? text.replace(/\n(\n*)/g, (_, breaks) => breaks || " ") : text;
  return style.endsWith("-") ? folded : `${folded}\n`;
}

/** @param {string} text */
function tokensOf(text) {
  return [...text.matchAll(new RegExp(FLOW_TOKEN, "gy"))].map((match) => match[1].trim());
}

/**
 * Takes one value off the front of the tokens.
 * @param {string[]} tokens
 * @returns {any}
 */
function readFlow(tokens) {
  const first = tokens.shift();
  if (first === undefined) throw new SyntaxError("A bracket in the YAML is never closed.");
  if (first !== "[" && first !== "{") return scalarOf(first);
  const items = [];
  while (tokens[0] !== "]" && tokens[0] !== "}") {
    const item = readFlow(tokens);
    if (first === "{") tokens.shift();
    items.push(first === "{" ? [item, readFlow(tokens)] : item);
    if (tokens[0] === ",") tokens.shift();
  }
  tokens.shift();
  return first === "{" ? Object.fromEntries(items) : items;
}

/** @param {string} text */
function scalarOf(text) {
  if (text.startsWith("'")) return text.slice(1, -1).replaceAll("''", "'");
  return /^(".*"|true|false|null|-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?)$/.test(text) ? JSON.parse(text) : text;
}
