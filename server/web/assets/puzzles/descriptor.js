// The types of what a puzzle's folder gives to the rest of the playground, which knows no puzzle itself.

import { overlaid, resized } from "../board/cells.js";
import { drawPlayIcon } from "../board/symbols.js";

/** @import { Fault, Outcome } from "../api/client.js" */
/** @import { Cell, Cells } from "../board/cells.js" */
/** @import { Colour, Pen } from "../board/pen.js" */
/** @import { Draft, Move, NamedFile, Options, Source } from "../model/draft.js" */
/** @import { Pack } from "../model/pack.js" */
/** @import { Model } from "../model/model.js" */
/** @import { ReadBoard, Reply } from "../model/reading.js" */
/** @import { Verdict } from "../model/referee.js" */
/** @import { Workspace } from "../panels/workspace.js" */

/**
 * A solution or a game, as the playback bar plays it. `at` counts steps, and has a fraction while one is under way.
 * @typedef {object} Replay
 * @property {number} steps
 * @property {(step: number) => number} secondsOf how long a step takes at normal speed
 * @property {(at: number) => [headline: string, detail: string]} caption
 * @property {(pen: Pen, at: number) => void} draw is called in place of the puzzle's `drawPieces`
 * @property {Move[]} [moves] one for each step, if the user can take over from it
 * @property {(cell: Cell, at: number) => Cell | undefined} [homeOf] where a piece that has moved to the cell began
 */

/**
 * A tool for the board. One without `paint` plays the puzzle's game.
 * @typedef {object} Brush
 * @property {string} label
 * @property {(pen: Pen) => void} icon draws in a cell whose centre is the origin
 * @property {(draft: Draft, cell: Cell, from: Cell) => Edit | undefined} [paint] gives undefined where the tool can't
 *   be used. `from` is the cell where the pointer was pressed
 * @property {boolean} [movesPiece] a drag paints only the cell where it ends, and leaves those on the way untouched
 * @property {string} [help]
 */

/** @typedef {Partial<Pick<Draft, "cells" | "options" | "uncut">>} Edit */

/** @typedef {{cells: Cells, warning?: Fault} & Partial<Pick<Draft, ReadMember>>} Reading */
/** @typedef {"options" | "implied" | "solution" | "definition"} ReadMember */

/**
 * An option that the page has a control for.
 * @typedef {object} Setting
 * @property {string} name as in the API
 * @property {string} label
 * @property {[value: string, label: string][]} [choices] without them, the value is typed into a field
 * @property {string} [placeholder] of that field
 * @property {"number" | "text"} [type] of that field
 * @property {string} [usual] the API's default, unless that is the first choice
 * @property {boolean} [isEffort] it says how hard to search, so an answer stays valid when it changes
 * @property {boolean} [isKept] it stays as it is when another puzzle is opened
 * @property {boolean} [isRule] it changes the game: which moves are legal, what they cost, or what wins
 * @property {(options: Options) => boolean} [appliesTo] where this gives false, it is neither shown nor sent
 * @property {boolean} [isSeparate] it is not a field of the solve request
 */

/** @typedef {(moves: Move[]) => Verdict | undefined} Judge as `Referee.verdictOn` */

/**
 * How a puzzle is played. It turns keys and clicks into moves, and draws legal ones. The server has the rules.
 * @typedef {object} Game
 * @property {(draft: Draft, played: Move[], direction: string, count: number) => Move[]} move what an arrow key or a
 *   swipe tries after `played`. `count` is the digit that was typed before it, or 1
 * @property {(draft: Draft, played: Move[], way: number[]) => Move[]} [slant] what a key for a diagonal tries
 * @property {(draft: Draft, played: Move[], cell: Cell) => Move[]} [tap] what a click on a cell tries
 * @property {Action} [action]
 * @property {(draft: Draft, moves: Move[], judge: Judge) => Replay} replay
 * @property {object} [verifyFields] ask `verify` for what the replay needs of a verdict
 * @property {(cost: number) => string} amount a cost in words, within a sentence
 * @property {(outcome: Outcome) => boolean} [measuresPar] false if the outcome's objective is not the game's
 * @property {(next: Move[]) => string} hintInWords
 * @property {(pen: Pen, draft: Draft, played: Move[], next: Move[]) => void} [drawHint]
 */

/**
 * A move that has a button, and the key X.
 * @typedef {object} Action
 * @property {string} label
 * @property {(draft: Draft, played: Move[]) => Move[]} move
 * @property {(draft: Draft) => boolean} [isOffered]
 */

/**
 * @typedef {object} Generator
 * @property {Setting[]} choices fields of `generate`. One named `side` gives both `rows` and `cols`
 * @property {(draft: Draft, par?: number) => object} [template] the fields that come from the board on show
 * @property {(reply: any, draft: Draft) => Partial<Draft>} fromServer
 */

