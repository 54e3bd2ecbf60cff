// Carries the bytes of a pack through a JSON string and back, so that a saved pack keeps its encoding. A browser can
// encode only UTF-8, so in any other charset each code unit travels as the character of that number.

/** @param {string} charset as the server names it */
function unitOf(charset) {
  const [, bits = "8", order] = /^utf-(16|32)(le|be)$/i.exec(charset) ?? [];
  const size = Number(bits) / 8;
  const places = Array.from({ length: size }, (_, place) => place);
  return { size, shifts: (order?.toLowerCase() === "be" ? places.reverse() : places).map((place) => 8 * place) };
}

/** @param {Uint8Array} bytes @param {string} charset */
export function stringOfPack(bytes, charset) {
  if (charset === "utf-8") return new TextDecoder(charset, { ignoreBOM: true }).decode(bytes);
  const { size, shifts } = unitOf(charset);
  const codeAt = (/** @type {number} */ at) => shifts.reduce((code, shift, i) => code | (bytes[at + i] << shift), 0);
  return Array.from({ length: bytes.length / size }, (_, unit) => String.fromCodePoint(codeAt(unit * size))).join("");
}

/** @param {string} text @param {string} charset */
export function bytesOfPack(text, charset) {
  if (charset === "utf-8") return new TextEncoder().encode(text);
  const { size, shifts } = unitOf(charset);
  const codes = (size === 4 ? [...text] : text.split("")).map((unit) => unit.codePointAt(0) ?? 0);
  return Uint8Array.from(codes.flatMap((code) => shifts.map((shift) => (code >> shift) & 0xff)));
}
