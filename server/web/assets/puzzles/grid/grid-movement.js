// The links and one-way cells that a grid's draft holds among its options, and the brushes that draw them. What they
// do to a path is for the server to say.
import { cached, distance, isSame, sizeOf } from "../../board/cells.js";
import { HEXAGONS, SQUARES } from "../../board/layout.js";
import { drawArrow, drawLinkEnd, drawLinks } from "./grid-art.js";

/** @import { Cell } from "../../board/cells.js" */
/** @import { Pen } from "../../board/pen.js" */
/** @import { Draft, Options } from "../../model/draft.js" */
/** @import { Brush } from "../descriptor.js" */

/** @typedef {{from: Cell, to: Cell, cost: number}} Link one that ends where it starts is waiting for its other end */
/** @typedef {{at: Cell, direction: string}} Arrow a one-way cell */

/** In CSS pixels. Arrows on smaller cells appear when the board is zoomed. */
const SMALLEST_ARROW = 4;

/** @param {Options} options */
export function layoutOf({ hex }) {
  return HEXAGONS[hex] ?? SQUARES;
}

/**
 * The entries of an option such as "0,1,right;2,2,up".
 * @param {string | undefined} option
 * @param {RegExp} form
 */
function entriesOf(option, form) {
  return (option ?? "")
    .split(";")
    .filter((entry) => form.test(entry))
    .map((entry) => entry.split(","));
}

/** The links and the arrows that are on a draft's board. */
const drawnOn = cached((/** @type {Draft} */ { cells, options }) => {
  const [rows, cols] = sizeOf(cells);
  /** @param {Cell} cell */
  const isOnBoard = ([row, col]) => row < rows && col < cols;
  const links = entriesOf(options.links, /^(\d+,){4}[\d.e+-]+$/)
    .map((entry) => entry.map(Number))
    .map((entry) => ({ from: entry.slice(0, 2), to: entry.slice(2, 4), cost: entry[4] }));
  const arrows = entriesOf(options.one_way, /^\d+,\d+,\w+$/).map(([row, col, direction]) => ({
    at: [Number(row), Number(col)],
    direction,
  }));
  return {
    links: links.filter(({ from, to }) => isOnBoard(from) && isOnBoard(to)),
    arrows: arrows.filter(({ at }) => isOnBoard(at)),
  };
});

/** @param {Link} link */
function isWaiting({ from, to }) {
  return isSame(from, to);
}

/**
 * The fields `links` and `one_way` of a request.
 * @param {Draft} draft
 */
export function drawnFields(draft) {
  const { links, arrows } = drawnOn(draft);
  const whole = links.filter((link) => !isWaiting(link));
  return { links: whole.length ? whole : undefined, one_way: arrows.length ? arrows : undefined };
}

/** @param {Arrow[]} arrows */
export function oneWayOption(arrows) {
  return arrows.map(({ at, direction }) => `${at},${direction}`).join(";");
}

/** @param {Draft} draft @param {string} name @param {string} value the empty string removes the option */
function editOf(draft, name, value) {
  const options = { ...draft.options, [name]: value };
  if (!value) delete options[name];
  return { options };
}

/**
 * The links after a click on a cell, or after a drag to it.
 * @param {Link[]} links
 * @param {Link} stroke
 */
function linksAfter(links, stroke) {
  const waiting = links.find(isWaiting);
  const whole = links.filter((link) => link !== waiting);
  /** @param {Link} link */
  const adding = (link) => [...whole.filter(({ from, to }) => !isSame(from, link.from) || !isSame(to, link.to)), link];
  if (!isWaiting(stroke)) return adding(stroke);
  if (waiting) return isSame(waiting.from, stroke.to) ? whole : adding({ ...stroke, from: waiting.from });
  const others = whole.filter(({ from }) => !isSame(from, stroke.from));
  return others.length < whole.length ? others : adding(stroke);
}

