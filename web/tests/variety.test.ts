import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { SIZES, assertUsable, visit } from "./site";

async function chooseOpenings(page: Page, text: string) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose a file of openings" }).click();
  const file = { name: "list.txt", mimeType: "text/plain", buffer: Buffer.from(text) };
  await (await chooser).setFiles(file);
  await page.getByRole("button", { name: "Stop using list.txt" }).waitFor();
}

/** A report on the page does not repeat its conditions, so they are read from what the workers are sent. */
const watchWork = (page: Page) =>
  page.evaluate(`{
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      window.lastWork = message.work ?? window.lastWork;
      post.call(this, message);
    };
  }`);
const lastWork = (page: Page) => page.evaluate<string>("window.lastWork");

test("a class plays with noise from a file of openings, whose bad line is named", () =>
  visit("#/class", {}, async (page) => {
    const run = page.getByRole("button", { name: "Run the tournament" });
    await page.getByRole("button", { name: "Try an example class" }).click();
    await page.getByLabel("Games for each pair").selectOption("2");
    await page.getByText("More ways to vary the games").click();
    await page.getByLabel("Noise").selectOption({ label: "One move in 10" });
    await chooseOpenings(page, "f5d6\nf5a1\n");
    await assertUsable(page);
    await run.click();
    await page.getByText(/list\.txt.*line 2/).waitFor();

    await page.goBack();
    await watchWork(page);
    await page.getByRole("button", { name: "Stop using list.txt" }).click();
    await chooseOpenings(page, "f5d6\nf5f6\nf5f4\n");
    await run.click();
    await page.getByRole("link", { name: "Play the final" }).waitFor();
    assert.match(await lastWork(page), /"noise":0\.1\b/);
    assert.match(await lastWork(page), /"openings":[[{]/);
  }));

test("the workshop's match takes noise, and openings instead of its random ones", () =>
  visit("#/workshop", SIZES.phone, async (page) => {
    await page.getByRole("button", { name: "Start a reversi player" }).click();
    await page.getByRole("link", { name: "Match" }).click();
    await watchWork(page);
    const tool = page.locator(".tool:not([hidden])");
    await tool.getByText("More ways to vary the games").click();
    await tool.getByLabel("Noise").selectOption({ label: "One move in 5" });
    await chooseOpenings(page, "f5d6\nf5f6\n");
    await assertUsable(page);
    await tool.getByLabel("Games", { exact: true }).fill("4");
    await tool.getByRole("button", { name: "Run the match" }).click();
    await tool.locator(".verdict").first().waitFor();
    assert.match(await lastWork(page), /"noise":0\.2\b/);
    assert.match(await lastWork(page), /"openings":[[{]/);
  }));
