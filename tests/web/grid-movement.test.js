// Hexagons, links, one-way cells, turning and the order of stops on the grid's page, and the maps of Tiled and ROS.
import assert from "node:assert/strict";
import { test } from "node:test";
import { HEXAGONS } from "../../server/web/assets/board/layout.js";
import { linkTo, shared, visit } from "./visit.js";

const FIELD = Array(5).fill("11111").join("\n");

/** With `negate`, the black pixels are the floor. */
const ROS_YAML =
  "image: room.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 1\noccupied_thresh: 0.65\nfree_thresh: 0.2\n";
const ROS_IMAGE = "P2\n3 3\n255\n0 255 0\n0 0 0\n0 0 0\n";
const ROS_BOARD = "101\n111\n111";

test("hexagons are drawn one apart exactly where the server steps between them", async () => {
  const cells = Array.from({ length: 16 }, (_, i) => [Math.floor(i / 4), i % 4]);
  for (const [hex, { placeOf, cellAt }] of Object.entries(HEXAGONS)) {
    const places = cells.map(placeOf);
    assert.deepEqual(places.map(cellAt), cells);
    for (const start of cells) {
      const body = JSON.stringify({ grid: Array(4).fill("1111"), hex, start, max_cost: 1 });
      const reply = await (await fetch(`${shared.server.url}/v1/grid/range`, { method: "POST", body })).json();
      const [y, x] = placeOf(start);
      const near = cells.filter((_, i) => Math.hypot(places[i][0] - y, places[i][1] - x) < 1.01);
      assert.deepEqual(reply.cells.map(([row, col]) => [row, col]).toSorted(), near, `${hex} from ${start}`);
    }
  }
});

test("hexagons are painted where they are drawn, and set the settings of squares aside", async (t) => {
  const options = { start: "0,0", goal: "4,4", diagonal: "always", smooth: "true", max_cost: "1" };
  const user = await visit(t, linkTo("grid", FIELD, options));
  await user.sees(".cost", "Cost 5.657");
  await user.select("Cells", "Hex, even rows");
  await user.sees(".facts", /Steps6In range4 cells/);
  assert.equal(await user.page.getByLabel("Diagonals").isVisible(), false);
  const { placeOf } = HEXAGONS.even_r;
  await user.paint("Wall", placeOf([2, 0.4]));
  await user.hasText("11111\n11111\n01111\n11111\n11111");
  assert.equal(await user.colourAt(placeOf([2, 0.4])), "#4d5773");
  await user.paint("One-way", placeOf([3, 2]), placeOf([2, 1]));
  await user.sees(".request pre", /"at":\[3,2\],"direction":"up_left"/);
  await user.click("Undo");
  await user.select("Cells", "Squares");
  await user.sees(".cost", "Cost 5.657");
});

test("a large hex map is prepared as one", async (t) => {
  const user = await visit(t, linkTo("grid", FIELD));
  let prepared = user.page.waitForResponse("**/maps");
  await user.drop("large.txt", `${"1".repeat(101)}\n`.repeat(101));
  await (await prepared).finished();
  prepared = user.page.waitForResponse("**/maps");
  await user.select("Cells", "Hex, odd rows");
  await user.sees(".cost", "Cost 150");
  await (await prepared).finished();
  await user.enter(user.page.getByLabel("Goal at"), "0,7");
  await user.sees(".cost", "Cost 7");
  await user.enter(user.page.getByLabel("Goal at"), "100,100");
  await user.select("Cells", "Squares");
  await user.sees(".cost", "Cost 200");
});

test("a link is dragged, or made with the keyboard, and removed", async (t) => {
  const user = await visit(t, linkTo("grid", "1110111"));
  await user.sees(".cost", "No solution");
  await user.paint("Link", [0, 1], [0, 5]);
  await user.sees(".cost", "Cost 2");
  await user.scrubTo(2);
  await user.sees(".caption", "Step 2 of 3");
  await user.tap([0, 1]);
  await user.sees(".cost", "No solution");
  await user.enter(user.page.getByLabel("New links cost"), "2.5");
  await user.board.focus();
  await user.press("Space", "ArrowRight", "ArrowRight", "ArrowRight", "Space");
  await user.sees(".cost", "Cost 5.5");
  await user.press("ArrowLeft", "ArrowLeft", "ArrowLeft");
  await user.sees(".brushes .unseen", /link to 0,4 for 2.5/);
});

test("a one-way cell is dragged, turned and removed", async (t) => {
  const user = await visit(t, linkTo("grid", "111\n111", { start: "0,0", goal: "0,2" }));
  await user.paint("One-way", [0, 1], [0, 0]);
  await user.sees(".cost", "Cost 4");
  await user.tap([0, 1]);
  await user.sees(".request pre", /"direction":"up"/);
  await user.tap([0, 1]);
  await user.sees(".cost", "Cost 2");
  assert.doesNotMatch(await user.text(".request pre"), /one_way/);
});

