// The PuzzleScript page: a game's text, its levels, and playing them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, eventually, linkTo, visit } from "./visit.js";

const [PLAYER, CRATE, GROUND] = ["#0000ff", "#ff8800", "#eeeeee"];
const GAME = `title Crates

objects

Background .
${GROUND}

Target T
#00ff00

Player P
${PLAYER}

Crate C
${CRATE}

legend

sounds

collisionlayers

Background
Target
Player, Crate

rules

[ > Player | Crate ] -> [ > Player | > Crate ]
[ action Player | Crate ] -> [ Player | ] (<b>smash</b>)

winconditions

all Target on Player

levels

PCT..

message Go on.

P.CT
`;
const [PUSH_LINE, SMASH_LINE] = [29, 30];

/** The lines that bands of a kind lie behind, by where they are on the screen. */
function markedLines(user, kind) {
  return user.page
    .locator(`.band.${kind}`)
    .evaluateAll((bands) => bands.map((band) => 1 + band.offsetTop / band.offsetHeight));
}

test("a dropped game's levels have their pars, and one is played in its sprites, with a hint", async (t) => {
  const user = await visit(t, "/#puzzlescript");
  await user.drop("crates.txt", `\ufeff${GAME.replaceAll("\n", "\r\n")}`);
  await user.hasText(GAME);
  await user.sees("tbody td:is(:nth-child(2), :nth-child(3))", "Level 1 2 moves Level 2 4 moves");
  await user.click("Level 2");
  await user.sees(".par", "Par: 4 moves");
  await user.hasText(GAME);
  const row = () => Promise.all([0, 1, 2].map((col) => user.colourAt([0, col])));
  await eventually(row, [PLAYER, GROUND, CRATE]);
  await user.press("ArrowRight");
  await eventually(row, [GROUND, PLAYER, CRATE]);
  await user.click("Hint");
  await user.sees(".advice span", /^Press (the action key|right): 3 moves to go.$/);
  await user.press("ArrowUp", "x");
  await eventually(row, [GROUND, PLAYER, GROUND]);
  await user.page.reload();
  await eventually(row, [GROUND, PLAYER, GROUND]);
  await user.press("ArrowRight", "ArrowRight");
  await user.sees(".caption", "Solved in 5 moves");
  await user.sees(".review li", "Move 2 wasted 1 move");
});

test("a solution is played back, and the rules that it never used are marked, as text", async (t) => {
  const user = await visit(t, linkTo("puzzlescript", GAME));
  await user.sees(".notes li", `Line ${SMASH_LINE} is never used: ${GAME.split("\n")[SMASH_LINE - 1]}`);
  assert.deepEqual(await markedLines(user, "unused"), [SMASH_LINE]);
  await user.click("Play");
  await user.sees(".caption", "Solved in 2 moves");
  assert.deepEqual([await user.colourAt([0, 2]), await user.colourAt([0, 3])], [PLAYER, CRATE]);
});

test("errors are shown by their lines, and an edit of the rules gives the same level a new par", async (t) => {
  const user = await visit(t, linkTo("puzzlescript", GAME, { index: 2 }));
  await user.sees(".stage h2, .par", "Level 2 Par: 4 moves");
  await user.textArea.fill(GAME.replace("> Crate", "> <img>"));
  await user.sees(".notes .error", new RegExp(`^Line ${PUSH_LINE}\\b.*<img>`));
  await user.sees("tbody, .par", "");
  assert.deepEqual(await markedLines(user, "error"), [PUSH_LINE]);
  await user.page.locator(".notes button").click();
  const selected = await user.textArea.evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd));
  assert.equal(selected, "[ > Player | Crate ] -> [ > Player | > <img> ]");

  await user.textArea.fill(GAME.replace("> Crate", ""));
  await user.sees(".stage h2, .par", "Level 2 Par: 3 moves");
  await user.textArea.fill("");
  await user.sees(".notes .error", /empty/);
  await user.drop("old.txt", Buffer.from(GAME.replace("Crates", "Kästen"), "latin1"));
  await user.sees(".notes .error", /UTF-8/);
});

test("a generated level is added to the pasted game, and to its link", async (t) => {
  const user = await visit(t, "/#puzzlescript");
  await user.paste(GAME.replace("PCT..", "PCT..\n.....\n....."));
  await user.sees(".tally", "2 of 2 tried, 2 solved");
  await user.click("Today's puzzle");
  await user.sees(".tally", "3 of 3 tried, 3 solved");
  await user.sees(".stage h2", "Level 3");
  const other = await visit(t, `/${new URL(await user.copy("Copy link")).hash}`);
  await other.sees(".stage h2, .par", `Level 3 ${await user.text(".par")}`);
});

test("the levels keep their games and pars when one is generated", CHROMIUM_ONLY, async (t) => {
  const user = await visit(t, "/#puzzlescript");
  await user.drop("crates.txt", GAME.replace("PCT..", "PCT..\n.....\n....."));
  await user.sees(".tally", "2 of 2 tried, 2 solved");
  await user.click("Level 1");
  await user.press("ArrowDown");
  await user.sees(".caption", "Move 1 of 1");
  const batches = user.record("/batch");
  await user.click("Today's puzzle");
  await user.sees(".pack h2, .tally", "crates.txt 3 of 3 tried, 3 solved");
  assert.deepEqual(
    batches.flatMap(({ items }) => items.map(({ index }) => index)),
    [3],
  );
  await user.click("Level 1");
  await user.sees(".caption", "Move 1 of 1");
});

test("a game of chance is drawn, and says by its line why it has no par", async (t) => {
  const user = await visit(t, linkTo("puzzlescript", GAME.replace("> Crate", "randomdir Crate")), { refusals: /422/ });
  await user.sees(".notes .warning", /chance/);
  assert.deepEqual(await markedLines(user, "warning"), [PUSH_LINE]);
  assert.equal(await user.colourAt([0, 0]), PLAYER);
  await user.sees("tbody tr:first-child .bad", /chance/);
});
