// Checks every page with axe-core, in both themes and at two widths.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { CHROMIUM_ONLY, PHONE, visit } from "./visit.js";

async function violationsOn(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}

for (const [name, device] of Object.entries({
  "a light, wide screen": { viewport: { width: 1400, height: 900 } },
  "a dark phone": { ...PHONE, colorScheme: "dark" },
})) {
  test(`axe finds nothing on any puzzle's page on ${name}`, CHROMIUM_ONLY, async (t) => {
    const user = await visit(t, "/", device);
    await user.drop("set.sok", "#####\n#@$.#\n#####\n\n#####\n#@$ #\n#####\n");
    await user.sees(".tally", "2 of 2 tried, 1 solved");
    for (const tab of await user.page.locator(".tabs a").all()) {
      await tab.click();
      await user.waitForBoard();
      assert.deepEqual(await violationsOn(user.page), [], await tab.textContent());
    }
    await user.sees(".usage", /unused/);
    await user.board.focus();
    await user.press("ArrowRight");
    await user.click("Review");
    await user.sees(".review p", /^This game/);
    assert.deepEqual(await violationsOn(user.page), [], "a review, and unused rules");
    await user.textArea.fill("objects\n\nPlayer\nbleu");
    await user.sees(".notes .error", /Line/);
    assert.deepEqual(await violationsOn(user.page), [], "a game's errors");
  });

  test(`axe finds nothing in the reference on ${name}`, CHROMIUM_ONLY, async (t) => {
    const user = await visit(t, "/docs", device);
    await user.page.getByRole("searchbox").waitFor();
    assert.deepEqual(await violationsOn(user.page), []);
    await user.enter(user.page.getByRole("searchbox"), "pacman verify");
    await user.click("TRY");
    await user.page.getByText(/Took \d+/).waitFor();
    assert.deepEqual(await violationsOn(user.page), []);
  });
}
