// Opens the playground for a test, and gives it a User to act and look with. Any error in the console fails the test.
// That includes a request to another host, which the pages' security policy refuses.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { IN_FIREFOX, PATIENCE_MS, startBrowser, startServer, temporaryFolder } from "./harness.js";

export const PHONE = { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true };

/** For a test that needs what Playwright lacks in Firefox: touches, downloads, request bodies, system preferences. */
export const CHROMIUM_ONLY = { skip: IN_FIREFOX };

/** A solution is easy to find, and the fewest moves are far from being proven in the time of a test. */
export const HARD_LEVEL = `#################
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

const DEFAULT_DEVICE = IN_FIREFOX
  ? {}
  : { reducedMotion: "reduce", permissions: ["clipboard-read", "clipboard-write"] };

const droppedFiles = temporaryFolder();

/** One browser and one server serve all the tests of a file. */
export const shared = {};
before(async () => ([shared.browser, shared.server] = await Promise.all([startBrowser(), startServer()])));
after(() => Promise.all([shared.browser?.close(), shared.server?.stop()]));

/** Reads a value again and again, until it is the expected one, or matches it. */
export async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const value = await read();
    try {
      return expected instanceof RegExp ? assert.match(value, expected) : assert.deepEqual(value, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(20);
    }
  }
}

export function linkTo(puzzle, text, options = {}) {
  return `/#${puzzle}?${new URLSearchParams({ text, ...options })}`;
}

/** Starts a server for the length of a test. Its pages are closed first, so that no request of theirs is cut off. */
export async function startOwnServer(test, ...flags) {
  const server = await startServer(...flags);
  test.after(async () => {
    await Promise.all(shared.browser.contexts().map((context) => context.close()));
    await server.stop();
  });
  return server;
}

/** Starts a server that wants this API key, for the length of a test. */
export function startServerWithKey(test, key) {
  const keyFile = join(temporaryFolder(), "keys");
  writeFileSync(keyFile, `${key}\n`);
  return startOwnServer(test, "--api-key-file", keyFile);
}

