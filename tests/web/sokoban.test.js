// The Sokoban page: painting, playing, advice, and the levels that come from the server.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { temporaryFolder } from "./harness.js";
import { CHROMIUM_ONLY, PHONE, eventually, linkTo, shared, startOwnServer, visit } from "./visit.js";

const ONE_BOX = "#######\n#.    #\n####$ #\n#   @ #\n#######";
const CORRIDOR = "########\n#@$ .  #\n########";

test("a level is painted, solved and played back", async (t) => {
  const user = await visit(t, linkTo("sokoban", ONE_BOX));
  await user.paint("Floor", [2, 1], [2, 3]);
  await user.paint("Player", [3, 1]);
  await user.hasText("#######\n#.    #\n#   $ #\n#@    #\n#######");
  await user.solve("9 moves");
  await user.sees(".outcome .badge", "Proven optimal");
  await user.sees(".caption", "Move 0 of 9, with 0 pushes");
  const [box, goal] = [await user.colourAt([2, 4]), await user.colourAt([1, 1])];

  await user.click("Step forward");
  await user.click("Step forward");
  await user.click("Step back");
  await user.sees(".caption", /^Move 1 of 9/);
  await user.select("Speed", "16×");
  await user.click("Play");
  await user.sees(".caption", "Solved in 9 moves and 4 pushes");
  assert.notEqual(await user.colourAt([2, 4]), box);
  assert.notEqual(await user.colourAt([1, 1]), goal);
  await user.scrubTo(0);
  assert.deepEqual([await user.colourAt([2, 4]), await user.colourAt([1, 1])], [box, goal]);

  await user.select("Fewest", "Pushes");
  await user.solve("4 pushes");
});

test("a solution plays by itself at the chosen speed, and can be paused", CHROMIUM_ONLY, async (t) => {
  const user = await visit(t, "/", { reducedMotion: "no-preference" });
  await user.page.clock.install();
  await user.page.clock.pauseAt(Date.now() + 3_600_000);
  await user.solve(/\d\d moves/);
  await user.page.clock.runFor(600);
  await user.click("Pause");
  await user.page.clock.runFor(600);
  await user.sees(".caption", /^Move 4 of/);
  await user.select("Speed", "2×");
  await user.click("Play");
  await user.page.clock.runFor(620);
  await user.sees(".caption", /^Move 13 of/);
});

test("faults are marked on their cells, and go when the edit is undone", async (t) => {
  const user = await visit(t, linkTo("sokoban", ONE_BOX));
  await user.textArea.fill("; Indented\n   ######\n   #@$?.#\n   # @  #\n   ######");
  await user.sees(".errors", /'\?' at \[1, 3\].*2 players/);
  assert.deepEqual(await user.markedCells(), [
    [1, 3],
    [2, 2],
  ]);
  await user.paint("Floor", [1, 3]);
  await eventually(() => user.markedCells(), [[2, 2]]);
  await user.click("Undo");
  await user.click("Undo");
  await user.hasText(ONE_BOX);
  await user.sees(".errors", "");
  assert.deepEqual(await user.markedCells(), []);
});

test("the box that makes a level unsolvable is marked", async (t) => {
  const user = await visit(t, linkTo("sokoban", "######\n#@ .$#\n######"));
  await user.solve("No solution");
  assert.deepEqual(await user.markedCells(), [[1, 4]]);
});

test("painted floor at the edge of a level is still floor when the server reads it", async (t) => {
  const user = await visit(t, linkTo("sokoban", "#####\n#$ .#\n#@###"));
  await user.paint("Floor", [0, 0], [2, 0]);
  await user.solve("4 moves");
  await user.paint("Floor", [0, 0], [0, 4]);
  await user.hasText("-----\n-$ .#\n-@###");
});

