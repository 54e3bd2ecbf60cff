// One puzzle's page. It makes the model and lays out the panels, which are in the document in the order in which they
// are read, so that the Tab key follows that order at every width.
import { LatestTask } from "../api/latest-task.js";
import { Model } from "../model/model.js";
import { validateDrafts } from "../model/reading.js";
import { Solver } from "../model/solver.js";
import { h, whenChanged } from "../ui/dom.js";
import { GameControls } from "./game-controls.js";
import { generatorPanel } from "./generator-panel.js";
import { HintPanel } from "./hint-panel.js";
import { openPanel } from "./open-panel.js";
import { PackTable } from "./pack-table.js";
import { requestPanel } from "./request-panel.js";
import { ReviewPanel } from "./review-panel.js";
import { solvePanel } from "./solve-panel.js";
import { Stage } from "./stage.js";
import { textPanel } from "./text-panel.js";

/** @import { Puzzle } from "../puzzles/descriptor.js" */

export class Workspace {
  /** Takes a puzzle's own ways to get a board. */
  boardSources = h("div", { class: "stack" });
  /** Gets a board from the server. It ends when the board changes, so a slow reply can't replace a later choice. */
  fetchingBoard = new LatestTask();

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    const model = (this.model = new Model(puzzle));
    validateDrafts(model);
    this.solver = new Solver(model);
    this.stage = new Stage(model, this.solver);
    this.game = new GameControls(model, this.stage);
    new HintPanel(model, this.stage, this.game, () => review.open());
    const review = new ReviewPanel(model, this.stage, this.game);
    const stopAtChange = whenChanged((/** @type {unknown} */ board) => board && this.fetchingBoard.stop());
    model.watch(() => stopAtChange(model.draft.source ?? model.draft.cells));
    this.element = h(
      "div",
      { class: `workspace ${puzzle.name}` },
      this.stage.element,
      h("div", { class: "side" }, solvePanel(model, this.solver), openPanel(model, this.boardSources)),
      new PackTable(model).element,
      h("div", { class: "pair" }, (puzzle.editor ?? textPanel)(model), requestPanel(model)),
    );
    puzzle.extend?.(this);
    this.boardSources.append(generatorPanel(this));
  }
}
