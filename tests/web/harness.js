// Runs the real server on loopback, and a real browser to visit it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PATIENCE_MS = Number(process.env.PUZZLED_TEST_PATIENCE_MS ?? 30_000);
export const IN_FIREFOX = process.env.FIREFOX !== undefined;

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
const FIREFOX_PREFERENCES = {
  // Firefox can't be told these two for each test, as Chromium is.
  "ui.prefersReducedMotion": 1,
  "dom.events.testing.asyncClipboard": true,
  // Playwright misses the load of a page that comes from the back/forward cache.
  "browser.sessionhistory.max_total_viewers": 0,
};
const PROGRAM = join(process.env.PUZZLED_BUILD ?? join(ROOT, "build"), "puzzled");

export function temporaryFolder() {
  const path = mkdtempSync(join(tmpdir(), "puzzled-web-"));
  process.once("exit", () => rmSync(path, { recursive: true, force: true }));
  return path;
}

/** Starts the server on a free port, with a store of its own. */
export function startServer(...flags) {
  return launchServer(temporaryFolder(), "0", flags);
}

async function launchServer(stateFolder, port, flags) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^PUZZLED_|^PORT$/.test(name));
  const child = spawn(PROGRAM, ["--port", port, "--log", "text", ...flags], {
    env: { ...Object.fromEntries(inherited), XDG_STATE_HOME: stateFolder },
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
  const server = {
    url,
    async stop(signal = "SIGKILL") {
      child.kill(signal);
      await exited;
    },
    /** Starts a stopped server again, on the same port and store. */
    async restart() {
      server.stop = (await launchServer(stateFolder, new URL(url).port, flags)).stop;
    },
  };
  return server;
}

export function startBrowser() {
  // Playwright drives an ordinary Firefox through WebDriver BiDi. Its version 1.66 sends a command that Firefox
  // ESR 153 lacks, so package.json holds an earlier one.
  if (IN_FIREFOX)
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX,
      firefoxUserPrefs: FIREFOX_PREFERENCES,
    });
  const folders = process.env.PATH.split(delimiter);
  const onPath = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "Install Chromium, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: CHROMIUM_FLAGS });
}
