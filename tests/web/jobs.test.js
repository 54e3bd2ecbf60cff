// Searches that take long.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, linkTo, shared, visit } from "./visit.js";

/** A solution is easy to find, and the fewest moves are far from being proven in the time of a test. */
const HARD = `#################
#    #     #    #
# $  $  $  $  $ #
#  #  #   #  #  #
## $  .....  $ ##
#   # .. .. #   #
# $   .....   $ #
#  #  #   #  #  #
# $  $  $  $  $ #
#    #  @  #    #
#################`;
const LONG_SEARCH = linkTo("sokoban", HARD, { time_limit_ms: 60_000 });
const isJobStart = (url) => url.searchParams.has("async");

/** Presses Solve, and gives a function that asks the server for the state of the job. */
async function startJob(user) {
  const [accepted] = await Promise.all([
    user.page.waitForResponse((reply) => reply.status() === 202),
    user.click("Solve"),
  ]);
  const { id } = await accepted.json();
  return async () => (await (await fetch(`${shared.server.url}/v1/jobs/${id}`)).json()).state;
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
  await user.sees(".outcome", /^\d+ movesNot proven optimal.*You cancelled the search/);
  assert.equal(await stateOfJob(), "cancelled");
  const [, cost] = await boundAndCost(user);
  assert.ok(cost <= firstCost);
  await user.scrubTo(cost);
  await user.sees(".caption", new RegExp(`^Solved in ${cost} moves`));
});

test("an edit cancels the job, and so does leaving the page", async (t) => {
  const user = await visit(t, LONG_SEARCH);
  const stateOfFirst = await startJob(user);
  await user.paint("Wall", [1, 1]);
  await eventually(stateOfFirst, "cancelled");
  await user.sees(".outcome", "");
  const stateOfSecond = await startJob(user);
  await user.sees(".searching", /Lower bound/);
  await user.page.getByRole("link", { name: "API reference" }).click();
  await eventually(stateOfSecond, "cancelled");
});

test("a stream of events that breaks is taken up again", async (t) => {
  const user = await visit(t, linkTo("sokoban", HARD, { time_limit_ms: 500 }), { refusals: /ERR_CONNECTION_RESET/ });
  await user.page.route("**/events", (route) => route.abort("connectionreset"), { times: 1 });
  const stateOfJob = await startJob(user);
  await user.sees(".outcome", /The time ran out/);
  assert.equal(await stateOfJob(), "done");
});

test("without a store for jobs, a plain solve does the work", async (t) => {
  const user = await visit(t, linkTo("sokoban", HARD, { time_limit_ms: 500 }), { refusals: /status of 503/ });
  const json = { code: "store_unavailable", detail: "The store is away." };
  await user.page.route(isJobStart, (route) => route.fulfill({ status: 503, json }));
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
  await user.page.route(isJobStart, (route) => route.fulfill({ status: 202, json: { id: "a", state: "queued" } }));
  await user.page.route("**/events", (route) =>
    route.fulfill({ contentType: "text/event-stream", body: `event: done\ndata: ${JSON.stringify(job)}\n\n` }),
  );
  await user.click("Solve");
  await user.sees(".notice", /It broke/);
  await user.sees(".solver", "Solve");
});
