// A client whose paths, requests and replies are all typed by openapi.yaml. In the repository's root:
//
//   npm ci && npm run example
//   node examples/typed-client/client.js http://localhost:8080
import { setTimeout as sleep } from "node:timers/promises";
import createClient from "openapi-fetch";
import type { components, paths } from "./openapi.js";

type Outcome = components["schemas"]["Outcome"];

const key = process.env.API_KEY;
// The second type picks the JSON replies, where a route can also answer in text.
const api = createClient<paths, `${string}/${"json" | "problem+json"}`>({
  baseUrl: process.argv[2] ?? "http://localhost:8080",
  headers: key ? { Authorization: `Bearer ${key}` } : {},
});

/** All three outcomes are HTTP 200. Should the API gain a fourth, this stops compiling. */
function describe(outcome: Outcome): string {
  switch (outcome.status) {
    case "solved":
      return `${outcome.optimal ? "exactly" : "at most"} ${outcome.cost}`;
    case "unsolvable":
      return `unsolvable (${outcome.reason?.code})`;
    case "unknown":
      return `at least ${outcome.lower_bound}`;
  }
}

async function outcomeOfJob(id: string): Promise<Outcome> {
  for (;;) {
    const { data: job, error } = await api.GET("/v1/jobs/{id}", { params: { path: { id } } });
    if (error || job.error) throw new Error((error ?? job.error)?.detail);
    if (job.result && "status" in job.result) return job.result;
    await sleep(100);
  }
}

const level = await api.POST("/v1/sokoban/solve", {
  body: { level: ["######", "#@$ .#", "######"], objective: "pushes", include_path: true },
});
if (level.error) throw new Error(level.error.detail);
// Had we asked for a job, the reply would be its id.
if ("status" in level.data) console.log(`sokoban: ${describe(level.data)}, by ${level.data.solution}`);

// One grid serves many queries, and a bad one spoils no other.
const batch = await api.POST("/v1/grid/batch", {
  body: {
    grid: ["1910"],
    start: [0, 0],
    items: [
      { id: "near", goal: [0, 2] },
      { id: "wall", goal: { x: 3, y: 0 } },
      { id: "outside", goal: [5, 5] },
    ],
  },
});
if (batch.error) throw new Error(batch.error.detail);
for (const result of "results" in batch.data ? batch.data.results : []) {
  // A batch can run other operations too, so a result is narrowed by its fields.
  if ("status" in result) console.log(`${result.id}: ${describe(result)}`);
  else if ("error" in result) console.log(`${result.id}: ${result.error?.code}`);
}

// Work that may outlast a request goes into a job.
const accepted = await api.POST("/v1/frogs/solve", {
  params: { query: { async: true } },
  body: { start: "GGG*RRR", goal: "RRR*GGG", time_limit_ms: 600_000 },
});
if (accepted.error) throw new Error(accepted.error.detail);
if ("id" in accepted.data) console.log(`frogs: ${describe(await outcomeOfJob(accepted.data.id))}`);

// A refusal is a typed problem document, which lists every fault.
const refused = await api.POST("/v1/pacman/solve", { body: { map: ["P?B"] } });
for (const fault of refused.error?.errors ?? []) {
  console.log(`pacman: ${fault.code} at [${fault.row}, ${fault.col}]`);
}

// @ts-expect-error The compiler knows which objectives there are.
export const misspelt: components["schemas"]["SokobanRequest"] = { level: "#@$.#", objective: "push" };
