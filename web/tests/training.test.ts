// The training room: a learner practises or is taught by hand, is kept, and is played.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { SIZES, assertUsable, visit } from "./site";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name });
const numbers = async (page: Page) => (await page.locator(".tray b").allTextContents()).map(Number);
const ROOM = "#/workshop?room=training";
/** A training is thousands of games, and a build for development plays them slowly. */
const PATIENCE = 90_000;

/** The listing of the learner's own player `name`. */
function stored(page: Page, name: string): Promise<string> {
  return page.evaluate((end) => {
    const key = Object.keys(localStorage).find((it) => it.endsWith(end));
    return localStorage.getItem(key ?? "") ?? "";
  }, `/players/${name}.bas`);
}

async function gamesLearnt(page: Page, name: string): Promise<number> {
  return Number(/sanmoku train: (\d+) game/.exec(await stored(page, name))?.[1]);
}

async function train(page: Page, games: string): Promise<void> {
  page.setDefaultTimeout(PATIENCE);
  await page.getByRole("combobox", { name: "Games", exact: true }).selectOption(games);
  await button(page, "Train").click();
  await button(page, "Stop").waitFor();
}

async function addPlayer(page: Page, name: string, listing: string): Promise<void> {
  const file = { name: `${name}.bas`, mimeType: "text/plain", buffer: Buffer.from(listing) };
  await page.locator(".welcome input[type=file]").setInputFiles(file);
  await page.locator(".cm-content").waitFor();
  await link(page, "Train").click();
}

/** Plays the first legal square each time, until the game is over. */
async function playOut(page: Page, isOver: string): Promise<void> {
  const [legal, over] = [page.locator(".game-board .legal"), page.locator(isOver)];
  for (;;) {
    await legal.or(over).first().waitFor();
    if (await over.count()) return;
    const square = await legal.first().getAttribute("data-square");
    await legal.first().click();
    await page.locator(`.game-board [data-square=${square}] .piece`).waitFor();
  }
}

test("a learner is trained, kept, reloaded, trained on and played", () =>
  visit("#/workshop", {}, async (page) => {
    await link(page, "Train a player that learns").click();
    await assertUsable(page);
    await link(page, /^menace/).click();
    await page.locator(".beads i").first().waitFor();
    const untaught = await numbers(page);
    assert.equal(
      await page.locator(".beads i").count(),
      untaught.reduce((a, b) => a + b),
    );
    await train(page, "100");
    await page.getByText("Kept as your player “menace-trained”.").waitFor();
    assert.equal(await page.locator(".learning polyline").count(), 2);
    const taught = await numbers(page);
    assert.notDeepEqual(taught, untaught);
    await assertUsable(page);

    await page.getByLabel("Go back in time").fill("0");
    await page.getByText("0 games", { exact: true }).waitFor();
    assert.deepEqual(await numbers(page), untaught);
    const [csv] = await Promise.all([page.waitForEvent("download"), button(page, "CSV").click()]);
    assert.match(readFileSync(await csv.path(), "utf8"), /^100,perfect,/m);

    await page.reload();
    await page.locator(".beads i").first().waitFor();
    assert.deepEqual(await numbers(page), taught);
    await page.locator(".tray [data-square=b2]").click();
    await page.locator(".tray [data-square=b2] .piece").waitFor();
    assert.equal((await numbers(page)).length, 8);
    await train(page, "10");
    await page.getByText("Kept as your player “menace-trained”.").waitFor();
    assert.equal(await gamesLearnt(page, "menace-trained"), 110);

    await link(page, "Play against it").click();
    await playOut(page, ".status.over");
    assert.match(await page.locator(".status.over").innerText(), /wins|draw/i);
    assert.doesNotMatch(await page.locator(".status.over").innerText(), /forfeit/);
  }));

test("the weights change as it trains, and Stop and a reload both keep what was learnt", () =>
  visit(`${ROOM}&learner=td&game=reversi`, { reducedMotion: "reduce" }, async (page) => {
    const corner = page.locator(".tray [data-square=a1]");
    const hasChanged = async () => {
      const before = await corner.getAttribute("aria-label");
      await page.locator(`.tray [data-square=a1]:not([aria-label="${before}"])`).waitFor();
    };
    await corner.waitFor();
    assert.equal((await numbers(page)).length, 64);
    await train(page, "200000");
    await hasChanged();
    await button(page, "Stop").click();
    await page.getByText("Kept as your player “td-trained”.").waitFor();
    const games = await gamesLearnt(page, "td-trained");
    assert(games > 0 && games < 200_000, String(games));
    await assertUsable(page);

    await train(page, "200000");
    await page.locator(".time b", { hasText: /^[1-9]/ }).waitFor();
    await page.reload();
    await corner.waitFor();
    assert((await gamesLearnt(page, "td-trained")) > games);
  }));

test("a person teaches it on a phone, and sees the beads change", () =>
  visit(`${ROOM}&learner=menace&game=tictactoe`, SIZES.phone, async (page) => {
    await link(page, "Teach it yourself").click();
    for (const games of [1, 2]) {
      await playOut(page, ".status:has-text('is saved')");
      await page.locator(".tray .chosen small").waitFor();
      assert.equal(await gamesLearnt(page, "menace-trained"), games);
      await button(page, "Earlier move").click();
      await assertUsable(page);
      await button(page, "Swap").click();
    }
    await page.reload();
    await page.getByText("has learnt from 2 games in all").waitFor();
  }));

test("one's own listing learns, and stays as it was written", () =>
  visit("#/workshop", {}, async (page) => {
    const listing = "10 'GAME=TICTACTOE\n20 M=[64]:PRINT M,G:END\n30 @LEARN:G=G+1\n";
    await addPlayer(page, "mine", listing);
    await train(page, "10");
    await page.getByText("Kept as your player “mine-trained”.").waitFor();
    assert.deepEqual(await numbers(page), [10]);
    assert.equal(await stored(page, "mine"), listing);
  }));

test("a listing that fails is told where, in Japanese too, and nothing is kept", () =>
  visit("#/workshop", {}, async (page) => {
    await addPlayer(page, "bad", "10 'GAME=TICTACTOE\n20 M=[64]:END\n30 @LEARN:G=1/0\n");
    await button(page, "Train").click();
    assert.match(await page.locator(".findings.error").innerText(), /line 30/);
    assert.equal(await stored(page, "bad-trained"), "");
    await page.getByRole("button", { name: "日本語" }).click();
    await page.getByText("学習を始められませんでした。").waitFor();
    await assertUsable(page);
  }));
