// Files with many puzzles, and their table.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CHROMIUM_ONLY, HARD_LEVEL, eventually, visit } from "./visit.js";

const MARKUP = "<img src=x onerror=alert(1)><b>é</b>";

/** A .sok text of levels that are one corridor each, by their titles. */
function packOf(corridors) {
  const level = (row) => ["#".repeat(row.length), row, "#".repeat(row.length)].join("\n");
  return Object.entries(corridors)
    .map(([title, row]) => `${level(row)}\nTitle: ${title}\nAuthor: Nobody\n`)
    .join("\n");
}

test("a pack is solved into a table, where titles stay text and a row opens with its solution", async (t) => {
  const user = await visit(t, "/");
  const pack = packOf({ Broken: "#@$ #", [MARKUP]: "#@$.#", Stuck: "#@.$#", Long: "#@$  .#" });
  await user.drop("<i>set.sok", Buffer.from(`\ufeff${pack}`, "utf16le"));
  await user.sees(".pack .spread", /^<i>set.sok4 of 4 tried, 2 solved/);
  await user.sees("tbody tr:nth-child(1) td", /^1 Broken The level has 1 box but 0 goals/);
  await user.sees("tbody tr:nth-child(2) td:not(:last-child)", `2 ${MARKUP} 1 move Proven optimal`);
  await user.sees(".stage h2", MARKUP);
  assert.equal(await user.page.locator("main :is(img, b, i)").count(), 0);

  const solves = user.record("/solve");
  await user.click("Long");
  await user.sees(".cost, .solution", "3 moves RRR");
  await user.scrubTo(3);
  await user.sees(".caption", /^Solved in 3 moves/);
  await user.page.reload();
  await user.click("Stuck");
  await user.sees(".cost", "No solution");
  assert.deepEqual(solves, []);
});

test(
  "levels that a batch had no time for are marked as not tried, and can be gone on with",
  CHROMIUM_ONLY,
  async (t) => {
    const user = await visit(t, "/");
    const solveOnlyTheFirst = async (route) => {
      const results = (await (await route.fetch()).text()).trim().split("\n").map(JSON.parse);
      const unstarted = { status: "unknown", cost: null, started: false, stats: { expanded: 0, solve_ms: 0 } };
      const lines = results.map(({ item, ...result }) => JSON.stringify({ item, ...(item ? unstarted : result) }));
      await route.fulfill({ body: `${lines.join("\n")}\n` });
    };
    await user.route("**/batch?*", solveOnlyTheFirst, { times: 1 });
    await user.drop("set.sok", packOf({ A: "#@$.#", B: "#@$ .#", C: "#@$  .#" }));
    await user.sees("tbody .badge", "Proven optimal Not tried Not tried");
    await user.sees(".tally", "1 of 3 tried, 1 solved");
    await user.click("Go on with the other 2");
    await user.sees("tbody td:nth-child(3)", "1 move 2 moves 3 moves");
  },
);

test("a level that ran out of time can be searched for longer, and that can be stopped", CHROMIUM_ONLY, async (t) => {
  const user = await visit(t, "/");
  await user.paste(`; Hard\n${HARD_LEVEL}\n\n; Easy\n#####\n#@$.#\n#####`);
  await user.sees(".tally", /^2 of 2 tried/);
  const [batch] = await Promise.all([user.page.waitForRequest("**/batch?*"), user.click("Search longer for 1")]);
  assert.match(batch.url(), /[?&]time_limit_ms=5000/);
  assert.equal(batch.postDataJSON().items.length, 1);
  await user.click("Stop");
  await user.sees(".pack .spread", /2 of 2 tried.*Search longer for 1/);
});

test("a longer search of many levels is split, so that each gets more time than before", CHROMIUM_ONLY, async (t) => {
  const user = await visit(t, "/");
  const batches = [];
  await user.route("**/batch?*", (route) => {
    const itemMs = Number(new URL(route.request().url()).searchParams.get("time_limit_ms"));
    const count = batches.length ? route.request().postDataJSON().items.length : 25;
    batches.push([count, itemMs]);
    const unknown = { status: "unknown", cost: null, stopped_by: "time", stats: { expanded: 1, solve_ms: 1 } };
    const lines = Array.from({ length: count }, (_, item) => `${JSON.stringify({ item, ...unknown })}\n`);
    return route.fulfill({ body: lines.join("") });
  });
  const corridors = Array.from({ length: 25 }, (_, gap) => [`Gap ${gap}`, `#@$${" ".repeat(gap)}.#`]);
  await user.drop("set.sok", packOf(Object.fromEntries(corridors)));
  await user.click("Search longer for 25");
  await eventually(() => batches.join(" "), "25,1000 24,5000 1,5000");
});

