// Formats numbers, counts and durations for the pages.

const numbers = new Intl.NumberFormat("en", {
  maximumFractionDigits: 3,
  maximumSignificantDigits: 4,
  roundingPriority: "morePrecision",
});

/** @param {number} value */
export function figure(value) {
  return numbers.format(value);
}

/**
 * "1 move", "2 pushes".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  const ending = /(sh|x)$/.test(noun) ? "es" : "s";
  return `${figure(count)} ${noun}${count === 1 ? "" : ending}`;
}

/** @param {number} ms */
export function duration(ms) {
  return ms < 1000 ? `${Number(ms.toPrecision(ms < 100 ? 2 : 3))} ms` : `${(ms / 1000).toFixed(1)} s`;
}
