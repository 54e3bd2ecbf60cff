// The page as a whole: its policy, its looks and the keyboard.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { CHROMIUM_ONLY, PHONE, eventually, linkTo, shared, visit } from "./visit.js";

const MAP = linkTo("pacman", "P..\n..B");

test("the files come with their types and a strict policy, and no others are served", async () => {
  const types = {
    "/": "text/html",
    "/docs": "text/html",
    "/assets/api/client.js": "text/javascript",
    "/assets/base.css": "text/css",
    "/assets/logo.svg": "image/svg+xml",
  };
  for (const [path, type] of Object.entries(types)) {
    const { headers } = await fetch(shared.server.url + path);
    assert.equal(headers.get("Content-Type").split(";")[0], type);
    assert.equal(headers.get("X-Content-Type-Options"), "nosniff");
    assert.match(headers.get("Content-Security-Policy"), /^default-src 'none'/);
    assert.doesNotMatch(headers.get("Content-Security-Policy"), /script-src [^;]*unsafe|\*|http/);
  }
  for (const path of ["/assets/", "/assets/none.js", "/index.html", "/assets.h", "/server/web/index.html"]) {
    assert.equal((await fetch(shared.server.url + path)).status, 404, path);
  }
});

/** Opens a page that another server on loopback serves. */
async function visitAnotherSite(t, html, headers = {}) {
  const site = createServer((_, response) =>
    response.writeHead(200, { "Content-Type": "text/html", ...headers }).end(html),
  ).listen(0, "127.0.0.1");
  await once(site, "listening");
  const page = await shared.browser.newPage();
  t.after(async () => {
    await page.close();
    site.close();
  });
  await page.goto(`http://127.0.0.1:${site.address().port}`);
  return page;
}

test("a page from another origin on localhost calls the API", async (t) => {
  const page = await visitAnotherSite(t, "Another site");
  const call = (goal) =>
    page.evaluate(
      async ([url, goal]) => {
        const headers = { "Content-Type": "application/json", "X-Request-Id": "mine" };
        const response = await fetch(url, { method: "POST", headers, body: JSON.stringify({ start: "*WB", goal }) });
        const { cost, code } = await response.json();
        return [response.status, response.headers.get("X-Request-Id"), cost ?? code];
      },
      [`${shared.server.url}/v1/frogs/solve`, goal],
    );
  assert.deepEqual(await call("BW*"), [200, "mine", 1]);
  assert.deepEqual(await call("BW"), [422, "mine", "invalid_puzzle"]);
});

test("a page that is not on localhost can't make a job, but its link opens the playground", async (t) => {
  // The sandbox gives the page the origin "null", and the link's other host name makes it cross-site.
  const link = `<a rel="noreferrer" href="${shared.server.url.replace("127.0.0.1", "localhost")}/">Play</a>`;
  const page = await visitAnotherSite(t, link, { "Content-Security-Policy": "sandbox allow-scripts" });
  const statusAfter = async (action) => (await Promise.all([page.waitForEvent("response"), action()]))[0].status();
  const send = (path, options) =>
    page.evaluate(
      ([url, options]) => void fetch(url, { mode: "no-cors", ...options }).catch(() => {}),
      [shared.server.url + path, options],
    );
  assert.equal(await statusAfter(() => send("/v1/frogs/solve?async", { method: "POST", body: "*W W*" })), 403);
  assert.equal(await statusAfter(() => page.click("a")), 200);
});