/** @type {Brush} */
export const LINK = {
  label: "Link",
  icon: drawLinkEnd,
  help: "Drag from one cell to another for a one-way jump, or click the two. Click its start to remove it.",
  movesPiece: true,
  paint(draft, to, from) {
    const links = linksAfter(drawnOn(draft).links, { from, to, cost: Number(draft.options.link_cost) || 0 });
    return editOf(draft, "links", links.map((link) => `${link.from},${link.to},${link.cost}`).join(";"));
  },
};

/**
 * The API's name for a direction, such as `up_left`.
 * @param {number[]} way
 */
function nameOf(way) {
  const [down, right] = way.map((each) => Math.sign(Math.round(10 * each)));
  return [["up", "", "down"][down + 1], ["left", "", "right"][right + 1]].filter(Boolean).join("_");
}

/**
 * The direction of the side through which a drag leaves its first cell.
 * @param {Options} options
 * @param {Cell} from
 * @param {Cell} to
 */
function directionOfDrag(options, from, to) {
  const { placeOf, sides } = layoutOf(options);
  const way = placeOf(to).map((each, axis) => each - placeOf(from)[axis]);
  return nameOf(sides.reduce((best, side) => (distance(side, way) < distance(best, way) ? side : best)));
}

/**
 * The neighbour that lies slantwise from a cell, among squares or hexagons.
 * @param {Options} options
 * @param {Cell} from
 * @param {number[]} way such as `[-1, 1]` for up and right
 */
export function slantwiseOf(options, from, way) {
  const { placeOf, cellAt, sides } = layoutOf(options);
  const step = sides.find((side) => nameOf(side) === nameOf(way)) ?? way;
  return cellAt(placeOf(from).map((each, axis) => each + step[axis]));
}

/** @type {Brush} */
const ONE_WAY = {
  label: "One-way",
  icon: (pen) => drawArrow(pen, [0, 1]),
  help: "Drag out of a cell by the only way out of it. A click turns the arrow, and at last removes it.",
  movesPiece: true,
  paint(draft, cell, at) {
    const { arrows } = drawnOn(draft);
    const names = layoutOf(draft.options).sides.map(nameOf);
    const next = names[names.indexOf(arrows.findLast((arrow) => isSame(arrow.at, at))?.direction ?? "") + 1];
    const direction = isSame(cell, at) ? next : directionOfDrag(draft.options, at, cell);
    const others = arrows.filter((arrow) => !isSame(arrow.at, at));
    return editOf(draft, "one_way", oneWayOption(direction ? [...others, { at, direction }] : others));
  },
};

export const MOVEMENT_BRUSHES = [ONE_WAY, LINK];

/** @param {Pen} pen @param {Draft} draft */
export function drawMovement(pen, draft) {
  const { links, arrows } = drawnOn(draft);
  const ways = new Map(pen.layout.sides.map((side) => [nameOf(side), side]));
  const { top, left, bottom, right } = pen.visible;
  /** @param {Arrow} arrow */
  const isSeen = ({ at: [row, col] }) => row >= top && row < bottom && col >= left && col < right;
  for (const { at, direction } of pen.cellSize < SMALLEST_ARROW ? [] : arrows.filter(isSeen)) {
    /** @param {string} word */
    const goes = (word) => Number(direction.includes(word));
    const way = ways.get(direction) ?? [goes("down") - goes("up"), goes("right") - goes("left")];
    pen.at(at, () => drawArrow(pen, way));
  }
  drawLinks(pen, links);
}

/**
 * Names a cell's arrow and links for screen readers.
 * @param {Draft} draft
 * @param {Cell} cell
 */
export function describeMovement(draft, cell) {
  const { links, arrows } = drawnOn(draft);
  return [
    ...arrows.filter(({ at }) => isSame(at, cell)).map(({ direction }) => `one-way ${direction.replace("_", " ")}`),
    ...links
      .filter(({ from }) => isSame(from, cell))
      .map((link) => (isWaiting(link) ? "start of a new link" : `link to ${link.to} for ${link.cost}`)),
  ];
}
