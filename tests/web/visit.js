// A visit to the playground, in the words of its user. Any error in the console fails the test.
import assert from "node:assert/strict";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PATIENCE_MS, startBrowser, startServer } from "./harness.js";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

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

/** `refusals` matches the console's reports of requests that the test makes fail. */
export async function visit(test, path, { server = shared.server, refusals, ...device } = {}) {
  const context = await shared.browser.newContext({
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
    ...device,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("console", (message) => refusals?.test(message.text()) || problems.push(message.text()));
  page.on("request", (request) => request.url().startsWith(server.url) || problems.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(server.url + path);
  const user = new User(page);
  if (!path.startsWith("/docs") && !refusals) await user.sees(".request pre", /^curl/);
  return user;
}

class User {
  constructor(page) {
    this.page = page;
    this.board = page.getByRole("application");
    this.textArea = page.getByLabel("The puzzle as text");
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

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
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

  async drop(name, content) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], name));
        return data;
      },
      [name, [...Buffer.from(content)]],
    );
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }

  /** The board's box on the screen, and a cell's. */
  async #measure() {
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
