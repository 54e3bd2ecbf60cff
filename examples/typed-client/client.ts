// A client whose paths, requests and replies are all typed by openapi.yaml. In the repository's root:
//
//   npm ci && npm run example
//   node examples/typed-client/client.js http://localhost:8080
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

const level = await api.POST("/v1/sokoban/solve", {
  body: { level: ["######", "#@$ .#", "######"], objective: "pushes", include_path: true },
});
if (level.error) throw new Error(level.error.detail);
console.log(`sokoban: ${describe(level.data)}, by ${level.data.solution}`);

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
for (const result of batch.data.results) {
  console.log(`${result.id}: ${"error" in result ? result.error.code : describe(result)}`);
}

// A refusal is a typed problem document, which lists every fault.
const refused = await api.POST("/v1/pacman/solve", { body: { map: ["P?B"] } });
for (const fault of refused.error?.errors ?? []) {
  console.log(`pacman: ${fault.code} at [${fault.row}, ${fault.col}]`);
}

// @ts-expect-error The compiler knows which objectives there are.
export const misspelt: components["schemas"]["SokobanRequest"] = { level: "#@$.#", objective: "push" };
