// The tiles' goals, and where the tiles are after moves that the server has found legal. As in the API, a move is the
// letter of `lurd` for where the blank goes.
import { beside, sizeOf, valueAt, withValue } from "../../board/cells.js";

/** @import { Cell, Cells } from "../../board/cells.js" */
/** @import { Draft } from "../../model/draft.js" */

export const BLANK = "0";

/**
 * The board with its tiles in reading order.
 * @param {Cell} size
 * @param {boolean} isBlankFirst
 */
export function orderedBoard([rows, cols], isBlankFirst) {
  const offset = isBlankFirst ? 0 : 1;
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => String((row * cols + col + offset) % (rows * cols))),
  );
}

/**
 * The tiles from `first` on, clockwise from the top left corner: a top row, above a smaller spiral that is turned.
 * @param {Cell} size
 * @returns {number[][]}
 */
function spiral([rows, cols], first = 1) {
  if (rows === 0) return [];
  const rest = cols === 0 ? [] : spiral([cols, rows - 1], first + cols);
  const below = Array.from({ length: rows - 1 }, (_, row) => rest.map((line) => line[row]).reverse());
  return [Array.from({ length: cols }, (_, col) => first + col), ...below];
}

/** @param {Pick<Draft, "cells" | "options">} draft */
export function goalOf({ cells, options }, size = sizeOf(cells)) {
  if (options.blank !== "spiral") return orderedBoard(size, options.blank === "first");
  return spiral(size).map((row) => row.map((tile) => String(tile % (size[0] * size[1]))));
}

/** @param {Cells} cells @returns {Cell} */
export function blankOf(cells) {
  const row = cells.findIndex((tiles) => tiles.includes(BLANK));
  return [row, cells[row].indexOf(BLANK)];
}

/** @param {Cells} cells @param {Cell} a @param {Cell} b */
export function swapped(cells, a, b) {
  const [atA = BLANK, atB = BLANK] = [valueAt(cells, a), valueAt(cells, b)];
  return withValue(withValue(cells, a, atB, BLANK), b, atA, BLANK);
}

/**
 * The board after some moves.
 * @param {Cells} cells
 * @param {Iterable<string>} moves
 */
export function boardAfter(cells, moves) {
  const board = cells.map((tiles) => [...tiles]);
  let blank = blankOf(board);
  for (const move of moves) {
    const next = beside(blank, move);
    board[blank[0]][blank[1]] = board[next[0]][next[1]];
    board[next[0]][next[1]] = BLANK;
    blank = next;
  }
  return board;
}

/**
 * The moves that slide a tile, and those between it and the blank, by one cell.
 * @param {Cells} cells
 * @param {Cell} tile
 */
export function movesToSlide(cells, tile) {
  const blank = blankOf(cells);
  const [down, right] = [tile[0] - blank[0], tile[1] - blank[1]];
  if (down === 0) return (right > 0 ? "r" : "l").repeat(Math.abs(right));
  return right === 0 ? (down > 0 ? "d" : "u").repeat(Math.abs(down)) : "";
}
