// What is made from openapi.yaml: the reference at /docs, and the typed client.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { parseYaml } from "../../server/web/assets/yaml.js";
import { ROOT } from "./harness.js";
import { eventually, shared, visit } from "./visit.js";

const TEXT = readFileSync(join(ROOT, "openapi.yaml"), "utf8");
const SPEC = parse(TEXT);

test("the viewer reads openapi.yaml as a full parser does", () => {
  assert.deepEqual(parseYaml(TEXT), SPEC);
});

test("and so it does other ways of writing, or else says which line it can't read", () => {
  const text = `
# a comment
plain: it's one
  in two lines # and a comment
quoted: ['it''s # 1', "a: b, c", http://x/y, 1.5, 0.1.0, {}]
flow: {a: [1,
  2], "b c": null}
list:
  - a: 1
    b: >
      x
      y

      z
  - - 2
empty:
`;
  assert.deepEqual(parseYaml(text), parse(text));
  assert.throws(() => parseYaml("a: 1\nb: &x 2\n"), /Line 2 .* anchor/);
  assert.throws(() => parseYaml("a: [1, 2\n"), /never closed/);
});

test("the reference has every operation and schema, and its links lead somewhere", async (t) => {
  const user = await visit(t, "/docs");
  const operations = Object.entries(SPEC.paths).flatMap(([path, item]) =>
    Object.keys(item)
      .filter((key) => key !== "parameters")
      .map((method) => method.toUpperCase() + path),
  );
  const headings = async () => (await user.page.locator("h3").allTextContents()).sort();
  await eventually(headings, [...operations, ...Object.keys(SPEC.components.schemas)].sort());

  await user.page.locator("details").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
  await eventually(() => user.page.locator("details > div:empty").count(), 0);
  await user.sees("#hintSokoban details:first-of-type dt", /^levelrequired played objective .* time_limit_ms/);
  assert.doesNotMatch(await user.text("main"), /undefined|\[object/);
  const broken = await user.page
    .locator("a[href^='#']")
    .evaluateAll((links) => links.map((link) => link.hash).filter((hash) => !document.querySelector(hash)));
  assert.deepEqual(broken, []);
});

test("an example in the reference can be sent", async (t) => {
  const user = await visit(t, "/docs#solvePacman");
  await user.page.locator("#solvePacman").getByRole("button", { name: "Send" }).click();
  await user.sees("#solvePacman [role=status]", /^HTTP 200.*"cost": 1.7,/);
});

test("the typed client works", () => {
  const output = execFileSync(process.execPath, [join(ROOT, "examples/typed-client/client.js"), shared.server.url]);
  assert.deepEqual(String(output).trim().split("\n"), [
    "sokoban: exactly 2, by RR",
    "near: exactly 10",
    "wall: unsolvable (goal_on_wall)",
    "outside: invalid_puzzle",
    "frogs: exactly 10",
    "pacman: unknown_character at [0, 1]",
  ]);
});