test("turns are paid for, and stops are put in the best order", async (t) => {
  const user = await visit(t, linkTo("grid", "11111\n11111", { start: "0,0", goal: "1,4", via: "0,3;0,1" }));
  await user.sees(".cost", "Cost 9");
  await user.choose("Best order");
  await user.sees(".facts", /Order2, 1/);
  await user.enter(user.page.getByLabel("Turn cost"), "0.5");
  await user.sees(".cost", "Cost 5.5");
  await user.paint("Via", [0, 3]);
  await user.tap([0, 1]);
  await user.sees(".facts", /^Steps5Expanded/);
});

test("a link, a reload and a snippet keep every setting of movement", async (t) => {
  const options = { hex: "odd_q", turn_cost: "1.5", links: "0,1,4,3,2", one_way: "0,0,down", via: "4,3;1,0" };
  const user = await visit(t, linkTo("grid", FIELD, { ...options, via_order: "best" }));
  const [, body] = /<<'JSON'\n(.*)\nJSON/s.exec(await user.copy("Copy as curl"));
  assert.deepEqual(JSON.parse(body), {
    grid: FIELD.split("\n"),
    start: [0, 0],
    goal: [4, 4],
    via: [
      [4, 3],
      [1, 0],
    ],
    via_order: "best",
    hex: "odd_q",
    turn_cost: 1.5,
    links: [{ from: [0, 1], to: [4, 3], cost: 2 }],
    one_way: [{ at: [0, 0], direction: "down" }],
    include_path: true,
  });
  const request = await user.text(".request pre");
  const link = await user.copy("Copy link");
  await user.page.reload();
  await user.sees(".request pre", request);
  await (await visit(t, `/${new URL(link).hash}`)).sees(".request pre", request);
});

test("a Tiled map is asked for its layer and its legend, and brings its hexagons and arrows", async (t) => {
  const user = await visit(t, linkTo("grid", FIELD, { diagonal: "always" }));
  const layer = (name, data) => ({ type: "tilelayer", name, width: 3, height: 2, data });
  const layers = [layer("sky", [1, 1, 1, 1, 1, 1]), layer("ground", [1, 2, 1, 1, 3, 1])];
  const shape = { width: 3, height: 2, orientation: "hexagonal", staggeraxis: "y", staggerindex: "odd" };
  await user.drop("world.tmj", JSON.stringify({ ...shape, tilesets: [], layers }));
  const mends = user.page.locator(".mends");
  await user.sees(".errors", /1 "sky", 2 "ground"/);
  await user.enter(mends.getByLabel("Layer"), "ground");
  await user.sees(".errors", /tile id 1/);
  await user.enter(mends.getByLabel("Legend"), "1:1,2:wall,3:left");
  await user.sees(".cost", "No solution");
  await user.sees(".request pre", /"direction":"left".*"hex": "odd_r"/);
  await user.enter(mends.getByLabel("Legend"), "1:1,2:wall,3:4");
  await user.sees(".cost", "Cost 6");
  assert.doesNotMatch(await user.text(".request pre"), /one_way/);
});

test("a ROS map's two files are dropped together, and kept through a reload", async (t) => {
  const user = await visit(t, linkTo("grid", FIELD));
  await user.dropAll(["room.yaml", ROS_YAML], ["notes.txt", "Ground floor"], ["room.pgm", ROS_IMAGE]);
  await user.hasText(ROS_BOARD);
  await user.sees(".warnings", /Not opened: notes.txt\.$/);
  await user.page.reload();
  await user.page.getByText("How to read it").click();
  await user.enter(user.page.locator(".text").getByLabel("Robot radius"), "0.3");
  await user.hasText("000\n000\n000");
  await user.drop("room.yaml", ROS_YAML.replace("resolution: 0.5\n", ""));
  await user.sees(".errors", /resolution/);
});

test("a ROS map's files are dropped in either order, and its YAML is not used for another image", async (t) => {
  const user = await visit(t, linkTo("grid", FIELD));
  await user.drop("room.yaml", ROS_YAML);
  await user.sees(".warnings", /Now drop or open the map's image/);
  await user.drop("room (1).pgm", ROS_IMAGE);
  await user.hasText(ROS_BOARD);
  await user.drop("oom.pgm", ROS_IMAGE);
  await user.hasText("010\n000\n000");
  await user.drop("room.pgm", ROS_IMAGE);
  await user.sees(".stage h2", "room.pgm");
  await user.drop("room.yaml", ROS_YAML);
  await user.hasText(ROS_BOARD);
});

test("a game is played on hexagons, through a link", async (t) => {
  const user = await visit(t, linkTo("grid", "1101\n1101", { start: "0,1", hex: "odd_r", links: "1,0,1,3,4" }));
  await user.choose("Play");
  await user.tap(HEXAGONS.odd_r.placeOf([1, 0]));
  await user.sees(".caption", "Cost 1 after 1 step");
  await user.tap(HEXAGONS.odd_r.placeOf([1, 3]));
  await user.sees(".caption", "Solved in 2 steps, at a cost of 5");
});
