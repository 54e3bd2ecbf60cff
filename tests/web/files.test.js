// Puzzles that come and go: files, the clipboard, links and snippets.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { eventually, linkTo, visit } from "./visit.js";

const MARKUP = "<img src=x onerror=alert(1)><b>é</b>";
const SAVED_AS = {
  "UTF-8 with a mark": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16, big-endian": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "Latin-1": (text) => Buffer.from(text, "latin1"),
};
const FILES = [
  ["sokoban", "; Café\nHHHHHH\nHWB DH\nHHHHHH\n", "2 moves"],
  ["grid", "Café\n1;12345,678;2\n", "Cost 12,347.678"],
  ["pacman", "; Café\n3 2\nxp\n.s\nb.\n", "1.7 s"],
  ["frogs", "; Café\n*wb bw*\n", "1 jump"],
];

for (const [puzzle, text, cost] of FILES) {
  test(`a file of ${puzzle} gives one answer however it was saved`, async (t) => {
    const user = await visit(t, `/#${puzzle}`);
    for (const [name, encode] of Object.entries(SAVED_AS)) {
      await user.drop(name, encode(text.replaceAll("\n", "\r\n")));
      await user.hasText(text);
      await user.solve(cost);
      await user.click("Undo the last edit");
    }
  });
}

test("painting keeps every digit of a grid's other costs", async (t) => {
  const user = await visit(t, linkTo("grid", '"1";"12345,678";"2";"1"'));
  await user.paint("Cost 9", [0, 2]);
  await user.hasText("1,12345.678,9,1");
});

test("a collection is solved into a table, where titles stay text", async (t) => {
  const user = await visit(t, "/");
  const levels = ["; Broken\n#####\n#@$ #\n#####", `; ${MARKUP}\n#####\n#@$.#\n#####`, "; Stuck\n#####\n#@.$#\n#####"];
  await user.drop("<i>set</i>.sok", SAVED_AS["UTF-16"](levels.join("\n\n")));
  await user.sees(".collection .spread", /^<i>set<\/i>.sok3 of 3 done, 1 solved/);
  assert.equal(await user.page.getByLabel("Puzzles done").evaluate((bar) => bar.position), 1);
  await user.sees("tbody tr:nth-child(1) td", /^1 Broken The level has 1 box but 0 goals/);
  await user.sees("tbody tr:nth-child(2) td:not(:last-child)", `2 ${MARKUP} 1 move Proven optimal`);
  await user.sees(".stage h2", MARKUP);
  await user.click("Stuck");
  await user.hasText("#####\n#@.$#\n#####");
  await user.click(MARKUP);
  await user.sees(".stage h2", MARKUP);
  assert.equal(await user.page.locator("main :is(img, b, i)").count(), 0);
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

for (const [puzzle, text, second] of [
  ["pacman", "1 2\nPB\n1 3\nB.P\n", "B.P"],
  ["frogs", "First one\n*W W*\n; a * b\nG*R\nR*G\n", "G*R\nR*G"],
]) {
  test(`a pasted collection of ${puzzle}`, async (t) => {
    const user = await visit(t, `/#${puzzle}`);
    await user.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await user.press("ControlOrMeta+v");
    await user.sees(".collection .spread", /2 of 2 done, 2 solved/);
    await user.page.locator("tbody button").last().click();
    await user.hasText(second);
  });
}

test("a file that holds no puzzle is refused in words, and the edits come back", async (t) => {
  const user = await visit(t, linkTo("sokoban", "#####\n#@$.#\n#####"));
  for (const [content, fault] of [
    ["", /empty/],
    [Buffer.from([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 0, 0, 1]), /character|no player|no board/],
  ]) {
    await user.drop("wrong", content);
    await user.sees(".errors", fault);
    await user.click("Solve");
    await user.click("Undo the last edit");
    await user.solve("1 move");
  }
});

test("the copied curl and fetch give the answer that the page shows", async (t) => {
  const user = await visit(t, linkTo("sokoban", "######\n#@$ .#\n######", { objective: "pushes" }));
  const env = { ...process.env, no_proxy: "*" };
  const byCurl = async () => JSON.parse(execFileSync("sh", ["-c", await user.copy("Copy as curl")], { env }));
  const { objective, cost, solution } = await byCurl();
  assert.deepEqual([objective, cost, solution], ["pushes", 2, "RR"]);
  const code = await user.copy("Copy as fetch");
  assert.match(String(execFileSync(process.execPath, ["--input-type=module", "-e", code])), /solution: 'RR'/);

  await user.textArea.fill("#@$'.#");
  await user.sees(".errors", /not allowed/);
  assert.match((await byCurl()).detail, /'''/);
});

test("a link holds the puzzle, its title and its settings", async (t) => {
  const user = await visit(t, linkTo("grid", "111\n111\n111", { title: `${MARKUP} & #?%` }));
  await user.paint("Cost 3", [1, 1]);
  await user.paint("Goal", [1, 2]);
  await user.select("Diagonals", "Always");
  await user.sees(".cost", "Cost 2.414");
  const friend = await visit(t, `/${new URL(await user.copy("Copy link")).hash}`);
  await friend.hasText("111\n131\n111");
  await friend.sees(".cost", "Cost 2.414");
  await friend.sees(".stage h2", `${MARKUP} & #?%`);
});

test("edits outlast another tab, another page and a reload", async (t) => {
  const user = await visit(t, "/#pacman");
  const follow = (name) => user.page.getByRole("link", { name, exact: true }).click();
  await user.textArea.fill("P.?B");
  await follow("Frogs");
  await user.sees("h1", "Frogs");
  await user.textArea.fill("A*\n*A");
  await eventually(() => user.page.url(), /text=A\*/);
  await user.page.reload();
  await user.hasText("A*\n*A");
  await follow("API reference");
  await follow("Playground");
  await follow("Pac-Man");
  await user.hasText("P.?B");
});

test("a board too large to draw is refused, and the last answer does not pass for its own", async (t) => {
  const user = await visit(t, "/#grid", { refusals: /status of 422/ });
  await user.sees(".caption", /^Cost/);
  const buffer = Buffer.from(`${"1".repeat(1025)}\n`.repeat(1025));
  await user.page.locator("input[type=file]").setInputFiles({ name: "large.txt", mimeType: "text/plain", buffer });
  await user.sees(".notice", /1025 by 1025 cells/);
  assert.doesNotMatch(await user.text(".caption, .solver"), /Cost \d/);
});
