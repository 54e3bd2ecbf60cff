// What every puzzle's page has from the shared operations: a game, hints, a review and a generator.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, eventually, linkTo, shared, visit } from "./visit.js";

const CORRIDOR = "########\n#@$ .  #\n########";

test("a grid is walked by keys and clicks, and its review finds the dear cell", async (t) => {
  const user = await visit(t, linkTo("grid", "1911\n1110", { start: "0,0", goal: "0,3" }));
  await user.sees(".par", "Par: a cost of 5");
  await user.choose("Play");
  await user.sees(".caption", /^Walk to the goal/);
  await user.click("Hint");
  await user.sees(".advice span", "Go to row 1, column 0: a cost of 5 to go.");
  await user.press("ArrowUp", "ArrowRight");
  await user.tap([1, 2]);
  await user.tap([0, 2]);
  await user.sees(".caption", "Cost 10 after 2 steps");
  await user.press("ArrowRight");
  await user.sees(".caption", "Solved in 3 steps, at a cost of 11");
  await user.sees(
    ".review p, .review li",
    "You took a cost of 11, and the best is a cost of 5. Move 1 wasted a cost of 6",
  );

  await user.select("Diagonals", "Always");
  await user.sees(".review", "");
  await user.tap([1, 1]);
  await user.sees(".caption", "Cost 1.414 after 1 step");
  await user.choose("Wall");
  await user.sees(".caption", "Cost 3.828 after 3 steps");
});

test("Pac-Man walks and shoots, and neither passes an obstacle nor misses", async (t) => {
  const user = await visit(t, linkTo("pacman", "PX.\n..B"));
  await user.press("ArrowRight", "x");
  await user.click("Hint");
  await user.sees(".advice span", "Go down: 1.4 s to go.");
  await user.click("Do it");
  await user.press("ArrowRight", "x");
  await user.sees(".caption", "2.2 s and he has the bean");
  await user.sees(".review li", "Move 2 wasted 0.8 s");
  await user.click("Move 2 wasted 0.8 s");
  await user.sees(".caption", /^1.0 s/);
  await user.click("Shoot");
  await user.sees(".review", "Perfect: no solution takes less than 1.4 s.");
});

test("frogs jump by click and by key, no further than the rules allow", async (t) => {
  const user = await visit(t, linkTo("frogs", "GGGR*\n*GGRG"));
  await user.tap([0, 0]);
  await user.press("2", "ArrowRight");
  await user.sees(".caption", "Jump 1 of 1: GG*RG");
  await user.click("Hint");
  await user.sees(".advice span", "Jump with the frog in cup 1 from the left: 1 jump to go.");
  await user.tap([0, 0]);
  await user.sees(".caption", "Solved in 2 jumps");
  await user.page.reload();
  await user.sees(".review", "Perfect: no solution takes less than 2 jumps.");
});

test("hints solve the tiles", async (t) => {
  const user = await visit(t, linkTo("tiles", "1 2 3\n4 0 6\n7 5 8"));
  for (const advice of ["up: 2 moves", "left: 1 move"]) {
    await user.click("Hint");
    await user.sees(".advice span", `Slide the marked tile ${advice} to go.`);
    await user.click("Do it");
  }
  await user.sees(".review", /^Perfect/);
});