/** `refusals` matches the console's reports of requests that the test makes fail. */
export async function visit(test, path, { server = shared.server, refusals, wantsKey, ...device } = {}) {
  const context = await shared.browser.newContext({
    ...DEFAULT_DEVICE,
    ...device,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const problems = [];
  const isExpected = (text) => refusals?.test(text);
  page.on("pageerror", (error) => isExpected(error.message) || problems.push(error.stack));
  page.on("console", (message) => isExpected(message.text()) || problems.push(message.text()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(server.url + path);
  const user = new User(page);
  if (!path.startsWith("/docs") && !wantsKey) await user.sees(".request pre", /./);
  return user;
}

/** Runs in the page. `content` has a character for each byte. */
function dispatchDrop(files) {
  const dataTransfer = new DataTransfer();
  for (const [name, content] of files) {
    dataTransfer.items.add(new File([Uint8Array.from(content, (each) => each.charCodeAt(0))], name));
  }
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}

class User {
  constructor(page) {
    this.page = page;
    this.board = page.getByRole("application");
    this.textArea = page.getByLabel("The puzzle as text");
  }

  /** Playwright's `route`. A loaded page heeds routes a little later, so this waits until a probe is caught. */
  async route(...parameters) {
    await this.page.route(...parameters);
    await this.page.route("**/healthz?probe", (route) => route.fulfill({ body: "caught" }), { times: 1 });
    await eventually(() => this.page.evaluate(async () => (await fetch("/healthz?probe")).text()), "caught");
  }

  /** The text of all that the selector finds, with blanks squeezed. */
  async text(selector) {
    return (await this.page.locator(selector).allTextContents()).join(" ").replace(/\s+/g, " ").trim();
  }

  sees(selector, expected) {
    return eventually(() => this.text(selector), expected);
  }

  hasText(expected) {
    return eventually(() => this.textArea.inputValue(), expected);
  }

  click(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  choose(name) {
    return this.page.getByRole("radio", { name, exact: true }).click();
  }

  select(name, label) {
    return this.page.getByRole("combobox", { name, exact: true }).selectOption({ label });
  }

  scrubTo(step) {
    return this.page.getByRole("slider").fill(String(step));
  }

  /** Types over a field's value, and presses Enter. */
  async enter(field, text) {
    await field.selectText();
    await this.page.keyboard.type(`${text}\n`);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Waits until the server has read the board that was last opened or typed. */
  waitForBoard() {
    return this.page.locator(".board[aria-busy=false]").waitFor();
  }

  async giveKey(key) {
    await this.page.getByLabel("API key").fill(key);
    await this.press("Enter");
  }

  async solve(cost) {
    await this.click("Solve");
    await this.sees(".cost", cost);
  }

  async copy(name) {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.click(name);
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await eventually(read, /./);
    return read();
  }

  /** Pastes with the keyboard, through the browser's clipboard, into whatever has the focus. */
  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("ControlOrMeta+v");
  }

  drop(name, content) {
    return this.dropAll([name, content]);
  }

  /** Drags files from the disk onto the page. Only Chromium can be told to, so in Firefox a script does it. */
  async dropAll(...files) {
    if (IN_FIREFOX) {
      const encoded = files.map(([name, content]) => [name, Buffer.from(content).toString("latin1")]);
      return this.page.evaluate(dispatchDrop, encoded);
    }
    for (const [name, content] of files) writeFileSync(join(droppedFiles, name), content);
    const browser = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: files.map(([name]) => join(droppedFiles, name)), dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await browser.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
    }
  }

  /** The JSON bodies of the requests to a route, from now on. */
  record(route) {
    const bodies = [];
    this.page.on("request", (request) => {
      if (new URL(request.url()).pathname.endsWith(route)) bodies.push(request.postDataJSON());
    });
    return bodies;
  }

  /** The board's box on the screen, and a cell's. */
  async #measure() {
    await this.waitForBoard();
    await this.board.scrollIntoViewIfNeeded();
    const box = await this.board.boundingBox();
    const [rows, cols] = await this.board.evaluate((board) =>
      ["--rows", "--cols"].map((name) => Number(getComputedStyle(board).getPropertyValue(name))),
    );
    return { ...box, width: box.width / cols, height: box.height / rows };
  }

  async #centresOf(cells) {
    const { x, y, width, height } = await this.#measure();
    return cells.map(([row, col]) => ({ x: x + (col + 0.5) * width, y: y + (row + 0.5) * height }));
  }

  /** Presses on the first cell and moves over the others, but does not let go. */
  async hold(...cells) {
    for (const [i, { x, y }] of (await this.#centresOf(cells)).entries()) {
      await this.page.mouse.move(x, y);
      if (i === 0) await this.page.mouse.down();
    }
  }

  async tap(cell) {
    await this.hold(cell);
    await this.page.mouse.up();
  }

  async paint(brush, ...cells) {
    await this.choose(brush);
    await this.hold(...cells);
    await this.page.mouse.up();
  }

  async swipe(...cells) {
    const screen = await this.page.context().newCDPSession(this.page);
    for (const [i, point] of (await this.#centresOf(cells)).entries()) {
      await screen.send("Input.dispatchTouchEvent", { type: i ? "touchMove" : "touchStart", touchPoints: [point] });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** The cells that marks lie on, by where they are on the screen. */
  async markedCells() {
    const { x, y, width, height } = await this.#measure();
    const boxes = await this.page
      .locator(".mark")
      .evaluateAll((marks) => marks.map((mark) => mark.getBoundingClientRect().toJSON()));
    return boxes.map((box) => [(box.y - y) / height, (box.x - x) / width].map((each) => Math.abs(Math.round(each))));
  }

  /** What is drawn at a cell's centre, or with fractions beside it. */
  colourAt(cell) {
    return this.board.locator("canvas").evaluate((canvas, [row, col]) => {
      const [rows, cols] = ["--rows", "--cols"].map((name) => getComputedStyle(canvas).getPropertyValue(name));
      const [x, y] = [((col + 0.5) * canvas.width) / cols, ((row + 0.5) * canvas.height) / rows];
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy.drawImage(canvas, -Math.floor(x), -Math.floor(y));
      const channels = [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
      return `#${channels.map((each) => each.toString(16).padStart(2, "0")).join("")}`;
    }, cell);
  }
}
