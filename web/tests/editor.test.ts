// The editor, in the workshop.

import assert from "node:assert/strict";
import { test } from "node:test";

import type { BrowserContextOptions, Page } from "playwright-core";

import { SIZES, assertUsable, visit } from "./site";

const KEY = "sanmoku/files/1/first/players/mine.bas";

/** Opens a file whose bytes are the characters of `bytes`, with the cursor at its end. */
function edit(bytes: string, options: BrowserContextOptions, use: (page: Page) => Promise<void>) {
  return visit("#/workshop", options, async (page) => {
    await page.evaluate(({ KEY, bytes }) => localStorage.setItem(KEY, bytes), { KEY, bytes });
    await page.reload();
    await page.locator(".cm-content").focus();
    await page.keyboard.press("Control+End");
    await use(page);
  });
}

async function assertStored(page: Page, text: string): Promise<void> {
  const bytes = await page.evaluate((key) => localStorage.getItem(key) ?? "", KEY);
  assert.equal(Buffer.from(bytes, "latin1").toString(), text);
}

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

test("Enter offers a number, which gives way to one's own, and each edit is kept", () =>
  edit("10 A=1", {}, async (page) => {
    await page.keyboard.type("\nM=S\n55 NEXT\n\n");
    await assertStored(page, "10 A=1\n20 M=S\n55 NEXT\n");
    assert.deepEqual(await page.locator(".basic-keyword").allTextContents(), ["NEXT"]);
    await page.keyboard.press("Tab");
    assert.equal(await page.locator(".cm-content:focus").count(), 0);
  }));

test("a mistake is underlined, told in words and led to", () =>
  edit("", {}, async (page) => {
    await page.keyboard.insertText('10 ?"🍓":PRNT 1');
    await page.getByRole("button", { name: /Error in 10.*PRINT/ }).click();
    assert.equal((await page.locator(".cm-lintRange-error").allTextContents()).join(""), "PRNT");
    await assertUsable(page);
    await page.keyboard.type("PRINT");
    await page.locator(".editor-findings .error").waitFor({ state: "detached" });
    await page.getByText("1008 bytes left").waitFor();
  }));

test("words are completed and explained, in the page's language", () =>
  edit("10 M=", {}, async (page) => {
    await page.keyboard.type("pe");
    await page.getByRole("option", { name: /PEEK/ }).click();
    await page.getByText("Gives the byte at an address.").waitFor();
    await page.keyboard.type("#780");
    await page.getByText("is a corner").waitFor();
    await assertStored(page, "10 M=PEEK(#780");
    await button(page, "日本語").click();
    await page.getByText("かどなら 2").waitFor();
  }));

test("renumbering and minifying can be undone, and say what stops them", () => {
  const text = "1 A = 1:'one\n2 IF A THEN GOTO 1\n";
  return edit(text, {}, async (page) => {
    await button(page, "Renumber").click();
    await assertStored(page, "10 A = 1:'one\n20 IF A THEN GOTO 10\n");
    await button(page, "Minify").click();
    await page.getByText(/bytes, down from/).waitFor();
    await button(page, "Undo").click();
    await button(page, "Undo").click();
    await assertStored(page, text);
    await button(page, "Redo").click();
    await page.locator(".cm-content").fill("1 GOTO 1+A");
    await button(page, "Renumber").click();
    await page.getByText("computed jump").waitFor();
    await assertStored(page, "1 GOTO 1+A");
  });
});

test("another tab's edits arrive, and the cursor stays by its words", () =>
  edit("10 A=1\n20 B=2\n30 C=3", {}, async (page) => {
    await page.keyboard.press("ArrowUp");
    const other = await page.context().newPage();
    await other.goto(page.url());
    await other.locator(".cm-content").fill("5 CLS\n10 A=7\n20 B=2\n30 C=9");
    await page.getByText("30 C=9").waitFor();
    await page.bringToFront();
    await page.keyboard.type("2");
    await assertStored(page, "5 CLS\n10 A=7\n20 B=22\n30 C=9");
  }));

test("a Shift_JIS file is read, and a finger can type the symbols", () =>
  edit('10 ?"\x82\xa0\x82\xe8\x82\xaa\x82\xc6\x82\xa4"\r\n20 A', SIZES.phone, async (page) => {
    await button(page, "=").tap();
    await button(page, "[").tap();
    await assertStored(page, '10 ?"ありがとう"\n20 A=[');
    await assertUsable(page);
  }));
