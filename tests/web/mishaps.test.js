// What a user runs into by accident: a failed reading, an arrow key after a setting, a second file or key.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, eventually, linkTo, startServerWithKey, visit } from "./visit.js";

const LEVEL = linkTo("sokoban", "########\n#@    $#\n#   $..#\n########");

test("a board whose reading failed is read again", async (t) => {
  const user = await visit(t, linkTo("pacman", "PB"), { refusals: /status of (500|403)/ });
  for (const [text, answer] of [
    ["P.B", { status: 500, json: { code: "internal_error", detail: "It broke." } }],
    ["P..B", { status: 200, body: "<h1>Please sign in</h1>" }],
    ["P...B", { status: 403, body: "<h1>Forbidden</h1>" }],
  ]) {
    await user.route("**/validate?*", (route) => route.fulfill(answer));
    await user.textArea.fill(text);
    await user.sees(".notice", /Try again/);
    await user.sees(".errors", "");
    await user.page.unroute("**/validate?*");
    await user.sees(".request pre", new RegExp(`"${text}"`));
    await user.sees(".notice", "");
  }
});

test("an arrow key moves the player after a setting was clicked", CHROMIUM_ONLY, async (t) => {
  const user = await visit(t, LEVEL);
  await user.choose("30 s");
  await user.press("ArrowRight");
  await user.sees(".caption", /^Move 1 /);
  assert.ok(await user.page.getByRole("radio", { name: "30 s" }).isChecked());
  for (const [i, name] of ["Speed", "Fewest"].entries()) {
    const list = user.page.getByRole("combobox", { name });
    const value = await list.inputValue();
    await list.click();
    await user.press("Escape", "ArrowRight");
    await user.sees(".caption", new RegExp(`^Move ${i + 2} `));
    assert.equal(await list.inputValue(), value);
  }
});

test("a list that was reached by keyboard can be browsed", async (t) => {
  const user = await visit(t, LEVEL);
  await user.page.getByRole("button", { name: "Previous map" }).focus();
  await user.press("Shift+Tab");
  for (const map of ["Map 0", "Map 1", "Map 2"]) {
    await user.press("ArrowDown");
    await user.sees(".stage h2", map);
  }
});

test("Pac-Man is dragged from where the playback left him", async (t) => {
  const user = await visit(t, linkTo("pacman", "P...\nXXX.\n...B"));
  await user.choose("Obstacle");
  await user.solve("3.4 s");
  await user.scrubTo(5);
  await user.hold([0, 3], [2, 0]);
  await user.page.mouse.up();
  await user.hasText("....\nXXX.\nP..B");
});

test("a new board of tiles is the chosen goal, and a repeated tile is marked", async (t) => {
  const user = await visit(t, "/#tiles");
  await user.choose("Blank first");
  await user.click("New");
  await user.solve("0 moves");
  await user.textArea.fill("1 2\n2 0");
  await eventually(() => user.markedCells(), [[1, 0]]);
});

test("a gap in a wall is marked, and a link keeps its par", async (t) => {
  const user = await visit(t, linkTo("sokoban", "#####\n#@$.#\n# ###", { par: "1" }));
  await eventually(() => user.markedCells(), [[2, 1]]);
  await user.sees(".par", "Par: 1 move");
  assert.match(await user.copy("Copy link"), /&par=1&/);
});

test("a pack's notice goes with the first result", async (t) => {
  const user = await visit(t, "/");
  await user.page.evaluate(() => {
    const { fetch } = window;
    const line = new TextEncoder().encode('{"item":0,"status":"unsolvable","stats":{"expanded":0,"solve_ms":0}}\n');
    const endless = () => new Response(new ReadableStream({ start: (stream) => stream.enqueue(line) }));
    window.fetch = async (url, call) => {
      if (!/batch\?/.test(url)) return fetch(url, call);
      return window.isBack ? endless() : Promise.reject(new TypeError("Failed to fetch"));
    };
  });
  await user.drop("set.sok", "#####\n#@.$#\n#####\n\n#####\n#@$.#\n#####\n");
  await user.sees(".notice", /can't be reached/);
  await user.page.evaluate(() => (window.isBack = true));
  await user.sees(".pack .spread", /1 of 2 tried.*Stop/);
  await user.sees(".notice", "");
});

test("a second wrong key says so", async (t) => {
  const server = await startServerWithKey(t, "the-right-key-of-this-test");
  const user = await visit(t, LEVEL, { server, wantsKey: true, refusals: /status of 401/ });
  await user.giveKey("wrong");
  await user.sees(".notice", /refused the one you gave/);
  await user.giveKey("wrong again");
  await user.sees(".notice", /refused that one too/);
});

test("of two dropped files, the one that is not opened is named", async (t) => {
  const user = await visit(t, "/#pacman");
  await user.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    for (const name of ["a.txt", "b.txt"]) dataTransfer.items.add(new File(["P.B"], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await user.hasText("P.B");
  await user.sees(".warnings", /Not opened: b.txt/);
});
