// The page as a whole: its policy, its looks, the keyboard, and a server that says no.
import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { startServer, temporaryFolder } from "./harness.js";
import { PHONE, eventually, linkTo, shared, visit } from "./visit.js";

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

test("a page from another origin calls the API", async (t) => {
  const site = createServer((_, response) => response.end("Another site")).listen(0, "127.0.0.1");
  await once(site, "listening");
  const page = await shared.browser.newPage();
  t.after(async () => {
    await page.close();
    site.close();
  });
  await page.goto(`http://127.0.0.1:${site.address().port}`);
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

test("a puzzle is edited, solved and stepped through by keyboard alone", async (t) => {
  const user = await visit(t, MAP);
  async function tabTo(target, key = "Tab") {
    for (let presses = 0; !(await target.evaluate((each) => each === document.activeElement)); presses++) {
      assert.ok(presses < 40, "Tab never gets there");
      await user.press(key);
    }
  }
  await tabTo(user.page.getByRole("radio", { name: "Obstacle" }));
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
  await user.press("ControlOrMeta+Enter");
  await user.sees(".cost", "1.4 s");
});

test("the board can be resized, and a late check undoes no typing", async (t) => {
  const user = await visit(t, MAP);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await user.page.route("**/validate", (route) => released.then(() => route.continue()), { times: 1 });
  await user.page.getByLabel("Columns").fill("4");
  await user.page.getByLabel("Rows").fill("3");
  release();
  await user.sees(".request pre", /P\.\.\./);
  await user.page.waitForLoadState("networkidle");
  await user.press("Tab");
  await user.hasText("P...\n..B.\n....");
});

test("no view is wider than a phone", async (t) => {
  const user = await visit(t, "/", PHONE);
  for (const [path, sign] of [
    ["/#grid", ".cost"],
    ["/#pacman", ".pacman"],
    ["/#frogs", ".frogs"],
    ["/#sokoban", ".game"],
    ["/docs", "h1"],
  ]) {
    await user.page.goto(shared.server.url + path);
    await user.sees(sign, /./);
    assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width, path);
  }
});

test("the theme follows the system until the user chooses, on the board too", async (t) => {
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

test("a busy server is reported, and can be tried again", async (t) => {
  const user = await visit(t, MAP, { refusals: /status of 50[23]/ });
  const answers = [
    [
      { status: 503, json: { code: "overloaded", detail: "The queue is full." } },
      /^The server is busyThe queue is full/,
    ],
    [{ status: 502, body: "<h1>Bad Gateway</h1>" }, /^The server can't be reachedThe reply was HTTP 502/],
  ];
  for (const [answer, notice] of answers) {
    await user.page.route("**/solve", (route) => route.fulfill(answer), { times: 1 });
    await user.click("Solve");
    await user.sees(".notice", notice);
    await user.click("Try again");
    await user.sees(".notice", "");
    await user.sees(".cost", "1.4 s");
  }
});

test("while the server is away, edits are kept", async (t) => {
  let server = await startServer();
  t.after(() => server.stop());
  const user = await visit(t, MAP, { server, refusals: /ERR_CONNECTION/ });
  await user.solve("1.4 s");
  await server.stop();
  await user.textArea.fill("P...B");
  await user.click("Solve");
  await user.sees(".notice", /^The server can't be reached/);
  server = await startServer("--port", server.port);
  await user.click("Try again");
  await user.sees(".cost", "0.8 s");
  await user.sees(".notice", "");
});

test("a server that wants a key gets it, and no snippet or link does", async (t) => {
  const keyFile = join(temporaryFolder(), "keys");
  writeFileSync(keyFile, "the-right-key-of-this-test\n");
  const server = await startServer("--api-key-file", keyFile);
  t.after(() => server.stop());
  const user = await visit(t, MAP, { server, refusals: /status of 401/ });
  await user.sees(".notice", /wants an API key/);
  await user.page.getByLabel("API key").fill("wrong");
  await user.press("Enter");
  await user.sees(".notice", /refused the one you gave/);
  await user.page.keyboard.type("the-right-key-of-this-test\n");
  await user.sees(".notice", "");
  await user.page.reload();
  await user.solve("1.4 s");
  assert.match(await user.copy("Copy as curl"), /Bearer \$API_KEY/);
  assert.doesNotMatch((await user.copy("Copy as fetch")) + (await user.copy("Copy link")), /right-key/);
});
