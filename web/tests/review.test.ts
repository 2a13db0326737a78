import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { SIZES, assertUsable, serve, visit } from "./site";

const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true });
const square = (page: Page, name: string) => page.locator(`.felt [data-square="${name}"]`);
const says = (page: Page, text: string | RegExp) =>
  page.locator(".status").getByText(text).waitFor();

const SMALL_GAME = "C4c3D3c5F6f5C6e3F4d6E6F3";
const WIPE_OUT = "E6f4E3f6G5d6E7f5C5";

test("a finished game is reviewed, and its key move tried again, by touch", () =>
  visit(`#/table?board=4x4&white=first&moves=${SMALL_GAME}`, SIZES.phone, async (page) => {
    await button(page, "Review the game").tap();
    await button(page, /e3 turns a win into a loss/).tap();
    await says(page, "Find a better move for white.");
    assert.equal(await page.locator(".felt .right").count(), 0);
    await assertUsable(page);
    await square(page, "e3").tap();
    await says(page, "e3 is the move that was played.");
    await button(page, "Try again").tap();
    await square(page, "f4").tap();
    await says(page, "Yes! f4 is a best move.");
    await assertUsable(page);
    await button(page, "Play on").tap();
    await page.waitForURL(/black=first&white=human&board=4x4&moves=C4c3D3c5F6f5C6f4/);
  }));

test("the graph marks its estimates, and the keys and a click move along it", () =>
  visit(`#/table/replay?record=${WIPE_OUT}`, {}, async (page) => {
    await page.locator(".graph").getByText("~ is an estimate").waitFor();
    await button(page, /Black can then flip every disc/).waitFor();
    await assertUsable(page);
    assert(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
    await page.keyboard.press("ArrowRight");
    await says(page, "1 of 9 moves");
    await square(page, "d6").click();
    await says(page, /Now: about /);
    await page.keyboard.press("Escape");
    const width = (await page.locator(".plot").boundingBox())?.width ?? 0;
    await page.locator(".plot").click({ position: { x: width - 2, y: 100 } });
    await says(page, "9 of 9 moves");
    await page.locator(".graph .lead").getByText("black +64").waitFor();
  }));

test("a hint is there from the first move, and master is one of the levels", () =>
  visit("#/table", {}, async (page) => {
    await button(page, "Hint").click();
    await says(page, "~ is an estimate, not a proof.");
    assert.equal(await page.locator(".felt .label", { hasText: "~" }).count(), 4);
    await button(page, "New game").click();
    await button(page, /master/).click();
    await assertUsable(page);
    await button(page, "Start").click();
    await page.waitForURL(/black=human&white=master/);
  }));

test("without the weights, a hint says that it is a rough one", async () => {
  const site = await serve((name, contents) => (name.startsWith("master-") ? "" : contents));
  await visit(`${site.url}#/table`, {}, async (page) => {
    await button(page, "Hint").click();
    await says(page, "weights could not be loaded");
    assert.equal(await page.locator(".felt .label", { hasText: "~" }).count(), 4);
  });
  site.close();
});

test("a game is pasted, or picked from a file, and reviewed with its names", () =>
  visit("#/table", {}, async (page) => {
    await button(page, "Open a game").click();
    await page.getByRole("textbox").fill("1. f5 a1");
    await button(page, "Review it").click();
    await page.getByRole("alert").getByText(/a1/).waitFor();
    await assertUsable(page);
    await page.getByRole("textbox").fill("1. f5 d6");
    await button(page, "Review it").click();
    await says(page, "0 of 2 moves");

    await button(page, "Open a game").click();
    const games = `[Black "Aki"]\n[White "Ren"]\nF5d6\n\n[Black "<b>さくら"]\n[White "A/B"]\nF5f6E6\n`;
    const file = { name: "club.pgn", mimeType: "text/plain", buffer: Buffer.from(games) };
    await page.locator("dialog input[type=file]").setInputFiles(file);
    await page.getByText("Games: 2").waitFor();
    await assertUsable(page);
    await page.getByRole("searchbox").fill("さくら");
    await page.getByText("Games: 1").waitFor();
    await button(page, /さくら v A\/B/).click();
    await says(page, "0 of 3 moves");
    await page.reload();
    await page.locator(".side.black").getByText("<b>さくら").waitFor();
    await page.locator(".side.white").getByText("A/B").waitFor();
  }));
