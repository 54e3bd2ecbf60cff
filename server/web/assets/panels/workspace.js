// One puzzle's page. It makes the model and lays out the panels, which are in the document in the order in which they
// are read, so that the Tab key follows that order at every width.
import { Model } from "../model/model.js";
import { validateDrafts } from "../model/reading.js";
import { Solver } from "../model/solver.js";
import { h } from "../ui/dom.js";
import { GameControls } from "./game-controls.js";
import { openPanel } from "./open-panel.js";
import { PackTable } from "./pack-table.js";
import { requestPanel } from "./request-panel.js";
import { solvePanel } from "./solve-panel.js";
import { Stage } from "./stage.js";
import { textPanel } from "./text-panel.js";

/** @import { Puzzle } from "../puzzles/descriptor.js" */

export class Workspace {
  /** Takes a puzzle's own ways to get a board, such as a generator. */
  boardSources = h("div", { class: "stack" });

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    const model = (this.model = new Model(puzzle));
    validateDrafts(model);
    this.solver = new Solver(model);
    this.stage = new Stage(model, this.solver);
    this.game = puzzle.game && new GameControls(model, this.stage, puzzle.game);
    this.element = h(
      "div",
      { class: `workspace ${puzzle.name}` },
      this.stage.element,
      h("div", { class: "side" }, solvePanel(model, this.solver), openPanel(model, this.boardSources)),
      new PackTable(model).element,
      h("div", { class: "pair" }, textPanel(model), requestPanel(model)),
    );
    puzzle.extend?.(this);
  }
}
