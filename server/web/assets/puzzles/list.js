// The puzzles that the playground offers, in the order of its tabs. No other file outside a puzzle's folder names one.
import { frogs } from "./frogs/frogs.js";
import { grid } from "./grid/grid.js";
import { pacman } from "./pacman/pacman.js";
import { puzzlescript } from "./puzzlescript/puzzlescript.js";
import { sokoban } from "./sokoban/sokoban.js";
import { tiles } from "./tiles/tiles.js";

export const PUZZLES = [sokoban, grid, pacman, frogs, tiles, puzzlescript];
