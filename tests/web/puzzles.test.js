// The pages of Pac-Man and the frogs, and the examples of every puzzle.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, linkTo, visit } from "./visit.js";

const TONGUE = "#ff5d87";
const GREEN_FROG = "#52c47f";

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

test("dragging Pac-Man leaves the obstacles and the other pieces where they are", async (t) => {
  const user = await visit(t, linkTo("pacman", "PXXS.X\nB....."));
  await user.paint("Pac-Man", [0, 0], [0, 1], [0, 2], [0, 3], [0, 4], [0, 5]);
  await user.hasText(".XXSPX\nB.....");
  await user.paint("Obstacle", [0, 4], [0, 2], [0, 0]);
  await user.hasText("PXXS.X\nB.....");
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
  await user.sees(".cost", "");
  await user.sees(".caption", /^Click or drag/);
  await user.solve("No solution");
  await user.textArea.fill("GR*\n*?G");
  await eventually(() => user.markedCells(), [[1, 1]]);
});

for (const puzzle of ["sokoban", "grid", "pacman", "frogs", "tiles", "puzzlescript"]) {
  test(`the examples of ${puzzle} are what their titles say`, async (t) => {
    const user = await visit(t, `/#${puzzle}`);
    const titles = await user.page.getByLabel("Example").locator("option:enabled").allTextContents();
    assert.ok(titles.length >= 3);
    for (const title of titles.filter((each) => !/long search|collection/.test(each)).reverse()) {
      await user.select("Example", title);
      await user.click("Solve");
      await user.sees(".outcome .badge", /Unsolvable|Shut in/.test(title) ? "Unsolvable" : "Proven optimal");
      await user.sees(".errors, .warnings", "");
    }
  });
}
