// What is made from openapi.yaml: the reference at /docs, and the typed client.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { ROOT } from "./harness.js";
import { PHONE, eventually, shared, startServerWithKey, visit } from "./visit.js";

const TEXT = readFileSync(join(ROOT, "openapi.yaml"), "utf8");
const SPEC = parse(TEXT);
const OPERATIONS = Object.entries(SPEC.paths).flatMap(([path, item]) =>
  Object.entries(item)
    .filter(([method]) => method !== "parameters")
    .map(([method, operation]) => ({ path, method, ...operation })),
);

/** The viewer's id for a route, which is also its address within the page. */
function idOf({ method, path }) {
  return `${method}-${path.replace(/[{}]/g, "-")}`;
}

test("/docs/ leads to the reference, where an example can be edited and sent", async (t) => {
  const user = await visit(t, "/docs/#post-/v1/pacman/solve");
  const body = user.page.locator("textarea.request-body-param-user-input");
  await eventually(() => body.inputValue(), /"XP"/);
  assert.ok((await body.boundingBox()).y < 900, "The query parameters push the body off the screen");
  await body.fill('{"map": ["P..B"]}');
  await user.click("TRY");
  await user.page.getByText('"cost": 0.6').waitFor();
});

/** Runs in the page: opens each route in the viewer, and presses TRY where a request body has been filled in. */
async function tryRoutes(viewer, ids) {
  const routes = [];
  for (const id of ids) {
    await viewer.scrollToPath(id);
    await viewer.updateComplete;
    const form = viewer.shadowRoot.querySelector("api-request");
    await form.updateComplete;
    const button = [...form.shadowRoot.querySelectorAll("button")].find((each) => /TRY/.test(each.textContent));
    const body = form.shadowRoot.querySelector("textarea.request-body-param-user-input")?.value;
    if (body) {
      const answered = new Promise((resolve) => viewer.addEventListener("after-try", resolve, { once: true }));
      button.click();
      await answered;
    }
    const replies = viewer.shadowRoot.querySelector("api-response");
    routes.push({
      path: form.path,
      canBeTried: button !== undefined,
      body,
      replies: JSON.stringify(replies.responses[200]),
    });
  }
  return routes;
}

test("every route can be tried, and shows the examples of its own puzzle", async (t) => {
  // A refused example fails the test through the console.
  const user = await visit(t, "/docs");
  await user.page.getByRole("searchbox").waitFor();
  const shown = await user.page.locator("rapi-doc").evaluate(tryRoutes, OPERATIONS.map(idOf));
  for (const [i, { path, requestBody, tags }] of OPERATIONS.entries()) {
    const { body, replies, ...route } = shown[i];
    assert.deepEqual(route, { path, canBeTried: true });
    const [type, { example } = {}] = Object.entries(requestBody?.content ?? {})[0] ?? [];
    assert.deepEqual(type === "application/json" ? JSON.parse(body) : body, example, path);
    if (path.endsWith("/solve")) assert.deepEqual(replies.match(/"puzzle":"\w+"/g), [`"puzzle":"${tags[0]}"`]);
  }
});

function shownRoute(user) {
  return user.page.locator("api-request").evaluateAll((forms) => forms.map((form) => form.path).join());
}

test("on a phone every route is a link, and a search by keyboard opens one", async (t) => {
  const user = await visit(t, "/docs", PHONE);
  const search = user.page.getByRole("searchbox");
  await search.focus();
  assert.equal(await user.page.locator(".routes h2 ~ a").count(), OPERATIONS.length);
  await user.press("Tab", "Enter", "Tab", "Tab", "Enter");
  await eventually(() => shownRoute(user), OPERATIONS[0].path);
  for (const [words, path] of [
    ["Pac-Man", "/v1/pacman/solve"],
    ["sokoban solve", "/v1/sokoban/solve"],
    ["frogs/verify", "/v1/frogs/verify"],
  ]) {
    await user.enter(search, words);
    await eventually(() => shownRoute(user), path);
  }
  assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
});

test("a route shows no other route's reply, whether that has come or is on its way", async (t) => {
  const user = await visit(t, "/docs#post-/v1/pacman/solve");
  const reply = user.page.getByText(/Took \d+|Aborted|⌛/);
  await user.click("TRY");
  await user.page.getByText(/Took \d+/).waitFor();
  await user.enter(user.page.getByRole("searchbox"), "frogs solve");
  await eventually(() => shownRoute(user), "/v1/frogs/solve");
  assert.equal(await reply.count(), 0);
  await user.route("**/solve*", () => {});
  await user.click("TRY");
  await user.enter(user.page.getByRole("searchbox"), "tiles solve");
  await eventually(() => shownRoute(user), "/v1/tiles/solve");
  assert.equal(await reply.count(), 0);
});

test("a text example works with the fields that are filled in, and a schema's options have names", async (t) => {
  const user = await visit(t, "/docs#post-/v1/grid/verify");
  await user.page.getByRole("button", { name: "SCHEMA" }).first().click();
  await user.page.getByText("Object with row and col").first().waitFor({ state: "attached" });
  assert.equal(
    await user.page
      .locator("api-request")
      .getByText(/^\s*Option \d/)
      .count(),
    0,
  );
  await user.page.locator("api-request select").filter({ hasText: "text/plain" }).selectOption("text/plain");
  const [reply] = await Promise.all([user.page.waitForResponse("**/verify?*"), user.click("TRY")]);
  assert.match(await reply.request().headerValue("content-type"), /^text/);
  assert.equal((await reply.json()).solved, true);
});

test("the playground's key is used, and is not in the curl command", async (t) => {
  const key = "the-right-key-of-this-test";
  const server = await startServerWithKey(t, key);
  const user = await visit(t, "/", { server, wantsKey: true, refusals: /status of 401/ });
  await user.giveKey(key);
  await user.page.goto(`${server.url}/docs#post-/v1/pacman/solve`);
  const [reply] = await Promise.all([user.page.waitForResponse("**/solve*"), user.click("TRY")]);
  assert.equal(reply.status(), 200);
  await user.page.getByText("CURL", { exact: true }).click();
  await user.sees("api-request .language-shell", /^curl/);
  assert.equal(await user.page.getByText(key).count(), 0);
});

test("a server that was built without the viewer shows example requests and the document", async (t) => {
  const user = await visit(t, "/docs", { refusals: /status of 404|rapidoc-min.js.*was blocked/ });
  await user.route("**/rapidoc/**", (route) => route.fulfill({ status: 404 }));
  await user.page.reload();
  await user.sees(".plain", /Routes: solve, batch.*curl .*\/v1\/sokoban\/solve/);
  assert.equal(await user.page.locator(".document").textContent(), TEXT);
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