test("a game by keyboard, with hints and taking back", async (t) => {
  const user = await visit(t, linkTo("sokoban", CORRIDOR));
  await user.press("ArrowUp", ...Array(6).fill("ArrowRight"));
  await user.sees(".caption", "Move 4 of 4, with 4 pushes");
  await user.click("Hint");
  await user.sees(".advice span", "You are stuck: take back 2 moves.");
  assert.deepEqual(await user.markedCells(), [[1, 6]]);
  await user.click("Do it");
  await user.sees(".caption", "Solved in 2 moves and 2 pushes");
  assert.deepEqual(await user.markedCells(), []);

  await user.press("z", "ArrowLeft");
  await user.sees(".caption", "Move 2 of 2, with 1 push");
  await user.click("Hint");
  await user.sees(".advice span", "Push the marked box right: 2 moves to go.");
  await user.click("Do it");
  await user.sees(".caption", "Solved in 4 moves and 2 pushes");
  await user.click("Restart");
  await user.sees(".caption", /^Play with the arrow keys/);
});

test("on a phone, swipes play and paint", CHROMIUM_ONLY, async (t) => {
  const user = await visit(t, linkTo("sokoban", ONE_BOX), PHONE);
  await user.swipe([3, 3], [2, 3], [1, 3]);
  await user.swipe([2, 2], [2, 3], [2, 4]);
  await user.sees(".caption", "Move 2 of 2, with 1 push");
  await user.click("Take back");
  await user.sees(".caption", "Move 1 of 1, with 1 push");
  await user.choose("Wall");
  await user.swipe([3, 1], [3, 3]);
  await user.hasText("#######\n#.    #\n####$ #\n####@ #\n#######");
});

test("the numbered maps", async (t) => {
  const user = await visit(t, "/");
  await user.select("Map", "Map 150");
  await user.sees(".stage h2", "Map 150");
  await user.select("Map", "Map 19");
  await user.click("Next map");
  await user.sees(".stage h2", "Map 20");
  const { level } = await (await fetch(`${shared.server.url}/v1/sokoban/levels/20`)).json();
  const reply = await fetch(`${shared.server.url}/v1/sokoban/solve`, { method: "POST", body: level.join("\n") });
  await user.solve(`${(await reply.json()).cost} moves`);
});

test("a faulty numbered map is shown with its faults marked", async (t) => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "map002.txt"), "HHHHHHH\nHWB?DWH\nHHHHHHH\n");
  const server = await startOwnServer(t, "--levels-dir", folder);
  const user = await visit(t, "/", { server });
  await user.select("Map", "Map 2");
  await user.sees(".errors", /'\?' at \[1, 3\].*2 workers/);
  assert.deepEqual(await user.markedCells(), [
    [1, 3],
    [1, 5],
  ]);
});

test("a generated level takes as many moves as its par", async (t) => {
  const user = await visit(t, "/");
  await user.page.getByText("Options").click();
  await user.select("Size", "7 × 7");
  await user.select("Boxes", "2 boxes");
  await user.select("Difficulty", "Easy");
  await user.click("Generate");
  await user.sees(".stage h2", /^Seed \d+$/);
  assert.equal((await user.textArea.inputValue()).match(/[$*]/g).length, 2);
  await user.solve((await user.text(".par")).replace("Par: ", ""));
  await user.paint("Floor", [0, 0]);
  await user.sees(".par", "");
});

test("an edit takes the par and the answer away, and undoing it brings them back", async (t) => {
  const user = await visit(t, linkTo("sokoban", ONE_BOX));
  await user.solve("6 moves");
  await user.sees(".par", "Par: 6 moves");
  await user.paint("Floor", [2, 3]);
  await user.sees(".par, .cost", "");
  await user.solve("6 moves");
  await user.paint("Player", [1, 5]);
  await user.sees(".par, .cost", "");
  await user.press("ControlOrMeta+z");
  await user.sees(".par, .cost", "Par: 6 moves 6 moves");
});

