// The page of the sliding tiles.
import assert from "node:assert/strict";
import { test } from "node:test";
import { linkTo, visit } from "./visit.js";

const THREE_MOVES = "1 2 3\n0 5 6\n4 7 8";

test("tiles slide by click and by key, and the game is kept beside the solution", async (t) => {
  const user = await visit(t, linkTo("tiles", THREE_MOVES));
  const blank = await user.colourAt([1.3, 0.3]);
  await user.tap([2, 2]);
  await user.press("ArrowRight", "ArrowUp");
  await user.sees(".caption", "Move 1 of 1");
  assert.equal(await user.colourAt([2.3, 0.3]), blank);
  await user.tap([2, 2]);
  await user.sees(".caption", "Solved in 3 moves");
  await user.press("ControlOrMeta+z");
  await user.solve("3 moves");
  await user.sees(".solution", "drr");
  await user.choose("My game");
  await user.sees(".caption", "Move 1 of 1");
});

test("a swap makes a board unsolvable, and a generated one never is", async (t) => {
  const user = await visit(t, linkTo("tiles", THREE_MOVES));
  await user.paint("Swap", [0, 0], [0, 1], [0, 2]);
  await user.hasText("3 2 1\n0 5 6\n4 7 8");
  await user.solve("No solution");
  await user.choose("Blank first");
  await user.enter(user.page.getByLabel("Rows"), "2");
  await user.hasText("0 1 2\n3 4 5");
  await user.solve("0 moves");
  await user.click("Generate");
  await user.sees(".stage h2", /^Seed/);
  await user.solve(/^\d+ moves?$/);
});

test("a pasted line is a square, and a repeated number is named", async (t) => {
  const user = await visit(t, "/#tiles");
  await user.paste("1 2 3 4 _ 6 7 5 8");
  await user.solve("2 moves");
  await user.textArea.fill("1 2\n2 0");
  await user.sees(".errors", /2.*3/);
});

test("a pack is solved for the chosen goal, and an example for its own", async (t) => {
  const user = await visit(t, "/#tiles");
  await user.choose("Blank first");
  await user.drop("boards.txt", "1 0 2 3 4 5 6 7 8\n1 2 0 3 4 5 6 7 8\n");
  await user.sees("tbody td:nth-child(3)", "1 move 2 moves");
  await user.sees(".solution", "l");
  await user.select("Example", "The hardest 8-puzzle");
  await user.solve("31 moves");
});

test("a board is solved for the spiral", async (t) => {
  const user = await visit(t, "/#tiles");
  await user.choose("Spiral");
  await user.paste("1 3 4 8 6 2 7 0 5");
  await user.solve("5 moves");
});
