// Generates a TypeScript client from openapi.yaml, and a program that calls every operation through it with the
// document's own examples. The compiler checks the program, and the real server answers it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { ROOT, startServer } from "./harness.js";

const SPEC = parse(readFileSync(join(ROOT, "openapi.yaml"), "utf8"));
// It is inside the repository so that the program finds node_modules.
const FOLDER = join(ROOT, "build/typed-client");

const OPERATIONS = Object.entries(SPEC.paths).flatMap(([path, item]) =>
  Object.entries(item)
    .filter(([method]) => method !== "parameters")
    .map(([method, operation]) => ({ path, method: method.toUpperCase(), ...operation })),
);

// A value for the path parameter of each kind of path, as a TypeScript expression.
const PATH_PARAMETERS = {
  "/v1/sokoban/levels/": "{ n: 0 }",
  "/v1/grid/maps/": "{ id: await newMap() }",
  "/v1/jobs/": "{ id: await newJob() }",
  "/assets/": '{ file: "logo.svg" }',
};

const OPENING = `
import createClient from "openapi-fetch";
import type { paths } from "./openapi.js";

const api = createClient<paths, \`\${string}/\${string}\`>({ baseUrl: process.argv[2] });
const json = createClient<paths, "application/json">({ baseUrl: process.argv[2] });

async function newMap(): Promise<string> {
  return (await json.POST("/v1/grid/maps", { body: { grid: ["11"], diagonal: null } })).data!.map_id;
}

/** A job that is done, and has a CSV file. Its event stream ends when it does. */
async function newJob(): Promise<string> {
  const { data } = await json.POST("/v1/frogs/batch", {
    params: { query: { async: true } },
    headers: { Accept: "text/csv" },
    body: { items: [{ start: "*W", goal: "W*" }] },
  });
  const id = data && "id" in data ? data.id : "";
  await api.GET("/v1/jobs/{id}/events", { params: { path: { id } }, parseAs: "text" });
  return id;
}

function report(name: string, { response }: { response: Response }): void {
  console.log(name, response.ok ? "ok" : response.status);
}

report(
  "a text body with query parameters",
  await api.POST("/v1/grid/solve", {
    params: { query: { start: "0,0", goal: "1,1", diagonal: "always", agent_size: 1 } },
    headers: { "Content-Type": "text/plain" },
    body: "1,2\\n3,4\\n",
    bodySerializer: (text) => text,
    parseAs: "text",
  }),
);
`;

const resolved = (schema) => (schema.$ref ? SPEC.components.schemas[schema.$ref.split("/").pop()] : schema);
const requiredIn = (schema) => [...(schema.required ?? []), ...(schema.allOf ?? []).map(resolved).flatMap(requiredIn)];
const jsonBodyOf = (operation) => operation.requestBody?.content["application/json"];

function callOf(operation) {
  const { path, method, operationId } = operation;
  const options = ['parseAs: "text"'];
  if (path.includes("{")) {
    const prefix = Object.keys(PATH_PARAMETERS).find((each) => path.startsWith(each));
    options.push(`params: { path: ${PATH_PARAMETERS[prefix]} }`);
  }
  if (jsonBodyOf(operation)) options.push(`body: ${JSON.stringify(jsonBodyOf(operation).example)}`);
  return `report("${operationId}", await api.${method}("${path}", { ${options.join(", ")} }));`;
}

/** For each required field, a call without it, which the compiler must refuse. None of them is run. */
function mistakesOf(operation) {
  const body = jsonBodyOf(operation);
  return (body ? requiredIn(resolved(body.schema)) : []).map((name) => {
    const rest = JSON.stringify({ ...body.example, [name]: undefined });
    const call = `json.${operation.method}("${operation.path}", { body: ${rest} })`;
    return `// @ts-expect-error ${name} is required\n() => ${call};`;
  });
}

function run(program, ...words) {
  const { status, stdout, stderr } = spawnSync(program, words, { cwd: FOLDER, encoding: "utf8", timeout: 120_000 });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

test("a generated client calls every operation, and knows which fields are required", async () => {
  const mistakes = OPERATIONS.flatMap(mistakesOf);
  assert.ok(mistakes.length > 20);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, "calls.ts"), [OPENING, ...OPERATIONS.map(callOf), ...mistakes].join("\n"));
  run(join(ROOT, "node_modules/.bin/openapi-typescript"), join(ROOT, "openapi.yaml"), "--output", "openapi.d.ts");
  const options = "--strict --target es2022 --module nodenext --types node --skipLibCheck";
  run(join(ROOT, "node_modules/.bin/tsc"), ...options.split(" "), "calls.ts");

  const server = await startServer("--list-jobs");
  try {
    const names = ["a text body with query parameters", ...OPERATIONS.map((each) => each.operationId)];
    assert.deepEqual(
      run(process.execPath, "calls.js", server.url).trim().split("\n"),
      names.map((name) => `${name} ok`),
    );
  } finally {
    await server.stop();
  }
});
