// Keeping and sharing: nothing that a learner wrote is lost, wherever it goes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync, gzipSync } from "node:zlib";

import { unzipSync, zipSync } from "fflate";
import type { Page } from "playwright-core";

import { SITE, SIZES, assertUsable, serve, visit } from "./site";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const editorShows = (page: Page, text: string) =>
  page.locator(".cm-content", { hasText: text }).waitFor();
const openMenu = (page: Page) => page.locator(".learner-button").click();

async function typeLine(page: Page, line: string) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+Home");
  await page.keyboard.insertText(`${line}\n`);
}

async function writePlayer(page: Page, line: string) {
  await button(page, "Start a reversi player").click();
  await typeLine(page, line);
}

async function exported(page: Page): Promise<Buffer> {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Export everything").last().click(),
  ]);
  return readFileSync(await download.path());
}

function importZip(page: Page, name: string, buffer: Uint8Array) {
  const file = { name, mimeType: "application/zip", buffer: Buffer.from(buffer) };
  return page.locator("dialog input[type=file]").setInputFiles(file);
}

test("an edit survives a reload, a second tab and a closed tab", () =>
  visit("#/workshop", {}, async (page) => {
    await writePlayer(page, "1 'ONE");
    await page.reload();
    await editorShows(page, "'ONE");
    const second = await page.context().newPage();
    await second.goto(page.url());
    await typeLine(second, "2 'TWO");
    await second.close();
    await editorShows(page, "'TWO");
    await editorShows(page, "'ONE");
  }));

test("the site works offline after one visit, and a new version keeps the work", async () => {
  let isNew = false;
  const server = await serve((name, contents) => {
    if (!isNew) return contents;
    if (name === "offline.js") return contents.toString().replace(/(?<!-)[0-9a-f]{12}/, "new");
    return name === "index.html"
      ? contents.toString().replace("<body", "<body data-new")
      : contents;
  });
  await visit(`${server.url}#/workshop`, {}, async (page) => {
    await writePlayer(page, "1 'KEPT");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    isNew = true;
    await page.evaluate(async () => {
      const changed = new Promise(
        (resolve) => (navigator.serviceWorker.oncontrollerchange = resolve),
      );
      await (await navigator.serviceWorker.ready).update();
      await changed;
    });
    server.close();
    await page.reload();
    await page.locator("body[data-new]").waitFor();
    await editorShows(page, "'KEPT");
  });
});

test("the single file runs its workers from a disk", () =>
  visit(
    `${pathToFileURL(`${SITE}/sanmoku.html`).href}#/table?black=human&white=first`,
    {},
    async (page) => {
      await page.locator('[data-square="f5"]').first().click();
      await page.waitForURL(/moves=F5f4/);
    },
  ));

test("the master's weights are fetched only once there is work, and a cut download stops no other player", async () => {
  const asked: string[] = [];
  const server = await serve((name, contents) => {
    asked.push(name);
    return name.startsWith("master-") ? contents.subarray(0, contents.length / 2) : contents;
  });
  const isAsked = () => asked.some((name) => name.startsWith("master-"));
  await visit(server.url, {}, async (page) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    assert(!isAsked());
    await page.goto(`${server.url}#/table?black=human&white=first`);
    await page.locator('[data-square="f5"]').first().click();
    await page.waitForURL(/moves=F5f4/);
    assert(isAsked());
  });
  server.close();
});

