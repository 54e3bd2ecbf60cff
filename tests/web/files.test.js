// How puzzles get into the page and out of it: files, links, snippets and the browser's history.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { eventually, linkTo, startServerWithKey, visit } from "./visit.js";

const MARKUP = "<img src=x onerror=alert(1)><b>é</b>";
const SAVED_AS = {
  "UTF-8 with a mark": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16, big-endian": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "Latin-1": (text) => Buffer.from(text, "latin1"),
};
const FILES = [
  ["sokoban", "; Café\nHHHHHH\nHWB DH\nHHHHHH\n", "######\n#@$ .#\n######", "2 moves"],
  ["grid", "Café\n1;12345,678;2\n", "1,12345.678,2", "Cost 12,347.678"],
  ["pacman", "; Café\n3 2\nxp\n.s\nb.\n", "XP\n.S\nB.", "1.7 s"],
  ["frogs", "; Café\n*wb bw*\n", "*WB\nBW*", "1 jump"],
];

for (const [puzzle, text, board, cost] of FILES) {
  test(`a file of ${puzzle} gives one board however it was saved`, async (t) => {
    const user = await visit(t, `/#${puzzle}`);
    const example = await user.textArea.inputValue();
    for (const [name, encode] of Object.entries(SAVED_AS)) {
      await user.press("ControlOrMeta+z");
      await user.hasText(example);
      await user.drop(name, encode(text.replaceAll("\n", "\r\n")));
      await user.hasText(board);
    }
    await user.solve(cost);
  });
}

test("painting keeps every digit of a grid's other costs", async (t) => {
  const user = await visit(t, linkTo("grid", '"1";"12345,678";"2";"1"'));
  await user.paint("Cost 9", [0, 2]);
  await user.hasText("1,12345.678,9,1");
});

test("a file that holds no puzzle is refused in words, and the edits come back", async (t) => {
  const user = await visit(t, linkTo("sokoban", "#####\n#@$.#\n#####"), { refusals: /status of 422/ });
  for (const [content, fault] of [
    ["", /empty/],
    [Buffer.from([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 0, 0, 1]), /is a PNG image/],
  ]) {
    await user.drop("wrong", content);
    await user.sees(".errors", fault);
    await user.click("Solve");
    await user.click("Undo");
    await user.solve("1 move");
  }
});

for (const key of ["", "the-right-key-of-this-test"]) {
  test(`the copied curl and fetch work for a body over 128 KiB, ${key ? "with" : "without"} a key`, async (t) => {
    const server = key ? await startServerWithKey(t, key) : undefined;
    const user = await visit(t, "/#grid?text=11", { server, wantsKey: key, refusals: /status of 401/ });
    if (key) await user.giveKey(key);
    await user.drop("wide.txt", `${"1".repeat(400)}\n`.repeat(400));
    await user.sees(".cost", "Cost 798");
    const env = { ...process.env, no_proxy: "*", API_KEY: key };
    const [curl, script] = [await user.copy("Copy as curl"), await user.copy("Copy as fetch")];
    assert.ok(curl.length > 128 * 1024);
    assert.doesNotMatch(curl + script, /right-key/);
    assert.equal(JSON.parse(execFileSync("sh", { input: curl, env })).cost, 798);
    assert.match(String(execFileSync(process.execPath, ["--input-type=module"], { input: script, env })), /cost: 798/);
  });
}

test("the copied curl has the settings, and a shell leaves its board alone", async (t) => {
  const user = await visit(t, linkTo("sokoban", "######\n#@$ .#\n######", { objective: "pushes" }));
  const env = { ...process.env, no_proxy: "*" };
  const byCurl = async () => JSON.parse(execFileSync("sh", { input: await user.copy("Copy as curl"), env }));
  const { objective, cost, solution } = await byCurl();
  assert.deepEqual([objective, cost, solution], ["pushes", 2, "RR"]);
  await user.textArea.fill("######\n#@$$.#\n######");
  await user.sees(".errors", /2 boxes/);
  assert.match((await byCurl()).detail, /2 boxes/);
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
  await friend.sees(".stage h2", `${MARKUP} & #?% (edited)`);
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

test("Back leaves the playground, and undoes no edit", async (t) => {
  const user = await visit(t, "/docs");
  await user.page.getByRole("link", { name: "Playground" }).click();
  for (const text of ["P.B", "P..B"]) {
    await user.page.getByRole("link", { name: "Pac-Man" }).click();
    await user.textArea.fill(text);
    await eventually(() => user.page.url().endsWith(`text=${text}`), true);
  }
  await user.page.goBack();
  await eventually(() => user.page.title(), /^API reference/);
  await user.page.goForward();
  await user.hasText("P..B");
});

test("a board past the API's limit is refused, and the last answer does not pass for its own", async (t) => {
  const user = await visit(t, "/#grid");
  await user.sees(".caption", /^Cost/);
  await user.drop("large.txt", "P5 5000 5000 255\n");
  await user.sees(".errors", /limit/);
  assert.doesNotMatch(await user.text(".caption, .solver"), /Cost \d/);
});
