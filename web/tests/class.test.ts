import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { strToU8, zipSync } from "fflate";
import type { Page } from "playwright-core";

import { SIZES, assertUsable, visit } from "./site";

const FIRST = "10 M=[64]\n";
const LAST = "10 M=[63+N]\n";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
const entry = (page: Page, name: string) =>
  page.locator(".entries li", { has: page.getByText(name, { exact: true }) });

async function choose(page: Page, label: string, files: Parameters<Page["setInputFiles"]>[1]) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, label).click();
  await (await chooser).setFiles(files);
}

function file(name: string, contents: string | Uint8Array) {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) };
}

async function saved(page: Page, label: string): Promise<string> {
  const download = page.waitForEvent("download");
  await button(page, label).click();
  return readFileSync(await (await download).path(), "utf8");
}

test("the example class is checked, played, shown and saved, and Back leaves the final", () =>
  visit("#/class", {}, async (page) => {
    await assertUsable(page);
    await button(page, "Try an example class").click();
    await entry(page, "typo.bas").getByText("Has errors").waitFor();
    await entry(page, "weighted.bas").getByText("Plays").waitFor();
    await entry(page, "greedy-too.bas").getByText("The same program as greedy.bas").waitFor();
    await page.locator(".report").getByText("corner.bak").waitFor();
    await entry(page, "typo.bas").locator("summary").click();
    await assertUsable(page);

    await page.getByLabel("Games for each pair").selectOption("2");
    await button(page, "Run the tournament").click();
    await link(page, "Play the final").waitFor();
    await assertUsable(page);
    const rows = (await saved(page, "CSV")).trim().split("\n");
    assert.equal(rows.length, 7);
    assert.match(await saved(page, "Report"), /A tournament of 6 players/);

    const best = rows.slice(1, 3).map((row) => row.split(",")[1]);
    await link(page, "Show the standings").click();
    await page.locator(".standings li").first().waitFor();
    assert.deepEqual((await page.locator(".standings b").allTextContents()).slice(0, 2), best);
    await assertUsable(page);
    await button(page, "Close").click();
    await link(page, "Play the final").click();
    await page.locator(".watch").waitFor();
    assert.deepEqual(await page.locator(".side b").allTextContents(), best);
    await page.goBack();
    await page.getByRole("heading", { name: "Results", exact: true }).waitFor();
  }));

test("a zip's entries keep their learners' names when one is taken out and a guest comes in", () =>
  visit("#/class", SIZES.phone, async (page) => {
    const zip = zipSync({
      "1組/1班/player.bas": strToU8(FIRST),
      "1組/2班/mine.txt": strToU8(`5 'NAME=<i>a:b=1\n${LAST}`),
      "1組/3班/player.bas": strToU8("10 GOTO 10\n"),
      "1組/3班/photo.png": strToU8("a picture"),
    });
    await choose(page, "Choose files or a zip", file("class.zip", zip));
    await page.locator(".report").getByText("class.zip/1組/3班/photo.png").waitFor();
    await page.getByLabel("Enter 3班").tap();
    await button(page, "greedy").tap();
    await assertUsable(page);
    await page.getByLabel("Games for each pair").selectOption("2");
    await button(page, "Run the tournament").tap();
    await link(page, "Play the final").waitFor();
    await assertUsable(page);
    const options = await page.getByLabel("Against").locator("option").allTextContents();
    const names = options.map((it) => it.replace(/^\d\. /, ""));
    assert.deepEqual([...names].sort(), ["1班", "<i>a:b=1", "greedy"]);

    await page.getByLabel("first to move").selectOption(String(names.indexOf("<i>a:b=1")));
    await page.getByLabel("Against").selectOption(String(names.indexOf("1班")));
    await link(page, "Play the final").tap();
    await page.locator(".watch").waitFor();
    assert.deepEqual(await page.locator(".side b").allTextContents(), ["<i>a:b=1", "1班"]);
    await assertUsable(page);
  }));

test("a folder is chosen, a file is dropped, and a long tournament is stopped", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "class-"));
  context.after(() => rmSync(folder, { recursive: true }));
  for (const [team, listing] of Object.entries({ red: FIRST, blue: LAST })) {
    mkdirSync(join(folder, team));
    writeFileSync(join(folder, team, "player.bas"), listing);
  }
  await visit("#/class", {}, async (page) => {
    await choose(page, "Choose a folder", folder);
    await entry(page, "red").getByText("Plays").waitFor();
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(["10 GOTO 10\n"], "late.bas"));
      return transfer;
    });
    await page.dispatchEvent("main", "drop", { dataTransfer });
    await entry(page, "late.bas").getByText("Cannot play").waitFor();

    await button(page, "perfect").click();
    await page.getByLabel("Games for each pair").selectOption("1000");
    await button(page, "Run the tournament").click();
    await page.getByRole("heading", { name: "Standings so far" }).waitFor();
    await button(page, "Stop").click();
    await page.getByText("stopped early").waitFor();

    await link(page, "Entries").click();
    await button(page, "Clear").click();
    await button(page, "Clear the class").click();
    await button(page, "Try an example class").waitFor();
  });
});

test("a damaged or oversized zip is refused, and the class stays as it was", () =>
  visit("#/class/results", {}, async (page) => {
    await choose(page, "Choose files or a zip", [file("a.bas", FIRST), file("b.bas", LAST)]);
    await choose(page, "Add files", file("broken.zip", "PK and no more"));
    await page
      .getByRole("alert")
      .getByText(/^broken\.zip/)
      .waitFor();
    await choose(page, "Add files", file("huge.zip", new Uint8Array(25 << 20)));
    await page.getByRole("alert").getByText("24 MB").waitFor();
    assert.deepEqual(await page.locator(".entries b").allTextContents(), ["a.bas", "b.bas"]);
  }));