test("the download is within its limits", () => {
  const firstView = readdirSync(SITE).filter(
    (name) => !/^(sanmoku\.html|master-|THIRD-PARTY)/.test(name),
  );
  const bytes = firstView.reduce(
    (sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length,
    0,
  );
  assert(bytes <= 1.5e6, `the first view is ${bytes} bytes`);
  assert(statSync(join(SITE, "sanmoku.html")).size <= 2e6);
});

for (const [trouble, script] of Object.entries({
  full: `Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") }`,
  refused: `Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError") } })`,
})) {
  test(`storage that is ${trouble} is said to be, and the work can be downloaded`, () =>
    visit("#/workshop", {}, async (page) => {
      await page.addInitScript(script);
      await page.reload();
      await writePlayer(page, "1 'RESCUED");
      await page.getByText("This browser will not keep your work").waitFor();
      await assertUsable(page);
      const files = Object.values(unzipSync(await exported(page)));
      assert(files.some((file) => Buffer.from(file).includes("'RESCUED")));
    }));
}

test("learners are kept apart, and an export comes back whole and opens in `sanmoku learn`", () =>
  visit("#/course/3", {}, async (page) => {
    await typeLine(page, "1 'SAKURA");
    await openMenu(page);
    await page.getByLabel("Name", { exact: true }).fill("<b>さくら");
    await assertUsable(page);
    const zip = await exported(page);
    await button(page, "Another learner").click();
    await page.locator(".cm-content", { hasNotText: "SAKURA" }).waitFor();
    await importZip(page, "notes.zip", Buffer.from("not a zip"));
    await page.getByText("notes.zip is not a zip file").waitFor();
    await importZip(page, "bomb.zip", zipSync({ "a.bas": new Uint8Array(1e7) }));
    await page.getByText("bomb.zip is too large").waitFor();
    await importZip(page, "copy.zip", zipSync({ folder: unzipSync(zip) }));
    await editorShows(page, "'SAKURA");
    assert.deepEqual(unzipSync(await exported(page)), unzipSync(zip));
    await button(page, "<b>さくら").last().click();
    await editorShows(page, "'SAKURA");

    if (!process.env.SANMOKU) return;
    const folder = mkdtempSync(join(tmpdir(), "export-"));
    for (const [name, file] of Object.entries(unzipSync(zip))) {
      if (!name.includes("/")) writeFileSync(join(folder, name), file);
    }
    const hint = execFileSync(process.env.SANMOKU, ["learn", "hint", "--folder", folder]);
    execFileSync(process.env.SANMOKU, ["learn", "3", "--folder", folder]);
    assert(hint.length > 0 && readFileSync(join(folder, "lesson3.bas")).includes("'SAKURA"));
  }));

test("a link carries a player to a friend, who loses nothing by opening it", async () => {
  let link = "";
  await visit("#/workshop", {}, async (page) => {
    await writePlayer(page, "1 '<img src=x onerror=alert(1)>");
    await button(page, "Share").click();
    await page.getByRole("img", { name: "QR code" }).waitFor();
    await assertUsable(page);
    link = await page.getByLabel("Link", { exact: true }).inputValue();
  });
  await visit("#/workshop", SIZES.phone, async (page) => {
    await writePlayer(page, "1 'MINE");
    const own = page.url();
    await page.goto(link);
    await page.getByText("<img src=x").waitFor();
    await assertUsable(page);
    await button(page, "Play against it").tap();
    await page.locator('[data-square="f5"]').first().tap();
    await page.waitForURL(/moves=F5[a-h]/);
    await page.reload();
    await page.locator(".game-board").first().waitFor();
    await page.goto(link);
    await button(page, "Add it to my workshop").tap();
    await editorShows(page, "<img");
    await page.goto(own);
    await editorShows(page, "'MINE");

    await page.goto(link.slice(0, -9));
    await page.getByText("This link is damaged").waitFor();
    await page.goto(
      `${link.split("#")[0]}#/link/1/game/${deflateSync("---------x\nB2a1").toString("base64url")}`,
    );
    await page.waitForURL(/table\/replay.*record=B2a1/);
  });
});

test("a link of IchigoJam web opens on the machine, and the program there is kept", () =>
  visit("#/machine", {}, async (page) => {
    await typeLine(page, "1 'MINE");
    await openMenu(page);
    await page.getByLabel("Open a link").fill("https://ichigojam.github.io/web/#10%20%3F6*7%0A");
    await page.keyboard.press("Enter");
    await button(page, "Open it on the machine").click();
    await editorShows(page, "?6*7");
    await page.waitForFunction(() =>
      Object.values<string>(localStorage).some((it) => it.includes("'MINE")),
    );
  }));
