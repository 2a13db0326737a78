import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { SIZES, assertUsable, visit } from "./site";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const square = (page: Page, name: string) => page.locator(`.felt [data-square="${name}"]`);
const says = (page: Page, text: string | RegExp) =>
  page.locator(".status").getByText(text).waitFor();
const position = (page: Page) => page.locator(".felt .game-board").getAttribute("data-position");
const movesAre = (page: Page, count: number) =>
  page.waitForFunction((n) => document.querySelectorAll(".moves li").length === n, count);

test("a game is played by touch, and survives a reload, Back and another tab", () =>
  visit("#/table", SIZES.phone, async (page) => {
    await square(page, "f5").tap();
    await movesAre(page, 2);
    await page.waitForURL(/moves=F5[a-h][1-8]$/);
    const board = await position(page);
    await assertUsable(page);

    await page.reload();
    assert.equal(await position(page), board);
    await page.getByRole("link", { name: "Class" }).tap();
    await page.locator(".table-view").waitFor({ state: "detached" });
    await page.goBack();
    assert.equal(await position(page), board);
    await page.getByRole("link", { name: "Class" }).tap();
    await page.getByRole("link", { name: "Play" }).tap();
    assert.equal(await position(page), board);

    await button(page, "Undo").tap();
    await movesAre(page, 0);
    await button(page, "Swap").tap();
    await movesAre(page, 1);
    await page.waitForURL(/black=random&white=human/);
  }));

test("a new game is chosen, with hints and the opponent's scores", () =>
  visit("#/table", {}, async (page) => {
    await button(page, "New game").click();
    await assertUsable(page);
    await button(page, "4×4").click();
    await page.getByRole("combobox", { name: "White" }).selectOption("weighted");
    await button(page, "Start").click();
    await page.waitForURL(/white=weighted&board=4x4/);
    await button(page, "Hint").click();
    await says(page, /Best: .. -10/);
    await button(page, "Heat map").click();
    await says(page, /scores/);
    assert.equal(await page.locator(".felt .label").count(), 4);
    await assertUsable(page);
  }));

test("a listing that thinks for many frames still gives its heat map", () =>
  visit("#/table?white=basic:alphabeta", {}, async (page) => {
    await button(page, "Heat map").click();
    await says(page, "d3 scores 3.");
  }));

test("a game is played by keyboard, reviewed, and tried again from its mistake", () =>
  visit("#/table?game=tictactoe&white=first&moves=B2a1", {}, async (page) => {
    await square(page, "b2").focus();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await movesAre(page, 4);
    await page.keyboard.press("r");
    await page.waitForURL(/table\/replay/);
    await page.goBack();
    await says(page, "Your move.");

    await page.goto(page.url().replace(/#.*/, "#/table/replay?board=tictactoe&record=B2b1A1c3C1"));
    await page.locator(".moves .mistake", { hasText: "b1" }).getByRole("button").click();
    await says(page, /b1 throws a draw away/);
    await assertUsable(page);
    await page.keyboard.press("ArrowLeft");
    await says(page, "0 of 5 moves");
    await button(page, "Next mistake").click();
    await button(page, "Play on").click();
    await says(page, "Your move.");
    await page.waitForURL(/black=random&white=human&board=tictactoe&moves=B2$/);
  }));

test("a board is painted, solved and played on", () =>
  visit("#/table/edit?board=4x4", {}, async (page) => {
    await square(page, "c3").hover();
    await page.mouse.down();
    await square(page, "c2").hover();
    await square(page, "d3").hover();
    await page.mouse.up();
    await page.locator('.felt .hole[data-square="d3"]').waitFor();
    await page.locator('.felt .hole[data-square="c2"]').waitFor();
    await button(page, "Solve").click();
    await says(page, /wins by|A draw/);
    await assertUsable(page);
    const board = await position(page);
    await button(page, "Perfect game").click();
    await says(page, /perfect/);
    await page.goBack();
    await button(page, "Play on it").click();
    await says(page, "Your move.");
    await page.reload();
    assert.equal(await position(page), board);
  }));

test("a solve that would never end is stopped, and its workers go", () =>
  visit("#/table/edit", {}, async (page) => {
    const started = page.waitForEvent("worker");
    await button(page, "Solve").click();
    const closed = (await started).waitForEvent("close");
    await page.getByRole("progressbar").waitFor();
    await button(page, "Stop").click();
    await closed;
    await button(page, "Solve").waitFor();
  }));

test("a room watches two players, a move at a time if it likes", () =>
  visit("#/table?black=basic:first&white=perfect&game=tictactoe&watch=1", {}, async (page) => {
    await button(page, "Pause").click();
    for (let moves = 1; moves <= 2; moves++) {
      await button(page, "One move").click();
      await page
        .locator(".felt .piece")
        .nth(moves - 1)
        .waitFor();
    }
    await button(page, "Go on").click();
    await says(page, "perfect wins!");
    await assertUsable(page);
    await button(page, "Next game").click();
    await page.locator(".side.black").getByText("won 1").waitFor();
  }));

test("a bad address says what is wrong with it", () =>
  visit("#/table", {}, async (page) => {
    for (const [address, message] of [
      ["?white=cornr", /cornr/],
      ["?board=<b>round", /no shape or file named `<b>round`/],
      ["?moves=A1", /a1/i],
      ["?game=chess", /no game named `chess`/],
      ["?seed=-1", /`seed` is `-1`/],
      ["?watch=1", /two computer players/],
      ["/replay", /no moves/],
      ["/nowhere", /no page named/],
    ] as const) {
      await page.evaluate((hash) => (location.hash = hash), `#/table${address}`);
      await page.getByRole("alert").getByText(message).waitFor();
    }
    await button(page, "New game").click();
    await button(page, "Start").click();
    await says(page, "Your move.");
  }));
