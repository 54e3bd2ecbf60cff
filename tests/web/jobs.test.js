// Searches that take long, and so become jobs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, HARD_LEVEL, eventually, linkTo, shared, startOwnServer, visit } from "./visit.js";

const LONG_SEARCH = linkTo("sokoban", HARD_LEVEL, { time_limit_ms: 60_000 });
const isJobStart = (url) => url.searchParams.has("async");

/** Presses Solve, and gives a function that asks the server for the state of the job. */
async function startJob(user, server = shared.server) {
  const [accepted] = await Promise.all([
    user.page.waitForResponse((reply) => reply.status() === 202),
    user.click("Solve"),
  ]);
  const { id } = await accepted.json();
  return async () => (await (await fetch(`${server.url}/v1/jobs/${id}`)).json()).state;
}

async function boundAndCost(user) {
  return (await user.page.locator(".bounds b").allTextContents()).map(Number);
}

test("a long solve shows its bounds closing in, and keeps its best when cancelled", async (t) => {
  const user = await visit(t, LONG_SEARCH);
  const stateOfJob = await startJob(user);
  await user.sees(".searching", /Lower bound \d+ ?Best so far \d+/);
  const [firstBound, firstCost] = await boundAndCost(user);
  await eventually(async () => {
    const [bound, cost] = await boundAndCost(user);
    assert.ok(firstBound <= bound && bound < cost && cost <= firstCost);
    return cost - bound < firstCost - firstBound;
  }, true);

  await user.click("Cancel");
  await user.sees(".outcome", /^\d+ movesNot proven optimal.*The search was cancelled/);
  assert.equal(await stateOfJob(), "cancelled");
  const [, cost] = await boundAndCost(user);
  assert.ok(cost <= firstCost);
  await user.scrubTo(cost);
  await user.sees(".caption", new RegExp(`^Solved in ${cost} moves`));
});

test("an edit cancels the job, and undoing the edit shows what the job had found", async (t) => {
  const user = await visit(t, LONG_SEARCH);
  const stateOfJob = await startJob(user);
  await user.sees(".searching", /Best so far/);
  await user.paint("Wall", [1, 1]);
  await eventually(stateOfJob, "cancelled");
  await user.sees(".outcome", "");
  await user.click("Undo");
  await user.sees(".cost", /^\d+ moves/);
});

test("the search goes on through a double-click, a new time limit and a reload", async (t) => {
  const user = await visit(t, LONG_SEARCH);
  const solves = user.record("/solve");
  const stateOfJob = await startJob(user);
  await user.page.getByRole("button", { name: "Solve" }).dblclick({ force: true });
  await user.choose("30 s");
  await user.sees(".searching", /Lower bound/);
  // The address follows an edit after a delay, so a reload can start from an older one.
  await user.page.evaluate((link) => history.replaceState(null, "", link), LONG_SEARCH);
  await user.page.reload();
  await user.sees(".searching", /Lower bound/);
  assert.equal(await stateOfJob(), "running");
  await user.click("Cancel");
  await user.sees(".outcome", /The search was cancelled/);
  assert.deepEqual([await stateOfJob(), solves.length], ["cancelled", 2]);
});

test("a time limit that is raised during a search gives it the added time", CHROMIUM_ONLY, async (t) => {
  const user = await visit(t, linkTo("sokoban", HARD_LEVEL, { time_limit_ms: 400 }));
  const solves = user.record("/solve");
  let resolve;
  const isRaised = new Promise((resolver) => (resolve = resolver));
  await user.route("**/jobs/*", (route) => isRaised.then(() => route.continue()), { times: 1 });
  await startJob(user);
  await user.choose("30 s");
  resolve();
  await eventually(() => solves.map((each) => each.time_limit_ms), [300, 400, 29_600]);
  await user.click("Cancel");
  await user.sees(".outcome", /The search was cancelled/);
});

