// The grid's page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { IN_FIREFOX } from "./harness.js";
import { CHROMIUM_ONLY, PHONE, eventually, linkTo, visit } from "./visit.js";

const FIELD = Array(5).fill("11111").join("\n");

test("a grid is painted, solved and played back", async (t) => {
  const user = await visit(t, linkTo("grid", "11111\n11111\n11111", { start: "0,0", goal: "0,4" }));
  await user.sees(".cost", "Cost 4");
  await user.paint("Wall", [0, 2], [1, 2]);
  await user.paint("Cost 6", [2, 2]);
  await user.hasText("11011\n11011\n11611");
  await user.sees(".cost", "Cost 13");
  await Promise.all([user.page.waitForResponse("**/solve"), user.click("Solve")]);
  await user.sees(".caption", "Cost 13 after 8 steps");
  await user.click("To the start");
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

test("a grid's unreadable cells are named, and no board or answer is shown for it", async (t) => {
  const user = await visit(t, linkTo("grid", FIELD));
  await user.textArea.fill("Costs\n1,2,x\n1,5,3");
  await user.sees(".errors", /\[0, 2\] is "x"/);
  await user.sees(".cost, .request pre", "");
  await user.textArea.fill("Costs\n1,2,3\n1,5,3");
  await user.sees(".cost", "Cost 8");
});

test("a finger that lands beside a small marker drags it, and paints nothing", CHROMIUM_ONLY, async (t) => {
  const field = Array(5).fill("1".repeat(40)).join("\n");
  const user = await visit(t, linkTo("grid", field, { start: "2,0", goal: "2,20" }), PHONE);
  await user.swipe([3, 21], [2, 30]);
  await user.sees(".cost", "Cost 30");
  await user.hasText(field);
});

test("a grid that is pasted into the text box gets a start and a goal of its own", async (t) => {
  const user = await visit(t, "/#grid");
  await user.textArea.focus();
  await user.press("ControlOrMeta+a");
  await user.paste("1,2\n3,4");
  await user.sees(".cost", "Cost 6");
  await user.press("ControlOrMeta+a");
  await user.paste("#####\n#E S#\n#####");
  await user.sees(".cost", "Cost 2");
  await user.sees(".request pre", /"start": \[1,3\]/);
});

test("spreadsheet cells are what the server makes of them", async (t) => {
  const user = await visit(t, "/#grid");
  await user.paste("1\t2,5\t1\r\n1\t9\t0,5\r\n");
  await user.sees(".cost", "Cost 4");
  await user.paste("1\t\t3\n4\t5\t6\n");
  await user.sees(".errors", /\[0, 1\]/);
  await user.sees(".cost", "");
});

test("a refusal comes with the option that settles it", async (t) => {
  const user = await visit(t, "/#grid");
  await user.paste("0,1,2\n5,6,7\n");
  await user.sees(".errors", /header/);
  await user.page.locator(".mends").getByRole("combobox", { name: "Header" }).selectOption("row");
  await user.sees(".cost", "Cost 13");
  await user.sees(".errors", "");

  await user.paste("0,-1\n0,0\n");
  await user.sees(".errors", /legend/);
  await user.enter(user.page.locator(".mends").getByLabel("Legend"), "0:1,-1:wall");
  await user.sees(".cost", "Cost 2");
});

test("a Moving AI map has its diagonals on, and a drawn maze its own start and goal", async (t) => {
  const user = await visit(t, "/#grid");
  await user.drop("room.map", "type octile\nheight 3\nwidth 3\nmap\n...\n...\n@..\n");
  await user.sees(".cost", "Cost 2.828");
  assert.equal(await user.page.getByLabel("Diagonals").inputValue(), "both_sides_open");
  await user.drop("room.txt", "111\n111\n011\n");
  await user.sees(".cost", "Cost 4");
  await user.drop("maze.txt", "#######\n#E#  S#\n# # ###\n#   ###\n#######\n");
  await user.sees(".cost", "Cost 8");
  await user.sees(".request pre", /"start": \[1,5\], "goal": \[1,1\]/);
});

test("an image is dropped, and its dark pixels are walls", async (t) => {
  const user = await visit(t, "/#grid");
  const png = await user.page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 3, height: 2 });
    const pen = canvas.getContext("2d");
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, 3, 2);
    pen.fillStyle = "#666";
    pen.fillRect(1, 0, 1, 1);
    return canvas.toDataURL().split(",")[1];
  });
  await user.drop("plan.png", Buffer.from(png, "base64"));
  await user.hasText("101\n111");
  await user.page.getByText("How to read it").click();
  await user.enter(user.page.locator(".text").getByLabel("Threshold"), "50");
  await user.hasText("111\n111");
});

