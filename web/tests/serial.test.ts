// Web Serial, with the browser's port replaced by one that leads to our own machine.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { assertUsable, visit } from "./site";

const PORT = `{
  let feed, isOpen = false;
  const port = {
    readable: null,
    writable: null,
    async open() {
      if (isOpen || window.isBusy) throw new DOMException("", "NetworkError");
      isOpen = true;
      port.readable = new ReadableStream({ start: (it) => (feed = it), cancel: () => (feed = null) });
      port.writable = new WritableStream({ write: (bytes) => toBoard([...bytes]) });
    },
    async close() {
      if (port.readable?.locked) throw new TypeError("locked");
      isOpen = false;
    },
  };
  window.fromBoard = (bytes) => feed?.enqueue(Uint8Array.from(bytes));
  window.pullCable = () => {
    port.readable = null;
    feed.error(new DOMException("", "NetworkError"));
    feed = null;
  };
  Object.defineProperty(navigator, "serial", { value: { requestPort: async () => port } });
}`;

/** The machine's page, with a board that loses one byte in 400 on its way there. */
function withBoard(use: (page: Page) => Promise<void>) {
  return visit("#/machine", {}, async (page) => {
    const board = spawn(process.env.SANMOKU ?? "sanmoku", ["pretend-board", "5"]);
    let count = 0;
    await page.exposeFunction("toBoard", (bytes: number[]) => {
      board.stdin.write(Buffer.from(bytes.filter(() => ++count % 400 !== 0)));
    });
    board.stdout.on("data", (bytes: Buffer) => {
      page.evaluate(`fromBoard(${JSON.stringify([...bytes])})`).catch(() => undefined);
    });
    await page.addInitScript(PORT);
    await page.reload();
    try {
      await use(page);
    } finally {
      board.kill();
    }
  });
}

const press = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true }).click();
const says = (page: Page, text: string) =>
  page.getByRole("dialog").getByText(text).waitFor({ timeout: 120_000 });

test("a program goes to a slot, and comes back in place of another", () =>
  withBoard(async (page) => {
    const program = await page.locator(".cm-line").nth(2).innerText();
    await press(page, "Real board");
    await page.getByLabel("Where on the board").selectOption("1");
    await press(page, "Send to the board");
    await page.locator("progress").waitFor();
    await assertUsable(page);
    await says(page, "Sent to slot 1");
    await press(page, "Close");

    await press(page, "Open");
    await press(page, /^hello/);
    assert(!(await page.locator(".cm-content").innerText()).includes(program));
    await press(page, "Real board");
    await page.getByLabel("Where on the board").selectOption("1");
    await press(page, "Fetch from the board");
    await says(page, "Received from slot 1");
    await says(page, "board-1");
    await press(page, "Close");
    await page.locator(".cm-content", { hasText: program }).waitFor();
  }));

test("a busy port, Stop and a pulled cable each end it with a reason", () =>
  withBoard(async (page) => {
    await press(page, "Real board");
    await page.evaluate("window.isBusy = true");
    await press(page, "Send to the board");
    await says(page, "could not be opened");
    await page.evaluate("window.isBusy = false");
    await press(page, "Send to the board");
    await says(page, "Sending to");
    await page.getByRole("dialog").getByRole("button", { name: "Stop" }).click();
    await says(page, "Stopped before the end");
    await press(page, "Send to the board");
    await says(page, "Sending to");
    await page.evaluate("pullCable()");
    await says(page, "cable may have been pulled");
  }));