test("a puzzle is edited, solved and stepped through by keyboard alone", async (t) => {
  const user = await visit(t, MAP);
  async function tabTo(target, key = "Tab") {
    for (let presses = 0; !(await target.evaluate((each) => each === document.activeElement)); presses++) {
      assert.ok(presses < 40, "Tab never gets there");
      await user.press(key);
    }
  }
  await tabTo(user.page.getByRole("radio", { name: "Play" }));
  await user.press("ArrowLeft", "Tab", "ArrowDown", "Space");
  await user.hasText("P..\nS.B");
  await user.sees(".brushes [aria-live]", "Row 1, column 0: Speed prop");
  await tabTo(user.page.getByRole("button", { name: "Solve" }));
  await user.press("Enter");
  await user.sees(".cost", "1.4 s");
  await tabTo(user.page.getByRole("slider"), "Shift+Tab");
  await user.press("ArrowRight");
  await user.sees(".caption", /^1.0 s/);
  await user.press("ControlOrMeta+z");
  await user.hasText("P..\n..B");
  await user.sees(".cost", "");
  await user.press("ControlOrMeta+Enter");
  await user.sees(".cost", "1.4 s");
});

test("the board can be resized, and a late check undoes no typing", async (t) => {
  const user = await visit(t, MAP);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await user.route("**/validate", (route) => released.then(() => route.continue()), { times: 1 });
  await user.enter(user.page.getByLabel("Columns"), "4");
  await user.page.getByLabel("Rows").selectText();
  await user.press("3");
  release();
  await user.sees(".request pre", /P\.\.\./);
  await user.press("Tab");
  await user.hasText("P...\n..B.\n....");
});

for (const [screen, device] of Object.entries({ desktop: { viewport: { width: 1400, height: 900 } }, phone: PHONE })) {
  test(`on a ${screen}, Tab goes through the cards in reading order, and down within each`, async (t) => {
    const user = await visit(t, "/", device);
    const stops = [];
    await user.page.getByRole("button", { name: "Switch between light and dark" }).focus();
    while (stops.at(-1)?.name !== "Copy link") {
      await user.press("Tab");
      stops.push(await user.page.evaluate(placeOfFocus));
    }
    assert.ok(stops.length > 20);
    for (const [i, stop] of stops.slice(1).entries()) {
      const isInNextColumn = stop.cardLeft > stops[i].cardLeft && stop.cardTop === stops[i].cardTop;
      assert.ok(isInNextColumn || stop.bottom > stops[i].top, `"${stop.name}" is above "${stops[i].name}"`);
    }
  });
}

/** Runs in the page. */
function placeOfFocus() {
  const element = document.activeElement;
  const [box, card] = [element, element.closest(".card")].map((each) => each.getBoundingClientRect());
  const name = element.ariaLabel ?? element.textContent;
  return {
    name,
    top: box.top + scrollY,
    bottom: box.bottom + scrollY,
    cardLeft: card.left,
    cardTop: Math.round(card.top + scrollY),
  };
}

test("no view is wider than a phone, and Redo stays beside Undo", async (t) => {
  const user = await visit(t, "/", PHONE);
  for (const [path, sign] of [
    ["/#grid", ".cost"],
    ["/#pacman", ".pacman"],
    ["/#frogs", ".frogs"],
    ["/#tiles", ".tiles"],
    ["/#sokoban", ".game"],
  ]) {
    await user.page.goto(shared.server.url + path);
    await user.sees(sign, /./);
    assert.ok((await user.page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.viewport.width, path);
    const topOf = async (name) => (await user.page.getByRole("button", { name }).boundingBox()).y;
    assert.equal(await topOf("Redo"), await topOf("Undo"), path);
  }
});

test("the theme follows the system until the user chooses, on the board too", CHROMIUM_ONLY, async (t) => {
  const user = await visit(t, linkTo("sokoban", "######\n#@$ .#\n######"), { colorScheme: "dark" });
  const brightness = async () => {
    const page = await user.page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]);
    return [Number(page), parseInt((await user.colourAt([1, 3])).slice(1, 3), 16)].map((red) =>
      red > 128 ? "light" : "dark",
    );
  };
  await eventually(brightness, ["dark", "dark"]);
  await user.click("Switch between light and dark");
  await eventually(brightness, ["light", "light"]);
  await user.page.reload();
  await eventually(brightness, ["light", "light"]);
});