test("when a solve fails, the old path and cost go, and so does the notice with the next edit", async (t) => {
  const user = await visit(t, linkTo("grid", FIELD, { start: "2,0", goal: "2,4" }), { refusals: /status of 500/ });
  await user.sees(".cost", "Cost 4");
  const [onPath, plain] = [await user.colourAt([2, 2.4]), await user.colourAt([0, 2.4])];
  const json = { code: "internal_error", detail: "It broke." };
  await user.route("**/solve", (route) => route.fulfill({ status: 500, json }), { times: 1 });
  await user.paint("Wall", [4, 4]);
  await user.sees(".notice", /It broke/);
  assert.doesNotMatch(await user.text(".caption, .solver"), /Cost \d/);
  assert.equal(await user.colourAt([2, 2.4]), plain);
  await user.paint("Wall", [4, 3]);
  await user.sees(".cost", "Cost 4");
  await user.sees(".notice", "");
  assert.equal(await user.colourAt([2, 2.4]), onPath);
});

test("stops, smoothing and range", async (t) => {
  const user = await visit(t, linkTo("grid", FIELD, { start: "0,0", goal: "0,4" }));
  await user.paint("Via", [3, 1]);
  await user.sees(".facts", /Legs4 \+ 6/);
  await user.paint("Via", [3, 1], [1, 1]);
  await user.sees(".facts", /Legs2 \+ 4/);
  await user.paint("Via", [1, 1]);
  await user.sees(".cost", "Cost 4");
  await user.choose("Smoothed");
  await user.sees(".facts", /Waypoints2/);
  const [near, far] = [await user.colourAt([2.3, 0.3]), await user.colourAt([3.3, 0.3])];
  await user.enter(user.page.getByLabel("Range"), "2");
  await user.sees(".facts", /In range6 cells/);
  assert.notEqual(await user.colourAt([2.3, 0.3]), near);
  assert.equal(await user.colourAt([3.3, 0.3]), far);
});

test("a stroke on a 512 by 512 map draws only its own cells, and is sent as changes", async (t) => {
  const user = await visit(t, linkTo("grid", FIELD));
  const prepared = user.page.waitForResponse("**/maps");
  await user.drop("large.txt", `${"1".repeat(512)}\n`.repeat(512));
  await user.sees(".cost", "Cost 1,022");
  await (await prepared).finished();

  const solves = user.record("/solve");
  await user.page.evaluate(() => {
    const { fillRect } = CanvasRenderingContext2D.prototype;
    window.cellsDrawn = 0;
    CanvasRenderingContext2D.prototype.fillRect = function (...box) {
      window.cellsDrawn++;
      fillRect.apply(this, box);
    };
  });
  const open = await user.colourAt([100, 100]);
  await user.hold([100, 100], [100, 200]);
  await eventually(async () => (await user.colourAt([100, 150])) !== open, true);
  await user.hold([100, 200], [100, 600]);
  await user.page.mouse.up();
  await user.paint("Wall", [100, 100], [100, -50]);
  await user.sees(".cost", "No solution");
  assert.equal(await user.page.evaluate(() => window.cellsDrawn), 512);
  if (!IN_FIREFOX) assert.deepEqual([solves.at(-1).grid, solves.at(-1).changes.length], [undefined, 512]);
});
