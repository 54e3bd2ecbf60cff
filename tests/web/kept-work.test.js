// Work that must not be lost: a pack's solutions and mended levels, games, and the cells of a resized board.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CHROMIUM_ONLY, HARD_LEVEL, linkTo, visit } from "./visit.js";

const ROOM = "######\n#    #\n#@$ .#\n######";
const CORRIDOR = "#####\n#@$.#\n#####";
const COSTS = "tbody td:nth-child(3)";

async function savedPack(user) {
  const [download] = await Promise.all([user.page.waitForEvent("download"), user.click("Save with solutions")]);
  return readFileSync(await download.path(), "utf8");
}

/** Holds back the requests to a route until the function that it gives is called. */
async function holdBack(user, pattern) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await user.route(pattern, (route) => released.then(() => route.continue()));
  return release;
}

test("a pack's rows fill as solutions are found, and Stop keeps them", CHROMIUM_ONLY, async (t) => {
  const user = await visit(t, "/");
  await user.route("**/batch?*", (route) =>
    route.continue({ url: route.request().url().replace("time_limit_ms=1000", "time_limit_ms=20000") }),
  );
  await user.drop("hard.sok", `${HARD_LEVEL}\n\n`.repeat(6));
  await user.sees(".tally", "6 of 6 tried, 6 solved");
  await user.click("Stop");
  await user.sees(COSTS, /^(\d+ moves ?){6}$/);
  assert.equal((await savedPack(user)).match(/^Solution/gm).length, 6);
});

test("stored solutions are shown at once, and later searches start from them", CHROMIUM_ONLY, async (t) => {
  const user = await visit(t, "/");
  await user.drop("one.sok", `${ROOM}\n\nSolution\nudRR\n`);
  await user.sees(".cost, .solution", "4 moves udRR");
  await user.solve("2 moves");

  await user.route("**/batch?*", () => {}, { times: 1 });
  const firstBatch = user.page.waitForRequest("**/batch?*");
  await user.drop("set.sok", `${ROOM}\n\nSolution\nududRR\n\n${CORRIDOR}\n`);
  await user.sees(COSTS, "6 moves");
  await firstBatch;
  await user.click("Stop");
  const [batch] = await Promise.all([user.page.waitForRequest("**/batch?*"), user.click("Go on with the other 2")]);
  assert.match(batch.postDataJSON().items[0].level, /\nududRR\n/);
  await user.sees(COSTS, "2 moves 1 move");
});

test("a mended level is saved in place of the faulty one, with its notes", CHROMIUM_ONLY, async (t) => {
  const user = await visit(t, "/");
  await user.drop("set.sok", `${CORRIDOR}\nTitle: Whole\n\n######\n#@$  #\n######\nTitle: Broken\nAuthor: Nobody\n`);
  await user.sees(".tally", "2 of 2 tried, 1 solved");
  await user.click("Broken");
  await user.paint("Goal", [1, 4]);
  await user.solve("2 moves");
  await user.sees("tbody tr:last-child td:not(:last-child)", "2 BrokenEdited 2 moves Proven optimal");
  assert.match(
    await savedPack(user),
    /\n\n######\n#@\$ \.#\n######\nTitle: Broken\nAuthor: Nobody\n\nSolution.*\nRR\n/,
  );
});

test("an edit of a valid level replaces it only on request", CHROMIUM_ONLY, async (t) => {
  const user = await visit(t, "/");
  await user.drop("set.sok", `${CORRIDOR}\nTitle: Corridor\n\n${ROOM}\nTitle: Room\n`);
  await user.sees(COSTS, "1 move 2 moves");
  await user.click("Room");
  await user.paint("Wall", [1, 4]);
  await user.solve("2 moves");
  assert.ok((await savedPack(user)).includes(ROOM));
  await user.click("Replace the row with my edit");
  await user.sees("tbody tr:last-child td:not(:last-child)", "2 RoomEdited 2 moves Proven optimal");
  assert.ok((await savedPack(user)).includes(ROOM.replace("#    #", "#   ##")));
});

test("a pack is solved again for pushes, and each row keeps its game", async (t) => {
  const user = await visit(t, "/");
  await user.drop("set.sok", `${ROOM}\nTitle: Room\n\n${CORRIDOR}\nTitle: Corridor\n`);
  await user.sees(COSTS, "2 moves 1 move");
  await user.click("Room");
  await user.press("ArrowUp");
  await user.sees(".caption", /^Move 1 of 1/);
  await user.click("Corridor");
  await user.click("Room");
  await user.sees(".caption", /^Move 1 of 1/);
  await user.select("Fewest", "Pushes");
  await user.click("Solve again with these settings");
  await user.sees(`${COSTS}, tbody .badge`, "2 pushes Proven optimal 1 push Proven optimal");
});

test("a game stays when a search ends, and when an arrow is pressed during playback", async (t) => {
  const user = await visit(t, linkTo("sokoban", ROOM));
  const release = await holdBack(user, "**/solve");
  await user.click("Solve");
  await user.press("ArrowUp", "ArrowRight", "ArrowRight");
  release();
  await user.sees(".cost", "2 moves");
  await user.sees(".caption", /^Move 3 of 3/);
  await user.choose("Solution");
  await user.click("Step forward");
  await user.press("ArrowUp");
  await user.sees(".caption", /^Move 3 of 3/);
  await user.choose("Solution");
  await user.click("Step forward");
  await user.click("Play from here");
  await user.sees(".caption", "Move 1 of 1, with 1 push");
});

for (const [puzzle, text] of [
  ["sokoban", ROOM],
  ["grid", "123\n456"],
  ["tiles", "1 2 3\n4 0 5"],
]) {
  test(`a ${puzzle} board that is shrunk and enlarged has its cells again`, async (t) => {
    const user = await visit(t, linkTo(puzzle, text));
    const columns = user.page.getByLabel("Columns");
    const width = await columns.inputValue();
    await user.enter(columns, "2");
    await user.sees(".stage h2", /edited/);
    await user.enter(columns, width);
    await user.hasText(text);
  });
}
