// The grid, Pac-Man and the frogs; and the examples of all four.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, eventually, linkTo, visit } from "./visit.js";

const TONGUE = "#ff5d87";
const GREEN_FROG = "#52c47f";

test("a grid is painted, solved and played back", async (t) => {
  const user = await visit(t, linkTo("grid", "11111\n11111\n11111", { start: "0,0", goal: "0,4" }));
  await user.sees(".cost", "Cost 4");
  await user.paint("Wall", [0, 2], [1, 2]);
  await user.paint("Cost 6", [2, 2]);
  await user.hasText("11011\n11011\n11611");
  await user.sees(".cost", "Cost 13");
  await user.click("Solve");
  await user.sees(".caption", "Cost 0 after 0 steps");
  await user.scrubTo(4);
  await user.sees(".caption", "Cost 9 after 4 steps");
  await user.select("Speed", "16×");
  await user.click("Play");
  await user.sees(".caption", "Cost 13 after 8 steps");
});

test("the path follows the start and the goal while they are dragged", async (t) => {
  const user = await visit(t, linkTo("grid", "123450", { start: "0,0", goal: "0,1" }));
  await user.hold([0, 1], [0, 3]);
  await user.sees(".cost", "Cost 9");
  await user.page.mouse.up();
  await user.hold([0, 0], [0, 2]);
  await user.sees(".cost", "Cost 4");
  await user.page.mouse.up();
  await user.hold([0, 3], [0, 5]);
  await user.sees(".cost", "No solution");
  await user.hasText("123450");
});

test("astar and auto explore different cells", async (t) => {
  const field = Array(9).fill("111111111").join("\n");
  const user = await visit(t, linkTo("grid", field, { start: "4,4", goal: "4,8" }));
  await user.sees(".caption", "Cost 4 after 4 steps");
  const behindTheStart = () => user.colourAt([4.3, 2.3]);
  const clear = await behindTheStart();
  await user.choose("Show");
  await user.sees(".caption", /with \d\d cells explored/);
  assert.equal(await behindTheStart(), clear);
  await user.choose("astar");
  await user.sees(".caption", /with \d cells explored/);
  assert.notEqual(await behindTheStart(), clear);
});

test("a grid's faults are marked, and painting elsewhere hides none", async (t) => {
  const user = await visit(t, linkTo("grid", "Costs\n1,2,x\n1,,3"));
  await eventually(
    () => user.markedCells(),
    [
      [0, 2],
      [1, 1],
    ],
  );
  await user.paint("Cost 3", [0, 2]);
  await eventually(() => user.markedCells(), [[1, 1]]);
  await user.paint("Cost 9", [1, 1]);
  await user.sees(".cost", "Cost 8");
});

test("Pac-Man is painted, solved and played back, with his clock and tongue", async (t) => {
  const user = await visit(t, linkTo("pacman", "P....\n.....\n....B"));
  await user.paint("Obstacle", [1, 1], [1, 4]);
  await user.paint("Speed prop", [1, 0]);
  await user.hasText("P....\nSXXXX\n....B");
  await user.solve("2.3 s");
  for (const caption of [/^1.0 s running/, /^1.5 s shooting/, /^1.9 s shooting/]) {
    assert.notEqual(await user.colourAt([2, 2]), TONGUE);
    await user.click("Step forward");
    await user.sees(".caption", caption);
  }
  assert.equal(await user.colourAt([2, 2]), TONGUE);
  await user.click("Play");
  await user.sees(".caption", "2.3 s and he has the bean");

  await user.textArea.fill("P.P\n..B");
  await eventually(() => user.markedCells(), [[0, 2]]);
});

test("frogs are painted, solved, and jump", async (t) => {
  const user = await visit(t, linkTo("frogs", "GG*\nGG*"));
  await user.paint("Red", [0, 1]);
  await user.solve("No solution");
  await user.paint("Red", [1, 1]);
  await user.paint("Empty cup", [1, 0]);
  await user.hasText("GR*\n*RG");
  await user.solve("1 jump");
  const overTheMiddleCup = () => user.colourAt([-0.3, 1.15]);
  assert.notEqual(await overTheMiddleCup(), GREEN_FROG);

  await user.page.clock.install();
  await user.page.clock.pauseAt(Date.now() + 3_600_000);
  await user.click("Play");
  await user.page.clock.runFor(300);
  assert.equal(await overTheMiddleCup(), GREEN_FROG);
  await user.page.clock.runFor(400);
  await user.sees(".caption", "Jump 1 of 1: *RG");

  await user.select("Longest jump", "1 cup");
  await user.solve("No solution");
  await user.textArea.fill("GR*\n*?G");
  await eventually(() => user.markedCells(), [[1, 1]]);
});

for (const puzzle of ["sokoban", "grid", "pacman", "frogs"]) {
  test(`the examples of ${puzzle} are what their titles say`, async (t) => {
    const user = await visit(t, `/#${puzzle}`);
    const titles = await user.page.getByLabel("Example").locator("option:enabled").allTextContents();
    assert.ok(titles.length >= 4);
    for (const title of titles.filter((each) => !/long search|collection/.test(each)).reverse()) {
      await user.select("Example", title);
      await user.click("Solve");
      await user.sees(".outcome .badge", /Unsolvable|Shut in/.test(title) ? "Unsolvable" : "Proven optimal");
      await user.sees(".faults", "");
    }
  });
}

test("a finger that lands beside a small marker drags it, and paints nothing", async (t) => {
  const field = Array(5).fill("1".repeat(40)).join("\n");
  const user = await visit(t, linkTo("grid", field, { start: "2,0", goal: "2,20" }), PHONE);
  await user.swipe([3, 21], [2, 30]);
  await user.sees(".cost", "Cost 30");
  await user.hasText(field);
});