/**
 * What can be done with a file of many puzzles, besides solving it.
 * @typedef {object} PackTools
 * @property {(pack: Pack, signal: AbortSignal) => Promise<(number | undefined)[]>} findDuplicates gives for each item
 *   the place of an earlier one that equals it
 * @property {(pack: Pack, signal: AbortSignal) => Promise<File>} withSolutions gives the pack as a file to save
 * @property {(cells: Cells, solution: string) => object} requestFrom a batch's item that starts from a solution
 */

/** @typedef {{title: string, text: string, options?: Options, par?: number}} Example */

/**
 * @typedef {object} Puzzle
 * @property {string} name as in the API's paths
 * @property {string} label
 * @property {string} rules
 * @property {(notation?: string) => string} legend says what the characters of the text mean
 * @property {Example[]} examples
 * @property {Setting[]} settings
 * @property {Setting[]} [readingOptions] the options that tell the server how to read a text or a file
 * @property {(files: NamedFile[], open?: Source) => {source: Source, remark?: string}} [sourceOfFiles] picks the files
 *   that are read together, from those that were dropped and those of the open board
 * @property {Brush[]} brushes
 * @property {Cells} newBoard what the New button opens. If it is empty, there is no such button
 * @property {(cells: Cells, options: Options) => Edit} [adaptNewBoard] fits that to the settings
 * @property {[rows: string | undefined, cols: string | undefined]} sides the labels of the sizes that can be changed
 * @property {[least: number, most: number]} [sideLimits]
 * @property {(draft: Draft, size: Cell) => Edit} [resize]
 * @property {number} [cellHeight] in cell widths; 1 by default
 * @property {(board: ReadBoard, draft: Pick<Draft, "options" | "implied">) => Reading} fromServer converts a board that
 *   `validate` gave, and adds the options that its file implies
 * @property {(reply: Reply, draft: Draft) => ReadBoard[]} [levelsOf] the boards of a text that defines a game
 * @property {(model: Model) => HTMLElement} [editor] a card for such a text, in place of the usual one
 * @property {(solution: string, options: Options) => {cost: number}} [measure] the counts of a solution's outcome, if
 *   a file can hold one
 * @property {(cells: Cells) => string} format writes a board as text that the server reads
 * @property {(draft: Draft) => object} request the fields of a solve request that describe the board
 * @property {(draft: Draft, settings: object, signal: AbortSignal) => Promise<Outcome>} [solveLive] makes the puzzle
 *   live: this solves it after every edit, and no edit may make a valid board invalid
 * @property {(draft: Draft, cell: Cell, reach: number, brush: Brush) => Brush | undefined} [grab] the tool that drags
 *   a piece within `reach` cells of the pointer, in place of the chosen `brush`
 * @property {(draft: Draft, cell: Cell) => string} describe names a cell's content for screen readers
 * @property {(pen: Pen, cells: Cells) => void} drawGround draws what never moves
 * @property {(cells: Cells) => (value?: string) => Colour} [flatColours] replaces `drawGround` on a large board. While
 *   it gives the same function, only the cells that changed are drawn again
 * @property {(pen: Pen, draft: Draft, outdated?: Outcome) => void} drawPieces `outdated` is the answer from before an
 *   edit, while a live solve of the edited board is under way
 * @property {(draft: Draft, outcome: Outcome, judge: Judge) => Replay | undefined} replay
 * @property {(cost: number, outcome: Outcome) => string} costInWords
 * @property {(outcome: Outcome) => [name: string, value: string][]} [facts] further figures for the outcome's panel
 * @property {Game} game
 * @property {Generator} generator
 * @property {PackTools} [packTools]
 * @property {(workspace: Workspace) => void} [extend] adds the puzzle's own controls to its page
 */

/**
 * A puzzle's `resize`, which gives back the cells that an earlier size had cut off.
 * @param {string} blank the value of new cells
 * @returns {Puzzle["resize"]}
 */
export function resizeWith(blank) {
  return ({ cells, uncut = [] }, size) => {
    const whole = overlaid(uncut, cells);
    return { cells: resized(whole, size, blank), uncut: whole };
  };
}

/** @param {string} help @returns {Brush} */
export function playBrush(help) {
  return { label: "Play", icon: drawPlayIcon, help: `${help} Z takes a move back.` };
}

/**
 * A generator's choice among square boards.
 * @param {number[]} sides
 * @param {number} usual
 * @returns {Setting}
 */
export function sideChoice(sides, usual) {
  const choices = sides.map((side) => /** @type {[string, string]} */ ([String(side), `${side} × ${side}`]));
  return { name: "side", label: "Size", choices, usual: String(usual) };
}

/** @type {Setting} */
export const TIME_LIMIT = {
  name: "time_limit_ms",
  label: "Time limit",
  choices: [
    ["10000", "10 s"],
    ["30000", "30 s"],
    ["60000", "60 s"],
  ],
  isEffort: true,
  isKept: true,
};