test("a lost connection, even during Cancel, does not lose the job", async (t) => {
  const user = await visit(t, LONG_SEARCH, { refusals: /ERR_CONNECTION_RESET/ });
  const stateOfJob = await startJob(user);
  await user.route("**/jobs/*", (route) => route.abort("connectionreset"));
  await user.sees(".notice", /can't be reached/);
  const failedCancel = user.page.waitForEvent("requestfailed", (request) => request.method() === "DELETE");
  await user.click("Cancel");
  await failedCancel;
  assert.equal(await stateOfJob(), "running");
  await user.page.unroute("**/jobs/*");
  await user.sees(".outcome", /The search was cancelled/);
  assert.equal(await stateOfJob(), "cancelled");
  await user.sees(".notice", "");
});

test("the page picks its job up again after the server restarts", async (t) => {
  const server = await startOwnServer(t, "--lease-ms", "1500");
  const user = await visit(t, LONG_SEARCH, { server, refusals: /ERR_|status of 503/ });
  const solves = user.record("/solve");
  const stateOfJob = await startJob(user, server);
  await server.stop();
  await user.sees(".notice", /can't be reached/);
  await server.restart();
  await user.sees(".notice", "");
  await user.sees(".searching", /Searching/);
  await user.click("Cancel");
  await user.sees(".outcome", /The search was cancelled/);
  assert.deepEqual([await stateOfJob(), solves.length], ["cancelled", 2]);
});

test("a job that the server has lost is started again", async (t) => {
  const user = await visit(t, linkTo("sokoban", HARD_LEVEL, { time_limit_ms: 400 }), { refusals: /status of 404/ });
  const lostJob = { status: 202, json: { id: "0".repeat(32), state: "queued" } };
  await user.route(isJobStart, (route) => route.fulfill(lostJob), { times: 1 });
  const solves = user.record("/solve");
  await user.click("Solve");
  await user.sees(".outcome", /The time ran out/);
  assert.equal(solves.length, 3);
});

test("the frogs' best solution shortens on the board while the search runs", async (t) => {
  const user = await visit(t, linkTo("frogs", "*WB\nBW*"));
  const first = { status: "unknown", cost: null, optimal: false, stopped_by: "time", stats: { expanded: 1 } };
  let solution = "*WB W*B WB* *BW B*W BW*";
  await user.route("**/solve", (route) => route.fulfill({ json: first }));
  await user.route(isJobStart, (route) => route.fulfill({ status: 202, json: { id: "a" } }));
  await user.route("**/jobs/a", (route) => {
    const best = { cost: solution.split(" ").length - 1, solution };
    return route.fulfill({ json: { state: "running", progress: { cost: best.cost, lower_bound: 1 }, best } });
  });
  await user.click("Solve");
  await user.sees(".caption", "Jump 0 of 5: *WB");
  solution = "*WB W*B *WB BW*";
  await user.sees(".caption", "Jump 0 of 3: *WB");
  await user.sees(".costs", "5 → 3");
});

test("without a store for jobs, a plain solve does the work", CHROMIUM_ONLY, async (t) => {
  const user = await visit(t, linkTo("sokoban", HARD_LEVEL, { time_limit_ms: 500 }), { refusals: /status of 503/ });
  const json = { code: "store_unavailable", detail: "The store is away." };
  await user.route(isJobStart, (route) => route.fulfill({ status: 503, json }));
  const plainSolve = user.page.waitForRequest(
    (request) => !isJobStart(new URL(request.url())) && request.postData()?.includes('"time_limit_ms":500'),
  );
  await user.click("Solve");
  await plainSolve;
  await user.sees(".outcome", /The time ran out/);
  await user.sees(".notice", "");
});

test("a job that failed says why", async (t) => {
  const user = await visit(t, LONG_SEARCH);
  const job = { id: "a", state: "failed", error: { status: 500, code: "internal_error", detail: "It broke." } };
  await user.route(isJobStart, (route) => route.fulfill({ status: 202, json: { id: "a", state: "queued" } }));
  await user.route("**/jobs/a", (route) => route.fulfill({ json: job }));
  await user.click("Solve");
  await user.sees(".notice", /It broke/);
  await user.sees(".searching", "");
});