test("duplicates are marked, and the pack is saved with its solutions and authors", CHROMIUM_ONLY, async (t) => {
  const user = await visit(t, "/");
  await user.drop("set.sok", packOf({ A: "#@$ .#", Broken: "#@$ #", B: "#@$  .#", Mirrored: "#. $@#" }));
  await user.sees(".tally", "4 of 4 tried, 3 solved");
  await user.sees("tbody td:nth-child(2)", "A Broken B MirroredSame as no. 1");
  await user.page.reload();
  const [download] = await Promise.all([user.page.waitForEvent("download"), user.click("Save with solutions")]);
  assert.equal(download.suggestedFilename(), "set (solved).sok");
  const saved = readFileSync(await download.path(), "utf8");
  assert.match(saved, /Title: A\b.*\nRR\n.*Title: Broken.*Title: B\b.*\nRRR\n.*Title: Mirrored.*\nLL\n/s);
  assert.equal(saved.match(/Author: Nobody/g).length, 4);
});

for (const [name, encode] of Object.entries({
  "windows-1251": (text) => Buffer.from(text.replace("TITLE", "\xd1\xea\xeb\xe0\xe4\xa0\x81\x96"), "latin1"),
  "UTF-8 with a mark": (text) => Buffer.from(`\ufeff${text.replace("TITLE", "Склад\u00a01")}`),
  "UTF-16BE": (text) => Buffer.from(`\ufeff${text.replace("TITLE", "Склад 😁")}`, "utf16le").swap16(),
})) {
  test(`a pack in ${name} is saved in the bytes that it came with`, CHROMIUM_ONLY, async (t) => {
    const level = (solution) => `#####\r\n#@$.#\r\n#####\r\nTitle: TITLE\r\n${solution}\r\n`;
    const user = await visit(t, "/");
    await user.drop("set.sok", encode(level("").repeat(2)));
    await user.sees(".tally", "2 of 2 tried, 2 solved");
    const [download] = await Promise.all([user.page.waitForEvent("download"), user.click("Save with solutions")]);
    assert.deepEqual(readFileSync(await download.path()), encode(level("\r\nSolution 1/1\r\nR\r\n").repeat(2)));
  });
}

test("a pack that is read with a legend is saved in its own symbols", CHROMIUM_ONLY, async (t) => {
  const level = (solution) => `XXXXX\nX@$.X\nXXXXX\n${solution}\n`;
  const user = await visit(t, "/");
  await user.drop("set.sok", level("").repeat(2));
  await user.enter(user.page.locator(".mends").getByLabel("Legend"), "X:wall");
  await user.sees(".tally", "2 of 2 tried, 2 solved");
  const [download] = await Promise.all([user.page.waitForEvent("download"), user.click("Save with solutions")]);
  assert.equal(readFileSync(await download.path(), "utf8"), level("\nSolution 1/1\nR\n").repeat(2));
});

test("an .slc file is opened with the button", async (t) => {
  const user = await visit(t, "/");
  const level = (id, row) => `<Level Id="${id}"><L>######</L><L>${row}</L><L>######</L></Level>`;
  const levels = level("A &amp; B", "#@$. #") + level("C", "#@$ .#");
  const xml = `<?xml version="1.0"?>\n<SokobanLevels><LevelCollection>${levels}</LevelCollection></SokobanLevels>`;
  const [chooser] = await Promise.all([user.page.waitForEvent("filechooser"), user.click("Open a file")]);
  await chooser.setFiles({ name: "set.slc", mimeType: "text/xml", buffer: Buffer.from(xml) });
  await user.sees("tbody td:is(:nth-child(2), :nth-child(3))", "A & B 1 move C 2 moves");
});

for (const [puzzle, text, second, cost] of [
  ["pacman", "1 2\nPB\n1 3\nB.P\n", "B.P", "0.4 s"],
  ["frogs", "First one\n*W W*\n; a * b\nG*R\nRG*\n", "G*R\nRG*", "2 jumps"],
]) {
  test(`a pasted pack of ${puzzle}`, async (t) => {
    const user = await visit(t, `/#${puzzle}`);
    await user.paste(text);
    await user.sees(".tally", "2 of 2 tried, 2 solved");
    await user.page.locator("tbody button").last().click();
    await user.hasText(second);
    await user.sees(".cost", cost);
  });
}
