// A player made into a whole game, and minifying a player without a proof.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { unzipSync } from "fflate";
import type { BrowserContextOptions, Page } from "playwright-core";

import { SIZES, assertUsable, visit } from "./site";

const FOLDER = "sanmoku/files/1/first/";
const FIRST = "10 M=[64]:'GAME=TICTACTOE\n";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const shows = (page: Page, words: string) =>
  page.locator("#screen-text", { hasText: words }).waitFor({ state: "attached" });
const storage = (page: Page) => page.evaluate<Record<string, string>>(() => ({ ...localStorage }));

function withPlayer(
  text: string,
  options: BrowserContextOptions,
  use: (page: Page) => Promise<void>,
) {
  return visit("#/workshop", options, async (page) => {
    const own = { "players/mine.bas": text, "disk/slot-000.bas": "10 ?1\n" };
    await page.evaluate(
      ({ FOLDER, own }) =>
        Object.entries(own).forEach(([path, it]) => localStorage.setItem(FOLDER + path, it)),
      { FOLDER, own },
    );
    await page.reload();
    await use(page);
  });
}

const makeGame = (page: Page) => page.getByRole("link", { name: "Make a game" }).click();

test("a player becomes a game that is played and downloaded, and no file changes", () =>
  withPlayer(FIRST, {}, async (page) => {
    await page.locator(".cm-content").waitFor();
    const before = await storage(page);
    await makeGame(page);
    await shows(page, "VS MINE");
    await page.getByText(/On a real board, a move of/).waitFor();
    await assertUsable(page);
    await page.keyboard.press("Space");
    await shows(page, "YOUR TURN");
    await page.keyboard.press("Space");
    await shows(page, "▞▀▚");
    await button(page, "Start again").click();
    await shows(page, "YOU START");

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Download its slots").click(),
    ]);
    const slots = unzipSync(readFileSync(await download.path()));
    assert.deepEqual(Object.keys(slots), ["slot-000.bas", "slot-001.bas", "slot-002.bas"]);
    assert.match(new TextDecoder().decode(slots["slot-002.bas"]), /10 M=\[64\]/);
    await page.reload();
    await shows(page, "VS MINE");
    await page.goBack();
    await page.locator(".cm-content").waitFor();
    assert.deepEqual(await storage(page), before);
  }));

test("it is played by touch on a phone", () =>
  withPlayer(FIRST, SIZES.phone, async (page) => {
    await makeGame(page);
    await shows(page, "VS MINE");
    await assertUsable(page);
    await page.getByRole("button", { name: /space/i }).tap();
    await shows(page, "YOUR TURN");
  }));

test("a player that cannot be a game is told why", () =>
  withPlayer("10 M=99\n", {}, async (page) => {
    await makeGame(page);
    await page
      .getByRole("alert")
      .getByText(/It forfeits a game/)
      .waitFor();
    await assertUsable(page);
  }));

test("minifying can go ahead without a proof, unless the moves differ", () =>
  withPlayer("10 K = K + 1 : POKE #900 + K, N : M = [64]\n", {}, async (page) => {
    const text = async () => (await storage(page))[`${FOLDER}players/mine.bas`];
    const goAhead = async () => {
      await button(page, "Minify").click();
      await button(page, "Minify anyway, and compare the moves").click();
    };
    await goAhead();
    await page.getByText(/agreed on all/).waitFor();
    assert.equal(await text(), "1 K=K+1:POKE#900+K,N:M=[64]\n");
    const reader = "10 M = [64 + PEEK(#C05) % N]";
    await page.locator(".cm-content").fill(reader);
    await goAhead();
    await page.getByText(/plays differently/).waitFor();
    await assertUsable(page);
    assert.equal(await text(), reader);
  }));