test("a game outlasts Solve and a reload, and Ctrl+Z undoes one move", async (t) => {
  const user = await visit(t, linkTo("sokoban", ONE_BOX));
  await user.press("ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowRight", "ControlOrMeta+z");
  await user.sees(".caption", /^Move 3 of 3/);
  await user.solve("6 moves");
  await user.sees(".caption", /^Move 0 of 6/);
  await user.choose("My game");
  await user.sees(".caption", /^Move 3 of 3/);
  await user.page.reload();
  await user.sees(".caption", /^Move 3 of 3/);
  await user.sees(".cost", "6 moves");
  await user.press("ControlOrMeta+z");
  await user.sees(".caption", /^Move 2 of 2/);
  await user.click("Restart");
  await user.press("ControlOrMeta+z", "ControlOrMeta+z", "ControlOrMeta+Shift+z");
  await user.sees(".caption", /^Move 2 of 2/);
});

test("clearing the text, or New, gives an empty board to paint", async (t) => {
  const user = await visit(t, linkTo("sokoban", ONE_BOX));
  const floor = await user.colourAt([3, 1]);
  await user.textArea.fill("");
  await user.sees(".errors", /empty/);
  assert.equal(await user.colourAt([3, 1]), floor);
  await user.tap([1, 1]);
  await user.hasText(/^#{9}\n## {6}#\n/);

  await user.click("New");
  await user.hasText(/^#{9}\n# {7}#\n/);
  await user.paint("Player", [1, 1]);
  await user.paint("Box", [1, 2]);
  await user.paint("Goal", [1, 3]);
  await user.solve("1 move");
});

test("dragging the player leaves walls and boxes where they are", async (t) => {
  const user = await visit(t, linkTo("sokoban", "#######\n#@$#. #\n#######"));
  await user.paint("Player", [1, 1], [1, 2], [1, 3], [1, 4], [1, 5]);
  await user.hasText("#######\n# $#.@#\n#######");
});

test("after a numbered map is picked, the arrow keys move the player, and the legend fits its letters", async (t) => {
  const user = await visit(t, "/");
  await user.page.getByRole("combobox", { name: "Map", exact: true }).focus();
  await user.select("Map", "Map 3");
  await user.hasText(/H.*W/s);
  await user.sees(".legend", /^H is a wall/);
  await user.press("ArrowDown", "ArrowUp", "ArrowRight", "ArrowLeft");
  await user.sees(".caption", /^Move \d/);
  await user.sees(".stage h2", "Map 3");
  await user.paint("Floor", [0, 0]);
  await user.paint("Wall", [0, 0]);
  await user.hasText(/#.*@/s);
  await user.sees(".legend", /^# is a wall/);
});

test("both two-level objectives, with all idle workers", CHROMIUM_ONLY, async (t) => {
  const user = await visit(t, linkTo("sokoban", ONE_BOX));
  const solves = user.record("/solve");
  await user.choose("All idle");
  await user.select("Fewest", "Moves, then pushes");
  await user.solve("6 moves");
  await user.sees(".facts", /^Pushes4, proven/);
  await user.select("Fewest", "Pushes, then moves");
  await user.solve("4 pushes");
  await user.sees(".facts", /^Moves6, proven/);
  assert.ok(solves.every(({ threads }) => threads > 1));
});

test("dead squares and best moves are shown for the position on the screen", async (t) => {
  const user = await visit(t, linkTo("sokoban", ONE_BOX));
  const [dead, live] = [await user.colourAt([3, 1]), await user.colourAt([1, 3])];
  await user.page.getByLabel("Dead squares").check();
  await eventually(async () => (await user.colourAt([3, 1])) !== dead, true);
  assert.equal(await user.colourAt([1, 3]), live);
  await user.page.getByLabel("Best moves").check();
  await user.sees(".advice", "Best: up, with 6 moves to go.");
  await user.press("ArrowLeft");
  await user.sees(".advice", "Best: right, with 7 moves to go.");
});