test("a review says where moves were wasted and where the game was lost, and goes with the next move", async (t) => {
  const user = await visit(t, linkTo("sokoban", CORRIDOR));
  await user.press("ArrowRight", "ArrowLeft", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
  await user.click("Review");
  await user.sees(
    ".review p, .review li",
    "This game can no longer be won. Move 2 wasted 2 moves Move 5 lost the game",
  );
  await user.click("Move 5 lost the game");
  await user.sees(".caption", /^Move 4 of 6/);
  await user.press("z");
  await user.sees(".review", "");

  await user.press("ArrowRight", "ArrowRight");
  await user.click("Hint");
  await user.sees(".review .bad", "Move 5 lost the game");
});

test("a walk on a grid has to pass its stops", async (t) => {
  const user = await visit(t, linkTo("grid", "11\n11", { start: "0,0", goal: "0,1", via: "1,0" }));
  await user.choose("Play");
  await user.press("ArrowRight");
  await user.sees(".caption", "Cost 1 after 1 step, but a stop is still to be passed");
  await user.page.reload();
  await user.sees(".caption", /^Cost 1 after/);
  await user.press("ArrowDown", "ArrowLeft", "ArrowUp", "ArrowRight");
  await user.sees(".review p", "You took a cost of 5, and the best is a cost of 3.");
});

for (const [options, keys] of [
  [{ via: "0,2;0,1", via_order: "best" }, ["ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown"]],
  [{ turn_cost: "5" }, ["ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown"]],
  [{ one_way: "0,0,right;0,1,down" }, ["ArrowRight", "ArrowDown", "ArrowRight", "ArrowDown"]],
  [{ links: "0,1,2,2,0" }, ["x", "ArrowRight", "x"]],
  [{ diagonal: "always" }, ["PageDown", "PageDown"]],
  [{ diagonal: "always", start: "2,0", goal: "0,2" }, ["PageUp", "PageUp"]],
  [{ hex: "odd_r" }, ["PageDown", "PageDown", "ArrowRight"]],
  [{ hex: "even_q", start: "2,2", goal: "0,0" }, ["Home", "Home", "ArrowUp"]],
  [{ hex: "even_r", start: "0,2", goal: "2,1" }, ["End", "End"]],
]) {
  test(`a grid's par is reached by keys with ${new URLSearchParams(options)}`, async (t) => {
    const user = await visit(t, linkTo("grid", "111\n111\n111", { start: "0,0", goal: "2,2", ...options }));
    await user.sees(".par", /^Par/);
    await user.choose("Play");
    await user.press(...keys);
    await user.sees(".review p", /^Perfect/);
  });
}

test("moves that are made while the server is slow are played in order", CHROMIUM_ONLY, async (t) => {
  const user = await visit(t, linkTo("sokoban", CORRIDOR));
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await user.route("**/verify", (route) => released.then(() => route.continue()));
  await user.press("ArrowRight", "ArrowLeft", "z", "ArrowRight", "ArrowRight", "ControlOrMeta+z");
  await user.sees(".caption", /^Play with/);
  release();
  await user.sees(".caption", "Solved in 2 moves and 2 pushes");
});

for (const puzzle of ["sokoban", "grid", "pacman", "frogs", "tiles"]) {
  test(`${puzzle} has a generator, and a puzzle for each day`, CHROMIUM_ONLY, async (t) => {
    const user = await visit(t, `/#${puzzle}`, { timezoneId: "Pacific/Auckland" });
    await user.click("Generate");
    await user.sees(".stage h2", /^Seed \d+$/);
    assert.ok(await user.page.getByRole("radio", { name: "Play", exact: true }).isChecked());

    await user.page.clock.setFixedTime("2030-03-04T20:00:00Z");
    await user.click("Today's puzzle");
    await user.sees(".stage h2", "Puzzle of 2030-03-05");
    const { cost } = await (await fetch(`${shared.server.url}/v1/${puzzle}/generate?seed=2030-03-05`)).json();
    const figureIn = async (selector) => Number(/[\d.]+/.exec(await user.text(selector)));
    assert.equal(await figureIn(".par"), cost);
    await user.click("Solve");
    await eventually(() => figureIn(".cost"), cost);
  });
}

test("a generated puzzle has the usual rules, and loses its par with them", async (t) => {
  const user = await visit(t, "/#frogs");
  await user.select("Longest jump", "1 cup");
  await user.click("Generate");
  await user.sees(".par", /^Par: \d+ jumps$/);
  await user.solve((await user.text(".par")).replace("Par: ", ""));
  await user.select("Longest jump", "6 cups");
  await user.sees(".par", "");
});
