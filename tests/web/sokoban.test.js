import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, eventually, linkTo, shared, visit } from "./visit.js";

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

  await user.choose("Pushes");
  await user.solve("4 pushes");
});

test("a solution plays by itself at the chosen speed, and can be paused", async (t) => {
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
  await user.click("Undo the last edit");
  await user.click("Undo the last edit");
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
  await user.sees(".caption", /^Move 0 /);
});

test("on a phone, swipes play and paint", async (t) => {
  const user = await visit(t, linkTo("sokoban", ONE_BOX), PHONE);
  await user.swipe([3, 3], [2, 3], [1, 3]);
  await user.swipe([2, 2], [2, 3], [2, 4]);
  await user.sees(".caption", "Move 2 of 2, with 1 push");
  await user.click("Take back");
  await user.sees(".caption", "Move 1 of 2, with 1 push");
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

test("a generated level takes as many moves as its par", async (t) => {
  const user = await visit(t, "/");
  await user.page.getByText("Options").click();
  await user.select("Size", "7 × 7");
  await user.select("Boxes", "2 boxes");
  await user.select("Difficulty", "Easy");
  await user.click("Generate");
  await user.sees(".stage h2", /^Seed \d+, par/);
  assert.equal((await user.textArea.inputValue()).match(/[$*]/g).length, 2);
  await user.solve((await user.text(".stage h2")).split("par ")[1]);
});
