// The grids that the playground offers first.

/** @param {number} rows @param {number} cols @param {(row: number, col: number) => number} costAt */
function drawn(rows, cols, costAt) {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => costAt(row, col)).join(""),
  ).join("\n");
}

/**
 * Crossing waves make hills, whose tops are walls.
 * @param {number} row
 * @param {number} col
 */
function hills(row, col) {
  const height = Math.sin(col / 2.6 + 0.5) * Math.cos(row / 2.4) + 0.55 * Math.sin((row + 2 * col) / 5.2 + 1);
  return height > 1 ? 0 : Math.max(1, Math.round(3.4 + 5.6 * height));
}

/** @param {number} row @param {number} col */
function rooms(row, col) {
  const isDoor = col % 8 === 7 ? row % 7 === (col * 3 + Math.floor(row / 7) * 2) % 6 : col % 16 === 3;
  return (row % 7 === 6 || col % 8 === 7) && !isDoor ? 0 : 1;
}

/** @type {import("../descriptor.js").Example[]} */
export const EXAMPLES = [
  { title: "Hills", text: drawn(17, 29, hills), options: { start: "12,3", goal: "8,21", include_explored: "true" } },
  {
    title: "Rooms",
    text: drawn(20, 31, rooms),
    options: { start: "2,2", goal: "17,27", include_explored: "true", diagonal: "both_sides_open" },
  },
  { title: "Hexagons", text: drawn(15, 23, hills), options: { start: "12,3", goal: "8,21", hex: "odd_r" } },
  {
    title: "A delivery round",
    text: drawn(13, 23, rooms),
    options: {
      start: "1,1",
      goal: "11,1",
      via: "10,20;3,11;2,19;9,12",
      via_order: "best",
      turn_cost: "2",
      links: "11,12,9,4,3",
      one_way: "3,7,right",
    },
  },
  { title: "A detour", text: "191\n191\n111", options: { start: "0,0", goal: "0,2" } },
  {
    title: "A large one",
    text: drawn(120, 200, (row, col) => hills(row / 2.5, col / 2.5)),
    options: { start: "110,6", goal: "12,188", include_explored: "true" },
  },
  {
    title: "A drawn maze",
    text: "###########\n#S  #     #\n# # # ### #\n# #   #   #\n# ##### ###\n#     #  E#\n###########",
  },
];
