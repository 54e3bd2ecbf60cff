// Runs the real server on loopback, and a real Chromium to visit it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PATIENCE_MS = 30_000;

/** The shell is Chromium without its windows, and opens a page three times as fast. */
const BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
/** With these the browser calls no host but the test's server. */
const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const PROGRAM = join(process.env.PUZZLED_BUILD ?? join(ROOT, "build"), "puzzled");

export function temporaryFolder() {
  const path = mkdtempSync(join(tmpdir(), "puzzled-web-"));
  process.once("exit", () => rmSync(path, { recursive: true, force: true }));
  return path;
}

export async function startServer(...flags) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^PUZZLED_|^PORT$/.test(name));
  const child = spawn(PROGRAM, ["--port", "0", "--log", "text", ...flags], {
    env: { ...Object.fromEntries(inherited), XDG_STATE_HOME: temporaryFolder() },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "exit");
  const log = [];
  const url = await new Promise((resolve, reject) => {
    createInterface(child.stderr).on("line", (line) => {
      log.push(line);
      const address = /http:\/\/\S+:\d+/.exec(line);
      if (address) resolve(address[0]);
    });
    exited.then(() => reject(new Error(`The server did not start:\n${log.join("\n")}`)), reject);
  });
  return {
    url,
    port: new URL(url).port,
    async stop() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}

export function startBrowser() {
  const folders = process.env.PATH.split(delimiter);
  const onPath = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "Install Chromium, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: CHROMIUM_FLAGS });
}
