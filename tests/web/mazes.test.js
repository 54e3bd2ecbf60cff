// Mazes and large maps on the grid's page, and where their start and goal are.
import assert from "node:assert/strict";
import { test } from "node:test";
import { crc32, deflateSync } from "node:zlib";
import { eventually, linkTo, visit } from "./visit.js";

const START_CENTRE = "#ffffff";
const GOAL = "#1e9e63";

/** A grey PNG of a square, white where `isOpen` says so. */
function pngOf(side, isOpen) {
  const number = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (type, data) => {
    const named = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([number(data.length), named, number(crc32(named))]);
  };
  const lines = Buffer.alloc(side * (side + 1));
  for (let row = 0; row < side; row++) {
    for (let col = 0; col < side; col++) lines[row * (side + 1) + 1 + col] = isOpen(row, col) ? 255 : 0;
  }
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([number(side), number(side), Buffer.from([8, 0, 0, 0, 0])])),
    chunk("IDAT", deflateSync(lines)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

function fieldOf(user, name) {
  return user.page.getByLabel(`${name} at`);
}

function hasEnds(user, ...ends) {
  return eventually(() => Promise.all(["Start", "Goal"].map((name) => fieldOf(user, name).inputValue())), ends);
}

test("a PNG of 1802 by 1802 opens, is zoomed and panned, and has fields for its markers", async (t) => {
  const user = await visit(t, "/#grid");
  // A comb: a corridor along the top, with a tooth down every other column.
  const isOpen = (row, col) => (row % 1801 ? col % 1801 && (row === 1 || col % 2) : col === (row ? 1799 : 1));
  await user.drop("maze.png", pngOf(1802, isOpen));
  await user.sees(".cost", "Cost 3,599");
  await hasEnds(user, "0,1", "1801,1799");
  // The goal is in the corner, and is drawn further in so that all of it is seen.
  await eventually(() => user.colourAt([1784, 1762]), GOAL);
  await user.enter(fieldOf(user, "Start"), "900, 901");
  await user.sees(".cost", "Cost 3,597");
  await eventually(() => user.colourAt([900, 901]), START_CENTRE);

  for (let i = 0; i < 6; i++) await user.click("Zoom in");
  await user.page.getByLabel("Drag to pan").check();
  const frame = await user.page.locator(".board").boundingBox();
  const [x, y] = [frame.x + frame.width / 2, frame.y + frame.height / 2];
  const cellSize = (await user.board.boundingBox()).width / 1802;
  assert.ok(cellSize > 8);
  await user.page.mouse.move(x, y);
  await user.page.mouse.down();
  await user.page.mouse.move(x - 10.5 * cellSize, y - 4.5 * cellSize);
  await user.page.mouse.up();
  await user.page.getByLabel("Drag to pan").uncheck();
  await user.choose("Goal");
  const moved = await user.page.locator(".board").boundingBox();
  await user.page.mouse.click(moved.x + moved.width / 2, moved.y + moved.height / 2);
  await hasEnds(user, "900,901", "905,911");
});

test("markers that were never dragged stay through painting, resizing and typing", async (t) => {
  const user = await visit(t, linkTo("grid", "111\n111"));
  await user.enter(user.page.getByLabel("Columns"), "5");
  await user.hasText("11111\n11111");
  await user.sees(".cost", "Cost 3");
  await user.textArea.fill("011\n111");
  await user.sees(".answer p", "The start is on a wall.");
  await user.enter(user.page.getByLabel("Columns"), "2");
  await user.sees(".ends .open", "1,2 is off the board, so 1,1 is used.");

  await user.click("New");
  await user.paint("Wall", [3, 0], [0, 0]);
  await user.sees(".answer p", "The start is on a wall.");

  await user.drop("maze.txt", "#####\n#S E#\n#   #\n#####");
  await user.paint("Goal", [2, 3]);
  await user.textArea.fill("#####\n#S#E#\n#   #\n#####");
  await user.waitForBoard();
  await hasEnds(user, "1,1", "2,3");
});

test("a maze with a margin is solved between its openings, or its markers are asked for", async (t) => {
  const user = await visit(t, "/#grid");
  const maze = ["0100000", "0111110", "0000010", "0111110", "0100000", "0111110", "0100000"];
  const withMargin = (rows) => pngOf(11, (row, col) => rows[row - 2]?.[col - 2] !== "0");
  await user.drop("maze.png", withMargin(maze));
  await user.sees(".cost", "Cost 14");
  await hasEnds(user, "2,3", "8,3");
  await user.drop("shut.png", withMargin(maze.with(0, "0000000")));
  await user.sees(".warnings", /Place the start and the goal/);
});

test("the Goal tool moves the goal, however near the start is", async (t) => {
  const user = await visit(t, linkTo("grid", `${"1".repeat(200)}\n`.repeat(20), { start: "9,9", goal: "0,199" }));
  await user.paint("Goal", [9, 10]);
  await hasEnds(user, "9,9", "9,10");
});

test("a paste keeps Diagonals and Explored", async (t) => {
  const user = await visit(t, linkTo("grid", "11"));
  await user.select("Diagonals", "Always");
  await user.choose("Show");
  await user.paste("111\n111\n111");
  await user.sees(".caption", /^Cost 2.828 .* explored/);
});

test("a cell that two legs explore is counted once", async (t) => {
  const options = { start: "0,0", via: "0,4", goal: "0,0", include_explored: "true" };
  const user = await visit(t, linkTo("grid", "11111", options));
  await user.sees(".caption", "Cost 8 after 8 steps, with 5 cells explored");
});

test("on small cells, a click beside the start paints, and a drag from there moves the start", async (t) => {
  const user = await visit(t, "/#grid");
  await user.drop("field.txt", `${"1".repeat(300)}\n`.repeat(300));
  await user.sees(".cost", "Cost 598");
  const start = user.page.getByLabel("Start at");
  await user.enter(start, "20,20");
  const solves = user.record("/solve");
  await user.paint("Wall", [22, 22]);
  await eventually(() => solves.some(({ changes, grid }) => changes?.length === 1 || grid?.[22][22] === "0"), true);
  assert.equal(await start.inputValue(), "20,20");
  await user.paint("Wall", [22, 21], [100, 100]);
  await eventually(() => start.inputValue(), "100,100");
});
