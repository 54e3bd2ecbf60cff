// A server that is busy, away, hanging, or wants an API key.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, linkTo, startOwnServer, startServerWithKey, visit } from "./visit.js";

const MAP = linkTo("pacman", "P..\n..B");
const KEY = "the-right-key-of-this-test";

test("a busy server is reported for as long as it is busy", async (t) => {
  const user = await visit(t, MAP, { refusals: /status of 50[23]/ });
  for (const [answer, notice] of [
    [{ status: 503, json: { code: "overloaded", detail: "The queue is full." } }, /^The server is busyThe queue/],
    [{ status: 502, body: "<h1>Bad Gateway</h1>" }, /^The server can't be reachedThe reply was HTTP 502/],
  ]) {
    await user.route("**/solve", (route) => route.fulfill(answer));
    await user.click("Solve");
    await user.sees(".notice", notice);
    await user.sees(".cost", "");
    await user.page.unroute("**/solve");
    await user.sees(".notice", "");
    await user.sees(".cost", "1.4 s");
  }
});

test("a notice goes when its request is no longer wanted", async (t) => {
  const user = await visit(t, MAP, { refusals: /status of 50[03]/ });
  for (const [status, text] of [
    [500, "P.B"],
    [503, "P..B"],
  ]) {
    await user.route("**/solve", (route) => route.fulfill({ status, json: { code: "some", detail: "No." } }));
    await user.click("Solve");
    await user.sees(".notice", /No\./);
    await user.textArea.fill(text);
    await user.sees(".notice", "");
  }
});

test("a server that hangs is reported, and asked again", async (t) => {
  const user = await visit(t, MAP);
  await user.page.clock.install();
  await user.route("**/solve", () => {});
  await Promise.all([user.page.waitForRequest("**/solve"), user.click("Solve")]);
  await user.page.clock.fastForward(9000);
  await user.sees(".notice", /^The server is not answering/);
  await user.route("**/solve", (route) => route.continue());
  await user.page.clock.fastForward(9000);
  await user.sees(".cost", "1.4 s");
  await user.sees(".notice", "");
});

test("while the server is away, edits are kept and the old answer is not shown", async (t) => {
  const server = await startOwnServer(t);
  const user = await visit(t, MAP, { server, refusals: /ERR_CONNECTION/ });
  await user.solve("1.4 s");
  await server.stop();
  await user.textArea.fill("P...B");
  await user.click("Solve");
  await user.sees(".notice", /^The server can't be reached/);
  await user.sees(".cost", "");
  await server.restart();
  await user.sees(".cost", "0.8 s");
  await user.sees(".notice", "");
});

test("once the key is given, everything that waited for it is done", async (t) => {
  const server = await startServerWithKey(t, KEY);
  const user = await visit(t, MAP, { server, wantsKey: true, refusals: /status of 401/ });
  await user.giveKey("wrong");
  await user.sees(".notice", /refused the one you gave/);
  await user.click("Solve");
  await user.page.getByRole("link", { name: "Sokoban" }).click();
  await user.select("Map", "Map 2");
  await user.giveKey(KEY);
  await user.sees(".stage h2", "Map 2");
  await user.sees(".notice", "");
  await user.page.getByRole("link", { name: "Pac-Man" }).click();
  await user.sees(".cost", "1.4 s");
  await user.page.reload();
  await user.textArea.fill("P...B");
  await user.solve("0.8 s");
});

test("a pasted key goes to the prompt wherever the focus is, and never into the address", async (t) => {
  const server = await startServerWithKey(t, KEY);
  const user = await visit(t, MAP, { server, wantsKey: true, refusals: /status of 401/ });
  const addresses = [];
  user.page.on("framenavigated", (frame) => addresses.push(frame.url()));
  await user.sees(".notice", /wants an API key/);
  for (const [target, text] of [
    [user.board, "another-key"],
    [user.textArea, `${KEY}\n`],
  ]) {
    await target.focus();
    await user.paste(text);
    await eventually(() => user.page.getByLabel("API key").inputValue(), text.trim());
    await user.hasText("P..\n..B");
  }
  await user.press("Enter");
  await eventually(() => user.page.url(), /text=P/);

  await user.textArea.fill(`; ${KEY}\nP.B`);
  await user.sees(".stage h2", KEY);
  await eventually(() => user.page.url(), /#pacman$/);
  assert.doesNotMatch(await user.copy("Copy link"), /key/);
  assert.doesNotMatch(addresses.join(), /key/);
});
