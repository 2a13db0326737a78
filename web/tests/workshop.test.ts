// The workshop: keeping players, and trying them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import type { BrowserContextOptions, Page } from "playwright-core";

import { SIZES, assertUsable, visit } from "./site";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const tool = (page: Page) => page.locator(".tool:not([hidden])");
const players = (page: Page) => page.locator(".player-bar option").allTextContents();

function withStarter(
  game: "reversi" | "tic-tac-toe",
  options: BrowserContextOptions,
  use: (page: Page) => Promise<void>,
) {
  return visit("#/workshop", options, async (page) => {
    await button(page, `Start a ${game} player`).click();
    await page.locator(".cm-content").waitFor();
    await use(page);
  });
}

async function saved(page: Page, label: string): Promise<string> {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, label).click(),
  ]);
  return readFileSync(await download.path(), "utf8");
}

test("players are made, renamed, copied, opened, saved and deleted", () =>
  visit("#/workshop", {}, async (page) => {
    await assertUsable(page);
    await button(page, "Start from another player").click();
    await assertUsable(page);
    await page.getByRole("button", { name: /^greedy/ }).click();
    await button(page, "Rename").click();
    await page.keyboard.type("<b>たろう #1?\n");
    await page.waitForURL(/%231$/);
    await button(page, "Duplicate").click();
    await page.waitForURL(/-2$/);
    assert.deepEqual(await players(page), ["bたろう #1-2", "bたろう #1"]);
    assert.match(await saved(page, "Download"), /^10 'The move that flips most/);
    await button(page, "Delete").click();
    await button(page, "Delete it").click();
    await page.waitForURL(/%231$/);

    await button(page, "New").click();
    await page
      .getByRole("dialog")
      .locator("input[type=file]")
      .setInputFiles([
        { name: "photo.png", mimeType: "image/png", buffer: readFileSync("static/icon-192.png") },
        { name: "wide.txt", mimeType: "", buffer: Buffer.from("\ufeff10 M=[64]\r\n", "utf16le") },
      ]);
    await page.getByText(/^photo\.png: /).waitFor();
    await page.waitForURL(/wide$/);
    assert.deepEqual(await players(page), ["bたろう #1", "wide"]);
    assert.equal(await saved(page, "Download"), "10 M=[64]\n");
    const table = await page.getByRole("link", { name: "Play against it" }).getAttribute("href");
    assert.equal(table, "#/table?black=human&white=players%2Fwide.bas&game=reversi");
  }));

test("the scores follow the board and the listing, and a bundled search has a tree", () =>
  withStarter("tic-tac-toe", SIZES.phone, async (page) => {
    await page.getByRole("button", { name: /^b2.*3, chosen/ }).tap();
    await page.getByRole("button", { name: /^a1.*2, chosen/ }).waitFor();
    await assertUsable(page);
    await page.locator(".cm-content").fill("10 M=8:?8,42:'GAME=TICTACTOE");
    await page.getByRole("button", { name: /^c3.*42, chosen/ }).waitFor();
    await button(page, "Play its move").tap();
    await page.getByText("makes no move").waitFor();
    await button(page, "See a search tree").tap();
    await page.getByRole("heading", { name: "The search tree" }).waitFor();
    await page.reload();
    await page.getByRole("button", { name: "c3, O" }).waitFor();
  }));

test("a match and a sweep give reports to save", () =>
  withStarter("reversi", {}, async (page) => {
    await page.getByRole("link", { name: "Match" }).click();
    await tool(page).getByLabel("Games", { exact: true }).fill("10");
    await page.locator(".cm-content").press("Control+Enter");
    assert.equal((await saved(page, "Save the CSV")).trim().split("\n").length, 11);
    assert.match(await saved(page, "Save the report"), /my-reversi/);
    await assertUsable(page);

    await page.getByRole("link", { name: "Sweep" }).click();
    await tool(page).getByLabel("Parameter").selectOption("edge");
    await tool(page).getByRole("spinbutton", { name: "Games" }).fill("4");
    await tool(page).getByLabel("Step").fill("4");
    await button(page, "Run the sweep").click();
    const rows = (await saved(page, "Save the CSV")).trim().split("\n");
    assert.deepEqual(
      rows.map((it) => it.split(",")[0]?.trim()),
      ["edge", "-4", "0", "4"],
    );
    await tool(page).locator(".report svg").first().waitFor();
    await assertUsable(page);

    await page.goBack();
    await page.locator(".cm-content").fill("10 M=[64]");
    await tool(page).getByText("You have changed the program").waitFor();
  }));

test("an audit finds lost games, and an endless listing can be stopped", () =>
  withStarter("tic-tac-toe", {}, async (page) => {
    await page.getByRole("link", { name: "Audit" }).click();
    await button(page, "Run the audit").click();
    await button(page, "Save the report").waitFor();
    assert.match(await tool(page).locator(".verdict").innerText(), /los|beat/);
    await assertUsable(page);

    await page.getByRole("link", { name: "Match" }).click();
    await page.locator(".cm-content").fill("10 GOTO 10:'GAME=TICTACTOE");
    await button(page, "Run the match").click();
    await button(page, "Stop").click();
    await button(page, "Stop").waitFor({ state: "detached" });
  }));
